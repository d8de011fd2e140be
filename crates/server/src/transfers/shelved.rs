//! Transfers in a shared database, where every server finds them. A call works on a copy.
//!
//! Under `USER/WORKSPACE/ID/` lie `up/NAME` for each file of an upload, or `down/NAME`, and `used`.

use std::collections::HashMap;
use std::io::ErrorKind::AlreadyExists;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::body::Bytes;
use baton_app::engine::now_ms;
use baton_app::runtime::hosting;
use baton_app::store::{Database, ShelvedFile};
use baton_app::upkeep::forget::SHELVED_TRANSFERS;
use baton_app::{Baton, Error, Result, Session, store};
use futures::{Stream, StreamExt, TryStreamExt};
use tempfile::TempDir;
use tokio::io::AsyncWriteExt;
use tokio_util::io::ReaderStream;

use super::scratch::Scratch;
use super::{Handle, LIFE, Placed, check_share, no_such_file, relative};

const PART_BYTES: usize = 2 << 20;
const LONGEST_ID: usize = 64;
const UP: &str = "up/";
const DOWN: &str = "down/";

pub struct Shelved {
    database: Database,
    scratch: Scratch,
}

fn of_user(session: &Session) -> String {
    format!("{SHELVED_TRANSFERS}{}/", session.scope().user_id)
}

/// What the names in one of this user's transfers begin with.
fn of_transfer(session: &Session, id: &str) -> Result<String> {
    let is_id = id.len() <= LONGEST_ID && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    is_id.then(|| format!("{}{}/{id}/", of_user(session), session.scope().workspace_id)).ok_or_else(no_such_file)
}

/// Its transfer, and its name in that.
fn split(file: &ShelvedFile) -> (&str, &str) {
    file.name.split_at(file.name.match_indices('/').nth(3).map_or(file.name.len(), |(at, _)| at + 1))
}

/// As on a disk, only uploads count by their size.
fn check_room(files: &[ShelvedFile], more_files: usize, more_bytes: usize) -> Result<()> {
    let among = |way: &'static str| files.iter().filter(move |file| split(file).1.starts_with(way));
    let bytes: u64 = among(UP).map(|file| file.size).sum();
    check_share(among(UP).count() + among(DOWN).count() + more_files, bytes + more_bytes as u64)
}

/// Part 0 comes last, so that a file whose writer has died cannot be read. An empty file has that part too.
fn parts_of(pieces: impl Stream<Item = Result<Bytes>>) -> impl Stream<Item = Result<(i64, Vec<u8>)>> {
    let start = (Box::pin(pieces.fuse()), None::<Vec<u8>>, 1);
    futures::stream::try_unfold(Some(start), |state| async move {
        let Some((mut pieces, mut first, number)) = state else { return Ok(None) };
        loop {
            let mut part = Vec::new();
            while part.len() < PART_BYTES
                && let Some(piece) = pieces.try_next().await?
            {
                part.extend_from_slice(&piece);
            }
            match first {
                None => first = Some(part),
                Some(first) if part.is_empty() => return Ok(Some(((0, first), None))),
                Some(_) => return Ok(Some(((number, part), Some((pieces, first, number + 1))))),
            }
        }
    })
}

impl Shelved {
    pub fn open(baton: &Baton) -> Result<Self> {
        let root = hosting::transfers_folder(&baton.config);
        let scratch = Scratch::open(root.clone()).map_err(|error| Error::io(&root, &error))?;
        Ok(Self { database: baton.database.clone(), scratch })
    }

    pub async fn upload(
        &self,
        session: &Session,
        into: Option<String>,
        name: &Path,
        pieces: impl Stream<Item = Result<Bytes>>,
    ) -> Result<String> {
        let is_new = into.is_none();
        let id = into.unwrap_or_else(store::new_id);
        let transfer = of_transfer(session, &id)?;
        if let Err(error) = self.add(session, &transfer, is_new, name, pieces).await {
            self.database.clear_shelf(transfer).await.ok();
            return Err(error);
        }
        Ok(id)
    }

