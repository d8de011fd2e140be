//! What stands for `{{first_name}}` and the like in a saved reply or a signature. `{{first_name|there}}` has a fallback.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use baton_store::Scope;
use baton_store::tickets::Ticket;
use regex::{Captures, Regex};

use crate::{Error, Fault, Result};

static PLACEHOLDER: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r"\{\{\s*([\w.]+)\s*(?:\|([^{}]*))?\}\}").ok());

/// By name. One that is known may still have no value.
pub(crate) struct Placeholders(BTreeMap<String, Option<String>>);

/// "Lee, Ann" is Ann, and "Dr Ann Lee" too. A Chinese name stays whole.
fn first_name(name: &str) -> Option<String> {
    const TITLES: [&str; 6] = ["mr", "mrs", "ms", "miss", "dr", "prof"];
    let given = name.split_once(',').map_or(name, |(_, given)| given);
    given
        .split_whitespace()
        .find(|word| !TITLES.contains(&word.trim_end_matches('.').to_lowercase().as_str()))
        .map(Into::into)
}

/// Refuses a text that still holds one, since it would reach the customer as it stands.
pub(crate) fn check_none_left(text: &str) -> Result<()> {
    match PLACEHOLDER.as_ref().and_then(|pattern| pattern.find(text)) {
        Some(left) => Err(Error::bad_input(Fault::PlaceholderLeft { placeholder: left.as_str().into() })),
        None => Ok(()),
    }
}

/// Refuses a text that cannot go out as a reply.
pub(crate) fn check_reply(text: &str) -> Result<()> {
    if text.trim().is_empty() {
        return Err(Error::bad_input(Fault::ReplyEmpty));
    }
    crate::text::check_typed_length(text)?;
    check_none_left(text)
}

impl Placeholders {
    pub fn of_sender(scope: &Scope) -> Self {
        let values = [("me", &scope.user_name), ("workspace", &scope.workspace_name)];
        Self(values.into_iter().map(|(name, value)| (name.into(), Some(value.clone()))).collect())
    }

    /// The ticket is as its recipient wrote it.
    pub fn of_ticket(scope: &Scope, ticket: Ticket) -> Self {
        let name = ticket.sender_name.filter(|name| !name.contains('@'));
        let of_ticket = [
            ("first_name", name.as_deref().and_then(first_name)),
            ("name", name),
            ("number", Some(ticket.number.to_string())),
            ("subject", Some(ticket.subject).filter(|subject| !subject.is_empty())),
        ];
        let mut values = BTreeMap::from_iter(ticket.handling.fields);
        values.extend(of_ticket.map(|(name, value)| (name.into(), value)));
        values.extend(Self::of_sender(scope).0);
        Self(values)
    }

    /// One that has neither a value nor a fallback stays, for a person to fill in.
    pub fn fill(&self, text: &str) -> String {
        let value = |found: &Captures| {
            let known = self.0.get(&found[1]).cloned().flatten();
            known.or_else(|| Some(found.get(2)?.as_str().trim().to_owned())).unwrap_or_else(|| found[0].to_owned())
        };
        PLACEHOLDER.as_ref().map_or_else(|| text.to_owned(), |pattern| pattern.replace_all(text, value).into_owned())
    }

    pub fn check_all_known(&self, text: &str) -> Result<()> {
        check_none_left(&self.fill(text))
    }
}
