//! What a chat sends of its past: recent exchanges whole, older ones as a summary.
//!
//! A model may word the summary. Which tools were called, their sources and what waits for approval are always taken
//! from the journals, so that no summary can invent what was done.

use serde_json::Value;

use crate::clip;
use crate::event::{Outcome, output_text};
use crate::model::Item;
use crate::run::RunState;

pub const WHOLE_EXCHANGES: usize = 10;
const SUMMARY_CHARS: usize = 6_000;
/// Of each piece of an exchange that a model summarises.
const PIECE_CHARS: usize = 4_000;
const CALLS_LISTED: usize = 20;
const HEADING: &str = "[Summary of the earlier part of this conversation]";
const SOURCE_KEYS: [&str; 4] = ["source", "sources", "title", "url"];

type Exchange<'a> = (&'a RunState, Vec<Item>);

/// The older ones, and those that are sent whole. An exchange is never split, so a call is never parted from its result.
fn parted(runs: &[RunState]) -> (Vec<Exchange<'_>>, Vec<Exchange<'_>>) {
    let mut older: Vec<Exchange> =
        runs.iter().map(|run| (run, run.chat_items())).filter(|(_, items)| !items.is_empty()).collect();
    let recent = older.split_off(older.len().saturating_sub(WHOLE_EXCHANGES));
    (older, recent)
}

/// The history for a chat's next run, from its earlier runs, oldest first, where no model summarises.
pub fn history(runs: &[RunState]) -> Vec<Item> {
    history_with(runs, None)
}

/// `by_model` is a model's answer to [`to_summarise`].
pub fn history_with(runs: &[RunState], by_model: Option<&str>) -> Vec<Item> {
    let (older, recent) = parted(runs);
    let mut lines = by_model.map_or_else(|| digests(&older), |text| beside_the_record(text, &older));
    for call in older.iter().flat_map(|(run, _)| run.pending()) {
        lines.push(format!("- Still waiting for approval: {}({})", call.tool, clip(&call.arguments, 300)));
    }
    let summary = (!older.is_empty()).then(|| Item::User { text: format!("{HEADING}\n{}", lines.join("\n")) });
    summary.into_iter().chain(recent.into_iter().flat_map(|(_, items)| items)).collect()
}

/// The summary that the last run was sent, and the exchange that has become old since. `None` while all are sent whole.
pub fn to_summarise(runs: &[RunState]) -> Option<String> {
    let (older, recent) = parted(runs);
    let (_, newly_old) = older.last()?;
    let so_far = match recent.last()?.0.start().history.first() {
        Some(Item::User { text }) if older.len() > 1 => Some(text.clone()),
        _ => None,
    };
    let pieces = newly_old.iter().filter_map(|item| match item {
        Item::User { text } => Some(format!("User: {}", clip(text, PIECE_CHARS))),
        Item::Assistant { text } => Some(format!("Assistant: {}", clip(text, PIECE_CHARS))),
        Item::Call(call) => Some(format!("Call: {}({})", call.name, clip(&call.arguments, PIECE_CHARS))),
        Item::Result { output, .. } => Some(format!("Result: {}", clip(output, PIECE_CHARS))),
        Item::Photo(_) | Item::Reasoning { .. } => None,
    });
    Some(Vec::from_iter(so_far.into_iter().chain(pieces)).join("\n\n"))
}

fn beside_the_record(by_model: &str, older: &[Exchange]) -> Vec<String> {
    let items = || older.iter().flat_map(|(_, items)| items);
    let calls = Vec::from_iter(items().filter_map(|item| match item {
        Item::Call(call) => Some(format!("{}({})", call.name, clip(&call.arguments, 80))),
        _ => None,
    }));
    let latest = &calls[calls.len().saturating_sub(CALLS_LISTED)..];
    let record = (!calls.is_empty()).then(|| format!("- Called: {}{}", latest.join("; "), sources(items())));
    [clip(by_model.trim(), SUMMARY_CHARS)].into_iter().chain(record).collect()
}

fn digests(older: &[Exchange]) -> Vec<String> {
    let mut room = SUMMARY_CHARS;
    // Newest first, so that the oldest are the ones left out.
    let mut lines = Vec::new();
    for (run, items) in older.iter().rev() {
        let line = digest(run, items);
        room = room.saturating_sub(line.chars().count());
        if room == 0 {
            break;
        }
        lines.push(line);
    }
    let dropped = &older[..older.len() - lines.len()];
    if !dropped.is_empty() {
        let cited = sources(dropped.iter().flat_map(|(_, items)| items));
        lines.push(format!("- ({} earlier exchanges are left out.{cited})", dropped.len()));
    }
    lines.reverse();
    lines
}

fn digest(run: &RunState, items: &[Item]) -> String {
    let short = |text: &str, limit| clip(&text.split_whitespace().collect::<Vec<_>>().join(" "), limit);
    let mut line = String::from("-");
    for item in items {
        match item {
            Item::User { text } => line += &format!(" The user wrote: {}", short(text, 160)),
            Item::Call(call) => line += &format!(" | Called {}({})", call.name, short(&call.arguments, 80)),
            Item::Result { output, .. } => line += &format!(" | Result: {}", short(output, 80)),
            Item::Photo(_) | Item::Assistant { .. } | Item::Reasoning { .. } => {}
        }
    }
    if let Some(Outcome::Completed { output }) = run.outcome() {
        line += &format!(" | Answer: {}", short(&output_text(output), 200));
    }
    clip(&line, 1_000) + &sources(items.iter())
}

/// The sources named in tool results that are JSON.
fn sources<'a>(items: impl Iterator<Item = &'a Item>) -> String {
    let mut found = Vec::new();
    for item in items {
        if let Item::Result { output, .. } = item {
            collect_sources("", &serde_json::from_str(output).unwrap_or_default(), &mut found);
        }
    }
    if found.is_empty() { String::new() } else { format!(" | Sources: {}", clip(&found.join("; "), 1_000)) }
}

/// `key` is the one under which `value`, or the list that holds it, stands.
fn collect_sources(key: &str, value: &Value, found: &mut Vec<String>) {
    match value {
        Value::String(name) if SOURCE_KEYS.contains(&key) && !found.contains(name) => found.push(name.clone()),
        Value::Array(items) => items.iter().for_each(|item| collect_sources(key, item, found)),
        Value::Object(fields) => fields.iter().for_each(|(key, field)| collect_sources(key, field, found)),
        _ => {}
    }
}
