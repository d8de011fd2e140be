//! What can go wrong in the store, in terms that say what to do next.

use baton_engine::fault::{Fault, Term};
use rusqlite::ErrorCode;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", self.fault())]
pub enum Error {
    NotFound(&'static str),
    Stale(&'static str),
    Taken(&'static str),
    Busy(&'static str),
    SignInNeeded,
    WrongPassword,
    Wait {
        seconds: i64,
    },
    LastAdmin,
    NotAdminEverywhere,
    NameHeldElsewhere,
    RepeatedReply,
    InternalSource(Vec<String>),
    SameMailbox(String),
    AlreadySent,
    NotABackup(String),
    DiskFull,
    Disk(String),
    ReadOnly(String),
    Damaged(String),
    Newer {
        found: usize,
        known: usize,
    },
    WriterStopped,
    WritePanicked,
    RolledBack,
    /// PostgreSQL cannot be reached just now. A write that ends so may have been stored.
    Unavailable(Box<Fault>),
    /// Its address, or what lies there, will not do.
    Unusable(Box<Fault>),
    Other(String),
}

impl Error {
    pub fn fault(&self) -> Fault {
        match self.clone() {
            Self::NotFound(what) => Fault::NotFound { what: Term::of(what) },
            Self::Stale(what) => Fault::Stale { what: Term::of(what) },
            Self::Taken(what) => Fault::Taken { what: Term::of(what) },
            Self::Busy(what) => Fault::Busy { what: Term::of(what) },
            Self::SignInNeeded => Fault::SignInNeeded,
            Self::WrongPassword => Fault::WrongPassword,
            Self::Wait { seconds } => Fault::WrongPasswords { seconds },
            Self::LastAdmin => Fault::LastAdmin,
            Self::NotAdminEverywhere => Fault::NotAdminEverywhere,
            Self::NameHeldElsewhere => Fault::NameHeldElsewhere,
            Self::RepeatedReply => Fault::RepeatedReply,
            Self::InternalSource(titles) => Fault::InternalSource { titles: titles.join("; ") },
            Self::SameMailbox(name) => Fault::SameMailbox { name },
            Self::AlreadySent => Fault::AlreadySent,
            Self::NotABackup(cause) => Fault::NotABackup { cause },
            Self::DiskFull => Fault::DiskFull,
            Self::Disk(cause) => Fault::DiskFailed { cause },
            Self::ReadOnly(cause) => Fault::ReadOnly { cause },
            Self::Damaged(cause) => Fault::DatabaseDamaged { cause },
            Self::Newer { found, known } => Fault::NewerDatabase { found, known },
            Self::WriterStopped => Fault::WriterStopped,
            Self::WritePanicked => Fault::WritePanicked,
            Self::RolledBack => Fault::WriteRolledBack,
            Self::Unavailable(fault) | Self::Unusable(fault) => *fault,
            Self::Other(cause) => Fault::DatabaseFailed { cause },
        }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            // Also what SQLite says of a disk with no room for the log's index.
            Some(ErrorCode::SystemIoFailure) => Self::Disk(error.to_string()),
            Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
                Self::ReadOnly(error.to_string())
            }
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Damaged(error.to_string()),
            Some(ErrorCode::DatabaseBusy) => Self::Busy("database"),
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        use std::io::ErrorKind::{
            AlreadyExists, NotADirectory, PermissionDenied, QuotaExceeded, ReadOnlyFilesystem, StorageFull,
        };
        match error.kind() {
            StorageFull | QuotaExceeded => Self::DiskFull,
            PermissionDenied | ReadOnlyFilesystem | NotADirectory | AlreadyExists => Self::ReadOnly(error.to_string()),
            _ => Self::Other(error.to_string()),
        }
    }
}

pub(crate) trait Found<T> {
    /// Reads a missing row as a `what` that does not exist for this user.
    fn found(self, what: &'static str) -> Result<T>;
}

impl<T> Found<T> for Result<Option<T>> {
    fn found(self, what: &'static str) -> Result<T> {
        self?.ok_or(Error::NotFound(what))
    }
}
