//! The sent replies that still have to be filed in their mailbox's sent folder.

use baton_engine::fault::Fault;
use baton_engine::now_ms;

use super::outbox::{MailExtras, OutboxItem};
use crate::column::Json;
use crate::query::{Connection, FromRow, Row, params};
use crate::{Result, Store};

pub struct SentCopy {
    pub outbox_id: String,
    pub item: OutboxItem,
    pub extras: MailExtras,
    pub sent_at: i64,
    pub tries: u32,
}

impl FromRow for SentCopy {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            outbox_id: row.get("outbox_id")?,
            item: row.json("item")?,
            extras: row.optional_json("extras")?.unwrap_or_default(),
            sent_at: row.get("sent_at")?,
            tries: row.get("tries")?,
        })
    }
}

impl Store {
    /// Oldest first.
    pub async fn copies_due(&self, source_id: String) -> Result<Vec<SentCopy>> {
        let sql = "SELECT outbox_id, item, item -> 'extras' AS extras, sent_at, c.tries
            FROM sent_copies c CROSS JOIN outbox o ON o.id = outbox_id
            CROSS JOIN sources s ON s.id = source_id WHERE s.id = ?1 AND workspace_id = ?2 AND c.due_at <= ?3
            ORDER BY sent_at";
        self.read(move |db, scope| db.all(sql, params![source_id, scope.workspace_id, now_ms()])).await
    }

    pub async fn note_copy_filed(&self, outbox_id: String) -> Result<()> {
        let sql = "DELETE FROM sent_copies WHERE outbox_id = ?1";
        self.write(&["outbox"], move |tx, _| tx.run(sql, [outbox_id])).await
    }

    /// Without `due_at` it is not tried again.
    pub async fn note_copy_fault(&self, outbox_id: String, fault: Fault, due_at: Option<i64>) -> Result<()> {
        let sql = "UPDATE sent_copies SET fault = ?2, due_at = ?3, tries = tries + 1 WHERE outbox_id = ?1";
        self.write(&["outbox"], move |tx, _| tx.run(sql, params![outbox_id, Json(fault), due_at])).await
    }
}

pub(super) fn want_copy(tx: &Connection, outbox_id: &str) -> Result<()> {
    let sql = "INSERT INTO sent_copies (outbox_id, sent_at, due_at) VALUES (?1, ?2, ?2)
                       ON CONFLICT DO NOTHING";
    tx.run(sql, params![outbox_id, now_ms()])
}
