//! The `mcp` kind: a tool of an MCP server, over stdio or streamable HTTP. The only module that knows `rmcp`.

use std::collections::HashMap;
use std::path::Path;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use baton_engine::fault::Fault;
use baton_engine::run::ToolCall;
use baton_engine::team::Tool;
use rmcp::model::{CallToolRequestParams, CallToolResult, ContentBlock, ProtocolVersion};
use rmcp::service::RunningService;
use rmcp::transport::streamable_http_client::StreamableHttpClientTransportConfig;
use rmcp::transport::{StreamableHttpClientTransport, TokioChildProcess};
use rmcp::{ClientLifecycleMode, ClientServiceExt, RoleClient};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};
use tokio::io::AsyncReadExt;
use tokio::process::ChildStderr;
use tokio::sync::Mutex;
use ts_rs::TS;

use super::ToolSecrets;
use super::placeholders::Values;

const KEPT_STDERR_BYTES: u64 = 64 << 10;

type Server = RunningService<RoleClient, ()>;
type Slot = Arc<Mutex<Option<Arc<Server>>>>;

#[derive(Debug, Serialize, TS, JsonSchema)]
pub struct McpToolInfo {
    pub name: String,
    pub description: String,
    pub parameters: Value,
}

/// The servers in use. Each starts at its first call, again if it has died, and ends when this is dropped.
#[derive(Default)]
pub struct Servers(Mutex<HashMap<String, Slot>>);

impl Servers {
    pub async fn call(&self, call: &ToolCall<'_>, secrets: &ToolSecrets) -> Result<String, String> {
        let name = call.tool.tool.as_deref().unwrap_or(call.name).to_owned();
        let arguments = call.arguments.as_object().cloned().unwrap_or_default();
        let server = self.server(call.tool, secrets).await?;
        let result = server.call_tool(CallToolRequestParams::new(name).with_arguments(arguments)).await;
        result_text(result.map_err(|error| error.to_string())?)
    }

    pub async fn list_tools(&self, tool: &Tool, secrets: &ToolSecrets) -> Result<Vec<McpToolInfo>, Fault> {
        let server = self.server(tool, secrets).await?;
        let listed = server.list_all_tools().await.map_err(Fault::verbatim)?;
        let info = |tool: rmcp::model::Tool| McpToolInfo {
            name: tool.name.into(),
            description: secrets.hide(tool.description.unwrap_or_default().into()),
            parameters: Value::Object(Arc::unwrap_or_clone(tool.input_schema)),
        };
        Ok(listed.into_iter().map(info).collect())
    }

    async fn server(&self, tool: &Tool, secrets: &ToolSecrets) -> Result<Arc<Server>, Fault> {
        let key = json!([tool.command, tool.args, tool.env, tool.url, tool.headers]).to_string();
        let slot = self.0.lock().await.entry(key).or_default().clone();
        let mut slot = slot.lock().await;
        if let Some(server) = slot.as_ref().filter(|server| !server.is_transport_closed()) {
            return Ok(server.clone());
        }
        // A server serves many calls, so no call's arguments have a say in how it starts.
        let values = Values { arguments: &Value::Null, secrets };
        let server = match &tool.command {
            Some(program) => start(program, tool, values).await?,
            None => connect(tool, values).await?,
        };
        Ok(slot.insert(Arc::new(server)).clone())
    }
}

/// The revision of 2026-07-28 has no `initialize`, and earlier ones have nothing else.
fn either_handshake() -> ClientLifecycleMode {
    ClientLifecycleMode::Auto { preferred_versions: vec![ProtocolVersion::LATEST], legacy_version: None }
}

async fn start(program: &str, tool: &Tool, values: Values<'_>) -> Result<Server, Fault> {
    let own_path = tool.env.get("PATH").map(|template| values.text(template)).transpose()?;
    let listed = crate::fence::listed_program(tool)?.and_then(Path::to_str);
    let mut command = super::program::command(listed.unwrap_or(program), own_path.as_deref()).await?;
    command.args(&tool.args);
    for (name, template) in &tool.env {
        command.env(name, values.text(template)?);
    }
    let spawned = TokioChildProcess::builder(command).stderr(Stdio::piped()).spawn();
    let (process, stderr) =
        spawned.map_err(|error| Fault::ProgramNotStarted { program: program.to_owned(), cause: error.to_string() })?;
    let complaint = tokio::spawn(first_words(stderr));
    match ().serve_with_lifecycle(process, either_handshake()).await {
        Ok(server) => Ok(server),
        Err(error) => {
            let said = tokio::time::timeout(Duration::from_secs(2), complaint).await;
            let said = said.ok().and_then(Result::ok).filter(|said| !said.is_empty());
            Err(Fault::NotAnMcpServer { program: program.to_owned(), said: said.unwrap_or_else(|| error.to_string()) })
        }
    }
}

/// The beginning of a server's stderr. The rest is read too, or a talkative server would block.
async fn first_words(stderr: Option<ChildStderr>) -> String {
    let mut said = Vec::new();
    if let Some(mut stderr) = stderr {
        (&mut stderr).take(KEPT_STDERR_BYTES).read_to_end(&mut said).await.ok();
        tokio::io::copy(&mut stderr, &mut tokio::io::sink()).await.ok();
    }
    String::from_utf8_lossy(&said).trim().to_owned()
}

async fn connect(tool: &Tool, values: Values<'_>) -> Result<Server, Fault> {
    let url = values.url(tool.url.as_deref().unwrap_or_default())?;
    let headers = values.headers(tool)?.iter().map(|(name, value)| (name.clone(), value.clone())).collect();
    let config = StreamableHttpClientTransportConfig::with_uri(url.as_str()).custom_headers(headers);
    let transport = StreamableHttpClientTransport::with_client(crate::http::same_origin_client(&url)?, config);
    ().serve_with_lifecycle(transport, either_handshake())
        .await
        .map_err(|error| Fault::McpUnreached { cause: error.to_string() })
}

fn result_text(result: CallToolResult) -> Result<String, String> {
    let text = |block: &ContentBlock| match block {
        ContentBlock::Text(text) => text.text.clone(),
        ContentBlock::Resource(resource) => resource.get_text(),
        ContentBlock::ResourceLink(link) => link.uri.clone(),
        _ => "[The tool also returned an image or a sound, which cannot be shown.]".into(),
    };
    let output = match result.structured_content {
        Some(structured) if result.content.is_empty() => structured.to_string(),
        _ => result.content.iter().map(text).collect::<Vec<_>>().join("\n"),
    };
    if result.is_error == Some(true) { Err(output) } else { Ok(output) }
}
