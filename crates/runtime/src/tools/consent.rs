//! A tool starts no program and is given no secret until a person has seen and allowed exactly that. Consent is tied to
//! the program or the address, so it outlives edits elsewhere in the team and lapses when either changes.

use std::collections::BTreeMap;

use baton_adapters::fence::listed_program;
use baton_adapters::tools::secret_names;
use baton_engine::fault::Lines;
use baton_engine::team::{Role, Team, Tool};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use sha2::{Digest, Sha256};
use ts_rs::TS;

use crate::teams::{TeamChoice, freeze};
use crate::{Error, ErrorKind, Fault, Result, Session};

#[derive(Deserialize, TS, JsonSchema)]
pub struct ToolSet {
    pub tools: IndexMap<String, Tool>,
}

/// What a person is asked to allow.
#[derive(Clone, Debug, Serialize, TS, JsonSchema)]
pub struct ConsentRequest {
    pub tool: String,
    /// The program and its arguments. Empty for a tool that calls an address.
    pub command: Vec<String>,
    /// A variable can change what a program runs, so these are part of the question.
    pub env: BTreeMap<String, String>,
    pub url: Option<String>,
    pub secrets: Vec<String>,
    fingerprint: String,
}

impl ConsentRequest {
    fn of(name: &str, tool: &Tool) -> Option<Self> {
        let secrets: Vec<String> = secret_names(tool).into_iter().collect();
        if tool.command.is_none() && secrets.is_empty() {
            return None;
        }
        let command: Vec<String> = tool.command.iter().chain(&tool.args).cloned().collect();
        let env: BTreeMap<String, String> = tool.env.clone().into_iter().collect();
        let headers: BTreeMap<_, _> = tool.headers.iter().collect();
        let reach = json!([command, env, tool.url, tool.method, headers]).to_string();
        let fingerprint = format!("{:x}", Sha256::digest(reach));
        Some(Self { tool: name.to_owned(), command, env, url: tool.url.clone(), secrets, fingerprint })
    }

    fn in_words(&self) -> Fault {
        let tool = self.tool.clone();
        // Debug quoting shows control characters, which could otherwise redraw a terminal's line.
        let command = format!("{:?}", self.command);
        let act = match &self.url {
            Some(url) if self.command.is_empty() => Fault::ToolCalls { tool, url: format!("{url:?}") },
            _ if self.env.is_empty() => Fault::ToolStarts { tool, command },
            _ => Fault::ToolStartsWith { tool, command, variables: format!("{:?}", self.env) },
        };
        if self.secrets.is_empty() {
            return act;
        }
        Fault::UsingSecrets { what: act.into(), secrets: format!("{:?}", self.secrets) }
    }
}

async fn open_requests(session: &Session, tools: &IndexMap<String, Tool>) -> Result<Vec<ConsentRequest>> {
    for tool in tools.values() {
        listed_program(tool).map_err(|fault| Error::new(ErrorKind::Forbidden, fault))?;
    }
    let mut requests: Vec<_> = tools.iter().filter_map(|(name, tool)| ConsentRequest::of(name, tool)).collect();
    if !requests.is_empty() {
        let given = session.store.tool_consents().await?;
        requests.retain(|request| !given.contains(&request.fingerprint));
    }
    Ok(requests)
}

pub async fn require_consent(session: &Session, team: &Team) -> Result<()> {
    require(session, &team.tools).await
}

pub(super) async fn require(session: &Session, tools: &IndexMap<String, Tool>) -> Result<()> {
    let requests = open_requests(session, tools).await?;
    if requests.is_empty() {
        return Ok(());
    }
    let tools = Lines(requests.iter().map(ConsentRequest::in_words).collect());
    Err(Error::new(ErrorKind::ConsentNeeded, Fault::ConsentNeeded { tools }).with("requests", requests))
}

/// `--trust`: allows all that this team asks for, from now on.
pub async fn trust(session: &Session, choice: &TeamChoice) -> Result<()> {
    session.require(Role::Engineer)?;
    allow(session, ToolSet { tools: freeze(session, choice).await?.team.tools.clone() }).await
}

pub async fn list(session: &Session, set: ToolSet) -> Result<Vec<ConsentRequest>> {
    open_requests(session, &set.tools).await
}

pub async fn allow(session: &Session, set: ToolSet) -> Result<()> {
    let requests = open_requests(session, &set.tools).await?;
    let consents = requests.into_iter().map(|request| (request.tool, request.fingerprint)).collect();
    Ok(session.store.add_tool_consents(consents).await?)
}

pub async fn count(session: &Session, (): ()) -> Result<usize> {
    Ok(session.store.tool_consents().await?.len())
}

pub async fn withdraw(session: &Session, (): ()) -> Result<()> {
    Ok(session.store.withdraw_tool_consents().await?)
}
