//! What went wrong with a file, and where. The window words these by `kind`; `Display` is the English.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::limits;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum FileProblem {
    #[error("there is no such file or folder")]
    NotFound,
    #[error("cannot be read: {detail}")]
    Unreadable { detail: String },
    #[error("cannot be written: {detail}")]
    Unwritable { detail: String },
    #[error("this kind of file is not supported here; use {supported}")]
    Unsupported { supported: String },
    #[error("is not text; save it as CSV in UTF-8, or as XLSX")]
    NotText,
    #[error("is in an old Office format or has a password; save it as XLSX or DOCX without one")]
    OldOrLocked,
    #[error("has a password; save a copy without one")]
    LockedPdf,
    #[error("is damaged: {detail}")]
    Damaged { detail: String },
    #[error("holds nothing to import")]
    Empty,
    #[error("has no text, so it is probably a scan; run text recognition (OCR) on it first")]
    Scan,
    #[error("is larger than the limit of {limit_mb} MB; split it")]
    TooLarge { limit_mb: u32 },
    #[error("unpacks to more than the limit of {limit_mb} MB; split it")]
    UnpacksTooLarge { limit_mb: u32 },
    #[error("has a text longer than the limit of {limit_mb} MB")]
    TextTooLong { limit_mb: u32 },
    #[error("has more than {limit} columns")]
    TooManyColumns { limit: u32 },
    #[error("is nested more than {limit} levels deep")]
    TooDeep { limit: u32 },
    #[error("is not valid JSON at line {line}, character {column}: {detail}")]
    InvalidJson { line: u32, column: u32, detail: String },
    #[error("is not a JSON object")]
    NotAnObject,
    #[error("is not a mail message")]
    NotMail,
    #[error("no column of messages was recognised among {}; name it \"message\", or choose it in the window", .headers.join(", "))]
    NoTextColumn { headers: Vec<String> },
    #[error("no question and answer columns were recognised among {}; name them \"question\" and \"answer\"", .headers.join(", "))]
    NoAnswerColumn { headers: Vec<String> },
    #[error("has no column \"{column}\"")]
    MissingColumn { column: String },
    #[error("has a quotation mark that is never closed")]
    UnclosedQuote,
    #[error(
        "has more cells than the {expected} in the header; put text that contains the separator in quotation marks"
    )]
    ExtraCells { expected: u32 },
    #[error("has no text")]
    NoText,
    #[error("lacks its question or its answer")]
    NoAnswer,
    #[error("has no message column, so the tickets have only their subjects")]
    SubjectsOnly,
    #[error(
        "column \"{column}\" holds numbers of over 15 digits, which the spreadsheet has rounded; format it as text and export again"
    )]
    RoundedNumbers { column: String },
    #[error(
        "the date \"{value}\" can be read in more than one way, so such dates were left out; choose the order of day and month, or write 2026-12-31"
    )]
    AmbiguousDate { value: String },
    #[error("\"{value}\" is not a date that Baton can read, so it was left out")]
    UnreadableDate { value: String },
    #[error("has characters that could not be decoded; save the file as UTF-8")]
    GarbledText,
    #[error("was taken for a footer and left out: \"{text}\"")]
    FooterSkipped { text: String },
    #[error("was left out: it is hidden or lacks the columns")]
    SheetSkipped,
    #[error("deleted tickets left out: {count}")]
    DeletedSkipped { count: u32 },
    #[error("mails from your own address that nobody answered, left out: {count}")]
    OutgoingSkipped { count: u32 },
    #[error("the text or files in its attachment \"{name}\" could not all be read; open the attachment to see them")]
    AttachmentUnread { name: String },
    #[error("articles kept internal because they are not marked as published: {count} (the first has \"{mark}\")")]
    KeptInternal { count: u32, mark: String },
    #[error("these columns are no check and are not used: {}", .headers.join(", "))]
    UnusedColumns { headers: Vec<String> },
    #[error(
        "no column is a check among {}; name one \"category\", \"contains\" or \"tool_called\", for example",
        .headers.join(", ")
    )]
    NoCheckColumn { headers: Vec<String> },
    #[error("has a text longer than the {limit} characters that an Excel cell holds; export to CSV or JSON Lines")]
    TooLongForExcel { limit: u32 },
}

