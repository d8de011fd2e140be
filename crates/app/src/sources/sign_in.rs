//! A person signs a source in, in a browser or with a code.

use std::time::Duration;

use baton_adapters::Secret;
use baton_adapters::oauth::{BrowserSignIn, DeviceSignIn};
use baton_engine::team::Role;
use baton_runtime::input::ById;
use baton_runtime::jobs;
use baton_store::sources::Source;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::access::{Access, client_of};
use super::credential::{Credential, CredentialLock};
use super::grant::Way;
use super::{SourceConfig, failed, sync};
use crate::{Error, ErrorKind, Fault, Result, Session};

/// Where on a server the browser comes back to.
pub const RETURN_PATH: &str = "/api/oauth/callback";
const JOB: &str = "sign_in";

/// What the person has to do.
#[derive(Serialize, TS, JsonSchema)]
pub struct SignInPrompt {
    /// The job that waits for them. It ends when the source has been tried with its new token.
    pub job_id: String,
    pub url: String,
    /// To be typed at that address.
    pub code: Option<String>,
}

pub struct SignIn {
    pub url: String,
    pub code: Option<String>,
    session: Session,
    source: Source<SourceConfig>,
    credential: Credential,
    waiting: Waiting,
}

enum Waiting {
    Browser(Box<BrowserSignIn>),
    Device(Box<DeviceSignIn>),
}

impl SignIn {
    pub async fn begin(session: &Session, id: &str) -> Result<Self> {
        session.require(Role::Admin)?;
        let source = super::find(session, id).await?;
        let no_person = || Error::bad_input(Fault::NoPersonSignsIn);
        let grant = source.config.grant()?.ok_or_else(no_person)?;
        let credential = match CredentialLock::wait(session, id, &source.config).await?.load().await {
            // What was stored for other servers, as after a restore, is replaced.
            Err(error) if error.is(ErrorKind::KeyMissing) => Credential::default(),
            stored => stored?.unwrap_or_default(),
        };
        let client = client_of(&grant, &credential);
        let (url, code, waiting) = match grant.way {
            Way::Browser { auth_url } => {
                let begun = match session.public_url() {
                    Some(server) => BrowserSignIn::begin_at(client, auth_url, server + RETURN_PATH),
                    None => BrowserSignIn::begin(client, auth_url).await,
                };
                let begun = begun.map_err(failed)?;
                (begun.url.to_string(), None, Waiting::Browser(begun.into()))
            }
            Way::Device { device_url } => {
                let begun = DeviceSignIn::begin(client, device_url).await.map_err(failed)?;
                (begun.url().to_string(), Some(begun.code().to_owned()), Waiting::Device(begun.into()))
            }
            Way::App => return Err(no_person()),
        };
        Ok(Self { url, code, session: session.clone(), source, credential, waiting })
    }

    /// Waits for the person, keeps the tokens and tries them. Returns what `BATON_SOURCE_SECRET` would have to hold.
    pub async fn finish(self) -> Result<Secret> {
        let Self { session, source, mut credential, waiting, .. } = self;
        let granted = match waiting {
            Waiting::Browser(sign_in) => sign_in.finish().await,
            Waiting::Device(sign_in) => sign_in.finish().await,
        };
        credential.tokens = granted.map_err(failed)?;
        if credential.tokens.refresh_token.is_none() && matches!(source.config, SourceConfig::Imap(_)) {
            return Err(failed(Fault::NoRefreshToken));
        }
        CredentialLock::wait(&session, &source.id, &source.config).await?.store(&credential).await?;

        let access = Access::saved(&session, &source.id, &source.config);
        super::try_with(&session, &source.id, &source.config, access).await?;
        let kept = CredentialLock::wait(&session, &source.id, &source.config).await?.load().await?;
        let mut portable = kept.unwrap_or(credential);
        portable.tokens.access_token.clear();
        Ok(portable.bound_to(&source.config))
    }
}

/// A second click replaces the first, and needs its port.
async fn cancel_earlier(session: &Session) -> Result<()> {
    while let Some(job) = jobs::list(session, ()).await?.into_iter().find(|job| job.kind == JOB) {
        // It may have ended by itself meanwhile.
        jobs::cancel(session, ById { id: job.id }).await.ok();
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    Ok(())
}

/// Waits in the background for the person, and then fetches.
pub(crate) async fn start(session: &Session, ById { id }: ById) -> Result<SignInPrompt> {
    cancel_earlier(session).await?;
    let sign_in = SignIn::begin(session, &id).await?;
    let url = sign_in.url.clone();
    let code = sign_in.code.clone();
    let job = jobs::start(session, JOB, async move |session, progress| {
        if progress.cancel.run_until_cancelled(sign_in.finish()).await.transpose()?.is_some() {
            tokio::spawn(async move { sync::now(&session, ()).await });
        }
        Ok(())
    });
    Ok(SignInPrompt { job_id: job.id, url, code })
}

/// As `start`, but returns the address alone.
pub(crate) async fn authorise(session: &Session, source: ById) -> Result<String> {
    Ok(start(session, source).await?.url)
}
