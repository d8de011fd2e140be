//! Taking a merge apart again.

use super::history::{learn_from, revert_what_stands};
use super::merge::{Absorbed, FOLLOWERS, Follower};
use super::split::{move_mail, undo_split};
use super::{Ticket, own_ticket};
use crate::column::Json;
use crate::knowledge::{load_draft, return_draft, store_draft};
use crate::query::{Connection, FromRow, Row, params};
use crate::rows::put_row;
use crate::rules::merging::draft_follows_unmerge;
use crate::sources::gather_text;
use crate::{Result, Scope};

struct Merge {
    action: String,
    /// The ticket that the others went into.
    holder_id: String,
}

impl FromRow for Merge {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { action: row.get("action_id")?, holder_id: row.get("ticket_id")? })
    }
}

/// `id` is the merge's own, or that of the ticket whose latest merge is meant. Whether there was such a merge.
pub(super) fn undo_merge(tx: &Connection, scope: &Scope, id: &str) -> Result<bool> {
    let sql = "SELECT action_id, ticket_id FROM merges m CROSS JOIN tickets t ON t.id = ticket_id
        WHERE ?1 IN (action_id, ticket_id) AND workspace_id = ?2 ORDER BY m.id DESC LIMIT 1";
    let Some(Merge { action, holder_id }) = tx.find(sql, [id, &scope.workspace_id])? else { return Ok(false) };

    undo_later_splits(tx, scope, &holder_id, &action)?;
    revert_what_stands(tx, scope, &holder_id, &action)?;
    let all = tx.values("SELECT absorbed FROM merges WHERE action_id = ?1 ORDER BY id", [&action])?;
    tx.run("DELETE FROM merges WHERE action_id = ?1", [&action])?;
    for Json(absorbed) in all {
        let holder = own_ticket(tx, scope, &holder_id)?;
        release(tx, scope, &holder, absorbed)?;
    }
    let holder = gather_text(tx, scope, &holder_id)?;
    learn_from(tx, scope, &holder, &holder.handling)?;
    Ok(true)
}

/// Mail that came with the merge and has been split off since returns first, or its ticket would come back empty.
fn undo_later_splits(tx: &Connection, scope: &Scope, holder_id: &str, merge: &str) -> Result<()> {
    let sql =
        "SELECT DISTINCT h.action_id FROM ticket_history h CROSS JOIN messages split ON split.ticket_id = h.action_id
        WHERE h.ticket_id = ?1 AND entry ->> 'type' = 'split' AND split.id IN (
            SELECT value FROM merges, json_each(absorbed, '$.moved.messages') WHERE merges.action_id = ?2)";
    for split_id in tx.values::<String>(sql, [holder_id, merge])? {
        undo_split(tx, scope, holder_id, &split_id)?;
        tx.run("DELETE FROM ticket_history WHERE action_id = ?1", [&split_id])?;
    }
    Ok(())
}

/// Undoes, newest first, every merge that a ticket holds. Returns the id of the first, after which its texts were mixed.
pub(crate) fn undo_merges_of(tx: &Connection, scope: &Scope, ticket_id: &str) -> Result<Option<String>> {
    let first = tx.value("SELECT min(action_id) FROM merges WHERE ticket_id = ?1", [ticket_id])?;
    while undo_merge(tx, scope, ticket_id)? {}
    Ok(first)
}

fn release(tx: &Connection, scope: &Scope, holder: &Ticket, absorbed: Absorbed) -> Result<()> {
    let Absorbed { id, customer, row, mut moved, draft, draft_moved } = absorbed;
    put_row(tx, "tickets", row)?;
    for Follower { table, ticket, key } in FOLLOWERS {
        let sql = format!(
            "UPDATE {table} SET {ticket} = ?1 WHERE {ticket} = ?2
                AND CAST({key} AS TEXT) IN (SELECT value FROM json_each(?3))"
        );
        let keys = moved.remove(table).unwrap_or_default();
        tx.run(&sql, params![id, holder.id, Json(keys)])?;
    }
    let sql = "UPDATE runs SET key = substr(key, length(?1) + 2) WHERE subject_id = ?1 AND instr(key, ?1 || '/') = 1";
    tx.run(sql, [&id])?;

    // What they wrote or were sent while it was merged goes along.
    let other_customer = customer.filter(|address| Some(address) != holder.sender_address.as_ref());
    if let Some(address) = &other_customer {
        move_mail(tx, &holder.id, &id, address)?;
    }
    let present = load_draft(tx, &holder.id)?;
    let is_theirs = draft_follows_unmerge(&present, other_customer.as_deref(), draft_moved.then_some(&draft));
    // A draft that moved and is gone has been sent or discarded, and must not return.
    let own_draft = if draft_moved { draft.emptied() } else { draft };
    store_draft(tx, &id, &own_draft)?;
    if is_theirs {
        store_draft(tx, &holder.id, &present.emptied())?;
        return_draft(tx, scope, &id, present)?;
    }
    let ticket = gather_text(tx, scope, &id)?;
    learn_from(tx, scope, &ticket, &ticket.handling)
}
