//! One round for a workspace: fetch, triage, write back. A window, a worker and a command may all do it at once.

use std::time::Duration;

use baton_runtime::jobs::{self, Progress};
use baton_runtime::locks::next_turn;
use baton_runtime::teams;
use baton_store::sources::Source;
use serde::Serialize;
use tokio_util::sync::CancellationToken;

use super::access::Access;
use super::zendesk::Link;
use super::{SourceConfig, delivery, folder, sent_copies, write_backs};
use crate::triage::{Batch, BatchOptions, OthersTickets};
use crate::{ErrorKind, Fault, Result, Session};

#[derive(Default, Serialize)]
pub struct Synced {
    pub received: usize,
    pub triaged: usize,
    /// Each source that failed, with why.
    pub failures: Vec<(String, String)>,
}

/// Adds to `new` each message that was, even if a later one fails.
async fn fetch(
    session: &Session,
    source: &Source<SourceConfig>,
    cancel: &CancellationToken,
    new: &mut usize,
) -> Result<()> {
    let job = if let SourceConfig::Zendesk(_) = source.config { "zendesk" } else { "in" };
    let turn = next_turn(session, &source.id, job).await?;
    turn.during(fetch_in_turn(session, &source.id, cancel, new)).await?
}

async fn fetch_in_turn(session: &Session, id: &str, cancel: &CancellationToken, new: &mut usize) -> Result<()> {
    // Whoever had the turn before has moved the cursor.
    let source = &super::find(session, id).await?;
    match &source.config {
        SourceConfig::Imap(mail) => mail.fetch(session, source, cancel, new).await?,
        SourceConfig::Zendesk(config) => {
            let link = Link::open(session, config, Access::saved(session, &source.id, &source.config)).await?;
            *new += link.fetch(source, cancel).await?;
        }
        SourceConfig::Folder { path } => *new += folder::fetch(session, source, path, cancel).await?,
        SourceConfig::Webhook { .. } => {}
    }
    Ok(())
}

/// A source that fails is noted, and the others go on.
pub async fn fetch_all(session: &Session, cancel: &CancellationToken) -> Result<Synced> {
    fetch_these(session, super::list(session, ()).await?, cancel).await
}

pub(super) async fn fetch_these(
    session: &Session,
    sources: Vec<Source<SourceConfig>>,
    cancel: &CancellationToken,
) -> Result<Synced> {
    let mut synced = Synced::default();
    for source in sources.into_iter().filter(|source| !source.config.is_webhook()) {
        // Each batch is stored with its cursor, so a stalled server need not be waited for.
        let patience = async {
            cancel.cancelled().await;
            tokio::time::sleep(Duration::from_secs(3)).await
        };
        let fetched = tokio::select! {
            fetched = fetch(session, &source, cancel, &mut synced.received) => fetched,
            () = patience => break,
        };
        let fault = match fetched {
            // It is no fault of the source's.
            Err(error) if error.is(ErrorKind::DatabaseUnavailable) => return Err(error),
            fetched => fetched.err().map(Fault::from),
        };
        if let Some(cause) = &fault {
            tracing::warn!(source = source.name, cause = cause.to_string(), "a source failed");
            synced.failures.push((source.name, cause.to_string()));
        }
        session.store.note_fetch(source.id, fault).await?;
    }
    Ok(synced)
}

pub async fn deliver_all(session: &Session, cancel: &CancellationToken) -> Result<()> {
    deliver_to(session, cancel, |_| true).await
}

pub(crate) async fn deliver_to(
    session: &Session,
    cancel: &CancellationToken,
    is_wanted: impl Fn(&SourceConfig) -> bool,
) -> Result<()> {
    let mut sources = super::list(session, ()).await?;
    sources.retain(|source| is_wanted(&source.config));
    for source in sources {
        delivery::deliver(session, &source, cancel).await?;
    }
    Ok(())
}

/// Triages what waits and queues its write-backs. Returns how many tickets that were.
pub async fn triage_and_queue(session: &Session, offline: bool, progress: &Progress) -> Result<usize> {
    let options = BatchOptions { offline, ..BatchOptions::at_a_time(session, None).await? };
    triage_and_queue_with(session, options, OthersTickets::WaitFor, progress).await
}

pub(crate) async fn triage_and_queue_with(
    session: &Session,
    options: BatchOptions,
    others: OthersTickets,
    progress: &Progress,
) -> Result<usize> {
    let offline = options.offline;
    session.store.wake_tickets().await?;
    let waiting = session.store.untriaged_tickets().await?;
    if !waiting.is_empty() || !session.store.waiting_follow_ups().await?.is_empty() {
        let batch = Batch::prepare(session, teams::published(session).await?, options).await?.with_others(others);
        if !waiting.is_empty() {
            batch.run(&waiting, progress).await?;
        }
        batch.follow_up(progress).await?;
    }
    write_backs::queue_all(session, offline, &progress.cancel).await?;
    Ok(waiting.len())
}

pub async fn once(session: &Session, offline: bool, progress: &Progress) -> Result<Synced> {
    let mut synced = fetch_all(session, &progress.cancel).await?;
    synced.triaged = triage_and_queue(session, offline, progress).await?;
    deliver_all(session, &progress.cancel).await?;
    sent_copies::file_all(session, &progress.cancel).await?;
    super::finish_renewals(session).await;
    for entry in session.store.outbox(None).await? {
        let place = format!("the outbox, ticket {}", entry.ticket_number);
        synced.failures.extend(entry.error.map(|cause| (place, cause)));
    }
    Ok(synced)
}

/// "Sync now" in the window.
pub(crate) async fn now(session: &Session, (): ()) -> Result<()> {
    jobs::run(session, "sync", async |session, progress| fetch_all(&session, &progress.cancel).await).await?;
    crate::triage::start_waiting(session).await
}
