//! Users, roles, workspaces and passwords.

use argon2::{Argon2, PasswordHasher, PasswordVerifier};
use baton_adapters::Secret;
use baton_engine::team::Role;
use baton_runtime::input::ByName;
use baton_store::accounts::{Member, PasswordCheck};
use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use crate::{Error, ErrorKind, Fault, Result, Session};

pub use crate::released::accounts::*;

const SHORTEST_PASSWORD: usize = 8;
const LONGEST_NAME: usize = 80;

#[derive(Clone, Default, Deserialize, TS, JsonSchema)]
pub struct Credentials {
    pub user: Option<String>,
    pub workspace: Option<String>,
    pub password: Option<Secret>,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct NewMember {
    pub name: String,
    pub role: Role,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct RoleChange {
    pub id: String,
    /// Absent to take the user out of this workspace.
    pub role: Option<Role>,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct NewPassword {
    pub id: String,
    pub password: Secret,
    /// Needed to change one's own.
    pub current: Option<Secret>,
}

pub(crate) fn checked_name(name: &str) -> Result<String> {
    match name.trim() {
        name if (1..=LONGEST_NAME).contains(&name.chars().count()) && !name.contains(char::is_control) => {
            Ok(name.into())
        }
        _ => Err(Error::bad_input(Fault::NameLength { most: LONGEST_NAME })),
    }
}

pub(crate) fn password_check(password: Secret) -> PasswordCheck {
    Box::new(move |hash| Argon2::default().verify_password(password.expose().as_bytes(), hash).is_ok())
}

pub(crate) async fn list(session: &Session, (): ()) -> Result<Vec<Member>> {
    Ok(session.store.members().await?)
}

pub(crate) async fn add(session: &Session, NewMember { name, role }: NewMember) -> Result<String> {
    session.refuse_if_hosted(Fault::JoinByInvitation)?;
    Ok(session.store.add_member(checked_name(&name)?, role).await?)
}

pub(crate) async fn set_role(session: &Session, RoleChange { id, role }: RoleChange) -> Result<()> {
    Ok(session.store.set_role(id, role).await?)
}

pub(crate) async fn rename(session: &Session, ByName { name }: ByName) -> Result<()> {
    Ok(session.store.rename_user(checked_name(&name)?).await?)
}

/// An admin's first password switches sign-in on.
pub(crate) async fn set_password(session: &Session, NewPassword { id, password, current }: NewPassword) -> Result<()> {
    let hash = hash_new(password).await?;
    let scope = session.scope();
    let database = session.store.database();
    if id != scope.user_id {
        session.require(Role::Admin)?;
    } else if database.sign_in_options().await?.sign_in {
        let check = password_check(current.unwrap_or_else(|| Secret::new("")));
        database.check_password(Some(scope.user_name.clone()), check).await?;
    }
    Ok(session.store.set_password_hash(id, hash).await?)
}

pub(crate) async fn hash_new(password: Secret) -> Result<String> {
    if password.expose().chars().count() < SHORTEST_PASSWORD {
        return Err(Error::new(ErrorKind::ShortPassword, Fault::ShortPassword { least: SHORTEST_PASSWORD }));
    }
    let hashing = move || Argon2::default().hash_password(password.expose().as_bytes()).map(|hash| hash.to_string());
    tokio::task::spawn_blocking(hashing).await?.map_err(Error::internal)
}

/// `baton user add`. A member who has no password yet is given this one. Returns the role that they have.
pub async fn add_with_password(session: &Session, name: &str, role: Option<Role>, password: Secret) -> Result<Role> {
    session.require(Role::Admin)?;
    let store = &session.store;
    let name = checked_name(name)?;
    let hash = hash_new(password).await?;
    if store.database().has_password(name.clone()).await? == Some(true) {
        return Err(baton_store::Error::Taken("user").into());
    }
    let member = store.members().await?.into_iter().find(|member| member.name.eq_ignore_ascii_case(&name));
    let role = match (store.database().sign_in_options().await?.sign_in, role) {
        (false, None | Some(Role::Admin)) => Role::Admin,
        (false, Some(_)) => return Err(baton_store::Error::LastAdmin.into()),
        (true, role) => role.or(member.as_ref().map(|member| member.role)).unwrap_or(Role::Support),
    };
    let id = match member {
        Some(member) if member.role == role => member.id,
        Some(member) => store.set_role(member.id.clone(), Some(role)).await.map(|()| member.id)?,
        None => store.add_member(name, role).await?,
    };
    store.set_password_hash(id, hash).await?;
    Ok(role)
}

pub(crate) async fn switch_sign_in_off(session: &Session, (): ()) -> Result<()> {
    session.refuse_if_hosted(Fault::SignInStaysOn)?;
    Ok(session.store.switch_sign_in_off().await?)
}

pub(crate) async fn workspaces(session: &Session, (): ()) -> Result<Vec<String>> {
    Ok(session.store.workspaces().await?)
}

pub(crate) async fn add_workspace(session: &Session, ByName { name }: ByName) -> Result<()> {
    Ok(session.store.add_workspace(checked_name(&name)?).await?)
}

pub(crate) async fn rename_workspace(session: &Session, ByName { name }: ByName) -> Result<()> {
    Ok(session.store.rename_workspace(checked_name(&name)?).await?)
}
