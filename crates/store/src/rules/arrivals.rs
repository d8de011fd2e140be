//! What a new message does to a ticket.

use indexmap::IndexSet;

use crate::sources::{Arrival, Message};
use crate::tickets::Handling;

/// A sender's clock may run ahead.
pub(crate) fn written_at(arrival: &Arrival, now: i64) -> i64 {
    arrival.ticket.created_at.map_or(now, |claimed| claimed.min(now))
}

/// A bounce comes from the mail system and not from the customer, so it is threaded by its references alone.
pub(crate) fn is_bounce(arrival: &Arrival) -> bool {
    arrival.message.automatic && arrival.customer.is_empty()
}

/// A helpdesk's comment on a ticket that was erased here may not. Mail of the team's own always names its customer.
pub(crate) fn may_begin_a_ticket(arrival: &Arrival) -> bool {
    !arrival.message.outgoing || !arrival.customer.is_empty()
}

/// A bounce needs a person, since a reply did not arrive. An out-of-office note does not.
pub(crate) fn reopens_its_ticket(arrival: &Arrival) -> bool {
    !arrival.message.outgoing && (!arrival.message.automatic || is_bounce(arrival))
}

pub(crate) fn reopened(handling: &Handling) -> Handling {
    Handling { done: false, waiting: false, snoozed_until: None, ..handling.clone() }
}

pub(crate) struct TicketText {
    pub body: String,
    pub is_by_customer: bool,
}

/// A ticket's body is all that its customer wrote, or else its first message.
pub(crate) fn text_of(messages: &[Message]) -> TicketText {
    let by_customer = messages.iter().filter(|message| message.body.is_customers());
    let written: Vec<&str> = by_customer.map(|message| message.body.text.as_str()).collect();
    if written.is_empty() {
        let first = messages.first().map(|first| first.body.text.clone());
        return TicketText { body: first.unwrap_or_default(), is_by_customer: false };
    }
    TicketText { body: written.join("\n\n"), is_by_customer: true }
}

/// Those who came with a matter of their own, and not through a copy or a forward. A merge makes them several.
pub(crate) fn customers_of(messages: &[Message]) -> IndexSet<&String> {
    let (mut customers, mut copied) = (IndexSet::new(), IndexSet::new());
    for Message { body, .. } in messages {
        customers.extend(body.address.iter().filter(|address| body.is_customers() && !copied.contains(address)));
        copied.extend(&body.copied);
    }
    customers
}

/// When the first thing was written that came after its last answer, whose id is given. What was left unanswered when
/// the ticket was closed does not count any more.
pub(crate) fn unanswered_since<'a>(messages: &[Message], last_answer: impl Fn(&Message) -> &'a str) -> Option<i64> {
    let since_reopened = &messages[messages.iter().rposition(|message| message.body.reopens).unwrap_or(0)..];
    let is_unanswered = |message: &&Message| message.body.is_customers() && message.id.as_str() > last_answer(message);
    since_reopened.iter().find(is_unanswered).map(|message| message.at)
}

/// `None` also where the team wrote first.
pub(crate) fn first_reply(messages: &[Message]) -> Option<&Message> {
    let replies = messages.iter().filter(|Message { body, .. }| body.outgoing && !body.automatic && !body.side);
    replies.min_by_key(|reply| reply.at).filter(|_| messages.first().is_some_and(|first| !first.body.outgoing))
}
