//! A person's reply, from the draft into the outbox and back. It goes once, and to the customer whom it was written for.

use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use super::messages::{Message, messages};
use super::outbox::{MailExtras, OutboxItem, OutboxState, TOPICS, insert_entry, own_entry, own_mail_id};
use super::recipients::load_recipients;
use crate::column::Json;
use crate::knowledge::{DraftChange, ReplyDraft, internal_sources, load_draft, return_draft, store_draft};
use crate::query::{Connection, FromRow, Row, params};
use crate::tickets::{
    Handling, HistoryEntry, Ticket, add_history, change_handling, own_ticket, revert_what_stands, wind_clock,
};
use crate::{Error, Result, Scope, Store, new_id};

pub struct NewReply {
    pub draft: DraftChange,
    /// Otherwise it is a private note in the helpdesk.
    pub by_mail: bool,
    /// The person knows that it rests on an internal article.
    pub despite_internal: bool,
    pub due_at: i64,
}

/// How much of a conversation the sender of a reply has read.
#[derive(Default)]
pub enum Seen {
    #[default]
    All,
    /// As [`Store::last_word`] gave it.
    UpTo(String),
    /// Only as far as the customer's last message.
    TheCustomer,
}

/// The state that a ticket is left in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AfterSending {
    #[default]
    Waiting,
    Done,
    Unchanged,
}

/// How a reply is sent, beside its text.
#[derive(Default)]
pub struct Sending {
    pub seen: Seen,
    pub extras: MailExtras,
    pub afterwards: AfterSending,
    /// It was not written in the ticket's draft, which stays as it is.
    pub beside_draft: bool,
}

/// What people wrote. A reply counts from when it enters the outbox, and not again when it becomes a message.
const WORDS: &str = "SELECT id, NULL AS user_id FROM messages WHERE ticket_id = ?1 AND body -> 'automatic' = 'false'
        AND NOT (body -> 'outgoing' = 'true' AND coalesce(body ->> '$.thread[#-1]', '') LIKE '%@baton.invalid')
    UNION ALL SELECT id, user_id FROM outbox WHERE ticket_id = ?1 AND item ->> 'type' IN ('mail', 'note')";

fn check_nothing_since(tx: &Connection, scope: &Scope, ticket_id: &str, seen: &Seen) -> Result<()> {
    let last_seen: String = match seen {
        Seen::All => return Ok(()),
        Seen::UpTo(id) => id.clone(),
        Seen::TheCustomer => {
            tx.value(&format!("SELECT coalesce(max(id), '') FROM ({WORDS}) words WHERE user_id IS NULL"), [ticket_id])?
        }
    };
    let sql = format!("SELECT EXISTS (SELECT 1 FROM ({WORDS}) words WHERE id > ?2 AND user_id IS DISTINCT FROM ?3)");
    if tx.value(&sql, [ticket_id, &last_seen, &scope.user_id])? { Err(Error::Stale("conversation")) } else { Ok(()) }
}

/// An entry of the outbox that holds the same text.
struct SameReply {
    id: String,
    user_id: String,
    state: OutboxState,
}

impl FromRow for SameReply {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { id: row.get("id")?, user_id: row.get("user_id")?, state: row.word("state")? })
    }
}

impl Store {
    /// Returns its id in the outbox. It leaves the ticket's draft in the same step. If this user's same reply is on
    /// its way already, that one's id is returned.
    pub async fn enqueue_reply(&self, ticket_id: String, reply: NewReply) -> Result<String> {
        self.send_reply(ticket_id, reply, Sending::default()).await
    }

    /// As [`Store::enqueue_reply`]. It is stale if someone else has written more than its sender has `seen`.
    pub async fn enqueue_reply_after(&self, ticket_id: String, reply: NewReply, seen: Seen) -> Result<String> {
        self.send_reply(ticket_id, reply, Sending { seen, ..Sending::default() }).await
    }

