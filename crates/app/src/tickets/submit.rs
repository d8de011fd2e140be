//! Tickets that a shop or a helpdesk hands in.

use baton_formats::split_sender;
use baton_store::tickets::NewTicket;
use baton_store::{hash, new_id};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::text::{text_key, ticket_text};
use crate::{Error, Fault, Result, Session};

const ORIGIN: &str = "API";

#[derive(Deserialize, JsonSchema)]
pub struct Submission {
    pub body: String,
    /// The same one again gives the same ticket.
    pub external_id: Option<String>,
    pub subject: Option<String>,
    /// A name, a mail address, or `Name <address>`.
    pub sender: Option<String>,
}

/// Returns its id, once it is stored. A worker triages it.
pub async fn submit(
    session: &Session,
    Submission { body, external_id, subject, sender }: Submission,
) -> Result<String> {
    let body = body.trim().to_owned();
    if body.is_empty() {
        return Err(Error::bad_input(Fault::TicketEmpty));
    }
    let subject = subject.unwrap_or_default().trim().to_owned();
    let external_id = external_id.map(|id| id.trim().to_owned()).filter(|id| !id.is_empty());
    let (sender_name, sender_address) = split_sender(sender.unwrap_or_default().trim().to_owned());
    let ticket = NewTicket {
        fingerprint: hash(&[ORIGIN.as_bytes(), external_id.clone().unwrap_or_else(new_id).as_bytes()]),
        text_key: text_key(&ticket_text(&subject, &body)),
        origin: ORIGIN.into(),
        external_id,
        subject,
        body,
        sender_name,
        sender_address,
        ..NewTicket::default()
    };
    Ok(session.store.submit_ticket(ticket).await?)
}
