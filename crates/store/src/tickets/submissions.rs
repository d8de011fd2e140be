//! Tickets that a program hands in, one at a time.

use super::intake::{NewTicket, insert_ticket};
use super::{Ticket, own_ticket};
use crate::query::params;
use crate::{Result, Store};

impl Store {
    /// Returns its id. The same fingerprint gives the same id again, also after a merge or an erasure.
    pub async fn submit_ticket(&self, new: NewTicket) -> Result<String> {
        self.write(&["tickets"], move |tx, scope| {
            let sql = "SELECT ticket_id FROM submissions WHERE workspace_id = ?1 AND hash = ?2";
            if let Some(id) = tx.find_value(sql, params![scope.workspace_id, new.fingerprint])? {
                return Ok(id);
            }
            let id = insert_ticket(tx, scope, &new)?.id;
            if new.external_id.is_some() {
                tx.run(
                    "INSERT INTO submissions VALUES (?1, ?2, ?3)",
                    params![scope.workspace_id, new.fingerprint, id],
                )?;
            }
            Ok(id)
        })
        .await
    }

    /// That ticket, or the one that it has been merged into.
    pub async fn ticket_or_holder(&self, id: String) -> Result<Ticket> {
        self.read(move |db, scope| {
            own_ticket(db, scope, &id).or_else(|missing| {
                let sql = "SELECT ticket_id FROM merges WHERE absorbed ->> 'id' = ?1";
                let holder: String = db.find_value(sql, [&id])?.ok_or(missing)?;
                own_ticket(db, scope, &holder)
            })
        })
        .await
    }
}
