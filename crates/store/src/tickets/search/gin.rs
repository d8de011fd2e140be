//! The search on PostgreSQL. Its index gives all of a word's tickets or none, and in no order. So each token begins
//! with the number of its ticket's block, and a search asks block after block until it has enough.

use indexmap::IndexSet;
use unicode_normalization::UnicodeNormalization;

use super::Search;
use super::terms::{Phrase, Term, is_unspaced};
use crate::Result;
use crate::query::{Connection, params};
use crate::tickets::filter::{Statement, TicketOrder};

/// How many ticket numbers a block has. It is part of the stored format.
const BLOCK: i64 = 8_192;
/// So few tickets of a block are read without asking the index.
const FEW: u32 = 300;
/// A token has at most 2,046 bytes.
const LONGEST_WORD: usize = 100;
/// A `tsvector` has at most 1 MiB, and a token takes a few bytes more than its text.
const MOST_BYTES: usize = 900_000;

/// Without case, and Latin letters without accents, as in FTS5.
fn folded(word: &str) -> String {
    let bare = |letter: char| std::iter::once(letter).nfd().next().filter(char::is_ascii).unwrap_or(letter);
    word.to_lowercase().chars().filter(|c| c.is_alphanumeric()).map(bare).collect()
}

/// The word, and with a Han character before it the pair of both.
fn tokens_at(words: &[String], at: usize) -> (String, Option<String>) {
    let is_han = |word: &&String| word.starts_with(is_unspaced);
    let (before, word) = (at.checked_sub(1).map(|before| &words[before]), &words[at]);
    let pair = before.filter(is_han).filter(|_| is_han(&word)).map(|before| format!("{before}{word}"));
    (word.chars().take(LONGEST_WORD).collect(), pair)
}

pub(super) fn write(tx: &Connection, number: i64, words: &str) -> Result<()> {
    let words: Vec<String> = words.split_whitespace().map(folded).collect();
    let distinct: IndexSet<String> = (0..words.len())
        .map(|at| tokens_at(&words, at))
        .flat_map(|(word, pair)| pair.into_iter().chain([word]))
        .collect();
    let mut bytes = 0;
    let tokens = distinct.iter().map(|token| format!("{}_{token}", number / BLOCK)).take_while(|token| {
        bytes += token.len() + 4;
        bytes < MOST_BYTES
    });
    let sql = "INSERT INTO ticket_search VALUES (?1, ?2, array_to_tsvector(string_to_array(?3, ' ')))
               ON CONFLICT (rowid) DO UPDATE SET words = excluded.words, tokens = excluded.tokens";
    tx.run(sql, params![number, format!(" {} ", words.join(" ")), Vec::from_iter(tokens).join(" ")])
}

fn folded_phrase(phrase: &Phrase) -> Phrase {
    phrase.iter().map(|word| folded(word)).collect()
}

/// A `tsquery` in which `#` stands for the block. A pair says more than its characters, which are left out.
fn tokens_of(phrase: &Phrase, is_prefix: bool) -> String {
    let words = folded_phrase(phrase);
    let wanted = (0..words.len()).filter_map(|at| {
        let (word, pair) = tokens_at(&words, at);
        let is_last = at + 1 == words.len();
        let token = pair.or((is_last || tokens_at(&words, at + 1).1.is_none()).then_some(word))?;
        Some(format!("'#_{token}'{}", if is_prefix && is_last { ":*" } else { "" }))
    });
    Vec::from_iter(wanted).join(" & ")
}

fn candidates(term: &Term) -> String {
    match term {
        Term::Whole { phrase, is_prefix } => tokens_of(phrase, *is_prefix),
        Term::Nearby { ways, .. } => {
            let all = |way: &Vec<Phrase>| Vec::from_iter(way.iter().map(|phrase| tokens_of(phrase, false))).join(" & ");
            format!("({})", Vec::from_iter(ways.iter().map(all)).join(" | "))
        }
    }
}

/// The condition that `s.words` holds the term.
fn check(term: &Term, statement: &mut Statement) -> String {
    let spelt = |phrase: &Phrase| folded_phrase(phrase).join(" ");
    match term {
        Term::Whole { phrase, is_prefix } => {
            let wanted = format!(" {}{}", spelt(phrase), if *is_prefix { "" } else { " " });
            format!("strpos(s.words, {}) > 0", statement.bind(wanted))
        }
        Term::Nearby { ways, between } => {
            let near = |way: &Vec<Phrase>| {
                let phrases: Vec<String> = way.iter().map(spelt).collect();
                let ahead = phrases.iter().map(|phrase| format!("(?=([^ ]+ ){{0,{}}}{phrase} )", between + 2));
                let pattern = format!(" (?={}){}", phrases.join("|"), String::from_iter(ahead));
                format!("s.words ~ {}", statement.bind(pattern))
            };
            format!("({})", Vec::from_iter(ways.iter().map(near)).join(" OR "))
        }
    }
}

/// `OFFSET 0` keeps each step a loop inside the one before, so the rows come in order and a limit ends the walk.
pub(super) fn select(search: &Search, statement: &mut Statement) -> String {
    let Search { terms, columns, sieve, conditions, .. } = search;
    let way = if search.order == TicketOrder::Oldest { "ASC" } else { "DESC" };
    let blocks = match sieve {
        Some(numbers) => format!(
            "SELECT number / {BLOCK} AS block, iif(count(*) <= {FEW}, array_agg(number), NULL) AS few
             FROM ({numbers}) sieve GROUP BY block"
        ),
        None => format!(
            "SELECT generate_series(0, max(rowid) / {BLOCK}) AS block, CAST(NULL AS bigint[]) AS few FROM ticket_search"
        ),
    };
    let query = statement.bind(Vec::from_iter(terms.iter().map(candidates)).join(" & "));
    let checks = Vec::from_iter(terms.iter().map(|term| check(term, statement))).join(" AND ");
    let order = match search.order {
        TicketOrder::Newest | TicketOrder::Oldest => "",
        TicketOrder::Urgent => "ORDER BY t.priority, t.created_at, t.number",
        TicketOrder::Due => "ORDER BY t.awaiting_since",
    };
    format!(
        "SELECT {columns} FROM ({blocks} ORDER BY block {way} OFFSET 0) b,
         LATERAL (SELECT rowid, words FROM ticket_search WHERE few IS NOT NULL AND rowid = ANY (few)
                  UNION ALL SELECT rowid, words FROM ticket_search
                  WHERE few IS NULL AND tokens @@ CAST(replace({query}, '#', CAST(block AS text)) AS tsquery)
                  ORDER BY rowid {way} OFFSET 0) s,
         LATERAL (SELECT * FROM tickets t WHERE {checks} AND t.number = s.rowid OFFSET 0) t
         WHERE t.workspace_id = ?1 AND {conditions} {order}"
    )
}
