//! What calls a person to a ticket: it is unread, its snooze has ended, or its reply is late.

use baton_engine::now_ms;

use super::clock::Clock;
use super::filter::UNANSWERED;
use super::handling::PRIORITIES;
use super::history::{HistoryEntry, add_history};
use crate::column::Json;
use crate::query::{Connection, params};
use crate::{Result, Scope, Store, new_id};

/// An old mailbox or export is overdue from its first moment, and that is no news.
const NEWS_FOR_MS: i64 = 7 * 24 * 60 * 60 * 1000;
/// Of each priority, those that became late last.
const LATE_LOOKED_AT: u32 = 300;

impl Store {
    pub async fn mark_tickets_read(&self, ids: Vec<String>, read: bool) -> Result<()> {
        let sql = "UPDATE tickets SET unread = ?3 WHERE +workspace_id = ?1 AND id IN (SELECT value FROM json_each(?2))";
        self.write(&["tickets"], move |tx, scope| tx.run(sql, params![scope.workspace_id, Json(ids), !read])).await
    }

    /// Brings back the snoozed tickets whose time has come.
    pub async fn wake_tickets(&self) -> Result<()> {
        const DUE: &str = "+workspace_id = ?1 AND snoozed_until <= ?2";
        let any_due = self.read(|db, scope| -> Result<bool> {
            let sql = format!("SELECT EXISTS (SELECT 1 FROM tickets WHERE {DUE})");
            db.value(&sql, params![scope.workspace_id, now_ms()])
        });
        if any_due.await? {
            let sql = format!("UPDATE tickets SET snoozed_until = NULL, unread = TRUE WHERE {DUE}");
            self.write(&["tickets"], move |tx, scope| tx.run(&sql, params![scope.workspace_id, now_ms()])).await?;
        }
        Ok(())
    }

    /// Tells of each late reply once: its assignee, or everyone if it has none.
    pub async fn notice_overdue(&self) -> Result<()> {
        if self.read(newly_overdue).await?.is_empty() {
            return Ok(());
        }
        self.write(&["tickets"], |tx, scope| {
            let now = now_ms();
            for id in newly_overdue(tx, scope)? {
                tx.run("UPDATE tickets SET overdue_at = ?2 WHERE id = ?1", params![id, now])?;
                add_history(tx, &scope.as_baton(), &id, &new_id(), &HistoryEntry::Overdue)?;
            }
            Ok(())
        })
        .await
    }

    /// The numbers of the tickets that were noticed to be overdue after `since` and still are, and when the last was.
    pub async fn overdue_after(&self, since: i64) -> Result<(Vec<i64>, i64)> {
        self.read(move |db, scope| {
            let rows = "FROM tickets t INDEXED BY tickets_overdue WHERE workspace_id = ?1 AND overdue_at > ?2";
            let values = params![scope.workspace_id, since];
            let numbers =
                db.values(&format!("SELECT number {rows} AND {UNANSWERED} ORDER BY priority, number"), values)?;
            Ok((numbers, db.value(&format!("SELECT coalesce(max(overdue_at), ?2) {rows}"), values)?))
        })
        .await
    }
}

fn newly_overdue(db: &Connection, scope: &Scope) -> Result<Vec<String>> {
    let clock = Clock::of(db, scope)?;
    let sql = format!(
        "SELECT id FROM (SELECT id, overdue_at FROM tickets t INDEXED BY tickets_awaiting
            WHERE workspace_id = ?1 AND priority = ?2 AND awaiting_since < ?3 AND awaiting_since > ?3 - {NEWS_FOR_MS}
            AND {UNANSWERED} ORDER BY awaiting_since DESC LIMIT {LATE_LOOKED_AT}) late WHERE overdue_at IS NULL"
    );
    let mut ids = Vec::new();
    for priority in PRIORITIES {
        ids.extend(
            db.values::<String>(&sql, params![scope.workspace_id, priority as u8, clock.late_before(priority)])?,
        );
    }
    Ok(ids)
}
