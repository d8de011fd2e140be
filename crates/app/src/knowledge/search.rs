//! Searching the knowledge base.

use std::collections::HashSet;

use baton_store::knowledge::Chunk;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::index::{self, Patience};
use crate::embeddings::usable_embedder;
use crate::{Result, Session};

pub const DEFAULT_HITS: usize = 3;
/// Enough chunks to find several articles among, even where one long article leads.
const CANDIDATES: usize = 200;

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

pub(super) struct Found {
    pub hits: Vec<KnowledgeHit>,
    /// Every article was searched.
    pub is_whole: bool,
}

pub(crate) async fn search(session: &Session, asked: KnowledgeQuery) -> Result<Vec<KnowledgeHit>> {
    Ok(find(session, asked, Patience::Some).await?.hits)
}

/// For a screen, which asks again once what is not yet embedded has been.
pub(crate) async fn search_at_once(session: &Session, asked: KnowledgeQuery) -> Result<Vec<KnowledgeHit>> {
    Ok(find(session, asked, Patience::ForWords).await?.hits)
}

/// Best first. An article gives a second chunk only where there are too few articles.
pub(super) async fn find(session: &Session, asked: KnowledgeQuery, patience: Patience) -> Result<Found> {
    let index = index::current(session, patience).await?;
    let embedder = if index.ranking.uses_embeddings() { usable_embedder(session).await } else { None };
    let vector = match embedder {
        Some(embeddings) => embeddings.embed(vec![asked.query.clone()]).await?.pop(),
        None => None,
    };
    let find = move || {
        let allowed = |at: usize| {
            let Chunk { internal, category, .. } = &index.chunks[&at];
            let fits = |wanted: &String| category.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(wanted.trim()));
            (asked.internal || !internal) && asked.category.as_ref().is_none_or(fits)
        };
        let ranked = index.ranking.search(&asked.query, vector.as_deref(), allowed, CANDIDATES.max(asked.top_k));
        let mut seen = HashSet::new();
        let (firsts, seconds): (Vec<_>, Vec<_>) =
            ranked.into_iter().partition(|(at, _)| seen.insert(&index.chunks[at].article_id));
        let mut chosen: Vec<(usize, f32)> = firsts.into_iter().chain(seconds).take(asked.top_k).collect();
        chosen.sort_by(|a, b| b.1.total_cmp(&a.1));
        let hit = |(at, score): (usize, f32)| {
            let Chunk { article_id, title, text, internal, .. } = &index.chunks[&at];
            KnowledgeHit {
                article_id: article_id.clone(),
                title: title.clone(),
                snippet: text.clone(),
                score,
                internal: *internal,
            }
        };
        Found { hits: chosen.into_iter().map(hit).collect(), is_whole: index.is_whole }
    };
    Ok(tokio::task::spawn_blocking(find).await?)
}
