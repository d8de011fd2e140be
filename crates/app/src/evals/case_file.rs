//! Cases as a table, fit for git: a `text` column, and a column for each check, named by its kind.

use std::path::{Path, PathBuf};

use baton_engine::event::output_text;
use baton_formats::{ExportFormat, FileNotice, FileProblem, Table, TableWriter, read_case_table};
use baton_runtime::fault_of_problem;
use baton_store::audit::Action;
use baton_store::evals::{EvalTarget, Split};
use indexmap::{IndexMap, IndexSet};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::json;
use ts_rs::TS;

use super::checks::{Check, CheckKind};
use super::corrections::current_cases;
use super::datasets::{CasesAdded, new_case, put};
use super::{CaseBody, EvalCase};
use crate::{Error, Fault, Result, Session};

const TEXT: [&str; 9] = ["text", "message", "body", "input", "question", "内容", "文本", "消息", "问题"];
const SUBJECT: [&str; 3] = ["subject", "主题", "标题"];
const EXTRAS: [&str; 5] = ["note", "recordings", "split", "history", "sender"];
const CATEGORY: [&str; 7] = ["label", "intent", "expected_category", "分类", "类别", "标签", "意图"];

pub(super) struct CaseFile {
    pub cases: Vec<(CaseBody, Option<Split>)>,
    pub notices: Vec<FileNotice>,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct DatasetExport {
    pub id: String,
    pub path: PathBuf,
}

/// A header is `kind` or `kind.name`, with `#2` or `(2)` and so on after a repeated one.
fn check_of(header: &str) -> Option<Check> {
    let is_copy = |(_, end): &(&str, &str)| end.strip_suffix(')').is_some_and(|copy| copy.parse::<u32>().is_ok());
    let header = header.rsplit_once(" (").filter(is_copy).map_or(header, |(first, _)| first);
    let header = header.split('#').next()?;
    let (kind, name) = header.split_once('.').unwrap_or((header, ""));
    let kind = kind.trim().to_lowercase().replace([' ', '-'], "_");
    let kind = if CATEGORY.contains(&kind.as_str()) {
        CheckKind::Category
    } else if kind == "队列" {
        CheckKind::Queue
    } else if kind == "优先级" {
        CheckKind::Priority
    } else {
        serde_json::from_value(kind.into()).ok()?
    };
    Some(Check { kind, name: name.trim().to_owned(), value: String::new() })
}

/// A misspelt check would otherwise vanish, and its gate pass. A column with no name and no values is only a stray
/// separator.
fn unused_headers(table: &Table, used: &[usize]) -> Vec<String> {
    let is_stray = |column: usize| {
        table.headers[column] == format!("({})", column + 1)
            && table.rows.iter().all(|row| row.cells[column].is_empty())
    };
    let unused = (0..table.headers.len()).filter(|column| !used.contains(column) && !is_stray(*column));
    unused.map(|column| table.headers[column].clone()).collect()
}

/// A row that cannot be a case refuses the file: a gate must not pass on fewer cases than its author wrote.
pub(super) async fn read(path: PathBuf) -> Result<CaseFile> {
    let source = path.clone();
    let (mut table, report) = tokio::task::spawn_blocking(move || read_case_table(&source)).await??;
    if let Some(problem) = report.problems.into_iter().next() {
        return Err(problem.into());
    }
    for cell in table.rows.iter_mut().flat_map(|row| &mut row.cells).filter(|cell| cell.contains('\r')) {
        *cell = cell.replace("\r\n", "\n");
    }
    let notice = |problem| FileNotice { file: path.display().to_string(), sheet: None, row: None, problem };
    let text = table.column(&TEXT).ok_or_else(|| notice(FileProblem::MissingColumn { column: "text".into() }))?;
    let subject = table.column(&SUBJECT);
    let columns: Vec<(usize, Check)> =
        table.headers.iter().enumerate().filter_map(|(at, header)| Some((at, check_of(header)?))).collect();
    if columns.is_empty() {
        return Err(notice(FileProblem::NoCheckColumn { headers: table.headers }).into());
    }
    let mut used: Vec<usize> = columns.iter().map(|(at, _)| *at).chain([text]).chain(subject).collect();
    used.extend(EXTRAS.iter().filter_map(|name| table.column(&[name])));
    let headers = unused_headers(&table, &used);
    let mut notices = report.warnings;
    // A row whose only check is misspelt is refused, and then this is the cause.
    let unused = (!headers.is_empty()).then_some(FileProblem::UnusedColumns { headers });
    let hint = unused.as_ref().map(fault_of_problem);
    notices.extend(unused.map(notice));
    let mut cases = Vec::new();
    for row in &table.rows {
        let cell = |name| table.column(&[name]).map(|at| row.cells[at].as_str()).filter(|cell| !cell.is_empty());
        let refuse = |cause: Fault| Error::in_file(&path, Fault::AtRow { row: row.number, cause: cause.into() });
        let given = columns.iter().filter(|(at, _)| !row.cells[*at].is_empty());
        let value =
            |cell: &str, kind| if kind == CheckKind::Field && cell == "null" { String::new() } else { cell.to_owned() };
        let body = CaseBody {
            text: crate::text::ticket_text(subject.map_or("", |at| &row.cells[at]), &row.cells[text]),
            checks: given
                .map(|(at, check)| Check { value: value(&row.cells[*at], check.kind), ..check.clone() })
                .collect(),
            note: cell("note").unwrap_or_default().to_owned(),
            recordings: serde_json::from_str(cell("recordings").unwrap_or("[]"))
                .map_err(|error| refuse(Fault::verbatim(error).about("recordings")))?,
            history: serde_json::from_str(cell("history").unwrap_or("[]")).map_err(|_| refuse(Fault::BadHistory))?,
            sender: cell("sender").map(str::to_owned),
            ..CaseBody::default()
        };
        let split = cell("split").map(|name| serde_json::from_value(name.to_lowercase().into())).transpose();
        let split = split.map_err(|_| refuse(Fault::UnknownSplit))?;
        new_case(body.clone(), split).map_err(|error| refuse(error.to_fault().also(hint.clone())))?;
        cases.push((body, split));
    }
    Ok(CaseFile { cases, notices })
}

/// A dataset for one run of `baton eval`: its id, and how many duplicates were left out. Cases that name a category,
/// a queue or a priority are for triage, unless an agent is given.
pub async fn import_dataset(
    session: &Session,
    path: &Path,
    agent: Option<String>,
    usable: impl Fn(&CaseBody) -> Result<()>,
) -> Result<(String, usize)> {
    let (id, added) = import_cases(session, path, agent, usable).await?;
    Ok((id, added.duplicates))
}

/// Like [`import_dataset`], with what a person should know about the file.
pub async fn import_cases(
    session: &Session,
    path: &Path,
    agent: Option<String>,
    usable: impl Fn(&CaseBody) -> Result<()>,
) -> Result<(String, CasesAdded)> {
    let file = read(path.to_owned()).await?;
    file.cases.iter().try_for_each(|(body, _)| usable(body))?;
    let triage = file.cases.iter().flat_map(|(body, _)| &body.checks).any(|check| check.kind.is_of_triage());
    let target =
        agent.map_or(if triage { EvalTarget::Triage } else { EvalTarget::Team }, |id| EvalTarget::Agent { id });
    let cases = file.cases.into_iter().map(|(body, split)| new_case(body, split)).collect::<Result<Vec<_>>>()?;
    let id = session.store.add_dataset(path.file_name().unwrap_or_default().to_string_lossy().into(), target).await?;
    let added = put(session, id.clone(), cases).await?;
    Ok((id, CasesAdded { notices: file.notices, ..added }))
}

fn cells(case: &EvalCase) -> IndexMap<String, String> {
    let mut cells = IndexMap::from([
        ("text".to_owned(), case.body.text.clone()),
        ("split".to_owned(), output_text(&json!(case.split))),
    ]);
    for Check { kind, name, value } in &case.body.checks {
        let header = format!("{}.{name}", output_text(&json!(kind))).trim_end_matches('.').to_owned();
        let free = (2..).map(|copy| format!("{header}#{copy}"));
        let free = [header.clone()].into_iter().chain(free).find(|header| !cells.contains_key(header));
        cells.extend(free.map(|header| (header, if value.is_empty() { "null".to_owned() } else { value.clone() })));
    }
    cells.extend((!case.body.note.is_empty()).then(|| ("note".to_owned(), case.body.note.clone())));
    cells.extend(
        (!case.body.recordings.is_empty()).then(|| ("recordings".to_owned(), json!(case.body.recordings).to_string())),
    );
    cells.extend((!case.body.history.is_empty()).then(|| ("history".to_owned(), json!(case.body.history).to_string())));
    cells.extend(case.body.sender.clone().map(|address| ("sender".to_owned(), address)));
    cells
}

pub(crate) async fn export(session: &Session, DatasetExport { id, path }: DatasetExport) -> Result<u32> {
    let mut rows: Vec<_> = current_cases(session, &id).await?.iter().map(cells).collect();
    // An order of its own, so that a diff shows only what was edited.
    rows.sort_by(|a, b| (&a[0], a.get("history")).cmp(&(&b[0], b.get("history"))));
    let headers = Vec::from_iter(rows.iter().flat_map(IndexMap::keys).collect::<IndexSet<_>>());
    let mut writer = TableWriter::create(&path, ExportFormat::of(&path)?, &headers)?;
    for row in &rows {
        writer.write_row(&Vec::from_iter(headers.iter().map(|header| row.get(*header).map_or("", String::as_str))))?;
    }
    let count = writer.finish()?;
    let name = session.store.dataset(&id).await?.name;
    session.audit(Action::Exported, "dataset", json!({"name": name, "id": id, "path": path})).await?;
    Ok(count)
}
