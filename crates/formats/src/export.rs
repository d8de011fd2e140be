//! Writes a table of text, row by row, so that a spreadsheet shows it as written and Baton reads it back the same.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use indexmap::IndexMap;
use rust_xlsxwriter::{Format, Workbook, XlsxError};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;
use ts_rs::TS;

use crate::formula_guard::guard;
use crate::input::Input;
use crate::{FileNotice, FileProblem};

const EXCEL_CELL_CHARACTERS: u32 = 32_767;
const EXCEL_DATA_ROWS: u32 = 1_048_575;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    Csv,
    Xlsx,
    Jsonl,
}

impl ExportFormat {
    /// The format that a file's ending names.
    pub fn of(path: &Path) -> Result<Self, FileNotice> {
        let file = Input::File(path);
        match file.extension().as_str() {
            "csv" => Ok(Self::Csv),
            "xlsx" => Ok(Self::Xlsx),
            "jsonl" | "ndjson" => Ok(Self::Jsonl),
            _ => Err(FileProblem::Unsupported { supported: ".csv, .xlsx, .jsonl".to_owned() }.in_file(&file.name())),
        }
    }
}

/// The file appears, whole, on `finish`. If the writer is dropped first, what was at the path stays as it was.
pub struct TableWriter {
    path: PathBuf,
    headers: Vec<String>,
    rows: u32,
    encoder: Encoder,
    draft: NamedTempFile,
}

enum Encoder {
    Csv(Box<csv::Writer<File>>),
    Xlsx(Box<Workbook>),
    Jsonl(BufWriter<File>),
}

impl TableWriter {
    pub fn create(path: &Path, format: ExportFormat, headers: &[impl AsRef<str>]) -> Result<Self, FileNotice> {
        let headers: Vec<String> = headers.iter().map(|header| header.as_ref().to_owned()).collect();
        let start = || {
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            let draft = NamedTempFile::new_in(folder).map_err(|error| match error.kind() {
                ErrorKind::NotFound => unwritable("its folder does not exist"),
                kind => unwritable(kind),
            })?;
            let encoder = Encoder::start(format, draft.reopen().map_err(unwritable)?, &headers)?;
            Ok((draft, encoder))
        };
        let (draft, encoder) = start().map_err(|problem| in_file(problem, path))?;
        Ok(Self { path: path.to_owned(), headers, rows: 0, encoder, draft })
    }

    /// Takes one cell for each header.
    pub fn write_row(&mut self, cells: &[impl AsRef<str>]) -> Result<(), FileNotice> {
        let cells: Vec<&str> = cells.iter().map(AsRef::as_ref).collect();
        let written = if cells.len() == self.headers.len() {
            self.encoder.write(self.rows, &self.headers, &cells)
        } else {
            Err(unwritable(format!("{} cells for {} columns", cells.len(), self.headers.len())))
        };
        self.rows += 1;
        written.map_err(|problem| in_file(problem, &self.path).at(None, Some(self.rows + 1)))
    }

    /// Returns the number of rows written.
    pub fn finish(self) -> Result<u32, FileNotice> {
        let Self { path, rows, encoder, draft, .. } = self;
        let publish = || {
            encoder.finish(draft.as_file())?;
            draft.as_file().sync_all().map_err(unwritable)?;
            draft.persist(&path).map_err(|failure| unwritable(failure.error))
        };
        publish().map_err(|problem| in_file(problem, &path))?;
        Ok(rows)
    }
}

impl Encoder {
    fn start(format: ExportFormat, mut file: File, headers: &[String]) -> Result<Self, FileProblem> {
        match format {
            ExportFormat::Csv => {
                // Without the byte-order mark, Excel reads Chinese in the system's old encoding.
                file.write_all("\u{feff}".as_bytes()).map_err(unwritable)?;
                let mut dialect = csv::WriterBuilder::new();
                dialect.quote_style(csv::QuoteStyle::Always).terminator(csv::Terminator::CRLF);
                let mut writer = dialect.from_writer(file);
                write_csv_row(&mut writer, headers)?;
                Ok(Self::Csv(Box::new(writer)))
            }
            ExportFormat::Xlsx => {
                let mut workbook = Box::new(Workbook::new());
                add_sheet(&mut workbook, headers).map_err(unwritable)?;
                Ok(Self::Xlsx(workbook))
            }
            ExportFormat::Jsonl => Ok(Self::Jsonl(BufWriter::new(file))),
        }
    }

    fn write(&mut self, index: u32, headers: &[String], cells: &[&str]) -> Result<(), FileProblem> {
        match self {
            Self::Csv(writer) => write_csv_row(writer, cells),
            Self::Xlsx(_) if cells.iter().any(|cell| is_too_long_for_excel(cell)) => {
                Err(FileProblem::TooLongForExcel { limit: EXCEL_CELL_CHARACTERS })
            }
            Self::Xlsx(workbook) => write_sheet_row(workbook, index, headers, cells).map_err(unwritable),
            Self::Jsonl(writer) => {
                let object: IndexMap<_, _> = headers.iter().zip(cells).collect();
                serde_json::to_writer(&mut *writer, &object).map_err(unwritable)?;
                writer.write_all(b"\n").map_err(unwritable)
            }
        }
    }

    fn finish(self, file: &File) -> Result<(), FileProblem> {
        match self {
            Self::Csv(mut writer) => writer.flush().map_err(unwritable),
            Self::Xlsx(mut workbook) => workbook.save_to_writer(file).map_err(unwritable),
            Self::Jsonl(mut writer) => writer.flush().map_err(unwritable),
        }
    }
}

fn is_too_long_for_excel(cell: &str) -> bool {
    cell.encode_utf16().count() > EXCEL_CELL_CHARACTERS as usize
}

fn write_csv_row(writer: &mut csv::Writer<File>, cells: &[impl AsRef<str>]) -> Result<(), FileProblem> {
    writer.write_record(cells.iter().map(|cell| guard(cell.as_ref()).into_owned())).map_err(unwritable)
}

fn add_sheet(workbook: &mut Workbook, headers: &[String]) -> Result<(), XlsxError> {
    // The text format keeps a cell from becoming a formula or a number when someone edits it.
    let text = Format::new().set_num_format("@");
    let heading = text.clone().set_bold();
    let sheet = workbook.add_worksheet_with_constant_memory()?;
    sheet.set_freeze_panes(1, 0)?;
    for (column, header) in (0..).zip(headers) {
        sheet.set_column_width(column, 22)?.set_column_format(column, &text)?;
        sheet.write_string_with_format(0, column, header, &heading)?;
    }
    Ok(())
}

fn write_sheet_row(workbook: &mut Workbook, index: u32, headers: &[String], cells: &[&str]) -> Result<(), XlsxError> {
    let sheet_index = index / EXCEL_DATA_ROWS;
    let row = index % EXCEL_DATA_ROWS;
    if row == 0 && sheet_index > 0 {
        add_sheet(workbook, headers)?;
    }
    let sheet = workbook.worksheet_from_index(sheet_index as usize)?;
    for (column, cell) in (0..).zip(cells) {
        sheet.write_string(row + 1, column, *cell)?;
    }
    Ok(())
}

fn unwritable(error: impl Display) -> FileProblem {
    FileProblem::Unwritable { detail: error.to_string() }
}

fn in_file(problem: FileProblem, path: &Path) -> FileNotice {
    problem.in_file(&Input::File(path).name())
}
