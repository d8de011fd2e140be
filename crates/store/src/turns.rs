//! Work that one task of one process does at a time. A turn is freed when its process dies.

use std::fs::{self, File};
use std::sync::Arc;

use crate::database::Backend;
use crate::postgres::Life;
use crate::{Database, Result};

/// It is given back when it is dropped.
pub struct Turn(Hold);

enum Hold {
    File { _locked: File },
    Lock(Lock),
}

struct Lock {
    database: Database,
    life: Arc<Life>,
    name: String,
    is_refused: bool,
}

impl Database {
    /// `None` while another has it. `name` may be a file's.
    pub async fn take_turn(&self, name: String) -> Result<Option<Turn>> {
        match self.backend() {
            Backend::Sqlite(folder) => {
                let folder = folder.path.join("turns");
                fs::create_dir_all(&folder)?;
                let file = File::create(folder.join(name))?;
                Ok(file.try_lock().is_ok().then_some(Turn(Hold::File { _locked: file })))
            }
            Backend::Postgres(membership) => {
                let life = membership.life()?;
                if !self.turns().insert(name.clone()) {
                    return Ok(None);
                }
                // Made first, so that a caller who gives up leaves nothing locked.
                let mut lock = Lock { database: self.clone(), life, name, is_refused: false };
                lock.is_refused = !lock.life.take(&lock.name).await?;
                Ok((!lock.is_refused).then_some(Turn(Hold::Lock(lock))))
            }
        }
    }
}

impl Turn {
    /// On PostgreSQL, a process that was frozen or cut off has lost its turns.
    pub fn is_held(&self) -> bool {
        match &self.0 {
            Hold::File { .. } => true,
            Hold::Lock(lock) => lock.life.lasts(),
        }
    }

    /// Drops `work` as soon as the turn is lost, which is then the error.
    pub async fn during<T>(&self, work: impl Future<Output = T>) -> Result<T> {
        match &self.0 {
            Hold::File { .. } => Ok(work.await),
            Hold::Lock(lock) => {
                lock.life.lost.run_until_cancelled(work).await.ok_or_else(crate::postgres::connection_lost)
            }
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if !self.is_refused {
            self.life.give_back(&self.name);
        }
        self.database.turns().remove(&self.name);
    }
}
