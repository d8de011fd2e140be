//! The search on SQLite.

use rusqlite::functions::FunctionFlags;

use super::Search;
use super::terms::{Phrase, Term, words_of};
use crate::Result;
use crate::query::Connection;
use crate::tickets::filter::{Statement, TicketOrder};

/// `search_words(text)` gives a migration what is indexed of a text.
pub(crate) fn register_search(connection: &rusqlite::Connection) -> rusqlite::Result<()> {
    connection.create_scalar_function("search_words", 1, FunctionFlags::SQLITE_UTF8, |call| {
        Ok(words_of(&call.get::<String>(0)?))
    })
}

pub(super) fn write(tx: &Connection, number: i64, words: &str) -> Result<()> {
    tx.run("INSERT OR REPLACE INTO ticket_search (rowid, words) VALUES (?1, ?2)", (number, words))
}

fn expression(term: &Term) -> String {
    let quoted = |phrase: &Phrase| format!("\"{}\"", phrase.join(" "));
    match term {
        Term::Whole { phrase, is_prefix } => quoted(phrase) + if *is_prefix { "*" } else { "" },
        Term::Nearby { ways, between } => {
            let near =
                |way: &Vec<Phrase>| format!("NEAR({}, {between})", Vec::from_iter(way.iter().map(quoted)).join(" "));
            format!("({})", Vec::from_iter(ways.iter().map(near)).join(" OR "))
        }
    }
}

pub(super) fn select(search: &Search, statement: &mut Statement) -> String {
    let Search { terms, columns, sieve, conditions, .. } = search;
    let sieve = sieve.as_ref().map_or("TRUE".into(), |numbers| format!("+s.rowid IN ({numbers})"));
    let order = match search.order {
        TicketOrder::Newest => "s.rowid DESC",
        TicketOrder::Oldest => "s.rowid",
        TicketOrder::Urgent => "t.priority, t.created_at, t.number",
        TicketOrder::Due => "t.awaiting_since",
    };
    format!(
        "SELECT {columns} FROM ticket_search s CROSS JOIN tickets t ON t.number = s.rowid
         WHERE ticket_search MATCH {} AND {sieve} AND t.workspace_id = ?1 AND {conditions} ORDER BY {order}",
        statement.bind(Vec::from_iter(terms.iter().map(expression)).join(" AND ")),
    )
}
