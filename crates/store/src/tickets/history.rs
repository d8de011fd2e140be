//! What people do to tickets. Each change is recorded with what it replaced, which is also how it is undone.

use baton_engine::now_ms;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use ts_rs::TS;

use super::clock::keep_a_miss;
use super::handling::{Handling, save_handling};
use super::notifications::notify_of;
use super::search::index_again;
use super::split::undo_split;
use super::unmerge::undo_merge;
use super::{Ticket, own_ticket};
use crate::column::Json;
use crate::query::{Connection, FromRow, Row, named_params, params};
use crate::rules::handling::{change_between, changes_the_label, changes_the_triage, label_to_learn, reverted};
use crate::rules::triage::may_be_served_again;
use crate::sources::Webhooks;
use crate::{Error, Result, Scope, Store, id_a_moment_ago, new_id};

const TOPICS: &[&str] = &["tickets", "learning"];
const UNDO_TOPICS: &[&str] = &["tickets", "learning", "outbox", "drafts", "runs", "notifications"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum HistoryEntry {
    /// Only the parts of the handling that changed.
    Changed {
        before: Map<String, Value>,
        after: Map<String, Value>,
    },
    Note {
        text: String,
    },
    Merged {
        number: i64,
    },
    Split {
        number: i64,
    },
    /// A reply that had to make way for another, since a ticket has one draft.
    UnsentDraft {
        text: String,
        to: Option<String>,
    },
    /// A colleague changed the helpdesk's ticket first, so Baton's change was not written there.
    Clash,
    /// The time for a reply has passed.
    Overdue,
}

#[derive(Debug, Serialize, TS, JsonSchema)]
pub struct HistoryItem {
    pub seq: i64,
    pub at: i64,
    pub user_name: String,
    pub entry: HistoryEntry,
    /// For a merge or split that can still be undone, the id by which it is.
    pub undo_id: Option<String>,
}

impl FromRow for HistoryItem {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            seq: row.get("seq")?,
            at: row.get("at")?,
            user_name: row.get("user_name")?,
            entry: row.json("entry")?,
            undo_id: row.get("undo_id")?,
        })
    }
}

/// What an action did to one of its tickets.
struct ActionEntry {
    ticket_id: String,
    entry: HistoryEntry,
}

impl FromRow for ActionEntry {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { ticket_id: row.get("ticket_id")?, entry: row.json("entry")? })
    }
}

impl Store {
    /// Changes all of the tickets or none, and returns the id by which that is undone.
    pub async fn edit_tickets(
        &self,
        ids: Vec<String>,
        edit: impl Fn(&Ticket, &mut Handling) + Send + 'static,
    ) -> Result<String> {
        self.write(TOPICS, move |tx, scope| {
            let action = new_id();
            for id in &ids {
                let ticket = own_ticket(tx, scope, id)?;
                let mut handling = ticket.handling.clone();
                edit(&ticket, &mut handling);
                change_handling(tx, scope, &ticket, &handling, &action)?;
                if ticket.unread {
                    tx.run("UPDATE tickets SET unread = FALSE WHERE number = ?1", [ticket.number])?;
                }
            }
            Ok(action)
        })
        .await
    }

    /// Refused as a whole if anyone has since changed the same part of one of the tickets. A merge or a split is also
    /// undone by the id of the ticket that it returned.
    pub async fn undo_ticket_action(&self, action: String) -> Result<()> {
        self.write(UNDO_TOPICS, move |tx, scope| {
            if undo_merge(tx, scope, &action)? {
                return Ok(());
            }
            let undoing = new_id();
            for ActionEntry { ticket_id: id, entry } in entries_of_action(tx, scope, &action)? {
                match entry {
                    HistoryEntry::Changed { before, after } => {
                        let ticket = own_ticket(tx, scope, &id)?;
                        let restored = reverted(&ticket.handling, before, &after)?.ok_or(Error::Stale("ticket"))?;
                        write_handling(tx, scope, &ticket, &restored, &undoing)?;
                        continue;
                    }
                    HistoryEntry::Split { .. } => undo_split(tx, scope, &id, &action)?,
                    _ => {}
                }
                tx.run("DELETE FROM ticket_history WHERE action_id = ?1", [&action])?;
                index_again(tx, &id)?;
            }
            Ok(())
        })
        .await
    }

    /// Returns the id by which it is undone. The same note a moment later is the same note.
    pub async fn add_ticket_note(&self, id: String, text: String) -> Result<String> {
        self.write(&["tickets"], move |tx, scope| {
            own_ticket(tx, scope, &id)?;
            let note = HistoryEntry::Note { text };
            let sql = "SELECT action_id FROM ticket_history
                WHERE ticket_id = ?1 AND +action_id > ?2 AND user_name = ?3 AND entry = ?4";
            let values = params![id, id_a_moment_ago(), scope.user_name, Json(&note)];
            if let Some(first) = tx.find_value(sql, values)? {
                return Ok(first);
            }
            let action = new_id();
            add_history(tx, scope, &id, &action, &note)?;
            index_again(tx, &id)?;
            Ok(action)
        })
        .await
    }

