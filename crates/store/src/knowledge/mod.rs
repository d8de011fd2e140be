//! The knowledge base: articles, and the chunks that they are searched by.

mod audience;
mod chunks;
mod drafts;

use std::collections::HashMap;

use baton_engine::now_ms;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

pub(crate) use audience::internal_sources;
pub use chunks::{ArticleStamp, Chunk};
pub use drafts::{DraftChange, KnowledgeGap, ReplyDraft};
pub(crate) use drafts::{load_draft, return_draft, store_draft};

#[allow(deprecated)]
pub use crate::released::Passage;

use crate::audit::{Action, record};
use crate::error::Found;
use crate::query::{Connection, FromRow, Row, named_params, params};
use crate::{Error, Result, Scope, Store, id_a_moment_ago, new_id};

const TOPICS: &[&str] = &["knowledge", "drafts", chunks::TOPIC];
const COLUMNS: &str = "id, path, title, category, internal, revision, updated_at";

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct Article {
    /// Empty for one that is not saved yet.
    pub id: String,
    pub path: Option<String>,
    pub title: String,
    pub category: Option<String>,
    /// Never shown to an agent that writes to customers.
    pub internal: bool,
    pub revision: i64,
    pub updated_at: i64,
    /// Only its opening, in a list.
    pub text: String,
}

impl FromRow for Article {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            path: row.get("path")?,
            title: row.get("title")?,
            category: row.get("category")?,
            internal: row.get("internal")?,
            revision: row.get("revision")?,
            updated_at: row.get("updated_at")?,
            text: row.get("text")?,
        })
    }
}

/// An article with its text cut into chunks.
pub type Chunked = (Article, Vec<String>);

impl Store {
    pub async fn articles(&self) -> Result<Vec<Article>> {
        let sql = format!(
            "SELECT {COLUMNS}, substr(text, 1, 120) AS text FROM articles
            WHERE workspace_id = ?1 ORDER BY title, id"
        );
        self.read(move |db, scope| db.all(&sql, [&scope.workspace_id])).await
    }

    pub async fn article(&self, id: String) -> Result<Article> {
        self.read(move |db, scope| own_article(db, scope, &id)).await
    }

    /// Returns its id.
    pub async fn save_article(&self, (mut article, chunks): Chunked) -> Result<String> {
        self.write(TOPICS, move |tx, scope| {
            if article.id.is_empty() {
                if let Some(id) = just_saved(tx, scope, &article)? {
                    return Ok(id);
                }
                // One that is put back after a deletion belongs to its file again.
                let is_known = audience::was_internal(tx, scope, &article)?.is_some();
                article.path = article.path.filter(|_| is_known);
                return write_article(tx, scope, article, &chunks);
            }
            let old = own_article(tx, scope, &article.id)?;
            if old.revision != article.revision {
                return Err(Error::Stale("article"));
            }
            if old.internal != article.internal {
                let details = json!({"name": article.title, "internal": article.internal});
                record(tx, scope, Action::SettingChanged, "article", details)?;
            }
            // Its file still has the old title and text.
            audience::remember(tx, scope, &Article { internal: article.internal, ..old.clone() })?;
            write_article(tx, scope, Article { path: old.path, ..article }, &chunks)
        })
        .await
    }

    /// Replaces what a file held before. Chunks that have not changed keep their embeddings. Where `internal` is
    /// absent, they stay as they were, so that reading a file again never publishes it. One that is given as internal
    /// is so in any case.
    pub async fn replace_file(&self, path: String, articles: Vec<Chunked>, internal: Option<bool>) -> Result<()> {
        self.write(TOPICS, move |tx, scope| {
            let sql = format!("SELECT {COLUMNS}, text FROM articles WHERE workspace_id = ?1 AND path = ?2 ORDER BY id");
            let mut old: Vec<Article> = tx.all(&sql, [&scope.workspace_id, &path])?;
            old.iter().try_for_each(|article| audience::remember(tx, scope, article))?;
            let is_retitled = |article: &Article| articles.iter().all(|(new, _)| new.title != article.title);
            // An unknown article may be an internal one with a new title and a new text.
            let unknown_is_internal = old.iter().any(|article| article.internal && is_retitled(article))
                || old.iter().all(|article| article.internal) && audience::file_held_internal(tx, scope, &path)?;

            for (new, chunks) in articles {
                let new = Article { path: Some(path.clone()), ..new };
                let earlier = old.iter().position(|article| article.title == new.title).map(|at| old.remove(at));
                let was_internal = match &earlier {
                    Some(earlier) => earlier.internal,
                    None => audience::was_internal(tx, scope, &new)?.unwrap_or(unknown_is_internal),
                };
                let earlier = earlier.unwrap_or_default();
                let article = Article {
                    id: earlier.id,
                    revision: earlier.revision,
                    category: new.category.or(earlier.category),
                    internal: new.internal || internal.unwrap_or(was_internal),
                    ..new
                };
                write_article(tx, scope, article, &chunks)?;
            }
            old.iter().try_for_each(|gone| tx.run("DELETE FROM articles WHERE id = ?1", [&gone.id]))
        })
        .await
    }

