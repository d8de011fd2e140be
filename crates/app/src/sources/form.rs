//! Saving and trying what a person has entered for a source.

use baton_adapters::Secret;
use baton_adapters::webhook::SigningKey;
use baton_runtime::secrets::{self, Slot};
use baton_store::sources::Source;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use ts_rs::TS;

use super::access::Access;
use super::credential::{self, Credential, CredentialLock};
use super::{MailOAuth, SourceConfig};
use crate::{Error, ErrorKind, Fault, Result, Session, accounts};

#[derive(Clone, Deserialize, TS, JsonSchema)]
pub struct SourceForm {
    /// Absent for a new one.
    pub id: Option<String>,
    pub name: String,
    pub config: SourceConfig,
    /// The password, token or client secret. Absent to keep the saved one.
    pub secret: Option<Secret>,
    /// Keep it in memory until Baton quits, where there is no keyring.
    pub hold: bool,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct SourceEdit {
    #[serde(flatten)]
    pub form: SourceForm,
    /// The settings that the edit began with. If others are saved now, it is stale.
    #[ts(optional)]
    pub based_on: Option<SourceConfig>,
}

impl From<SourceForm> for SourceEdit {
    fn from(form: SourceForm) -> Self {
        Self { form, based_on: None }
    }
}

fn oauth_of(config: &SourceConfig) -> Option<&MailOAuth> {
    match config {
        SourceConfig::Imap(mail) => mail.oauth.as_ref(),
        _ => None,
    }
}

impl SourceForm {
    /// The source as it is saved now, if it is.
    async fn checked(&self, session: &Session) -> Result<Option<Source<SourceConfig>>> {
        self.config.check()?;
        let typed = self.secret.as_ref().filter(|secret| !secret.expose().is_empty());
        if self.config.is_webhook() && (typed.is_some() || self.id.is_none()) {
            SigningKey::parse(typed.unwrap_or(&Secret::new(""))).map_err(Error::bad_input)?;
        }
        match &self.id {
            Some(id) => super::find(session, id).await.map(Some),
            None => Ok(None),
        }
    }

    fn typed(&self) -> Result<Option<Credential>> {
        let text = self.secret.as_ref().filter(|secret| !secret.expose().is_empty());
        text.map(|text| Credential::read(&self.config, text)).transpose()
    }

    /// The credential to store with it, or `None` if the stored one stays.
    async fn credential(
        &self,
        session: &Session,
        saved: Option<(&SourceConfig, &CredentialLock)>,
    ) -> Result<Option<Credential>> {
        let typed = self.typed()?;
        let signs_in = self.config.signs_in();
        // An empty one shows now, and not after the sign-in, whether there is a keyring for the tokens.
        let empty = (signs_in && session.config().source_secret.is_none()).then(Credential::default);
        let Some((before, lock)) = saved else { return Ok(typed.or(empty)) };
        let stored = async || lock.load().await.ok().flatten();

        if before.recipients() != self.config.recipients() {
            let loses_client_secret =
                async || before.signs_in() && stored().await.is_some_and(|old| old.secret.is_some());
            if typed.is_none() && (empty.is_none() || loses_client_secret().await) {
                return Err(credential::for_another_server());
            }
            return Ok(typed.or(empty));
        }
        let same_app = oauth_of(before) == oauth_of(&self.config);
        let holds_no_tokens = |typed: &Credential| typed.secret.is_some() && typed.tokens.refresh_token.is_none();
        Ok(match typed {
            // A new client secret does not undo a person's sign-in.
            Some(mut typed) if signs_in && same_app && holds_no_tokens(&typed) => {
                typed.tokens = stored().await.unwrap_or_default().tokens;
                Some(typed)
            }
            None if !same_app && session.config().source_secret.is_none() => {
                stored().await.map(Credential::without_tokens)
            }
            typed => typed,
        })
    }
}

/// The id that a source had before it was removed, under which it is known what it has delivered and sent.
async fn former_id(session: &Session, config: &SourceConfig) -> Result<Option<String>> {
    if let Some(same) = super::list(session, ()).await?.into_iter().find(|source| source.config.is_same_mailbox(config))
    {
        return Err(baton_store::Error::SameMailbox(same.name).into());
    }
    let removed = session.store.removed_sources::<SourceConfig>().await?;
    let known = removed.into_iter().filter_map(|source| Some((source.id, source.config?)));
    let same_account = known.filter(|(_, former)| former.identity() == config.identity());
    Ok(same_account.min_by_key(|(_, former)| !former.is_same_mailbox(config)).map(|(id, _)| id))
}

/// Refuses to try `BATON_SOURCE_SECRET` on a server that only a form names.
async fn guard_environment_secret(session: &Session, config: &SourceConfig) -> Result<()> {
    if config.secret_from_environment(session).is_none() {
        return Ok(());
    }
    if super::list(session, ()).await?.iter().any(|saved| saved.config.has_servers_of(config)) {
        return Ok(());
    }
    Err(Error::new(ErrorKind::KeyMissing, Fault::SecretForSavedSource))
}

/// Returns its id.
pub(crate) async fn save(session: &Session, SourceEdit { form, based_on }: SourceEdit) -> Result<String> {
    let saved = form.checked(session).await?;
    if saved.as_ref().zip(based_on).is_some_and(|(saved, seen)| saved.config != seen) {
        return Err(baton_store::Error::Stale("source").into());
    }
    let lock = match &saved {
        Some(saved) => Some(CredentialLock::wait(session, &saved.id, &saved.config).await?),
        None => None,
    };
    let before = saved.as_ref().map(|saved| &saved.config);
    let credential = form.credential(session, before.zip(lock.as_ref())).await?;
    let rescan = before.is_none_or(|before| *before != form.config);
    let name = accounts::checked_name(&form.name)?;
    let id = match form.id.clone() {
        Some(id) => Some(id),
        None => former_id(session, &form.config).await?,
    };
    let id = session.store.save_source(id, name, json!(form.config), rescan).await?;
    if let Some(credential) = credential
        && let Err(error) = secrets::set(session, Slot::Source(&id), credential.bound_to(&form.config), form.hold).await
    {
        match saved {
            Some(saved) => drop(session.store.save_source(Some(id), saved.name, json!(saved.config), false).await?),
            None => session.store.delete_source(id).await?,
        }
        return Err(error);
    }
    Ok(id)
}

/// Connects as a sync would, and returns how many mails, groups or files it sees.
pub(crate) async fn test(session: &Session, form: SourceForm) -> Result<usize> {
    let id = form.checked(session).await?.map(|saved| saved.id);
    let config = &form.config;
    let as_app = config.grant()?.is_some_and(|grant| !grant.needs_person());
    // A client secret alone opens no mailbox that a person signs in to.
    let typed = form.typed()?.filter(|typed| !config.signs_in() || !typed.tokens.access_token.is_empty());
    if typed.is_none() {
        guard_environment_secret(session, config).await?;
    }
    let access = match (typed, &id) {
        (Some(typed), _) => Access::unsaved(session, config, typed),
        // A token that is at hand would hide a wrong tenant or client ID.
        (None, Some(id)) if as_app => {
            let stored = CredentialLock::wait(session, id, config).await?.load().await?;
            Access::unsaved(session, config, stored.unwrap_or_default())
        }
        (None, Some(id)) => Access::saved(session, id, config),
        (None, None) => {
            let from_environment = config.secret_from_environment(session);
            let credential = from_environment.map(|text| Credential::read(config, &text)).transpose()?;
            Access::unsaved(session, config, credential.unwrap_or_default())
        }
    };
    super::try_with(session, &id.unwrap_or_default(), config, access).await
}
