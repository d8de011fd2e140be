//! Which processes are alive. Each holds a lock on a file of its own, which the system frees the moment it dies, so
//! its leases can be taken over at once and without a time-out.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::{Result, new_id};

pub(crate) struct Presence {
    pub id: String,
    folder: PathBuf,
    _lock: File,
}

impl Presence {
    /// Called under the database's opening lock, so that no file is swept between its making and its locking.
    pub fn announce(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder)?;
        for path in fs::read_dir(folder)?.flatten().map(|entry| entry.path()).filter(|path| !is_held(path)) {
            // Its owner may be removing it too.
            fs::remove_file(path).ok();
        }
        let id = new_id();
        let lock = File::create(folder.join(&id))?;
        lock.lock()?;
        Ok(Self { id, folder: folder.to_owned(), _lock: lock })
    }

    pub fn is_alone(&self) -> bool {
        let mut others =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().filter(|entry| entry.file_name() != *self.id);
        !others.any(|entry| is_held(&entry.path()))
    }

    pub fn is_alive(&self, process: &str) -> bool {
        process == self.id || is_held(&self.folder.join(process))
    }
}

fn is_held(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| file.try_lock_shared().is_err())
}

impl Drop for Presence {
    fn drop(&mut self) {
        fs::remove_file(self.folder.join(&self.id)).ok();
    }
}
