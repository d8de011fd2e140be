//! Folders that last for one call. Several servers may keep theirs side by side.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use baton_app::{Result, store};
use tempfile::{NamedTempFile, TempDir};

/// A server's folders are named `OWNER.…`, and it holds `OWNER.lock` while it runs.
pub struct Scratch {
    root: PathBuf,
    owner: String,
    _lock: File,
}

impl Scratch {
    pub fn open(root: PathBuf) -> io::Result<Self> {
        fs::create_dir_all(&root)?;
        let owner = store::new_id();
        // Locked before it is moved in, or another server could take it for a dead one's.
        let lock = NamedTempFile::new_in(root.parent().unwrap_or(&root))?;
        lock.as_file().try_lock()?;
        Ok(Self { _lock: lock.persist(root.join(format!("{owner}.lock")))?, root, owner })
    }

    pub fn folder(&self) -> Result<TempDir> {
        Ok(TempDir::with_prefix_in(format!("{}.", self.owner), &self.root).map_err(store::Error::from)?)
    }

    /// Removes what servers that no longer run have left.
    pub fn clear_remains(&self) {
        for path in fs::read_dir(&self.root).into_iter().flatten().flatten().map(|entry| entry.path()) {
            let is_left = match File::options().write(true).open(path.with_extension("lock")) {
                Ok(lock) => lock.try_lock().is_ok(),
                Err(error) => error.kind() == io::ErrorKind::NotFound,
            };
            if is_left {
                fs::remove_dir_all(&path).or_else(|_| fs::remove_file(&path)).ok();
            }
        }
    }
}
