//! A server's sessions and API tokens. Only their hashes are stored.

use baton_engine::now_ms;
use baton_engine::team::Role;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::sign_in::own_workspace;
use crate::audit::{Action, record};
use crate::column::Word;
use crate::error::Found;
use crate::query::{Connection, FromRow, Row, named_params, params};
use crate::scope::load_scope;
use crate::tickets::Hash;
use crate::{Database, Error, Result, Scope, Store, new_id};

const TOPICS: &[&str] = &["access"];
/// A session ends when it has not been used for this long.
const SESSION_LIFE_MS: i64 = 30 * 24 * 60 * 60 * 1000;
/// Noting every use would make a write of each read.
const USE_NOTED_EVERY_MS: i64 = 10 * 60 * 1000;
const LIVE: &str = "(kind != 'session' OR used_at > :since)";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PassKind {
    /// Of a person who signed in. It opens each of their workspaces.
    Session,
    /// It has its user's role, in one workspace.
    Api,
    /// It only hands in tickets, and reads them by their id.
    Intake,
}

#[derive(Clone, Debug)]
pub struct ShownPass {
    pub id: String,
    pub kind: PassKind,
}

#[derive(Debug, Serialize, TS, JsonSchema)]
pub struct Pass {
    pub id: String,
    pub kind: PassKind,
    /// A token's name, or a session's user agent.
    pub name: String,
    pub user_id: String,
    pub user_name: String,
    #[serde(skip)]
    workspace_id: String,
    pub created_at: i64,
    /// To ten minutes.
    pub used_at: i64,
    /// The one that this call came by.
    pub is_current: bool,
}

impl FromRow for Pass {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            kind: row.word("kind")?,
            name: row.get("name")?,
            user_id: row.get("user_id")?,
            user_name: row.get("user_name")?,
            workspace_id: row.get("workspace_id")?,
            created_at: row.get("created_at")?,
            used_at: row.get("used_at")?,
            is_current: row.get("is_current")?,
        })
    }
}

const SELECT: &str = "SELECT p.*, u.name AS user_name, p.id IS NOT DISTINCT FROM :current AS is_current
    FROM passes p JOIN users u ON u.id = user_id";

impl Database {
    /// The holder of a pass, with the role that they have now: in the workspace of that name or id, or else its own.
    pub async fn holder_of(&self, hash: Hash, workspace: Option<String>) -> Result<Store> {
        let found = self.read(move |db| {
            let values = named_params! {":current": "", ":hash": hash, ":since": now_ms() - SESSION_LIFE_MS};
            let pass: Option<Pass> = db.find(&format!("{SELECT} WHERE hash = :hash AND {LIVE}"), values)?;
            let pass = pass.ok_or(Error::SignInNeeded)?;
            let asked = workspace.as_ref().unwrap_or(&pass.workspace_id);
            let workspace_id = own_workspace(db, &pass.user_id, Some(asked))?;
            if pass.kind != PassKind::Session && workspace_id != pass.workspace_id {
                return Err(Error::NotFound("workspace"));
            }
            Ok((load_scope(db, &workspace_id, &pass.user_id)?, pass))
        });
        let (scope, Pass { id, kind, used_at, .. }) = found.await?;
        if used_at < now_ms() - USE_NOTED_EVERY_MS {
            let id = id.clone();
            // A full disk must not keep people from reading.
            self.write(move |tx| tx.run("UPDATE passes SET used_at = ?2 WHERE id = ?1", (id, now_ms()))).await.ok();
        }
        Ok(Store::new(self.clone(), Scope { pass: Some(ShownPass { id, kind }), ..scope }))
    }
}

impl Store {
    pub async fn add_pass(&self, kind: PassKind, name: String, hash: Hash) -> Result<()> {
        self.write(TOPICS, move |tx, scope| {
            let now = now_ms();
            tx.run(&format!("DELETE FROM passes WHERE NOT {LIVE}"), named_params! {":since": now - SESSION_LIFE_MS})?;
            let id = new_id();
            if kind != PassKind::Session {
                if passes(tx, scope)?.iter().any(|pass| pass.user_id == scope.user_id && pass.name == name) {
                    return Err(Error::Taken("token"));
                }
                record(tx, scope, Action::Created, "token", json!({"name": name, "id": id}))?;
            }
            let values = params![id, hash, scope.user_id, scope.workspace_id, Word(kind), name, now];
            tx.run("INSERT INTO passes VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?7)", values)
        })
        .await
    }

    /// One's own, and for an admin also the members' that were made in this workspace. Newest first.
    pub async fn passes(&self) -> Result<Vec<Pass>> {
        self.read(passes).await
    }

    pub async fn revoke_pass(&self, id: String) -> Result<()> {
        self.write(TOPICS, move |tx, scope| {
            let pass = Ok(passes(tx, scope)?.into_iter().find(|pass| pass.id == id)).found("token")?;
            tx.run("DELETE FROM passes WHERE id = ?1", [&id])?;
            match pass.kind {
                PassKind::Session if pass.is_current => Ok(()),
                PassKind::Session => record(tx, scope, Action::Deleted, "session", json!({"name": pass.user_name})),
                _ => record(tx, scope, Action::Deleted, "token", json!({"name": pass.name, "id": id})),
            }
        })
        .await
    }

    /// Makes the workspace of that name the one that this session opens in.
    pub async fn move_session(&self, workspace: String) -> Result<()> {
        self.write(&[], move |tx, scope| {
            let workspace_id = own_workspace(tx, &scope.user_id, Some(&workspace))?;
            let sql = "UPDATE passes SET workspace_id = ?2 WHERE id = ?1 AND kind = 'session'";
            tx.run(sql, params![pass_id(scope), workspace_id])
        })
        .await
    }
}

pub(super) fn pass_id(scope: &Scope) -> Option<&str> {
    scope.pass.as_ref().map(|pass| pass.id.as_str())
}

fn passes(db: &Connection, scope: &Scope) -> Result<Vec<Pass>> {
    let sql = format!(
        "{SELECT} WHERE {LIVE}
        AND iif(workspace_id = :workspace, user_id = :user OR :admin, user_id = :user AND kind = 'session')
        ORDER BY p.id DESC"
    );
    let values = named_params! {
        ":current": pass_id(scope),
        ":since": now_ms() - SESSION_LIFE_MS,
        ":workspace": scope.workspace_id,
        ":user": scope.user_id,
        ":admin": scope.role == Role::Admin,
    };
    db.all(&sql, values)
}
