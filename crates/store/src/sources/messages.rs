//! A ticket's messages, and the text that it has from them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::files::ReplyFile;
use crate::column::Json;
use crate::query::{Connection, FromRow, Row, params};
use crate::rules::arrivals::text_of;
use crate::tickets::{Hash, Ticket, follow_summary, index_again, own_ticket, settle_times};
use crate::{Result, Scope, Store, hash, is_default, new_id};

/// The condition that a row of `messages` was written by, or to, the address `?2`.
pub(crate) const WITH_CUSTOMER: &str =
    "(body ->> 'address' = ?2 OR EXISTS (SELECT 1 FROM thread_keys WHERE message_id = messages.id AND customer = ?2))";

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct MessageBody {
    /// Written by the team, not the customer.
    pub outgoing: bool,
    pub automatic: bool,
    pub name: Option<String>,
    pub address: Option<String>,
    pub subject: String,
    pub text: String,
    pub quoted: String,
    /// The ids that it refers to, oldest first, and then its own.
    pub thread: Vec<String>,
    /// Its other recipients, beside the desk and the customer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub copied: Vec<String>,
    /// What the team attached.
    #[serde(default, skip_serializing_if = "is_default")]
    pub files: Vec<ReplyFile>,
    /// A forward, or mail with the third party whom that went to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub side: bool,
    /// It came while its ticket was done, or waited for it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reopens: bool,
    /// What Baton 0.1.0 knew it by. It is looked up when the message arrives, and never stored.
    #[serde(skip)]
    pub former_fingerprint: Option<Hash>,
}

impl MessageBody {
    /// A person's words on the customer's side.
    pub fn is_customers(&self) -> bool {
        !self.outgoing && !self.automatic && !self.side
    }
}

#[derive(Debug, Serialize, TS, JsonSchema)]
pub struct Message {
    pub id: String,
    pub at: i64,
    pub body: MessageBody,
}

impl FromRow for Message {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { id: row.get("id")?, at: row.get("at")?, body: row.json("body")? })
    }
}

impl Store {
    /// In the order in which they came. A ticket from a file has none.
    pub async fn messages(&self, ticket_id: String) -> Result<Vec<Message>> {
        self.read(move |db, scope| {
            own_ticket(db, scope, &ticket_id)?;
            messages(db, &ticket_id)
        })
        .await
    }
}

pub(crate) fn messages(db: &Connection, ticket_id: &str) -> Result<Vec<Message>> {
    db.all("SELECT id, at, body FROM messages WHERE ticket_id = ?1 ORDER BY rowid", [ticket_id])
}

pub(super) fn add_message(
    tx: &Connection,
    source_id: &str,
    ticket_id: &str,
    at: i64,
    body: &MessageBody,
    customer: &str,
) -> Result<String> {
    let id = new_id();
    tx.run("INSERT INTO messages VALUES (?1, ?2, ?3, ?4)", params![id, ticket_id, at, Json(body)])?;
    for reference in &body.thread {
        tx.run(
            "INSERT INTO thread_keys VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO NOTHING",
            [source_id, reference, customer, &id],
        )?;
    }
    Ok(id)
}

/// Brings a ticket's body, its times and its place in the search up to date with its messages, and returns it.
pub(crate) fn gather_text(tx: &Connection, scope: &Scope, id: &str) -> Result<Ticket> {
    let ticket = gather_unindexed(tx, scope, id)?;
    index_again(tx, id).map(|()| ticket)
}

pub(super) fn gather_unindexed(tx: &Connection, scope: &Scope, id: &str) -> Result<Ticket> {
    let messages = messages(tx, id)?;
    let text = text_of(&messages);
    // A new mail's ticket has its text before the mail has left.
    let sql = "UPDATE tickets SET body = ?2, text_key = ?4, automatic = automatic AND ?3,
            aside = iif(aside = 'automatic' AND NOT ?3, NULL, aside)
        WHERE id = ?1 AND body != ?2 AND NOT (outbound AND ?2 = '')";
    tx.run(sql, params![id, text.body, !text.is_by_customer, hash(&[new_id().as_bytes()])])?;
    settle_times(tx, scope, &own_ticket(tx, scope, id)?, &messages)?;
    follow_summary(tx, id)?;
    own_ticket(tx, scope, id)
}
