//! What an event means beyond its run's journal: the counts behind the charts, and the audit of approvals.

use baton_engine::event::{Event, GuardrailCheck, GuardrailVerdict};
use serde_json::json;

use super::entries;
use crate::audit::{Action, record};
use crate::query::{Connection, named_params};
use crate::{Result, Scope};

#[derive(Default, PartialEq)]
struct Counts {
    tool_calls: i64,
    handoffs: i64,
    guardrail_trips: i64,
    approvals: i64,
}

impl Counts {
    fn of(event: &Event) -> Self {
        let none = Self::default();
        match event {
            Event::ToolFinished(result) => Self { tool_calls: 1, guardrail_trips: tripped(&result.checks), ..none },
            Event::HandedOff { .. } => Self { handoffs: 1, ..none },
            Event::InputChecked(found) | Event::OutputChecked(found) => {
                Self { guardrail_trips: tripped(&found.checks), ..none }
            }
            Event::ApprovalRequested(_) | Event::ToolWaiting { .. } => Self { approvals: 1, ..none },
            _ => none,
        }
    }
}

fn tripped(checks: &[GuardrailCheck]) -> i64 {
    checks.iter().filter(|check| check.verdict != GuardrailVerdict::Passed).count() as i64
}

/// Called in the transaction that stores the event.
pub(super) fn account_for(tx: &Connection, scope: &Scope, run_id: &str, event: &Event) -> Result<()> {
    let counts = Counts::of(event);
    if counts != Counts::default() {
        let sql = "UPDATE runs SET tool_calls = tool_calls + :tool_calls, handoffs = handoffs + :handoffs,
            guardrail_trips = guardrail_trips + :guardrail_trips, approvals = approvals + :approvals WHERE id = :id";
        let values = named_params! {
            ":id": run_id,
            ":tool_calls": counts.tool_calls,
            ":handoffs": counts.handoffs,
            ":guardrail_trips": counts.guardrail_trips,
            ":approvals": counts.approvals,
        };
        tx.run(sql, values)?;
    }
    // A rehearsal approves its own calls, since none of them really runs.
    if let Event::ApprovalDecided(decision) = event
        && !decision.by.is_empty()
    {
        let action = if decision.approved { Action::Approved } else { Action::Rejected };
        let tool = tool_asked_about(tx, run_id, &decision.id)?;
        record(tx, scope, action, "call", json!({"tool": tool, "run": run_id, "call": decision.id}))?;
    }
    Ok(())
}

fn tool_asked_about(db: &Connection, run_id: &str, question_id: &str) -> Result<Option<String>> {
    let questions = entries(db, run_id)?.into_iter().flat_map(|entry| match entry.event {
        Event::ApprovalRequested(question) => vec![question],
        Event::ToolWaiting { pending, .. } => pending,
        _ => Vec::new(),
    });
    Ok(questions.into_iter().find(|question| question.id == question_id).map(|question| question.tool))
}
