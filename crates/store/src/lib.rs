//! Every SQL statement, the migrations and who may see what.
//!
//! Data methods exist only on a [`Store`], which is bound to one workspace and user. Someone else's id reads as not
//! found. No SQLite type leaves this crate.

mod calendar;
mod column;
mod database;
mod error;
mod migrations;
mod presence;
mod query;
mod released;
mod rows;
mod rules;
mod scope;
mod sealed;
mod settings;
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

use sha2::{Digest, Sha256};

pub use database::Database;
pub use error::{Error, Result};
pub use scope::{Language, SYSTEM_ID, Scope, Store};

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

/// The first half of the SHA-256 of these parts.
pub fn hash(parts: &[&[u8]]) -> tickets::Hash {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update((part.len() as u64).to_le_bytes());
        hasher.update(part);
    }
    hasher.finalize().first_chunk().copied().unwrap_or_default()
}
