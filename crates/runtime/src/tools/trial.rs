//! "Try it": one call of a tool as it stands in the form, by the same code that a run uses.

use std::time::Instant;

use baton_adapters::tools::mcp::McpToolInfo;
use baton_engine::clip;
use baton_engine::run::{MAX_RESULT_CHARS, ToolCall, Toolbox, read_arguments};
use baton_engine::team::Tool;
use baton_store::new_id;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::time::timeout;
use ts_rs::TS;

use super::{MOST_ERROR_CHARS, Tools, consent, secrets};
use crate::{Error, ErrorKind, Fault, Result, Session};

#[derive(Deserialize, TS, JsonSchema)]
pub struct NamedTool {
    pub name: String,
    pub tool: Tool,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct ToolTrialRequest {
    pub name: String,
    pub tool: Tool,
    /// JSON as text, so that long numbers keep their digits.
    pub arguments: String,
}

#[derive(Debug, Serialize, TS, JsonSchema)]
pub struct ToolTrial {
    pub ok: bool,
    /// The result or the error, as a model would read it.
    pub output: String,
    pub duration_ms: u64,
}

async fn tools_for(session: &Session, name: &str, tool: &Tool) -> Result<Tools> {
    if !tool.allows(session.scope().role) {
        return Err(Error::new(ErrorKind::ToolRoles, Fault::ToolRoles { tool: name.to_owned() }));
    }
    consent::require(session, &IndexMap::from([(name.to_owned(), tool.clone())])).await?;
    Ok(Tools::allowed(session))
}

async fn in_time<T>(tool: &Tool, work: impl Future<Output = T>) -> std::result::Result<T, Fault> {
    let late = |_| Fault::ToolTimeout { seconds: tool.timeout().as_secs_f64() };
    timeout(tool.timeout(), work).await.map_err(late)
}

pub async fn run(session: &Session, request: ToolTrialRequest) -> Result<ToolTrial> {
    let ToolTrialRequest { name, tool, arguments } = &request;
    let tools = tools_for(session, name, tool).await?;
    let started = Instant::now();
    let result = match read_arguments(tool, arguments) {
        Ok(arguments) => {
            let call = ToolCall { name, tool, arguments: &arguments, idempotency_key: &new_id(), earlier_results: &[] };
            in_time(tool, tools.call(call)).await.unwrap_or_else(|late| Err(late.to_string()))
        }
        Err(cause) => Err(format!("the arguments were refused: {cause}")),
    };
    let ok = result.is_ok();
    let output = clip(&result.unwrap_or_else(|cause| cause), MAX_RESULT_CHARS);
    Ok(ToolTrial { ok, output, duration_ms: started.elapsed().as_millis() as u64 })
}

pub async fn mcp_tools(session: &Session, NamedTool { name, tool }: NamedTool) -> Result<Vec<McpToolInfo>> {
    let tools = tools_for(session, &name, &tool).await?;
    let secrets = secrets::of_tool(session, &tool).await?;
    let listed = in_time(&tool, tools.servers.list_tools(&tool, &secrets)).await.unwrap_or_else(Err);
    let without_secrets = |text: &str| clip(&secrets.hide(text.to_owned()), MOST_ERROR_CHARS);
    listed.map_err(|cause| Error::new(ErrorKind::McpServer, cause.map_texts(without_secrets)))
}
