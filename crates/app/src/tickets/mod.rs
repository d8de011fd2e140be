//! The inbox: reading tickets, and what people do with them.

pub mod edit;
pub mod export;
mod query;
pub mod report;
pub mod submit;
mod surges;

use std::collections::BTreeSet;
use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use baton_runtime::input::ById;
use baton_runtime::teams;
use baton_store::runs::{RunFilter, RunKind, RunSummary};
use baton_store::tickets::{Attachment, HistoryItem, Ticket, TicketCounts, TicketRow, TicketView};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::classifier::{SimilarTicket, shown_classifier};
use crate::desk::letterheads;
use crate::text::ticket_text;
use crate::{Error, Result, Session, triage};

pub use crate::released::tickets::*;
pub use surges::Surge;
pub(crate) use surges::surges;

const EARLIER_SHOWN: u32 = 6;
/// Below this, two tickets share little more than words such as "the".
const SIMILAR_ENOUGH: f32 = 0.2;
const SIMILAR_SHOWN: usize = 3;

#[derive(Deserialize, TS, JsonSchema)]
pub struct TicketQuery {
    pub view: TicketView,
    pub limit: u32,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct TicketDetail {
    pub ticket: Ticket,
    /// The field values and telling words, as the text spells them.
    pub highlights: BTreeSet<String>,
    pub history: Vec<HistoryItem>,
    pub attachments: Vec<Attachment>,
    /// Empty for a ticket from a file.
    pub messages: Vec<baton_store::sources::Message>,
    pub reply_route: Option<crate::sources::outbox::ReplyRoute>,
    pub outbox: Vec<baton_store::sources::OutboxEntry>,
    /// The same customer's other tickets.
    pub earlier: Vec<TicketRow>,
    /// Newest first, without an engineer's rehearsals.
    pub runs: Vec<RunSummary>,
    /// For a reply's `seen`.
    pub last_word: String,
    /// When the reply that its customer waits for is due.
    pub due_at: Option<i64>,
    /// What goes under this user's reply by mail.
    pub signature: String,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct AttachmentCopy {
    pub id: String,
    pub path: PathBuf,
}

pub(crate) async fn list(session: &Session, query: TicketQuery) -> Result<Vec<TicketRow>> {
    let TicketView::Search { query: typed } = query.view else {
        return Ok(session.store.ticket_rows(query.view, query.limit).await?);
    };
    if typed.trim().is_empty() {
        return Ok(Vec::new());
    }
    let mut rows = session.store.filtered_rows(query::read(session, &typed).await?, query.limit).await?;
    // `#27` is that ticket, and after it those whose text has the number, as an order's may be written.
    if let Some(number) = typed.trim().strip_prefix(['#', '＃']).and_then(|number| number.parse().ok())
        && let Some(meant) = session.store.row_numbered(number).await?
    {
        rows.retain(|row| row.id != meant.id);
        rows.insert(0, meant);
        rows.truncate(query.limit as usize);
    }
    Ok(rows)
}

pub(crate) async fn tags(session: &Session, (): ()) -> Result<Vec<String>> {
    Ok(session.store.ticket_tags().await?)
}

pub(crate) async fn counts(session: &Session, (): ()) -> Result<TicketCounts> {
    Ok(session.store.ticket_counts().await?)
}

pub(crate) async fn get(session: &Session, ById { id }: ById) -> Result<TicketDetail> {
    let store = &session.store;
    let ticket = store.ticket_or_holder(id.clone()).await?;
    if ticket.id != id {
        return Err(Error::from(baton_store::Error::NotFound("ticket")).with("merged_into", ticket.id));
    }
    let text = ticket_text(&ticket.subject, &ticket.body);
    let values = ticket.handling.fields.values().flatten().filter_map(|value| triage::locate(&text, value));
    let mut earlier = match ticket.sender_address.clone() {
        Some(address) => store.ticket_rows(TicketView::Sender { address }, EARLIER_SHOWN).await?,
        None => Vec::new(),
    };
    earlier.retain(|other| other.id != id);
    let source_id = ticket.source_id.as_deref().unwrap_or_default();
    let mut runs = store.runs(RunFilter { subject_id: Some(id.clone()), ..RunFilter::default() }).await?;
    runs.retain(|run| run.kind != RunKind::Eval);
    Ok(TicketDetail {
        due_at: store.row_numbered(ticket.number).await?.and_then(|row| row.due_at),
        signature: letterheads::filled_in(session, source_id).await?.signature,
        // Before the lists, so that it names nothing that they lack.
        last_word: store.last_word(id.clone()).await?,
        reply_route: crate::sources::outbox::route(session, &ticket).await?,
        messages: store.messages(id.clone()).await?,
        outbox: store.outbox(Some(id.clone())).await?,
        highlights: values.chain(ticket.findings.evidence.clone()).collect(),
        history: store.ticket_history(id.clone()).await?,
        attachments: store.attachments(id.clone()).await?,
        runs,
        earlier,
        ticket,
    })
}

/// The confirmed tickets behind the on-device suggestion.
pub(crate) async fn similar(session: &Session, ById { id }: ById) -> Result<Vec<SimilarTicket>> {
    let ticket = session.store.ticket(&id).await?;
    // Spares loading the classifier, and the embedding model with it.
    if !session.store.has_examples().await? {
        return Ok(Vec::new());
    }
    let classifier = shown_classifier(session, &teams::published(session).await?).await?;
    let seen = classifier.assess(vec![ticket_text(&ticket.subject, &ticket.body)], SIMILAR_SHOWN + 1).await?;
    Ok(seen
        .into_iter()
        .flat_map(|seen| seen.similar)
        .filter(|other| other.id != id && other.similarity >= SIMILAR_ENOUGH)
        .take(SIMILAR_SHOWN)
        .collect())
}

pub(crate) async fn save_attachment(session: &Session, AttachmentCopy { id, path }: AttachmentCopy) -> Result<()> {
    let bytes = session.store.attachment_bytes(id).await?;
    tokio::fs::write(&path, bytes).await.map_err(|error| Error::io(&path, &error))
}

/// An attachment's bytes in base64, to be shown in place.
pub(crate) async fn photo(session: &Session, ById { id }: ById) -> Result<String> {
    Ok(BASE64_STANDARD.encode(session.store.attachment_bytes(id).await?))
}

/// For the command line, which prints whole tickets.
pub async fn numbered(session: &Session, numbers: &[i64]) -> Result<Vec<Ticket>> {
    Ok(session.store.tickets_numbered(numbers.to_vec()).await?)
}

pub async fn after(session: &Session, number: i64) -> Result<Vec<Ticket>> {
    Ok(session.store.tickets_after(number, 1_000).await?)
}
