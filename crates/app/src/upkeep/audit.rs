//! Reading and exporting the audit log.

use std::collections::HashMap;
use std::path::PathBuf;

use baton_engine::event::output_text;
use baton_formats::{ExportFormat, TableWriter};
use baton_store::audit::{Action, AuditEntry};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use ts_rs::TS;

use crate::{Result, Session};

#[derive(Deserialize, TS, JsonSchema)]
pub struct AuditQuery {
    pub search: String,
    pub action: Option<Action>,
    pub limit: u32,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct AuditExport {
    pub query: AuditQuery,
    pub path: PathBuf,
}

/// An input with the words in which a window shows the log, so that a search finds those too.
#[derive(Deserialize, TS, JsonSchema)]
pub struct Worded<Input> {
    #[serde(flatten)]
    pub input: Input,
    /// By the action, subject, or name or value of a detail that they stand for.
    #[ts(optional)]
    pub words: Option<HashMap<String, String>>,
}

impl<Input> From<Input> for Worded<Input> {
    fn from(input: Input) -> Self {
        Self { input, words: None }
    }
}

/// All that an entry can be found by, in lower case.
fn searched_text(entry: &AuditEntry, words: &HashMap<String, String>) -> String {
    let details: Map<String, Value> = serde_json::from_str(&entry.details).unwrap_or_default();
    let terms = details.iter().flat_map(|(name, value)| [name.clone(), output_text(value)]);
    let mut text = format!("{} {}", entry.user_name, entry.details);
    for term in [output_text(&json!(entry.action)), entry.subject.clone()].into_iter().chain(terms) {
        text += &format!(" {term} {}", words.get(&term).map_or("", String::as_str));
    }
    text.to_lowercase()
}

/// The entries that hold every word of the search.
pub(crate) async fn list(session: &Session, asked: Worded<AuditQuery>) -> Result<Vec<AuditEntry>> {
    let AuditQuery { search, action, limit } = asked.input;
    let words = asked.words.unwrap_or_default();
    let search = search.to_lowercase();
    let wanted = move |entry: &AuditEntry| {
        let text = searched_text(entry, &words);
        // A line may be typed as the window shows it, with a colon after a name and dots between its parts.
        let mut searched = search.split(|c: char| c.is_whitespace() || ":：·,，".contains(c));
        searched.all(|word| text.contains(word))
    };
    Ok(session.store.find_audit_entries(action, limit, wanted).await?)
}

/// Every entry that the query finds, whatever its limit.
pub(crate) async fn export(session: &Session, asked: Worded<AuditExport>) -> Result<u32> {
    let AuditExport { query, path } = asked.input;
    let everything = Worded { input: AuditQuery { limit: u32::MAX, ..query }, words: asked.words };
    let mut writer =
        TableWriter::create(&path, ExportFormat::of(&path)?, &["time", "user", "action", "subject", "details"])?;
    for entry in list(session, everything).await?.into_iter().rev() {
        let time = jiff::Timestamp::from_millisecond(entry.at).unwrap_or_default().to_string();
        writer.write_row(&[time, entry.user_name, output_text(&json!(entry.action)), entry.subject, entry.details])?;
    }
    let count = writer.finish()?;
    session.audit(Action::Exported, "audit", json!({"path": path})).await?;
    Ok(count)
}
