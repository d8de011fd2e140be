//! Giving some of a ticket's mail a ticket of its own, and putting it back.

use super::history::{HistoryEntry, add_history, change_handling};
use super::intake::{NewTicket, insert_ticket};
use super::merge::{absorb, bind_draft};
use super::{Ticket, own_ticket};
use crate::knowledge::{load_draft, store_draft};
use crate::query::Connection;
use crate::rules::merging::{draft_follows_split, with_split_returned};
use crate::sources::{Message, WITH_CUSTOMER, gather_text, load_recipients};
use crate::{Error, Result, Scope, Store, hash, new_id};

impl Store {
    /// Makes `new` of one message, and returns its id, by which this is also undone.
    pub async fn split_ticket(&self, ticket_id: String, message_id: String, new: NewTicket) -> Result<String> {
        self.write(&["tickets", "drafts"], move |tx, scope| {
            own_ticket(tx, scope, &ticket_id)?;
            let split = insert_ticket(tx, scope, &new)?;
            let moved = [&split.id, &message_id, &ticket_id];
            if tx.run_counted("UPDATE messages SET ticket_id = ?1 WHERE id = ?2 AND ticket_id = ?3", moved)? == 0 {
                return Err(Error::NotFound("message"));
            }
            tx.run("UPDATE attachments SET ticket_id = ?1 WHERE message_id = ?2 AND ticket_id = ?3", moved)?;
            add_history(tx, scope, &ticket_id, &split.id, &HistoryEntry::Split { number: split.number })?;

            tx.run("DELETE FROM follow_ups WHERE message_id = ?1", [&message_id])?;
            let original = gather_text(tx, scope, &ticket_id)?;
            let customers_staying = load_recipients(tx, &original)?.all;
            let draft = load_draft(tx, &ticket_id)?;
            if draft_follows_split(&draft, &customers_staying) {
                store_draft(tx, &ticket_id, &draft.emptied())?;
                store_draft(tx, &split.id, &draft)?;
            }
            Ok(split.id)
        })
        .await
    }
}

/// Puts a ticket that was split off back, with whatever has been added to it since.
pub(super) fn undo_split(tx: &Connection, scope: &Scope, original_id: &str, split_id: &str) -> Result<()> {
    let original = own_ticket(tx, scope, original_id)?;
    let split = own_ticket(tx, scope, split_id).map_err(|_| Error::Stale("ticket"))?;
    let handling = with_split_returned(&original.handling, &split.handling);
    bind_draft(tx, &original)?;
    absorb(tx, scope, original_id, &split, &new_id())?;
    change_handling(tx, scope, &original, &handling, &new_id())?;
    gather_text(tx, scope, original_id).map(drop)
}

/// Gives all that one customer wrote, was sent or is being written on a ticket a ticket of its own.
pub(crate) fn hand_over_mail(
    tx: &Connection,
    scope: &Scope,
    holder: &Ticket,
    first: &Message,
    address: &str,
) -> Result<()> {
    let new = NewTicket {
        fingerprint: hash(&[new_id().as_bytes()]),
        origin: holder.origin.clone(),
        source_id: holder.source_id.clone(),
        subject: first.body.subject.clone(),
        sender_name: first.body.name.clone(),
        sender_address: Some(address.into()),
        created_at: Some(first.at),
        ..NewTicket::default()
    };
    let id = insert_ticket(tx, scope, &new)?.id;
    move_mail(tx, &holder.id, &id, address)?;
    let sql = "UPDATE reply_drafts SET ticket_id = ?2 WHERE ticket_id = ?1 AND draft ->> 'to' = ?3";
    tx.run(sql, [&holder.id, &id, address])?;
    gather_text(tx, scope, &id).map(drop)
}

/// Moves what a customer wrote or was sent.
pub(super) fn move_mail(tx: &Connection, from: &str, to: &str, address: &str) -> Result<()> {
    let values = [from, address, to];
    tx.run(&format!("UPDATE messages SET ticket_id = ?3 WHERE ticket_id = ?1 AND {WITH_CUSTOMER}"), values)?;
    tx.run("UPDATE outbox SET ticket_id = ?3 WHERE ticket_id = ?1 AND item ->> 'to' = ?2", values)?;
    tx.run("UPDATE ticket_history SET ticket_id = ?3 WHERE ticket_id = ?1 AND entry ->> 'to' = ?2", values)?;
    let sql = "UPDATE attachments SET ticket_id = ?2
        WHERE ticket_id = ?1 AND message_id IN (SELECT id FROM messages WHERE ticket_id = ?2)";
    tx.run(sql, [from, to])
}
