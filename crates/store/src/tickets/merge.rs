//! Merging tickets. All that hangs on a ticket moves with it, and what is needed to move it back is kept.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::history::{HistoryEntry, add_history, change_handling};
use super::{Ticket, own_ticket};
use crate::column::Json;
use crate::knowledge::{ReplyDraft, load_draft, return_draft, store_draft};
use crate::query::{Connection, params};
use crate::rows::{StoredRow, copy_row};
use crate::rules::merging::join_handling;
use crate::sources::{gather_text, load_recipients};
use crate::{Error, Result, Scope, Store, new_id};

const TOPICS: &[&str] = &["tickets", "outbox", "drafts", "runs", "learning", "notifications"];

/// A table whose rows follow their ticket.
pub(super) struct Follower {
    pub table: &'static str,
    /// The column that names the ticket.
    pub ticket: &'static str,
    /// The column that names the row.
    pub key: &'static str,
}

pub(super) const FOLLOWERS: [Follower; 7] = [
    Follower { table: "messages", ticket: "ticket_id", key: "id" },
    Follower { table: "attachments", ticket: "ticket_id", key: "id" },
    Follower { table: "ticket_history", ticket: "ticket_id", key: "seq" },
    Follower { table: "outbox", ticket: "ticket_id", key: "id" },
    Follower { table: "cases", ticket: "ticket_id", key: "id" },
    Follower { table: "merges", ticket: "ticket_id", key: "id" },
    Follower { table: "runs", ticket: "subject_id", key: "id" },
];

/// What a merge would join, the ticket that stays first.
#[derive(Serialize, TS, JsonSchema)]
pub struct MergePreview {
    pub tickets: Vec<MergedPart>,
    pub several_customers: bool,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct MergedPart {
    pub number: i64,
    pub subject: String,
    pub customer: Option<String>,
    pub has_draft: bool,
}

/// A ticket as it was when it went into another.
#[derive(Serialize, Deserialize)]
pub(super) struct Absorbed {
    pub id: String,
    pub customer: Option<String>,
    pub row: StoredRow,
    /// By table, the keys of the rows that moved.
    pub moved: BTreeMap<String, Vec<String>>,
    pub draft: ReplyDraft,
    /// Its draft became the other ticket's. Otherwise it went to the history.
    pub draft_moved: bool,
}

impl Store {
    pub async fn preview_merge(&self, ids: Vec<String>) -> Result<MergePreview> {
        self.read(move |db, scope| {
            let mut tickets = Vec::new();
            let mut customers = Vec::new();
            for ticket in oldest_first(db, scope, &ids)? {
                customers.extend(load_recipients(db, &ticket)?.all);
                let has_draft = load_draft(db, &ticket.id)?.is_begun();
                let Ticket { number, subject, sender_address: customer, .. } = ticket;
                tickets.push(MergedPart { number, subject, customer, has_draft });
            }
            Ok(MergePreview { tickets, several_customers: customers.iter().any(|other| *other != customers[0]) })
        })
        .await
    }

    /// Moves all of the others into the oldest, and returns that one's id.
    pub async fn merge_tickets(&self, ids: Vec<String>) -> Result<String> {
        self.write(TOPICS, move |tx, scope| {
            let tickets = oldest_first(tx, scope, &ids)?;
            let (kept, others) = tickets.split_first().ok_or(Error::NotFound("ticket"))?;
            let action = new_id();
            let mut handling = kept.handling.clone();
            bind_draft(tx, kept)?;
            for other in others {
                let absorbed = absorb(tx, scope, &kept.id, other, &action)?;
                let values = params![new_id(), action, kept.id, Json(absorbed)];
                tx.run("INSERT INTO merges VALUES (?1, ?2, ?3, ?4)", values)?;
                add_history(tx, scope, &kept.id, &action, &HistoryEntry::Merged { number: other.number })?;
                join_handling(&mut handling, &other.handling);
            }
            change_handling(tx, scope, kept, &handling, &action)?;
            gather_text(tx, scope, &kept.id)?;
            Ok(kept.id.clone())
        })
        .await
    }
}

fn oldest_first(db: &Connection, scope: &Scope, ids: &[String]) -> Result<Vec<Ticket>> {
    let mut tickets = ids.iter().map(|id| own_ticket(db, scope, id)).collect::<Result<Vec<_>>>()?;
    tickets.sort_by_key(|ticket| ticket.number);
    tickets.dedup_by_key(|ticket| ticket.number);
    Ok(tickets)
}

/// Writes down whom a ticket's draft is for, before another customer's mail comes to lie beside it.
pub(super) fn bind_draft(tx: &Connection, ticket: &Ticket) -> Result<ReplyDraft> {
    let mut draft = load_draft(tx, &ticket.id)?;
    if draft.is_begun() {
        draft.to = load_recipients(tx, ticket)?.to;
        store_draft(tx, &ticket.id, &draft)?;
    }
    Ok(draft)
}

pub(super) fn absorb(tx: &Connection, scope: &Scope, kept_id: &str, other: &Ticket, action: &str) -> Result<Absorbed> {
    let draft = bind_draft(tx, other)?;
    let row = copy_row(tx, "tickets", &other.id)?;
    // Both tickets may have a run at the same key.
    tx.run("UPDATE runs SET key = ?1 || '/' || key WHERE subject_id = ?1 AND parent_id IS NULL", [&other.id])?;
    let mut moved = BTreeMap::new();
    for Follower { table, ticket, key } in FOLLOWERS {
        let sql = format!("UPDATE {table} SET {ticket} = ?1 WHERE {ticket} = ?2 RETURNING CAST({key} AS TEXT)");
        moved.insert(table.to_owned(), tx.values(&sql, [kept_id, &other.id])?);
    }
    tx.run("DELETE FROM tickets WHERE id = ?1", [&other.id])?;

    let present = load_draft(tx, kept_id)?;
    let can_be_joined = present.to == draft.to && !(present.has_text() && draft.has_text());
    let draft_moved = draft.is_begun() && (!present.is_begun() || can_be_joined);
    if draft_moved {
        return_draft(tx, scope, kept_id, draft.clone())?;
    } else if draft.has_text() {
        let unsent = HistoryEntry::UnsentDraft { text: draft.text.clone(), to: draft.to.clone() };
        add_history(tx, scope, kept_id, action, &unsent)?;
    }
    Ok(Absorbed { id: other.id.clone(), customer: other.sender_address.clone(), row, moved, draft, draft_moved })
}
