//! What a window and `baton worker` do by themselves, as Baton itself and whoever is looking. Each duty has its own
//! pace, so a long batch holds up no reply.

use std::collections::HashSet;
use std::panic::AssertUnwindSafe;
use std::time::Duration;

use baton_runtime::jobs;
use baton_store::{Database, Store};
use futures::stream::FuturesUnordered;
use futures::{FutureExt, StreamExt};
use tokio_util::sync::CancellationToken;

use crate::alerts::telling;
use crate::colleagues::rotas;
use crate::monitoring::{overview, traces};
use crate::sources::{self, sent_copies, sync, watch, write_backs};
use crate::triage::{self, BatchOptions, OthersTickets};
use crate::{Baton, ErrorKind, Result, Session, upkeep};

pub const SYNC_EVERY: Duration = Duration::from_secs(60);
const DELIVER_EVERY: Duration = Duration::from_secs(1);
const LIST_WORKSPACES_EVERY: Duration = Duration::from_secs(2);
const TEND_EVERY: Duration = Duration::from_secs(5);
const UPKEEP_EVERY: Duration = Duration::from_secs(3_600);
/// Lets a window paint, and a short command end, before a backup is copied.
const UPKEEP_AFTER: Duration = Duration::from_secs(30);

/// How a worker goes about it.
pub struct WorkPlan {
    /// Otherwise only in the session's.
    pub every_workspace: bool,
    pub offline: bool,
    /// By default as many as each workspace's provider is set to take.
    pub concurrency: Option<usize>,
    pub sync_every: Duration,
}

/// One workspace's background work, until `stop`.
struct Workload {
    session: Session,
    stop: CancellationToken,
}

impl Workload {
    /// A duty that fails, or even panics, is done again at its next time.
    async fn every<Duty>(&self, first: Duration, pause: Duration, duty: impl Fn(Session) -> Duty)
    where
        Duty: Future<Output = Result<()>>,
    {
        let mut wait = first;
        while self.stop.run_until_cancelled(tokio::time::sleep(wait)).await.is_some() {
            let once = async { duty(self.session.refreshed().await?).await };
            match AssertUnwindSafe(once).catch_unwind().await {
                Ok(Ok(())) => {}
                // Its loss and its return are logged once.
                Ok(Err(error)) if error.is(ErrorKind::DatabaseUnavailable) => {}
                Ok(Err(error)) => tracing::warn!(%error, "background work failed"),
                Err(_) => tracing::error!("background work panicked"),
            }
            wait = pause;
        }
    }

    async fn shared_duties(&self) {
        let stop = &self.stop;
        // Apart, so that a slow webhook holds up no reply.
        let deliver = |session: Session, webhooks: bool| async move {
            sync::deliver_to(&session, stop, |config| config.is_webhook() == webhooks).await
        };
        tokio::join!(
            self.every(Duration::ZERO, DELIVER_EVERY, |session| deliver(session, false)),
            self.every(Duration::ZERO, DELIVER_EVERY, |session| deliver(session, true)),
            self.every(DELIVER_EVERY, DELIVER_EVERY, |session| async move { rotas::assign(&session).await }),
            self.every(
                Duration::ZERO,
                DELIVER_EVERY,
                |session| async move { sent_copies::file_all(&session, stop).await }
            ),
            self.every(TEND_EVERY, TEND_EVERY, |session| async move { traces::export_new(&session).await }),
            self.every(DELIVER_EVERY, TEND_EVERY, |session| async move { Ok(session.store.notice_overdue().await?) }),
            self.every(TEND_EVERY, TEND_EVERY, |session| async move { telling::tell_all(&session).await }),
            self.every(UPKEEP_AFTER, UPKEEP_EVERY, |session| async move { upkeep::daily(&session).await }),
            self.every(UPKEEP_AFTER, UPKEEP_EVERY, |session| async move { overview::prepare(&session).await }),
        );
    }

    async fn start_triage(&self) {
        let started = async { triage::start_waiting(&self.session.refreshed().await?).await };
        started.await.unwrap_or_else(|error| tracing::warn!(%error, "triage did not start"));
    }

