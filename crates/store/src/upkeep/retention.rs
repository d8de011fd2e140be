//! Erasing what is past its time.

use baton_engine::now_ms;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::TOPICS;
use super::tally::{Erased, rehearsed};
use crate::audit::{Action, record};
use crate::query::{Connection, params};
use crate::{Result, Scope, Store};

const DAY_MS: i64 = 86_400_000;

/// In days. Absent to keep for good.
#[derive(Clone, Debug, Default, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct Retention {
    pub traces: Option<u32>,
    pub chats: Option<u32>,
    /// Only those that are done.
    pub tickets: Option<u32>,
}

impl Store {
    /// A run that has not ended, and a chat with one, stay.
    pub async fn apply_retention(&self, keep: Retention) -> Result<()> {
        self.write(TOPICS, move |tx, scope| match erase_old(tx, scope, &keep)? {
            erased if erased == Erased::default() => Ok(()),
            erased => record(tx, scope, Action::Deleted, "retention", json!(erased)),
        })
        .await
    }

    /// What these periods would erase now.
    pub async fn rehearse_retention(&self, keep: Retention) -> Result<Erased> {
        self.write(&[], move |tx, scope| rehearsed(tx, || erase_old(tx, scope, &keep))).await
    }
}

fn erase_old(tx: &Connection, scope: &Scope, keep: &Retention) -> Result<Erased> {
    let erase = |sql: &str, days: Option<u32>| {
        let Some(days) = days else { return Ok(()) };
        let kept_since = now_ms() - i64::from(days) * DAY_MS;
        tx.run(sql, params![scope.workspace_id, kept_since])
    };
    let old_chats = "SELECT id FROM chats WHERE workspace_id = ?1 AND updated_at < ?2
        AND NOT EXISTS (SELECT 1 FROM runs WHERE subject_id = chats.id AND status = 'needs_approval')";
    // A chat is its runs, so they go by the chats' period.
    let old_traces = "DELETE FROM runs
        WHERE workspace_id = ?1 AND updated_at < ?2 AND kind != 'chat' AND status IN ('completed', 'failed')";
    let old_tickets = "DELETE FROM tickets WHERE workspace_id = ?1 AND done AND imported_at < ?2
        AND NOT EXISTS (SELECT 1 FROM ticket_history WHERE ticket_id = tickets.id AND at >= ?2)
        AND NOT EXISTS (SELECT 1 FROM outbox WHERE ticket_id = tickets.id AND state NOT IN ('sent', 'clash')
            AND item ->> 'type' != 'webhook')";
    Erased::counting(tx, scope, || {
        erase(&format!("DELETE FROM runs WHERE subject_id IN ({old_chats})"), keep.chats)?;
        erase(&format!("DELETE FROM chats WHERE id IN ({old_chats})"), keep.chats)?;
        erase(old_traces, keep.traces)?;
        erase(old_tickets, keep.tickets)?;
        Ok(())
    })
}
