//! A ticket's times: since when its customer waits, when they were first answered, and when a reply is due.

use std::collections::HashMap;

use baton_engine::now_ms;
use baton_engine::team::Priority;
use jiff::tz::TimeZone;

use super::history::change_handling;
use super::{Handling, ReplyTargets, Ticket, own_ticket};
use crate::query::{Connection, named_params};
use crate::rules::arrivals::{customers_of, first_reply, reopened, unanswered_since};
use crate::sources::{Message, WITH_CUSTOMER, messages};
use crate::{Result, SYSTEM_ID, Scope, new_id, settings};

/// The setting that holds a workspace's [`ReplyTargets`].
pub const TARGETS: &str = "reply_targets";

/// The id of the team's last answer, to anyone or to this customer. A reply counts from when it enters the outbox,
/// unless it is stuck there.
fn last_answer(db: &Connection, ticket_id: &str, customer: Option<&String>) -> Result<String> {
    let sql = format!(
        "SELECT coalesce(max(id), '') FROM (
        SELECT id FROM messages WHERE ticket_id = ?1 AND body -> 'outgoing' = 'true' AND body -> 'automatic' = 'false'
            AND body ->> 'side' IS NULL AND coalesce(body ->> '$.thread[#-1]', '') NOT LIKE '%@baton.invalid'
            AND (?2 IS NULL OR {WITH_CUSTOMER})
        UNION ALL SELECT id FROM outbox WHERE ticket_id = ?1 AND item ->> 'type' = 'mail'
            AND state IN ('waiting', 'sending', 'sent') AND item ->> '$.extras.side' IS NULL
            AND (?2 IS NULL OR item ->> 'to' = ?2 OR ?2 IN (SELECT value FROM json_each(item, '$.extras.cc')))) answers"
    );
    db.value(&sql, (ticket_id, customer))
}

/// On a merged ticket, an answer to one customer is none to the others.
fn awaiting_since(db: &Connection, ticket_id: &str, messages: &[Message]) -> Result<Option<i64>> {
    let (to_anyone, customers) = (last_answer(db, ticket_id, None)?, customers_of(messages));
    let mut to_each = HashMap::new();
    for &customer in customers.iter().filter(|_| customers.len() > 1) {
        to_each.insert(customer, last_answer(db, ticket_id, Some(customer))?);
    }
    let to_its_writer = |message: &Message| message.body.address.as_ref().and_then(|writer| to_each.get(writer));
    Ok(unanswered_since(messages, |message| to_its_writer(message).unwrap_or(&to_anyone)))
}

pub(crate) struct Clock {
    targets: ReplyTargets,
    zone: TimeZone,
}

impl Clock {
    pub fn of(db: &Connection, scope: &Scope) -> Result<Self> {
        Ok(Self { targets: settings::load(db, scope, TARGETS)?, zone: scope.zone() })
    }

    pub fn due_at(&self, priority: Priority, since: i64) -> Option<i64> {
        self.targets.due_at(&self.zone, priority, since)
    }

    /// Whoever has waited since before this is overdue now.
    pub fn late_before(&self, priority: Priority) -> Option<i64> {
        self.targets.late_before(&self.zone, priority, now_ms())
    }
}

/// Works the times out anew from the conversation, so they are right after a merge, an undo or a restore too.
pub(crate) fn settle_times(tx: &Connection, scope: &Scope, ticket: &Ticket, messages: &[Message]) -> Result<()> {
    let Some(first) = messages.first() else { return Ok(()) };
    let reply = first_reply(messages);
    let first_due_at = match reply {
        Some(_) => Clock::of(tx, scope)?.due_at(ticket.handling.priority, ticket.created_at),
        None => None,
    };
    let sql = "UPDATE tickets SET outbound = :outbound,
            overdue_at = iif(awaiting_since IS NOT DISTINCT FROM :since, overdue_at, NULL), awaiting_since = :since,
            first_due_at = CASE WHEN first_reply_at IS NOT DISTINCT FROM :replied THEN first_due_at
                WHEN first_reply_at IS NULL THEN coalesce(first_due_at, :due) ELSE :due END,
            first_reply_at = :replied,
            first_reply_by = (SELECT user_id FROM outbox WHERE ticket_id = :id AND item ->> '$.thread[#-1]' = :mail)
        WHERE id = :id";
    let values = named_params! {
        ":id": ticket.id,
        ":outbound": first.body.outgoing,
        ":since": awaiting_since(tx, &ticket.id, messages)?,
        ":replied": reply.map(|reply| reply.at),
        ":due": first_due_at,
        ":mail": reply.and_then(|reply| reply.body.thread.last()),
    };
    tx.run(sql, values)
}

/// A first reply that is late stays missed when a person lowers the priority or puts the ticket away. One from a file
/// is answered elsewhere.
pub(super) fn keep_a_miss(tx: &Connection, scope: &Scope, ticket: &Ticket, new: &Handling) -> Result<()> {
    let (old, times) = (&ticket.handling, &ticket.times);
    let is_eased = new.priority as u8 > old.priority as u8 || new.done && !old.done || new.waiting && !old.waiting;
    let is_owed = times.first_reply_at.or(times.first_due_at).is_none() && !times.outbound && !old.done && !old.waiting;
    let is_judged = is_eased && is_owed && ticket.source_id.is_some() && scope.user_id != SYSTEM_ID;
    let Some(since) = times.awaiting_since.filter(|_| is_judged) else { return Ok(()) };
    let missed = Clock::of(tx, scope)?.due_at(old.priority, since).filter(|due| *due < now_ms());
    tx.run("UPDATE tickets SET first_due_at = ?2 WHERE number = ?1", (ticket.number, missed))
}

/// As [`settle_times`], by the ticket's id. Returns the ticket as it then is.
pub(crate) fn wind_clock(tx: &Connection, scope: &Scope, id: &str) -> Result<Ticket> {
    settle_times(tx, scope, &own_ticket(tx, scope, id)?, &messages(tx, id)?)?;
    own_ticket(tx, scope, id)
}

/// After an answer that nobody has just pressed Send on: a ticket that now lacks none waits for its customer.
pub(crate) fn wait_if_answered(tx: &Connection, scope: &Scope, id: &str) -> Result<()> {
    let ticket = wind_clock(tx, scope, id)?;
    if ticket.times.awaiting_since.is_some() || ticket.handling.done {
        return Ok(());
    }
    let handling = Handling { waiting: true, ..ticket.handling.clone() };
    change_handling(tx, &scope.as_baton(), &ticket, &handling, &new_id())
}

/// A reply is stuck, so a person has to look again.
pub(crate) fn reopen_unanswered(tx: &Connection, scope: &Scope, id: &str) -> Result<()> {
    let ticket = wind_clock(tx, scope, id)?;
    change_handling(tx, &scope.as_baton(), &ticket, &reopened(&ticket.handling), &new_id())?;
    tx.run("UPDATE tickets SET unread = TRUE WHERE id = ?1", [id])
}
