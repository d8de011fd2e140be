//! Backups hold every workspace and user, and no key: those stay in the keyring, or sealed under a server's own.

use std::path::{Path, PathBuf};

use baton_adapters::Secret;
use baton_runtime::hosting;
use baton_runtime::input::ByPath;
use baton_runtime::locks::try_turn;
use baton_store::Database;
use baton_store::audit::Action;
use baton_store::upkeep::{PendingRestore, RowCounts, cancel_restore, pending_restore, stage_restore_by};
use serde_json::json;

use crate::accounts::Credentials;
use crate::{Baton, Config, Error, ErrorKind, Fault, Result, Session};

pub use crate::released::backup::*;

const DAILY: &str = "daily-";
const DAILIES_KEPT: usize = 7;

/// The backups in the data folder, oldest first. Those made before an upgrade lie beside the database.
pub(crate) async fn list(session: &Session, (): ()) -> Result<Vec<PathBuf>> {
    let mut paths = copies_in(&session.config().home);
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "db") && !path.ends_with("restore.db"));
    Ok(paths)
}

/// Every file that holds a copy of the database or of its log, a pending restore too.
pub(super) fn copies_in(home: &Path) -> Vec<PathBuf> {
    let inside = |folder: PathBuf| std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_copy = |path: &PathBuf| {
        let is_live = path.parent() == Some(home) && path.file_stem().is_some_and(|name| name == "baton");
        path.extension().is_some_and(|ending| ["db", "db-wal", "partial"].iter().any(|copy| ending == *copy))
            && !is_live
    };
    let mut paths: Vec<PathBuf> = inside(home.join("backups")).chain(inside(home.into())).filter(is_copy).collect();
    paths.sort();
    paths
}

pub(super) async fn back_up_today(session: &Session) -> Result<()> {
    let folder = session.config().home.join("backups");
    let path = folder.join(format!("{DAILY}{}.db", jiff::Zoned::now().date()));
    let Some(_turn) = try_turn(session, "daily", "backup").await?.filter(|_| !path.exists()) else { return Ok(()) };
    std::fs::create_dir_all(&folder).map_err(|error| Error::io(&folder, &error))?;
    session.store.database().back_up(path).await?;
    let mut dailies = list(session, ()).await?;
    dailies.retain(|path| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(DAILY)));
    dailies
        .iter()
        .rev()
        .skip(DAILIES_KEPT)
        .try_for_each(|old| std::fs::remove_file(old).map_err(|error| Error::io(old, &error)))
}

pub(crate) async fn back_up(session: &Session, ByPath { path }: ByPath) -> Result<()> {
    session.store.require_admin_everywhere().await?;
    let path = std::path::absolute(&path).map_err(|error| Error::io(&path, &error))?;
    if path
        .canonicalize()
        .is_ok_and(|path| session.config().home.join("baton.db").canonicalize().is_ok_and(|own| own == path))
    {
        return Err(Error::in_file(&path, Fault::BackupOverDatabase));
    }
    session.store.database().back_up(path.clone()).await.map_err(|error| match error {
        baton_store::Error::ReadOnly(_) => Error::in_file(&path, Fault::BackupUnwritable),
        other => other.into(),
    })?;
    session.audit(Action::BackedUp, "database", json!({"path": path})).await
}

async fn stage(home: &Path, backup: &Path, user_name: &str) -> Result<()> {
    let home = home.to_owned();
    let backup = backup.to_owned();
    let user_name = user_name.to_owned();
    Ok(tokio::task::spawn_blocking(move || stage_restore_by(&home, &backup, &user_name)).await??)
}

/// From the window. It takes effect when Baton is next started.
pub(crate) async fn restore_at_next_start(session: &Session, ByPath { path }: ByPath) -> Result<()> {
    session.store.require_admin_everywhere().await?;
    if session.store.database().is_shared() {
        return Err(Error::bad_input(Fault::RestoreByCommand));
    }
    stage(&session.config().home, &path, &session.scope().user_name).await?;
    Ok(session.store.note_restore(Action::RestorePlanned, path).await?)
}

pub(crate) async fn pending(session: &Session, (): ()) -> Result<Option<PendingRestore>> {
    Ok(pending_restore(&session.config().home)
        .filter(|_| !session.is_hosted() && !session.store.database().is_shared()))
}

pub(crate) async fn cancel(session: &Session, (): ()) -> Result<()> {
    session.store.require_admin_everywhere().await?;
    let cancelled = cancel_restore(&session.config().home)?;
    Ok(session.store.note_restore(Action::RestoreCancelled, cancelled.path).await?)
}

/// From the command line. It works on a database that can no longer be opened, too. On any other, `allowed` is
/// asked about the user first.
pub async fn restore_if(
    config: Config,
    credentials: Credentials,
    backup: &Path,
    allowed: impl FnOnce(&Session) -> Result<()>,
) -> Result<()> {
    let entering = async {
        let session = Baton::open(config.clone())?.enter(credentials.clone()).await?;
        allowed(&session).map(|()| session)
    };
    restore_by(entering.await, config, credentials.user, backup).await
}

/// From the command line, on a shared database.
pub async fn restore_shared(session: &Session, backup: PathBuf) -> Result<()> {
    session.store.require_admin_everywhere().await?;
    let (home, user_name) = (session.config().home.clone(), session.scope().user_name.clone());
    Ok(session.store.database().restore_shared(home, backup, user_name).await?)
}

/// Copies the data folder's desk into the empty PostgreSQL database at that URL.
pub async fn migrate(config: &Config, url: &Secret) -> Result<RowCounts> {
    let target = Database::connect(url.expose())?;
    let counts = target.take_over(config.home.clone()).await?;
    if let Some(address) = hosting::last_address(config) {
        hosting::mark_shared(&target, &address).await?;
    }
    Ok(counts)
}

/// As [`restore_if`], for whoever has entered, or has failed to.
pub async fn restore_by(entered: Result<Session>, config: Config, user: Option<String>, backup: &Path) -> Result<()> {
    let checked = async {
        let session = entered?;
        session.store.require_admin_everywhere().await?;
        match session.store.database().is_alone() {
            true => Ok(session.scope().user_name.clone()),
            false => Err(Error::new(ErrorKind::Busy, Fault::DatabaseOpen)),
        }
    };
    let user_name = match checked.await {
        Err(error) if error.is_among(&[ErrorKind::Damaged, ErrorKind::NewerDatabase, ErrorKind::Database]) => {
            user.unwrap_or_else(|| "Baton".into())
        }
        checked => checked?,
    };
    stage(&config.home, backup, &user_name).await?;
    Baton::open(config).map(drop)
}
