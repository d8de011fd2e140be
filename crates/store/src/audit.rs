//! The append-only record of who did what. Entries hold ids, counts and the names of things, never a customer's text.

use baton_engine::now_ms;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::column::{Json, Word};
use crate::query::{Connection, FromRow, Row, named_params, params};
use crate::scope::touch;
use crate::{Result, Scope, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "AuditAction")]
#[schemars(rename = "AuditAction")]
pub enum Action {
    SignedIn,
    SignInFailed,
    Published,
    Approved,
    Rejected,
    /// A person allowed a team file to start programs or receive secrets.
    Trusted,
    /// A tool that can change something outside Baton was started.
    ToolCalled,
    Sent,
    Exported,
    Deleted,
    CustomerForgotten,
    SettingChanged,
    UserChanged,
    BackedUp,
    /// A backup was laid ready, to be restored at the next start.
    RestorePlanned,
    RestoreCancelled,
    Restored,
    Created,
}

/// Records inside the transaction of the write itself, so that neither is stored without the other. `subject` is the
/// kind of thing acted on, such as `chat`; `details` says which, and what was done to it.
pub(crate) fn record(tx: &Connection, scope: &Scope, action: Action, subject: &str, details: Value) -> Result<()> {
    let sql = "INSERT INTO audit (workspace_id, at, user_id, user_name, action, subject, details)
        VALUES (:workspace, :now, :user_id, :user_name, :action, :subject, :details)";
    let values = named_params! {
        ":workspace": scope.workspace_id,
        ":now": now_ms(),
        ":user_id": scope.user_id,
        ":user_name": scope.user_name,
        ":action": Word(action),
        ":subject": subject,
        ":details": Json(details),
    };
    tx.run(sql, values)?;
    touch(tx, &scope.workspace_id, "audit")
}

#[derive(Debug, Serialize, TS, JsonSchema)]
pub struct AuditEntry {
    pub id: i64,
    pub at: i64,
    pub user_name: String,
    pub action: Action,
    pub subject: String,
    /// JSON text.
    pub details: String,
}

impl FromRow for AuditEntry {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            at: row.get("at")?,
            user_name: row.get("user_name")?,
            action: row.word("action")?,
            subject: row.get("subject")?,
            details: row.get("details")?,
        })
    }
}

impl Store {
    /// Newest first, up to `limit` of those that `wanted` lets through.
    pub async fn find_audit_entries(
        &self,
        action: Option<Action>,
        limit: u32,
        wanted: impl Fn(&AuditEntry) -> bool + Send + 'static,
    ) -> Result<Vec<AuditEntry>> {
        self.read(move |db, scope| {
            let sql = "SELECT id, at, user_name, action, subject, details FROM audit
                       WHERE workspace_id = ?1 AND (?2 IS NULL OR action = ?2) AND id < ?3 ORDER BY id DESC LIMIT 1000";
            let limit = limit as usize;
            let (mut found, mut before) = (Vec::new(), i64::MAX);
            while found.len() < limit {
                let page: Vec<AuditEntry> = db.all(sql, params![scope.workspace_id, action.map(Word), before])?;
                let Some(last) = page.last() else { break };
                before = last.id;
                found.extend(page.into_iter().filter(&wanted).take(limit - found.len()));
            }
            Ok(found)
        })
        .await
    }

    /// The files that backups were written to or restored from, in whichever workspace, and this one's exports.
    pub async fn copies_made(&self) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT details ->> 'path' FROM audit WHERE details ->> 'path' IS NOT NULL AND (
            subject = 'database' OR workspace_id = ?1 AND action = 'exported' AND subject NOT IN ('team', 'audit'))";
        self.read(|db, scope| db.values(sql, [&scope.workspace_id])).await
    }

    /// Records something that is no write of its own, such as an export.
    pub async fn audit(&self, action: Action, subject: &'static str, details: Value) -> Result<()> {
        self.write(&[], move |tx, scope| record(tx, scope, action, subject, details)).await
    }
}
