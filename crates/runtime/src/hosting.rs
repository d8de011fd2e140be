//! What differs when a process serves a team, and not the person at its computer.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use baton_store::Database;

use crate::{Config, Error, ErrorKind, Fault, Result, Runtime, Session};

/// Its presence in the data folder, or on a shared database's shelf, says that the desk is a server's.
const MARK: &str = "served";

#[derive(Default)]
struct PublicUrl(OnceLock<String>);

/// `public_url` has no slash at its end.
pub fn begin(runtime: &Runtime, public_url: String) -> Result<()> {
    let mark = runtime.config.home.join(MARK);
    std::fs::write(&mark, &public_url).map_err(|error| Error::io(&mark, &error))?;
    runtime.shared::<PublicUrl>().0.get_or_init(|| public_url);
    Ok(())
}

/// As [`begin`], on either database.
pub async fn begin_serving(runtime: &Runtime, public_url: String) -> Result<()> {
    if !runtime.database.is_shared() {
        return begin(runtime, public_url);
    }
    mark_shared(&runtime.database, &public_url).await?;
    runtime.shared::<PublicUrl>().0.get_or_init(|| public_url);
    Ok(())
}

/// Notes that the desk on a shared database is served at that address.
pub async fn mark_shared(database: &Database, public_url: &str) -> Result<()> {
    Ok(database.shelve(MARK.into(), 0, public_url.into()).await?)
}

/// As [`last_address`], on either database.
pub async fn served_at(config: &Config, database: &Database) -> Result<Option<String>> {
    if !database.is_shared() {
        return Ok(last_address(config));
    }
    Ok(database.shelved(MARK.into(), 0).await?.and_then(|bytes| String::from_utf8(bytes).ok()))
}

/// The address at which this data folder was last served, if ever.
pub fn last_address(config: &Config) -> Option<String> {
    std::fs::read_to_string(config.home.join(MARK)).ok()
}

/// Holds a folder for each upload and download.
pub fn transfers_folder(config: &Config) -> PathBuf {
    config.home.join("transfers")
}

impl Session {
    /// The address at which people reach this process, if it is a server.
    pub fn public_url(&self) -> Option<String> {
        self.shared::<PublicUrl>().0.get().cloned()
    }

    pub fn is_hosted(&self) -> bool {
        self.public_url().is_some()
    }

    /// Refuses on a server what is harmless on one's own computer.
    pub fn refuse_if_hosted(&self, why: Fault) -> Result<()> {
        if self.is_hosted() { Err(Error::new(ErrorKind::Forbidden, why)) } else { Ok(()) }
    }

    /// A path as its user knows it. On a server, that is an upload's or a download's name.
    pub fn shown_path(&self, path: &Path) -> PathBuf {
        if !self.is_hosted() {
            return path.to_owned();
        }
        match path.strip_prefix(transfers_folder(self.config())) {
            Ok(inside) => inside.components().skip(1).collect(),
            Err(_) => path.file_name().unwrap_or_default().into(),
        }
    }
}
