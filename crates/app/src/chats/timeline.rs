//! An exchange as the chat screen shows it.

use baton_adapters::llm::Dialect;
use baton_engine::event::{
    Entry, Event, Failure, GuardrailCheck, GuardrailVerdict, Outcome, Pending, ToolResult, ToolStatus,
};
use baton_engine::fault::Fault;
use baton_engine::model::{Photo, Reply, Usage};
use baton_engine::run::RunState;
use baton_engine::team::Team;
use baton_runtime::runs::once::Effect;
use baton_store::chats::{ChatFeedback, StoredExchange};
use baton_store::runs::RunStatus;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

#[derive(Serialize, TS, JsonSchema)]
pub struct ChatExchange {
    pub id: String,
    pub text: String,
    pub photos: Vec<Photo>,
    /// The model that answered last was not shown them.
    pub photos_unseen: bool,
    pub created_at: i64,
    /// Absent until its turn has come.
    pub run_id: Option<String>,
    pub version: Option<i64>,
    pub status: RunStatus,
    /// The name of the agent in charge.
    pub agent: String,
    /// How many replies the lines hold. Streamed text of an earlier turn is among them.
    pub replies: u64,
    pub lines: Vec<ChatLine>,
    pub pending: Vec<Pending>,
    pub failure: Option<Failure>,
    pub usage: Usage,
    pub feedback: ChatFeedback,
}

#[derive(Serialize, TS, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ChatLine {
    Text {
        agent: String,
        text: String,
        /// JSON that follows an output schema, not Markdown.
        structured: bool,
    },
    Tool {
        call_id: String,
        name: String,
        arguments: String,
        status: Option<ToolStatus>,
        output: Option<String>,
    },
    Handoff {
        to: String,
    },
    Masked {
        guardrail: String,
    },
    /// The server read only this many tokens of the prompt.
    PromptCut {
        tokens: u64,
    },
    /// A call with effects, made for a message whose place this one has taken.
    Earlier {
        name: String,
        arguments: String,
        /// Absent if it is not known how it ended.
        output: Option<String>,
    },
    /// The answer above stops before its end.
    CutOff,
    /// The model ended without a word.
    Empty,
    /// The last request failed and is about to be made again.
    Retrying {
        message: String,
        fault: Fault,
    },
}

impl ChatExchange {
    pub(super) fn of(stored: StoredExchange, team: &Team, replaced: Vec<Effect>) -> Self {
        let (run, entries) = stored.run.unzip();
        let entries = entries.unwrap_or_default();
        let state = RunState::fold(&entries);
        let unstarted = if stored.live { RunStatus::Running } else { RunStatus::Interrupted };
        Self {
            id: stored.id,
            text: stored.text,
            photos_unseen: are_unseen(&stored.photos, &entries),
            photos: stored.photos,
            created_at: stored.created_at,
            version: run.as_ref().and_then(|run| run.version),
            status: run.as_ref().map_or(unstarted, |run| run.status),
            run_id: run.map(|run| run.run_id),
            agent: team.agent_name(state.agent()).to_owned(),
            replies: state.own_usage().requests,
            lines: with_earlier(replaced, lines(team, &entries)),
            pending: state.pending(),
            failure: match state.outcome() {
                Some(Outcome::Failed(failure)) => Some(failure.clone()),
                _ => None,
            },
            usage: state.usage(),
            feedback: stored.feedback,
        }
    }
}

fn are_unseen(photos: &[Photo], entries: &[Entry]) -> bool {
    let last = entries.iter().rev().find_map(|entry| match &entry.event {
        Event::ModelReplied { reply, .. } => Dialect::deserialize(&reply.dialect).ok(),
        _ => None,
    });
    last.is_some_and(|dialect| photos.iter().any(|photo| !dialect.sends(photo)))
}

