//! What a change of a ticket's handling consists of, when it can be undone, and what it teaches.

use serde_json::{Map, Value, json};

use crate::tickets::{Handling, HistoryEntry, TicketStatus};
use crate::{Error, Result};

/// The entry that records a change. `None` if nothing changes.
pub(crate) fn change_between(old: &Handling, new: &Handling) -> Option<HistoryEntry> {
    let mut before = parts(old);
    let mut after = parts(new);
    after.retain(|part, value| before.get(part) != Some(value));
    before.retain(|part, _| after.contains_key(part));
    (!after.is_empty()).then_some(HistoryEntry::Changed { before, after })
}

/// The handling without a change. `None` if one of its parts has changed again since.
pub(crate) fn reverted(
    handling: &Handling,
    before: Map<String, Value>,
    after: &Map<String, Value>,
) -> Result<Option<Handling>> {
    let mut now = parts(handling);
    if after.iter().any(|(part, value)| now.get(part) != Some(value)) {
        return Ok(None);
    }
    now.extend(before);
    serde_json::from_value(now.into()).map_err(|error| Error::Other(error.to_string()))
}

fn parts(handling: &Handling) -> Map<String, Value> {
    json!(handling).as_object().cloned().unwrap_or_default()
}

pub(crate) fn changes_the_label(old: &Handling, new: &Handling) -> bool {
    (&old.category, old.confirmed_at, old.aside) != (&new.category, new.confirmed_at, new.aside)
}

pub(crate) fn changes_the_triage(old: &Handling, new: &Handling) -> bool {
    let triage = |of: &Handling| (of.status, of.category.clone(), of.queue.clone(), of.priority);
    new.status != TicketStatus::New && triage(old) != triage(new)
}

/// The category that the classifier learns from a ticket: only one that a person accepted or corrected, and no spam's.
pub(crate) fn label_to_learn(handling: &Handling) -> Option<&String> {
    handling.category.as_ref().filter(|_| handling.confirmed_at.is_some() && handling.aside.is_none())
}
