//! A desk's database, with this process's one writer and its readers.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard};

use futures::executor::block_on;
use tokio::sync::Semaphore;

use crate::postgres::{self, Membership, Purpose};
use crate::query::Connection;
use crate::rules::sign_in::GuessesAtNobody;
use crate::sqlite::Folder;
use crate::writer::Writer;
use crate::{Error, Result, locked};

/// Each has a thread, a parsed schema and a page cache of its own, so further reads wait their turn.
const READERS: usize = 4;

#[derive(Clone)]
pub struct Database(Arc<Open>);

pub(crate) enum Backend {
    Sqlite(Folder),
    Postgres(Membership),
}

impl Backend {
    fn connect(&self, purpose: Purpose) -> Result<Connection> {
        match self {
            Self::Sqlite(folder) => folder.connect(),
            Self::Postgres(membership) => membership.connect(purpose),
        }
    }
}

struct Open {
    readers: Mutex<Vec<Connection>>,
    reading: Arc<Semaphore>,
    writer: Writer,
    backend: Arc<Backend>,
    /// The runs that this process drives right now, and the chat messages that it waits with.
    driving: Mutex<HashSet<String>>,
    /// The turns that it has on PostgreSQL, where a lock keeps only other processes out.
    turns: Mutex<HashSet<String>>,
    guesses_at_nobody: Mutex<GuessesAtNobody>,
}

impl Database {
    /// Opens `baton.db` in the data folder, making and migrating it as needed.
    pub fn open(folder: &Path) -> Result<Self> {
        let (folder, connection) = Folder::open(folder)?;
        Self::with(Backend::Sqlite(folder), connection)
    }

    /// Opens the PostgreSQL database at that URL, making and migrating its tables as needed.
    pub fn connect(url: &str) -> Result<Self> {
        let membership = Membership::join(url)?;
        let migrated =
            || membership.connect(Purpose::Writing).and_then(|db| postgres::migrations::migrate(&db).map(|()| db));
        // The caller's thread may be a runtime's, where no other can be run.
        let connection =
            std::thread::scope(|scope| scope.spawn(migrated).join()).map_err(|_| Error::WritePanicked)??;
        Self::with(Backend::Postgres(membership), connection)
    }

    fn with(backend: Backend, connection: Connection) -> Result<Self> {
        let backend = Arc::new(backend);
        let for_writer = backend.clone();
        Ok(Self(Arc::new(Open {
            readers: Mutex::default(),
            reading: Arc::new(Semaphore::new(READERS)),
            writer: Writer::start(connection, move || for_writer.connect(Purpose::Writing))?,
            backend,
            driving: Mutex::default(),
            turns: Mutex::default(),
            guesses_at_nobody: Mutex::default(),
        })))
    }

    pub(crate) fn backend(&self) -> &Backend {
        &self.0.backend
    }

    pub(crate) fn membership(&self) -> Option<&Membership> {
        if let Backend::Postgres(membership) = self.backend() { Some(membership) } else { None }
    }

    /// Whether it is PostgreSQL, so that its processes may have no disk in common.
    pub fn is_shared(&self) -> bool {
        self.membership().is_some()
    }

    /// What each of this process's leases begins with.
    pub fn process_id(&self) -> &str {
        match self.backend() {
            Backend::Sqlite(folder) => &folder.presence.id,
            Backend::Postgres(membership) => membership.id(),
        }
    }

    /// This process's name in a lease that it takes now.
    pub(crate) fn lease_name(&self) -> Result<String> {
        self.membership().map_or_else(|| Ok(self.process_id().to_owned()), |own| Ok(own.life()?.name.clone()))
    }

    /// Whether the process of that name in a lease still runs. Where that cannot be found out, it is taken to.
    pub fn is_alive(&self, name: &str) -> bool {
        match self.backend() {
            Backend::Sqlite(folder) => folder.presence.is_alive(name),
            Backend::Postgres(membership) => membership
                .life()
                .and_then(|life| Ok(life.name == name || block_on(life.is_held(name))?))
                .unwrap_or(true),
        }
    }

    /// Whether no other window or command has this database open.
    pub fn is_alone(&self) -> bool {
        match self.backend() {
            Backend::Sqlite(folder) => folder.presence.is_alone(),
            Backend::Postgres(membership) => {
                membership.life().and_then(|life| block_on(life.is_alone())).unwrap_or(false)
            }
        }
    }

    /// On a connection of its own, for long work and for the statements that are refused inside a transaction.
    pub(crate) async fn outside_transaction<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let backend = self.0.backend.clone();
        blocking(move || work(&backend.connect(Purpose::Reading)?)).await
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
        locked(&self.0.driving)
    }

    pub(crate) fn turns(&self) -> MutexGuard<'_, HashSet<String>> {
        locked(&self.0.turns)
    }

    pub(crate) fn guesses_at_nobody(&self) -> MutexGuard<'_, GuessesAtNobody> {
        locked(&self.0.guesses_at_nobody)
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
        blocking(move || {
            let _turn = turn;
            let reused = std::iter::from_fn(|| locked(&open.readers).pop()).find(Connection::is_sound);
            let connection = reused.map_or_else(|| open.backend.connect(Purpose::Reading), Ok)?;
            let result = connection.at_one_moment(|| query(&connection));
            locked(&open.readers).push(connection);
            result
        })
        .await
    }
}

pub(crate) async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    tokio::task::spawn_blocking(work).await.map_err(|error| Error::Other(error.to_string()))?
}
