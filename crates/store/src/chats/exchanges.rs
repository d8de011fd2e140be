//! A chat's exchanges, each with its run.

use baton_engine::event::Entry;
use baton_engine::model::Photo;

use super::feedback::ChatFeedback;
use super::{own_chat, own_exchange};
use crate::query::{FromRow, Row};
use crate::runs::{REPLACED_RUNS, RunSummary};
use crate::{Result, Store};

pub struct StoredExchange {
    pub id: String,
    pub text: String,
    pub photos: Vec<Photo>,
    /// A live process waits with it or answers it.
    pub live: bool,
    pub feedback: ChatFeedback,
    pub created_at: i64,
    /// Absent until its turn has come.
    pub run: Option<(RunSummary, Vec<Entry>)>,
    /// The ids of the runs whose place it has taken, oldest first.
    pub replaced_runs: Vec<String>,
}

struct ExchangeRow {
    id: String,
    text: String,
    /// The process that waits with it or answers it.
    sender: Option<String>,
    feedback: ChatFeedback,
    created_at: i64,
    run_id: Option<String>,
}

impl FromRow for ExchangeRow {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            text: row.get("text")?,
            sender: row.get("sender")?,
            feedback: ChatFeedback::from_row(row)?,
            created_at: row.get("created_at")?,
            run_id: row.get("run_id")?,
        })
    }
}

impl Store {
    /// Oldest first, without those that a retry or an edit replaced.
    pub async fn exchanges(&self, chat_id: String) -> Result<Vec<StoredExchange>> {
        let store = self.clone();
        self.read(move |db, scope| {
            own_chat(db, scope, &chat_id)?;
            let sql = "SELECT e.id, text, sender, rating, note, shared, created_at, r.id AS run_id FROM exchanges e
                LEFT JOIN runs r ON r.subject_id = e.chat_id AND r.key = e.id
                WHERE chat_id = ?1 AND NOT replaced ORDER BY position";
            let rows: Vec<ExchangeRow> = db.all(sql, [&chat_id])?;
            let mut exchanges = Vec::new();
            for row in rows {
                let run = row.run_id.map(|id| store.run_with_entries(db, scope, &id)).transpose()?;
                exchanges.push(StoredExchange {
                    live: store.is_driven(&row.id, row.sender.as_deref()),
                    replaced_runs: db.values(REPLACED_RUNS, [&chat_id, &row.id])?,
                    photos: super::photos::photos_of(db, &row.id)?,
                    id: row.id,
                    text: row.text,
                    feedback: row.feedback,
                    created_at: row.created_at,
                    run,
                });
            }
            Ok(exchanges)
        })
        .await
    }

    /// The id of the chat that holds an exchange.
    pub async fn chat_of_exchange(&self, id: String) -> Result<String> {
        self.read(move |db, scope| Ok(own_exchange(db, scope, &id)?.chat_id)).await
    }

    /// Makes an exchange's answer searchable.
    pub async fn note_answer(&self, id: String, answer: String) -> Result<()> {
        self.write(&["chats"], move |tx, scope| {
            own_exchange(tx, scope, &id)?;
            tx.run("UPDATE exchanges SET answer = ?2 WHERE id = ?1", [id, answer])
        })
        .await
    }
}
