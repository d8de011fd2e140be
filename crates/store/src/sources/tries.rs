//! One try at delivering an entry of the outbox. It counts only while the entry is as the try found it, so a process
//! that wakes from a pause neither sends nor reopens what another has taken over.

use baton_engine::fault::Fault;

use super::outbox::{OutboxEntry, OutboxItem, OutboxState, TOPICS, follow_outcome, own_entry};
use crate::column::{Json, Word};
use crate::query::params;
use crate::tickets::wait_if_answered;
use crate::{Result, Store};

const AS_FOUND: &str = "id = ?1 AND state = ?2 AND tries = ?3";

pub struct DeliveryTry {
    store: Store,
    id: String,
    state: OutboxState,
    tries: u32,
    is_overtaken: bool,
}

impl Store {
    pub fn try_delivering(&self, entry: &OutboxEntry) -> DeliveryTry {
        let OutboxEntry { state, tries, .. } = *entry;
        DeliveryTry { store: self.clone(), id: entry.id.clone(), state, tries, is_overtaken: false }
    }
}

impl DeliveryTry {
    /// Marks it as sending. `false` if it was taken back or taken over, and must not leave.
    pub async fn begin(&mut self) -> Result<bool> {
        let (id, state, tries) = (self.id.clone(), self.state, self.tries);
        let sql = format!("UPDATE outbox SET state = 'sending' WHERE {AS_FOUND}");
        let marked = self.store.write(&["outbox"], move |tx, _| tx.run_counted(&sql, params![id, Word(state), tries]));
        self.is_overtaken = marked.await? == 0;
        self.state = OutboxState::Sending;
        Ok(!self.is_overtaken)
    }

    /// `Waiting` tries again at `due_at`. It may be called again, and then changes nothing.
    pub async fn settle(&self, outcome: OutboxState, fault: Option<Fault>, due_at: i64) -> Result<()> {
        if self.is_overtaken {
            return Ok(());
        }
        let (id, state, tries) = (self.id.clone(), self.state, self.tries);
        let settled = self.store.write(TOPICS, move |tx, scope| {
            let sql = format!("UPDATE outbox SET state = ?4, fault = ?5, due_at = ?6, tries = ?3 + 1 WHERE {AS_FOUND}");
            let values = params![id, Word(state), tries, Word(outcome), fault.as_ref().map(Json), due_at];
            if tx.run_counted(&sql, values)? > 0 {
                return follow_outcome(tx, scope, &id, outcome);
            }
            // Another process found it cut off and could not know what this one knows.
            let sql = "UPDATE outbox SET state = 'sent', fault = NULL
                       WHERE id = ?1 AND tries = ?2 + 1 AND state IN ('uncertain', 'waiting')";
            if outcome != OutboxState::Sent || tx.run_counted(sql, (&id, tries))? == 0 {
                return Ok(());
            }
            follow_outcome(tx, scope, &id, outcome)?;
            match own_entry(tx, scope, &id)? {
                OutboxEntry { item: OutboxItem::Mail { .. }, extras, ticket_id, .. } if !extras.side => {
                    wait_if_answered(tx, scope, &ticket_id)
                }
                _ => Ok(()),
            }
        });
        settled.await
    }
}
