//! The one thread of a process that writes. It commits all waiting work together, so many runs share one sync to disk.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use tokio::sync::{oneshot, watch};

use crate::query::Connection;
use crate::{Error, Result};

const MOST_PER_COMMIT: usize = 256;
/// After this, a transaction takes no more work, so that other processes get to write.
const LONGEST_GATHERING: Duration = Duration::from_millis(50);

/// Does its work in the open transaction, or is told why there is none, and returns how to report the commit.
type Work = Box<dyn FnOnce(&mut Result<&Connection>) -> Report + Send>;
type Report = Box<dyn FnOnce(Result<()>)>;

pub(crate) struct Writer {
    queue: Option<mpsc::Sender<Work>>,
    thread: Option<JoinHandle<()>>,
    pub commits: watch::Receiver<()>,
}

impl Writer {
    pub fn start(first: Connection, reconnect: impl Fn() -> Result<Connection> + Send + 'static) -> Result<Self> {
        let (queue, waiting) = mpsc::channel::<Work>();
        let (committed, commits) = watch::channel(());
        let thread = std::thread::Builder::new().name("store-writer".into()).spawn(move || {
            let mut connection = Ok(first);
            while let Ok(first) = waiting.recv() {
                connection = connection.ok().filter(Connection::is_sound).map_or_else(&reconnect, Ok);
                let batch = std::iter::once(first).chain(waiting.try_iter()).take(MOST_PER_COMMIT);
                commit(connection.as_ref().map_err(Error::clone), batch);
                committed.send_replace(());
            }
        })?;
        Ok(Self { queue: Some(queue), thread: Some(thread), commits })
    }

    /// All of `change` is on disk when this returns `Ok`. It is never stored in part.
    pub async fn write<T: Send + 'static>(
        &self,
        change: impl FnOnce(&Connection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (answer, answered) = oneshot::channel();
        let work: Work = Box::new(move |transaction| {
            let result = in_savepoint(transaction, change);
            Box::new(move |commit| {
                answer.send(result.and_then(|value| commit.map(|()| value))).ok();
            })
        });
        let stopped = || Error::WriterStopped;
        self.queue.as_ref().and_then(|queue| queue.send(work).ok()).ok_or_else(stopped)?;
        answered.await.map_err(|_| stopped())?
    }
}

fn commit(connection: Result<&Connection>, batch: impl Iterator<Item = Work>) {
    let mut transaction = connection.clone().and_then(|db| db.begin_writing().map(|()| db));
    let began = Instant::now();
    let mut reports = Vec::new();
    for work in batch {
        reports.push(work(&mut transaction));
        if began.elapsed() > LONGEST_GATHERING {
            break;
        }
    }
    let outcome = connection.and_then(|db| db.end_writing(transaction.map(drop)));
    reports.into_iter().for_each(|report| report(outcome.clone()));
}

/// Where the failure of `change` has ended the whole transaction, that becomes an error too.
fn in_savepoint<T>(transaction: &mut Result<&Connection>, change: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
    let tx = transaction.clone()?;
    let attempt = || {
        tx.run("SAVEPOINT work", [])?;
        let value = change(tx)?;
        tx.run("RELEASE work", [])?;
        tx.catch_up().map(|()| value)
    };
    // The savepoint takes back whatever a change that panics has left half done.
    let result = catch_unwind(AssertUnwindSafe(attempt)).unwrap_or_else(|_| Err(Error::WritePanicked));
    if result.is_err() {
        tx.catch_up().ok();
        // A full disk or an I/O error makes SQLite roll the whole transaction back by itself.
        if let Err(error) = tx.run_script("ROLLBACK TO work; RELEASE work") {
            *transaction = Err(if tx.is_postgres() { error } else { Error::RolledBack });
        }
    }
    result
}

impl Drop for Writer {
    /// Closing the connection folds the write-ahead log back into the database file.
    fn drop(&mut self) {
        self.queue = None;
        crate::join_unless_own(self.thread.take());
    }
}
