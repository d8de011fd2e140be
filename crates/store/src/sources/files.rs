//! The files that the team attaches to its mail. One copy serves a draft, and every mail that is sent with it.

use baton_engine::now_ms;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::error::Found;
use crate::query::{Connection, FromRow, Row, params};
use crate::tickets::NewAttachment;
use crate::{Result, Scope, Store, new_id};

/// A file may wait this long in a mail that is still being written in a window.
const UNNAMED_KEPT_MS: i64 = 2 * 24 * 60 * 60 * 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct ReplyFile {
    pub id: String,
    pub name: String,
    pub size: i64,
}

impl FromRow for ReplyFile {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { id: row.get("id")?, name: row.get("name")?, size: row.get("size")? })
    }
}

impl Store {
    pub async fn add_reply_files(&self, files: Vec<NewAttachment>) -> Result<Vec<ReplyFile>> {
        self.write(&[], move |tx, scope| {
            let sql = "INSERT INTO reply_files VALUES (?1, ?2, ?3, ?4, ?5) RETURNING id, name, length(bytes) AS size";
            let add = |file: NewAttachment| {
                tx.one(sql, params![new_id(), scope.workspace_id, now_ms(), file.name, file.bytes])
            };
            files.into_iter().map(add).collect()
        })
        .await
    }

    /// An id may also be that of a customer's attachment, which is then copied.
    pub async fn reply_files(&self, ids: Vec<String>) -> Result<Vec<ReplyFile>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        self.write(&[], move |tx, scope| {
            let copy = "INSERT INTO reply_files SELECT a.id, workspace_id, ?3, name, bytes
                FROM attachments a JOIN tickets t ON t.id = ticket_id WHERE a.id = ?1 AND workspace_id = ?2
                       ON CONFLICT DO NOTHING";
            let sql = "SELECT id, name, length(bytes) AS size FROM reply_files WHERE id = ?1 AND workspace_id = ?2";
            let find = |id: &String| {
                tx.run(copy, params![id, scope.workspace_id, now_ms()])?;
                tx.find(sql, [id, &scope.workspace_id]).found("attachment")
            };
            ids.iter().map(find).collect()
        })
        .await
    }

    pub async fn drop_old_reply_files(&self) -> Result<()> {
        self.write(&[], |tx, scope| drop_unnamed_files(tx, scope, now_ms() - UNNAMED_KEPT_MS)).await
    }
}

/// Those from before `before` that no draft and no mail names.
pub(crate) fn drop_unnamed_files(tx: &Connection, scope: &Scope, before: i64) -> Result<()> {
    let sql = "DELETE FROM reply_files WHERE workspace_id = ?1 AND added_at < ?2 AND id NOT IN (
        SELECT file.value ->> 'id' FROM reply_drafts, json_each(draft, '$.files') file
        UNION ALL SELECT file.value ->> 'id' FROM outbox, json_each(item, '$.extras.files') file
        UNION ALL SELECT file.value ->> 'id' FROM merges, json_each(absorbed, '$.draft.files') file)";
    tx.run(sql, params![scope.workspace_id, before])
}
