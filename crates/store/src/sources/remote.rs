//! Tickets that live in a helpdesk, and how Baton last saw them there.

use baton_engine::team::Priority;
use serde::{Deserialize, Serialize};

use crate::column::Json;
use crate::query::{Connection, FromRow, Row, params};
use crate::rules::helpdesk::{KnownRemote, follow_helpdesk};
use crate::tickets::{HistoryEntry, add_history, change_handling, own_ticket};
use crate::{Result, Scope, Store, new_id};

/// The parts of a helpdesk's ticket that Baton writes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RemoteState {
    pub priority: Option<Priority>,
    pub group_id: Option<u64>,
    /// Baton's own tag, which names the category.
    pub tag: Option<String>,
    pub solved: bool,
}

pub struct RemoteSighting {
    pub external_id: String,
    pub state: RemoteState,
    /// The team's queue and category that its group and tag stand for.
    pub queue: Option<String>,
    pub category: Option<String>,
    /// What Baton itself wrote, which is no colleague's change.
    pub own: bool,
}

impl RemoteState {
    pub fn same_triage(&self, other: &Self) -> bool {
        (self.priority, self.group_id, &self.tag) == (other.priority, other.group_id, &other.tag)
    }
}

impl FromRow for KnownRemote {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { state: row.json("known")?, unwritten: row.get("unwritten")? })
    }
}

impl Store {
    pub async fn remote_state(&self, ticket_id: String) -> Result<RemoteState> {
        self.read(move |db, scope| {
            own_ticket(db, scope, &ticket_id)?;
            Ok(known(db, &ticket_id)?.unwrap_or_default().state)
        })
        .await
    }

    pub async fn note_remote(&self, source_id: String, sighting: RemoteSighting) -> Result<()> {
        self.write(&["tickets", "outbox"], move |tx, scope| sight(tx, scope, &source_id, &sighting)).await
    }

    /// Closes a ticket that the helpdesk no longer has, and drops the triage that was to be written to it.
    pub async fn note_remote_deleted(&self, source_id: String, external_id: String) -> Result<()> {
        self.write(&["tickets", "outbox"], move |tx, scope| {
            let Some(id) = local_id(tx, scope, &source_id, &external_id)? else { return Ok(()) };
            let sql = "DELETE FROM outbox
                WHERE ticket_id = ?1 AND state NOT IN ('sent', 'clash') AND item ->> 'type' = 'triage'";
            tx.run(sql, [&id])?;
            let before = known(tx, &id)?.unwrap_or_default().state;
            let state = RemoteState { solved: true, ..before };
            sight(tx, scope, &source_id, &RemoteSighting { external_id, state, queue: None, category: None, own: true })
        })
        .await
    }

    /// The helpdesk's ids of this source's tickets that are not done here.
    pub async fn open_remote_tickets(&self, source_id: String) -> Result<Vec<String>> {
        let sql = "SELECT external_id FROM remote_tickets CROSS JOIN tickets ON id = ticket_id
            WHERE source_id = ?1 AND workspace_id = ?2 AND NOT done AND known -> 'solved' = 'false'
                   ORDER BY ticket_id";
        self.read(move |db, scope| db.values(sql, [&source_id, &scope.workspace_id])).await
    }

    /// The ids of this source's routed tickets whose triage the helpdesk does not have yet.
    pub async fn unwritten_tickets(&self, source_id: String) -> Result<Vec<String>> {
        let sql = "SELECT id FROM remote_tickets CROSS JOIN tickets ON id = ticket_id
            WHERE unwritten AND source_id = ?1 AND workspace_id = ?2 AND status = 'routed' AND known -> 'solved' = 'false'
                   ORDER BY ticket_id";
        self.read(move |db, scope| db.values(sql, [&source_id, &scope.workspace_id])).await
    }
}

fn known(db: &Connection, ticket_id: &str) -> Result<Option<KnownRemote>> {
    db.find("SELECT known, unwritten FROM remote_tickets WHERE ticket_id = ?1", [ticket_id])
}

fn local_id(db: &Connection, scope: &Scope, source_id: &str, external_id: &str) -> Result<Option<String>> {
    let sql = "SELECT id FROM tickets WHERE source_id = ?1 AND external_id = ?2 AND +workspace_id = ?3";
    db.find_value(sql, [source_id, external_id, &scope.workspace_id])
}

pub(super) fn sight(tx: &Connection, scope: &Scope, source_id: &str, seen: &RemoteSighting) -> Result<()> {
    let Some(id) = local_id(tx, scope, source_id, &seen.external_id)? else { return Ok(()) };
    let ticket = own_ticket(tx, scope, &id)?;
    let followed = follow_helpdesk(&ticket.handling, known(tx, &id)?, seen);
    let helpdesk = scope.speaking_as(Some(&ticket.origin));
    if followed.is_overruled {
        let sql = "UPDATE outbox SET state = 'clash'
            WHERE ticket_id = ?1 AND state IN ('waiting', 'sending') AND item ->> 'type' = 'triage'";
        let dropped = tx.run_counted(sql, [&id])?;
        if dropped > 0 || followed.loses_unwritten_triage {
            add_history(tx, &helpdesk, &id, &new_id(), &HistoryEntry::Clash)?;
        }
    }
    change_handling(tx, &helpdesk, &ticket, &followed.handling, &new_id())?;
    let values = params![id, Json(&seen.state), followed.unwritten];
    let sql = "INSERT INTO remote_tickets VALUES (?1, ?2, ?3)
               ON CONFLICT (ticket_id) DO UPDATE SET known = ?2, unwritten = ?3";
    tx.run(sql, values)
}
