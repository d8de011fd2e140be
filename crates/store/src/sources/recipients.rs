//! Whom a reply goes to, where a merge has put several customers' mail on one ticket.

use super::messages::{Message, messages};
use crate::knowledge::load_draft;
use crate::query::Connection;
use crate::rules::drafts::recipients_of;
use crate::tickets::{Ticket, own_ticket};
use crate::{Error, Result, Store};

pub struct Recipients {
    /// Unless a person chooses another.
    pub to: Option<String>,
    /// All who wrote on the ticket or whom the team began it with, in the order in which they first did.
    pub all: Vec<String>,
}

impl Message {
    /// The address of a customer's own words. An auto-reply or a bounce is never answered.
    pub fn answerable_at(&self) -> Option<&String> {
        self.body.address.as_ref().filter(|_| !self.body.outgoing && !self.body.automatic)
    }
}

impl Recipients {
    /// Refuses someone who has not written on the ticket, or whose mail has been moved away.
    pub fn choose(self, chosen: Option<String>) -> Result<Option<String>> {
        match chosen {
            Some(address) if !self.all.contains(&address) => Err(Error::Stale("ticket")),
            chosen => Ok(chosen.or(self.to)),
        }
    }
}

impl Store {
    pub async fn recipients(&self, ticket_id: String) -> Result<Recipients> {
        self.read(move |db, scope| load_recipients(db, &own_ticket(db, scope, &ticket_id)?)).await
    }
}

pub(crate) fn load_recipients(db: &Connection, ticket: &Ticket) -> Result<Recipients> {
    let messages = messages(db, &ticket.id)?;
    let draft = load_draft(db, &ticket.id)?;
    let sql = "SELECT coalesce(max(action_id), '') FROM ticket_history
        WHERE ticket_id = ?1 AND entry ->> 'type' = 'merged'";
    let last_merge: String = db.value(sql, [&ticket.id])?;
    Ok(recipients_of(ticket, &messages, &draft, &last_merge))
}
