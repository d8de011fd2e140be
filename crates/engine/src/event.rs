//! The journal's events. They are a file format: add only optional fields and new kinds.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::fault::Fault;
use crate::is_default;
use crate::model::{Item, Photo, Reply, Usage};
use crate::team::HistoryFilter;
use crate::template::Facts;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[ts(rename = "JournalEntry")]
#[schemars(rename = "JournalEntry")]
pub struct Entry {
    pub at: i64,
    pub event: Event,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
#[ts(rename = "RunEvent")]
#[schemars(rename = "RunEvent")]
pub enum Event {
    RunStarted(Box<RunStart>),
    InputChecked(Screening),
    /// One try at a model request failed. `wait_ms` is absent when that model is given up.
    AttemptFailed {
        started_at: i64,
        model: Option<String>,
        message: String,
        #[serde(default, skip_serializing_if = "is_default")]
        fault: Option<Fault>,
        status: Option<u16>,
        wait_ms: Option<u64>,
    },
    ModelReplied {
        started_at: i64,
        reply: Reply,
    },
    ApprovalRequested(Pending),
    ApprovalDecided(Decision),
    /// Durable before the tool runs. With no `ToolFinished` after it, the outcome is unknown.
    ToolStarted {
        call_id: String,
    },
    /// An agent used as a tool waits for approvals of its own.
    ToolWaiting {
        call_id: String,
        pending: Vec<Pending>,
        usage: Usage,
    },
    ToolFinished(ToolResult),
    HandedOff {
        call_id: String,
        to: String,
        /// The transfer call's result.
        output: String,
        history: HistoryFilter,
        message: Option<String>,
    },
    /// The final output broke its schema or came before a forced call, and is sent back once with `message`.
    OutputRejected {
        message: String,
    },
    OutputChecked(Screening),
    RunFinished {
        outcome: Outcome,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct RunStart {
    pub agent: String,
    pub input: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub photos: Vec<Photo>,
    /// What a chat sends of its earlier exchanges.
    #[serde(default, skip_serializing_if = "is_default")]
    pub history: Vec<Item>,
    pub max_turns: u32,
    pub facts: Facts,
    /// Text that Baton adds below the instructions, such as a triage step's categories.
    #[serde(default, skip_serializing_if = "is_default")]
    pub briefing: Option<String>,
    /// The ids of the examples that the briefing quotes, so that the run is erased with them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub quotes: Vec<String>,
    /// A schema that Baton supplies in place of the agents' own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub output_schema: Option<Value>,
    /// That schema asks for a few short fields.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_brief: bool,
}

/// What a list of guardrails made of one text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct Screening {
    pub checks: Vec<GuardrailCheck>,
    /// The text that goes on, where a guardrail changed it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub masked: Option<String>,
    /// What judging agents used.
    #[serde(default, skip_serializing_if = "is_default")]
    pub usage: Usage,
}

impl Screening {
    /// Why the text may not pass, if it may not.
    pub fn objection(&self) -> Option<Fault> {
        let check = self.checks.iter().find(|check| check.verdict == GuardrailVerdict::Blocked)?;
        let reason = Fault::or_message(check.fault.as_ref(), &check.reason);
        Some(Fault::BlockedBy { guardrail: check.guardrail.clone(), reason: reason.into() })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct GuardrailCheck {
    pub guardrail: String,
    pub verdict: GuardrailVerdict,
    pub reason: String,
    /// The reason as a code with values.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fault: Option<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum GuardrailVerdict {
    Passed,
    Masked,
    Blocked,
}

/// A question to a person about one call and its exact arguments.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[ts(rename = "PendingApproval")]
#[schemars(rename = "PendingApproval")]
pub struct Pending {
    /// Unique to the question, so that an old answer never settles a new one.
    pub id: String,
    pub call_id: String,
    pub tool: String,
    pub arguments: String,
    pub reason: PendingReason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PendingReason {
    NeedsApproval,
    /// The process died while the tool ran. Approving runs it again.
    UnknownOutcome,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[ts(rename = "ApprovalDecision")]
#[schemars(rename = "ApprovalDecision")]
pub struct Decision {
    pub id: String,
    pub approved: bool,
    /// The id of the user who decided. Empty in a rehearsal.
    pub by: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct ToolResult {
    pub call_id: String,
    pub status: ToolStatus,
    /// Exactly what the model is told.
    pub output: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub checks: Vec<GuardrailCheck>,
    /// What an agent used as a tool, and judges of the result, used.
    #[serde(default, skip_serializing_if = "is_default")]
    pub usage: Usage,
}

pub(crate) const IN_DOUBT: &str = " Whether it took effect is not known.";

impl ToolResult {
    pub fn new(call_id: &str, status: ToolStatus, output: impl Into<String>) -> Self {
        Self { call_id: call_id.into(), status, output: output.into(), checks: Vec::new(), usage: Usage::default() }
    }

    /// The call was cut short, so the tool may or may not have done its work.
    pub fn is_in_doubt(&self) -> bool {
        match self.status {
            ToolStatus::Cancelled => true,
            ToolStatus::Error => self.output.ends_with(IN_DOUBT),
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ToolStatus {
    Ok,
    /// It failed, or was called wrongly.
    Error,
    /// The user's role may not use it.
    Forbidden,
    Rejected,
    /// A guardrail withheld its result.
    Blocked,
    /// A handoff that lost to an earlier one.
    Ignored,
    Cancelled,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(tag = "status", rename_all = "snake_case")]
#[ts(rename = "RunOutcome")]
#[schemars(rename = "RunOutcome")]
pub enum Outcome {
    Completed { output: Value },
    Failed(Failure),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema, thiserror::Error)]
#[error("{message}")]
#[ts(rename = "RunFailure")]
#[schemars(rename = "RunFailure")]
pub struct Failure {
    pub kind: FailureKind,
    pub message: String,
    /// Absent in what was stored before format 14.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fault: Option<Fault>,
}

impl Failure {
    pub fn new(kind: FailureKind, fault: Fault) -> Self {
        Self { kind, message: fault.to_string(), fault: Some(fault) }
    }

    pub fn to_fault(&self) -> Fault {
        Fault::or_message(self.fault.as_ref(), &self.message)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FailureKind {
    MaxTurns,
    InputGuardrail,
    OutputGuardrail,
    InvalidOutput,
    ModelBehavior,
    Refusal,
    Provider,
    Timeout,
    Budget,
    Cancelled,
}

impl FailureKind {
    /// It says nothing about the team.
    pub fn is_outage(self) -> bool {
        matches!(self, Self::Provider | Self::Timeout | Self::Budget | Self::Cancelled)
    }
}

impl Event {
    pub(crate) fn failed(kind: FailureKind, fault: Fault) -> Self {
        Self::RunFinished { outcome: Outcome::Failed(Failure::new(kind, fault)) }
    }
}

/// An output as guardrails, tools and people read it: text as it is, anything else as JSON.
pub fn output_text(output: &Value) -> String {
    output.as_str().map_or_else(|| output.to_string(), str::to_owned)
}
