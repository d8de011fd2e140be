//! Erasing what is a forgotten customer's own. Every function here needs [`super::Mentions::define`] to have run.

use super::forgotten::{erase_messages, example_key, exported_key, remember};
use crate::column::Json;
use crate::query::{Connection, params};
use crate::sources::{WITH_CUSTOMER, gather_text};
use crate::tickets::Hash;
use crate::{Result, Scope};

/// The ids of the customer's tickets, chats and imported examples, which are given as `?2`.
const THEIRS: &str = "(SELECT value FROM json_each(?2))";

/// Erases these tickets, and all that is about the customer and belongs to no other ticket.
pub(super) fn erase_customer(tx: &Connection, scope: &Scope, tickets: &[String]) -> Result<()> {
    let examples = their_imported_examples(tx, scope)?;
    let chats = chats_about_them(tx, scope)?;
    remember(tx, scope, examples.iter().map(|id| example_key(id)))?;
    for id in tickets {
        remember_ticket(tx, scope, id)?;
        erase_messages(tx, scope, "ticket_id = ?1", &[id])?;
    }
    delete_with_all_made_of_them(tx, scope, &[tickets, &examples, &chats].concat())?;
    delete_table_rows(tx, scope)
}

fn their_imported_examples(db: &Connection, scope: &Scope) -> Result<Vec<String>> {
    let sql = "SELECT id FROM examples WHERE workspace_id = ?1 AND ticket_id IS NULL
        AND mentions(coalesce(sender_address, concat_ws(' ', subject, body)))";
    db.values(sql, [&scope.workspace_id])
}

fn chats_about_them(db: &Connection, scope: &Scope) -> Result<Vec<String>> {
    let sql = "SELECT id FROM chats c WHERE workspace_id = ?1 AND (mentions(title)
        OR EXISTS (SELECT 1 FROM exchanges WHERE chat_id = c.id AND mentions(concat_ws(' ', text, answer, note)))
        OR EXISTS (SELECT 1 FROM runs r JOIN events ON run_id = r.id WHERE subject_id = c.id AND mentions(body)))";
    db.values(sql, [&scope.workspace_id])
}

/// So that no import brings back this ticket, or one that was merged into it.
fn remember_ticket(tx: &Connection, scope: &Scope, id: &str) -> Result<()> {
    let fingerprint: Option<Hash> = tx.find_value("SELECT fingerprint FROM tickets WHERE id = ?1", [id])?;
    let absorbed: Vec<String> = tx.values("SELECT absorbed ->> 'id' FROM merges WHERE ticket_id = ?1", [id])?;
    let ids = absorbed.iter().map(String::as_str).chain([id]);
    remember(tx, scope, ids.map(exported_key).chain(fingerprint))
}

fn delete_with_all_made_of_them(tx: &Connection, scope: &Scope, ids: &[String]) -> Result<()> {
    let delete = |rows: String| tx.run_counted(&format!("DELETE FROM {rows}"), params![scope.workspace_id, Json(ids)]);
    // Other tickets' traces may quote theirs as an example.
    delete(format!(
        "runs WHERE workspace_id = ?1 AND (subject_id IN {THEIRS} OR EXISTS (SELECT 1 FROM events WHERE run_id = runs.id
        AND (mentions(body) AND NOT EXISTS (SELECT 1 FROM tickets WHERE id = subject_id)
            OR seq = 0 AND EXISTS (SELECT 1 FROM json_each(body, '$.quotes') quote WHERE quote.value IN {THEIRS}))))"
    ))?;
    delete(format!("triage_cache WHERE workspace_id = ?1 AND (mentions(answers) OR ticket_id IN {THEIRS})"))?;
    let cases = delete(format!(
        "cases WHERE dataset_id IN (SELECT id FROM datasets WHERE workspace_id = ?1)
        AND (ticket_id IN {THEIRS} OR chat_id IN {THEIRS} OR ticket_id IS NULL AND mentions(body))"
    ))?;
    delete(format!("examples WHERE workspace_id = ?1 AND id IN {THEIRS}"))?;
    delete(format!("tickets WHERE +workspace_id = ?1 AND id IN {THEIRS}"))?;
    delete(format!("chats WHERE workspace_id = ?1 AND id IN {THEIRS}"))?;
    if cases > 0 {
        // The optimiser's requests quote cases, and belong to the dataset.
        let sql = "DELETE FROM runs WHERE subject_id IN (SELECT id FROM datasets WHERE workspace_id = ?1)";
        tx.run(sql, [&scope.workspace_id])?;
    }
    Ok(())
}

fn delete_table_rows(tx: &Connection, scope: &Scope) -> Result<()> {
    let sql = "DELETE FROM lookup_rows
        WHERE table_id IN (SELECT id FROM lookup_tables WHERE workspace_id = ?1) AND mentions(cells)";
    tx.run(sql, [&scope.workspace_id])?;
    let sql = "UPDATE lookup_tables SET row_count = (SELECT count(*) FROM lookup_rows WHERE table_id = id)
        WHERE workspace_id = ?1";
    tx.run(sql, [&scope.workspace_id])
}

/// What the customer wrote or was sent on someone else's ticket, where no merge is left to undo.
pub(super) fn erase_their_mail(tx: &Connection, scope: &Scope, id: &str) -> Result<()> {
    let sql = "SELECT DISTINCT m.body ->> 'address' FROM messages m JOIN tickets t ON t.id = ticket_id
        WHERE ticket_id = ?1 AND mentions(m.body ->> 'address') AND NOT mentions(sender_address)";
    let addresses: Vec<String> = tx.values(sql, [id])?;
    for address in addresses {
        erase_messages(tx, scope, &format!("ticket_id = ?1 AND {WITH_CUSTOMER}"), &[id, &address])?;
        erase_what_read_it(tx, id, "")?;
        let body = gather_text(tx, scope, id)?.body;
        tx.run("UPDATE examples SET body = ?2, vector = NULL WHERE ticket_id = ?1", [id, &body])?;
    }
    tx.run("DELETE FROM outbox WHERE ticket_id = ?1 AND mentions(item ->> 'to')", [id])?;
    tx.run("DELETE FROM reply_drafts WHERE ticket_id = ?1 AND mentions(draft ->> 'to')", [id])?;
    tx.run("DELETE FROM ticket_history WHERE ticket_id = ?1 AND mentions(entry ->> 'to')", [id])
}

/// The traces and cases that were made of a ticket after the id `since`, while it held the customer's words.
pub(super) fn erase_what_read_it(tx: &Connection, ticket_id: &str, since: &str) -> Result<()> {
    tx.run("DELETE FROM runs WHERE subject_id = ?1 AND id > ?2", [ticket_id, since])?;
    tx.run("DELETE FROM cases WHERE ticket_id = ?1 AND id > ?2", [ticket_id, since])
}
