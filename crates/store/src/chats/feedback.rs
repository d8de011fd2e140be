//! Thumbs on an answer, and the exchanges that users have shared with their workspace.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::own_exchange;
use crate::column::Word;
use crate::query::{FromRow, Row, params};
use crate::{Error, Result, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ChatRating {
    Up,
    Down,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS, JsonSchema)]
pub struct ChatFeedback {
    pub rating: Option<ChatRating>,
    pub note: String,
    /// The workspace may read its trace and make a test case of it.
    pub shared: bool,
}

impl FromRow for ChatFeedback {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { rating: row.optional_word("rating")?, note: row.get("note")?, shared: row.get("shared")? })
    }
}

pub struct SharedExchange {
    pub run_id: String,
    pub note: String,
}

impl FromRow for SharedExchange {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { run_id: row.get("run_id")?, note: row.get("note")? })
    }
}

impl Store {
    /// Only an exchange that has ended can be rated, so nobody else can ever decide its approvals.
    pub async fn rate_exchange(&self, id: String, feedback: ChatFeedback) -> Result<()> {
        self.write(&["chats", "runs", "datasets"], move |tx, scope| {
            let chat_id = own_exchange(tx, scope, &id)?.chat_id;
            let sql = "WITH RECURSIVE family (id) AS (
                           SELECT id FROM runs WHERE subject_id = ?1 AND key = ?2 AND status IN ('completed', 'failed')
                           UNION SELECT r.id FROM runs r JOIN family f ON r.subject_id = ?1 AND r.parent_id = f.id)
                       UPDATE runs SET private = ?3 WHERE id IN (SELECT id FROM family)";
            if tx.run_counted(sql, params![chat_id, id, !feedback.shared])? == 0 {
                return Err(Error::Busy("message"));
            }
            let sql = "UPDATE exchanges SET rating = ?2, note = ?3, shared = ?4 WHERE id = ?1";
            tx.run(sql, params![id, feedback.rating.map(Word), feedback.note, feedback.shared])
        })
        .await
    }

    /// The thumbs-down that this user may read: their own, and those that others shared.
    pub async fn disliked_exchanges(&self) -> Result<Vec<SharedExchange>> {
        self.read(|db, scope| {
            let sql = "SELECT r.id AS run_id, e.note FROM chats c JOIN exchanges e ON e.chat_id = c.id
                       JOIN runs r ON r.subject_id = c.id AND r.key = e.id
                       WHERE c.workspace_id = ?1 AND e.rating = 'down' AND (e.shared OR c.user_id = ?2)
                       ORDER BY e.position";
            db.all(sql, [&scope.workspace_id, &scope.user_id])
        })
        .await
    }
}
