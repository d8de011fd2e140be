//! Uploads and downloads. Each belongs to one user in one workspace, and goes after an hour.

mod local;
mod scratch;
mod shelved;

use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use baton_app::api::remote::{DOWNLOAD, FileUse, UPLOAD, operator_only};
use baton_app::{Baton, Error, ErrorKind, Fault, Result, Session, store};
use futures::Stream;
use tempfile::TempDir;

const LIFE: Duration = Duration::from_secs(3_600);
const SWEEP_EVERY: Duration = Duration::from_secs(60);
const MOST_BYTES_A_USER: u64 = 2 << 30;
const MOST_FILES_A_USER: usize = 20_000;
const LONGEST_PART: usize = 255;
const MOST_PARTS: usize = 12;

pub enum Transfers {
    Local(local::Local),
    Shelved(shelved::Shelved),
}

/// What a call or a command asks for in the place of a path.
pub enum Handle {
    Upload { id: String, name: PathBuf },
    Download { name: PathBuf },
}

impl Handle {
    pub fn parse(text: &str, file_use: FileUse) -> Result<Self> {
        let is_path = || Error::bad_input(Fault::PathOnServer);
        match file_use {
            FileUse::Operator => Err(operator_only()),
            FileUse::Read => {
                let (id, name) = text.strip_prefix(UPLOAD).and_then(|rest| rest.split_once('/')).ok_or_else(is_path)?;
                Ok(Self::Upload { id: id.to_owned(), name: relative(name)?.to_owned() })
            }
            FileUse::Write => {
                let name = relative(text.strip_prefix(DOWNLOAD).ok_or_else(is_path)?)?;
                Ok(Self::Download { name: name.file_name().unwrap_or_default().into() })
            }
        }
    }
}

/// What a handle stands for on the server's disk.
pub struct Placed {
    pub path: PathBuf,
    folder: PathBuf,
    download_id: Option<String>,
    /// Where the folder is only a copy, it goes with this.
    _scratch: Option<Arc<TempDir>>,
}

/// `text` with these files named as their user knows them.
pub fn without_folders<'a>(text: &str, files: impl IntoIterator<Item = &'a Placed>) -> String {
    let strip = |text: String, file: &Placed| text.replace(&format!("{}{MAIN_SEPARATOR}", file.folder.display()), "");
    files.into_iter().fold(text.to_owned(), strip)
}

/// Refuses a name that could lead out of its folder.
pub fn relative(name: &str) -> Result<&Path> {
    let path = Path::new(name);
    let is_plain = |part: Component| matches!(part, Component::Normal(part) if part.len() <= LONGEST_PART);
    let is_usable = (1..=MOST_PARTS).contains(&path.components().count()) && path.components().all(is_plain);
    if is_usable && !name.contains(char::is_control) { Ok(path) } else { Err(Error::bad_input(Fault::FileName)) }
}

fn no_such_file() -> Error {
    store::Error::NotFound("file").into()
}

/// Refuses more than one user's share.
fn check_share(files: usize, bytes: u64) -> Result<()> {
    if files > MOST_FILES_A_USER || bytes > MOST_BYTES_A_USER {
        let full = Fault::UploadsFull { mebibytes: MOST_BYTES_A_USER >> 20, files: MOST_FILES_A_USER };
        return Err(Error::new(ErrorKind::TooLarge, full));
    }
    Ok(())
}

impl Transfers {
    pub fn open(baton: &Baton) -> Result<Self> {
        if baton.database.is_shared() {
            shelved::Shelved::open(baton).map(Self::Shelved)
        } else {
            local::Local::open(&baton.config).map(Self::Local)
        }
    }

    /// Returns the upload's id. A failure takes all of it along: a folder that lacks a file must not be read as whole.
    pub async fn upload(
        &self,
        session: &Session,
        into: Option<String>,
        name: &Path,
        pieces: impl Stream<Item = Result<Bytes>>,
    ) -> Result<String> {
        match self {
            Self::Local(local) => local.upload(session, into, name, pieces).await,
            Self::Shelved(shelved) => shelved.upload(session, into, name, pieces).await,
        }
    }

    /// One for each handle, in their order.
    pub async fn place(&self, session: &Session, handles: Vec<Handle>) -> Result<Vec<Placed>> {
        match self {
            Self::Local(local) => handles.into_iter().map(|handle| local.place(session, handle)).collect(),
            Self::Shelved(shelved) => shelved.place(session, handles).await,
        }
    }

    /// Where a download can be fetched, if it has been written.
    pub async fn offer(&self, session: &Session, placed: &Placed) -> Result<Option<String>> {
        let Some(id) = placed.download_id.as_ref().filter(|_| placed.path.is_file()) else { return Ok(None) };
        if let Self::Shelved(shelved) = self {
            shelved.offer(session, id, &placed.path).await?;
        }
        Ok(Some(format!("/api/files/{id}")))
    }

    /// Its name, and the folder that holds it. A download can be fetched once. An upload cannot be fetched at all.
    pub async fn take_download(&self, session: &Session, id: &str) -> Result<(PathBuf, TempDir)> {
        match self {
            Self::Local(local) => local.take_download(session, id),
            Self::Shelved(shelved) => shelved.take_download(session, id).await,
        }
    }

    /// Removes those that only this process knows of, in the workspaces whose id `goes` picks.
    pub fn clear_local(&self, goes: impl Fn(&str) -> bool) {
        if let Self::Local(local) = self {
            local.keep(|transfer| !goes(&transfer.workspace_id));
        }
    }

    pub async fn sweep(&self) {
        loop {
            match self {
                Self::Local(local) => local.keep(|transfer| transfer.used_at.elapsed() < LIFE),
                // After a failure, the next round does it.
                Self::Shelved(shelved) => shelved.sweep().await.unwrap_or_default(),
            }
            tokio::time::sleep(SWEEP_EVERY).await;
        }
    }
}
