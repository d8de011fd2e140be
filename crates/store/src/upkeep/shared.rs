//! Moving a desk to PostgreSQL, and restoring a backup there.

use std::fs;
use std::path::{Path, PathBuf};

use baton_engine::fault::Fault;
use baton_engine::now_ms;
use rusqlite::OpenFlags;

use super::backup::copy_aside;
use super::copy::{RowCounts, copy_from_file, copy_to_file};
use super::restore::{PendingRestore, copy_checked, pending_restore, prepare};
use crate::postgres::{Membership, Purpose, unusable};
use crate::query::Connection;
use crate::sqlite::migrations::to_latest;
use crate::sqlite::{self, FILE, Folder};
use crate::{Database, Error, Result};

/// What the server says of itself.
pub struct SharedDatabase {
    /// Without the user and the password.
    pub address: String,
    pub version: String,
    pub is_encrypted: bool,
    /// Otherwise a power cut can lose what was acknowledged.
    pub syncs_to_disk: bool,
}

impl Database {
    /// `None` for SQLite.
    pub async fn shared_database(&self) -> Result<Option<SharedDatabase>> {
        let Some(address) = self.membership().map(|membership| membership.address().to_owned()) else {
            return Ok(None);
        };
        self.read(|db| {
            Ok(Some(SharedDatabase {
                address,
                version: db.value("SELECT split_part(current_setting('server_version'), ' ', 1)", [])?,
                is_encrypted: db.value("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()", [])?,
                syncs_to_disk: db.value("SELECT current_setting('fsync') = 'on'", [])?,
            }))
        })
        .await
    }

    pub async fn has_desk(&self) -> Result<bool> {
        self.read(has_desk).await
    }

    /// Copies the desk of a data folder into this shared database, which must have none. The folder's file is only read.
    pub async fn take_over(&self, folder: PathBuf) -> Result<RowCounts> {
        self.while_alone(move |shared| {
            if has_desk(shared)? {
                return Err(unusable(Fault::TargetNotEmpty));
            }
            if !folder.join(FILE).is_file() {
                return Err(unusable(Fault::NoDeskToMove { folder: folder.display().to_string() }));
            }
            // What was written during the copy would be left behind.
            let (entered, _keeps_others_out) = Folder::enter(&folder)?;
            if !entered.presence.is_alone() {
                return Err(unusable(Fault::DatabaseOpen));
            }
            if pending_restore(&folder).is_some() {
                return Err(unusable(Fault::RestorePending));
            }
            let scratch = tempfile::TempDir::with_prefix_in("moving", &folder)?;
            let copy = scratch.path().join(FILE);
            copy_aside(&sqlite::connect(&folder.join(FILE), OpenFlags::SQLITE_OPEN_READ_ONLY)?, &copy)?;
            load(&copy, shared)
        })
        .await
    }

    /// Puts a backup in the place of this shared database's desk, which is kept in the data folder's `backups`.
    pub async fn restore_shared(&self, folder: PathBuf, backup: PathBuf, user_name: String) -> Result<()> {
        self.while_alone(move |shared| {
            let backups = folder.join("backups");
            fs::create_dir_all(&backups)?;
            let scratch = tempfile::TempDir::with_prefix_in("restoring", &folder)?;
            let (staged, present) = (scratch.path().join("staged.db"), scratch.path().join("present.db"));
            copy_checked(&backup, &staged)?;
            copy_to_file(shared, &present)?;
            let pending = PendingRestore { path: std::path::absolute(&backup)?, user_name, at: now_ms() };
            prepare(&staged, Some(&present), &pending)?;
            fs::rename(present, backups.join(format!("before-restore-{}.db", pending.at)))?;
            load(&staged, shared).map(drop)
        })
        .await
    }

    async fn while_alone<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let database = self.clone();
        let alone = |membership: &Membership| membership.alone(|| work(&membership.connect(Purpose::Reading)?));
        crate::database::blocking(move || alone(database.membership().ok_or_else(not_shared)?)).await
    }
}

fn has_desk(db: &Connection) -> Result<bool> {
    db.value("SELECT EXISTS (SELECT 1 FROM workspaces)", [])
}

fn not_shared() -> Error {
    unusable(Fault::NotADatabaseUrl)
}

fn load(path: &Path, shared: &Connection) -> Result<RowCounts> {
    let Connection::Postgres(session) = shared else { return Err(not_shared()) };
    let mut file = sqlite::connect(path, OpenFlags::default())?;
    to_latest(&mut file)?;
    shared.run_script("RESET plan_cache_mode")?;
    copy_from_file(&file, shared, session)
}
