//! Runs a team's tools for one session.

pub mod consent;
pub mod secrets;
pub mod tables;
pub mod trial;

use std::sync::OnceLock;

use async_trait::async_trait;
use baton_adapters::tools::{ToolSecrets, http, mcp, script};
use baton_engine::clip;
use baton_engine::run::{MAX_RESULT_CHARS, ToolCall, Toolbox};
use baton_engine::team::ToolKind;
use baton_store::audit::Action;
use futures::future::BoxFuture;
use regex::Regex;
use serde_json::json;

use crate::teams::FrozenTeam;
use crate::{Result, Runtime, Session};

pub use consent::{require_consent, trust};

/// An error page says what it has to say at its top.
const MOST_ERROR_CHARS: usize = 2_000;

/// Answers a call of a `knowledge` tool. With `for_customer` it keeps internal articles out.
type KnowledgeSearch =
    for<'a> fn(&'a Session, &'a ToolCall<'a>, for_customer: bool) -> BoxFuture<'a, std::result::Result<String, String>>;

#[derive(Default)]
struct RegisteredSearch(OnceLock<KnowledgeSearch>);

pub fn set_knowledge_search(runtime: &Runtime, search: KnowledgeSearch) {
    runtime.shared::<RegisteredSearch>().0.get_or_init(|| search);
}

pub struct Tools {
    session: Session,
    servers: mcp::Servers,
    for_customer: bool,
}

impl Tools {
    /// Refuses a team that starts programs or names secrets without a person's consent.
    pub async fn load(session: &Session, team: &FrozenTeam) -> Result<Self> {
        require_consent(session, &team.team).await?;
        Ok(Self::allowed(session))
    }

    pub(crate) fn allowed(session: &Session) -> Self {
        Self { session: session.clone(), servers: mcp::Servers::default(), for_customer: false }
    }

    /// Keeps internal articles out, whatever the team's tools are allowed to see.
    pub fn for_customer(self) -> Self {
        Self { for_customer: true, ..self }
    }

    async fn run(&self, call: &ToolCall<'_>, secrets: &ToolSecrets) -> std::result::Result<String, String> {
        let tool = call.tool;
        if tool.has_effects() {
            // Before the call, since one that times out or is cut off may have had its effect too.
            let details = json!({"tool": call.name, "kind": tool.kind, "call": call.idempotency_key});
            self.session.audit(Action::ToolCalled, "tool", details).await.map_err(|error| error.message)?;
        }
        match tool.kind {
            ToolKind::Http => http::call(call, secrets).await,
            ToolKind::Mcp => self.servers.call(call, secrets).await,
            ToolKind::Script => {
                script::call(tool.code.as_deref().unwrap_or_default(), call.arguments, tool.timeout()).await
            }
            ToolKind::Pattern => find_matches(call),
            ToolKind::Table => tables::look_up(&self.session, call).await,
            ToolKind::Knowledge => match self.session.shared::<RegisteredSearch>().0.get() {
                Some(search) => search(&self.session, call, self.for_customer).await,
                None => Err("there is no knowledge base".into()),
            },
            ToolKind::Agent => Err("an agent answers only within a run; try it in the test chat".into()),
        }
    }
}

#[async_trait]
impl Toolbox for Tools {
    async fn call(&self, call: ToolCall<'_>) -> std::result::Result<String, String> {
        let secrets = secrets::of_tool(&self.session, call.tool).await.map_err(|error| error.message)?;
        match self.run(&call, &secrets).await {
            Ok(output) => Ok(secrets.hide(output)),
            Err(cause) => Err(clip(&secrets.hide(cause), MOST_ERROR_CHARS)),
        }
    }
}

/// Each match, or its first group where the pattern has one, as a JSON list.
fn find_matches(call: &ToolCall<'_>) -> std::result::Result<String, String> {
    let pattern = Regex::new(call.tool.pattern.as_deref().unwrap_or_default()).map_err(|error| error.to_string())?;
    let found = pattern.captures_iter(call.arguments["text"].as_str().unwrap_or_default());
    let texts = found.filter_map(|groups| groups.iter().skip(1).flatten().next().or(groups.get(0)));
    let texts: Vec<&str> =
        texts.map(|found| found.as_str()).filter(|text| !text.is_empty()).take(MAX_RESULT_CHARS).collect();
    Ok(json!(texts).to_string())
}
