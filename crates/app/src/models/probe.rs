//! Trying a provider as it stands in the form: which models it has, what one of them can do, and whether it takes
//! what the live team sends.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use baton_adapters::llm::{self, Adjustment, Dialect, Endpoint, Wire};
use baton_engine::model::{Item, ModelError, Reply, Request, ToolOffer};
use baton_engine::schema;
use baton_engine::team::ModelSettings;
use baton_runtime::locked;
use baton_runtime::providers::settings;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::form::ProviderForm;
use super::team_requests::team_requests;
use crate::{Error, ErrorKind, Fault, Result, Session};

const LIST_PATIENCE: Duration = Duration::from_secs(15);
/// Leaves a reasoning model room to think, and stops a small one that rambles.
const MOST_TOKENS: u32 = 2_000;
/// A reply that is set aside, the one that calls a tool, and the one that reads its result.
const MOST_TURNS: usize = 3;

#[derive(Serialize, TS, JsonSchema)]
pub struct ModelAbilities {
    pub reply_ms: u64,
    pub streams: bool,
    pub follows_schemas: bool,
    pub calls_tools: bool,
    /// The names of the live team's agents whose requests it took.
    pub agents: Vec<String>,
    /// How those had to be changed for it.
    pub adjustments: BTreeSet<Adjustment>,
    pub dropped: BTreeSet<String>,
}

fn failure(error: ModelError) -> Error {
    Error::new(ErrorKind::Provider, *error.fault)
}

pub(crate) async fn models(session: &Session, form: ProviderForm) -> Result<Vec<String>> {
    let form = form.check(session, &settings::load(session).await?).await?;
    llm::list_models(form.endpoint(session).await?, LIST_PATIENCE).await.map_err(failure)
}

pub(crate) async fn test(session: &Session, form: ProviderForm) -> Result<ModelAbilities> {
    let settings = settings::load(session).await?;
    let form = form.check(session, &settings).await?;
    let provider = &form.provider;
    let endpoint = form.endpoint(session).await?;
    let wire = session.shared::<Wire>();
    wire.forget(&endpoint);
    let placeholders = settings.policy.placeholders;
    let trial = Trial {
        wire: &wire,
        endpoint,
        dialect: Dialect { api: provider.api, stream: true, placeholders, ..Dialect::default() },
        streamed: AtomicBool::new(false),
        changes: Mutex::default(),
    };

    let started = Instant::now();
    trial.ask(&provider.model, &asking("Say hello.")).await.map_err(failure)?;
    let reply_ms = started.elapsed().as_millis() as u64;

    let city = json!({"type": "object", "properties": {"city": {"type": "string"}}, "required": ["city"]});
    let structured = Request { output: Some(schema::offer(&city)), ..asking("Name the capital of France.") };
    let answer = trial.ask(&provider.model, &structured).await;
    let follows_schemas = answer.is_ok_and(|reply| schema::find_output(&reply.text(), &city).is_ok());

    let weather = ToolOffer {
        name: "get_weather".into(),
        description: "Gives the current weather in a city.".into(),
        parameters: schema::offer(&city),
    };
    let with_tool = Request { tools: vec![weather], ..asking("What is the weather in Paris? Use the tool.") };
    let calls_tools = trial.converse(&provider.model, with_tool).await.is_ok_and(|called| called);

    // What the questions above needed says nothing about the team.
    *locked(&trial.changes) = Dialect::default();
    let is_default = settings.providers.first().is_none_or(|first| first.id == provider.id);
    let mut agents = Vec::new();
    for each in team_requests(session, provider, is_default).await? {
        let names = each.agents.join(", ");
        trial.converse(&each.model, each.request).await.map_err(|error| {
            Error::new(ErrorKind::Provider, Fault::TeamNotTaken { agents: names, cause: error.fault })
        })?;
        agents.extend(each.agents);
    }
    let Dialect { adjustments, dropped, .. } = locked(&trial.changes).clone();
    let streams = trial.streamed.load(Ordering::Relaxed);
    Ok(ModelAbilities { reply_ms, streams, follows_schemas, calls_tools, agents, adjustments, dropped })
}

fn asking(text: &str) -> Request {
    Request {
        items: vec![Item::User { text: text.into() }],
        settings: ModelSettings { max_tokens: Some(MOST_TOKENS), ..ModelSettings::default() },
        ..Request::default()
    }
}

struct Trial<'a> {
    wire: &'a Wire,
    endpoint: Endpoint,
    dialect: Dialect,
    streamed: AtomicBool,
    /// All that any request needed.
    changes: Mutex<Dialect>,
}

impl Trial<'_> {
    async fn ask(&self, model: &str, request: &Request) -> std::result::Result<Reply, ModelError> {
        // An answer that comes whole is handed over as one piece.
        let has_begun = AtomicBool::new(false);
        let on_text = |_: &str| {
            if has_begun.swap(true, Ordering::Relaxed) {
                self.streamed.store(true, Ordering::Relaxed);
            }
        };
        let reply = self.wire.reply(&self.endpoint, model, self.dialect.clone(), request, &on_text).await?;
        let used = Dialect::deserialize(&reply.dialect).unwrap_or_default();
        let mut changes = locked(&self.changes);
        changes.adjustments.extend(used.adjustments);
        changes.dropped.extend(used.dropped);
        Ok(reply)
    }

    /// Whether the model called a tool. No tool runs, but the call goes back with a result, as servers check that too.
    async fn converse(&self, model: &str, mut request: Request) -> std::result::Result<bool, ModelError> {
        let mut called = false;
        for _ in 0..MOST_TURNS {
            let mut reply = self.ask(model, &request).await?;
            if called || !reply.unfinished && reply.calls().next().is_none() {
                break;
            }
            let mut results = Vec::new();
            for (place, item) in reply.items.iter_mut().enumerate() {
                if let Item::Call(call) = item {
                    if call.id.is_empty() {
                        call.id = format!("call_{place}");
                    }
                    let output = "This is a connection test, so the tool was not run.".into();
                    results.push(Item::Result { call_id: call.id.clone(), output });
                    called = true;
                    request.settings.tool_choice = None;
                }
            }
            request.items.extend(reply.items.into_iter().chain(results));
        }
        Ok(called)
    }
}
