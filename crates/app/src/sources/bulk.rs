//! One reply to many tickets. Each customer gets a mail of their own, with the text that the preview showed.

use std::collections::HashSet;

use baton_engine::now_ms;
use baton_runtime::input::ByIds;
use baton_store::knowledge::DraftChange;
use baton_store::sources::{AfterSending, NewReply, Seen, Sending};
use futures::future::join_all;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::letters;
use super::outbox::{ReplyRoute, held_or, route};
use crate::knowledge::drafts::filled;
use crate::placeholders::{check_none_left, check_reply};
use crate::{Error, ErrorKind, Fault, Result, Session};

const MOST_TICKETS: usize = 500;
/// Longer than for one reply, since there is more to regret.
const UNDO_MS: i64 = 20_000;

#[derive(Deserialize, TS, JsonSchema)]
pub struct BulkText {
    pub ids: Vec<String>,
    /// It may hold placeholders.
    pub text: String,
}

#[derive(Clone, Serialize, Deserialize, TS, JsonSchema)]
pub struct BulkReply {
    /// The ticket's.
    pub id: String,
    pub number: i64,
    pub to: Option<String>,
    pub text: String,
    /// The ticket's last word. The reply is held if someone writes more.
    pub seen: String,
    /// Why this one does not go.
    pub problem: Option<Fault>,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct BulkSending {
    /// As the preview gave them.
    pub replies: Vec<BulkReply>,
    /// Their ids.
    #[serde(default)]
    pub files: Vec<String>,
    #[serde(default)]
    pub afterwards: AfterSending,
}

#[derive(Default, Serialize, TS, JsonSchema)]
pub struct BulkSent {
    /// By these they are taken back.
    pub entry_ids: Vec<String>,
    pub left_out: Vec<BulkReply>,
}

fn check_count(count: usize) -> Result<()> {
    if count > MOST_TICKETS { Err(Error::bad_input(Fault::TooManyReplies { most: MOST_TICKETS })) } else { Ok(()) }
}

pub(crate) async fn preview(session: &Session, BulkText { ids, text }: BulkText) -> Result<Vec<BulkReply>> {
    check_count(ids.len())?;
    let mut replies = Vec::new();
    let mut mails = HashSet::new();
    for id in ids {
        let seen = session.store.last_word(id.clone()).await?;
        let ticket = session.store.ticket(&id).await?;
        let to = match route(session, &ticket).await? {
            Some(ReplyRoute::Mail { to, .. }) => Some(to),
            _ => None,
        };
        let text = filled(session, &id, to.clone(), &text).await?;
        let problem = match check_none_left(&text) {
            _ if ticket.handling.aside.is_some() => Some(Fault::ReplyToSpam),
            _ if to.is_none() => Some(Fault::NoMailRoute),
            Err(left) => Some(left.to_fault()),
            Ok(()) => (!mails.insert((to.clone(), text.clone()))).then_some(Fault::SameCustomer),
        };
        replies.push(BulkReply { id, number: ticket.number, to, text, seen, problem });
    }
    Ok(replies)
}

/// One that cannot go holds up none of the others.
pub(crate) async fn send(
    session: &Session,
    BulkSending { replies, files, afterwards }: BulkSending,
) -> Result<BulkSent> {
    check_count(replies.len())?;
    crate::knowledge::enclosures::files(session, files.clone()).await?;
    let due_at = now_ms() + UNDO_MS;
    let enqueue = async |reply: BulkReply| {
        check_reply(&reply.text)?;
        let ticket = session.store.ticket(&reply.id).await?;
        if !matches!(route(session, &ticket).await?, Some(ReplyRoute::Mail { .. })) {
            return Err(Error::new(ErrorKind::NoRoute, Fault::NoMailRoute));
        }
        let extras = letters::extras(session, &ticket.source_id.unwrap_or_default(), Vec::new(), files.clone()).await?;
        let draft = DraftChange { text: reply.text, based_on: None, to: reply.to };
        let new = NewReply { draft, by_mail: true, despite_internal: false, due_at };
        let sending = Sending { seen: Seen::UpTo(reply.seen), extras, afterwards, beside_draft: true };
        session.store.send_reply(reply.id, new, sending).await.map_err(held_or)
    };
    let (ready, left_out): (Vec<_>, Vec<_>) = replies.into_iter().partition(|reply| reply.problem.is_none());
    let mut sent = BulkSent { left_out, ..BulkSent::default() };
    // Side by side, so that the writer commits them together.
    for (outcome, reply) in join_all(ready.iter().cloned().map(&enqueue)).await.into_iter().zip(ready) {
        match outcome {
            Ok(entry_id) => sent.entry_ids.push(entry_id),
            Err(error) => sent.left_out.push(BulkReply { problem: Some(error.to_fault()), ..reply }),
        }
    }
    Ok(sent)
}

/// Takes back those that have not left, and gives no text to a draft. Returns how many had left.
pub(crate) async fn withdraw(session: &Session, ByIds { ids }: ByIds) -> Result<usize> {
    Ok(session.store.withdraw_quietly(ids).await?)
}
