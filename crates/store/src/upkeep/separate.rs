//! Parting a customer's mail from that of others, before theirs is erased.

use std::collections::BTreeSet;

use super::erase::erase_what_read_it;
use super::mentions::Mentions;
use crate::query::Connection;
use crate::sources::messages;
use crate::tickets::{hand_over_mail, own_ticket, undo_merges_of};
use crate::{Result, Scope};

/// Undoes the merges that joined the customer's tickets with anyone else's.
pub(super) fn undo_mixed_merges(tx: &Connection, scope: &Scope) -> Result<()> {
    let sql = "SELECT DISTINCT t.id FROM merges m CROSS JOIN tickets t ON t.id = ticket_id
        WHERE workspace_id = ?1 AND mentions(sender_address) != mentions(absorbed ->> 'customer')";
    loop {
        let mixed: Vec<String> = tx.values(sql, [&scope.workspace_id])?;
        if mixed.is_empty() {
            return Ok(());
        }
        for id in mixed {
            let since = undo_merges_of(tx, scope, &id)?;
            erase_what_read_it(tx, &id, &since.unwrap_or_default())?;
        }
    }
}

/// Others' mail may lie on the customer's ticket with no merge left to undo, and must not be erased with it.
pub(super) fn rescue_others_mail(tx: &Connection, scope: &Scope, mentions: &Mentions) -> Result<()> {
    let sql = "SELECT id FROM tickets WHERE +workspace_id = ?1 AND source_id IS NOT NULL AND mentions(sender_address)
        AND NOT EXISTS (SELECT 1 FROM remote_tickets WHERE ticket_id = id) ORDER BY number";
    let theirs: Vec<String> = tx.values(sql, [&scope.workspace_id])?;
    for id in theirs {
        let ticket = own_ticket(tx, scope, &id)?;
        let mut rescued = BTreeSet::new();
        // Mail with a third party is about the customer, and goes with them.
        for message in messages(tx, &id)?.into_iter().filter(|message| !message.body.side) {
            if let Some(address) = message.answerable_at().filter(|address| !mentions.occur_in(address))
                && rescued.insert(address.clone())
            {
                hand_over_mail(tx, scope, &ticket, &message, address)?;
            }
        }
    }
    Ok(())
}
