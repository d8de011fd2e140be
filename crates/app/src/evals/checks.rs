//! What a case demands of an answer.

use std::collections::BTreeSet;

use baton_engine::event::{Entry, Event, GuardrailVerdict, output_text};
use baton_engine::fault::Fault;
use baton_engine::fault::Remark;
use baton_engine::model::Usage;
use baton_engine::schema;
use baton_engine::team::{Priority, Team};
use baton_store::evals::Placement;
use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::text::category_ids;
use crate::traces::Answering;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CheckKind {
    Category,
    Queue,
    Priority,
    Field,
    Equals,
    Contains,
    NotContains,
    Pattern,
    Schema,
    ToolCalled,
    ToolNotCalled,
    LastAgent,
    Guardrail,
    MaxTurns,
    MaxCost,
    Judge,
}

impl CheckKind {
    /// Only triage gives one of these.
    pub fn is_of_triage(self) -> bool {
        matches!(self, Self::Category | Self::Queue | Self::Priority)
    }

    /// An answer can meet only one value of it.
    fn has_one_value(self) -> bool {
        self.is_of_triage()
            || matches!(self, Self::Field | Self::Equals | Self::LastAgent | Self::MaxTurns | Self::MaxCost)
    }
}

/// As the window writes it, in either language.
fn priority_named(name: &str) -> Option<Priority> {
    match name.trim() {
        "高" => Some(Priority::High),
        "中" => Some(Priority::Medium),
        "低" => Some(Priority::Low),
        name => serde_json::from_value(name.to_lowercase().into()).ok(),
    }
}

/// Whatever its case and spacing.
pub fn is_same_queue(a: &str, b: &str) -> bool {
    a.to_lowercase().split_whitespace().eq(b.to_lowercase().split_whitespace())
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct Check {
    pub kind: CheckKind,
    /// The field, or the agent that judges in place of Baton's own.
    #[serde(default)]
    pub name: String,
    pub value: String,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS, JsonSchema)]
pub struct CheckResult {
    pub check: Check,
    pub passed: bool,
    /// What there was instead.
    pub found: String,
    /// `found` as a code with values, where it is Baton's own words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub fault: Option<Fault>,
}

/// What came of giving a case to a team.
#[derive(Default)]
pub(super) struct Observed {
    pub output: String,
    pub remark: Option<Remark>,
    pub category: Option<String>,
    pub placement: Option<Placement>,
    pub fields: Value,
    pub tools: Vec<String>,
    pub tripped: Vec<String>,
    pub last_agent: String,
    pub usage: Usage,
    /// Each model that was asked, with the snapshot that answered.
    pub snapshots: Vec<(String, String)>,
    pub models: BTreeSet<Answering>,
    /// The ids of those that were asked.
    pub agents: BTreeSet<String>,
    /// No model had a part in the answer.
    pub on_device: bool,
}

impl Observed {
    /// Also of a run inside another.
    pub fn note_speakers(&mut self, entries: &[Entry]) {
        self.models.extend(Answering::in_journal(entries));
        self.agents.extend(entries.iter().filter_map(|entry| match &entry.event {
            Event::RunStarted(start) => Some(start.agent.clone()),
            Event::HandedOff { to, .. } => Some(to.clone()),
            _ => None,
        }));
    }

    pub fn read_journal(&mut self, entries: &[Entry]) {
        self.note_speakers(entries);
        for Entry { event, .. } in entries {
            let checks = match event {
                Event::InputChecked(found) | Event::OutputChecked(found) => found.checks.as_slice(),
                Event::ToolFinished(result) => &result.checks,
                Event::ModelReplied { reply, .. } => {
                    self.tools.extend(reply.calls().map(|call| call.name.clone()));
                    self.snapshots.extend(reply.snapshot.clone().map(|snapshot| (reply.model.clone(), snapshot)));
                    &[]
                }
                _ => &[],
            };
            self.tripped.extend(
                checks
                    .iter()
                    .filter(|check| check.verdict != GuardrailVerdict::Passed)
                    .map(|check| check.guardrail.clone()),
            );
        }
    }
}

/// Spacing and the order of keys say nothing in an object or a list.
fn is_same_json(output: &str, wanted: &str) -> bool {
    let parse = |text: &str| serde_json::from_str::<Value>(text).ok();
    wanted.starts_with(['{', '[']) && parse(wanted).is_some_and(|wanted| parse(output) == Some(wanted))
}

impl Check {
    pub fn new(kind: CheckKind, value: impl Into<String>) -> Self {
        Self { kind, name: String::new(), value: value.into() }
    }

