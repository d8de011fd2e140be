//! Telling webhooks that a ticket was triaged. An entry holds no text: the ticket is read when it is sent.

use baton_engine::now_ms;

use crate::query::{Connection, params};
use crate::scope::{SYSTEM_ID, touch};
use crate::{Result, Scope, new_id};

/// Spelt as in the index `outbox_sent_webhooks`.
pub(super) const IS_WEBHOOK: &str = r#"item = '{"type":"webhook"}'"#;
const SENT_KEPT: u32 = 20;

/// The ids of a workspace's webhooks.
pub(crate) struct Webhooks(Vec<String>);

impl Webhooks {
    pub fn of(db: &Connection, scope: &Scope) -> Result<Self> {
        let sql = "SELECT id FROM sources WHERE workspace_id = ?1 AND NOT removed AND config ->> 'kind' = 'webhook'";
        db.values(sql, [&scope.workspace_id]).map(Self)
    }

    /// An entry that has not been tried yet will tell of this change too.
    pub fn announce(&self, tx: &Connection, scope: &Scope, ticket_number: i64) -> Result<()> {
        let sql = r#"INSERT INTO outbox (id, ticket_id, source_id, user_id, item, state, due_at)
            SELECT ?1, t.id, ?2, ?3, '{"type":"webhook"}', 'waiting', ?4 FROM tickets t WHERE number = ?5 AND NOT EXISTS (
                SELECT 1 FROM outbox WHERE ticket_id = t.id AND +source_id = ?2 AND state = 'waiting' AND tries = 0)"#;
        for source_id in &self.0 {
            tx.run(sql, params![new_id(), source_id, SYSTEM_ID, now_ms(), ticket_number])?;
            touch(tx, &scope.workspace_id, "outbox")?;
        }
        Ok(())
    }
}

/// There is one for every ticket, so only the newest stay to show that it works.
pub(super) fn drop_old_deliveries(tx: &Connection, source_id: &str) -> Result<()> {
    let sql = format!(
        "DELETE FROM outbox WHERE id IN (SELECT id FROM outbox
            WHERE source_id = ?1 AND state = 'sent' AND {IS_WEBHOOK} ORDER BY id DESC LIMIT ?2 OFFSET {SENT_KEPT})"
    );
    tx.run(&sql, (source_id, i64::MAX))
}
