//! Imported history, the review of its labels, and how the classifier has done in the inbox.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

use crate::audit::{Action, record};
use crate::error::Found;
use crate::query::{FromRow, Row, named_params};
use crate::rows::{Cell, StoredRow, put_row};
use crate::upkeep::{example_key, is_forgotten};
use crate::{Error, Result, Store};

#[derive(Clone, Default)]
pub struct NewExample {
    pub id: String,
    pub file: String,
    pub sender_address: Option<String>,
    pub category: String,
    pub subject: String,
    pub body: String,
}

#[derive(Debug, Serialize, TS, JsonSchema)]
pub struct LearnedFile {
    pub name: String,
    pub examples: i64,
}

impl FromRow for LearnedFile {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { name: row.get("name")?, examples: row.get("examples")? })
    }
}

#[derive(Debug, Serialize, TS, JsonSchema)]
pub struct LearningCounts {
    /// Tickets that the classifier routed alone, each of which saved a classify call.
    pub decided_on_device: i64,
    pub spot_checked: i64,
    pub spot_checks_right: i64,
}

impl FromRow for LearningCounts {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            decided_on_device: row.get("decided_on_device")?,
            spot_checked: row.get("spot_checked")?,
            spot_checks_right: row.get("spot_checks_right")?,
        })
    }
}

impl Store {
    /// How many of them were new.
    pub async fn add_examples(&self, examples: Vec<NewExample>) -> Result<usize> {
        self.write(&["learning"], move |tx, scope| {
            let sql = "INSERT INTO examples (workspace_id, id, file, sender_address, category, subject, body)
                VALUES (:workspace, :id, :file, :sender_address, :category, :subject, :body)
                       ON CONFLICT DO NOTHING";
            let mut added = 0;
            for new in &examples {
                if is_forgotten(tx, scope, example_key(&new.id))? {
                    continue;
                }
                let values = named_params! {
                    ":workspace": scope.workspace_id,
                    ":id": new.id,
                    ":file": new.file,
                    ":sender_address": new.sender_address,
                    ":category": new.category,
                    ":subject": new.subject,
                    ":body": new.body,
                };
                added += tx.run_counted(sql, values)?;
            }
            Ok(added)
        })
        .await
    }

    pub async fn learned_files(&self) -> Result<Vec<LearnedFile>> {
        let sql = "SELECT file AS name, count(*) AS examples FROM examples
            WHERE workspace_id = ?1 AND file IS NOT NULL GROUP BY file ORDER BY file";
        self.read(|db, scope| db.all(sql, [&scope.workspace_id])).await
    }

    pub async fn unlearn_file(&self, name: String) -> Result<()> {
        self.write(&["learning"], move |tx, scope| {
            let sql = "DELETE FROM examples WHERE workspace_id = ?1 AND file = ?2";
            let count = tx.run_counted(sql, [&scope.workspace_id, &name])?;
            if count == 0 {
                return Err(Error::NotFound("file"));
            }
            record(tx, scope, Action::Deleted, "history", json!({"name": name, "examples": count}))
        })
        .await
    }

    /// Settles a doubtful label. The row is written anew, so that classifiers see it as a change.
    pub async fn review_example(&self, id: String, category: String) -> Result<()> {
        self.write(&["learning"], move |tx, scope| {
            let sql = "DELETE FROM examples WHERE workspace_id = ?1 AND id = ?2
                       RETURNING workspace_id, id, ticket_id, file, sender_address, subject, body, vector";
            let mut row: StoredRow = tx.find(sql, [&scope.workspace_id, &id]).found("example")?;
            row.extend([("category".into(), Cell::Text(category)), ("reviewed".into(), Cell::Integer(1))]);
            put_row(tx, "examples", row)
        })
        .await
    }

    pub async fn reviewed_examples(&self) -> Result<HashSet<String>> {
        let sql = "SELECT id FROM examples WHERE workspace_id = ?1 AND reviewed";
        self.read(|db, scope| db.values(sql, [&scope.workspace_id]).map(HashSet::from_iter)).await
    }

    pub async fn learning_counts(&self) -> Result<LearningCounts> {
        self.read(|db, scope| {
            let sql = "SELECT
                count(*) FILTER (WHERE predicted_by = 'on_device' AND findings ->> 'cause' IS NULL)
                    AS decided_on_device,
                count(*) FILTER (WHERE spot_check AND confirmed_at IS NOT NULL) AS spot_checked,
                count(*) FILTER (WHERE spot_check AND confirmed_at IS NOT NULL
                    AND category = coalesce(findings ->> 'sure_of', predicted))
                    AS spot_checks_right
                FROM tickets WHERE +workspace_id = ?1";
            db.one(sql, [&scope.workspace_id])
        })
        .await
    }
}