/// Replacing a message undoes nothing that its tools did, so that stays in view.
fn with_earlier(replaced: Vec<Effect>, lines: Vec<ChatLine>) -> Vec<ChatLine> {
    let mut shown = Vec::new();
    for Effect { call, output, .. } in replaced {
        let is_same = |line: &ChatLine| match line {
            ChatLine::Tool { name, arguments, .. } | ChatLine::Earlier { name, arguments, .. } => {
                *name == call.name && *arguments == call.arguments
            }
            _ => false,
        };
        if !shown.iter().chain(&lines).any(is_same) {
            shown.push(ChatLine::Earlier { name: call.name, arguments: call.arguments, output });
        }
    }
    shown.extend(lines);
    shown
}

fn lines(team: &Team, entries: &[Entry]) -> Vec<ChatLine> {
    let mut lines = Vec::new();
    let mut agent = "";
    let mut cut_off = false;
    for Entry { event, .. } in entries {
        match event {
            Event::RunStarted(start) => agent = &start.agent,
            Event::InputChecked(found) | Event::OutputChecked(found) => lines.extend(masked(&found.checks)),
            Event::ModelReplied { reply, .. } => {
                cut_off = reply.is_cut_off();
                lines.extend(reply_lines(team, agent, reply));
            }
            Event::ToolFinished(result) => finish_tool(&mut lines, team, agent, result),
            Event::HandedOff { to, .. } => {
                agent = to;
                lines.push(ChatLine::Handoff { to: team.agent_name(to).to_owned() });
            }
            Event::RunFinished { outcome: Outcome::Completed { output } } => {
                let (text, structured) = match output {
                    Value::String(text) => (text.clone(), false),
                    other => (format!("{other:#}"), true),
                };
                lines.push(match text.trim() {
                    "" => ChatLine::Empty,
                    _ => ChatLine::Text { agent: team.agent_name(agent).to_owned(), text, structured },
                });
                lines.extend(cut_off.then_some(ChatLine::CutOff));
            }
            _ => {}
        }
    }
    if let Some(Entry { event: Event::AttemptFailed { message, fault, .. }, .. }) = entries.last() {
        let fault = Fault::or_message(fault.as_ref(), message);
        lines.push(ChatLine::Retrying { message: message.clone(), fault });
    }
    lines
}

fn masked(checks: &[GuardrailCheck]) -> impl Iterator<Item = ChatLine> {
    let masking = checks.iter().filter(|check| check.verdict == GuardrailVerdict::Masked);
    masking.map(|check| ChatLine::Masked { guardrail: check.guardrail.clone() })
}

/// A reply's calls, and the text beside them. A final answer is shown from the run's outcome, once it has passed.
fn reply_lines(team: &Team, agent_id: &str, reply: &Reply) -> Vec<ChatLine> {
    let Some(agent) = team.agents.get(agent_id) else { return Vec::new() };
    let mut lines = Vec::new();
    let text = reply.text();
    lines.extend(reply.prompt_cut.then_some(ChatLine::PromptCut { tokens: reply.usage.input_tokens }));
    // No guardrail reads text beside a call, so a guarded agent's is left to the trace.
    if reply.calls().next().is_some() && !text.trim().is_empty() && agent.output_guardrails.is_empty() {
        lines.push(ChatLine::Text { agent: team.agent_name(agent_id).to_owned(), text, structured: false });
    }
    let handoffs = team.handoff_tools(agent);
    let calls = reply.calls().filter(|call| handoffs.iter().all(|(name, _)| *name != call.name));
    lines.extend(calls.cloned().map(|call| ChatLine::Tool {
        call_id: call.id,
        name: call.name,
        arguments: call.arguments,
        status: None,
        output: None,
    }));
    lines
}

fn finish_tool(lines: &mut [ChatLine], team: &Team, agent: &str, result: &ToolResult) {
    for line in lines {
        if let ChatLine::Tool { call_id, name, status, output, .. } = line
            && *call_id == result.call_id
        {
            // A stop tool's result is the answer, which output guardrails have yet to pass.
            let agent = team.agents.get(agent);
            let held = agent.is_some_and(|a| a.stop_on_tools.contains(name) && !a.output_guardrails.is_empty());
            *status = Some(result.status);
            *output = (!held).then(|| result.output.clone());
        }
    }
}
