//! Sources of tickets: what kinds there are, and who is given their secrets.

mod access;
mod arrival;
pub mod bulk;
mod credential;
mod delivery;
mod folder;
mod form;
pub mod fresh_mail;
mod grant;
mod letters;
mod mail;
pub mod outbox;
pub(crate) mod sent_copies;
pub mod sign_in;
pub mod sync;
pub mod threads;
pub(crate) mod watch;
mod webhook;
pub(crate) mod write_backs;
mod zendesk;

use std::path::PathBuf;

use access::Access;
use baton_adapters::Secret;
use baton_runtime::input::ById;
use baton_runtime::locks;
use baton_runtime::secrets::{self, Slot};
use baton_store::sources::Source;
use grant::Grant;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use crate::{Error, ErrorKind, Fault, Result, Session};

pub(crate) use access::finish_renewals;
pub use form::{SourceEdit, SourceForm};
pub(crate) use form::{save, test};
pub use grant::{MailOAuth, OAuthFlow, OAuthProvider};
pub(crate) use letters::send_notice;
pub use mail::MailConfig;
pub use zendesk::ZendeskConfig;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[expect(clippy::large_enum_variant, reason = "a workspace has only a few sources")]
pub enum SourceConfig {
    Imap(MailConfig),
    Zendesk(ZendeskConfig),
    Folder {
        path: PathBuf,
    },
    /// It brings no ticket, and is told of each that is triaged.
    Webhook {
        url: String,
    },
}

impl SourceConfig {
    pub fn check(&self) -> Result<()> {
        self.grant()?;
        match self {
            Self::Imap(mail) => mail.check(),
            Self::Zendesk(zendesk) => zendesk.base().map(drop),
            Self::Folder { path } if path.is_dir() => Ok(()),
            Self::Folder { path } => Err(Error::in_file(path, Fault::NoSuchFolder)),
            Self::Webhook { url } => baton_adapters::webhook::address(url).map(drop).map_err(Error::bad_input),
        }
    }

    /// Whether its tokens come from a person's sign-in.
    pub fn signs_in(&self) -> bool {
        self.grant().is_ok_and(|grant| grant.is_some_and(|grant| grant.needs_person()))
    }

    pub fn is_webhook(&self) -> bool {
        matches!(self, Self::Webhook { .. })
    }

    /// `BATON_SOURCE_SECRET`, which stands for a mailbox's or a helpdesk's secret.
    pub fn secret_from_environment(&self, session: &Session) -> Option<Secret> {
        session.config().source_secret.clone().filter(|_| matches!(self, Self::Imap(_) | Self::Zendesk(_)))
    }

    fn grant(&self) -> Result<Option<Grant>> {
        match self {
            Self::Imap(mail) => mail.oauth.as_ref().map(MailOAuth::grant).transpose(),
            Self::Zendesk(zendesk) => zendesk.grant(),
            Self::Folder { .. } | Self::Webhook { .. } => Ok(None),
        }
    }

    /// Equal for one mailbox account, helpdesk or folder, whatever else is set differently.
    fn identity(&self) -> serde_json::Value {
        match self {
            Self::Imap(mail) => json!([mail.imap.host.to_lowercase(), mail.login.to_lowercase()]),
            Self::Zendesk(zendesk) => json!(zendesk.base().ok().map(|url| url.origin().ascii_serialization())),
            Self::Folder { path } => json!({"path": path}),
            Self::Webhook { url } => json!({"webhook": url}),
        }
    }

    fn is_same_mailbox(&self, other: &Self) -> bool {
        let (Self::Imap(one), Self::Imap(two)) = (self, other) else { return false };
        self.identity() == other.identity() && one.imap.port == two.imap.port && one.folder == two.folder
    }

    /// As `recipients`, down to the ports.
    fn has_servers_of(&self, other: &Self) -> bool {
        let ports = |config: &Self| match config {
            Self::Imap(mail) => Some((mail.imap.port, mail.smtp.as_ref().map(|smtp| smtp.port))),
            _ => None,
        };
        self.recipients() == other.recipients() && ports(self) == ports(other)
    }

    /// Who is given the secret, and as what. A saved one is never sent anywhere else.
    fn recipients(&self) -> serde_json::Value {
        match self {
            Self::Imap(mail) => {
                let sign_in_servers = self.grant().ok().flatten().map(|grant| grant.recipients());
                json!([mail.imap.host, mail.smtp.as_ref().map(|smtp| &smtp.host), sign_in_servers])
            }
            Self::Zendesk(zendesk) => json!([zendesk.url, zendesk.client_credentials]),
            // A webhook gets signatures, and never the secret.
            Self::Folder { .. } | Self::Webhook { .. } => json!([]),
        }
    }
}

fn failed(cause: impl Into<Fault>) -> Error {
    Error::new(ErrorKind::Source, cause.into())
}

pub(crate) async fn list(session: &Session, (): ()) -> Result<Vec<Source<SourceConfig>>> {
    Ok(session.store.sources().await?)
}

async fn find(session: &Session, id: &str) -> Result<Source<SourceConfig>> {
    let found = list(session, ()).await?.into_iter().find(|source| source.id == id);
    Ok(found.ok_or(baton_store::Error::NotFound("source"))?)
}

/// The source of that id, if it is a mailbox that can send.
pub(crate) async fn sending_mailbox(session: &Session, id: &str) -> Result<(Source<SourceConfig>, MailConfig)> {
    let source = list(session, ()).await?.into_iter().find(|source| source.id == id);
    match source.as_ref().map(|source| source.config.clone()).zip(source) {
        Some((SourceConfig::Imap(mailbox), source)) if mailbox.smtp.is_some() => Ok((source, mailbox)),
        _ => Err(Error::new(ErrorKind::NoRoute, Fault::NoSmtpServer)),
    }
}

pub(crate) async fn delete(session: &Session, ById { id }: ById) -> Result<()> {
    let config = find(session, &id).await?.config;
    session.store.delete_source(id.clone()).await.map_err(|error| match error {
        baton_store::Error::Busy("source's outbox") => Error::new(ErrorKind::Busy, Fault::RepliesWaiting),
        other => other.into(),
    })?;
    // A renewal that is under way would store its tokens again.
    let _turn = locks::next_turn(session, &id, "token").await?;
    if (session.config().source_secret.is_none() || config.is_webhook())
        && let Err(error) = secrets::delete(session, Slot::Source(&id)).await
    {
        tracing::warn!(%error, "a source's secret was not removed");
    }
    Ok(())
}

/// Connects as a sync would, and returns how many mails, groups or files it sees.
async fn try_with(session: &Session, id: &str, config: &SourceConfig, access: Access) -> Result<usize> {
    match config {
        SourceConfig::Imap(mail) => mail.test(&access).await,
        SourceConfig::Zendesk(zendesk) => {
            let _turn = locks::next_turn(session, id, "zendesk").await?;
            Ok(zendesk::Link::open(session, zendesk, access).await?.groups.len())
        }
        SourceConfig::Folder { path } => Ok(folder::files(path)?.len()),
        SourceConfig::Webhook { url } => webhook::test(url, &access).await.map(|()| 1),
    }
}
