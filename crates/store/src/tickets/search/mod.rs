//! Finding tickets by their words. The index is the one thing for which each database has statements of its own.

mod fts5;
mod gin;
mod terms;

pub(crate) use fts5::register_search;
pub(super) use terms::terms_of;
use terms::{Term, words_of};

use super::filter::{Statement, TicketOrder};
use crate::Result;
use crate::query::Connection;

/// Each ticket's number, and all that it is found by.
const TEXTS: &str = "SELECT number, concat_ws(' ', subject, body, external_id, sender_name, sender_address,
        (SELECT string_agg(m.body ->> 'text', ' ') FROM messages m
         WHERE ticket_id = t.id AND (m.body -> 'outgoing' = 'true' OR m.body -> 'side' = 'true')),
        (SELECT string_agg(concat_ws(' ', m.body ->> 'name', m.body ->> 'address', m.body ->> 'copied'), ' ')
         FROM messages m WHERE ticket_id = t.id AND m.body -> 'outgoing' = 'false'),
        (SELECT string_agg(name, ' ') FROM attachments WHERE ticket_id = t.id),
        (SELECT string_agg(entry ->> 'text', ' ') FROM ticket_history
         WHERE ticket_id = t.id AND entry ->> 'type' = 'note'))
    FROM tickets t";

pub(super) struct Search {
    pub terms: Vec<Term>,
    /// Of the tickets `t`, as are the conditions.
    pub columns: String,
    pub conditions: String,
    /// A query for the few numbers among which all the results are.
    pub sieve: Option<String>,
    pub order: TicketOrder,
}

impl Search {
    /// Only its limit is missing.
    pub fn select(&self, db: &Connection, statement: &mut Statement) -> String {
        if db.is_postgres() { gin::select(self, statement) } else { fts5::select(self, statement) }
    }
}

fn write(tx: &Connection, number: i64, text: &str) -> Result<()> {
    if tx.is_postgres() { gin::write(tx, number, &words_of(text)) } else { fts5::write(tx, number, &words_of(text)) }
}

/// For a ticket that has only just been made.
pub(super) fn write_index<'a>(tx: &Connection, number: i64, texts: impl Iterator<Item = &'a String>) -> Result<()> {
    write(tx, number, &Vec::from_iter(texts.map(String::as_str)).join(" "))
}

/// For a ticket whose text, people, files, notes or replies have changed.
pub(crate) fn index_again(tx: &Connection, ticket_id: &str) -> Result<()> {
    let found: Option<(i64, String)> = tx.find(&format!("{TEXTS} WHERE id = ?1"), [ticket_id])?;
    found.map_or(Ok(()), |(number, text)| write(tx, number, &text))
}

/// Indexes in `tx` every ticket of `source`, whose tickets it has been given.
pub(crate) fn index_all(source: &Connection, tx: &Connection) -> Result<()> {
    source.visit(&format!("{TEXTS} ORDER BY number"), [], &mut |row| {
        let (number, text): (i64, String) = crate::query::FromRow::from_row(row)?;
        write(tx, number, &text).map(std::ops::ControlFlow::Continue)
    })
}

/// A deleted row's words stay in FTS5's index until its segments are merged.
pub(crate) fn purge_search_index(tx: &Connection) -> Result<()> {
    if tx.is_postgres() {
        Ok(())
    } else {
        tx.run_script("INSERT INTO ticket_search (ticket_search) VALUES ('optimize')")
    }
}
