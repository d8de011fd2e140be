//! Every SQL statement, the migrations and who may see what.
//!
//! Data methods exist only on a [`Store`], which is bound to one workspace and user. Someone else's id reads as not
//! found. No type of SQLite's or PostgreSQL's leaves this crate.

mod calendar;
mod column;
mod database;
mod error;
mod peers;
mod postgres;
mod query;
mod released;
mod rows;
mod rules;
mod scope;
mod sealed;
mod settings;
mod shelf;
mod sqlite;
mod turns;
mod writer;

pub mod accounts;
pub mod audit;
pub mod chats;
pub mod evals;
pub mod knowledge;
pub mod learning;
pub mod monitoring;
pub mod runs;
pub mod sources;
pub mod teams;
pub mod tickets;
pub mod tools;
pub mod upkeep;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;

use sha2::{Digest, Sha256};

pub use database::Database;
pub use error::{Error, Result};
pub use peers::PeerMessage;
pub use scope::{Language, SYSTEM_ID, Scope, Store};
pub use shelf::ShelvedFile;
pub use turns::Turn;

/// A new id. They sort by the time they were made.
pub fn new_id() -> String {
    uuid::Uuid::now_v7().to_string()
}

/// Sorts before the ids of the last few seconds. The same thing made again within them is a double click.
pub(crate) fn id_a_moment_ago() -> String {
    const MOMENT_MS: i64 = 10_000;
    let then = baton_engine::now_ms() - MOMENT_MS;
    format!("{:08x}-{:04x}", then >> 16, then & 0xffff)
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A poisoned lock here guards only pools and lists, which stay usable.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The last handle to a database may be dropped on one of its own threads, which cannot wait for itself.
pub(crate) fn join_unless_own(thread: Option<JoinHandle<()>>) {
    if let Some(thread) = thread.filter(|thread| thread.thread().id() != std::thread::current().id()) {
        thread.join().ok();
    }
}

/// The first half of the SHA-256 of these parts.
pub fn hash(parts: &[&[u8]]) -> tickets::Hash {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize().first_chunk().copied().unwrap_or_default()
}
