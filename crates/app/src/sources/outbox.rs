//! A person's reply goes into the outbox, where it waits a few seconds for their undo.

use baton_engine::now_ms;
use baton_runtime::input::{ById, TicketText};
use baton_store::sources::{AfterSending, MailExtras, NewReply, OutboxEntry, Recipients, Seen, Sending};
use baton_store::tickets::Ticket;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{MailConfig, SourceConfig, letters};
use crate::knowledge::drafts::DraftText;
use crate::placeholders::check_reply;
use crate::{Error, ErrorKind, Fault, Result, Session};

pub(super) const UNDO_MS: i64 = 8_000;

/// Where a reply to a ticket would go.
#[derive(Clone, Serialize, TS, JsonSchema)]
#[serde(tag = "by", rename_all = "snake_case")]
pub enum ReplyRoute {
    Mail {
        to: String,
        /// The other customers who have written on it.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        #[ts(as = "Option<Vec<String>>", optional)]
        others: Vec<String>,
    },
    /// As a private note, for a person to send from there.
    Helpdesk,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct OutboxDecision {
    pub id: String,
    /// Send it again. Otherwise it did arrive.
    pub again: bool,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct ReplyText {
    #[serde(flatten)]
    pub draft: DraftText,
    /// Send it although it rests on an internal article.
    #[serde(default)]
    #[ts(as = "Option<bool>", optional)]
    pub despite_internal: bool,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct ReplyAfter {
    #[serde(flatten)]
    pub reply: ReplyText,
    /// The ticket's `last_word` as the sender saw it. The reply is held if someone else has written since.
    #[ts(optional)]
    pub seen: Option<String>,
}

#[derive(Deserialize, TS, JsonSchema)]
#[ts(optional_fields)]
pub struct FullReply {
    #[serde(flatten)]
    pub reply: ReplyAfter,
    /// The draft's, when absent.
    pub cc: Option<Vec<String>>,
    /// Their ids. The draft's, when absent.
    pub files: Option<Vec<String>>,
    /// By default the ticket waits for the customer.
    pub afterwards: Option<AfterSending>,
}

impl<Reply: Into<ReplyAfter>> From<Reply> for FullReply {
    fn from(reply: Reply) -> Self {
        Self { reply: reply.into(), cc: None, files: None, afterwards: None }
    }
}

impl From<TicketText> for ReplyText {
    fn from(text: TicketText) -> Self {
        Self { draft: text.into(), despite_internal: false }
    }
}

impl<Text: Into<ReplyText>> From<Text> for ReplyAfter {
    fn from(text: Text) -> Self {
        Self { reply: text.into(), seen: None }
    }
}

pub(crate) async fn route(session: &Session, ticket: &Ticket) -> Result<Option<ReplyRoute>> {
    let Some(id) = &ticket.source_id else { return Ok(None) };
    let source = super::list(session, ()).await?.into_iter().find(|source| source.id == *id);
    Ok(match source.map(|source| source.config) {
        Some(SourceConfig::Imap(MailConfig { smtp: Some(_), .. })) => {
            let Recipients { to, all } = session.store.recipients(ticket.id.clone()).await?;
            to.map(|to| ReplyRoute::Mail { others: all.into_iter().filter(|other| *other != to).collect(), to })
        }
        Some(SourceConfig::Zendesk(_)) => Some(ReplyRoute::Helpdesk),
        _ => None,
    })
}

/// Returns the id by which it is taken back.
pub(crate) async fn send(session: &Session, FullReply { reply, cc, files, afterwards }: FullReply) -> Result<String> {
    let ReplyAfter { reply: ReplyText { draft, despite_internal }, seen } = reply;
    let ticket = session.store.ticket(&draft.id).await?;
    check_reply(&draft.text)?;
    let route = route(session, &ticket).await?.ok_or_else(|| Error::new(ErrorKind::NoRoute, Fault::NoRoute))?;
    let by_mail = matches!(route, ReplyRoute::Mail { .. });

    let stored = session.store.reply_draft(ticket.id.clone()).await?;
    let is_for_another = draft.to.is_some() && stored.to.is_some() && draft.to != stored.to;
    let stored = if is_for_another { Default::default() } else { stored };
    let files = files.unwrap_or_else(|| stored.files.into_iter().map(|file| file.id).collect());
    // The address of someone who has been forgotten since is masked.
    let cc = cc.unwrap_or_else(|| stored.cc.into_iter().filter(|address| address.contains('@')).collect());
    let extras = match by_mail {
        true => letters::extras(session, &ticket.source_id.unwrap_or_default(), cc, files).await?,
        false if cc.is_empty() && files.is_empty() => MailExtras::default(),
        false => return Err(Error::bad_input(Fault::NothingToEnclose)),
    };
    let unsaid = if session.is_hosted() { Seen::TheCustomer } else { Seen::All };
    let sending = Sending {
        seen: seen.map_or(unsaid, Seen::UpTo),
        extras,
        afterwards: afterwards.unwrap_or_default(),
        beside_draft: false,
    };
    let reply = NewReply { draft: draft.into(), by_mail, despite_internal, due_at: now_ms() + UNDO_MS };
    session.store.send_reply(ticket.id, reply, sending).await.map_err(held_or)
}

/// Says so if a reply is held because someone has written since.
pub(super) fn held_or(error: baton_store::Error) -> Error {
    let is_held = matches!(error, baton_store::Error::Stale("conversation"));
    if is_held { Error::from(error).saying(Fault::WrittenSince) } else { error.into() }
}

pub(crate) async fn list(session: &Session, (): ()) -> Result<Vec<OutboxEntry>> {
    Ok(session.store.outbox(None).await?)
}

pub(crate) async fn withdraw(session: &Session, ById { id }: ById) -> Result<()> {
    Ok(session.store.withdraw_outgoing(id).await?)
}

pub(crate) async fn decide(session: &Session, OutboxDecision { id, again }: OutboxDecision) -> Result<()> {
    Ok(session.store.decide_outgoing(id, again).await?)
}
