//! A ticket's text, a category's label and a tag, as every feature reads them.

use std::collections::{BTreeSet, HashMap};

use baton_engine::team::Triage;
use baton_formats::Junk;
use baton_learn::normalise;
use baton_store::hash;
use baton_store::tickets::{Aside, Hash};

use crate::{Error, Fault, Result};

/// A ticket as the classifier reads it.
pub fn ticket_text(subject: &str, body: &str) -> String {
    match (subject, body) {
        (_, body) if body.starts_with(subject) => body.to_owned(),
        (subject, "") => subject.to_owned(),
        _ => format!("{subject}\n{body}"),
    }
}

/// A long ticket is cut for the models. Its start and its end hold the request.
pub(crate) fn shortened(text: String) -> String {
    const MOST_CHARS: usize = 12_000;
    let length = text.chars().count();
    if length <= MOST_CHARS {
        return text;
    }
    let head = text.chars().take(MOST_CHARS * 3 / 4);
    let tail = text.chars().skip(length - MOST_CHARS / 4);
    head.chain("\n[…]\n".chars()).chain(tail).collect()
}

/// Equal for texts that differ only in case, spacing and punctuation.
pub(crate) fn text_key(text: &str) -> Hash {
    hash(&[normalise(text).as_bytes()])
}

/// A label means a category if it is that one's id or name, whatever its case, spacing and punctuation.
pub fn category_ids(triage: &Triage) -> impl Fn(&str) -> Option<String> + use<> {
    let ids = || triage.categories.keys();
    let names = ids().map(|id| (normalise(triage.name_of(id)), id.clone()));
    let loosely = ids().map(|id| (normalise(id), id.clone()));
    let known: HashMap<String, String> = names.chain(loosely).collect();
    let exact: BTreeSet<String> = ids().cloned().collect();
    move |label| exact.get(label.trim()).or_else(|| known.get(&normalise(label))).cloned()
}

/// As the workspace spells it, if it has that tag in another case.
pub(crate) fn tag_name(typed: &str, known: &[String]) -> Result<String> {
    const MOST_CHARS: usize = 40;
    let name = Vec::from_iter(typed.trim().trim_start_matches('#').split_whitespace()).join(" ");
    if !(1..=MOST_CHARS).contains(&name.chars().count()) || name.contains([',', '，', '"', '“', '”']) {
        return Err(Error::bad_input(Fault::TagName { most: MOST_CHARS }));
    }
    let is_same = |tag: &&String| tag.to_lowercase() == name.to_lowercase();
    Ok(known.iter().find(|tag| **tag == name).or_else(|| known.iter().find(is_same)).cloned().unwrap_or(name))
}

pub(crate) fn aside_for(junk: Junk) -> Aside {
    match junk {
        Junk::Flagged => Aside::Flagged,
        Junk::Bulk => Aside::Bulk,
    }
}

/// Of a note, a draft or a reply.
pub(crate) fn check_typed_length(text: &str) -> crate::Result<()> {
    const MOST: usize = 100_000;
    match text.chars().count() {
        length if length > MOST => Err(crate::Error::bad_input(crate::Fault::TypedLength { length, most: MOST })),
        _ => Ok(()),
    }
}
