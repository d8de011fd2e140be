//! The labelled texts that the on-device classifier learns from, and their embeddings.

mod guesses;
mod history;
mod routing;
mod tickets;

use std::collections::{HashMap, HashSet};

pub use history::{LearnedFile, LearningCounts, NewExample};
pub use routing::SpotChecks;
pub use tickets::{RECENT_TICKETS, TicketWords};

use crate::query::{FromRow, Row, params};
use crate::{Result, Store};

/// Imported history, or a ticket that a person accepted or corrected.
pub struct StoredExample {
    pub seq: i64,
    pub id: String,
    /// Otherwise `id` is a ticket's.
    pub imported: bool,
    /// A member of a group that was accepted as a category.
    pub guessed: bool,
    pub subject: String,
    pub body: String,
    pub category: String,
    pub vector: Option<Vec<u8>>,
}

impl FromRow for StoredExample {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            seq: row.get("seq")?,
            id: row.get("id")?,
            imported: row.get("imported")?,
            guessed: row.get("guessed")?,
            subject: row.get("subject")?,
            body: row.get("body")?,
            category: row.get("category")?,
            vector: row.get("vector")?,
        })
    }
}

/// Differs whenever an example was added, labelled again or deleted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExampleStamp {
    pub count: usize,
    pub last_seq: i64,
}

pub struct ExampleChanges {
    pub stamp: ExampleStamp,
    /// Oldest first.
    pub added: Vec<StoredExample>,
    /// Every id that there is now, if some have gone.
    pub remaining: Option<HashSet<String>>,
}

pub struct ExampleVector {
    pub id: String,
    /// Otherwise its text comes with the team.
    pub confirmed: bool,
    pub vector: Vec<u8>,
}

impl FromRow for ExampleVector {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { id: row.get("id")?, confirmed: row.get("confirmed")?, vector: row.get("vector")? })
    }
}

impl Store {
    pub async fn has_examples(&self) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM examples WHERE workspace_id = ?1 AND NOT guessed)";
        self.read(|db, scope| db.value(sql, [&scope.workspace_id])).await
    }

    /// Since the default stamp, that is every example.
    pub async fn examples_since(&self, known: ExampleStamp) -> Result<ExampleChanges> {
        self.few_examples_since(known, u32::MAX as usize).await
    }

    /// Of more than `most` new examples, it gives only one more than that.
    pub async fn few_examples_since(&self, known: ExampleStamp, most: usize) -> Result<ExampleChanges> {
        self.read(move |db, scope| {
            let sql = "SELECT seq, id, ticket_id IS NULL AS imported, guessed, subject, body, category, vector
                FROM examples WHERE workspace_id = ?1 AND seq > ?2 ORDER BY seq LIMIT ?3";
            let added = db.all(sql, params![scope.workspace_id, known.last_seq, most as i64 + 1])?;
            let sql = "SELECT count(*), coalesce(max(seq), 0), count(*) FILTER (WHERE seq <= ?2)
                FROM examples WHERE workspace_id = ?1";
            let (count, last_seq, kept): (u32, i64, u32) = db.one(sql, (&scope.workspace_id, known.last_seq))?;
            let stamp = ExampleStamp { count: count as usize, last_seq };
            if kept as usize == known.count {
                return Ok(ExampleChanges { stamp, added, remaining: None });
            }
            let ids = db.values("SELECT id FROM examples WHERE workspace_id = ?1", [&scope.workspace_id])?;
            Ok(ExampleChanges { stamp, added, remaining: Some(HashSet::from_iter(ids)) })
        })
        .await
    }

    pub async fn team_vectors(&self) -> Result<HashMap<String, Vec<u8>>> {
        self.read(|db, scope| {
            let sql = "SELECT id, FALSE AS confirmed, vector FROM team_vectors WHERE workspace_id = ?1";
            let examples: Vec<ExampleVector> = db.all(sql, [&scope.workspace_id])?;
            Ok(examples.into_iter().map(|example| (example.id, example.vector)).collect())
        })
        .await
    }

    pub async fn save_example_vectors(&self, vectors: Vec<ExampleVector>) -> Result<()> {
        self.write(&[], move |tx, scope| {
            for ExampleVector { id, confirmed, vector } in vectors {
                let sql = match confirmed {
                    true => "UPDATE examples SET vector = ?3 WHERE workspace_id = ?1 AND id = ?2",
                    false => "INSERT INTO team_vectors VALUES (?1, ?2, ?3) ON CONFLICT DO NOTHING",
                };
                tx.run(sql, params![scope.workspace_id, id, vector])?;
            }
            Ok(())
        })
        .await
    }

    /// Tells every window that a training has ended.
    pub async fn announce_learning(&self) -> Result<()> {
        self.write(&["learning"], |_, _| Ok(())).await
    }
}
