//! Who a single sign-on provider's subjects are. An account is never matched by a name or a mail address.

use serde_json::json;

use super::TOPICS;
use crate::audit::{Action, record};
use crate::query::Connection;
use crate::{Database, Error, Result, Scope, Store};

#[derive(Clone)]
pub struct Identity {
    pub issuer: String,
    pub subject: String,
}

impl Database {
    /// `None` for one that belongs to no member.
    pub async fn sign_in_as(&self, identity: Identity) -> Result<Option<Store>> {
        let Some(user_id) = self.read(move |db| owner_of(db, &identity)).await? else { return Ok(None) };
        match self.admit(user_id, None).await {
            Err(Error::NotFound(_)) => Ok(None),
            admitted => admitted.map(Some),
        }
    }
}

impl Store {
    pub async fn connect_identity(&self, identity: Identity) -> Result<()> {
        self.write(TOPICS, move |tx, scope| connect(tx, scope, &identity)).await
    }

    /// The ids of the members who can come in by single sign-on.
    pub async fn members_with_identity(&self) -> Result<Vec<String>> {
        let sql = "SELECT user_id FROM identities JOIN members USING (user_id) WHERE workspace_id = ?1";
        self.read(|db, scope| db.values(sql, [&scope.workspace_id])).await
    }
}

pub(super) fn owner_of(db: &Connection, Identity { issuer, subject }: &Identity) -> Result<Option<String>> {
    db.find_value("SELECT user_id FROM identities WHERE issuer = ?1 AND subject = ?2", [issuer, subject])
}

/// It takes the place of the user's earlier one.
pub(super) fn connect(tx: &Connection, scope: &Scope, identity: &Identity) -> Result<()> {
    if owner_of(tx, identity)?.is_some_and(|owner| owner != scope.user_id) {
        return Err(Error::Taken("identity"));
    }
    tx.run("DELETE FROM identities WHERE user_id = ?1", [&scope.user_id])?;
    tx.run("INSERT INTO identities VALUES (?1, ?2, ?3)", [&identity.issuer, &identity.subject, &scope.user_id])?;
    record(tx, scope, Action::UserChanged, "single_sign_on", json!({"name": scope.user_name}))
}
