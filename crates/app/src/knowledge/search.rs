//! Searching the knowledge base, through an index that is built in memory and kept until an article changes.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use baton_learn::{ChunkIndex, floats};
use baton_runtime::jobs::Progress;
use baton_store::knowledge::Chunk;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::embeddings::{has_model, usable_embedder};
use crate::{Result, Session};

pub const DEFAULT_HITS: usize = 3;
/// Enough chunks to find several articles among, even where one long article leads.
const CANDIDATES: usize = 200;
const EMBED_BATCH: usize = 256;
/// A search embeds up to this many new chunks first. With more it goes by words until they are done.
const QUICK_TO_EMBED: usize = 2_000;

#[derive(Clone, Deserialize, TS, JsonSchema)]
pub struct KnowledgeQuery {
    pub query: String,
    pub top_k: usize,
    pub category: Option<String>,
    /// Whether internal articles may be found too.
    pub internal: bool,
}

#[derive(Clone, Debug, Serialize, TS, JsonSchema)]
pub struct KnowledgeHit {
    pub article_id: String,
    pub title: String,
    pub snippet: String,
    /// Standard deviations above the usual passage, by words and by meaning together.
    pub score: f32,
    pub internal: bool,
}

#[derive(Default)]
struct Index {
    revision: i64,
    ranking: ChunkIndex,
    chunks: Vec<Chunk>,
}

/// By workspace.
#[derive(Default)]
struct Indexes(tokio::sync::Mutex<HashMap<String, Arc<Index>>>);

/// A chunk is searched together with its article's title.
fn searched_text(chunk: &Chunk) -> String {
    format!("{}\n{}", chunk.title, chunk.text)
}

/// With no `progress`, someone waits for a search.
pub(crate) async fn embed_chunks(session: &Session, progress: Option<&Progress>) -> Result<()> {
    if !has_model(session) {
        return Ok(());
    }
    let missing = session.store.unembedded_chunks().await?;
    if missing.is_empty() || progress.is_none() && missing.len() > QUICK_TO_EMBED {
        return Ok(());
    }
    let Some(embeddings) = usable_embedder(session).await else { return Ok(()) };
    progress.inspect(|progress| progress.expect_more(missing.len()));
    for batch in missing.chunks(EMBED_BATCH) {
        if progress.is_some_and(|progress| progress.cancel.is_cancelled()) {
            break;
        }
        let vectors = embeddings.embed(batch.iter().map(searched_text).collect()).await?;
        let stored = batch.iter().zip(vectors).map(|(chunk, vector)| (chunk.seq, floats::to_bytes(&vector)));
        session.store.save_chunk_vectors(stored.collect()).await?;
        progress.inspect(|progress| progress.advance(batch.len() as u64));
    }
    Ok(())
}

async fn index(session: &Session) -> Result<Arc<Index>> {
    let store = &session.store;
    let workspace = &session.scope().workspace_id;
    let indexes = session.shared::<Indexes>();
    let mut indexes = indexes.0.lock().await;
    let revision = store.chunks_revision().await?;
    if let Some(index) = indexes.get(workspace).filter(|index| index.revision == revision) {
        return Ok(index.clone());
    }
    indexes.remove(workspace);
    embed_chunks(session, None).await?;
    let empty = Index { revision: store.chunks_revision().await?, ..Index::default() };
    let built = store.fold_chunks(empty, |index, mut chunk| {
        let vector = chunk.vector.take().map(|bytes| floats::from_bytes(&bytes));
        index.ranking.add(&searched_text(&chunk), vector.as_deref());
        index.chunks.push(chunk);
    });
    Ok(indexes.entry(workspace.clone()).or_insert(built.await?.into()).clone())
}

/// Best first. An article gives a second chunk only where there are too few articles.
pub(crate) async fn search(session: &Session, asked: KnowledgeQuery) -> Result<Vec<KnowledgeHit>> {
    let index = index(session).await?;
    let embedder = if index.ranking.uses_embeddings() { usable_embedder(session).await } else { None };
    let vector = match embedder {
        Some(embeddings) => embeddings.embed(vec![asked.query.clone()]).await?.pop(),
        None => None,
    };
    let find = move || {
        let allowed = |at: usize| {
            let Chunk { internal, category, .. } = &index.chunks[at];
            let fits = |wanted: &String| category.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(wanted.trim()));
            (asked.internal || !internal) && asked.category.as_ref().is_none_or(fits)
        };
        let ranked = index.ranking.search(&asked.query, vector.as_deref(), allowed, CANDIDATES.max(asked.top_k));
        let mut seen = HashSet::new();
        let (firsts, seconds): (Vec<_>, Vec<_>) =
            ranked.into_iter().partition(|(at, _)| seen.insert(&index.chunks[*at].article_id));
        let mut chosen: Vec<(usize, f32)> = firsts.into_iter().chain(seconds).take(asked.top_k).collect();
        chosen.sort_by(|a, b| b.1.total_cmp(&a.1));
        let hit = |(at, score): (usize, f32)| {
            let Chunk { article_id, title, text, internal, .. } = &index.chunks[at];
            KnowledgeHit {
                article_id: article_id.clone(),
                title: title.clone(),
                snippet: text.clone(),
                score,
                internal: *internal,
            }
        };
        chosen.into_iter().map(hit).collect()
    };
    Ok(tokio::task::spawn_blocking(find).await?)
}
