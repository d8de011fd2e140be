//! Masking where others mention a forgotten customer. Every function here needs [`super::Mentions::define`] to have run.

use rusqlite::Connection;

use super::erase::erase_their_mail;
use crate::query::Sql;
use crate::tickets::index_again;
use crate::{Result, Scope};

/// A table's columns of plain text and of JSON that may hold a mention.
struct Columns {
    table: &'static str,
    text: &'static [&'static str],
    json: &'static [&'static str],
}

const TICKETS: Columns = Columns {
    table: "tickets",
    text: &["subject", "body", "quoted", "summary", "reason", "sender_name", "sender_address", "external_id"],
    json: &["fields", "findings", "tags"],
};
const EXAMPLES: Columns = Columns { table: "examples", text: &["subject", "body"], json: &[] };
const EVENTS: Columns = Columns { table: "events", text: &[], json: &["body"] };
const CASES: Columns = Columns { table: "cases", text: &[], json: &["body"] };
const PROPOSALS: Columns = Columns { table: "proposals", text: &[], json: &["body"] };
const SETTINGS: Columns = Columns { table: "settings", text: &[], json: &["value"] };
const FILES: Columns = Columns { table: "reply_files", text: &["name"], json: &[] };
const TRIALS: Columns = Columns { table: "trials", text: &[], json: &["result"] };

/// What hangs on a ticket.
const OF_A_TICKET: [Columns; 7] = [
    Columns { table: "messages", text: &[], json: &["body"] },
    Columns { table: "ticket_history", text: &["user_name"], json: &["entry"] },
    Columns { table: "reply_drafts", text: &[], json: &["draft"] },
    Columns { table: "attachments", text: &["name"], json: &[] },
    Columns { table: "merges", text: &[], json: &["absorbed"] },
    Columns { table: "outbox", text: &[], json: &["item", "draft", "fault"] },
    EXAMPLES,
];

/// For a ticket that stays.
pub(super) fn mask_ticket(tx: &Connection, scope: &Scope, id: &str) -> Result<()> {
    erase_their_mail(tx, scope, id)?;
    TICKETS.mask(tx, "id = ?1", id)?;
    for columns in OF_A_TICKET {
        columns.mask(tx, "ticket_id = ?1", id)?;
    }
    let sql = "DELETE FROM thread_keys WHERE message_id IN (SELECT id FROM messages WHERE ticket_id = ?1)
        AND mentions(concat_ws(' ', customer, reference))";
    tx.run(sql, [id])?;
    index_again(tx, id)
}

/// Traces, examples, rules, views and all that evals keep.
pub(super) fn mask_the_rest(tx: &Connection, scope: &Scope) -> Result<()> {
    let workspace = &scope.workspace_id;
    let of_datasets = "dataset_id IN (SELECT id FROM datasets WHERE workspace_id = ?1)";
    EVENTS.mask(tx, "run_id IN (SELECT id FROM runs WHERE workspace_id = ?1)", workspace)?;
    EXAMPLES.mask(tx, "workspace_id = ?1", workspace)?;
    SETTINGS.mask(tx, "workspace_id = ?1 AND key IN ('desk_rules', 'blocked_senders', 'saved_views')", workspace)?;
    FILES.mask(tx, "workspace_id = ?1", workspace)?;
    CASES.mask(tx, of_datasets, workspace)?;
    PROPOSALS.mask(tx, of_datasets, workspace)?;
    TRIALS.mask(tx, &format!("eval_id IN (SELECT id FROM evals WHERE {of_datasets})"), workspace)
}

impl Columns {
    /// In the rows that meet `condition`, where `?1` is `value`.
    fn mask(&self, tx: &Connection, condition: &str, value: &str) -> Result<()> {
        let Self { table, text, json } = *self;
        let of_text = text.iter().map(|column| format!("{column} = masked({column})"));
        let of_json = json.iter().map(|column| format!("{column} = masked_json({column})"));
        let changes = Vec::from_iter(of_text.chain(of_json)).join(", ");
        let all = [text, json].concat().join(", ");
        let sql = format!("UPDATE {table} SET {changes} WHERE {condition} AND mentions(concat_ws(' ', {all}))");
        tx.run(&sql, [value])
    }
}
