//! Finding and masking a customer's addresses and phone numbers, in Rust and in SQL.

use baton_engine::personal::{self, PersonalKind};
use regex::Regex;
use rusqlite::functions::{Context, FunctionFlags};
use rusqlite::types::ValueRef;
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use crate::Result;
use crate::query::Connection;

const MASK: &str = "[forgotten]";
/// Spelt out, since PostgreSQL reads the pattern too.
const DIGITS: &str = "0-9０-９";

#[derive(Clone)]
pub struct Mentions(pub(crate) Regex);

/// Matches the address or number however it is spaced, and not as part of a longer one. Its group is the mention itself.
fn pattern_of(identifier: &str) -> Option<String> {
    let whole = |found: &personal::Found| found.kind == PersonalKind::Email && found.range.len() == identifier.len();
    if personal::find(identifier).iter().any(whole) {
        // In JSON, an escape may precede it.
        let (before, after) = (r"^|[^a-z0-9._%+-]|\\[nrt]", r"$|[^a-z0-9.-]|\.(?:$|[^a-z0-9])");
        return Some(format!("(?:{before})({})(?:{after})", regex::escape(identifier)));
    }
    let digits: Vec<u32> = identifier.nfkc().filter_map(|c| c.to_digit(10)).collect();
    if digits.len() < 7 || identifier.contains(char::is_alphabetic) {
        return None;
    }
    // The last ten digits are the number, with or without its country's or trunk prefix.
    let own = digits[digits.len().saturating_sub(10)..]
        .iter()
        .map(|digit| format!("[{digit}{}]", char::from_u32(0xFF10 + digit).unwrap_or('0')));
    Some(format!(
        "(?:^|[^{DIGITS}])([{DIGITS}]{{0,5}}{})(?:$|[^{DIGITS}])",
        own.collect::<Vec<_>>().join("[ .()-]{0,2}")
    ))
}

impl Mentions {
    /// `None` if one of them is neither a mail address nor a phone number.
    pub fn of<'a>(identifiers: impl IntoIterator<Item = &'a String>) -> Option<Self> {
        let patterns: Vec<String> = identifiers.into_iter().map(|one| pattern_of(one)).collect::<Option<_>>()?;
        let any = if patterns.is_empty() { r"[^\s\S]".into() } else { patterns.join("|") };
        Regex::new(&format!("(?i){any}")).ok().map(Self)
    }

    pub fn occur_in(&self, text: &str) -> bool {
        self.0.is_match(text)
    }

    pub(super) fn mask(&self, text: &str) -> String {
        let mut masked = text.to_owned();
        // One at a time, since two mentions may share the character between them.
        while let Some(found) = self.0.captures(&masked).and_then(|groups| groups.iter().skip(1).flatten().next()) {
            let range = found.range();
            masked.replace_range(range, MASK);
        }
        masked
    }

    pub(super) fn mask_json(&self, value: &mut Value) {
        match value {
            Value::String(text) => *text = self.mask(text),
            Value::Array(items) => items.iter_mut().for_each(|item| self.mask_json(item)),
            Value::Object(fields) => fields.values_mut().for_each(|field| self.mask_json(field)),
            _ => {}
        }
    }

    /// Gives SQL the function `mentions(text)`, for this transaction.
    pub(super) fn define(&self, db: &Connection) -> Result<()> {
        let Connection::Sqlite(file) = db else {
            return db.run("SELECT set_config('baton.mentions', ?1, TRUE)", [self.0.as_str()]);
        };
        file.flush_prepared_statement_cache();
        let finder = self.clone();
        Ok(file.create_scalar_function("mentions", 1, FunctionFlags::SQLITE_UTF8, move |call: &mut Context| {
            Ok(matches!(call.get_raw(0), ValueRef::Text(bytes) if finder.occur_in(&String::from_utf8_lossy(bytes))))
        })?)
    }
}
