//! A workspace's secrets. They lie in a vault, or at a person's wish in memory until the process ends.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use async_trait::async_trait;
use baton_adapters::Secret;
use baton_adapters::crypto::MasterKey;
use baton_adapters::keyring::{self, KeyringError};
use baton_store::Database;

use crate::{Error, ErrorKind, Fault, Result, Runtime, Session, locked};

/// What a secret is for. The kinds are kept apart, so that a team file can never name a provider's key.
#[derive(Clone, Copy, Debug)]
pub enum Slot<'a> {
    Provider(&'a str),
    /// The `NAME` of `{{ secret.NAME }}`.
    Tool(&'a str),
    Source(&'a str),
    /// A bot's address, by the id of its channel.
    Alert(&'a str),
}

/// The secrets that are held until the process ends.
#[derive(Default)]
struct Held(Mutex<HashMap<String, Secret>>);

#[async_trait]
trait Vault: Send + Sync {
    async fn get(&self, account: String) -> Result<Option<Secret>>;
    /// `None` removes it.
    async fn set(&self, account: String, secret: Option<Secret>) -> Result<()>;
}

struct Keyring;

#[async_trait]
impl Vault for Keyring {
    async fn get(&self, account: String) -> Result<Option<Secret>> {
        Ok(keyring::get(account).await?)
    }

    async fn set(&self, account: String, secret: Option<Secret>) -> Result<()> {
        match secret {
            Some(secret) => Ok(keyring::set(account, secret).await?),
            None => Ok(keyring::delete(account).await?),
        }
    }
}

struct SealedRows {
    database: Database,
    key: Option<MasterKey>,
}

impl SealedRows {
    fn with_key<T>(&self, work: impl FnOnce(&MasterKey) -> std::result::Result<T, Fault>) -> Result<T> {
        let done = self.key.as_ref().ok_or(Fault::NoMasterKey).and_then(work);
        done.map_err(|fault| Error::new(ErrorKind::NoKeyring, fault))
    }
}

#[async_trait]
impl Vault for SealedRows {
    async fn get(&self, account: String) -> Result<Option<Secret>> {
        let stored = self.database.sealed_secret(account.clone()).await?;
        self.with_key(|key| stored.map(|stored| key.open(&account, stored)).transpose())
    }

    async fn set(&self, account: String, secret: Option<Secret>) -> Result<()> {
        let sealed = secret.map(|secret| self.with_key(|key| key.seal(&account, &secret))).transpose()?;
        Ok(self.database.set_sealed_secret(account, sealed).await?)
    }
}

#[derive(Default)]
struct ChosenVault(OnceLock<Arc<dyn Vault>>);

/// Keeps this process's secrets in the database, in place of the keyring. Without a key, none can be kept.
pub fn seal_under(runtime: &Runtime, key: Option<MasterKey>) {
    runtime.shared::<ChosenVault>().0.get_or_init(|| Arc::new(SealedRows { database: runtime.database.clone(), key }));
}

pub fn are_sealed(session: &Session) -> bool {
    session.shared::<ChosenVault>().0.get().is_some()
}

fn vault(session: &Session) -> Arc<dyn Vault> {
    session.shared::<ChosenVault>().0.get().cloned().unwrap_or_else(|| Arc::new(Keyring))
}

/// Fails with `no_keyring` when the vault cannot take it. The window then offers to try again with `hold`.
pub async fn set(session: &Session, slot: Slot<'_>, secret: Secret, hold: bool) -> Result<()> {
    let account = account(session, slot);
    if hold {
        // A token that was renewed from `BATON_SOURCE_SECRET` is each process's own.
        let is_renewed = matches!(slot, Slot::Source(name) if name.ends_with("/renewed"));
        if session.store.database().is_shared() && !is_renewed {
            session.refuse_if_hosted(Fault::NoHoldWhenShared)?;
        }
        locked(&session.shared::<Held>().0).insert(account, secret);
    } else {
        vault(session).set(account.clone(), Some(secret)).await?;
        locked(&session.shared::<Held>().0).remove(&account);
    }
    Ok(())
}

pub async fn get(session: &Session, slot: Slot<'_>) -> Result<Option<Secret>> {
    let account = account(session, slot);
    let held = locked(&session.shared::<Held>().0).get(&account).cloned();
    Ok(if held.is_some() { held } else { vault(session).get(account).await? })
}

/// Fails if the vault cannot be used, or cannot open one of this workspace's secrets.
pub async fn check(session: &Session) -> Result<()> {
    let sealed = session.store.database().sealed_accounts(format!("{}/", session.scope().workspace_id)).await?;
    for account in sealed.into_iter().chain([account(session, Slot::Provider("doctor"))]) {
        vault(session).get(account).await?;
    }
    Ok(())
}

/// On a shared database, a process with another key would take the others' work and fail at it.
pub async fn require_fitting_key(runtime: &Runtime) -> Result<()> {
    let chosen = runtime.shared::<ChosenVault>().0.get().cloned();
    let Some(vault) = chosen.filter(|_| runtime.database.is_shared()) else { return Ok(()) };
    let mut refusal = Ok(());
    for account in runtime.database.sealed_accounts(String::new()).await? {
        match vault.get(account).await {
            Err(error) if error.is(ErrorKind::NoKeyring) => {
                refusal = Err(Error::bad_input(Fault::KeyOpensNothing { cause: error.to_fault().into() }));
            }
            opened => return opened.map(drop),
        }
    }
    refusal
}

/// Only what is held in memory. No keyring is asked.
pub fn held(session: &Session, slot: Slot<'_>) -> Option<Secret> {
    locked(&session.shared::<Held>().0).get(&account(session, slot)).cloned()
}

pub async fn delete(session: &Session, slot: Slot<'_>) -> Result<()> {
    let account = account(session, slot);
    let was_held = locked(&session.shared::<Held>().0).remove(&account).is_some();
    vault(session).set(account, None).await.or_else(|error| if was_held { Ok(()) } else { Err(error) })
}

fn account(session: &Session, slot: Slot<'_>) -> String {
    let (kind, name) = match slot {
        Slot::Provider(id) => ("provider", id),
        Slot::Tool(name) => ("tool", name),
        Slot::Source(id) => ("source", id),
        Slot::Alert(id) => ("alert", id),
    };
    format!("{}/{kind}/{name}", session.scope().workspace_id)
}

impl From<KeyringError> for Error {
    fn from(cause: KeyringError) -> Self {
        Self::new(ErrorKind::NoKeyring, Fault::NoKeyring { cause: cause.to_string() })
    }
}
