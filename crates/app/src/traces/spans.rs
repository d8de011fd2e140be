//! From one run's events to the bars of its waterfall.

use std::collections::HashMap;

use baton_engine::event::{Entry, Event, GuardrailCheck, Pending, Screening, ToolResult};
use baton_engine::fault::Fault;
use baton_engine::model::{Call, Item, Reply};
use baton_engine::run::{RunState, next_request};
use baton_engine::team::{HistoryFilter, Team};
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

#[derive(Serialize, TS, JsonSchema)]
pub struct TraceSpan {
    pub run_id: String,
    /// The place in the journal of the event that opened it.
    pub seq: usize,
    /// How many runs deep it lies.
    pub depth: u32,
    /// The name of the agent in charge.
    pub agent: String,
    pub started_at: i64,
    /// Absent while it is open.
    pub ended_at: Option<i64>,
    pub detail: SpanDetail,
}

#[derive(Serialize, TS, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum SpanDetail {
    Model {
        /// What the agent was told, after templates and Baton's own additions.
        instructions: String,
        items: Vec<Item>,
        /// The body that was sent. Absent where a replay copied the reply.
        body: Option<String>,
        reply: Box<Reply>,
    },
    Attempt {
        model: Option<String>,
        message: String,
        fault: Fault,
        status: Option<u16>,
        wait_ms: Option<u64>,
    },
    Tool {
        call: Call,
        result: Option<ToolResult>,
    },
    Approval {
        question: Pending,
        approved: Option<bool>,
    },
    Handoff {
        to: String,
        history: HistoryFilter,
        /// All that the next agent sees.
        crossed: Vec<Item>,
    },
    Guardrails {
        stage: GuardrailStage,
        checks: Vec<GuardrailCheck>,
        masked: Option<String>,
    },
    Repair {
        message: String,
    },
}

#[derive(Clone, Copy, Serialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum GuardrailStage {
    Input,
    Output,
}

impl TraceSpan {
    /// Whether the inner run with this key, an agent used as a tool or a judge, belongs under this span.
    pub(super) fn started(&self, key: &str) -> bool {
        let Some(key) = key.strip_prefix(&self.run_id).and_then(|key| key.strip_prefix('/')) else { return false };
        match &self.detail {
            SpanDetail::Tool { call, .. } => key == call.id || key.starts_with(&format!("result:{}:", call.id)),
            SpanDetail::Guardrails { stage: GuardrailStage::Input, .. } => key.starts_with("input:"),
            SpanDetail::Guardrails { stage: GuardrailStage::Output, .. } => key.starts_with("output:"),
            _ => false,
        }
    }
}

pub(super) fn of_run(run_id: &str, team: &Team, entries: &[Entry], depth: u32) -> Vec<TraceSpan> {
    let mut spans = Vec::new();
    let mut state = RunState::default();
    let mut calls = HashMap::new();
    let mut previous_at = 0;
    for (seq, Entry { at, event }) in entries.iter().enumerate() {
        let agent = team.agent_name(state.agent()).to_owned();
        let request =
            matches!(event, Event::ModelReplied { .. }).then(|| next_request(team, &state).unwrap_or_default());
        state.apply(event);
        let at = *at;
        let since = std::mem::replace(&mut previous_at, at);
        let (started_at, ended_at, detail) = match event.clone() {
            Event::ModelReplied { started_at, reply } => {
                calls.extend(reply.calls().map(|call| (call.id.clone(), call.clone())));
                let request = request.unwrap_or_default();
                let body = baton_adapters::llm::sent_body(&request, &reply).map(|body| format!("{body:#}"));
                let instructions = request.instructions;
                let items = request.items;
                (started_at, Some(at), SpanDetail::Model { instructions, items, body, reply: Box::new(reply) })
            }
            Event::AttemptFailed { started_at, model, message, fault, status, wait_ms } => {
                let fault = Fault::or_message(fault.as_ref(), &message);
                (started_at, Some(at), SpanDetail::Attempt { model, message, fault, status, wait_ms })
            }
            // A call that runs again after a pause goes on in its first span.
            Event::ToolStarted { call_id } => match calls.remove(&call_id) {
                Some(call) => (at, None, SpanDetail::Tool { call, result: None }),
                None => continue,
            },
            Event::ToolFinished(result) => match calls.remove(&result.call_id) {
                Some(call) => (at, Some(at), SpanDetail::Tool { call, result: Some(result) }),
                None => {
                    finish_tool(&mut spans, result, at);
                    continue;
                }
            },
            Event::ApprovalRequested(question) => (at, None, SpanDetail::Approval { question, approved: None }),
            Event::ApprovalDecided(decision) => {
                decide(&mut spans, &decision.id, decision.approved, at);
                continue;
            }
            Event::HandedOff { to, history, .. } => {
                let to = team.agent_name(&to).to_owned();
                (at, Some(at), SpanDetail::Handoff { to, history, crossed: state.history() })
            }
            Event::InputChecked(found) if !found.checks.is_empty() => {
                (since, Some(at), guardrails(GuardrailStage::Input, found))
            }
            Event::OutputChecked(found) => (since, Some(at), guardrails(GuardrailStage::Output, found)),
            Event::OutputRejected { message } => (at, Some(at), SpanDetail::Repair { message }),
            Event::RunFinished { .. } => {
                spans.iter_mut().for_each(|span: &mut TraceSpan| span.ended_at = span.ended_at.or(Some(at)));
                continue;
            }
            Event::RunStarted(_) | Event::InputChecked(_) | Event::ToolWaiting { .. } => continue,
        };
        spans.push(TraceSpan { run_id: run_id.to_owned(), seq, depth, agent, started_at, ended_at, detail });
    }
    spans
}

fn guardrails(stage: GuardrailStage, Screening { checks, masked, .. }: Screening) -> SpanDetail {
    SpanDetail::Guardrails { stage, checks, masked }
}

fn finish_tool(spans: &mut [TraceSpan], finished: ToolResult, at: i64) {
    for span in spans {
        if let SpanDetail::Tool { call, result } = &mut span.detail
            && call.id == finished.call_id
        {
            *result = Some(finished);
            span.ended_at = Some(at);
            return;
        }
    }
}

fn decide(spans: &mut [TraceSpan], id: &str, answer: bool, at: i64) {
    for span in spans {
        if let SpanDetail::Approval { question, approved } = &mut span.detail
            && question.id == id
        {
            *approved = Some(answer);
            span.ended_at = Some(at);
        }
    }
}
