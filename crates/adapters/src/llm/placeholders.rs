//! Replaces personal data in a request with placeholders such as `[PHONE_1]`, and puts it back in the reply.
//!
//! Numbering follows the order of the request, so the same request always gives the same body and nothing is stored.

use std::borrow::Cow;
use std::sync::LazyLock;

use baton_engine::model::{Item, Reply, Request};
use baton_engine::personal::{self, PersonalKind};
use regex::{Captures, Regex};
use serde::de::IgnoredAny;
use serde_json::Value;

const EXPLANATION: &str = "Bracketed names of the form [KIND_NUMBER] stand for personal data and are filled in later. \
    Treat each as the real value, and copy it exactly, brackets included, wherever that value is needed.";

/// Models sometimes drop the brackets, or write Chinese ones.
static NAME: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let name = "(?:EMAIL|ID_NUMBER|CARD|PHONE)_[0-9]+";
    Regex::new(&format!(r"\[{name}\]|【{name}】|{name}")).ok()
});
static JSON_SCALAR: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#""(?:[^"\\]|\\.)*"|[-0-9][-+.0-9eE]*"#).ok());

/// Names, without their brackets, and what they stand for.
#[derive(Default)]
pub(super) struct Placeholders(Vec<(String, String)>);

impl Placeholders {
    pub fn apply(request: &Request, enabled: bool) -> (Cow<'_, Request>, Self) {
        let mut placeholders = Self::default();
        if !enabled {
            return (Cow::Borrowed(request), placeholders);
        }
        let original = serde_json::to_string(request).unwrap_or_default();
        let mut sent = request.clone();
        let mut texts = vec![&mut sent.instructions];
        texts.extend(sent.tools.iter_mut().map(|tool| &mut tool.description));
        texts.extend(sent.items.iter_mut().filter_map(text_of));
        for text in texts {
            *text = placeholders.hide(text, &original);
        }
        if !placeholders.0.is_empty() {
            sent.instructions = format!("{}\n\n{EXPLANATION}", sent.instructions).trim_start().to_owned();
        }
        (Cow::Owned(sent), placeholders)
    }

    /// JSON is searched value by value: an escape such as `\u53f7` would hide the number that follows it.
    fn hide(&mut self, text: &str, original: &str) -> String {
        let is_json =
            text.trim_start().starts_with(['{', '[', '"']) && serde_json::from_str::<IgnoredAny>(text).is_ok();
        let Some(scalar) = JSON_SCALAR.as_ref().filter(|_| is_json) else {
            return personal::replace(text, &personal::find(text), |kind, value| self.name(kind, value, original));
        };
        let hidden = scalar.replace_all(text, |found: &Captures| {
            let written = &found[0];
            let (value, hidden) = match serde_json::from_str::<String>(written) {
                Ok(value) => (value.clone(), self.hide(&value, original)),
                // The digits after a decimal point are nobody's number.
                Err(_) if written.contains('.') && !written.starts_with('"') => return written.to_owned(),
                Err(_) => (written.to_owned(), self.hide(written, original)),
            };
            if hidden == value { written.to_owned() } else { Value::from(hidden).to_string() }
        });
        hidden.into_owned()
    }

    /// A name that the request already holds as text is passed over, so that it is never filled in.
    fn name(&mut self, kind: PersonalKind, value: &str, original: &str) -> String {
        if let Some((name, _)) = self.0.iter().find(|(_, known)| known == value) {
            return format!("[{name}]");
        }
        let stem = kind.label().to_uppercase().replace(' ', "_");
        let free = |name: &String| self.0.iter().all(|(taken, _)| taken != name) && !original.contains(name);
        let name = (1..).map(|number| format!("{stem}_{number}")).find(free).unwrap_or(stem);
        self.0.push((name.clone(), value.to_owned()));
        format!("[{name}]")
    }

    /// No value has a character that JSON escapes, so this also serves for arguments and structured output.
    pub fn restore<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let Some(pattern) = NAME.as_ref().filter(|_| !self.0.is_empty()) else { return text.into() };
        pattern.replace_all(text, |found: &Captures| {
            let name = found[0].trim_matches(['[', ']', '【', '】']);
            match self.0.iter().find(|(known, _)| known == name) {
                Some((_, value)) => value.clone(),
                None => found[0].to_owned(),
            }
        })
    }

    pub fn restore_reply(&self, reply: &mut Reply) {
        for text in reply.items.iter_mut().filter_map(text_of).chain(&mut reply.refusal) {
            *text = self.restore(text).into_owned();
        }
    }

    /// Streamed text up to where a placeholder may have begun.
    pub fn settled<'t>(&self, text: &'t str) -> &'t str {
        let in_name = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_';
        let before = text.trim_end_matches(in_name);
        let before = before.strip_suffix(['[', '【']).unwrap_or(before);
        if self.0.is_empty() { text } else { before }
    }
}

fn text_of(item: &mut Item) -> Option<&mut String> {
    match item {
        Item::User { text } | Item::Assistant { text } | Item::Reasoning { text, .. } => Some(text),
        Item::Call(call) => Some(&mut call.arguments),
        Item::Result { output, .. } => Some(output),
        Item::Photo(_) => None,
    }
}
