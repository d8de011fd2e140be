//! Finds mail addresses and phone, card and ID numbers in Chinese and English text.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PersonalKind {
    Email,
    IdNumber,
    Card,
    Phone,
}

impl PersonalKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Email => "email",
            Self::IdNumber => "id number",
            Self::Card => "card",
            Self::Phone => "phone",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Found {
    pub kind: PersonalKind,
    /// Bytes of the text that was searched.
    pub range: Range<usize>,
}

/// In order of precedence: an ID number can pass for a card, and part of a card for a phone.
static PATTERNS: LazyLock<Vec<(PersonalKind, Regex)>> = LazyLock::new(|| {
    let sources = [
        (PersonalKind::Email, r"[A-Za-z0-9._%+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+"),
        (PersonalKind::IdNumber, r"[1-9][0-9]{5}(?:19|20)[0-9]{2}(?:0[1-9]|1[0-2])(?:[0-2][0-9]|3[01])[0-9]{3}[0-9Xx]"),
        (PersonalKind::IdNumber, r"[0-9]{3}-[0-9]{2}-[0-9]{4}"),
        (PersonalKind::Card, r"[2-6][0-9]{12,18}|[2-6][0-9]{3}(?:[ -][0-9]{4}){3}|3[0-9]{3}[ -][0-9]{6}[ -][0-9]{5}"),
        (PersonalKind::Card, r"6[0-9]{3}(?:[ -][0-9]{4}){3}[ -][0-9]{3}"),
        (PersonalKind::Phone, r"(?:(?:\+|00)?86[ -]?)?1[3-9][0-9][ -]?[0-9]{4}[ -]?[0-9]{4}"),
        (PersonalKind::Phone, r"\+[1-9](?:[ .()-]{0,2}[0-9]){7,14}"),
        (PersonalKind::Phone, r"(?:\([0-9]{3}\) ?|[0-9]{3}[ .-])[0-9]{3}[ .-][0-9]{4}"),
        (PersonalKind::Phone, r"0[0-9]{2,3}[ -][0-9]{3,4}[ -]?[0-9]{4}|07[0-9]{3} ?[0-9]{6}"),
    ];
    sources.into_iter().filter_map(|(kind, source)| Some((kind, Regex::new(source).ok()?))).collect()
});

/// Every piece of personal data, in the order of the text.
pub fn find(text: &str) -> Vec<Found> {
    let (narrow, offsets) = narrowed(text);
    let bytes = narrow.as_bytes();
    let digit_at = |index: Option<usize>| index.and_then(|i| bytes.get(i)).is_some_and(u8::is_ascii_digit);
    let mut taken = vec![false; bytes.len()];
    let mut found = Vec::new();
    for (kind, pattern) in PATTERNS.iter() {
        for hit in pattern.find_iter(&narrow) {
            // `\b` does not fall between Chinese text and a digit, so the neighbours are looked at instead.
            let inside_number = digit_at(hit.start().checked_sub(1)) || digit_at(Some(hit.end()));
            let false_card = *kind == PersonalKind::Card && !passes_luhn(hit.as_str());
            if !inside_number && !false_card && !taken[hit.range()].contains(&true) {
                taken[hit.range()].fill(true);
                found.push(Found { kind: *kind, range: offsets[hit.start()]..offsets[hit.end()] });
            }
        }
    }
    found.sort_by_key(|piece| piece.range.start);
    found
}

/// The text with each of `found` replaced by what `stand_in` makes of it.
pub fn replace(text: &str, found: &[Found], mut stand_in: impl FnMut(PersonalKind, &str) -> String) -> String {
    let mut out = String::with_capacity(text.len());
    let mut done = 0;
    for piece in found {
        out.push_str(&text[done..piece.range.start]);
        out.push_str(&stand_in(piece.kind, &text[piece.range.clone()]));
        done = piece.range.end;
    }
    out + &text[done..]
}

/// The text with each of `found` replaced by the name of its kind, as `[phone]`.
pub fn mask(text: &str, found: &[Found]) -> String {
    replace(text, found, |kind, _| format!("[{}]", kind.label()))
}

/// The text with full-width ASCII made narrow, and for each of its bytes the offset in the original.
fn narrowed(text: &str) -> (String, Vec<usize>) {
    let mut narrow = String::with_capacity(text.len());
    let mut offsets = Vec::with_capacity(text.len() + 1);
    for (offset, c) in text.char_indices() {
        let wide = ('！'..='～').contains(&c);
        narrow.push(if wide { char::from_u32(u32::from(c) - 0xFEE0).unwrap_or(c) } else { c });
        offsets.resize(narrow.len(), offset);
    }
    offsets.push(text.len());
    (narrow, offsets)
}

fn passes_luhn(number: &str) -> bool {
    let digits = number.chars().rev().filter_map(|c| c.to_digit(10));
    let mut sum: u32 = 0;
    for (place, digit) in digits.enumerate() {
        let value = if place % 2 == 1 { digit * 2 } else { digit };
        sum += value / 10 + value % 10;
    }
    sum.is_multiple_of(10)
}
