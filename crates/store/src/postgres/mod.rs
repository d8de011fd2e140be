//! A PostgreSQL database, which processes on many computers share.

mod address;
mod dialect;
mod life;
mod load;
mod membership;
pub(crate) mod migrations;
mod peers;
mod session;
mod tls;
mod values;

use std::error::Error as _;

use baton_engine::fault::Fault;
use tokio::runtime::{Builder, Runtime};
use tokio_postgres::error::SqlState;

pub(crate) use life::Life;
pub(crate) use membership::{BEAT, Membership};
pub(crate) use session::{Purpose, Session};
pub(crate) use values::cell;

use crate::{Error, Result};

fn own_runtime() -> Result<Runtime> {
    Ok(Builder::new_current_thread().enable_all().build()?)
}

pub(crate) fn connection_lost() -> Error {
    Error::Unavailable(Fault::DatabaseLost.into())
}

pub(crate) fn unusable(fault: Fault) -> Error {
    Error::Unusable(fault.into())
}

/// Without a server's details, which may quote a row.
fn cause_of(error: &tokio_postgres::Error) -> Fault {
    match (error.as_db_error(), error.source()) {
        (Some(said), _) => Fault::verbatim(said.message()),
        (None, Some(cause)) => Fault::of_cause(cause),
        (None, None) => Fault::verbatim(error),
    }
}

impl From<tokio_postgres::Error> for Error {
    fn from(error: tokio_postgres::Error) -> Self {
        let is_broken = error.is_closed() || error.source().is_some_and(|cause| cause.is::<std::io::Error>());
        let is_fatal = error.as_db_error().is_some_and(|said| {
            use tokio_postgres::error::Severity::{Fatal, Panic};
            matches!(said.parsed_severity(), Some(Fatal | Panic))
        });
        let cause = cause_of(&error).to_string();
        match error.code().cloned() {
            Some(SqlState::DISK_FULL) => Self::DiskFull,
            _ if is_broken || is_fatal => connection_lost(),
            // It has become a standby.
            Some(SqlState::READ_ONLY_SQL_TRANSACTION) => connection_lost(),
            Some(SqlState::LOCK_NOT_AVAILABLE) => Self::Busy("database"),
            Some(SqlState::DATA_CORRUPTED | SqlState::INDEX_CORRUPTED) => Self::Damaged(cause),
            _ => Self::Other(cause),
        }
    }
}
