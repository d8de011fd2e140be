//! Taking turns: among the tasks of one process, and among the processes on one database.

use std::collections::HashMap;

use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

pub use baton_store::Turn;
use baton_store::tickets::Hash;
use tokio::sync::OwnedMutexGuard;

#[allow(deprecated)]
pub use crate::released::{take_turn, wait_for_turn};
use crate::{Result, Session, locked};

pub(crate) const POLL: Duration = Duration::from_millis(200);

/// Locks by name, which exist while they are held.
#[derive(Default)]
struct NamedLocks(Mutex<HashMap<Hash, Weak<tokio::sync::Mutex<()>>>>);

impl NamedLocks {
    fn get(&self, name: Hash) -> Arc<tokio::sync::Mutex<()>> {
        let mut locks = locked(&self.0);
        locks.retain(|_, lock| lock.strong_count() > 0);
        let lock = locks.get(&name).and_then(Weak::upgrade).unwrap_or_default();
        locks.insert(name, Arc::downgrade(&lock));
        lock
    }
}

/// Waits until no other task of this process holds that name.
pub async fn in_process(session: &Session, name: Hash) -> OwnedMutexGuard<()> {
    session.shared::<NamedLocks>().get(name).lock_owned().await
}

/// The turn at this job for the thing of that id. `None` while another has it.
pub async fn try_turn(session: &Session, id: &str, job: &str) -> Result<Option<Turn>> {
    Ok(session.store.database().take_turn(format!("{id}-{job}")).await?)
}

pub async fn next_turn(session: &Session, id: &str, job: &str) -> Result<Turn> {
    loop {
        match try_turn(session, id, job).await? {
            Some(turn) => return Ok(turn),
            None => tokio::time::sleep(POLL).await,
        }
    }
}

/// As [`next_turn`], for work that the processes of one computer may each do, and a team's servers should not.
pub async fn turn_if_shared(session: &Session, id: &str, job: &str) -> Result<Option<Turn>> {
    if session.store.database().is_shared() { next_turn(session, id, job).await.map(Some) } else { Ok(None) }
}