    pub async fn ticket_history(&self, id: String) -> Result<Vec<HistoryItem>> {
        self.read(move |db, scope| {
            let sql = "SELECT seq, at, user_name, entry, CASE entry ->> 'type'
                    WHEN 'merged' THEN (SELECT action_id FROM merges WHERE ticket_id = ?1 AND action_id = h.action_id)
                    WHEN 'split' THEN (SELECT id FROM tickets WHERE id = h.action_id) END AS undo_id
                FROM ticket_history h WHERE ticket_id = ?1 ORDER BY seq";
            own_ticket(db, scope, &id)?;
            db.all(sql, [&id])
        })
        .await
    }
}

fn entries_of_action(db: &Connection, scope: &Scope, action: &str) -> Result<Vec<ActionEntry>> {
    let sql = "SELECT ticket_id, entry FROM ticket_history h JOIN tickets t ON t.id = h.ticket_id
        WHERE action_id = ?1 AND t.workspace_id = ?2 ORDER BY seq";
    db.all(sql, [action, &scope.workspace_id])
}

pub(crate) fn add_history(tx: &Connection, scope: &Scope, id: &str, action: &str, entry: &HistoryEntry) -> Result<()> {
    let sql = "INSERT INTO ticket_history (ticket_id, action_id, at, user_name, entry)
        VALUES (:ticket, :action, :now, :user_name, :entry) RETURNING seq";
    let values = named_params! {
        ":ticket": id,
        ":action": action,
        ":now": now_ms(),
        ":user_name": scope.user_name,
        ":entry": Json(entry),
    };
    notify_of(tx, scope, tx.value(sql, values)?, entry)
}

pub(crate) fn change_handling(
    tx: &Connection,
    scope: &Scope,
    ticket: &Ticket,
    new: &Handling,
    action: &str,
) -> Result<()> {
    keep_a_miss(tx, scope, ticket, new)?;
    if new.done && !ticket.handling.done {
        let sql = "UPDATE tickets SET solved_at = ?2, solved_by = ?3 WHERE number = ?1";
        tx.run(sql, params![ticket.number, now_ms(), scope.user_id])?;
    }
    write_handling(tx, scope, ticket, new, action)
}

/// Undoes an action's changes to a ticket, but for those that have been changed again, and strikes it from the history.
pub(crate) fn revert_what_stands(tx: &Connection, scope: &Scope, ticket_id: &str, action: &str) -> Result<()> {
    for ActionEntry { entry, .. } in entries_of_action(tx, scope, action)?.into_iter().rev() {
        let ticket = own_ticket(tx, scope, ticket_id)?;
        if let HistoryEntry::Changed { before, after } = entry
            && let Some(handling) = reverted(&ticket.handling, before, &after)?
        {
            write_handling(tx, scope, &ticket, &handling, action)?;
        }
    }
    tx.run("DELETE FROM ticket_history WHERE action_id = ?1", [action])
}

/// By itself only for an undo, after which a ticket is solved as it was before.
fn write_handling(tx: &Connection, scope: &Scope, ticket: &Ticket, new: &Handling, action: &str) -> Result<()> {
    let Some(change) = change_between(&ticket.handling, new) else { return Ok(()) };
    save_handling(tx, ticket.number, new)?;
    add_history(tx, scope, &ticket.id, action, &change)?;
    if changes_the_triage(&ticket.handling, new) {
        Webhooks::of(tx, scope)?.announce(tx, scope, ticket.number)?;
    }
    if changes_the_label(&ticket.handling, new) {
        learn_from(tx, scope, ticket, new)?;
    }
    Ok(())
}

pub(super) fn learn_from(tx: &Connection, scope: &Scope, ticket: &Ticket, handling: &Handling) -> Result<()> {
    tx.run("DELETE FROM examples WHERE ticket_id = ?1", [&ticket.id])?;
    if let Some(category) = label_to_learn(handling) {
        let sql = "INSERT INTO examples (workspace_id, id, ticket_id, category, subject, body)
            VALUES (:workspace, :id, :id, :category, :subject, :body)";
        let values = named_params! {
            ":workspace": scope.workspace_id,
            ":id": ticket.id,
            ":category": category,
            ":subject": ticket.subject,
            ":body": ticket.body,
        };
        tx.run(sql, values)?;
    }
    if !may_be_served_again(ticket.predicted.as_deref(), handling) {
        let sql = "DELETE FROM triage_cache WHERE text_key = ?1 AND workspace_id = ?2";
        tx.run(sql, params![ticket.text_key, scope.workspace_id])?;
    }
    Ok(())
}
