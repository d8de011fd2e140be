//! Who is asking. Only signing in makes a [`Scope`], and only a scope reaches data.

use std::collections::HashMap;
use std::sync::Arc;

use baton_engine::team::Role;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::accounts::ShownPass;
use crate::column::Word;
use crate::error::Found;
use crate::query::{Connection, FromRow, Row, named_params, params};
use crate::{Database, Error, Result};

/// The user id of Baton itself.
pub const SYSTEM_ID: &str = "system";
pub(crate) const SYSTEM_NAME: &str = "Baton";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
pub enum Language {
    #[default]
    #[serde(rename = "en")]
    English,
    #[serde(rename = "zh-CN")]
    Chinese,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scope {
    pub workspace_id: String,
    pub workspace_name: String,
    /// The language of summaries and reasons.
    pub language: Language,
    pub user_id: String,
    pub user_name: String,
    pub role: Role,
    /// The IANA zone of the workspace's days. Without one, they are the computer's.
    pub time_zone: Option<String>,
    /// On a server, the session or token that the user came by.
    pub pass: Option<ShownPass>,
}

impl FromRow for Scope {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            workspace_id: row.get("workspace_id")?,
            workspace_name: row.get("workspace_name")?,
            language: row.word("language")?,
            user_id: row.get("user_id")?,
            user_name: row.get("user_name")?,
            role: row.word("role")?,
            time_zone: row.get("time_zone")?,
            pass: None,
        })
    }
}

impl Scope {
    /// Whether this is Baton itself, doing background work.
    pub fn is_system(&self) -> bool {
        self.user_id == SYSTEM_ID
    }

    /// A changed topic as this user is told of it. `None` for one that has changed for someone else alone.
    pub fn own_topic<'a>(&self, topic: &'a str) -> Option<&'a str> {
        topic.split_once('/').map_or(Some(topic), |(name, user_id)| (user_id == self.user_id).then_some(name))
    }

    /// For a ticket's history, where the change is really a customer's or a helpdesk's.
    pub(crate) fn speaking_as(&self, name: Option<&String>) -> Self {
        Self { user_id: String::new(), user_name: name.cloned().unwrap_or_default(), ..self.clone() }
    }

    /// For what a rule or the clock does, whoever's work has set it off.
    pub(crate) fn as_baton(&self) -> Self {
        Self { user_id: SYSTEM_ID.into(), user_name: SYSTEM_NAME.into(), ..self.clone() }
    }
}

struct TopicRevision {
    workspace_id: String,
    topic: String,
    revision: i64,
}

impl FromRow for TopicRevision {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { workspace_id: row.get("workspace_id")?, topic: row.get("topic")?, revision: row.get("revision")? })
    }
}

/// The database as one user in one workspace sees it.
#[derive(Clone)]
pub struct Store {
    database: Database,
    scope: Arc<Scope>,
}

pub(crate) fn load_scope(db: &Connection, workspace_id: &str, user_id: &str) -> Result<Scope> {
    let sql = "SELECT workspace_id, w.name AS workspace_name, language, time_zone,
            user_id, u.name AS user_name, role
        FROM members JOIN workspaces w ON w.id = workspace_id JOIN users u ON u.id = user_id
        WHERE workspace_id = ?1 AND user_id = ?2";
    db.find(sql, [workspace_id, user_id]).found("user")
}

/// Baton itself in each workspace, or in the one of that id.
pub(crate) fn system_scopes(db: &Connection, workspace_id: Option<&str>) -> Result<Vec<Scope>> {
    let sql = "SELECT id AS workspace_id, name AS workspace_name, language, time_zone,
            :id AS user_id, :name AS user_name, 'admin' AS role
        FROM workspaces WHERE :workspace IS NULL OR id = :workspace ORDER BY id";
    db.all(sql, named_params! {":id": SYSTEM_ID, ":name": SYSTEM_NAME, ":workspace": workspace_id})
}

/// A member's scope, or Baton's own.
pub(crate) fn any_scope(db: &Connection, workspace_id: &str, user_id: &str) -> Result<Scope> {
    match user_id {
        SYSTEM_ID => system_scopes(db, Some(workspace_id))?.pop().ok_or(Error::NotFound("workspace")),
        _ => load_scope(db, workspace_id, user_id),
    }
}

impl Database {
    /// How often each topic has changed, by workspace id and topic.
    pub async fn revisions(&self) -> Result<HashMap<(String, String), i64>> {
        let topics: Vec<TopicRevision> = self.read(|db| db.all("SELECT * FROM changes", [])).await?;
        Ok(topics.into_iter().map(|row| ((row.workspace_id, row.topic), row.revision)).collect())
    }

    /// Every workspace, as Baton itself works in it.
    pub async fn system_stores(&self) -> Result<Vec<Store>> {
        let scopes = self.read(|db| system_scopes(db, None)).await?;
        Ok(scopes.into_iter().map(|scope| Store::new(self.clone(), scope)).collect())
    }
}

impl Store {
    pub(crate) fn new(database: Database, scope: Scope) -> Self {
        Self { database, scope: Arc::new(scope) }
    }

    pub fn scope(&self) -> &Scope {
        &self.scope
    }

    pub fn database(&self) -> &Database {
        &self.database
    }

    /// The same user and workspace, with the names, language and role that they have now.
    pub async fn refreshed(&self) -> Result<Self> {
        let scope = self.read(|db, scope| {
            Ok(Scope { pass: scope.pass.clone(), ..any_scope(db, &scope.workspace_id, &scope.user_id)? })
        });
        Ok(Self::new(self.database.clone(), scope.await?))
    }

    pub async fn set_language(&self, language: Language) -> Result<()> {
        self.write(&["session"], move |tx, scope| {
            tx.run("UPDATE workspaces SET language = ?2 WHERE id = ?1", params![scope.workspace_id, Word(language)])
        })
        .await
    }

    /// How often each topic has changed in this workspace, by any process.
    pub async fn revisions(&self) -> Result<HashMap<String, i64>> {
        self.read(|db, scope| {
            let sql = "SELECT * FROM changes WHERE workspace_id = ?1";
            let topics: Vec<TopicRevision> = db.all(sql, [&scope.workspace_id])?;
            Ok(topics.into_iter().map(|row| (row.topic, row.revision)).collect())
        })
        .await
    }

    pub(crate) async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection, &Scope) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let scope = self.scope.clone();
        self.database.read(move |db| query(db, &scope)).await
    }

    /// One transaction. `topics` are the groups of API calls whose answers it makes stale.
    pub(crate) async fn write<T: Send + 'static>(
        &self,
        topics: &'static [&'static str],
        change: impl FnOnce(&Connection, &Scope) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let scope = self.scope.clone();
        self.database
            .write(move |tx| {
                let value = change(tx, &scope)?;
                topics.iter().try_for_each(|topic| touch(tx, &scope.workspace_id, topic))?;
                Ok(value)
            })
            .await
    }
}

/// Tells every window of that workspace that the topic's answers are stale.
pub(crate) fn touch(tx: &Connection, workspace_id: &str, topic: &str) -> Result<()> {
    let sql = "INSERT INTO changes VALUES (?1, ?2, 1)
               ON CONFLICT (workspace_id, topic) DO UPDATE SET revision = changes.revision + 1";
    tx.run(sql, [workspace_id, topic])
}

/// As [`touch`], for one user's windows.
pub(crate) fn touch_for(tx: &Connection, workspace_id: &str, user_id: &str, topic: &str) -> Result<()> {
    touch(tx, workspace_id, &format!("{topic}/{user_id}"))
}
