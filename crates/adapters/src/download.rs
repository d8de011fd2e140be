//! Fetches one large file: it goes on where it broke off, and appears only once its checksum is right.

use std::io::SeekFrom;
use std::path::Path;
use std::time::Duration;

use baton_engine::fault::Fault;
use reqwest::header::RANGE;
use reqwest::{Response, StatusCode, Url};
use sha2::{Digest, Sha256};
use tokio::io::{AsyncSeekExt, AsyncWriteExt};

use crate::http;
#[expect(deprecated)]
pub use crate::released::fetch;

const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Clone, Copy)]
pub struct Expected {
    pub bytes: u64,
    pub sha256: &'static str,
}

pub async fn is_intact(path: &Path, expected: Expected) -> bool {
    let path = path.to_owned();
    let digest = move || {
        let mut file = std::fs::File::open(path).ok()?;
        let mut hasher = Sha256::new();
        std::io::copy(&mut file, &mut hasher).ok()?;
        Some(format!("{:x}", hasher.finalize()))
    };
    let found = tokio::task::spawn_blocking(digest).await.ok().flatten();
    found.as_deref() == Some(expected.sha256)
}

/// `advance` hears of every byte, those from an earlier try included.
pub async fn fetch_file(url: Url, path: &Path, expected: Expected, advance: impl Fn(u64)) -> Result<(), Fault> {
    let partial = path.with_extension("partial");
    let unwritable = |error: std::io::Error| Fault::of_cause(&error).about(partial.display());
    // Not opened to append: Windows cannot shorten a file through such a handle.
    let opened = tokio::fs::OpenOptions::new().create(true).write(true).truncate(false).open(&partial).await;
    let mut file = opened.map_err(unwritable)?;
    let mut have = file.seek(SeekFrom::End(0)).await.map_err(unwritable)?;
    if have < expected.bytes {
        let mut response = request_from(url, have).await?;
        if response.status() != StatusCode::PARTIAL_CONTENT {
            have = 0;
            file.set_len(0).await.map_err(unwritable)?;
            file.rewind().await.map_err(unwritable)?;
        }
        advance(have);
        while have <= expected.bytes
            && let Some(chunk) = response.chunk().await.map_err(|error| http::fault_of(&error))?
        {
            file.write_all(&chunk).await.map_err(unwritable)?;
            file.flush().await.map_err(unwritable)?;
            have += chunk.len() as u64;
            advance(chunk.len() as u64);
        }
        file.sync_all().await.map_err(unwritable)?;
    }
    drop(file);
    if !is_intact(&partial, expected).await {
        tokio::fs::remove_file(&partial).await.map_err(unwritable)?;
        return Err(Fault::WrongChecksum);
    }
    tokio::fs::rename(&partial, path).await.map_err(unwritable)
}

/// The server may still answer with the whole file.
async fn request_from(url: Url, first_byte: u64) -> Result<Response, Fault> {
    let failed = |error: reqwest::Error| http::fault_of(&error);
    let client =
        http::fenced_builder(&url, http::Redirects::Anywhere)?.read_timeout(PATIENCE).build().map_err(failed)?;
    let mut request = client.get(url);
    if first_byte > 0 {
        request = request.header(RANGE, format!("bytes={first_byte}-"));
    }
    request.send().await.and_then(Response::error_for_status).map_err(failed)
}