    pub async fn delete_articles(&self, ids: Vec<String>) -> Result<()> {
        const TITLES_AUDITED: usize = 20;
        self.write(TOPICS, move |tx, scope| {
            let mut titles = Vec::new();
            for id in &ids {
                let article = own_article(tx, scope, id)?;
                audience::remember(tx, scope, &article)?;
                audience::cite_where_quoted(tx, scope, &article)?;
                tx.run("DELETE FROM articles WHERE id = ?1", [id])?;
                titles.push(article.title);
            }
            titles.truncate(TITLES_AUDITED);
            record(tx, scope, Action::Deleted, "article", json!({"name": titles.join("; "), "count": ids.len()}))
        })
        .await
    }
}

/// The id of the same article, if a first click has just saved it.
fn just_saved(db: &Connection, scope: &Scope, new: &Article) -> Result<Option<String>> {
    let sql = "SELECT id FROM articles WHERE id > :a_moment_ago AND workspace_id = :workspace
        AND title = :title AND text = :text AND internal = :internal AND category IS NOT DISTINCT FROM :category";
    let values = named_params! {
        ":a_moment_ago": id_a_moment_ago(),
        ":workspace": scope.workspace_id,
        ":title": new.title,
        ":text": new.text,
        ":internal": new.internal,
        ":category": new.category,
    };
    db.find_value(sql, values)
}

fn own_article(db: &Connection, scope: &Scope, id: &str) -> Result<Article> {
    let sql = format!("SELECT {COLUMNS}, text FROM articles WHERE workspace_id = ?1 AND id = ?2");
    db.find(&sql, [&scope.workspace_id, id]).found("article")
}

fn write_article(tx: &Connection, scope: &Scope, mut article: Article, chunks: &[String]) -> Result<String> {
    if article.id.is_empty() {
        article.id = new_id();
    }
    audience::remember(tx, scope, &article)?;
    let Article { id, path, title, category, internal, revision, text, .. } = article;
    let sql = "SELECT p.text, vector FROM passages p JOIN articles a ON a.id = article_id
        WHERE a.id = ?1 AND title = ?2 ORDER BY seq";
    let stored: Vec<(String, Option<Vec<u8>>)> = tx.all(sql, [&id, &title])?;
    let sql = "INSERT INTO articles (id, workspace_id, path, title, category, internal, revision, updated_at, text)
        VALUES (:id, :workspace, :path, :title, :category, :internal, :revision, :now, :text)
        ON CONFLICT (id) DO UPDATE SET title = :title, category = :category, internal = :internal, revision = :revision,
            updated_at = :now, text = :text";
    let values = named_params! {
        ":id": id,
        ":workspace": scope.workspace_id,
        ":path": path,
        ":title": title,
        ":category": category,
        ":internal": internal,
        ":revision": revision + 1,
        ":now": now_ms(),
        ":text": text,
    };
    tx.run(sql, values)?;
    if !stored.iter().map(|(text, _)| text).eq(chunks) {
        let vectors = HashMap::<_, _>::from_iter(stored);
        tx.run("DELETE FROM passages WHERE article_id = ?1", [&id])?;
        for chunk in chunks {
            let sql = "INSERT INTO passages (article_id, text, vector) VALUES (?1, ?2, ?3)";
            tx.run(sql, params![id, chunk, vectors.get(chunk).cloned().flatten()])?;
        }
    }
    Ok(id)
}
