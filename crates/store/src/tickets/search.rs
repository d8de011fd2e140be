//! The words by which a ticket is found. FTS5's own tokenizers miss short Chinese terms, so every Han character is
//! made a word, and what a person types is searched as phrases.

use rusqlite::Connection;
use rusqlite::functions::FunctionFlags;
use unicode_normalization::UnicodeNormalization;

use crate::Result;
use crate::query::Sql;

/// A shorter beginning matches too many words to be quick.
const SHORTEST_PREFIX: usize = 3;
/// From this length, the digits in a word such as SF1402938475 are a word too.
const SHORTEST_NUMBER: usize = 4;
/// A Chinese term of this many characters may be two or more words, with others between them in the text.
const SPLITTABLE: std::ops::RangeInclusive<usize> = 4..=10;
const MOST_BETWEEN: usize = 4;

fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3ffff}')
}

fn spaced(text: &str) -> String {
    let mut words = String::new();
    for c in text.nfkc() {
        match c {
            c if is_unspaced(c) => words.extend([' ', c, ' ']),
            c if c.is_alphanumeric() => words.push(c),
            _ => words.push(' '),
        }
    }
    words
}

/// The numbers come last, so that they break no phrase.
fn words_of(text: &str) -> String {
    let words = spaced(text);
    let mixed = words.split(' ').filter(|word| word.contains(char::is_alphabetic));
    let numbers = mixed.flat_map(|word| word.split(|c: char| !c.is_ascii_digit()));
    let numbers: Vec<&str> = numbers.filter(|digits| digits.len() >= SHORTEST_NUMBER).collect();
    format!("{words} {}", numbers.join(" "))
}

/// `search_words(text)` gives what is indexed of a text.
pub(crate) fn register_search(connection: &Connection) -> rusqlite::Result<()> {
    connection.create_scalar_function("search_words", 1, FunctionFlags::SQLITE_UTF8, |call| {
        Ok(words_of(&call.get::<String>(0)?))
    })
}

/// For a ticket that has only just been made.
pub(super) fn write_index<'a>(tx: &Connection, number: i64, texts: impl Iterator<Item = &'a String>) -> Result<()> {
    let text = Vec::from_iter(texts.map(String::as_str)).join(" ");
    tx.run("INSERT INTO ticket_search (rowid, words) VALUES (?1, ?2)", (number, words_of(&text)))
}

/// For a ticket whose text, people, files, notes or replies have changed.
pub(crate) fn index_again(tx: &Connection, ticket_id: &str) -> Result<()> {
    let sql = "INSERT OR REPLACE INTO ticket_search (rowid, words)
        SELECT number, search_words(concat_ws(' ', subject, body, external_id, sender_name, sender_address,
            (SELECT group_concat(body ->> 'text', ' ') FROM messages
                WHERE ticket_id = ?1 AND (body ->> 'outgoing' OR body ->> 'side')),
            (SELECT group_concat(concat_ws(' ', body ->> 'name', body ->> 'address', body ->> 'copied'), ' ')
                FROM messages WHERE ticket_id = ?1 AND NOT body ->> 'outgoing'),
            (SELECT group_concat(name, ' ') FROM attachments WHERE ticket_id = ?1),
            (SELECT group_concat(entry ->> 'text', ' ') FROM ticket_history
                WHERE ticket_id = ?1 AND entry ->> 'type' = 'note')))
        FROM tickets WHERE id = ?1";
    tx.run(sql, [ticket_id])
}

/// Most Chinese words have two characters, so 退款到账 is also 退款 near 到账. An odd one out may stand anywhere.
fn as_words_nearby(characters: &[&str]) -> String {
    let count = characters.len();
    let near = |odd_at: usize| {
        let (before, rest) = characters.split_at(odd_at);
        let (odd, after) = rest.split_at(count % 2);
        let words = before.chunks(2).chain(odd.chunks(1)).chain(after.chunks(2));
        let phrases: Vec<String> = words.map(|word| format!("\"{}\"", word.join(" "))).collect();
        format!("NEAR({}, {})", phrases.join(" "), count - 3 + MOST_BETWEEN)
    };
    let places = if count.is_multiple_of(2) { 0..1 } else { 0..count };
    format!("({})", Vec::from_iter(places.step_by(2).map(near)).join(" OR "))
}

/// `None` when nothing that was typed is a word. Only letters and digits reach FTS5, so no text is read as syntax.
pub(super) fn match_expression(query: &str) -> Option<String> {
    let phrase = |term: &str| {
        let words = spaced(term);
        let parts: Vec<&str> = words.split_whitespace().collect();
        if SPLITTABLE.contains(&parts.len()) && term.chars().all(is_unspaced) {
            return Some(as_words_nearby(&parts));
        }
        Some(format!("\"{words}\"{}", if parts.last()?.chars().count() >= SHORTEST_PREFIX { "*" } else { "" }))
    };
    let phrases: Vec<String> = query.split_whitespace().filter_map(phrase).collect();
    (!phrases.is_empty()).then(|| phrases.join(" AND "))
}