    async fn add(
        &self,
        session: &Session,
        transfer: &str,
        is_new: bool,
        name: &Path,
        pieces: impl Stream<Item = Result<Bytes>>,
    ) -> Result<()> {
        let folder = format!("{transfer}{UP}");
        let steps: Vec<_> = name.iter().map(|step| step.to_string_lossy()).collect();
        let shelved_as = format!("{folder}{}", steps.join("/"));
        let mut parts = std::pin::pin!(parts_of(pieces));
        let mut is_first = true;
        while let Some((number, bytes)) = parts.try_next().await? {
            // Asked for each part, since other servers add to the share, and a forgetting may come between.
            let files = self.database.shelved_under(of_user(session)).await?;
            let beside: Vec<&Path> =
                files.iter().filter_map(|file| file.name.strip_prefix(&folder)).map(Path::new).collect();
            if beside.is_empty() && !(is_new && is_first) {
                return Err(no_such_file());
            }
            if is_first && beside.iter().any(|other| other.starts_with(name) || name.starts_with(other)) {
                return Err(Error::io(name, &AlreadyExists.into()));
            }
            check_room(&files, is_first.into(), bytes.len())?;
            self.database.shelve(shelved_as.clone(), number, bytes).await?;
            is_first = false;
        }
        Ok(())
    }

    pub async fn place(&self, session: &Session, handles: Vec<Handle>) -> Result<Vec<Placed>> {
        let mut copies: HashMap<String, Arc<TempDir>> = HashMap::new();
        let mut placed = Vec::new();
        for handle in handles {
            let (name, copy, download_id) = match handle {
                Handle::Upload { id, name } => {
                    let copy = match copies.get(&id) {
                        Some(copy) => copy.clone(),
                        None => self.copy_upload(session, &id).await?.into(),
                    };
                    copies.insert(id, copy.clone());
                    (name, copy, None)
                }
                Handle::Download { name } => {
                    check_room(&self.database.shelved_under(of_user(session)).await?, placed.len() + 1, 0)?;
                    (name, self.scratch.folder()?.into(), Some(store::new_id()))
                }
            };
            let folder = copy.path().to_owned();
            placed.push(Placed { path: folder.join(name), folder, download_id, _scratch: Some(copy) });
        }
        Ok(placed)
    }

    async fn copy_upload(&self, session: &Session, id: &str) -> Result<TempDir> {
        let transfer = of_transfer(session, id)?;
        let (_, copy) = self.copy(format!("{transfer}{UP}")).await?;
        self.database.shelve(format!("{transfer}used"), 0, Vec::new()).await?;
        Ok(copy)
    }

    /// The files whose name has this beginning, with the rest of the last one's name.
    async fn copy(&self, beginning: String) -> Result<(PathBuf, TempDir)> {
        let (copy, mut last) = (self.scratch.folder()?, None);
        for shelved in self.database.shelved_under(beginning.clone()).await? {
            let name = relative(shelved.name.strip_prefix(&beginning).unwrap_or_default())?;
            let (path, unusable) = (copy.path().join(name), |error| Error::io(name, &error));
            tokio::fs::create_dir_all(path.parent().unwrap_or(&path)).await.map_err(unusable)?;
            let mut file = tokio::fs::File::create_new(&path).await.map_err(unusable)?;
            for part in 0..shelved.parts {
                let bytes = self.database.shelved(shelved.name.clone(), part).await?.ok_or_else(no_such_file)?;
                file.write_all(&bytes).await.map_err(store::Error::from)?;
            }
            file.flush().await.map_err(store::Error::from)?;
            last = Some(name.to_owned());
        }
        Ok((last.ok_or_else(no_such_file)?, copy))
    }

    pub async fn offer(&self, session: &Session, id: &str, path: &Path) -> Result<()> {
        let name = format!("{}{DOWN}{}", of_transfer(session, id)?, path.file_name().unwrap_or_default().display());
        let file = tokio::fs::File::open(path).await.map_err(store::Error::from)?;
        let pieces = ReaderStream::with_capacity(file, PART_BYTES).map_err(|error| store::Error::from(error).into());
        let mut parts = std::pin::pin!(parts_of(pieces));
        while let Some((number, bytes)) = parts.try_next().await? {
            self.database.shelve(name.clone(), number, bytes).await?;
        }
        Ok(())
    }

    /// Of two requests, the one that removes it has it.
    pub async fn take_download(&self, session: &Session, id: &str) -> Result<(PathBuf, TempDir)> {
        let transfer = of_transfer(session, id)?;
        let copy = self.copy(format!("{transfer}{DOWN}")).await?;
        self.database.clear_shelf(transfer).await?.then_some(copy).ok_or_else(no_such_file)
    }

    pub async fn sweep(&self) -> Result<()> {
        self.scratch.clear_remains();
        let files = self.database.shelved_under(SHELVED_TRANSFERS.into()).await?;
        // The newest of each comes last.
        let used_at: HashMap<&str, i64> = files.iter().map(|file| (split(file).0, file.written_at)).collect();
        for (transfer, used_at) in used_at {
            if now_ms() - used_at >= LIFE.as_millis() as i64 {
                self.database.clear_shelf(transfer.to_owned()).await?;
            }
        }
        Ok(())
    }
}
