//! The SQLite file: opening it, and the one writer and many readers that share it.

use std::collections::HashSet;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rusqlite::Connection;
use tokio::sync::Semaphore;

use crate::presence::Presence;
use crate::rules::sign_in::GuessesAtNobody;
use crate::writer::Writer;
use crate::{Error, Result, calendar, migrations};

/// Each has a thread, a parsed schema and a page cache of its own, so further reads wait their turn.
const READERS: usize = 4;

#[derive(Clone)]
pub struct Database(Arc<Open>);

struct Open {
    path: PathBuf,
    readers: Mutex<Vec<Connection>>,
    reading: Arc<Semaphore>,
    writer: Writer,
    presence: Presence,
    /// The runs that this process drives right now, and the chat messages that it waits with.
    driving: Mutex<HashSet<String>>,
    guesses_at_nobody: Mutex<GuessesAtNobody>,
}

impl Database {
    /// Opens `baton.db` in the data folder, making and migrating it as needed.
    pub fn open(folder: &Path) -> Result<Self> {
        std::fs::create_dir_all(folder)?;
        // Two processes that start together must not both migrate.
        let opening = File::create(folder.join("opening.lock"))?;
        opening.lock()?;
        let path = folder.join("baton.db");
        let presence = Presence::announce(&folder.join("processes"))?;
        if presence.is_alone() {
            crate::upkeep::apply_staged(folder, &path)?;
        }
        let mut connection = connect(&path)?;
        connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")?;
        migrations::migrate(&mut connection, &path)?;
        Ok(Self(Arc::new(Open {
            path,
            readers: Mutex::default(),
            reading: Arc::new(Semaphore::new(READERS)),
            writer: Writer::start(connection)?,
            presence,
            driving: Mutex::default(),
            guesses_at_nobody: Mutex::default(),
        })))
    }

    /// This process's name in leases.
    pub fn process_id(&self) -> &str {
        &self.0.presence.id
    }

    pub fn is_alive(&self, process_id: &str) -> bool {
        self.0.presence.is_alive(process_id)
    }

    /// Whether no other window or command has this database open.
    pub fn is_alone(&self) -> bool {
        self.0.presence.is_alone()
    }

    /// For the statements that SQLite refuses inside a transaction.
    pub(crate) async fn outside_transaction<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let path = self.0.path.clone();
        tokio::task::spawn_blocking(move || work(&connect(&path)?))
            .await
            .map_err(|error| Error::Other(error.to_string()))?
    }

    /// Fires after each of this process's commits.
    pub fn commits(&self) -> tokio::sync::watch::Receiver<()> {
        self.0.writer.commits.clone()
    }

    /// Whether this process has a run under way.
    pub fn is_driving(&self) -> bool {
        !self.driving().is_empty()
    }

    pub(crate) fn driving(&self) -> MutexGuard<'_, HashSet<String>> {
        self.0.driving.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn guesses_at_nobody(&self) -> MutexGuard<'_, GuessesAtNobody> {
        self.0.guesses_at_nobody.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) async fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.0.writer.write(change).await
    }

    /// Every statement in `query` sees the same moment.
    pub(crate) async fn read<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let open = self.0.clone();
        let turn = open.reading.clone().acquire_owned().await;
        let task = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            let idle = || open.readers.lock().unwrap_or_else(PoisonError::into_inner);
            let reused = idle().pop();
            let mut connection = reused.map_or_else(|| connect(&open.path), Ok)?;
            let result = query(&*connection.transaction()?);
            idle().push(connection);
            result
        });
        task.await.map_err(|error| Error::Other(error.to_string()))?
    }
}

fn connect(path: &Path) -> Result<Connection> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(Duration::from_secs(30))?;
    connection.pragma_update(None, "foreign_keys", true)?;
    connection.set_prepared_statement_cache_capacity(128);
    calendar::register(&connection)?;
    crate::tickets::register_search(&connection)?;
    Ok(connection)
}
