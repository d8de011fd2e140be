//! Chats, each one user's alone.

mod exchanges;
mod feedback;
mod photos;
mod queue;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

pub use exchanges::StoredExchange;
pub use feedback::{ChatFeedback, ChatRating, SharedExchange};
pub use queue::{ChatAddress, NewExchange, QueuePlace};

use crate::audit::{Action, record};
use crate::error::Found;
use crate::query::{Connection, FromRow, Row, params};
use crate::{Result, Scope, Store};

#[derive(Clone, Debug, Serialize, TS, JsonSchema)]
pub struct Chat {
    pub id: String,
    pub title: String,
    /// It talks to the studio's draft.
    pub draft: bool,
    /// One of its runs waits for an approval.
    pub waiting: bool,
    pub updated_at: i64,
}

impl FromRow for Chat {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            title: row.get("title")?,
            draft: row.get("draft")?,
            waiting: row.get("waiting")?,
            updated_at: row.get("updated_at")?,
        })
    }
}

const SELECT: &str = "SELECT id, title, draft, updated_at,
        EXISTS (SELECT 1 FROM runs WHERE subject_id = chats.id AND status = 'needs_approval' AND kind = 'chat')
            AS waiting
    FROM chats WHERE workspace_id = ?1 AND user_id = ?2";

impl Store {
    /// Those whose title, messages or answers hold `search`, latest first.
    pub async fn chats(&self, search: String) -> Result<Vec<Chat>> {
        self.read(move |db, scope| {
            let sql = format!(
                "{SELECT} AND (instr(lower(title), ?3) > 0 OR EXISTS (SELECT 1 FROM exchanges
                     WHERE chat_id = chats.id AND NOT replaced AND instr(lower(text || '\n' || answer), ?3) > 0))
                 ORDER BY updated_at DESC, id DESC"
            );
            db.all(&sql, [&scope.workspace_id, &scope.user_id, &search.to_ascii_lowercase()])
        })
        .await
    }

    pub async fn chat(&self, id: String) -> Result<Chat> {
        self.read(move |db, scope| own_chat(db, scope, &id)).await
    }

    pub async fn rename_chat(&self, id: String, title: String) -> Result<()> {
        self.write(&["chats"], move |tx, scope| {
            own_chat(tx, scope, &id)?;
            tx.run("UPDATE chats SET title = ?2 WHERE id = ?1", [id, title])
        })
        .await
    }

    /// Erases a chat with its traces. One that is being answered, or waits for an approval, is busy.
    pub async fn delete_chat(&self, id: String) -> Result<()> {
        let store = self.clone();
        self.write(&["chats", "runs"], move |tx, scope| {
            store.require_idle_chat(tx, scope, &id)?;
            tx.run("DELETE FROM runs WHERE subject_id = ?1", [&id])?;
            tx.run("DELETE FROM chats WHERE id = ?1", [&id])?;
            record(tx, scope, Action::Deleted, "chat", json!({"id": id}))
        })
        .await
    }
}

fn own_chat(db: &Connection, scope: &Scope, id: &str) -> Result<Chat> {
    db.find(&format!("{SELECT} AND id = ?3"), params![scope.workspace_id, scope.user_id, id]).found("chat")
}

struct ExchangePlace {
    chat_id: String,
    position: i64,
}

impl FromRow for ExchangePlace {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { chat_id: row.get("chat_id")?, position: row.get("position")? })
    }
}

/// Where one of this user's exchanges stands.
fn own_exchange(db: &Connection, scope: &Scope, id: &str) -> Result<ExchangePlace> {
    let sql = "SELECT chat_id, position FROM exchanges e JOIN chats c ON c.id = e.chat_id
               WHERE e.id = ?3 AND c.workspace_id = ?1 AND c.user_id = ?2";
    db.find(sql, params![scope.workspace_id, scope.user_id, id]).found("message")
}
