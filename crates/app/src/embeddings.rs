//! The embedding model, loaded when it is first needed and then shared by the whole process.

use std::path::PathBuf;
use std::sync::Arc;

use baton_learn::{Embedder, ModelError, gist, priority};
use tokio::sync::OnceCell;
use tokio::task::spawn_blocking;

use crate::{Error, ErrorKind, Fault, Result, Session};

pub(crate) const MODEL: &str = "paraphrase-multilingual-MiniLM-L12-v2";
/// Someone is likely to be waiting for so few.
pub(crate) const FEW_TEXTS: usize = 8;

#[derive(Clone)]
pub struct Embeddings(Arc<Embedder>);

impl Embeddings {
    /// One unit vector for each text.
    pub async fn embed(&self, texts: Vec<String>) -> Result<Vec<Vec<f32>>> {
        self.embed_parts(texts, std::convert::identity).await
    }

    /// One for what each ticket asks, without its greeting and signature.
    pub async fn embed_requests(&self, texts: Vec<String>) -> Result<Vec<Vec<f32>>> {
        self.embed_parts(texts, |text| gist(&text)).await
    }

    async fn embed_parts(&self, texts: Vec<String>, part: fn(String) -> String) -> Result<Vec<Vec<f32>>> {
        let (embedder, is_short) = (self.0.clone(), texts.len() <= FEW_TEXTS);
        let embed = move || embedder.embed(&Vec::from_iter(texts.into_iter().map(part)));
        let vectors =
            if is_short { spawn_blocking(|| priority::promptly(embed)).await? } else { compute(embed).await? };
        vectors.map_err(damaged)
    }
}

#[derive(Default)]
struct Loaded(OnceCell<Embeddings>);

fn damaged(error: ModelError) -> Error {
    let fault = Fault::ModelDamaged { path: error.path.display().to_string(), cause: error.reason };
    Error::new(ErrorKind::ModelDamaged, fault).with("path", error.path)
}

pub(crate) fn folder(session: &Session) -> PathBuf {
    session.config().models.join(MODEL)
}

/// Loads nothing.
pub fn has_model(session: &Session) -> bool {
    folder(session).join("model.safetensors").is_file()
}

/// `None` until the model is downloaded.
pub async fn embedder(session: &Session) -> Result<Option<Embeddings>> {
    if !has_model(session) {
        return Ok(None);
    }
    let folder = folder(session);
    let load = async || -> Result<Embeddings> {
        let embedder = compute(move || Embedder::load(&folder)).await?.map_err(damaged)?;
        Ok(Embeddings(Arc::new(embedder)))
    };
    let loaded = session.shared::<Loaded>();
    Ok(Some(loaded.0.get_or_try_init(load).await?.clone()))
}

/// A damaged model must not stop triage, which n-grams can do alone.
pub(crate) async fn usable_embedder(session: &Session) -> Option<Embeddings> {
    embedder(session).await.inspect_err(|error| tracing::warn!(%error, "going on without embeddings")).ok()?
}

/// Runs long sums on a thread of their own. Unlike one of the runtime's, it does not keep a finished command waiting.
pub(crate) async fn compute<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let (answer, answered) = tokio::sync::oneshot::channel();
    std::thread::spawn(move || {
        priority::begin_sums();
        answer.send(work()).ok()
    });
    answered.await.map_err(|_| Error::new(ErrorKind::Internal, Fault::ClassifierStopped))
}
