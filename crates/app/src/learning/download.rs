//! Getting the embedding model, from Hugging Face, a mirror of it, or a folder.

use std::path::{Path, PathBuf};

use baton_adapters::download::{Expected, fetch_file, is_intact};
use baton_adapters::http::Url;
use baton_learn::UNLABELLED_RANGE;
use baton_runtime::jobs::{self, Job, Progress};
use baton_runtime::teams;
use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use crate::classifier::retrain;
use crate::classifier::unlabelled::embed_tickets;
use crate::embeddings::{MODEL, folder};
use crate::{Error, ErrorKind, Fault, Result, Session, knowledge};

const HUB: &str = "https://huggingface.co";
const REVISION: &str = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42";
pub(super) const MIRROR: &str = "model_mirror";
/// The weights come last: their presence is what says that the model is there.
const FILES: [(&str, Expected); 2] = [
    (
        "tokenizer.json",
        Expected { bytes: 9_081_518, sha256: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8" },
    ),
    (
        "model.safetensors",
        Expected { bytes: 470_641_600, sha256: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b" },
    ),
];

#[derive(Default, Deserialize, TS, JsonSchema)]
pub struct ModelSource {
    /// In place of Hugging Face. It is remembered, and an empty one forgets it.
    pub mirror: Option<String>,
    /// A folder that already holds the model's files.
    pub folder: Option<PathBuf>,
}

/// Gets the model, then puts it to use.
pub(crate) async fn start(session: &Session, source: ModelSource) -> Result<Job> {
    Ok(jobs::start(session, "download", async move |session, progress| {
        get_model(&session, source, &progress).await?;
        jobs::start(&session, "learn", put_to_use);
        Ok(())
    }))
}

async fn put_to_use(session: Session, progress: Progress) -> Result<()> {
    let team = teams::published(&session).await?;
    let mut tickets = session.store.ticket_words(i64::MIN..i64::MAX, *UNLABELLED_RANGE.end()).await?;
    embed_tickets(&session, &mut tickets, Some(&progress)).await?;
    retrain(&session, &team, &progress).await?;
    knowledge::index::take_in(&session, Some(&progress)).await
}

/// Returns the folder that it lies in. Files that are there and intact are not fetched again.
pub async fn get_model(session: &Session, source: ModelSource, progress: &Progress) -> Result<PathBuf> {
    let target = folder(session);
    let hub = hub(session, source.mirror).await?;
    tokio::fs::create_dir_all(&target).await.map_err(|error| Error::io(&target, &error))?;
    let lock = std::fs::File::create(target.join("download.lock")).map_err(|error| Error::io(&target, &error))?;
    lock.try_lock().map_err(|_| baton_store::Error::Busy("download"))?;
    progress.set_total(FILES.iter().map(|(_, expected)| expected.bytes).sum());
    for (name, expected) in FILES {
        let path = target.join(name);
        if is_intact(&path, expected).await {
            progress.advance(expected.bytes);
        } else if let Some(from) = &source.folder {
            copy(&from.join(name), &path, expected).await?;
            progress.advance(expected.bytes);
        } else {
            let url = parsed(&format!("{hub}/sentence-transformers/{MODEL}/resolve/{REVISION}/{name}"))?;
            let fetched = progress
                .cancel
                .run_until_cancelled(fetch_file(url, &path, expected, |bytes| progress.advance(bytes)))
                .await;
            fetched.unwrap_or(Err(Fault::Cancelled)).map_err(|cause| {
                Error::new(ErrorKind::Download, Fault::NotDownloaded { file: name.into(), cause: cause.into() })
            })?;
        }
    }
    Ok(target)
}

fn parsed(address: &str) -> Result<Url> {
    let url = Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or_else(|| Error::new(ErrorKind::InvalidAddress, Fault::MirrorAddress))
}

async fn hub(session: &Session, given: Option<String>) -> Result<String> {
    if let Some(mirror) = given.map(|mirror| mirror.trim().to_owned()) {
        Some(&mirror).filter(|mirror| !mirror.is_empty()).map(|mirror| parsed(mirror)).transpose()?;
        session.store.set_setting(&["learning"], MIRROR, mirror).await?;
    }
    let choices = [session.store.setting::<String>(MIRROR).await?, std::env::var("HF_ENDPOINT").unwrap_or_default()];
    Ok(choices.iter().find(|choice| !choice.is_empty()).map_or(HUB, |choice| choice.trim_end_matches('/')).to_owned())
}

async fn copy(from: &Path, to: &Path, expected: Expected) -> Result<()> {
    if !is_intact(from, expected).await {
        return Err(Error::in_file(from, Fault::NotTheModelFile { model: MODEL.into(), revision: REVISION.into() }));
    }
    let partial = to.with_extension("partial");
    tokio::fs::copy(from, &partial).await.map_err(|error| Error::io(&partial, &error))?;
    tokio::fs::rename(partial, to).await.map_err(|error| Error::io(to, &error))
}
