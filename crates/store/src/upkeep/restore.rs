//! Putting a backup in the database's place. What has happened in the world since stays true: replies that went out,
//! tools that ran, money that was spent, customers who were forgotten, and the audit log.

use std::fs;
use std::path::{Path, PathBuf};

use baton_engine::fault::Fault;
use baton_engine::now_ms;
use rusqlite::OpenFlags;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::backup::first_fault;
use super::carry_over::{carry_over, follow_carried_replies, index_carried_tickets};
use super::forget::forget_again;
use crate::audit::{Action, record};
use crate::column::Json;
use crate::query::Connection;
use crate::scope::{SYSTEM_ID, SYSTEM_NAME, system_scopes, touch};
use crate::sqlite::migrations::{readable_format, to_latest};
use crate::{Error, Result, Scope, Store, new_id};

const STAGED: &str = "restore.db";
const NOTE: &str = "restore.json";

/// A backup that takes the database's place at the next start.
#[derive(Default, Serialize, Deserialize, TS, JsonSchema)]
pub struct PendingRestore {
    pub path: PathBuf,
    pub user_name: String,
    pub at: i64,
}

impl Store {
    /// Audits that a restore was planned or cancelled. It concerns every workspace, so each is told.
    pub async fn note_restore(&self, action: Action, path: PathBuf) -> Result<()> {
        self.write(&[], move |tx, scope| {
            for Scope { workspace_id, .. } in system_scopes(tx, None)? {
                touch(tx, &workspace_id, "upkeep")?;
                record(tx, &Scope { workspace_id, ..scope.clone() }, action, "database", json!({"path": path}))?;
            }
            Ok(())
        })
        .await
    }
}

/// A database's log, or the log's index.
fn beside(database: &Path, ending: &str) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

fn open(path: &Path) -> Result<Connection> {
    crate::sqlite::connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)
}

/// Moves the rows that lie in its log into the file itself.
fn fold_log(db: &Connection) -> Result<()> {
    db.run_script("PRAGMA journal_mode = DELETE")
}

fn remove_if_there(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => Err(error.into()),
        _ => Ok(()),
    }
}

/// As [`stage_restore_by`], where it is not known who asks.
pub fn stage_restore(folder: &Path, backup: &Path) -> Result<()> {
    stage_restore_by(folder, backup, SYSTEM_NAME)
}

/// Checks a backup and lays it ready. It takes the database's place the next time that one is opened by a single process.
pub fn stage_restore_by(folder: &Path, backup: &Path, user_name: &str) -> Result<()> {
    fs::create_dir_all(folder)?;
    let partial = folder.join(format!("restore.{}.partial", new_id()));
    let staged = copy_checked(backup, &partial).and_then(|()| {
        let note = PendingRestore { path: std::path::absolute(backup)?, user_name: user_name.into(), at: now_ms() };
        fs::write(folder.join(NOTE), serde_json::to_vec(&note).map_err(std::io::Error::from)?)?;
        Ok(fs::rename(&partial, folder.join(STAGED))?)
    });
    ["", "-wal", "-shm"].iter().try_for_each(|ending| remove_if_there(&beside(&partial, ending)))?;
    staged
}

pub(super) fn copy_checked(backup: &Path, copy: &Path) -> Result<()> {
    // The bytes alone: a backup that is read-only must not make the database so.
    let copy_bytes = |from: &Path, to: &Path| std::io::copy(&mut fs::File::open(from)?, &mut fs::File::create(to)?);
    copy_bytes(backup, copy).map_err(|error| Error::NotABackup(error.to_string()))?;
    if beside(backup, "-wal").exists() {
        copy_bytes(&beside(backup, "-wal"), &beside(copy, "-wal"))?;
    }
    let check = || {
        let db = open(copy)?;
        readable_format(&db)?;
        // Some other program's database has no such tables.
        db.value::<i64>("SELECT count(*) FROM workspaces, team_versions", [])?;
        match first_fault(&db)? {
            Some(fault) => Err(Error::Other(fault)),
            None => fold_log(&db),
        }
    };
    check().map_err(|error| match error {
        Error::Damaged(cause) | Error::Other(cause) => Error::NotABackup(cause),
        other => other,
    })
}

pub fn pending_restore(folder: &Path) -> Option<PendingRestore> {
    let staged = Some(folder.join(STAGED)).filter(|path| path.exists())?;
    let note = fs::read(folder.join(NOTE)).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    Some(note.unwrap_or(PendingRestore { path: staged, user_name: SYSTEM_NAME.into(), at: 0 }))
}

/// Returns the one that was pending.
pub fn cancel_restore(folder: &Path) -> Result<PendingRestore> {
    let pending = pending_restore(folder).ok_or(Error::NotFound("restore"))?;
    remove_if_there(&folder.join(STAGED))?;
    remove_if_there(&folder.join(NOTE))?;
    Ok(pending)
}

/// The database that is replaced goes to `backups`. Called under the opening lock, by the only process.
pub(crate) fn apply_staged(folder: &Path, database: &Path) -> Result<()> {
    let Some(pending) = pending_restore(folder) else { return Ok(()) };
    // A damaged database is the usual reason to restore, and has nothing to pass on.
    let readable = open(database).and_then(|db| fold_log(&db)).is_ok();
    prepare(&folder.join(STAGED), readable.then_some(database), &pending)?;

    fs::create_dir_all(folder.join("backups"))?;
    let aside = folder.join("backups").join(format!("before-restore-{}.db", now_ms()));
    for ending in ["", "-wal", "-shm"] {
        if beside(database, ending).exists() {
            fs::rename(beside(database, ending), beside(&aside, ending))?;
        }
    }
    fs::rename(folder.join(STAGED), database)?;
    remove_if_there(&folder.join(NOTE))
}

pub(super) fn prepare(staged: &Path, replaced: Option<&Path>, pending: &PendingRestore) -> Result<()> {
    let mut db = open(staged)?;
    db.run_script("PRAGMA secure_delete = ON")?;
    to_latest(&mut db)?;
    db.run_script("DELETE FROM links; DELETE FROM passes; CREATE TEMP TABLE carried (outbox_id TEXT)")?;
    if let Some(replaced) = replaced {
        carry_over(&db, replaced);
    }
    if db.transaction(|| follow_the_world(&db, pending))? {
        db.run_script("VACUUM")?;
    }
    fold_log(&db)
}

/// Whether it erased anyone.
fn follow_the_world(tx: &Connection, pending: &PendingRestore) -> Result<bool> {
    let sql = "UPDATE outbox SET state = 'uncertain', fault = ?1
        WHERE item ->> 'type' = 'mail' AND state IN ('waiting', 'sending', 'failed')";
    tx.run(sql, [Json(Fault::RestoredWhileWaiting)])?;
    let sql = "SELECT coalesce((SELECT id FROM users WHERE name = ?1), ?2)";
    let user_id: String = tx.value(sql, [&pending.user_name, SYSTEM_ID])?;
    let mut erased_any = false;
    for scope in system_scopes(tx, None)? {
        index_carried_tickets(tx, &scope)?;
        follow_carried_replies(tx, &scope)?;
        erased_any |= forget_again(tx, &scope)?;
        let restorer = Scope { user_id: user_id.clone(), user_name: pending.user_name.clone(), ..scope };
        record(tx, &restorer, Action::Restored, "database", json!({"path": pending.path}))?;
    }
    Ok(erased_any)
}
