//! Chunks and their embeddings, as the search index reads them. Their table is named `passages`.

use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow;

use crate::query::{FromRow, Row, params};
use crate::{Result, Store};

pub(super) const TOPIC: &str = "passages";
const SELECT: &str = "SELECT seq, article_id, title, category, internal, p.text, vector
    FROM passages p CROSS JOIN articles a ON a.id = article_id WHERE workspace_id = ?1";

pub struct Chunk {
    pub seq: i64,
    pub article_id: String,
    pub title: String,
    pub category: Option<String>,
    pub internal: bool,
    pub text: String,
    pub vector: Option<Vec<u8>>,
}

impl FromRow for Chunk {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            seq: row.get("seq")?,
            article_id: row.get("article_id")?,
            title: row.get("title")?,
            category: row.get("category")?,
            internal: row.get("internal")?,
            text: row.get("text")?,
            vector: row.get("vector")?,
        })
    }
}

/// Differs whenever an article's chunks do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ArticleStamp {
    pub revision: i64,
    unembedded: i64,
}

impl Store {
    /// By id, oldest first.
    pub async fn article_stamps(&self) -> Result<BTreeMap<String, ArticleStamp>> {
        self.read(|db, scope| {
            let sql = "SELECT article_id FROM passages WHERE vector IS NULL";
            let mut unembedded = HashMap::<String, i64>::new();
            db.values(sql, [])?.into_iter().for_each(|id| *unembedded.entry(id).or_default() += 1);
            let sql = "SELECT id, revision FROM articles WHERE workspace_id = ?1";
            let stamped = |(id, revision): (String, i64)| {
                let stamp = ArticleStamp { revision, unembedded: unembedded.get(&id).copied().unwrap_or_default() };
                (id, stamp)
            };
            Ok(db.all(sql, [&scope.workspace_id])?.into_iter().map(stamped).collect())
        })
        .await
    }

    /// Each article's, in the order given.
    pub async fn chunks_of(&self, article_ids: Vec<String>) -> Result<Vec<Vec<Chunk>>> {
        let sql = format!("{SELECT} AND article_id = ?2 ORDER BY seq");
        self.read(move |db, scope| article_ids.iter().map(|id| db.all(&sql, [&scope.workspace_id, id])).collect()).await
    }

    /// Differs whenever a search could give another answer.
    pub async fn chunks_revision(&self) -> Result<i64> {
        Ok(self.revisions().await?.get(TOPIC).copied().unwrap_or_default())
    }

    /// Folds every chunk into `start`, on a blocking thread.
    pub async fn fold_chunks<T: Send + 'static>(&self, mut start: T, add: fn(&mut T, Chunk)) -> Result<T> {
        self.read(move |db, scope| {
            db.each(&format!("{SELECT} ORDER BY seq"), [&scope.workspace_id], |chunk| {
                add(&mut start, chunk);
                ControlFlow::Continue(())
            })?;
            Ok(start)
        })
        .await
    }

    pub async fn unembedded_chunks(&self) -> Result<Vec<Chunk>> {
        let sql = format!("{SELECT} AND vector IS NULL ORDER BY seq");
        self.read(move |db, scope| db.all(&sql, [&scope.workspace_id])).await
    }

    pub async fn save_chunk_vectors(&self, vectors: Vec<(i64, Vec<u8>)>) -> Result<()> {
        self.write(&[TOPIC], move |tx, _| {
            let sql = "UPDATE passages SET vector = ?2 WHERE seq = ?1";
            vectors.iter().try_for_each(|(seq, vector)| tx.run(sql, params![seq, vector]))
        })
        .await
    }
}
