//! Fetches a mailbox as soon as its server tells of new mail. The regular fetch goes on beside it, and reports failures.

use std::time::{Duration, Instant};

use baton_runtime::locks;
use baton_store::sources::Source;
use futures::future::{join_all, pending};
use tokio_util::sync::CancellationToken;

use super::access::Access;
use super::sync::{self, Synced};
use super::{MailConfig, SourceConfig, failed};
use crate::{Result, Session};

/// Well within the 29 minutes that servers allow, since routers forget a quiet connection sooner.
const RENEW_IDLE_EVERY: Duration = Duration::from_secs(9 * 60);
const LIST_EVERY: Duration = Duration::from_secs(2);
const SHORTEST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(120);

/// Until `stop`. `hear` is told of each fetch.
pub(crate) async fn mailboxes<Heard: Future<Output = ()>>(
    session: &Session,
    stop: &CancellationToken,
    hear: impl Fn(Synced) -> Heard,
) {
    let watching = async {
        loop {
            let sources = working_mailboxes(session).await;
            let all = join_all(sources.iter().map(|source| keep_watching(session, source, stop, &hear)));
            let for_good = async {
                all.await;
                pending::<()>().await
            };
            tokio::select! {
                () = for_good => {}
                () = until_changed(session, &sources) => {}
            }
        }
    };
    stop.run_until_cancelled(watching).await;
}

/// One whose last fetch failed is left out, so that a wrong password is not tried more often and locks no account.
async fn working_mailboxes(session: &Session) -> Vec<Source<SourceConfig>> {
    let mut sources = super::list(session, ()).await.unwrap_or_default();
    sources.retain(|source| matches!(source.config, SourceConfig::Imap(_)));
    sources.retain(|source| source.synced_at.is_some() && source.error.is_none());
    sources
}

async fn until_changed(session: &Session, known: &[Source<SourceConfig>]) {
    let settings = |sources: &[Source<SourceConfig>]| -> Vec<(String, SourceConfig)> {
        sources.iter().map(|source| (source.id.clone(), source.config.clone())).collect()
    };
    while settings(&working_mailboxes(session).await) == settings(known) {
        tokio::time::sleep(LIST_EVERY).await;
    }
}

/// Returns only if the server has no IDLE.
async fn keep_watching<Heard: Future<Output = ()>>(
    session: &Session,
    source: &Source<SourceConfig>,
    stop: &CancellationToken,
    hear: &impl Fn(Synced) -> Heard,
) {
    let SourceConfig::Imap(mail) = &source.config else { return };
    let mut pause = SHORTEST_PAUSE;
    loop {
        let began = Instant::now();
        let Err(error) = in_turn(session, &source.id, watch(session, source, mail, stop, hear)).await else { return };
        tracing::info!(source = source.name, %error, "a mailbox is no longer watched, and will be connected again");
        if began.elapsed() > LONGEST_PAUSE {
            pause = SHORTEST_PAUSE;
        }
        tokio::time::sleep(pause).await;
        pause = (pause * 3).min(LONGEST_PAUSE);
    }
}

/// A mail server allows only a few connections, so of a team's servers one watches.
async fn in_turn(session: &Session, id: &str, watching: impl Future<Output = Result<()>>) -> Result<()> {
    match locks::turn_if_shared(session, id, "watch").await? {
        Some(turn) => turn.during(watching).await?,
        None => watching.await,
    }
}

async fn watch<Heard: Future<Output = ()>>(
    session: &Session,
    source: &Source<SourceConfig>,
    mail: &MailConfig,
    stop: &CancellationToken,
    hear: &impl Fn(Synced) -> Heard,
) -> Result<()> {
    let folder = mail.open_folder(&Access::saved(session, &source.id, &source.config)).await?;
    let Some(mut watch) = folder.watch(RENEW_IDLE_EVERY).await else { return Ok(()) };
    loop {
        // The first time for what came while nobody watched.
        hear(sync::fetch_these(session, vec![source.clone()], stop).await?).await;
        watch.new_mail().await.map_err(failed)?;
    }
}
