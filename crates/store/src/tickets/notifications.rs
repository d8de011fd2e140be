//! Telling a person that a note mentions them, that a ticket has become theirs, or that a reply is late.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::HistoryEntry;
use crate::accounts::members;
use crate::column::Json;
use crate::query::{Connection, FromRow, Row, params};
use crate::rules::colleagues::mentioned;
use crate::scope::touch_for;
use crate::{Result, Scope, Store};

const TOPIC: &str = "notifications";

#[derive(Debug, Serialize, TS, JsonSchema)]
pub struct Notification {
    pub seq: i64,
    pub at: i64,
    pub ticket_id: String,
    pub ticket_number: i64,
    pub title: String,
    pub by: String,
    /// The note that holds the mention. Without one, it tells of an assignment or a late reply.
    pub note: Option<String>,
    pub overdue: bool,
    pub is_read: bool,
}

impl FromRow for Notification {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            seq: row.get("seq")?,
            at: row.get("at")?,
            ticket_id: row.get("ticket_id")?,
            ticket_number: row.get("number")?,
            title: row.get("title")?,
            by: row.get("user_name")?,
            note: row.get("note")?,
            overdue: row.get("overdue")?,
            is_read: row.get("is_read")?,
        })
    }
}

impl Store {
    /// The newest 100, the unread first. An assignment is listed while the ticket is still this user's, and a late
    /// reply while it is still owed.
    pub async fn notifications(&self) -> Result<Vec<Notification>> {
        let sql = "SELECT seq, at, ticket_id, number, substr(iif(subject = '', body, subject), 1, 160) AS title,
                user_name, substr(entry ->> 'text', 1, 300) AS note, is_read, entry ->> 'type' = 'overdue' AS overdue
            FROM notifications CROSS JOIN ticket_history ON seq = history_seq CROSS JOIN tickets t ON t.id = ticket_id
            WHERE user_id = ?1 AND workspace_id = ?2 AND CASE entry ->> 'type' WHEN 'note' THEN TRUE
                WHEN 'overdue' THEN at >= overdue_at AND tray NOT IN ('waiting', 'snoozed', 'done', 'spam')
                    AND coalesce(assignee_id, ?1) = ?1
                ELSE assignee_id = ?1 END
            ORDER BY is_read, seq DESC LIMIT 100";
        self.read(|db, scope| db.all(sql, [&scope.user_id, &scope.workspace_id])).await
    }

    /// Marks this user's notifications about these tickets as read.
    pub async fn read_notifications(&self, ticket_ids: Vec<String>) -> Result<()> {
        let sql = "UPDATE notifications SET is_read = TRUE WHERE user_id = ?1 AND history_seq IN (
            SELECT seq FROM ticket_history WHERE ticket_id IN (SELECT value FROM json_each(?2)))";
        self.write(&[], |tx, scope| {
            tx.run(sql, params![scope.user_id, Json(ticket_ids)])?;
            touch_for(tx, &scope.workspace_id, &scope.user_id, TOPIC)
        })
        .await
    }
}

/// Nobody is told of what they did themselves.
pub(super) fn notify_of(tx: &Connection, scope: &Scope, seq: i64, entry: &HistoryEntry) -> Result<()> {
    let concerned: Vec<String> = match entry {
        HistoryEntry::Note { text } => mentioned(text, &members(tx, scope)?).iter().map(|one| one.id.clone()).collect(),
        HistoryEntry::Changed { before, after } if after.contains_key("assignee_id") => {
            if let Some(former) = before.get("assignee_id").and_then(|id| id.as_str()) {
                touch_for(tx, &scope.workspace_id, former, TOPIC)?;
            }
            let sql = "DELETE FROM notifications WHERE history_seq IN (SELECT seq FROM ticket_history
                WHERE ticket_id = (SELECT ticket_id FROM ticket_history WHERE seq = ?1) AND entry ->> 'type' = 'changed')";
            tx.run(sql, [seq])?;
            after["assignee_id"].as_str().map(str::to_owned).into_iter().collect()
        }
        HistoryEntry::Overdue => {
            let sql = "SELECT user_id FROM ticket_history CROSS JOIN tickets t ON t.id = ticket_id
                JOIN members USING (workspace_id) WHERE seq = ?1 AND coalesce(assignee_id, user_id) = user_id";
            tx.values(sql, [seq])?
        }
        HistoryEntry::Changed { .. } => {
            let sql = "SELECT DISTINCT user_id FROM ticket_history CROSS JOIN notifications ON history_seq = seq
                WHERE ticket_id = (SELECT ticket_id FROM ticket_history WHERE seq = ?1) AND entry ->> 'type' = 'overdue'";
            for told in tx.values::<String>(sql, [seq])? {
                touch_for(tx, &scope.workspace_id, &told, TOPIC)?;
            }
            Vec::new()
        }
        _ => Vec::new(),
    };
    for user_id in concerned.iter().filter(|id| **id != scope.user_id) {
        tx.run(
            "INSERT INTO notifications (history_seq, user_id) VALUES (?1, ?2) ON CONFLICT DO NOTHING",
            params![seq, user_id],
        )?;
        touch_for(tx, &scope.workspace_id, user_id, TOPIC)?;
    }
    Ok(())
}
