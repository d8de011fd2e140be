//! What triage is given.

use baton_store::tickets::{Aside, PinnedPart, Ticket};

use crate::text::ticket_text;

/// A text to triage: a ticket, or an eval's case.
pub(crate) struct Case {
    /// What its runs belong to, and what tells them from that subject's other runs.
    pub subject_id: String,
    pub key: String,
    /// Its runs are an eval's, whose tools with effects never run.
    pub rehearsal: bool,
    pub subject: String,
    pub body: String,
    pub sender: Option<String>,
    /// Why it is not worth a model's time, if it is not.
    pub aside: Option<Aside>,
    /// A person has said so.
    pub is_no_spam: bool,
}

impl Case {
    pub fn of(ticket: &Ticket) -> Self {
        Self {
            subject_id: ticket.id.clone(),
            key: ticket.attempt.to_string(),
            rehearsal: false,
            subject: ticket.subject.clone(),
            body: ticket.body.clone(),
            sender: ticket.sender_address.clone(),
            aside: ticket.handling.aside,
            is_no_spam: ticket.handling.aside.is_none() && ticket.handling.pinned.contains(&PinnedPart::Spam),
        }
    }

    pub fn text(&self) -> String {
        ticket_text(&self.subject, &self.body)
    }
}
