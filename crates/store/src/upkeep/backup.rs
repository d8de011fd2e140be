//! Copying and checking the whole database.

use std::fs;
use std::path::{Path, PathBuf};

use super::copy::copy_to_file;
use crate::query::Connection;
use crate::{Database, Result, new_id};

impl Database {
    /// A consistent copy as a SQLite file, made while others go on writing. It appears whole or not at all.
    pub async fn back_up(&self, path: PathBuf) -> Result<()> {
        self.outside_transaction(move |db| {
            let partial = path.with_extension(format!("{}.partial", new_id()));
            let copied = if db.is_postgres() { copy_to_file(db, &partial) } else { copy_aside(db, &partial) };
            let placed = copied.and_then(|()| {
                // Windows flushes only a file that is open for writing.
                fs::File::options().write(true).open(&partial)?.sync_all()?;
                Ok(fs::rename(&partial, &path)?)
            });
            placed.inspect_err(|_| drop(fs::remove_file(&partial)))
        })
        .await
    }

    /// The first fault that SQLite finds in the file. PostgreSQL's files are out of reach.
    pub async fn first_fault(&self) -> Result<Option<String>> {
        if self.is_shared() { Ok(None) } else { self.outside_transaction(first_fault).await }
    }
}

pub(super) fn copy_aside(file: &Connection, to: &Path) -> Result<()> {
    file.run("VACUUM INTO ?1", [&*to.to_string_lossy()])
}

pub(super) fn first_fault(db: &Connection) -> Result<Option<String>> {
    let verdict: String = db.value("PRAGMA integrity_check(1)", [])?;
    Ok((verdict != "ok").then_some(verdict))
}
