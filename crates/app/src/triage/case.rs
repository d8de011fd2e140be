//! What triage is given.

use baton_engine::model::Photo;
use baton_engine::template::TicketFacts;
use baton_store::tickets::{Aside, Fields, PinnedPart, Ticket};

use crate::text::ticket_text;

/// A text to triage: a ticket, or an eval's case.
#[derive(Clone, Default)]
pub(crate) struct Case {
    /// What its runs belong to, and what tells them from that subject's other runs.
    pub subject_id: String,
    pub key: String,
    /// Its runs are an eval's, whose tools with effects never run.
    pub rehearsal: bool,
    pub subject: String,
    pub body: String,
    pub sender: Option<String>,
    pub photos: Vec<Photo>,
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
            photos: Vec::new(),
            aside: ticket.handling.aside,
            is_no_spam: ticket.handling.aside.is_none() && ticket.handling.pinned.contains(&PinnedPart::Spam),
        }
    }

    /// What instructions can name of it.
    pub fn facts(&self, category: &str, fields: &Fields) -> TicketFacts {
        TicketFacts {
            subject: self.subject.clone(),
            body: self.body.clone(),
            sender: self.sender.clone().unwrap_or_default(),
            category: category.to_owned(),
            fields: fields.iter().filter_map(|(name, value)| Some((name.clone(), value.clone()?))).collect(),
        }
    }

    pub fn text(&self) -> String {
        ticket_text(&self.subject, &self.body)
    }
}
