//! Rehearsals: runs whose tools are answered from recordings, so that nothing is refunded twice.

use std::collections::HashMap;
use std::sync::Arc;

use async_trait::async_trait;
use baton_engine::event::{Decision, Entry, Event, RunStart, ToolStatus};
use baton_engine::run::{ToolCall, Toolbox};
use baton_engine::team::Team;
use baton_store::runs::{RunJournal, RunSummary};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

use super::{Driven, Runner};
use crate::providers::ModelOptions;
use crate::teams::FrozenTeam;
use crate::tools::Tools;
use crate::{Result, Session};

/// What a tool once answered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(deny_unknown_fields)]
#[ts(rename = "ToolRecording")]
#[schemars(rename = "ToolRecording")]
pub struct Recording {
    pub tool: String,
    /// JSON text. Left out, the recording answers any arguments.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub arguments: Option<String>,
    pub output: String,
}

struct Recorded {
    recordings: Vec<Recording>,
    /// Runs the tools that have no effects.
    harmless: Arc<dyn Toolbox>,
}

#[async_trait]
impl Toolbox for Recorded {
    async fn call(&self, call: ToolCall<'_>) -> std::result::Result<String, String> {
        let same_arguments = |text: &String| {
            baton_engine::run::read_arguments(call.tool, text).is_ok_and(|recorded: Value| recorded == *call.arguments)
        };
        let mut fitting =
            self.recordings.iter().filter(|r| r.tool == call.name && r.arguments.as_ref().is_none_or(same_arguments));
        match fitting.next() {
            Some(recording) => Ok(recording.output.clone()),
            None if call.tool.has_effects() => {
                Err("this is a rehearsal, and no result was recorded for these arguments, so it was not run".into())
            }
            None => self.harmless.call(call).await,
        }
    }
}

impl Runner {
    /// A runner that can start no tool with effects, and so needs nobody's consent to the team.
    pub async fn rehearsing(session: &Session, team: FrozenTeam, options: ModelOptions) -> Result<Self> {
        let mut harmless = Team::clone(&team.team);
        harmless.tools.retain(|_, tool| !tool.has_effects());
        let runner =
            Self::new(session, FrozenTeam { team: Arc::new(harmless), ..team.clone() }, options.streamed()).await?;
        Ok(Self { team, ..runner }.answering_from(Vec::new()))
    }

    /// A rehearsal of what a customer would read, which keeps internal articles out.
    pub fn rehearsing_for_customer(&self) -> Self {
        let tools = Arc::new(Tools::allowed(&self.session).for_customer());
        Self { tools, ..self.clone() }.answering_from(Vec::new())
    }

    pub fn answering_from(&self, recordings: Vec<Recording>) -> Self {
        Self { tools: Arc::new(Recorded { recordings, harmless: self.tools.clone() }), ..self.clone() }
    }

    /// Drives a rehearsal to its end. Approvals are granted, since nothing that they guard really runs.
    pub async fn rehearse(
        &self,
        journal: RunJournal,
        start: Option<RunStart>,
        cancel: &CancellationToken,
    ) -> Result<Driven> {
        let mut driven = self.drive(journal, start, Vec::new(), cancel).await?;
        while driven.state.outcome().is_none() {
            let store = &self.session.store;
            let granted = driven.state.pending().into_iter();
            let granted =
                granted.map(|pending| Decision { id: pending.id, approved: true, by: String::new() }).collect();
            let (run, _) = store.run(&driven.run_id).await?;
            let journal = store.claim_run(&run).await?;
            driven = self.drive(journal, None, granted, cancel).await?;
        }
        Ok(driven)
    }
}

/// The successful tool results of a run and of the runs inside it.
pub async fn recordings(session: &Session, run: &RunSummary) -> Result<Vec<Recording>> {
    let mut found = Vec::new();
    let mut unread = vec![run.run_id.clone()];
    while let Some(id) = unread.pop() {
        let (run, entries) = session.store.run(&id).await?;
        found.extend(recorded_in(&entries));
        unread.extend(session.store.inner_runs(&run).await?.into_iter().map(|inner| inner.run_id));
    }
    Ok(found)
}

fn recorded_in(entries: &[Entry]) -> Vec<Recording> {
    let mut calls = HashMap::new();
    let mut found = Vec::new();
    for entry in entries {
        match &entry.event {
            Event::ModelReplied { reply, .. } => calls.extend(reply.calls().map(|call| (&call.id, call))),
            Event::ToolFinished(result) if result.status == ToolStatus::Ok => {
                found.extend(calls.get(&result.call_id).map(|call| Recording {
                    tool: call.name.clone(),
                    arguments: Some(call.arguments.clone()),
                    output: result.output.clone(),
                }));
            }
            _ => {}
        }
    }
    found
}