    /// As [`Store::enqueue_reply`], with all that can be chosen.
    pub async fn send_reply(&self, ticket_id: String, reply: NewReply, sending: Sending) -> Result<String> {
        self.write(TOPICS, move |tx, scope| {
            let DraftChange { text, based_on, to } = reply.draft;
            let Sending { seen, mut extras, afterwards, beside_draft } = sending;
            let ticket = own_ticket(tx, scope, &ticket_id)?;
            let draft = if beside_draft { ReplyDraft::default() } else { load_draft(tx, &ticket_id)? };
            let empty_draft = || if beside_draft { Ok(()) } else { store_draft(tx, &ticket_id, &draft.emptied()) };
            let chosen = to.clone();
            let to = load_recipients(tx, &ticket)?.choose(to)?.filter(|_| reply.by_mail);
            // After a word to a third party, or to one of several customers, someone waits as before.
            let unless_awaited = |is_side: bool| -> Result<AfterSending> {
                let someone_waits = reply.by_mail && wind_clock(tx, scope, &ticket_id)?.times.awaiting_since.is_some();
                let stays = (is_side || someone_waits) && afterwards == AfterSending::Waiting;
                Ok(if stays { AfterSending::Unchanged } else { afterwards })
            };

            if let Some(id) = join_same_reply(tx, scope, &ticket_id, &text, chosen.as_deref())? {
                if draft.text.trim() == text.trim() {
                    empty_draft()?;
                }
                move_on(tx, scope, &ticket_id, &id, unless_awaited(false)?)?;
                return Ok(id);
            }
            check_nothing_since(tx, scope, &ticket_id, &seen)?;
            draft.check_seen(based_on.as_deref(), &text)?;
            if reply.by_mail && !reply.despite_internal {
                let titles = internal_sources(tx, scope, &draft, &text)?;
                if !titles.is_empty() {
                    return Err(Error::InternalSource(titles));
                }
            }
            let item = match reply.by_mail {
                true => mail_to(&ticket, &messages(tx, &ticket_id)?, to.clone(), text.clone(), &mut extras)?,
                false => OutboxItem::Note { text: text.clone() },
            };
            let id = insert_entry(tx, scope, &ticket, &item, &extras, reply.due_at)?;
            empty_draft()?;
            let sent_from = ReplyDraft { text, to, ..draft.clone() };
            tx.run("UPDATE outbox SET draft = ?2 WHERE id = ?1", params![id, Json(sent_from)])?;
            move_on(tx, scope, &ticket_id, &id, unless_awaited(extras.side)?)?;
            Ok(id)
        })
        .await
    }

    /// The id of the last thing that anyone wrote in a ticket's conversation, or an empty text.
    pub async fn last_word(&self, ticket_id: String) -> Result<String> {
        self.read(move |db, scope| {
            own_ticket(db, scope, &ticket_id)?;
            db.value(&format!("SELECT coalesce(max(id), '') FROM ({WORDS}) words"), [ticket_id])
        })
        .await
    }

    /// Takes back what has not left. Its text returns to the ticket's draft, and the ticket to where it was.
    pub async fn withdraw_outgoing(&self, id: String) -> Result<()> {
        self.write(TOPICS, move |tx, scope| {
            let Some((ticket_id, draft)) = take_back(tx, scope, &id)? else { return Ok(()) };
            let recipients = load_recipients(tx, &own_ticket(tx, scope, &ticket_id)?)?.all;
            if draft.to.as_ref().is_none_or(|to| recipients.contains(to)) {
                return return_draft(tx, scope, &ticket_id, draft);
            }
            // A forward must not become a reply to the customer.
            add_history(tx, scope, &ticket_id, &new_id(), &HistoryEntry::UnsentDraft { text: draft.text, to: draft.to })
        })
        .await
    }

    /// Takes back mails whose text their sender still has, and leaves the drafts alone. Returns how many had left.
    pub async fn withdraw_quietly(&self, ids: Vec<String>) -> Result<usize> {
        self.write(TOPICS, move |tx, scope| {
            let mut gone = 0;
            for id in ids {
                match take_back(tx, scope, &id) {
                    Err(Error::AlreadySent) => gone += 1,
                    // It has been taken back before.
                    Ok(_) | Err(Error::NotFound(_)) => {}
                    Err(error) => return Err(error),
                }
            }
            Ok(gone)
        })
        .await
    }
}

/// The change is filed under the id of the entry, so that taking that back undoes it.
pub(super) fn move_on(
    tx: &Connection,
    scope: &Scope,
    ticket_id: &str,
    entry_id: &str,
    afterwards: AfterSending,
) -> Result<()> {
    let ticket = wind_clock(tx, scope, ticket_id)?;
    let done = afterwards == AfterSending::Done;
    let handling = match afterwards {
        AfterSending::Unchanged => ticket.handling.clone(),
        AfterSending::Waiting if ticket.handling.done => ticket.handling.clone(),
        _ => Handling { done, waiting: !done, snoozed_until: None, ..ticket.handling.clone() },
    };
    tx.run("UPDATE tickets SET unread = FALSE WHERE id = ?1", [ticket_id])?;
    change_handling(tx, scope, &ticket, &handling, entry_id)
}

