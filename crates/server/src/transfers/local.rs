//! Transfers in the data folder of the one server. Each has a folder of its own.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Instant;

use axum::body::Bytes;
use baton_app::runtime::{hosting, locked};
use baton_app::{Config, Error, ErrorKind, Fault, Result, Session, store};
use futures::{Stream, StreamExt};
use tempfile::TempDir;
use tokio::io::AsyncWriteExt;

use super::{Handle, Placed, check_share, no_such_file};

pub struct Local {
    root: PathBuf,
    by_id: Mutex<HashMap<String, Transfer>>,
    _turn: File,
}

pub struct Transfer {
    pub workspace_id: String,
    user_id: String,
    folder: TempDir,
    /// The name of the file that a call is to write there.
    download: Option<PathBuf>,
    bytes: u64,
    files: usize,
    pub used_at: Instant,
}

impl Transfer {
    fn is_of(&self, session: &Session) -> bool {
        self.user_id == session.scope().user_id && self.workspace_id == session.scope().workspace_id
    }
}

impl Local {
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
    fn begin(&self, session: &Session, download: Option<PathBuf>) -> Result<String> {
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
    fn grow(&self, session: &Session, id: &str, files: usize, bytes: u64) -> Result<PathBuf> {
        let mut all = locked(&self.by_id);
        let own = all.values().filter(|transfer| transfer.user_id == session.scope().user_id);
        let used = own.fold((files, bytes), |sum, transfer| (sum.0 + transfer.files, sum.1 + transfer.bytes));
        let transfer = all.get_mut(id).filter(|transfer| transfer.is_of(session)).ok_or_else(no_such_file)?;
        check_share(used.0, used.1)?;
        transfer.files += files;
        transfer.bytes += bytes;
        transfer.used_at = Instant::now();
        Ok(transfer.folder.path().to_owned())
    }

    pub async fn upload(
        &self,
        session: &Session,
        into: Option<String>,
        name: &Path,
        pieces: impl Stream<Item = Result<Bytes>>,
    ) -> Result<String> {
        let id = into.map_or_else(|| self.begin(session, None), Ok)?;
        self.write(session, &id, name, pieces).await.inspect_err(|_| drop(self.take(session, &id)))?;
        Ok(id)
    }

    async fn write(
        &self,
        session: &Session,
        id: &str,
        name: &Path,
        pieces: impl Stream<Item = Result<Bytes>>,
    ) -> Result<()> {
        let path = self.grow(session, id, 1, 0)?.join(name);
        let unusable = |error| Error::io(name, &error);
        tokio::fs::create_dir_all(path.parent().unwrap_or(&path)).await.map_err(unusable)?;
        let mut file = tokio::fs::File::create_new(&path).await.map_err(unusable)?;
        let mut pieces = std::pin::pin!(pieces);
        while let Some(piece) = pieces.next().await.transpose()? {
            self.grow(session, id, 0, piece.len() as u64)?;
            file.write_all(&piece).await.map_err(store::Error::from)?;
        }
        Ok(file.flush().await.map_err(store::Error::from)?)
    }

    pub fn place(&self, session: &Session, handle: Handle) -> Result<Placed> {
        match handle {
            Handle::Upload { id, name } => {
                let folder = self.grow(session, &id, 0, 0)?;
                Ok(Placed { path: folder.join(name), folder, download_id: None, _scratch: None })
            }
            Handle::Download { name } => {
                let id = self.begin(session, Some(name.clone()))?;
                let folder = self.grow(session, &id, 1, 0).inspect_err(|_| drop(self.take(session, &id)))?;
                Ok(Placed { path: folder.join(name), folder, download_id: Some(id), _scratch: None })
            }
        }
    }

    /// Its folder goes when the result is dropped.
    fn take(&self, session: &Session, id: &str) -> Option<Transfer> {
        let mut all = locked(&self.by_id);
        all.get(id).is_some_and(|transfer| transfer.is_of(session)).then(|| all.remove(id))?
    }

    pub fn take_download(&self, session: &Session, id: &str) -> Result<(PathBuf, TempDir)> {
        let name = locked(&self.by_id).get(id).and_then(|transfer| transfer.download.clone());
        name.and_then(|name| Some((name, self.take(session, id)?.folder))).ok_or_else(no_such_file)
    }

    pub fn keep(&self, stays: impl Fn(&Transfer) -> bool) {
        // Their folders are removed after the lock is given back.
        let _gone: Vec<_> = locked(&self.by_id).extract_if(|_, transfer| !stays(transfer)).collect();
    }
}
