//! Making and using the links that let someone in once.

use baton_adapters::Secret;
use baton_engine::team::Role;
use baton_runtime::hosting;
use baton_runtime::input::ById;
use baton_store::accounts::{Link, LinkPurpose, Proof};
use baton_store::tickets::Hash;
use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use super::{hash_of, new_token, require_person};
use crate::accounts::{self, NewMember};
use crate::{Baton, Error, ErrorKind, Fault, Result, Session};

/// The token follows the `#`, so that no server or proxy logs it.
pub const JOIN_PATH: &str = "/#/join/";

#[derive(Deserialize, TS, JsonSchema)]
pub struct LinkToken {
    pub token: Secret,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct Acceptance {
    pub token: Secret,
    /// For an invitation.
    #[serde(default)]
    pub name: String,
    /// A new one, or that of the account which has that name.
    pub password: Option<Secret>,
}

/// Returns the link, which is never shown again. Off a server, it needs `address` or a desk that has been served.
pub async fn make(session: &Session, purpose: LinkPurpose, address: Option<String>) -> Result<String> {
    let address = address.or(hosting::served_at(session.config(), session.store.database()).await?);
    let address = address.ok_or_else(|| Error::new(ErrorKind::Forbidden, Fault::NeedsServer))?;
    let token = new_token("")?;
    session.store.add_link(purpose, hash_of(&token)).await?;
    Ok(format!("{address}{JOIN_PATH}{}", token.expose()))
}

pub async fn invite(session: &Session, NewMember { name, role }: NewMember) -> Result<String> {
    session.require(Role::Admin)?;
    let name = accounts::checked_name(&name)?;
    if session.store.members().await?.iter().any(|member| member.name.eq_ignore_ascii_case(&name)) {
        return Err(baton_store::Error::Taken("user").into());
    }
    make(session, LinkPurpose::Invitation { name, role }, None).await
}

pub(crate) async fn for_password(session: &Session, ById { id }: ById) -> Result<String> {
    require_person(session)?;
    make(session, LinkPurpose::Password { user_id: id }, None).await
}

pub(crate) async fn for_device(session: &Session, (): ()) -> Result<String> {
    require_person(session)?;
    make(session, LinkPurpose::Device, None).await
}

pub(crate) async fn list(session: &Session, (): ()) -> Result<Vec<Link>> {
    Ok(session.store.links().await?)
}

pub(crate) async fn withdraw(session: &Session, ById { id }: ById) -> Result<()> {
    Ok(session.store.withdraw_link(id).await?)
}

pub(super) fn explained(error: baton_store::Error) -> Error {
    match error {
        baton_store::Error::NotFound("link") => Error::new(ErrorKind::LinkUsed, Fault::LinkUsed),
        baton_store::Error::Taken("member") => Error::bad_input(Fault::AlreadyMember),
        baton_store::Error::Taken("identity") => Error::new(ErrorKind::SingleSignOn, Fault::IdentityTaken),
        baton_store::Error::Taken("user") | baton_store::Error::WrongPassword => Error::bad_input(Fault::NameIsTaken),
        other => other.into(),
    }
}

/// What a link is for. It is not used up by this.
pub async fn read(baton: &Baton, token: &Secret) -> Result<Link> {
    read_by_hash(baton, hash_of(token)).await
}

pub(super) async fn read_by_hash(baton: &Baton, hash: Hash) -> Result<Link> {
    baton.database.link(hash).await.map_err(explained)
}

pub async fn accept(baton: &Baton, Acceptance { token, name, password }: Acceptance) -> Result<Session> {
    let database = &baton.database;
    let password = password.unwrap_or_else(|| Secret::new(""));
    let proof = match read(baton, &token).await?.purpose {
        LinkPurpose::Device => Proof::Nothing,
        LinkPurpose::Password { .. } => Proof::NewPassword { name, hash: accounts::hash_new(password).await? },
        LinkPurpose::Invitation { .. } => {
            let name = accounts::checked_name(&name)?;
            if database.has_password(name.clone()).await?.is_some() {
                let checked = database.check_password(Some(name), accounts::password_check(password)).await;
                Proof::Account { id: checked.map_err(explained)? }
            } else {
                Proof::NewPassword { name, hash: accounts::hash_new(password).await? }
            }
        }
    };
    Ok(baton.session_on(database.redeem(hash_of(&token), proof).await.map_err(explained)?))
}