/// Returns its ticket's id, and what a person had written in it.
fn take_back(tx: &Connection, scope: &Scope, id: &str) -> Result<Option<(String, ReplyDraft)>> {
    let entry = own_entry(tx, scope, id)?;
    let sql = "DELETE FROM outbox WHERE id = ?1 AND state NOT IN ('sending', 'sent') RETURNING draft";
    let sent_from: Option<Json<ReplyDraft>> = tx.find_value(sql, [id])?.ok_or(Error::AlreadySent)?;
    let (text, to) = match entry.item {
        OutboxItem::Mail { text, to, .. } => (text, Some(to)),
        OutboxItem::Note { text } => (text, None),
        OutboxItem::Triage { .. } | OutboxItem::Webhook => return Ok(None),
    };
    revert_what_stands(tx, scope, &entry.ticket_id, id)?;
    wind_clock(tx, scope, &entry.ticket_id)?;
    let MailExtras { cc, files, .. } = entry.extras;
    let draft = sent_from.map(|json| json.0).unwrap_or_default();
    Ok(Some((entry.ticket_id, ReplyDraft { text, to, cc, files, ..draft })))
}

/// The entry that holds this text already, unless its customer has written again since it went.
fn join_same_reply(
    tx: &Connection,
    scope: &Scope,
    ticket_id: &str,
    text: &str,
    to: Option<&str>,
) -> Result<Option<String>> {
    let sql = "SELECT id, user_id, state FROM outbox o
        WHERE ticket_id = ?1 AND trim(item ->> 'text', ' \t\r\n') = ?2 AND (?3 IS NULL OR item ->> 'to' = ?3)
        AND (state != 'sent' OR NOT EXISTS (SELECT 1 FROM messages WHERE ticket_id = ?1 AND id > o.id
            AND body -> 'outgoing' = 'false' AND body -> 'automatic' = 'false'))
        ORDER BY id DESC LIMIT 1";
    let values = params![ticket_id, text.trim_matches([' ', '\t', '\r', '\n']), to];
    match tx.find(sql, values)? {
        None => Ok(None),
        Some(SameReply { state: OutboxState::Sent | OutboxState::Uncertain, .. }) => Err(Error::RepeatedReply),
        // Or its second sender would be offered an undo that takes back the first one's reply.
        Some(SameReply { user_id, state, .. }) if user_id != scope.user_id && state != OutboxState::Failed => {
            Err(Error::RepeatedReply)
        }
        Some(SameReply { id, .. }) => {
            tx.run("UPDATE outbox SET state = 'waiting', fault = NULL WHERE id = ?1 AND state = 'failed'", [&id])?;
            Ok(Some(id))
        }
    }
}

/// It answers that customer's last mail, and shows them nobody else's subject.
fn mail_to(
    ticket: &Ticket,
    messages: &[Message],
    to: Option<String>,
    text: String,
    extras: &mut MailExtras,
) -> Result<OutboxItem> {
    let to = to.ok_or(Error::Stale("ticket"))?;
    let is_own_customer = ticket.sender_address.as_ref() == Some(&to);
    let theirs = messages.iter().rfind(|message| message.answerable_at() == Some(&to));
    if theirs.is_none() && !is_own_customer {
        return Err(Error::Stale("ticket"));
    }
    // Where the team wrote first, it may write again before the customer has.
    let answered = theirs.or(messages.first()).map(|message| &message.body);
    let subject = answered.filter(|_| !is_own_customer).map_or(&ticket.subject, |answered| &answered.subject);
    let is_marked = answered.is_none() || subject.to_lowercase().starts_with("re:");
    let subject = if is_marked { subject.clone() } else { format!("Re: {subject}") };
    let thread = answered.into_iter().flat_map(|answered| answered.thread.clone()).chain([own_mail_id()]).collect();
    extras.side = answered.is_some_and(|answered| answered.side);
    extras.cc.retain(|address| *address != to);
    Ok(OutboxItem::Mail { to, subject, text, thread })
}