impl FileProblem {
    pub(crate) fn damaged(error: impl fmt::Display) -> Self {
        Self::Damaged { detail: error.to_string() }
    }

    pub(crate) fn too_large(limit: u64) -> Self {
        Self::TooLarge { limit_mb: megabytes(limit) }
    }

    pub(crate) fn text_too_long() -> Self {
        Self::TextTooLong { limit_mb: megabytes(limits::TEXT_BYTES as u64) }
    }

    pub(crate) fn too_many_columns() -> Self {
        Self::TooManyColumns { limit: limits::COLUMNS as u32 }
    }

    pub(crate) fn too_deep() -> Self {
        Self::TooDeep { limit: limits::NESTING as u32 }
    }

    pub(crate) fn in_file(self, file: &str) -> FileNotice {
        FileNotice { file: file.to_owned(), sheet: None, row: None, problem: self }
    }
}

pub(crate) fn megabytes(bytes: u64) -> u32 {
    (bytes / 1_000_000) as u32
}

impl From<std::io::Error> for FileProblem {
    fn from(error: std::io::Error) -> Self {
        match error.kind() {
            std::io::ErrorKind::NotFound => Self::NotFound,
            _ => Self::Unreadable { detail: error.to_string() },
        }
    }
}

/// A problem and its place. It is the error of a refused file, and an entry in the report of one that was read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
pub struct FileNotice {
    /// The file's name, or its path within an imported folder. Empty for pasted text.
    pub file: String,
    pub sheet: Option<String>,
    /// From 1: the row as a spreadsheet shows it, the line or item of JSON, or the message of a mailbox.
    pub row: Option<u32>,
    pub problem: FileProblem,
}

impl FileNotice {
    pub(crate) fn at(self, sheet: Option<&str>, row: Option<u32>) -> Self {
        Self { sheet: sheet.map(str::to_owned), row, ..self }
    }
}

impl fmt::Display for FileNotice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.file.is_empty() { "Pasted text" } else { &self.file })?;
        if let Some(sheet) = &self.sheet {
            write!(f, ", sheet \"{sheet}\"")?;
        }
        if let Some(row) = self.row {
            write!(f, ", row {row}")?;
        }
        write!(f, ": {}", self.problem)
    }
}

impl std::error::Error for FileNotice {}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
pub struct ReadReport {
    /// The tickets, documents or rows handed to the caller.
    pub read: u32,
    /// The rows and files that could not be read. `problems` lists the first of them.
    pub skipped: u32,
    pub problems: Vec<FileNotice>,
    /// What a person should know about the part that was read.
    pub warnings: Vec<FileNotice>,
}

impl ReadReport {
    pub(crate) fn skip(&mut self, notice: FileNotice) {
        self.skipped += 1;
        if self.problems.len() < limits::LISTED_NOTICES {
            self.problems.push(notice);
        }
    }

    pub(crate) fn warn(&mut self, notice: FileNotice) {
        if self.warnings.len() < limits::LISTED_NOTICES {
            self.warnings.push(notice);
        }
    }

    /// A source that gave nothing is refused, with its first problem as the cause.
    pub(crate) fn or_refusal(self, file: &str) -> Result<Self, FileNotice> {
        if self.read > 0 {
            return Ok(self);
        }
        Err(self.problems.into_iter().next().unwrap_or_else(|| FileProblem::Empty.in_file(file)))
    }
}

/// Why a reader ended early.
pub(crate) enum Stop {
    /// The caller has what it needs.
    Asked,
    /// The caller has what it needs of this table; a workbook goes on with its next sheet.
    NextTable,
    Failed(FileProblem),
}

pub(crate) type Flow = Result<(), Stop>;

/// Keeps a failure, and forgets a stop that was asked for.
pub(crate) fn finished(flow: Flow) -> Result<(), FileProblem> {
    match flow {
        Err(Stop::Failed(problem)) => Err(problem),
        _ => Ok(()),
    }
}

impl<E: Into<FileProblem>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}
