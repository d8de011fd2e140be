//! A dataset has one case a text, so a second one adds its checks to the first.

use baton_store::evals::NewCase;
use indexmap::IndexMap;
use indexmap::map::Entry;
use serde_json::{Value, json};

use super::CaseBody;
use super::checks::Check;

impl CaseBody {
    /// Each takes the place of its rival.
    pub(super) fn demand(&mut self, checks: impl IntoIterator<Item = Check>) {
        for check in checks {
            match self.checks.iter_mut().find(|present| present.rivals(&check)) {
                Some(rival) => *rival = check,
                None => self.checks.push(check),
            }
        }
    }
}

fn read(body: Value) -> CaseBody {
    serde_json::from_value(body).unwrap_or_default()
}

/// Of cases that come together, the first of a text stays, and gains the others' checks that do not contradict it.
/// Also gives the texts where some did.
pub(super) fn one_a_text(cases: Vec<NewCase>) -> (Vec<NewCase>, Vec<String>) {
    let mut contradicted = Vec::new();
    let mut firsts = IndexMap::new();
    for case in cases {
        match firsts.entry(case.text_key) {
            Entry::Vacant(place) => drop(place.insert(case)),
            Entry::Occupied(mut first) => {
                let mut body = read(first.get().body.clone());
                let mut more = read(case.body).checks;
                more.retain(|check| !body.checks.contains(check));
                let is_at_odds = |check: &Check| body.checks.iter().any(|present| present.rivals(check));
                contradicted.extend(more.iter().any(is_at_odds).then(|| baton_engine::clip(&body.text, 80)));
                more.retain(|check| !is_at_odds(check));
                body.checks.extend(more);
                first.get_mut().body = json!(body);
            }
        }
    }
    (firsts.into_values().collect(), contradicted)
}

/// The stored case with what a newer one of its text says. `None` if that is nothing new.
pub(super) fn with_newer(stored: Value, newer: Value) -> Option<Value> {
    let (stored, newer) = (read(stored), read(newer));
    // It follows its ticket already, and an engineer may have edited it since.
    if stored.taken.is_some() && newer.taken.is_some() {
        return None;
    }
    let mut merged = stored.clone();
    merged.demand(newer.checks);
    if !newer.note.is_empty() {
        merged.note = newer.note;
    }
    if !newer.recordings.is_empty() {
        merged.recordings = newer.recordings;
    }
    merged.sender = merged.sender.or(newer.sender);
    merged.taken = merged.taken.or(newer.taken);
    (merged != stored).then(|| json!(merged))
}