    /// Whether one case cannot sensibly have both.
    pub(super) fn rivals(&self, other: &Self) -> bool {
        self == other || self.kind == other.kind && self.name == other.name && self.kind.has_one_value()
    }

    /// Why it could never be applied.
    pub fn flaw(&self) -> Option<Fault> {
        match self.kind {
            CheckKind::Field if self.name.trim().is_empty() => Some(Fault::CheckWithoutField),
            CheckKind::Field => None,
            _ if self.value.trim().is_empty() => Some(Fault::CheckWithoutValue),
            CheckKind::Priority => {
                priority_named(&self.value).is_none().then(|| Fault::NotAPriority { value: self.value.clone() })
            }
            CheckKind::Pattern => {
                Regex::new(&self.value).err().map(|_| Fault::NotAPattern { value: self.value.clone() })
            }
            CheckKind::Schema => schema::check_usable(&serde_json::from_str(&self.value).unwrap_or_default())
                .err()
                .map(|cause| Fault::UnusableSchema { cause: cause.into() }),
            CheckKind::MaxTurns | CheckKind::MaxCost => {
                self.limit().is_none().then(|| Fault::NotANumber { value: self.value.clone() })
            }
            _ => None,
        }
    }

    fn limit(&self) -> Option<f64> {
        self.value.trim().parse().ok()
    }

    /// `None` for a judge, which takes a run of its own.
    pub(super) fn apply(&self, seen: &Observed, team: &Team) -> Option<CheckResult> {
        let wanted = self.value.trim();
        let output = seen.output.trim();
        let about_output = |passed| (passed, baton_engine::clip(output, 200));
        let field = |name: &str| seen.fields[name].as_str().unwrap_or_default().to_owned();
        let contains = || output.to_lowercase().contains(&wanted.to_lowercase());
        let (passed, found) = match self.kind {
            CheckKind::Queue => (is_same_queue(&field("queue"), wanted), field("queue")),
            CheckKind::Priority => (priority_named(&field("priority")) == priority_named(wanted), field("priority")),
            CheckKind::Category => {
                let id = team.triage.as_ref().and_then(|triage| category_ids(triage)(wanted));
                (
                    seen.category.as_deref() == Some(id.as_deref().unwrap_or(wanted)),
                    seen.category.clone().unwrap_or_default(),
                )
            }
            CheckKind::Field => {
                let value = self.name.split('.').fold(&seen.fields, |value, part| &value[part]);
                let found = if value.is_null() { String::new() } else { output_text(value) };
                (found.trim().eq_ignore_ascii_case(wanted), found)
            }
            CheckKind::Equals => about_output(output == wanted || is_same_json(output, wanted)),
            CheckKind::Contains => about_output(contains()),
            CheckKind::NotContains => about_output(!contains()),
            CheckKind::Pattern => about_output(Regex::new(&self.value).is_ok_and(|pattern| pattern.is_match(output))),
            CheckKind::Schema => match schema::find_output(output, &serde_json::from_str(wanted).unwrap_or_default()) {
                Ok(_) => about_output(true),
                Err(cause) => return Some(self.failed_with(cause)),
            },
            CheckKind::ToolCalled | CheckKind::ToolNotCalled => (
                seen.tools.iter().any(|tool| tool == wanted) == (self.kind == CheckKind::ToolCalled),
                seen.tools.join(", "),
            ),
            CheckKind::LastAgent => {
                ([&seen.last_agent, team.agent_name(&seen.last_agent)].contains(&wanted), seen.last_agent.clone())
            }
            CheckKind::Guardrail if wanted == "none" => (seen.tripped.is_empty(), seen.tripped.join(", ")),
            CheckKind::Guardrail => (seen.tripped.iter().any(|id| id == wanted), seen.tripped.join(", ")),
            CheckKind::MaxTurns => {
                (self.limit().is_some_and(|most| seen.usage.requests as f64 <= most), seen.usage.requests.to_string())
            }
            CheckKind::MaxCost => match seen.usage.cost.or((seen.usage.requests == 0).then_some(0.0)) {
                Some(cost) => (self.limit().is_some_and(|most| cost <= most), format!("{cost:.6}")),
                None => return Some(self.failed_with(Fault::CostUnknown)),
            },
            CheckKind::Judge => return None,
        };
        Some(CheckResult { check: self.clone(), passed, found, fault: None })
    }

    fn failed_with(&self, fault: Fault) -> CheckResult {
        CheckResult { check: self.clone(), passed: false, found: fault.to_string(), fault: Some(fault) }
    }
}
