//! A ticket as outside programs get it: from the command line, a route or a webhook.

use std::collections::BTreeSet;

use baton_engine::event::Failure;
use baton_engine::team::Priority;
use baton_store::tickets::{Aside, DecidedBy, Fields, ReviewCause, Ticket, TicketState, TicketStatus};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub struct TicketLine<'a> {
    id: &'a str,
    external_id: Option<&'a str>,
    subject: &'a str,
    body: &'a str,
    category: Option<&'a str>,
    queue: Option<&'a str>,
    priority: Priority,
    summary: &'a str,
    fields: &'a Fields,
    /// `routed` or `needs_review`.
    pub status: &'static str,
    /// Null until it has been triaged.
    decided_by: Option<DecidedBy>,
    reason: &'a str,
    review_cause: Option<ReviewCause>,
    error: Option<&'a Failure>,
    version: Option<i64>,
    created_at: i64,
    number: i64,
    /// The address, or else the name.
    sender: Option<&'a str>,
    state: TicketState,
    tags: &'a BTreeSet<String>,
    /// A bounce, an auto-reply or bulk mail.
    automatic: bool,
    spam: bool,
}

impl<'a> From<&'a Ticket> for TicketLine<'a> {
    fn from(ticket: &'a Ticket) -> Self {
        let handling = &ticket.handling;
        Self {
            id: &ticket.id,
            external_id: ticket.external_id.as_deref(),
            subject: &ticket.subject,
            body: &ticket.body,
            category: handling.category.as_deref(),
            queue: handling.queue.as_deref(),
            priority: handling.priority,
            summary: &ticket.summary,
            fields: &handling.fields,
            // One that still waits for triage is, to an outside program, one that nobody has routed.
            status: if handling.status == TicketStatus::Routed { "routed" } else { "needs_review" },
            decided_by: handling.decided_by,
            reason: &ticket.reason,
            review_cause: ticket.findings.cause,
            error: ticket.findings.failure.as_ref(),
            version: ticket.version,
            created_at: ticket.created_at,
            number: ticket.number,
            sender: ticket.sender_address.as_deref().or(ticket.sender_name.as_deref()),
            state: ticket.state,
            tags: &handling.tags,
            automatic: ticket.automatic || handling.aside == Some(Aside::Bulk),
            spam: handling.is_spam(),
        }
    }
}