    /// A batch that a person cancels stays cancelled until more tickets come.
    async fn in_window(self) {
        let workload = &self;
        let stop = &self.stop;
        workload.start_triage().await;
        let hear = |synced: sync::Synced| async move {
            if synced.received + synced.failures.len() > 0 {
                workload.start_triage().await;
            }
        };
        let fetch = |session: Session| async move {
            hear(sync::fetch_all(&session, stop).await?).await;
            Ok(())
        };
        let tend = |session: Session| async move {
            session.store.wake_tickets().await?;
            write_backs::queue_all(&session, false, stop).await
        };
        tokio::join!(
            workload.every(Duration::ZERO, SYNC_EVERY, fetch),
            watch::mailboxes(&workload.session, stop, hear),
            workload.every(Duration::ZERO, TEND_EVERY, tend),
            workload.shared_duties(),
        );
    }

    async fn in_worker(self, options: BatchOptions, sync_every: Duration, report: &impl Fn(sync::Synced)) {
        let stop = &self.stop;
        let options = &options;
        let progress = &jobs::track(&self.session, "triage", stop.clone()).silent();
        let fetch = |session: Session| async move { sync::fetch_all(&session, stop).await.map(report) };
        let triage = |session: Session| async move {
            sync::triage_and_queue_with(&session, options.clone(), OthersTickets::Leave, progress).await.map(drop)
        };
        tokio::join!(
            self.every(Duration::ZERO, sync_every, fetch),
            watch::mailboxes(&self.session, stop, |synced| async move { report(synced) }),
            self.every(Duration::ZERO, DELIVER_EVERY, triage),
            self.shared_duties(),
        );
        sources::finish_renewals(&self.session).await;
    }
}

/// Begins `work` in each workspace, also in those that are made later, or else in the one of that id.
async fn in_workspaces<Work: Future<Output = ()>>(
    database: &Database,
    session_on: impl Fn(Store) -> Session,
    only: Option<&str>,
    stop: &CancellationToken,
    work: impl Fn(Workload) -> Work,
) {
    let mut begun = HashSet::new();
    let mut working = FuturesUnordered::new();
    let mut wait = Duration::ZERO;
    loop {
        let listing = async {
            tokio::time::sleep(wait).await;
            database.system_stores().await.unwrap_or_default()
        };
        let stores = tokio::select! {
            stores = listing => stores,
            Some(()) = working.next() => continue,
            () = stop.cancelled() => break,
        };
        for store in stores {
            let id = store.scope().workspace_id.clone();
            if only.is_none_or(|only| only == id) && begun.insert(id) {
                working.push(work(Workload { session: session_on(store), stop: stop.clone() }));
            }
        }
        wait = LIST_WORKSPACES_EVERY;
    }
    while working.next().await.is_some() {}
}

/// A window's part, until it closes.
pub(crate) async fn attend(baton: Baton, closed: CancellationToken) {
    in_workspaces(&baton.database, |store| baton.session_on(store), None, &closed, Workload::in_window).await;
}

/// A worker's part, until `stop`. `report` hears of each fetch.
pub async fn work_by(session: &Session, plan: WorkPlan, stop: &CancellationToken, report: impl Fn(sync::Synced)) {
    let plan = &plan;
    let report = &report;
    let only = Some(session.scope().workspace_id.as_str()).filter(|_| !plan.every_workspace);
    let session_on = |store| session.with_store(store);
    in_workspaces(session.store.database(), session_on, only, stop, |workload| async move {
        let at_a_time = BatchOptions::at_a_time(&workload.session, plan.concurrency).await.unwrap_or_default();
        workload.in_worker(BatchOptions { offline: plan.offline, ..at_a_time }, plan.sync_every, report).await;
    })
    .await;
}

/// As [`work_by`], in the session's workspace.
pub async fn work(
    session: &Session,
    offline: bool,
    sync_every: Duration,
    stop: &CancellationToken,
    report: impl Fn(sync::Synced),
) {
    work_by(session, WorkPlan { every_workspace: false, offline, concurrency: None, sync_every }, stop, report).await
}
