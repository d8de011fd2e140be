//! Bytes to tickets or text, and back. Everything here is synchronous: call it from a blocking thread.

mod archive;
mod contain;
mod documents;
mod export;
mod folder;
mod formula_guard;
mod html;
mod input;
mod jira;
pub mod limits;
mod mail;
mod markup;
mod notice;
mod pattern;
mod photo;
mod publication;
mod structure;
mod table;
mod text;
mod tickets;
mod xml;

pub use documents::{Document, chunk, passages, read_documents};
pub use export::{ExportFormat, TableWriter};
pub use mail::{Attachment, Automatic, Contact, Junk, Mail, former_reading, mail_essence, parse_mail};
pub use notice::{FileNotice, FileProblem, ReadReport};
pub use photo::{is_photo_name, photo_for_model};
pub use table::{Table, TableRow, read_case_table, read_table};
pub use tickets::{
    ColumnMapping, DateOrder, ImportedTicket, ReadOptions, SourceKind, SourcePreview, TextSplit, TicketSource, preview,
    read_tickets, split_sender,
};
