//! The secret to show a source's server now: its password, or a token that is renewed when it has to be.

use std::time::Duration;

use baton_adapters::Secret;
use baton_adapters::oauth::{Client, OAuthError, Tokens};
use baton_engine::now_ms;
use baton_runtime::locks;

use super::credential::{self, Credential, CredentialLock};
use super::grant::{Grant, Way};
use super::{SourceConfig, failed};
use crate::{Error, Fault, Result, Session};

/// A token is renewed this long before its end, so that it lasts through a login.
const MARGIN_MS: i64 = 60_000;
const RENEWAL_PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub(super) struct Access {
    session: Session,
    config: SourceConfig,
    origin: Origin,
}

#[derive(Clone)]
enum Origin {
    Saved {
        id: String,
    },
    /// For trying a form. Its refresh token is not used, since the next one could not be kept.
    Unsaved(Credential),
}

pub(super) fn not_signed_in() -> Error {
    failed(Fault::NotSignedIn)
}

fn renewal_failed(error: OAuthError) -> Error {
    if !error.needs_sign_in {
        return failed(error);
    }
    failed(Fault::SignInEnded { cause: error.fault.into() })
}

fn is_usable(tokens: &Tokens, refused: Option<&Secret>) -> bool {
    let was_refused = refused.is_some_and(|refused| refused.expose() == tokens.access_token);
    let lasts = tokens.expires_at.is_none_or(|end| end > now_ms() + MARGIN_MS);
    !tokens.access_token.is_empty() && lasts && !was_refused
}

/// The grant's client, with the credential's secret.
pub(super) fn client_of(grant: &Grant, credential: &Credential) -> Client {
    Client { secret: credential.secret.clone().map(Secret::new), ..grant.client.clone() }
}

async fn app_token(grant: &Grant, credential: &Credential) -> Result<Tokens> {
    credential.secret.as_ref().ok_or_else(credential::missing)?;
    client_of(grant, credential).app_token().await.map_err(failed)
}

impl Access {
    pub fn saved(session: &Session, id: &str, config: &SourceConfig) -> Self {
        Self { session: session.clone(), config: config.clone(), origin: Origin::Saved { id: id.into() } }
    }

    pub fn unsaved(session: &Session, config: &SourceConfig, credential: Credential) -> Self {
        Self { session: session.clone(), config: config.clone(), origin: Origin::Unsaved(credential) }
    }

    pub async fn secret(&self) -> Result<Secret> {
        self.obtain(None).await
    }

    /// Another secret to try after the server has turned one down, if there is one.
    pub async fn instead_of(&self, refused: &Secret) -> Result<Option<Secret>> {
        let next = self.obtain(Some(refused)).await?;
        Ok((next != *refused).then_some(next))
    }

    async fn obtain(&self, refused: Option<&Secret>) -> Result<Secret> {
        let grant = self.config.grant()?;
        let id = match (&self.origin, &grant) {
            (Origin::Saved { id }, _) => id,
            (Origin::Unsaved(credential), Some(grant @ Grant { way: Way::App, .. })) => {
                return Ok(Secret::new(app_token(grant, credential).await?.access_token));
            }
            (Origin::Unsaved(credential), _) => return as_it_is(credential, grant.as_ref()),
        };
        let lock = CredentialLock::wait(&self.session, id, &self.config).await?;
        let credential = lock.load().await?.unwrap_or_default();
        match grant {
            Some(grant) if !is_usable(&credential.tokens, refused) && self.can_renew(&grant, &credential) => {
                // A task of its own: a caller that gives up must not lose the only refresh token that still works.
                tokio::spawn(renew(lock, grant, credential)).await?
            }
            grant => as_it_is(&credential, grant.as_ref()),
        }
    }

    fn can_renew(&self, grant: &Grant, credential: &Credential) -> bool {
        // At Zendesk a renewal would kill the token in the variable, which cannot be rewritten.
        let from_environment = self.session.config().source_secret.is_some();
        let would_be_lost = from_environment && matches!(self.config, SourceConfig::Zendesk(_));
        !grant.needs_person() || credential.tokens.refresh_token.is_some() && !would_be_lost
    }
}

fn as_it_is(credential: &Credential, grant: Option<&Grant>) -> Result<Secret> {
    match (credential.tokens.access_token.as_str(), grant) {
        ("", Some(_)) => Err(not_signed_in()),
        ("", None) => credential.secret.clone().map(Secret::new).ok_or_else(credential::missing),
        (token, _) => Ok(Secret::new(token)),
    }
}

async fn renew(lock: CredentialLock, grant: Grant, mut credential: Credential) -> Result<Secret> {
    credential.tokens = match &credential.tokens.refresh_token {
        Some(token) if grant.needs_person() => {
            client_of(&grant, &credential).refresh(token).await.map_err(renewal_failed)?
        }
        _ => app_token(&grant, &credential).await?,
    };
    lock.store(&credential).await?;
    Ok(Secret::new(credential.tokens.access_token))
}

/// Lets a renewal that is under way store its tokens, before the process ends.
pub(crate) async fn finish_renewals(session: &Session) {
    for source in super::list(session, ()).await.unwrap_or_default() {
        tokio::time::timeout(RENEWAL_PATIENCE, locks::next_turn(session, &source.id, "token")).await.ok();
    }
}
