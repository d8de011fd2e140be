//! Imported tables, such as orders, and the `table` kind of tool that looks up their rows.

use std::path::PathBuf;

use baton_engine::run::ToolCall;
use baton_formats::{ReadReport, read_table};
use baton_store::tools::{LookupTable, RowFilter};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Value, json};
use ts_rs::TS;
use unicode_normalization::UnicodeNormalization;

use crate::input::ByName;
use crate::{Error, Result, Session};

const MOST_ROWS: u32 = 20;

#[derive(Deserialize, TS, JsonSchema)]
pub struct TableImport {
    pub path: PathBuf,
    /// The file's name without its ending, when left out. A table of the same name is replaced.
    pub name: Option<String>,
}

pub async fn list(session: &Session, (): ()) -> Result<Vec<LookupTable>> {
    Ok(session.store.lookup_tables().await?)
}

pub async fn import(session: &Session, TableImport { path, name }: TableImport) -> Result<ReadReport> {
    let name = name.filter(|name| !name.trim().is_empty());
    let name = name.unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
    let (table, report) = tokio::task::spawn_blocking(move || read_table(&path)).await??;
    let rows = table.rows.into_iter().map(|row| row.cells).collect();
    session.store.save_lookup_table(name.trim().to_owned(), table.headers, rows).await?;
    Ok(report)
}

pub async fn first_rows(session: &Session, ByName { name }: ByName) -> Result<Vec<Vec<String>>> {
    session.store.lookup_table(name.clone()).await?;
    Ok(session.store.lookup_rows(name, None, MOST_ROWS).await?)
}

pub async fn delete(session: &Session, ByName { name }: ByName) -> Result<()> {
    Ok(session.store.delete_lookup_table(name).await?)
}

pub(super) async fn look_up(session: &Session, call: &ToolCall<'_>) -> std::result::Result<String, String> {
    let name = call.tool.table.clone().unwrap_or_default();
    let key = call.tool.key.as_deref().unwrap_or_default();
    let table = session.store.lookup_table(name.clone()).await.map_err(|error| match error {
        baton_store::Error::NotFound(_) => format!("there is no table `{name}`; import it in Settings > Tools"),
        other => other.to_string(),
    })?;
    let Some(column) = table.columns.iter().position(|column| column.eq_ignore_ascii_case(key)) else {
        return Err(format!("the table `{name}` has no column `{key}`, only {}", table.columns.join(", ")));
    };
    let wanted = call.arguments["key"].as_str().unwrap_or_default().trim();
    if wanted.is_empty() {
        return Err(format!("give the {key} to look up"));
    }
    // Chinese input methods often type digits and letters in full width.
    let filter = RowFilter { column, values: vec![wanted.to_owned(), wanted.nfkc().collect()] };
    let found = session.store.lookup_rows(name, Some(filter), MOST_ROWS + 1).await;
    let rows = found.map_err(|error| Error::from(error).message)?;
    let record = |cells: &Vec<String>| table.columns.iter().cloned().zip(cells.iter().cloned()).collect();
    let records: Vec<Value> = rows.iter().take(MOST_ROWS as usize).map(record).collect();
    Ok(match rows.len() {
        // Without the key itself: an answer's evidence must not be able to cite a value that was only asked for.
        0 => format!("No row has that {key}."),
        count if count > records.len() => format!("{}\n[Only the first {MOST_ROWS} rows are shown.]", json!(records)),
        _ => json!(records).to_string(),
    })
}
