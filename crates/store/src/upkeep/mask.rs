//! Masking where others mention a forgotten customer. Every function here needs [`Mentions::define`] to have run.

use std::ops::ControlFlow;

use rusqlite::types::Value;

use super::erase::erase_their_mail;
use super::mentions::Mentions;
use crate::query::{Boxed, Connection};
use crate::tickets::index_again;
use crate::{Result, Scope};

/// A table's columns of plain text and of JSON that may hold a mention.
struct Columns {
    table: &'static str,
    /// What tells the rows of a workspace apart.
    key: &'static str,
    text: &'static [&'static str],
    json: &'static [&'static str],
}

const TICKETS: Columns = Columns {
    table: "tickets",
    key: "number",
    text: &["subject", "body", "quoted", "summary", "reason", "sender_name", "sender_address", "external_id"],
    json: &["fields", "findings", "tags"],
};
const EXAMPLES: Columns = Columns { table: "examples", key: "seq", text: &["subject", "body"], json: &[] };
const EVENTS: Columns = Columns { table: "events", key: "rowid", text: &[], json: &["body"] };
const CASES: Columns = Columns { table: "cases", key: "id", text: &[], json: &["body"] };
const PROPOSALS: Columns = Columns { table: "proposals", key: "id", text: &[], json: &["body"] };
const SETTINGS: Columns = Columns { table: "settings", key: "key", text: &[], json: &["value"] };
const FILES: Columns = Columns { table: "reply_files", key: "id", text: &["name"], json: &[] };
const TRIALS: Columns = Columns { table: "trials", key: "id", text: &[], json: &["result"] };

/// What hangs on a ticket.
const OF_A_TICKET: [Columns; 7] = [
    Columns { table: "messages", key: "id", text: &[], json: &["body"] },
    Columns { table: "ticket_history", key: "seq", text: &["user_name"], json: &["entry"] },
    Columns { table: "reply_drafts", key: "ticket_id", text: &[], json: &["draft"] },
    Columns { table: "attachments", key: "id", text: &["name"], json: &[] },
    Columns { table: "merges", key: "id", text: &[], json: &["absorbed"] },
    Columns { table: "outbox", key: "id", text: &[], json: &["item", "draft", "fault"] },
    EXAMPLES,
];

/// For a ticket that stays.
pub(super) fn mask_ticket(tx: &Connection, scope: &Scope, mentions: &Mentions, id: &str) -> Result<()> {
    erase_their_mail(tx, scope, id)?;
    TICKETS.mask(tx, mentions, "id = ?1", id)?;
    for columns in OF_A_TICKET {
        columns.mask(tx, mentions, "ticket_id = ?1", id)?;
    }
    let sql = "DELETE FROM thread_keys WHERE message_id IN (SELECT id FROM messages WHERE ticket_id = ?1)
        AND mentions(concat_ws(' ', customer, reference))";
    tx.run(sql, [id])?;
    index_again(tx, id)
}

/// Traces, examples, rules, views and all that evals keep.
pub(super) fn mask_the_rest(tx: &Connection, scope: &Scope, mentions: &Mentions) -> Result<()> {
    let workspace = &scope.workspace_id;
    let of_datasets = "dataset_id IN (SELECT id FROM datasets WHERE workspace_id = ?1)";
    EVENTS.mask(tx, mentions, "run_id IN (SELECT id FROM runs WHERE workspace_id = ?1)", workspace)?;
    EXAMPLES.mask(tx, mentions, "workspace_id = ?1", workspace)?;
    SETTINGS.mask(
        tx,
        mentions,
        "workspace_id = ?1 AND key IN ('desk_rules', 'blocked_senders', 'saved_views')",
        workspace,
    )?;
    FILES.mask(tx, mentions, "workspace_id = ?1", workspace)?;
    CASES.mask(tx, mentions, of_datasets, workspace)?;
    PROPOSALS.mask(tx, mentions, of_datasets, workspace)?;
    TRIALS.mask(tx, mentions, &format!("eval_id IN (SELECT id FROM evals WHERE {of_datasets})"), workspace)
}

impl Columns {
    /// In the rows that meet `condition`, where `?1` is `value`.
    fn mask(&self, tx: &Connection, mentions: &Mentions, condition: &str, value: &str) -> Result<()> {
        let Self { table, key, text, json } = *self;
        let columns = [text, json].concat();
        let all = columns.join(", ");
        let sql = format!(
            "SELECT {key} AS own_key, {all} FROM {table} WHERE {condition} AND mentions(concat_ws(' ', {all}))"
        );
        let mut masked = Vec::new();
        tx.visit(&sql, [value], &mut |row| {
            let mut values = vec![Boxed(Box::new(value.to_owned())), Boxed(Box::new(row.get::<Value>("own_key")?))];
            for column in text {
                values.push(Boxed(Box::new(row.get::<Option<String>>(column)?.map(|text| mentions.mask(&text)))));
            }
            for column in json {
                let mut document = row.optional_json(column)?;
                document.iter_mut().for_each(|document| mentions.mask_json(document));
                values.push(Boxed(Box::new(document.map(|document| document.to_string()))));
            }
            masked.push(values);
            Ok(ControlFlow::Continue(()))
        })?;
        let changes = Vec::from_iter((3..).zip(columns).map(|(at, column)| format!("{column} = ?{at}"))).join(", ");
        let sql = format!("UPDATE {table} SET {changes} WHERE {condition} AND {key} = ?2");
        masked.into_iter().try_for_each(|values| tx.run(&sql, values))
    }
}
