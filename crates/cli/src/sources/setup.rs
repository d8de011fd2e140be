//! `baton source`.

use std::path::PathBuf;

use baton_app::adapters::Secret;
use baton_app::api;
use baton_app::engine::fault::Term;
use baton_app::runtime::input::ById;
use baton_app::sources::sign_in::SignIn;
use baton_app::sources::{SourceConfig, SourceForm, ZendeskConfig};
use baton_app::{Error, ErrorKind, Fault, Result, Session};
use clap::Subcommand;
use serde_json::json;

use super::mailbox::Mailbox;
use crate::{output, terminal};

#[derive(Subcommand)]
pub enum Source {
    /// Add one. Its password or token is asked for and kept in the keyring, unless BATON_SOURCE_SECRET is set
    #[command(subcommand)]
    Add(Kind),
    /// One line of JSON a source
    List,
    /// Sign in to one that uses OAuth, for the first time or again
    SignIn {
        name: String,
        /// Print the value for BATON_SOURCE_SECRET, for a service that has no keyring
        #[arg(long)]
        print_secret: bool,
    },
    /// Its tickets stay
    Remove { name: String },
}

#[derive(Subcommand)]
pub enum Kind {
    /// A mailbox
    Imap(Box<Mailbox>),
    /// Zendesk, by client credentials or a token
    Zendesk {
        name: String,
        /// Such as https://example.zendesk.com
        #[arg(long)]
        url: String,
        /// For an API token. Without it, the secret is an OAuth access token
        #[arg(long)]
        email: Option<String>,
        /// To renew OAuth tokens. The secret is then {"access_token": ..., "refresh_token": ...}
        #[arg(long, conflicts_with = "email")]
        client_id: Option<String>,
        /// The secret is that client's, and Baton gets its own tokens with it
        #[arg(long, requires = "client_id")]
        client_credentials: bool,
        /// Write nothing back
        #[arg(long)]
        read_only: bool,
    },
    /// A folder to watch for exports
    Folder { name: String, path: PathBuf },
    /// An address to tell of each triaged ticket. The secret is whsec_ and then 24 or more bytes in base64
    Webhook {
        name: String,
        #[arg(long)]
        url: String,
    },
}

impl Kind {
    /// What a person is asked for, if anything.
    pub fn secret_name(&self) -> Option<&'static str> {
        match self {
            Self::Imap(mailbox) => mailbox.secret_name(),
            Self::Zendesk { client_credentials: true, .. } => Some("client secret"),
            Self::Zendesk { .. } => Some("password or token"),
            Self::Webhook { .. } => Some("signing secret"),
            Self::Folder { .. } => None,
        }
    }
}

impl Source {
    /// It reaches the server's own disk, or would take a token off the server.
    pub fn is_operators(&self) -> bool {
        match self {
            Self::Add(Kind::Imap(mailbox)) => mailbox.oauth_flags.print_secret,
            Self::Add(Kind::Folder { .. }) | Self::SignIn { print_secret: true, .. } => true,
            _ => false,
        }
    }
}

pub fn ask_secret(what: &str) -> Result<Secret> {
    terminal::read_secret(what).ok_or_else(|| Error::bad_input(Fault::NoSecretOnStdin { what: Term::of(what) }))
}

pub async fn source(session: &Session, command: Source) -> Result<()> {
    match command {
        Source::Add(kind) => add(session, kind).await?,
        Source::List => api::sources::list(session, ()).await?.iter().for_each(|source| output::line(json!(source))),
        Source::SignIn { print_secret: false, .. } if session.config().source_secret.is_some() => {
            return Err(Error::bad_input(Fault::SignInNotKept));
        }
        Source::SignIn { name, print_secret } => sign_in(session, &id_of(session, &name).await?, print_secret).await?,
        Source::Remove { name } => api::sources::delete(session, ById { id: id_of(session, &name).await? }).await?,
    }
    Ok(())
}

async fn id_of(session: &Session, name: &str) -> Result<String> {
    let sources = api::sources::list(session, ()).await?;
    let found = sources.into_iter().find(|source| source.name.eq_ignore_ascii_case(name));
    Ok(found.ok_or(baton_app::store::Error::NotFound("source"))?.id)
}

async fn add(session: &Session, kind: Kind) -> Result<()> {
    let print_secret = matches!(&kind, Kind::Imap(mailbox) if mailbox.oauth_flags.print_secret);
    let secret_name = kind.secret_name();
    let (name, config) = match kind {
        Kind::Imap(mailbox) => (mailbox.name.clone(), SourceConfig::Imap(mailbox.config()?)),
        Kind::Zendesk { name, url, email, client_id, client_credentials, read_only } => {
            let config = ZendeskConfig { url, email, client_id, client_credentials, write_back: !read_only };
            (name, SourceConfig::Zendesk(config))
        }
        Kind::Folder { name, path } => {
            let path = std::path::absolute(&path).map_err(|error| Error::io(&path, &error))?;
            (name, SourceConfig::Folder { path })
        }
        Kind::Webhook { name, url } => (name, SourceConfig::Webhook { url }),
    };
    config.check()?;
    let signs_in = config.signs_in() && matches!(config, SourceConfig::Imap(_));
    if print_secret && !signs_in {
        return Err(Error::bad_input(Fault::SecretIsClientSecret));
    }
    let secret_is_in_environment = config.secret_from_environment(session).is_some();
    let secret = secret_name.filter(|_| !secret_is_in_environment).map(ask_secret).transpose()?;
    let id = api::sources::save(session, SourceForm { id: None, name, config, secret, hold: print_secret }).await?;
    if !signs_in || secret_is_in_environment && !print_secret {
        return Ok(());
    }
    let signed_in = sign_in(session, &id, print_secret).await;
    if signed_in.is_err() {
        // So that the same command can be run again, with its mistake mended.
        api::sources::delete(session, ById { id }).await?;
    }
    signed_in
}

async fn sign_in(session: &Session, id: &str, print_secret: bool) -> Result<()> {
    let waiting = SignIn::begin(session, id).await?;
    match &waiting.code {
        Some(code) => output::note(format!("Open {} and enter the code {}", waiting.url, output::plain(code, 100))),
        None if session.is_hosted() => output::note(format!("Open this address in a browser:\n{}", waiting.url)),
        None => output::note(format!("Open this address in a browser on this computer:\n{}", waiting.url)),
    }
    let stop = crate::signal::stop_token();
    let finished = stop.run_until_cancelled(waiting.finish()).await;
    let secret = finished.ok_or_else(|| Error::new(ErrorKind::Source, Fault::SignInCancelled))??;
    output::note("signed in");
    if print_secret {
        output::line(secret.expose());
    }
    Ok(())
}
