//! What differs when a process serves a team, and not the person at its computer.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::{Config, Error, ErrorKind, Fault, Result, Runtime, Session};

/// Its presence says that the data folder is a server's.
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
