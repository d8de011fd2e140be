//! The errors of the crates below, each given its kind.

use std::fmt::Display;

use baton_engine::fault::{Fault, FileReport, Lines};
use baton_engine::run::JournalError;
use baton_engine::team::{InvalidTeam, TeamProblem};
use baton_formats::{FileNotice, FileProblem};
use serde::Serialize;
use serde_json::json;

use super::{Error, ErrorKind};

impl From<baton_store::Error> for Error {
    fn from(error: baton_store::Error) -> Self {
        use baton_store::Error as Store;
        let fault = error.fault();
        let of_kind = |kind| Self::new(kind, fault);
        match error {
            Store::NotFound(what) => of_kind(ErrorKind::NotFound).with("what", what),
            Store::Stale(what) => of_kind(ErrorKind::Stale).with("what", what),
            Store::Taken(what) => of_kind(ErrorKind::Taken).with("what", what),
            Store::Busy(what) => of_kind(ErrorKind::Busy).with("what", what),
            Store::SignInNeeded => of_kind(ErrorKind::SignedOut),
            Store::WrongPassword => of_kind(ErrorKind::WrongPassword),
            Store::Wait { seconds } => of_kind(ErrorKind::Wait).with("seconds", seconds),
            Store::LastAdmin => of_kind(ErrorKind::LastAdmin),
            Store::NotAdminEverywhere => of_kind(ErrorKind::Forbidden),
            Store::NameHeldElsewhere => of_kind(ErrorKind::NameHeldElsewhere),
            Store::RepeatedReply => of_kind(ErrorKind::RepeatedReply),
            Store::InternalSource(titles) => of_kind(ErrorKind::InternalSource).with("titles", titles.join("; ")),
            Store::SameMailbox(name) => of_kind(ErrorKind::SameMailbox).with("name", name),
            Store::AlreadySent => of_kind(ErrorKind::AlreadySent),
            Store::NotABackup(_) => of_kind(ErrorKind::NotABackup),
            Store::DiskFull => of_kind(ErrorKind::DiskFull),
            Store::Disk(_) | Store::RolledBack => of_kind(ErrorKind::Disk),
            Store::ReadOnly(_) => of_kind(ErrorKind::ReadOnly),
            Store::Damaged(_) => of_kind(ErrorKind::Damaged),
            Store::Unavailable(_) => of_kind(ErrorKind::DatabaseUnavailable),
            Store::Unusable(fault) if matches!(*fault, Fault::DatabaseOpen) => of_kind(ErrorKind::Busy),
            Store::Unusable(_) => of_kind(ErrorKind::InvalidInput),
            Store::Newer { .. } => of_kind(ErrorKind::NewerDatabase),
            Store::Other(_) | Store::WriterStopped | Store::WritePanicked => of_kind(ErrorKind::Database),
        }
    }
}

impl From<JournalError> for Error {
    fn from(error: JournalError) -> Self {
        match error.downcast::<baton_store::Error>() {
            Ok(of_store) => (*of_store).into(),
            Err(other) => {
                let fault = other.downcast().map_or_else(Fault::verbatim, |fault| *fault);
                Self::new(ErrorKind::Database, fault)
            }
        }
    }
}

impl From<InvalidTeam> for Error {
    fn from(InvalidTeam(problems): InvalidTeam) -> Self {
        let located = Lines(problems.iter().map(TeamProblem::located).collect());
        Self::new(ErrorKind::InvalidTeam, Fault::InvalidTeam { problems: located }).with("problems", problems)
    }
}

impl From<FileNotice> for Error {
    fn from(notice: FileNotice) -> Self {
        Self::new(ErrorKind::File, fault_of_notice(&notice)).with("notice", notice)
    }
}

impl From<tokio::task::JoinError> for Error {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::internal(error)
    }
}

pub fn fault_of_notice(notice: &FileNotice) -> Fault {
    file_fault(notice)
}

pub fn fault_of_problem(problem: &FileProblem) -> Fault {
    file_fault(problem)
}

fn file_fault(found: &(impl Display + Serialize)) -> Fault {
    Fault::File { report: FileReport { message: found.to_string(), notice: json!(found).into() } }
}
