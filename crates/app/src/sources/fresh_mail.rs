//! A new mail to a customer, and a ticket forwarded to someone else.

use baton_engine::now_ms;
use baton_store::sources::{FreshMail, MailExtras, Message, Queued};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::outbox::UNDO_MS;
use super::{letters, sending_mailbox};
use crate::knowledge::enclosures::addresses;
use crate::placeholders::check_none_left;
use crate::{Error, Fault, Result, Session};

#[derive(Deserialize, TS, JsonSchema)]
pub struct MailText {
    /// For a new mail the mailbox's, and for a forward the ticket's.
    pub id: String,
    pub to: String,
    pub subject: String,
    pub text: String,
    #[serde(default)]
    pub cc: Vec<String>,
    /// Their ids. A customer's attachment may be among them.
    #[serde(default)]
    pub files: Vec<String>,
    /// The ids of the messages that a forward carries. All with the customer's side, when absent.
    #[ts(optional)]
    pub messages: Option<Vec<String>>,
    /// Send it although it rests on an internal article.
    #[serde(default)]
    pub despite_internal: bool,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct QueuedMail {
    pub ticket_id: String,
    /// By this it is taken back.
    pub entry_id: String,
}

impl From<Queued> for QueuedMail {
    fn from(Queued { ticket_id, entry_id }: Queued) -> Self {
        Self { ticket_id, entry_id }
    }
}

impl MailText {
    async fn prepared(self, session: &Session, source_id: &str, quoted: String) -> Result<FreshMail> {
        sending_mailbox(session, source_id).await?;
        let to = addresses([self.to])?.pop().filter(|_| !self.subject.trim().is_empty());
        let to = to.ok_or_else(|| Error::bad_input(Fault::MailIncomplete))?;
        if self.text.trim().is_empty() && quoted.is_empty() {
            return Err(Error::bad_input(Fault::ReplyEmpty));
        }
        crate::text::check_typed_length(&self.text)?;
        check_none_left(&self.text)?;
        let mut extras = MailExtras { quoted, ..letters::extras(session, source_id, self.cc, self.files).await? };
        extras.cc.retain(|address| *address != to);
        let (subject, text) = (self.subject.trim().to_owned(), self.text.trim().to_owned());
        Ok(FreshMail { to, subject, text, extras, despite_internal: self.despite_internal, due_at: now_ms() + UNDO_MS })
    }
}

pub(crate) async fn compose(session: &Session, mail: MailText) -> Result<QueuedMail> {
    let source_id = mail.id.clone();
    let mail = mail.prepared(session, &source_id, String::new()).await?;
    Ok(session.store.enqueue_new_mail(source_id, mail).await?.into())
}

/// The conversation goes below the text, newest first. Notes stay here.
pub(crate) async fn forward(session: &Session, mail: MailText) -> Result<QueuedMail> {
    let ticket = session.store.ticket(&mail.id).await?;
    let zone = session.scope().zone();
    let quoted = |Message { at, body, .. }: Message| {
        let from =
            Vec::from_iter(body.name.into_iter().chain(body.address.map(|address| format!("<{address}>")))).join(" ");
        let date = Timestamp::from_millisecond(at)
            .map(|at| at.to_zoned(zone.clone()).strftime("%Y-%m-%d %H:%M %Z").to_string());
        let (date, subject, text) = (date.unwrap_or_default(), body.subject, body.text);
        format!("---------- Forwarded message ----------\nFrom: {from}\nDate: {date}\nSubject: {subject}\n\n{text}")
    };
    let messages = session.store.messages(ticket.id.clone()).await?.into_iter().rev();
    let is_chosen =
        |message: &Message| mail.messages.as_ref().map_or(!message.body.side, |ids| ids.contains(&message.id));
    let conversation: Vec<String> = messages.filter(is_chosen).map(quoted).collect();
    let mail = mail.prepared(session, &ticket.source_id.unwrap_or_default(), conversation.join("\n\n")).await?;
    Ok(session.store.enqueue_forward(ticket.id, mail).await?.into())
}
