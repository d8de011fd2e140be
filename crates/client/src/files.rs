//! Carrying this computer's files to a server and back.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant, SystemTime};

use baton_app::api::remote::{DOWNLOAD, MOST_UPLOAD_BYTES, too_large};
use baton_app::runtime::locked;
use baton_app::{Error, Fault};
use reqwest::Method;
use reqwest::header::CONTENT_LENGTH;
use tokio::io::AsyncWriteExt;
use walkdir::WalkDir;

use crate::remote::{Remote, Result};

/// A preview is asked for again with each choice of a column, and then the import follows.
const REUSED_FOR: Duration = Duration::from_secs(600);

#[derive(Clone, PartialEq)]
struct LocalFile {
    path: PathBuf,
    bytes: u64,
    changed_at: Option<SystemTime>,
}

/// The last upload, with its handle.
#[derive(Default)]
pub(crate) struct Uploads(Mutex<Option<(Vec<LocalFile>, String, Instant)>>);

impl Uploads {
    /// A handle ends with its server's process, and belongs to one user in one workspace.
    pub fn forget(&self) {
        *locked(&self.0) = None;
    }
}

pub(crate) fn download_handle(path: &Path) -> String {
    format!("{DOWNLOAD}{}", path.file_name().unwrap_or_default().display())
}

/// Without hidden files, which no reader looks at and which may hold secrets.
fn files_at(path: &Path) -> baton_app::Result<Vec<LocalFile>> {
    let is_shown =
        |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let mut files = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let unreadable = |error: walkdir::Error| {
            error
                .io_error()
                .map_or_else(|| Error::file(path, &error), |cause| Error::io(error.path().unwrap_or(path), cause))
        };
        let entry = entry.map_err(unreadable)?;
        let found = entry.metadata().map_err(unreadable)?;
        if found.len() > MOST_UPLOAD_BYTES {
            return Err(too_large(MOST_UPLOAD_BYTES));
        } else if found.is_file() {
            files.push(LocalFile { path: entry.into_path(), bytes: found.len(), changed_at: found.modified().ok() });
        }
    }
    Ok(files)
}

impl Remote {
    /// Returns the handle of that file or folder.
    pub(crate) async fn upload(&self, given: &Path) -> Result<String> {
        let path = match given.file_name() {
            Some(_) => given.to_owned(),
            None => given.canonicalize().map_err(|error| Error::io(given, &error))?,
        };
        let root = path.clone();
        let files = tokio::task::spawn_blocking(move || files_at(&root)).await.map_err(Error::from)??;
        let last = locked(&self.uploads.0).clone();
        if let Some((_, handle, _)) = last.filter(|(same, _, at)| *same == files && at.elapsed() < REUSED_FOR) {
            return Ok(handle);
        }
        let mut uploaded = serde_json::Value::Null;
        for file in &files {
            let inside = file.path.strip_prefix(path.parent().unwrap_or(&path)).unwrap_or(&file.path);
            let name: Vec<_> = inside.iter().map(|part| part.to_string_lossy()).collect();
            let contents = tokio::fs::File::open(&file.path).await.map_err(|error| Error::io(&file.path, &error))?;
            let query = [("name", Some(name.join("/"))), ("into", uploaded["id"].as_str().map(str::to_owned))];
            let request = self.request(Method::POST, "/api/files").query(&query).header(CONTENT_LENGTH, file.bytes);
            uploaded = self.json_of(self.send(request.body(contents)).await?).await?;
        }
        let handle = uploaded["handle"].as_str().ok_or_else(|| Error::in_file(given, Fault::NothingToUpload))?;
        *locked(&self.uploads.0) = Some((files, handle.to_owned(), Instant::now()));
        Ok(handle.to_owned())
    }

    /// The file appears whole or not at all.
    pub(crate) async fn download(&self, route: &str, path: &Path) -> Result<()> {
        let id = route.rsplit('/').next().unwrap_or_default();
        let mut response = self.send(self.request(Method::GET, &format!("/api/files/{id}"))).await?;
        let unwritable = |error| Error::io(path, &error);
        let folder = std::path::absolute(path).map_err(unwritable)?.with_file_name("");
        let (file, partial) = tempfile::NamedTempFile::new_in(folder).map_err(unwritable)?.into_parts();
        let mut file = tokio::fs::File::from_std(file);
        while let Some(piece) = response.chunk().await? {
            file.write_all(&piece).await.map_err(unwritable)?;
        }
        file.flush().await.map_err(unwritable)?;
        Ok(partial.persist(path).map_err(|failed| unwritable(failed.error))?)
    }
}
