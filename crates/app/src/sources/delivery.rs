//! Delivering what is due in the outbox. A reply goes at most once.

use std::time::Duration;

use baton_adapters::mail::smtp::Unsent;
use baton_engine::now_ms;
use baton_runtime::locks;
use baton_store::sources::{DeliveryTry, OutboxEntry, OutboxState, Source};
use tokio_util::sync::CancellationToken;

use super::access::Access;
use super::zendesk::Link;
use super::{MailConfig, SourceConfig, ZendeskConfig, webhook};
use crate::{Error, ErrorKind, Fault, Result, Session};

const MOST_TRIES: u32 = 12;
const FIRST_PAUSE_MS: i64 = 5_000;
const LONGEST_PAUSE_MS: i64 = 3_600_000;
const SETTLE_EVERY: Duration = Duration::from_millis(250);

/// Only one process at a time does so for a source.
pub(super) async fn deliver(
    session: &Session,
    source: &Source<SourceConfig>,
    cancel: &CancellationToken,
) -> Result<()> {
    let store = &session.store;
    if store.outbox_due(source.id.clone()).await?.is_empty() {
        return Ok(());
    }
    let job = if let SourceConfig::Zendesk(_) = source.config { "zendesk" } else { "out" };
    let Some(turn) = locks::try_turn(session, &source.id, job).await? else { return Ok(()) };
    let access = Access::saved(session, &source.id, &source.config);
    let mut link = None;
    for entry in store.outbox_due(source.id.clone()).await? {
        if cancel.is_cancelled() || !turn.is_held() {
            break;
        }
        let mut attempt = store.try_delivering(&entry);
        let outcome = match &source.config {
            SourceConfig::Imap(mail) => by_mail(session, mail, &access, &entry, &mut attempt).await?,
            SourceConfig::Zendesk(config) => {
                to_zendesk(session, config, &access, &mut link, &entry, &mut attempt).await?
            }
            SourceConfig::Folder { .. } => Err(Unsent::Refused(Fault::FolderCannotSend)),
            SourceConfig::Webhook { url } => to_webhook(session, url, &access, &entry, &mut attempt).await?,
        };
        // The next would only meet the same fault.
        let is_down = source.config.is_webhook() && outcome.is_err();
        let (state, fault, due_at) = match (outcome, next_try_at(entry.tries)) {
            (Ok(()), _) => (OutboxState::Sent, None, now_ms()),
            (Err(Unsent::Later(cause)), Some(due_at)) => (OutboxState::Waiting, Some(cause), due_at),
            (Err(Unsent::Later(cause) | Unsent::Refused(cause)), _) => (OutboxState::Failed, Some(cause), now_ms()),
            (Err(Unsent::Unknown(cause)), _) => (OutboxState::Uncertain, Some(cause), now_ms()),
        };
        settle(&attempt, state, fault, due_at, cancel).await?;
        if is_down {
            break;
        }
    }
    Ok(())
}

/// Only this process knows how it went, so it waits for a database that is away.
async fn settle(
    attempt: &DeliveryTry,
    state: OutboxState,
    fault: Option<Fault>,
    due_at: i64,
    cancel: &CancellationToken,
) -> Result<()> {
    loop {
        match attempt.settle(state, fault.clone(), due_at).await {
            Err(baton_store::Error::Unavailable(_)) if !cancel.is_cancelled() => tokio::time::sleep(SETTLE_EVERY).await,
            settled => return Ok(settled?),
        }
    }
}

/// An error that says nothing about the entry or its server must not count as a try.
fn unless_database(error: Error) -> Result<Fault> {
    if error.is(ErrorKind::DatabaseUnavailable) { Err(error) } else { Ok(error.into()) }
}

/// When to try again after this many earlier failures, if at all.
pub(super) fn next_try_at(tries: u32) -> Option<i64> {
    (tries < MOST_TRIES).then(|| now_ms() + (FIRST_PAUSE_MS << tries).min(LONGEST_PAUSE_MS))
}

type Delivery = std::result::Result<(), Unsent<Fault>>;

async fn by_mail(
    session: &Session,
    config: &MailConfig,
    access: &Access,
    entry: &OutboxEntry,
    attempt: &mut DeliveryTry,
) -> Result<Delivery> {
    if entry.state == OutboxState::Sending {
        return Ok(Err(Unsent::Unknown(Fault::StoppedWhileSending)));
    }
    let (letter, server) = match (config.letter(session, &entry.item, &entry.extras).await, &config.smtp) {
        (Ok(Some(letter)), Some(server)) => (letter, server),
        (Err(error), _) => return Ok(Err(Unsent::Refused(unless_database(error)?))),
        _ => return Ok(Err(Unsent::Refused(Fault::NoSmtpServer))),
    };
    let sender = match config.open_sender(server, access).await {
        Ok(sender) => sender,
        Err(error) => return Ok(Err(Unsent::Later(unless_database(error)?))),
    };
    let delivery = match attempt.begin().await? {
        true => sender.post(letter).await,
        // It was taken back or taken over meanwhile, so there is nothing to settle.
        false => Ok(()),
    };
    // The outcome is stored without waiting for the server's goodbye.
    tokio::spawn(sender.close());
    Ok(delivery)
}

/// At least once: its receiver tells a repeat by the id.
async fn to_webhook(
    session: &Session,
    url: &str,
    access: &Access,
    entry: &OutboxEntry,
    attempt: &mut DeliveryTry,
) -> Result<Delivery> {
    if !attempt.begin().await? {
        return Ok(Ok(()));
    }
    Ok(webhook::deliver(session, url, access, entry).await.map_err(|error| Unsent::Later(error.into())))
}

async fn to_zendesk(
    session: &Session,
    config: &ZendeskConfig,
    access: &Access,
    link: &mut Option<Result<Link>>,
    entry: &OutboxEntry,
    attempt: &mut DeliveryTry,
) -> Result<Delivery> {
    let opened = match link {
        Some(opened) => opened,
        None => link.insert(Link::open(session, config, access.clone()).await),
    };
    let link = match opened {
        Ok(link) => link,
        Err(error) => return Ok(Err(Unsent::Later(unless_database(error.clone())?))),
    };
    if !attempt.begin().await? {
        return Ok(Ok(()));
    }
    Ok(link.deliver(entry).await?.map_err(|error| match error.status {
        Some(400 | 403 | 404 | 422) => Unsent::Refused(error.into()),
        _ => Unsent::Later(error.into()),
    }))
}
