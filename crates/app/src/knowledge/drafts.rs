//! Reply drafts from public articles. A person always sends.

use std::sync::Arc;

use baton_runtime::input::{ById, ByIds, TicketText};
use baton_runtime::providers::ModelOptions;
use baton_runtime::runs::{Place, Resumed, Runner, active};
use baton_runtime::tools::Tools;
use baton_runtime::{locks, teams};
use baton_store::knowledge::{DraftChange, KnowledgeGap, ReplyDraft};
use baton_store::new_id;
use baton_store::runs::RunKind;
use baton_store::tickets::Ticket;
use indexmap::IndexSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

use super::drafter::{Briefed, articles_for, articles_of, brief, checked, question, uncovered};
use super::index::Patience;
use super::search::{Found, find};
use crate::placeholders::Placeholders;
use crate::triage::{Case, photos};
use crate::{Error, ErrorKind, Fault, Result, Session};

#[derive(Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct TitledText {
    pub title: String,
    pub text: String,
}

#[derive(Deserialize, TS, JsonSchema)]
#[ts(optional_fields)]
pub struct DraftText {
    /// The ticket's.
    pub id: String,
    pub text: String,
    /// The stored text that this began as. If another stands there now, this one is stale.
    pub based_on: Option<String>,
    /// Whom it is for, where several customers have written on the ticket.
    pub to: Option<String>,
}

impl From<TicketText> for DraftText {
    fn from(TicketText { id, text }: TicketText) -> Self {
        Self { id, text, based_on: None, to: None }
    }
}

impl From<DraftText> for DraftChange {
    fn from(DraftText { text, based_on, to, .. }: DraftText) -> Self {
        Self { text, based_on, to }
    }
}

/// The public articles that match a ticket, for a person to insert. Finding none lists its question as uncovered.
pub(crate) async fn articles(session: &Session, ById { id }: ById) -> Result<Vec<TitledText>> {
    let ticket = session.store.ticket(&id).await?;
    let Found { hits, is_whole } = find(session, question(&ticket.subject, &ticket.body), Patience::None).await?;
    let found = articles_of(session, hits).await?;
    if found.is_empty() && is_whole {
        session.store.change_reply_draft(id, |draft| draft.uncovered = true).await?;
    }
    Ok(found)
}

/// What one person's drafting on one ticket is stopped by.
fn drafting_name(session: &Session, ticket_id: &str) -> String {
    format!("draft/{}/{ticket_id}", session.scope().user_id)
}

pub(crate) async fn cancel(session: &Session, ById { id }: ById) -> Result<()> {
    active::stop(session, &drafting_name(session, &id));
    Ok(())
}

/// Has the team's drafter write a reply, and stops the one that it was writing. It is stored only where no person has
/// written one, and returned either way.
pub(crate) async fn write(session: &Session, ById { id }: ById) -> Result<ReplyDraft> {
    let name = drafting_name(session, &id);
    active::stop_earlier(session, &name);
    let _turn = locks::in_process(session, baton_store::hash(&[name.as_bytes()])).await;
    let drafting = active::enter(session, &name, &CancellationToken::new());
    let ticket = as_its_recipient_wrote(session, &id, None).await?;
    let team = teams::published(session).await?;
    let tools = Arc::new(Tools::load(session, &team).await?.for_customer());
    let runner = Runner { tools, ..Runner::new(session, team, ModelOptions::default().streamed()).await? };
    // Of several customers' photos, the drafter could tell one about another's.
    let is_one_customers = session.store.recipients(id.clone()).await?.all.len() <= 1;
    let photos = photos::allowed(Some(&runner).filter(|_| is_one_customers), &id, None).await?;
    let handling = &ticket.handling;
    let facts = Case::of(&ticket).facts(handling.category.as_deref().unwrap_or_default(), &handling.fields);
    let Briefed { start, articles } = brief(&runner, facts, photos).await?;
    let mut written = uncovered();
    if let Some(start) = start {
        let place = Place { kind: RunKind::Draft, subject_id: id.clone(), key: new_id() };
        let driven = runner.run(place, start, &drafting.cancel).await;
        if drafting.cancel.is_cancelled() {
            return Err(Error::new(ErrorKind::Cancelled, Fault::DraftCancelled));
        }
        let driven = driven?;
        written = ReplyDraft { run_id: Some(driven.run_id), ..checked(&driven.state, &articles)? };
    }
    keep(session, id, written).await
}

