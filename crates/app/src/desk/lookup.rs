//! An order's row beside its ticket, from a table or a tool that only reads. No model is asked.

use baton_engine::event::output_text;
use baton_engine::team::{Tool, ToolKind};
use baton_runtime::teams;
use baton_runtime::tools::trial::{self, ToolTrialRequest};
use baton_store::audit::Action;
use baton_store::tools::LookupTable;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use super::Replacement;
use crate::{Error, ErrorKind, Fault, Result, Session};

const KEY: &str = "order_lookup";
const MOST_CELLS: usize = 40;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(tag = "from", rename_all = "snake_case")]
pub enum OrderLookup {
    #[default]
    Nowhere,
    Table {
        table: String,
        /// The one that holds the order number.
        column: String,
    },
    /// One of the live team's.
    Tool { tool: String },
}

#[derive(Serialize, TS, JsonSchema)]
pub struct LookupChoices {
    pub tables: Vec<LookupTable>,
    /// The ids of the tools that only read, and take one argument.
    pub tools: Vec<String>,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct OrderNumber {
    pub order_id: String,
}

/// Its cells, each with its name.
pub type OrderRow = Vec<(String, String)>;

/// The argument that takes the order number, if looking with this tool can change nothing.
fn sole_argument(tool: &Tool) -> Option<(String, Value)> {
    let is_get =
        tool.kind == ToolKind::Http && tool.method.as_ref().is_some_and(|method| method.eq_ignore_ascii_case("GET"));
    let only_reads = is_get || matches!(tool.kind, ToolKind::Table | ToolKind::Script);
    let schema = tool.argument_schema();
    let arguments = schema["properties"].as_object().filter(|_| only_reads && !tool.needs_approval)?;
    let name = match schema["required"].as_array().map(Vec::as_slice) {
        Some([name]) => name.as_str()?,
        _ => arguments.keys().next().filter(|_| arguments.len() == 1)?,
    };
    Some((name.to_owned(), arguments.get(name)?["type"].clone()))
}

pub(crate) async fn get(session: &Session, (): ()) -> Result<OrderLookup> {
    Ok(session.store.setting(KEY).await?)
}

pub(crate) async fn choices(session: &Session, (): ()) -> Result<LookupChoices> {
    let team = teams::published(session).await?.team;
    let tools = team.tools.iter().filter(|(_, tool)| sole_argument(tool).is_some()).map(|(id, _)| id.clone());
    Ok(LookupChoices { tables: session.store.lookup_tables().await?, tools: tools.collect() })
}

pub(crate) async fn set(session: &Session, change: Replacement<OrderLookup>) -> Result<()> {
    if let Some(lookup) = &change.after {
        tool_for(session, lookup).await?;
    }
    change.save(session, &["desk"], KEY).await?;
    session.audit(Action::SettingChanged, "lookup", json!({})).await
}

async fn tool_for(session: &Session, lookup: &OrderLookup) -> Result<Option<(String, Tool)>> {
    match lookup.clone() {
        OrderLookup::Nowhere => Ok(None),
        OrderLookup::Table { table, column } => {
            if !session.store.lookup_table(table.clone()).await?.columns.contains(&column) {
                return Err(Error::bad_input(Fault::NoOrderColumn { table, column }));
            }
            Ok(Some((
                table.clone(),
                Tool { kind: ToolKind::Table, table: Some(table), key: Some(column), ..Tool::default() },
            )))
        }
        OrderLookup::Tool { tool: id } => {
            let tool = teams::published(session).await?.team.tools.get(&id).cloned();
            let tool = tool.filter(|tool| sole_argument(tool).is_some());
            Ok(Some((id.clone(), tool.ok_or_else(|| Error::bad_input(Fault::NotALookupTool { tool: id }))?)))
        }
    }
}

/// Empty if there is no such order.
pub(crate) async fn order(session: &Session, OrderNumber { order_id }: OrderNumber) -> Result<Vec<OrderRow>> {
    let Some((name, tool)) = tool_for(session, &get(session, ()).await?).await? else { return Ok(Vec::new()) };
    let Some((argument, kind)) = sole_argument(&tool) else { return Ok(Vec::new()) };
    let as_number = order_id.parse::<u64>().ok().filter(|_| kind == "integer" || kind == "number");
    let arguments = json!({argument: as_number.map_or(json!(order_id), Value::from)}).to_string();
    let is_table = tool.kind == ToolKind::Table;
    let answer = trial::run(session, ToolTrialRequest { name: name.clone(), tool, arguments }).await?;
    if !answer.ok {
        return Err(Error::new(ErrorKind::Source, Fault::verbatim(answer.output).about(name)));
    }
    // A table that has too many rows says so on a line after them, and one that has none says only that.
    let output = if is_table { answer.output.lines().next().unwrap_or_default() } else { &answer.output };
    let records = match serde_json::from_str(output) {
        Ok(Value::Array(records)) => records,
        Ok(record) => vec![record],
        Err(_) if is_table => Vec::new(),
        Err(_) => vec![output.into()],
    };
    let rows = records.iter().map(|record| cells_of("", record).into_iter().take(MOST_CELLS).collect());
    Ok(rows.filter(|row: &OrderRow| !row.is_empty()).collect())
}

/// What lies deeper is named by its path.
fn cells_of(name: &str, value: &Value) -> OrderRow {
    let within = |inner: &str| if name.is_empty() { inner.to_owned() } else { format!("{name}.{inner}") };
    match value {
        Value::Object(parts) => parts.iter().flat_map(|(inner, part)| cells_of(&within(inner), part)).collect(),
        Value::Array(parts) => {
            (1..).zip(parts).flat_map(|(at, part)| cells_of(&within(&format!("{at}")), part)).collect()
        }
        Value::Null => Vec::new(),
        _ => vec![(name.to_owned(), output_text(value))],
    }
}
