//! The numbers behind the overview. They hold no text, so they cover every user's runs.

use std::ops::Range;

use baton_engine::model::Usage;
use serde::{Deserialize, Serialize};

use crate::query::{Connection, FromRow, Row, params};
use crate::runs::RunKind;
use crate::tickets::CELLS_TICKETS;
use crate::{Result, Scope, Store};

/// A run that has ended.
pub struct RunFigures {
    pub id: String,
    pub parent_id: Option<String>,
    pub subject_id: String,
    /// This user may open its trace.
    pub visible: bool,
    pub kind: RunKind,
    pub day: String,
    pub agent: String,
    pub version: Option<i64>,
    pub error_kind: Option<String>,
    pub started_at: i64,
    pub ended_at: i64,
    pub usage: Usage,
    pub tool_calls: i64,
    pub handoffs: i64,
    pub guardrail_trips: i64,
    /// It waited for a person, so its length says nothing about speed.
    pub waited: bool,
}

impl RunFigures {
    /// Evals and replays are experiments, whose failures are expected.
    pub fn is_real(&self) -> bool {
        !matches!(self.kind, RunKind::Eval | RunKind::Replay)
    }
}

impl FromRow for RunFigures {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            parent_id: row.get("parent_id")?,
            subject_id: row.get("subject_id")?,
            visible: row.get("visible")?,
            kind: row.word("kind")?,
            day: row.get("day")?,
            agent: row.get("agent")?,
            version: row.get("version")?,
            error_kind: row.get("error_kind")?,
            started_at: row.get("started_at")?,
            ended_at: row.get("ended_at")?,
            usage: Usage::from_row(row)?,
            tool_calls: row.get("tool_calls")?,
            handoffs: row.get("handoffs")?,
            guardrail_trips: row.get("guardrail_trips")?,
            waited: row.get("waited")?,
        })
    }
}

/// The tickets that one version triaged on one day.
#[derive(Serialize, Deserialize)]
pub struct TicketFigures {
    pub day: String,
    pub version: Option<i64>,
    pub triaged: usize,
    pub cache_hits: usize,
    pub confirmed: usize,
    pub corrected: usize,
}

impl FromRow for TicketFigures {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            day: row.get("day")?,
            version: row.get("version")?,
            triaged: row.count("triaged")? as usize,
            cache_hits: row.count("cache_hits")? as usize,
            confirmed: row.count("confirmed")? as usize,
            corrected: row.count("corrected")? as usize,
        })
    }
}

impl Store {
    /// Those that ended after that time, in the order in which they did.
    pub async fn run_figures(&self, after: i64) -> Result<Vec<RunFigures>> {
        self.read(move |db, scope| runs_ended(db, scope, after.saturating_add(1)..i64::MAX)).await
    }

    /// How many tickets are open, and when the median one and the oldest were written.
    pub async fn backlog(&self) -> Result<(i64, Option<i64>, Option<i64>)> {
        self.read(|db, scope| {
            let sql = format!(
                "SELECT created_at FROM {CELLS_TICKETS}
                WHERE c.workspace_id = ?1 AND c.tray NOT IN ('waiting', 'snoozed', 'done', 'spam')"
            );
            let mut times: Vec<i64> = db.values(&sql, [&scope.workspace_id])?;
            times.sort_unstable();
            let median = times.get(times.len() / 2).copied();
            let oldest = times.first().copied();
            Ok((times.len() as i64, median, oldest))
        })
        .await
    }
}

pub(super) fn runs_ended(db: &Connection, scope: &Scope, time: Range<i64>) -> Result<Vec<RunFigures>> {
    let sql = "SELECT id, parent_id, subject_id, NOT private OR user_id = ?2 AS visible, kind,
            day_in(?5, updated_at) AS day, agent, version, error_kind, started_at,
            updated_at AS ended_at, requests, input_tokens, output_tokens, 0 AS cached_tokens, cost,
            tool_calls, handoffs, guardrail_trips, approvals > 0 AS waited
        FROM runs WHERE workspace_id = ?1 AND updated_at >= ?3 AND updated_at < ?4
            AND status IN ('completed', 'failed')
        ORDER BY updated_at, id";
    db.all(sql, params![scope.workspace_id, scope.user_id, time.start, time.end, scope.time_zone])
}

pub(crate) fn tickets_triaged(db: &Connection, scope: &Scope, time: Range<i64>) -> Result<Vec<TicketFigures>> {
    let sql = "SELECT day_in(?4, triaged_at) AS day, version, count(*) AS triaged,
            count(*) FILTER (WHERE predicted_by = 'cache') AS cache_hits, count(confirmed_at) AS confirmed,
            count(*) FILTER (WHERE confirmed_at IS NOT NULL AND category IS DISTINCT FROM predicted) AS corrected
        FROM tickets WHERE workspace_id = ?1 AND triaged_at >= ?2 AND triaged_at < ?3
        GROUP BY 1, 2 ORDER BY 1, 2 NULLS FIRST";
    db.all(sql, params![scope.workspace_id, time.start, time.end, scope.time_zone])
}
