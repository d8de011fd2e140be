//! The single sign-ons that wait for their browser. On a shared database, any server may finish one.

use std::collections::HashMap;
use std::sync::Mutex;

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use baton_adapters::Secret;
use baton_adapters::crypto::MasterKey;
use baton_adapters::oidc::Attempt;
use baton_engine::now_ms;
use baton_runtime::locked;
use baton_store::Database;
use baton_store::tickets::Hash;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Error, Result};

const PATIENCE_MS: i64 = 600_000;
/// Beyond that the oldest goes. Refusing new ones instead would let a stranger keep everyone out.
const MOST_WAITING: usize = 10_000;
const SHELF: &str = "sign-ons/";

/// An intent, with the hash in the place of its token.
#[derive(Serialize, Deserialize)]
pub(super) enum Purpose {
    SignIn,
    Accept(Hash),
    Connect(Hash),
}

#[derive(Serialize, Deserialize)]
struct Begun {
    attempt: Attempt,
    purpose: Purpose,
    at: i64,
}

fn has_lapsed(at: i64) -> bool {
    now_ms() - at >= PATIENCE_MS
}

/// Its name on the shelf, and the key that seals it there. Both follow from the state, which is stored nowhere.
fn place_of(state: &str) -> Result<(String, MasterKey)> {
    let name = BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(format!("name {state}")));
    let key = MasterKey::parse(&BASE64_STANDARD.encode(Sha256::digest(format!("key {state}"))));
    Ok((format!("{SHELF}{name}"), key.map_err(Error::internal)?))
}

/// By state.
#[derive(Default)]
pub(super) struct Waiting(Mutex<HashMap<String, Begun>>);

impl Waiting {
    pub async fn add(&self, database: &Database, attempt: Attempt, purpose: Purpose) -> Result<()> {
        let begun = Begun { attempt, purpose, at: now_ms() };
        if database.is_shared() {
            return shelve(database, begun).await;
        }
        let mut waiting = locked(&self.0);
        waiting.retain(|_, other| !has_lapsed(other.at));
        if waiting.len() >= MOST_WAITING {
            let oldest = waiting.values().map(|other| other.at).min();
            waiting.retain(|_, other| Some(other.at) != oldest);
        }
        waiting.insert(begun.attempt.state.clone(), begun);
        Ok(())
    }

    /// Each can be taken once.
    pub async fn take(&self, database: &Database, state: &str) -> Result<Option<(Attempt, Purpose)>> {
        let begun = if database.is_shared() { unshelve(database, state).await? } else { locked(&self.0).remove(state) };
        Ok(begun.filter(|begun| !has_lapsed(begun.at)).map(|begun| (begun.attempt, begun.purpose)))
    }
}

async fn shelve(database: &Database, begun: Begun) -> Result<()> {
    let others = database.shelved_under(SHELF.into()).await?;
    let lapsed = others.iter().take_while(|other| has_lapsed(other.written_at)).count();
    let going = lapsed.max((others.len() + 1).saturating_sub(MOST_WAITING));
    let removals = others.into_iter().take(going).map(|other| database.clear_shelf(other.name));
    futures::future::try_join_all(removals).await?;
    let (name, key) = place_of(&begun.attempt.state)?;
    let text = Secret::new(serde_json::to_string(&begun).map_err(Error::internal)?);
    let sealed = key.seal(&name, &text).map_err(Error::internal)?;
    Ok(database.shelve(name, 0, sealed).await?)
}

async fn unshelve(database: &Database, state: &str) -> Result<Option<Begun>> {
    let (name, key) = place_of(state)?;
    let Some(sealed) = database.shelved(name.clone(), 0).await? else { return Ok(None) };
    let begun = key.open(&name, sealed).ok().and_then(|text| serde_json::from_str(text.expose()).ok());
    let is_first = database.clear_shelf(name).await?;
    Ok(begun.filter(|_| is_first))
}
