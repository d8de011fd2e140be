//! The ways into a server: sessions, API tokens, links and single sign-on.

pub mod links;
pub mod single_sign_on;
mod waiting;

use baton_adapters::Secret;
use baton_adapters::crypto::random_token;
use baton_runtime::input::ById;
use baton_store::accounts::{Pass, PassKind};
use baton_store::tickets::Hash;
use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use crate::accounts::{self, Credentials};
use crate::{Baton, Error, ErrorKind, Fault, Result, Session};

const LONGEST_AGENT: usize = 200;

#[derive(Deserialize, TS, JsonSchema)]
pub struct NewToken {
    pub name: String,
    /// It can only hand in tickets, and read them by their id.
    #[serde(default)]
    pub intake_only: bool,
}

/// A token is 256 random bits, so a fast hash is enough.
fn hash_of(token: &Secret) -> Hash {
    baton_store::hash(&[token.expose().as_bytes()])
}

fn new_token(prefix: &str) -> Result<Secret> {
    Ok(Secret::new(format!("{prefix}{}", random_token().map_err(Error::internal)?)))
}

/// Whoever holds this session or API token, in the workspace of that name or id, or else in its own.
pub async fn holder_of(baton: &Baton, token: &Secret, workspace: Option<String>) -> Result<Session> {
    holder_by_hash(baton, hash_of(token), workspace).await
}

async fn holder_by_hash(baton: &Baton, hash: Hash, workspace: Option<String>) -> Result<Session> {
    match baton.database.holder_of(hash, workspace).await {
        Err(baton_store::Error::SignInNeeded) => Err(Error::new(ErrorKind::SignedOut, Fault::SignedOut)),
        found => Ok(baton.session_on(found?)),
    }
}

/// Unlike [`Baton::enter`], it lets nobody in without a name and a password.
pub async fn sign_in(baton: &Baton, Credentials { user, workspace, password }: Credentials) -> Result<Session> {
    let (user, password) = user.zip(password).ok_or(baton_store::Error::WrongPassword)?;
    let user = accounts::checked_name(&user).map_err(|_| baton_store::Error::WrongPassword)?;
    Ok(baton.session_on(baton.database.sign_in(Some(user), workspace, accounts::password_check(password)).await?))
}

/// The token of a new session for someone who has just shown who they are.
pub async fn open_session(session: &Session, user_agent: &str) -> Result<Secret> {
    let token = new_token("baton_")?;
    session.store.add_pass(PassKind::Session, baton_engine::clip(user_agent, LONGEST_AGENT), hash_of(&token)).await?;
    Ok(token)
}

pub async fn close_session(session: &Session) -> Result<()> {
    let Some(pass) = session.scope().pass.as_ref().filter(|pass| pass.kind == PassKind::Session) else { return Ok(()) };
    Ok(session.store.revoke_pass(pass.id.clone()).await?)
}

pub async fn switch_workspace(session: &Session, name: String) -> Result<()> {
    require_person(session)?;
    Ok(session.store.move_session(name).await?)
}

/// A token must not make itself a way in that outlasts it, or that opens other workspaces.
fn require_person(session: &Session) -> Result<()> {
    match &session.scope().pass {
        Some(pass) if pass.kind == PassKind::Session => Ok(()),
        Some(_) => Err(Error::new(ErrorKind::Forbidden, Fault::NeedsSession)),
        None => Err(Error::new(ErrorKind::Forbidden, Fault::NeedsServer)),
    }
}

pub(crate) async fn passes(session: &Session, (): ()) -> Result<Vec<Pass>> {
    Ok(session.store.passes().await?)
}

/// Returns the token, which is never shown again.
pub(crate) async fn add_token(session: &Session, NewToken { name, intake_only }: NewToken) -> Result<String> {
    require_person(session)?;
    let token = new_token("baton_")?;
    let kind = if intake_only { PassKind::Intake } else { PassKind::Api };
    session.store.add_pass(kind, accounts::checked_name(&name)?, hash_of(&token)).await?;
    Ok(token.expose().to_owned())
}

pub(crate) async fn revoke(session: &Session, ById { id }: ById) -> Result<()> {
    Ok(session.store.revoke_pass(id).await?)
}
