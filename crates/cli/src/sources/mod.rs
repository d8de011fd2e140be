//! `baton source`, `sync` and `worker`.

mod mailbox;
mod setup;

use std::net::SocketAddr;
use std::process::ExitCode;
use std::time::Duration;

use baton_app::adapters::telemetry;
use baton_app::monitoring::metrics;
use baton_app::runtime::{hosting, secrets};
use baton_app::sources::sync::{self, Synced};
use baton_app::store::Database;
use baton_app::{Config, Error, Fault, Result, Session, background, upkeep};
use clap::Args;
use tokio_util::sync::CancellationToken;

use crate::allowed::Allowed;
use crate::entry::{self, Who};
use crate::progress::with_progress;
use crate::{output, signal};
pub use setup::{Source, ask_secret, source};

#[derive(Args)]
pub struct Sync {
    /// Call no model provider
    #[arg(long)]
    offline: bool,
}

#[derive(Args)]
pub struct Worker {
    #[command(flatten)]
    sync: Sync,
    /// Seconds between two fetches
    #[arg(long, value_name = "SECONDS", default_value_t = background::SYNC_EVERY.as_secs(), value_parser = clap::value_parser!(u64).range(1..))]
    interval: u64,
    /// How many tickets go to the models at a time
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000))]
    concurrency: Option<u16>,
    /// Serve Prometheus metrics at this address, under /metrics
    #[arg(long, value_name = "HOST:PORT")]
    pub metrics: Option<SocketAddr>,
}

#[derive(Args)]
pub struct WorkerAlone {
    #[command(flatten)]
    pub worker: Worker,
    #[command(flatten)]
    allowed: Allowed,
}

fn report_failures(synced: &Synced) {
    synced.failures.iter().for_each(|(name, cause)| output::note(format!("error: {name}: {cause}")));
}

pub async fn sync(session: &Session, Sync { offline }: Sync) -> Result<ExitCode> {
    let synced = with_progress(session, "sync", async |progress| sync::once(session, offline, progress).await).await?;
    upkeep::daily(session).await?;
    report_failures(&synced);
    let received = output::counted(synced.received, "new message");
    output::line(format!("{received}, {} triaged", output::counted(synced.triaged, "ticket")));
    Ok(if synced.failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Beside the servers of a shared database it does their work, so it is their operator's and keeps to their limits.
pub async fn worker(who: &Who, args: WorkerAlone, check_role: impl Fn(&Session) -> Result<()>) -> Result<()> {
    let baton = entry::open(Config::from_env())?;
    secrets::require_fitting_key(&baton).await?;
    let joins_servers =
        baton.database.is_shared() && hosting::served_at(&baton.config, &baton.database).await?.is_some();
    if joins_servers {
        args.allowed.require_servers_flags(&baton).await?;
    }
    if joins_servers || !args.allowed.flags().is_empty() {
        args.allowed.enforce(&baton.config)?;
    }
    let session = match who.user {
        None if joins_servers => baton.operate(who.workspace.as_deref(), false).await?,
        _ => who.enter_in(&baton, who.workspace.clone()).await?,
    };
    check_role(&session)?;
    let stop = signal::stop_token();
    output::note("working; stop with Ctrl+C or SIGTERM");
    work(&session, args.worker, who.workspace.is_none(), &stop).await
}

pub async fn work(session: &Session, args: Worker, every_workspace: bool, stop: &CancellationToken) -> Result<()> {
    let database = session.store.database();
    match database.shared_database().await? {
        Some(shared) => {
            output::note(format!("the desk is on PostgreSQL at {}", shared.address));
            tokio::spawn(stop.clone().run_until_cancelled_owned(tell_of_outages(database.clone())));
        }
        None => output::note(format!("the desk is on SQLite in {}", session.config().home.display())),
    }
    if let Some(address) = args.metrics {
        let listener = tokio::net::TcpListener::bind(address).await.map_err(|error| {
            Error::bad_input(Fault::CannotListen { address: address.to_string(), cause: error.to_string() })
        })?;
        let session = session.clone();
        tokio::spawn(telemetry::serve_metrics(listener, move || {
            let session = session.clone();
            async move { metrics::render(&session).await.map_err(|error| error.message) }
        }));
    }
    let report = |synced: Synced| {
        report_failures(&synced);
        if synced.received > 0 {
            output::note(format!("{} new messages", synced.received));
        }
    };
    let plan = background::WorkPlan {
        every_workspace,
        offline: args.sync.offline,
        concurrency: args.concurrency.map(usize::from),
        sync_every: Duration::from_secs(args.interval),
    };
    let working = background::work_by(session, plan, stop, report);
    session.listening(working, |notice| output::warn_of(&notice)).await;
    Ok(())
}

async fn tell_of_outages(database: Database) {
    let mut was_lost = false;
    loop {
        tokio::time::sleep(Duration::from_millis(500)).await;
        let is_lost = database.is_lost();
        if is_lost != std::mem::replace(&mut was_lost, is_lost) {
            output::note(if is_lost {
                "warning: the database is lost; connecting again"
            } else {
                "the database is back"
            });
        }
    }
}
