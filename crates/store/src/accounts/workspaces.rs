//! A user's workspaces.

use baton_engine::now_ms;
use serde_json::json;

use super::TOPICS;
use crate::audit::{Action, record};
use crate::column::Word;
use crate::query::{Connection, params};
use crate::scope::{SYSTEM_ID, any_scope, load_scope, system_scopes};
use crate::{Database, Error, Language, Result, Store, new_id};

pub(super) const FIRST_WORKSPACE: &str = "Default";

impl Database {
    /// Baton itself in the named workspace, or the first. With a language, one that is missing is made.
    pub async fn operator_store(&self, workspace: Option<String>, new_in: Option<Language>) -> Result<Store> {
        let scope = self.write(move |tx| {
            let sql = "SELECT id FROM workspaces WHERE ?1 IS NULL OR name = ?1 COLLATE NOCASE ORDER BY id LIMIT 1";
            let id = match tx.find_value(sql, [&workspace])? {
                Some(id) => id,
                None => {
                    let language = new_in.ok_or(Error::NotFound("workspace"))?;
                    insert_workspace(tx, workspace.as_deref().unwrap_or(FIRST_WORKSPACE), language)?
                }
            };
            any_scope(tx, &id, SYSTEM_ID)
        });
        Ok(Store::new(self.clone(), scope.await?))
    }
}

impl Store {
    /// The names of this user's workspaces.
    pub async fn workspaces(&self) -> Result<Vec<String>> {
        let sql = "SELECT name FROM workspaces JOIN members ON workspace_id = id WHERE user_id = ?1 ORDER BY id";
        self.read(|db, scope| db.values(sql, [&scope.user_id])).await
    }

    /// This user in each workspace where they are an admin, and how many other workspaces there are.
    pub async fn where_admin(&self) -> Result<(Vec<Self>, usize)> {
        let found = self.read(|db, scope| {
            if scope.is_system() {
                return Ok((system_scopes(db, None)?, 0));
            }
            let sql = "SELECT workspace_id FROM members WHERE user_id = ?1 AND role = 'admin' ORDER BY workspace_id";
            let ids: Vec<String> = db.values(sql, [&scope.user_id])?;
            let all: u32 = db.value("SELECT count(*) FROM workspaces", [])?;
            let scopes = ids.iter().map(|id| load_scope(db, id, &scope.user_id)).collect::<Result<Vec<_>>>()?;
            Ok((scopes, all as usize - ids.len()))
        });
        let (scopes, others) = found.await?;
        let stores = scopes.into_iter().map(|scope| Self::new(self.database().clone(), scope));
        Ok((stores.collect(), others))
    }

    pub async fn add_workspace(&self, name: String) -> Result<()> {
        self.write(TOPICS, move |tx, scope| {
            let id = insert_workspace(tx, &name, scope.language)?;
            tx.run("INSERT INTO members VALUES (?1, ?2, 'admin')", [&id, &scope.user_id])?;
            let created = json!({"name": name});
            record(tx, scope, Action::Created, "workspace", created.clone())?;
            let inside = load_scope(tx, &id, &scope.user_id)?;
            record(tx, &inside, Action::Created, "workspace", created)
        })
        .await
    }

    pub async fn rename_workspace(&self, name: String) -> Result<()> {
        self.write(TOPICS, move |tx, scope| {
            let sql = "UPDATE workspaces SET name = ?2 WHERE id = ?1
                       AND NOT EXISTS (SELECT 1 FROM workspaces WHERE name = ?2 COLLATE NOCASE AND id != ?1)";
            if tx.run_counted(sql, [&scope.workspace_id, &name])? == 0 {
                return Err(Error::Taken("workspace"));
            }
            let details = json!({"change": "renamed", "name": name, "formerly": scope.workspace_name});
            record(tx, scope, Action::SettingChanged, "workspace", details)
        })
        .await
    }
}

pub(super) fn insert_workspace(tx: &Connection, name: &str, language: Language) -> Result<String> {
    let id = new_id();
    let sql = "INSERT INTO workspaces (id, name, language, created_at) VALUES (?1, ?2, ?3, ?4)
                       ON CONFLICT DO NOTHING";
    let added = tx.run_counted(sql, params![id, name, Word(language), now_ms()])?;
    if added == 0 { Err(Error::Taken("workspace")) } else { Ok(id) }
}
