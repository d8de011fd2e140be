//! Merging and splitting mail tickets by hand, where the headers got a conversation wrong.

use baton_runtime::input::ByIds;
use baton_store::sources::Source;
use baton_store::tickets::{MergePreview, NewTicket};
use baton_store::{hash, new_id};
use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use super::SourceConfig;
use super::arrival::ticket_of;
use crate::{Error, ErrorKind, Fault, Result, Session, triage};

#[derive(Deserialize, TS, JsonSchema)]
pub struct TicketSplit {
    pub id: String,
    pub message_id: String,
}

async fn shared_mailbox(session: &Session, ids: &[String]) -> Result<Source<SourceConfig>> {
    let mut sources = super::list(session, ()).await?;
    for id in ids {
        let own = session.store.ticket(id).await?.source_id;
        sources.retain(|source| own.as_ref() == Some(&source.id) && matches!(source.config, SourceConfig::Imap(_)));
    }
    sources.pop().ok_or_else(|| Error::new(ErrorKind::NotMail, Fault::NotOneMailbox))
}

pub(crate) async fn preview_merge(session: &Session, ByIds { ids }: ByIds) -> Result<MergePreview> {
    shared_mailbox(session, &ids).await?;
    Ok(session.store.preview_merge(ids).await?)
}

/// Returns the id of the one that is left, by which it is also undone.
pub(crate) async fn merge(session: &Session, ByIds { ids }: ByIds) -> Result<String> {
    shared_mailbox(session, &ids).await?;
    Ok(session.store.merge_tickets(ids).await?)
}

/// Makes a ticket of one of the customer's later messages, and returns its id, by which it is also undone.
pub(crate) async fn split(session: &Session, TicketSplit { id, message_id }: TicketSplit) -> Result<String> {
    let source = shared_mailbox(session, std::slice::from_ref(&id)).await?;
    let messages = session.store.messages(id.clone()).await?;
    let mut later = messages.into_iter().filter(|message| !message.body.outgoing).skip(1);
    let message = later.find(|message| message.id == message_id).ok_or(baton_store::Error::NotFound("message"))?;
    let new = NewTicket {
        fingerprint: hash(&[new_id().as_bytes()]),
        external_id: message.body.thread.last().cloned(),
        created_at: Some(message.at),
        ..ticket_of(&source, &message.body)
    };
    let new_id = session.store.split_ticket(id, message_id, new).await?;
    triage::start_waiting(session).await?;
    Ok(new_id)
}
