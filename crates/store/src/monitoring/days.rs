//! A day's runs and tickets, added up. A past day's sums are kept until something of that day changes.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use baton_engine::model::Usage;
use baton_engine::now_ms;
use serde::{Deserialize, Serialize};

use super::activity::{RunFigures, TicketFigures, runs_ended, tickets_triaged};
use crate::column::Json;
use crate::query::{Connection, params};
use crate::{Result, Scope, Store, new_id};

const KEPT_MS: i64 = 370 * 86_400_000;
const KEPT: &str = "day_figures WHERE workspace_id = ?1 AND ends_at > ?2 AND figures IS NOT NULL";

/// The real runs of one agent in one version.
#[derive(Default, Serialize, Deserialize)]
pub struct RunTally {
    pub agent: String,
    pub version: Option<i64>,
    /// Those that no other run began, and that were not cancelled.
    pub judged: usize,
    pub succeeded: usize,
    /// How long each judged run took that waited for no person. All are kept, so that percentiles are exact.
    pub times_ms: Vec<i64>,
    pub usage: Usage,
    pub tool_calls: i64,
    pub handoffs: i64,
    pub guardrail_trips: i64,
}

impl RunTally {
    pub fn of(runs: &[RunFigures]) -> Vec<Self> {
        let mut tallies = BTreeMap::<_, Self>::new();
        for run in runs.iter().filter(|run| run.is_real()) {
            let new = || Self { agent: run.agent.clone(), version: run.version, ..Self::default() };
            tallies.entry((&run.agent, run.version)).or_insert_with(new).add(run);
        }
        tallies.into_values().collect()
    }

    fn add(&mut self, run: &RunFigures) {
        self.usage += run.usage;
        self.tool_calls += run.tool_calls;
        self.handoffs += run.handoffs;
        self.guardrail_trips += run.guardrail_trips;
        if run.parent_id.is_none() && run.error_kind.as_deref() != Some("cancelled") {
            self.judged += 1;
            self.succeeded += usize::from(run.error_kind.is_none());
            self.times_ms.extend((!run.waited).then_some(run.ended_at - run.started_at));
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct DayFigures {
    pub runs: Vec<RunTally>,
    pub tickets: Vec<TicketFigures>,
}

fn add_up(db: &Connection, scope: &Scope, day: Range<i64>) -> Result<DayFigures> {
    let runs = RunTally::of(&runs_ended(db, scope, day.clone())?);
    Ok(DayFigures { runs, tickets: tickets_triaged(db, scope, day)? })
}

fn first_moment(days: &[Range<i64>]) -> i64 {
    days.iter().map(|day| day.start).min().unwrap_or(i64::MAX)
}

impl Store {
    /// One for each of the days, which are given in milliseconds.
    pub async fn day_figures(&self, days: Vec<Range<i64>>) -> Result<Vec<DayFigures>> {
        // A full disk must not hide the figures.
        self.keep_day_figures(days.clone()).await.unwrap_or_else(|error| tracing::warn!(%error, "days were not kept"));
        self.read(move |db, scope| {
            let sql = format!("SELECT starts_at, ends_at, figures FROM {KEPT}");
            let rows: Vec<(i64, i64, Json<DayFigures>)> = db.all(&sql, (&scope.workspace_id, first_moment(&days)))?;
            let mut kept = HashMap::<_, _>::from_iter(rows.into_iter().map(|(start, end, day)| (start..end, day.0)));
            days.into_iter().map(|day| kept.remove(&day).map_or_else(|| add_up(db, scope, day), Ok)).collect()
        })
        .await
    }

    /// Adds up those of the days that are past and not kept.
    pub async fn keep_day_figures(&self, mut days: Vec<Range<i64>>) -> Result<()> {
        let (sql, since) = (format!("SELECT starts_at, ends_at FROM {KEPT}"), first_moment(&days));
        let kept: Vec<(i64, i64)> = self.read(move |db, scope| db.all(&sql, (&scope.workspace_id, since))).await?;
        let kept = HashSet::<_>::from_iter(kept);
        days.retain(|day| day.end <= now_ms() && !kept.contains(&(day.start, day.end)));
        if days.is_empty() {
            return Ok(());
        }
        let claim = self.claim_days(days.clone()).await?;
        let added: Vec<_> = self
            .read(|db, scope| days.into_iter().map(|day| Ok((day.end, add_up(db, scope, day)?))).collect::<Result<_>>())
            .await?;
        self.write(&[], move |tx, scope| {
            let sql = "UPDATE day_figures SET figures = ?4 WHERE workspace_id = ?1 AND ends_at = ?2 AND claim = ?3";
            added.iter().try_for_each(|(end, day)| tx.run(sql, params![scope.workspace_id, end, claim, Json(day)]))
        })
        .await
    }

    async fn claim_days(&self, days: Vec<Range<i64>>) -> Result<String> {
        self.write(&[], move |tx, scope| {
            let sql = "DELETE FROM day_figures WHERE workspace_id = ?1 AND ends_at < ?2";
            tx.run(sql, (&scope.workspace_id, now_ms() - KEPT_MS))?;
            let (claim, workspace) = (new_id(), &scope.workspace_id);
            let sql = "INSERT INTO day_figures VALUES (?1, ?2, ?3, ?4, NULL)
                ON CONFLICT (workspace_id, ends_at, starts_at) DO UPDATE SET claim = ?4";
            days.iter().try_for_each(|day| tx.run(sql, params![workspace, day.end, day.start, claim]))?;
            Ok(claim)
        })
        .await
    }
}
