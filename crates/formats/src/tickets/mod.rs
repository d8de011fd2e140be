//! Reads tickets from a file, a folder or pasted text, and hands them over one at a time.

mod cells;
mod comments;
mod dates;
mod format;
mod mailbox;
mod mapping;
mod plain;
mod preview;
mod rows;

use std::ops::ControlFlow;
use std::path::PathBuf;

pub use cells::split_sender;
pub use dates::DateOrder;
pub use mapping::ColumnMapping;
pub use plain::TextSplit;
pub use preview::{SourceKind, SourcePreview, preview};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::format::Format;
use self::mailbox::Mailbox;
use crate::input::Input;
use crate::notice::{Flow, Stop};
use crate::{Attachment, Automatic, FileNotice, FileProblem, Junk, ReadReport, folder};

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TicketSource {
    /// A file, or a folder with all that is below it.
    Path(PathBuf),
    Pasted(String),
}

/// A person's corrections to what Baton guesses. The default guesses everything.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct ReadOptions {
    /// Replaces the guess as a whole. In a folder it applies to the files that have its columns.
    pub mapping: Option<ColumnMapping>,
    pub date_order: Option<DateOrder>,
    pub split: Option<TextSplit>,
    /// The IANA zone of times that name none. By default, the computer's.
    pub time_zone: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ImportedTicket {
    /// As in [`FileNotice`], like `sheet` and `row`.
    pub file: String,
    pub sheet: Option<String>,
    pub row: u32,
    /// The id in its source, which is unique at most within that file. For mail, the first Message-ID.
    pub external_id: Option<String>,
    /// May be empty, and so may `body`.
    pub subject: String,
    /// All that the customer wrote.
    pub body: String,
    /// What is folded away: quoted mail, and the staff's side of a conversation.
    pub quoted: String,
    pub sender_name: Option<String>,
    pub sender_address: Option<String>,
    /// Milliseconds since 1970.
    pub created_at: Option<i64>,
    /// The label in the file, as written there.
    pub category: Option<String>,
    /// Of the customer's mails, oldest first.
    pub message_ids: Vec<String>,
    pub attachments: Vec<Attachment>,
    pub automatic: Option<Automatic>,
    pub junk: Option<Junk>,
    /// In Baton's own export: the ticket's id on the desk that wrote it, and then on the desk before that one.
    pub exported_as: Vec<String>,
    /// The ticket as Baton 0.1.0 read it, where that differs. It is all empty if that version left it out.
    pub former: Option<Box<ImportedTicket>>,
}

/// Calls `each` for every ticket, until it breaks. Mail comes last, since a thread may span files.
///
/// An error means that `each` was never called. Whatever goes wrong after the first ticket is in the report.
pub fn read_tickets(
    source: &TicketSource,
    options: &ReadOptions,
    mut each: impl FnMut(ImportedTicket) -> ControlFlow<()>,
) -> Result<ReadReport, FileNotice> {
    let in_folder = source.is_folder();
    let mut import = Import { options, in_folder, file: String::new(), report: ReadReport::default(), each: &mut each };
    let mut mailbox = Mailbox::default();
    let flow = match source {
        TicketSource::Pasted(text) => import.read(Input::Pasted(text), String::new(), &mut mailbox),
        TicketSource::Path(path) => folder::files(path, &mut import.report)
            .into_iter()
            .try_for_each(|entry| import.read(Input::File(&entry.path), entry.name, &mut mailbox)),
    };
    import.file = source.input().name();
    match flow.and_then(|()| mailbox.deliver(&mut import)) {
        Err(Stop::Failed(problem)) => Err(problem.in_file(&import.file)),
        _ => import.report.or_refusal(&import.file),
    }
}

impl TicketSource {
    fn is_folder(&self) -> bool {
        matches!(self, Self::Path(path) if path.is_dir())
    }

    fn input(&self) -> Input<'_> {
        match self {
            Self::Path(path) => Input::File(path),
            Self::Pasted(text) => Input::Pasted(text),
        }
    }
}

/// One call of [`read_tickets`], at one of its files.
struct Import<'a> {
    options: &'a ReadOptions,
    in_folder: bool,
    file: String,
    report: ReadReport,
    each: &'a mut dyn FnMut(ImportedTicket) -> ControlFlow<()>,
}

impl Import<'_> {
    /// A file that fails is reported, and the others go on.
    fn read(&mut self, input: Input, name: String, mailbox: &mut Mailbox) -> Flow {
        self.file = name;
        match self.read_by_format(input, mailbox) {
            Err(Stop::Failed(problem)) => {
                self.report.skip(problem.in_file(&self.file));
                Ok(())
            }
            flow => flow,
        }
    }

    fn read_by_format(&mut self, input: Input, mailbox: &mut Mailbox) -> Flow {
        match Format::of(input, self.options)? {
            Format::Table(table) => rows::read(&table, self),
            Format::Mail => mailbox.add_message(input, self),
            Format::Mbox => mailbox.add_mbox(input, self),
            Format::Plain(text) => plain::read(&text, self),
        }
    }

    fn deliver(&mut self, ticket: ImportedTicket) -> Flow {
        self.report.read += 1;
        if (self.each)(ticket).is_break() { Err(Stop::Asked) } else { Ok(()) }
    }

    fn skip(&mut self, sheet: Option<&str>, row: Option<u32>, problem: FileProblem) {
        self.report.skip(problem.in_file(&self.file).at(sheet, row));
    }

    fn warn(&mut self, sheet: Option<&str>, row: Option<u32>, problem: FileProblem) {
        self.report.warn(problem.in_file(&self.file).at(sheet, row));
    }
}
