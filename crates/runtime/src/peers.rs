//! Joining the other processes on a shared database.

use baton_store::Database;

use crate::config::SharedDatabase;
use crate::runs::active;
use crate::{Config, Result, Runtime, jobs, notices, secrets};

impl Runtime {
    /// As [`Self::open`], or on the shared database if there is one.
    pub fn open_on(config: Config, shared: Option<SharedDatabase>) -> Result<Self> {
        let Some(SharedDatabase { url, master_key }) = shared else { return Self::open(config) };
        let runtime = Self::on(Database::connect(url.expose())?, config);
        secrets::seal_under(&runtime, master_key);
        notices::hear_peers(&runtime);
        jobs::hear_peers(&runtime);
        active::hear_peers(&runtime);
        Ok(runtime)
    }
}
