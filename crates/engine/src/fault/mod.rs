//! What Baton says to a person, as a code with values. `Display` is the English; the window has the other languages.

#[macro_use]
mod worded;

mod catalogue;
mod explain;
mod remark;
mod term;
mod values;

use std::fmt::Display;

use serde_json::{Value, json};

pub use catalogue::Fault;
pub use remark::Remark;
pub use term::Term;
pub use values::{Explained, FileReport, Lines, Quoted};
pub use worded::Wording;

impl std::error::Error for Fault {}

/// For a model, which reads English.
impl From<Fault> for String {
    fn from(fault: Fault) -> Self {
        fault.to_string()
    }
}

impl Fault {
    /// Someone else's words. Baton's own sentences each have a variant.
    pub fn verbatim(text: impl Display) -> Self {
        Self::Verbatim { text: text.to_string() }
    }

    /// The fault that was stored beside `message`. Formats before 14 stored only the message.
    pub fn or_message(stored: Option<&Self>, message: &str) -> Self {
        stored.cloned().unwrap_or_else(|| Self::verbatim(message))
    }

    /// Puts a name, such as a file's or a source's, in front.
    pub fn about(self, subject: impl Display) -> Self {
        Self::About { subject: subject.to_string(), cause: self.into() }
    }

    pub fn because(self, cause: Self) -> Self {
        Self::Because { what: self.into(), cause: cause.into() }
    }

    pub fn also(self, second: Option<Self>) -> Self {
        match second {
            Some(second) => Self::Also { first: self.into(), second: second.into() },
            None => self,
        }
    }

    /// The same fault with `change` made to every text in it and in its causes, as when secrets are hidden.
    pub fn map_texts(&self, change: impl Fn(&str) -> String) -> Self {
        let mut values = json!(self);
        change_texts(&mut values, &change);
        serde_json::from_value(values).unwrap_or_else(|_| Self::verbatim(change(&self.to_string())))
    }
}

/// Makes `change` to every text in some JSON, except to the codes of faults and terms.
pub fn change_texts(value: &mut Value, change: &dyn Fn(&str) -> String) {
    match value {
        Value::String(text) => *text = change(text),
        Value::Array(items) => items.iter_mut().for_each(|item| change_texts(item, change)),
        Value::Object(fields) => {
            let untagged = fields.iter_mut().filter(|(name, _)| !matches!(name.as_str(), "code" | "term"));
            untagged.for_each(|(_, field)| change_texts(field, change));
        }
        _ => {}
    }
}

impl Term {
    /// The term that reads `word` in English, or else the word as it is.
    pub fn of(word: &str) -> Self {
        let listed = Self::WORDINGS.iter().find(|wording| wording.english == word);
        let term = listed.and_then(|wording| serde_json::from_value(json!({"term": wording.code()})).ok());
        term.unwrap_or_else(|| Self::Named { name: word.to_owned() })
    }
}
