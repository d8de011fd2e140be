//! Who belongs to a workspace, in which role, and their passwords.

use baton_engine::team::Role;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

use super::TOPICS;
use super::passes::pass_id;
use super::sign_in::{insert_user, sign_in_is_on, user_named};
use crate::audit::{Action, record};
use crate::column::Word;
use crate::query::{Connection, FromRow, Row, params};
use crate::rules::members::{Membership, Roster};
use crate::scope::load_scope;
use crate::{Error, Result, Scope, Store};

#[derive(Debug, Serialize, TS, JsonSchema)]
pub struct Member {
    pub id: String,
    pub name: String,
    pub role: Role,
    pub has_password: bool,
}

impl FromRow for Member {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            name: row.get("name")?,
            role: row.word("role")?,
            has_password: row.get("has_password")?,
        })
    }
}

impl FromRow for Membership {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            workspace_id: row.get("workspace_id")?,
            user_id: row.get("user_id")?,
            role: row.word("role")?,
            can_sign_in: row.get("can_sign_in")?,
        })
    }
}

impl Store {
    pub async fn members(&self) -> Result<Vec<Member>> {
        self.read(members).await
    }

    /// Adds the user of that name, who is made if new, and returns their id.
    pub async fn add_member(&self, name: String, role: Role) -> Result<String> {
        self.write(TOPICS, move |tx, scope| {
            let known = user_named(tx, Some(&name))?;
            if let Some(id) = &known
                && load_roster(tx)?.allow_joining(scope, id)?.loses_password
            {
                end_ways_in(tx, id)?;
            }
            let id = match known {
                Some(id) => id,
                None => insert_user(tx, &name)?,
            };
            join(tx, scope, &id, role)?;
            Ok(id)
        })
        .await
    }

    /// No role takes the user out of this workspace.
    pub async fn set_role(&self, id: String, role: Option<Role>) -> Result<()> {
        self.write(TOPICS, move |tx, scope| {
            let name = member_name(tx, scope, &id)?;
            load_roster(tx)?.allow_role(&scope.workspace_id, &id, role)?;
            tx.run("DELETE FROM members WHERE workspace_id = ?1 AND user_id = ?2", [&scope.workspace_id, &id])?;
            if let Some(role) = role {
                tx.run("INSERT INTO members VALUES (?1, ?2, ?3)", params![scope.workspace_id, id, Word(role)])?;
            } else {
                tx.run("DELETE FROM passes WHERE workspace_id = ?1 AND user_id = ?2", [&scope.workspace_id, &id])?;
            }
            let change = if role.is_some() { "changed" } else { "removed" };
            let details = json!({"change": change, "name": name, "role": role, "id": id});
            record(tx, scope, Action::UserChanged, "user", details)
        })
        .await
    }

    pub async fn rename_user(&self, name: String) -> Result<()> {
        self.write(TOPICS, move |tx, scope| {
            let sql = "UPDATE users SET name = ?2
                       WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM users WHERE name = ?2 COLLATE NOCASE AND id != ?1)";
            if tx.run_counted(sql, [&scope.user_id, &name])? == 0 {
                return Err(Error::Taken("user"));
            }
            let details = json!({"change": "renamed", "name": name, "formerly": scope.user_name, "id": scope.user_id});
            record(tx, scope, Action::UserChanged, "user", details)
        })
        .await
    }

    /// The first password switches sign-in on, and makes whoever sets it an admin of every workspace.
    pub async fn set_password_hash(&self, id: String, hash: String) -> Result<()> {
        self.write(TOPICS, move |tx, scope| {
            member_name(tx, scope, &id)?;
            let change = load_roster(tx)?.allow_password(scope, &id)?;
            if change.makes_admin_everywhere {
                tx.run("DELETE FROM members WHERE user_id = ?1", [&id])?;
                tx.run("INSERT INTO members SELECT id, ?1, 'admin' FROM workspaces", [&id])?;
            }
            if id == scope.user_id {
                let sql = "DELETE FROM passes WHERE user_id = ?1 AND kind = 'session' AND id IS DISTINCT FROM ?2";
                tx.run(sql, params![id, pass_id(scope)])?;
            } else {
                end_ways_in(tx, &id)?;
            }
            store_password(tx, scope, &id, &hash)
        })
        .await
    }

    pub async fn switch_sign_in_off(&self) -> Result<()> {
        self.write(TOPICS, |tx, scope| {
            load_roster(tx)?.require_admin_everywhere(scope)?;
            tx.run_script("UPDATE users SET password_hash = NULL; DELETE FROM identities; DELETE FROM passes")?;
            record(tx, scope, Action::SettingChanged, "sign_in", json!({"on": false}))
        })
        .await
    }

    /// For what reaches beyond one workspace, such as a backup. Without sign-in, anyone can enter anywhere.
    pub async fn require_admin_everywhere(&self) -> Result<()> {
        self.read(|db, scope| load_roster(db)?.allow_reaching_every_workspace(scope)).await
    }
}

pub(crate) fn members(db: &Connection, scope: &Scope) -> Result<Vec<Member>> {
    let sql = "SELECT id, name, role, password_hash IS NOT NULL AS has_password
        FROM users JOIN members ON user_id = id WHERE workspace_id = ?1 ORDER BY id";
    db.all(sql, [&scope.workspace_id])
}

pub(super) fn join(tx: &Connection, by: &Scope, id: &str, role: Role) -> Result<()> {
    tx.run("INSERT INTO members VALUES (?1, ?2, ?3)", params![by.workspace_id, id, Word(role)])?;
    let details = json!({"change": "added", "name": member_name(tx, by, id)?, "role": role, "id": id});
    record(tx, by, Action::UserChanged, "user", details)
}

pub(super) fn store_password(tx: &Connection, by: &Scope, id: &str, hash: &str) -> Result<()> {
    tx.run("UPDATE users SET password_hash = ?2, failed_sign_ins = 0, next_sign_in_at = 0 WHERE id = ?1", [id, hash])?;
    tx.run("DELETE FROM links WHERE purpose ->> 'user_id' = ?1", [id])?;
    record(tx, by, Action::UserChanged, "password", json!({"name": member_name(tx, by, id)?, "id": id}))
}

/// For an account that may have been in other hands.
pub(super) fn end_ways_in(tx: &Connection, id: &str) -> Result<()> {
    tx.run("UPDATE users SET password_hash = NULL WHERE id = ?1", [id])?;
    tx.run("DELETE FROM identities WHERE user_id = ?1", [id])?;
    tx.run("DELETE FROM passes WHERE user_id = ?1", [id])
}

fn member_name(db: &Connection, scope: &Scope, id: &str) -> Result<String> {
    Ok(load_scope(db, &scope.workspace_id, id)?.user_name)
}

pub(super) fn load_roster(db: &Connection) -> Result<Roster> {
    let sql = "SELECT workspace_id, user_id, role,
            password_hash IS NOT NULL OR id IN (SELECT user_id FROM identities) AS can_sign_in
        FROM members JOIN users ON id = user_id";
    Ok(Roster { sign_in_is_on: sign_in_is_on(db)?, memberships: db.all(sql, [])? })
}
