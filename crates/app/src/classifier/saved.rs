//! A workspace's trained classifiers: files in the data folder, or on a shared database's shelf. Each can be trained again.

use std::path::Path;

use crate::{Error, Result, Session};

const MOST_KEPT: usize = 4;

fn folder_of(session: &Session) -> String {
    format!("classifiers/{}/", session.scope().workspace_id)
}

/// Empty if there is none.
pub(super) async fn load(session: &Session, key: &str) -> Result<Vec<u8>> {
    let (database, name) = (session.store.database(), folder_of(session) + key);
    if database.is_shared() {
        return Ok(database.shelved(name, 0).await?.unwrap_or_default());
    }
    Ok(tokio::fs::read(session.config().home.join(name)).await.unwrap_or_default())
}

/// Also removes the workspace's oldest.
pub(super) async fn save(session: &Session, key: &str, bytes: Vec<u8>) -> Result<()> {
    let (database, name) = (session.store.database(), folder_of(session) + key);
    if !database.is_shared() {
        let path = session.config().home.join(name);
        return tokio::task::spawn_blocking(move || write(&path, &bytes).map_err(|error| Error::io(&path, &error)))
            .await?;
    }
    database.shelve(name, 0, bytes).await?;
    for old in database.shelved_under(folder_of(session)).await?.into_iter().rev().skip(MOST_KEPT) {
        database.clear_shelf(old.name).await?;
    }
    Ok(())
}

fn write(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    std::fs::create_dir_all(folder)?;
    let unfinished = folder.join(baton_store::new_id());
    std::fs::write(&unfinished, bytes)?;
    std::fs::rename(unfinished, path)?;
    let mut files: Vec<_> = std::fs::read_dir(folder)?.flatten().collect();
    files.sort_by_cached_key(|file| file.metadata().and_then(|about| about.modified()).ok());
    files.iter().rev().skip(MOST_KEPT).try_for_each(|file| std::fs::remove_file(file.path()))
}

/// In the data folder too, which may still hold those from before a move to a shared database.
pub(super) async fn remove_all(session: &Session) -> Result<()> {
    let database = session.store.database();
    if database.is_shared() {
        database.clear_shelf(folder_of(session)).await?;
    }
    let folder = session.config().home.join(folder_of(session));
    match tokio::fs::remove_dir_all(&folder).await {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => Err(Error::io(&folder, &error)),
        _ => Ok(()),
    }
}
