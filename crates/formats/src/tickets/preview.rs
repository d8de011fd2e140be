//! What a source looks like before it is imported, so that a person can correct the guesses.

use std::ops::ControlFlow;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::format::Format;
use super::{ColumnMapping, ReadOptions, TextSplit, TicketSource, read_tickets};
use crate::table::TableFile;
use crate::table::columns::Likeness;
use crate::text::tidy;
use crate::{FileNotice, FileProblem, markup};

const ROWS: usize = 8;
const CELL_CHARACTERS: usize = 300;
/// Enough tickets to meet most warnings, and few enough to be quick.
const TRIAL_TICKETS: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SourceKind {
    /// CSV, XLSX or JSON. Only this kind has a mapping to change.
    Table,
    Mail,
    Text,
    Folder,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
pub struct SourcePreview {
    pub kind: SourceKind,
    pub sheet: Option<String>,
    /// A table's own; otherwise `sender`, `subject` and `body`.
    pub headers: Vec<String>,
    /// The first rows, with long cells cut short.
    pub rows: Vec<Vec<String>>,
    /// The mapping that was given, or else the guess.
    pub mapping: ColumnMapping,
    /// How plain text is split.
    pub split: Option<TextSplit>,
    /// Why an import with these options would be refused, such as `no_text_column`.
    pub refusal: Option<FileNotice>,
    /// The problems and warnings among the first tickets.
    pub notices: Vec<FileNotice>,
}

/// Fails only where no choice of options could help.
pub fn preview(source: &TicketSource, options: &ReadOptions) -> Result<SourcePreview, FileNotice> {
    let mut rows = Vec::new();
    let trial = read_tickets(source, options, |ticket| {
        let sender = ticket.sender_name.or(ticket.sender_address).unwrap_or_default();
        rows.push(shorten(&[sender, ticket.subject, ticket.body]));
        if rows.len() < TRIAL_TICKETS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    rows.truncate(ROWS);
    let (refusal, notices) = match trial {
        Ok(report) => (None, [report.problems, report.warnings].concat()),
        Err(refusal) => (Some(refusal), Vec::new()),
    };
    let headers = ["sender", "subject", "body"].map(str::to_owned).to_vec();
    let mapping = ColumnMapping::guess(&headers);
    let mut preview =
        SourcePreview { kind: SourceKind::Folder, sheet: None, headers, rows, mapping, split: None, refusal, notices };
    if !source.is_folder() {
        preview.describe(source, options).map_err(|problem| problem.in_file(&source.input().name()))?;
    }
    match preview.refusal {
        Some(refusal) if preview.rows.is_empty() && preview.kind != SourceKind::Table => Err(refusal),
        Some(refusal) if preview.headers.is_empty() => Err(refusal),
        _ => Ok(preview),
    }
}

impl SourcePreview {
    fn describe(&mut self, source: &TicketSource, options: &ReadOptions) -> Result<(), FileProblem> {
        match Format::of(source.input(), options)? {
            Format::Table(file) => self.show_table(&file, options)?,
            Format::Mail | Format::Mbox => self.kind = SourceKind::Mail,
            Format::Plain(text) => {
                self.kind = SourceKind::Text;
                let guessed = TextSplit::guess(&tidy(&text.all()?));
                self.split = Some(options.split.unwrap_or(guessed));
            }
        }
        Ok(())
    }

    fn show_table(&mut self, file: &TableFile, options: &ReadOptions) -> Result<(), FileProblem> {
        let fits = |names: &[String]| options.mapping.as_ref().is_some_and(|mapping| mapping.locate(names).is_ok());
        let likeliest = file.outlines(ROWS)?.into_iter().rev().max_by_key(|(header, rows)| {
            let likeness = Likeness::of(&header.names);
            (fits(&header.names), likeness.has_body, likeness, header.names.len() * rows.len())
        });
        self.kind = SourceKind::Table;
        self.headers.clear();
        if let Some((header, rows)) = likeliest {
            self.mapping = options.mapping.clone().unwrap_or_else(|| ColumnMapping::guess(&header.names));
            self.rows.clear();
            if self.mapping.header_is_data && header.row.is_some() {
                self.rows.push(shorten(&header.cells));
            }
            self.rows.extend(rows.iter().map(|row| shorten(&row.cells)));
            self.sheet = header.sheet;
            self.headers = header.names;
        }
        Ok(())
    }
}

fn shorten(cells: &[String]) -> Vec<String> {
    let short = |cell: &String| {
        let text = markup::as_text(cell.trim().to_owned());
        text.chars().take(CELL_CHARACTERS).collect()
    };
    cells.iter().map(short).collect()
}
