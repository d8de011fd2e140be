//! Which tickets wait for triage, and recording its results.

use std::collections::BTreeSet;

use baton_engine::event::Failure;
use baton_engine::fault::Remark;
use baton_engine::now_ms;
use baton_engine::team::Priority;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::cache::{CacheEntry, write_cache};
use super::handling::{Aside, DecidedBy, Fields, HANDLING, Handling, save_handling};
use super::history::change_handling;
use super::own_ticket;
use crate::column::{Json, Word};
use crate::query::{Connection, FromRow, Row, named_params, params};
use crate::rules::triage::{TriageState, may_be_served_again, with_deeds};
use crate::sources::Webhooks;
use crate::{Result, Scope, Store, is_default, new_id};

/// Why a person has to look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ReviewCause {
    Unproved,
    Unrecognised,
    OffTopic,
    Disagreement,
    Category,
    Rule,
    Failed,
    Approval,
    Automatic,
    Spam,
}

/// What triage noticed beside its answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct Findings {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<ReviewCause>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub failure: Option<Failure>,
    /// The reason as a code with values, unless a model wrote it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Remark>,
    /// The words of the text that spoke most for the category.
    pub evidence: Vec<String>,
    /// The on-device classifier's category, where a model chose another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub second_opinion: Option<String>,
    /// The routing rules that applied, by name or number.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub deeds: Deeds,
    /// The summary that triage gave, while that of a follow-up stands in its place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub first_summary: Option<String>,
    /// On a spot check, the category that the on-device classifier was sure of.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub sure_of: Option<String>,
    /// The classifier had proved its target when it was unsure of this ticket, so asking it again would not help.
    #[serde(default, skip_serializing_if = "is_default")]
    pub since_proof: bool,
}

/// What rules do to a ticket, beside routing it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct Deeds {
    pub assignee_id: Option<String>,
    pub tags: BTreeSet<String>,
    pub close: bool,
    pub aside: Option<Aside>,
    /// A rule has made it High, which outweighs the mail server's verdict.
    pub raise: bool,
}

/// What triage made of one text. It is routed unless the findings give a cause for review.
#[derive(Clone, Debug)]
pub struct TriageOutcome {
    pub category: Option<String>,
    pub queue: Option<String>,
    pub priority: Priority,
    pub fields: Fields,
    pub summary: String,
    pub reason: String,
    pub decided_by: DecidedBy,
    pub spot_check: bool,
    pub findings: Findings,
}

pub struct TriageResult {
    pub number: i64,
    pub attempt: i64,
    pub team_id: String,
    pub version: Option<i64>,
    pub outcome: TriageOutcome,
    pub cache: Option<CacheEntry>,
}

impl FromRow for TriageState {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            handling: Handling::from_row(row)?,
            attempt: row.get("attempt")?,
            triaged_at: row.get("triaged_at")?,
        })
    }
}

impl Store {
    /// The numbers of the tickets that wait to be triaged, in order.
    pub async fn untriaged_tickets(&self) -> Result<Vec<i64>> {
        let sql = "SELECT number FROM tickets WHERE workspace_id = ?1 AND status = 'new' ORDER BY number";
        self.read(|db, scope| db.values(sql, [&scope.workspace_id])).await
    }

    /// Puts back in line those that no person has decided. With `afresh` their model calls are made again.
    pub async fn requeue_tickets(&self, numbers: Vec<i64>, afresh: bool) -> Result<()> {
        self.write(&["tickets"], move |tx, scope| {
            let sql = "UPDATE tickets SET status = 'new', attempt = attempt + ?2 WHERE number = ?1";
            for number in numbers {
                let state = triage_state(tx, scope, number)?;
                if state.is_some_and(|state| state.may_requeue()) {
                    tx.run(sql, params![number, u8::from(afresh)])?;
                }
            }
            Ok(())
        })
        .await
    }

    /// A result counts once: one for an earlier attempt, or for an attempt that has its result, is dropped.
    pub async fn record_triage(&self, results: Vec<TriageResult>) -> Result<()> {
        self.write(&["tickets"], move |tx, scope| {
            let webhooks = Webhooks::of(tx, scope)?;
            results.into_iter().try_for_each(|result| record_result(tx, scope, result, &webhooks))
        })
        .await
    }
}

fn triage_state(db: &Connection, scope: &Scope, number: i64) -> Result<Option<TriageState>> {
    let sql = format!("SELECT {HANDLING}, attempt, triaged_at FROM tickets WHERE number = ?1 AND workspace_id = ?2");
    db.find(&sql, params![number, scope.workspace_id])
}

fn record_result(tx: &Connection, scope: &Scope, result: TriageResult, webhooks: &Webhooks) -> Result<()> {
    let TriageResult { number, attempt, team_id, version, outcome, cache } = result;
    let state = triage_state(tx, scope, number)?;
    let Some(handling) = state.and_then(|state| state.with_result(attempt, &outcome)) else { return Ok(()) };
    save_handling(tx, number, &handling)?;

    let sql = "UPDATE tickets SET predicted = :predicted, predicted_by = :predicted_by, spot_check = :spot_check,
            team_id = :team, version = :version, triaged_at = :now, summary = :summary, reason = :reason,
            findings = :findings
        WHERE number = :number";
    let values = named_params! {
        ":number": number,
        ":predicted": outcome.category,
        ":predicted_by": Word(outcome.decided_by),
        ":spot_check": outcome.spot_check,
        ":team": team_id,
        ":version": version,
        ":now": now_ms(),
        ":summary": outcome.summary,
        ":reason": outcome.reason,
        ":findings": Json(&outcome.findings),
    };
    tx.run(sql, values)?;
    if outcome.findings.deeds != Deeds::default() {
        let id: String = tx.value("SELECT id FROM tickets WHERE number = ?1", [number])?;
        let dealt_with = with_deeds(&handling, &outcome.findings.deeds);
        change_handling(tx, &scope.as_baton(), &own_ticket(tx, scope, &id)?, &dealt_with, &new_id())?;
    }
    webhooks.announce(tx, scope, number)?;
    match cache {
        Some(entry) if may_be_served_again(outcome.category.as_deref(), &handling) => write_cache(tx, number, &entry),
        _ => Ok(()),
    }
}
