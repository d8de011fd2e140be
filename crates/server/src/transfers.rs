//! Uploads and downloads. Each has a folder of its own, belongs to one user in one workspace, and goes after an hour.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use baton_app::api::remote::{DOWNLOAD, FileUse, UPLOAD, operator_only};
use baton_app::runtime::{hosting, locked};
use baton_app::{Config, Error, ErrorKind, Fault, Result, Session, store};
use tempfile::TempDir;

const LIFE: Duration = Duration::from_secs(3_600);
const SWEEP_EVERY: Duration = Duration::from_secs(60);
const MOST_BYTES_A_USER: u64 = 2 << 30;
const MOST_FILES_A_USER: usize = 20_000;
const LONGEST_PART: usize = 255;
const MOST_PARTS: usize = 12;

pub struct Transfers {
    root: PathBuf,
    by_id: Mutex<HashMap<String, Transfer>>,
    _turn: File,
}

pub struct Transfer {
    pub workspace_id: String,
    user_id: String,
    pub folder: TempDir,
    /// The name of the file that a call is to write there.
    download: Option<PathBuf>,
    bytes: u64,
    files: usize,
    used_at: Instant,
}

impl Transfer {
    fn is_of(&self, session: &Session) -> bool {
        self.user_id == session.scope().user_id && self.workspace_id == session.scope().workspace_id
    }
}

/// What a handle stands for on the server's disk.
pub struct Placed {
    pub path: PathBuf,
    folder: PathBuf,
    download_id: Option<String>,
}

impl Placed {
    /// Where its file can be fetched, once it has been written.
    pub fn download_route(&self) -> Option<String> {
        self.download_id.as_ref().filter(|_| self.path.is_file()).map(|id| format!("/api/files/{id}"))
    }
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

impl Transfers {
    /// Clears what an earlier server left, and refuses to run beside another.
    pub fn open(config: &Config) -> Result<Self> {
        let root = hosting::transfers_folder(config);
        let turn = File::create(root.with_extension("lock")).map_err(|error| Error::io(&root, &error))?;
        turn.try_lock().map_err(|_| Error::new(ErrorKind::Busy, Fault::ServedAlready))?;
        std::fs::remove_dir_all(&root).ok();
        std::fs::create_dir_all(&root).map_err(|error| Error::io(&root, &error))?;
        Ok(Self { root, by_id: Mutex::default(), _turn: turn })
    }

    /// Returns its id.
    pub fn begin(&self, session: &Session, download: Option<PathBuf>) -> Result<String> {
        let scope = session.scope();
        let transfer = Transfer {
            workspace_id: scope.workspace_id.clone(),
            user_id: scope.user_id.clone(),
            folder: TempDir::with_prefix_in("", &self.root).map_err(store::Error::from)?,
            download,
            bytes: 0,
            files: 0,
            used_at: Instant::now(),
        };
        let id = store::new_id();
        locked(&self.by_id).insert(id.clone(), transfer);
        Ok(id)
    }

    /// Counts more against the user's share, and returns the transfer's folder.
    pub fn grow(&self, session: &Session, id: &str, files: usize, bytes: u64) -> Result<PathBuf> {
        let mut all = locked(&self.by_id);
        let own = all.values().filter(|transfer| transfer.user_id == session.scope().user_id);
        let used = own.fold((files, bytes), |sum, transfer| (sum.0 + transfer.files, sum.1 + transfer.bytes));
        let transfer = all.get_mut(id).filter(|transfer| transfer.is_of(session)).ok_or_else(no_such_file)?;
        if used.0 > MOST_FILES_A_USER || used.1 > MOST_BYTES_A_USER {
            let full = Fault::UploadsFull { mebibytes: MOST_BYTES_A_USER >> 20, files: MOST_FILES_A_USER };
            return Err(Error::new(ErrorKind::TooLarge, full));
        }
        transfer.files += files;
        transfer.bytes += bytes;
        transfer.used_at = Instant::now();
        Ok(transfer.folder.path().to_owned())
    }

    pub fn place(&self, session: &Session, handle: &str, file_use: FileUse) -> Result<Placed> {
        let is_path = || Error::bad_input(Fault::PathOnServer);
        match file_use {
            FileUse::Operator => Err(operator_only()),
            FileUse::Read => {
                let (id, name) =
                    handle.strip_prefix(UPLOAD).and_then(|rest| rest.split_once('/')).ok_or_else(is_path)?;
                let folder = self.grow(session, id, 0, 0)?;
                Ok(Placed { path: folder.join(relative(name)?), folder, download_id: None })
            }
            FileUse::Write => {
                let name = relative(handle.strip_prefix(DOWNLOAD).ok_or_else(is_path)?)?;
                let name = Path::new(name.file_name().unwrap_or_default());
                let id = self.begin(session, Some(name.into()))?;
                let folder = self.grow(session, &id, 1, 0).inspect_err(|_| drop(self.take(session, &id)))?;
                Ok(Placed { path: folder.join(name), folder, download_id: Some(id) })
            }
        }
    }

    /// Its folder goes when the result is dropped.
    pub fn take(&self, session: &Session, id: &str) -> Option<Transfer> {
        let mut all = locked(&self.by_id);
        all.get(id).is_some_and(|transfer| transfer.is_of(session)).then(|| all.remove(id))?
    }

    /// A download can be fetched once. An upload cannot be fetched at all.
    pub fn take_download(&self, session: &Session, id: &str) -> Result<(PathBuf, Transfer)> {
        let name = locked(&self.by_id).get(id).and_then(|transfer| transfer.download.clone());
        name.and_then(|name| Some((name, self.take(session, id)?))).ok_or_else(no_such_file)
    }

    pub fn keep(&self, stays: impl Fn(&Transfer) -> bool) {
        // Their folders are removed after the lock is given back.
        let _gone: Vec<_> = locked(&self.by_id).extract_if(|_, transfer| !stays(transfer)).collect();
    }

    pub async fn sweep(&self) {
        loop {
            tokio::time::sleep(SWEEP_EVERY).await;
            self.keep(|transfer| transfer.used_at.elapsed() < LIFE);
        }
    }
}
