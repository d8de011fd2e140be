//! The knowledge base's index in memory, which follows the articles one by one, and the embedding of their chunks.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::{Arc, Mutex};

use baton_learn::{ChunkIndex, floats};
use baton_runtime::jobs::Progress;
use baton_runtime::locked;
use baton_store::knowledge::{ArticleStamp, Chunk};
use tokio::sync::{OwnedRwLockReadGuard, RwLock};

use crate::embeddings::{FEW_TEXTS, has_model, usable_embedder};
use crate::{Result, Session};

const EMBED_BATCH: usize = 128;
/// A search waits for no more than one step of so many articles.
const ARTICLES_A_STEP: usize = 50;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Patience {
    /// A person waits: much that is new is left to the background.
    None,
    /// A person waits, and expects every article: only much embedding is left to the background.
    ForWords,
    Some,
}

impl Patience {
    /// With more new chunks than this, a search goes by their words until they are embedded.
    fn most_to_embed(self) -> usize {
        if self == Self::Some { 2_000 } else { FEW_TEXTS }
    }
}

#[derive(Default)]
pub(super) struct Index {
    /// Of the chunks, when it last held them all.
    revision: Option<i64>,
    /// It lacks no article.
    pub is_whole: bool,
    pub ranking: ChunkIndex,
    /// By their place in the ranking.
    pub chunks: HashMap<usize, Chunk>,
    next_place: usize,
    articles: HashMap<String, (ArticleStamp, Range<usize>)>,
}

impl Index {
    fn remove(&mut self, article_id: &str) {
        for place in self.articles.remove(article_id).into_iter().flat_map(|(_, places)| places) {
            self.ranking.remove(place);
            self.chunks.remove(&place);
        }
    }

    fn put(&mut self, article_id: String, stamp: ArticleStamp, chunks: Vec<Chunk>) {
        self.remove(&article_id);
        let places = self.next_place..self.next_place + chunks.len();
        self.next_place = places.end;
        for (place, mut chunk) in places.clone().zip(chunks) {
            let vector = chunk.vector.take().map(|bytes| floats::from_bytes(&bytes));
            self.ranking.add(&searched_text(&chunk), vector.as_deref());
            self.chunks.insert(place, chunk);
        }
        self.articles.insert(article_id, (stamp, places));
    }

    /// What was deleted or edited goes at once, since it may have become internal. Returns what has to be read.
    fn drop_outdated(&mut self, stamps: BTreeMap<String, ArticleStamp>) -> Vec<(String, ArticleStamp)> {
        let is_outdated =
            |id: &String, own: &ArticleStamp| stamps.get(id).is_none_or(|now| now.revision != own.revision);
        let outdated = self.articles.iter().filter(|(id, (own, _))| is_outdated(id, own)).map(|(id, _)| id.clone());
        Vec::from_iter(outdated).iter().for_each(|id| self.remove(id));
        self.is_whole = self.articles.len() == stamps.len();
        stamps.into_iter().filter(|(id, stamp)| self.articles.get(id).is_none_or(|(own, _)| own != stamp)).collect()
    }
}

#[derive(Default)]
struct Slot {
    index: Arc<RwLock<Index>>,
    /// Held by whoever embeds, so that no chunk is embedded twice.
    embedding: tokio::sync::Mutex<()>,
    /// Held by the one task that does what searches have left.
    tending: Arc<tokio::sync::Mutex<()>>,
}

/// By workspace.
#[derive(Default)]
struct Slots(Mutex<HashMap<String, Arc<Slot>>>);

fn slot(session: &Session) -> Arc<Slot> {
    locked(&session.shared::<Slots>().0).entry(session.scope().workspace_id.clone()).or_default().clone()
}

/// A chunk is searched together with its article's title.
fn searched_text(chunk: &Chunk) -> String {
    format!("{}\n{}", chunk.title, chunk.text)
}

/// Embeds every chunk that lacks an embedding, and brings the index up to date if one is in use.
pub(crate) async fn take_in(session: &Session, progress: Option<&Progress>) -> Result<()> {
    let slot = slot(session);
    let _turn = slot.embedding.lock().await;
    embed_up_to(session, usize::MAX, progress).await?;
    let is_in_use = slot.index.read().await.revision.is_some();
    while is_in_use && !step(session, &slot, ARTICLES_A_STEP).await? {}
    Ok(())
}

/// Returns whether none is left. With more than `most`, it embeds none.
async fn embed_up_to(session: &Session, most: usize, progress: Option<&Progress>) -> Result<bool> {
    let missing = if has_model(session) { session.store.unembedded_chunks().await? } else { Vec::new() };
    if missing.is_empty() || missing.len() > most {
        return Ok(missing.is_empty());
    }
    let Some(embeddings) = usable_embedder(session).await else { return Ok(true) };
    progress.inspect(|progress| progress.expect_more(missing.len()));
    for batch in missing.chunks(EMBED_BATCH) {
        if progress.is_some_and(|progress| progress.cancel.is_cancelled()) {
            return Ok(false);
        }
        let vectors = embeddings.embed(batch.iter().map(searched_text).collect()).await?;
        let stored = batch.iter().zip(vectors).map(|(chunk, vector)| (chunk.seq, floats::to_bytes(&vector)));
        session.store.save_chunk_vectors(stored.collect()).await?;
        progress.inspect(|progress| progress.advance(batch.len() as u64));
    }
    Ok(true)
}

/// Reads up to `most` of the articles that have changed, and returns whether that was all.
async fn step(session: &Session, slot: &Slot, most: usize) -> Result<bool> {
    let mut index = slot.index.clone().write_owned().await;
    let revision = session.store.chunks_revision().await?;
    if index.revision == Some(revision) {
        return Ok(true);
    }
    let stamps = session.store.article_stamps().await?;
    let count = stamps.len();
    let mut changed = index.drop_outdated(stamps);
    let is_all = changed.len() <= most;
    changed.truncate(most);
    let chunks = session.store.chunks_of(changed.iter().map(|(id, _)| id.clone()).collect()).await?;
    let put_all = move || {
        changed.into_iter().zip(chunks).for_each(|((id, stamp), chunks)| index.put(id, stamp, chunks));
        index.is_whole = index.articles.len() == count;
        index.revision = if is_all { Some(revision) } else { index.revision };
    };
    tokio::task::spawn_blocking(put_all).await?;
    Ok(is_all)
}

/// It never holds what has been deleted or edited since.
pub(super) async fn current(session: &Session, patience: Patience) -> Result<OwnedRwLockReadGuard<Index>> {
    let slot = slot(session);
    let known = slot.index.read().await.revision;
    if known != Some(session.store.chunks_revision().await?) {
        let is_embedded = match slot.embedding.try_lock() {
            Ok(_turn) => embed_up_to(session, patience.most_to_embed(), None).await?,
            Err(_) => false,
        };
        let most = if patience == Patience::None && known.is_some() { ARTICLES_A_STEP } else { usize::MAX };
        if !(step(session, &slot, most).await? && is_embedded) {
            tend(session.clone(), slot.clone());
        }
    }
    Ok(slot.index.clone().read_owned().await)
}

fn tend(session: Session, slot: Arc<Slot>) {
    let Ok(turn) = slot.tending.clone().try_lock_owned() else { return };
    tokio::spawn(async move {
        let tended = async {
            while !step(&session, &slot, ARTICLES_A_STEP).await? {}
            take_in(&session, None).await
        };
        tended.await.unwrap_or_else(|error| tracing::warn!(%error, "the knowledge base was not indexed"));
        drop(turn);
    });
}