/// Stores the draft of a run that had to wait for an approval.
pub(crate) async fn take_up(Resumed { runner, run, driven, ended }: &Resumed) -> Result<()> {
    if !ended || run.kind != RunKind::Draft {
        return Ok(());
    }
    let session = &runner.session;
    let ticket = as_its_recipient_wrote(session, &run.subject_id, None).await?;
    let articles = articles_for(session, &ticket.subject, &ticket.body).await?;
    if let Ok(written) = checked(&driven.state, &articles) {
        keep(session, ticket.id, ReplyDraft { run_id: Some(run.run_id.clone()), ..written }).await?;
    }
    Ok(())
}

async fn keep(session: &Session, ticket_id: String, mut written: ReplyDraft) -> Result<ReplyDraft> {
    let customers = session.store.recipients(ticket_id.clone()).await?.all;
    written.to = written.to.filter(|_| !customers.is_empty());
    let cited = session.store.articles().await?.into_iter();
    let cited = cited.filter(|article| !article.internal && written.sources.contains(&article.title));
    written.source_ids = cited.map(|article| (article.id, article.title)).collect();
    written.written = written.text.clone();
    let new = written.clone();
    let change = move |draft: &mut ReplyDraft| {
        draft.uncovered = new.uncovered;
        if !new.has_text() {
            return;
        }
        // The person's composer puts it in the place of the last one, or else below their own text.
        let is_typed = draft.has_text() && draft.text != draft.written;
        if !is_typed || !draft.written.is_empty() && draft.text.contains(&draft.written) {
            (draft.sources, draft.source_ids) = Default::default();
        }
        if !is_typed {
            draft.address_to(new.to);
            (draft.text, draft.run_id) = (new.text, new.run_id);
        }
        draft.sources = IndexSet::<String>::from_iter(draft.sources.drain(..).chain(new.sources)).into_iter().collect();
        draft.source_ids.extend(new.source_ids);
        draft.written = new.written;
    };
    session.store.change_reply_draft(ticket_id, change).await?;
    Ok(written)
}

/// A merge can put several customers on a ticket. A drafter is told only what the one whom it answers has written.
async fn as_its_recipient_wrote(session: &Session, id: &str, chosen: Option<String>) -> Result<Ticket> {
    let mut ticket = session.store.ticket(id).await?;
    let recipients = session.store.recipients(id.to_owned()).await?;
    let has_several = recipients.all.len() > 1;
    let to = recipients.choose(chosen)?;
    if has_several {
        let messages = session.store.messages(id.to_owned()).await?;
        let own: Vec<_> = messages.iter().filter(|message| message.answerable_at() == to.as_ref()).collect();
        let texts: Vec<&str> = own.iter().map(|message| message.body.text.as_str()).collect();
        ticket.subject = own.first().map(|first| first.body.subject.clone()).unwrap_or_default();
        ticket.sender_name = own.last().and_then(|last| last.body.name.clone());
        ticket.body = texts.join("\n\n");
        ticket.handling.fields.retain(|_, value| value.as_ref().is_some_and(|value| ticket.body.contains(value)));
    }
    ticket.sender_address = to.or(ticket.sender_address);
    Ok(ticket)
}

/// With its placeholders filled in for that customer, or else for the one whom a reply would go to.
pub(crate) async fn filled(session: &Session, id: &str, to: Option<String>, text: &str) -> Result<String> {
    Ok(Placeholders::of_ticket(session.scope(), as_its_recipient_wrote(session, id, to).await?).fill(text))
}

pub(crate) async fn get(session: &Session, ById { id }: ById) -> Result<ReplyDraft> {
    Ok(session.store.reply_draft(id).await?)
}

pub(crate) async fn save(session: &Session, draft: DraftText) -> Result<()> {
    crate::text::check_typed_length(&draft.text)?;
    Ok(session.store.edit_reply_draft(draft.id.clone(), draft.into()).await?)
}

pub(crate) async fn gaps(session: &Session, (): ()) -> Result<Vec<KnowledgeGap>> {
    Ok(session.store.knowledge_gaps().await?)
}

pub(crate) async fn close_gaps(session: &Session, ByIds { ids }: ByIds) -> Result<()> {
    for id in ids {
        session.store.change_reply_draft(id, |draft| draft.uncovered = false).await?;
    }
    Ok(())
}
