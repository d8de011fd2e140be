//! The last days in figures, by day, agent and version, and what among them needs attention.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use baton_engine::model::Usage;
use baton_engine::now_ms;
use baton_runtime::providers;
use baton_store::monitoring::{DayFigures, RunFigures, RunTally, TicketFigures};
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::rate::Rate;
use crate::{Result, Session};

const DAY_MS: i64 = 86_400_000;
const MOST_DAYS: u16 = 366;
/// Fewer runs than this say too little for an alert.
const TELLING_RUNS: usize = 5;
const UNUSUAL_SHOWN: usize = 3;

#[derive(Deserialize, TS, JsonSchema)]
pub struct Period {
    /// Today and the days before it.
    pub days: u16,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct Activity {
    pub tickets: usize,
    pub cache_hits: usize,
    /// Of the tickets that a person looked at.
    pub corrections: Rate,
    /// Of the runs that were not cancelled.
    pub success: Rate,
    pub mean_ms: Option<i64>,
    pub median_ms: Option<i64>,
    pub p95_ms: Option<i64>,
    pub tool_calls: i64,
    pub handoffs: i64,
    pub guardrail_trips: i64,
    pub usage: Usage,
}

#[derive(Serialize, TS, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Alert {
    Success { share: f64 },
    Latency { mean_ms: i64 },
    UnusualRun { run_id: Option<String>, agent: String, turns: u64, tokens: u64 },
    Budget { share: f64 },
}

#[derive(Serialize, TS, JsonSchema)]
pub struct Overview {
    pub total: Activity,
    pub days: BTreeMap<String, Activity>,
    pub agents: BTreeMap<String, Activity>,
    /// Newest first. A draft, a file or an experiment's candidate has no number.
    pub versions: Vec<(Option<i64>, Activity)>,
    pub open_tickets: i64,
    pub median_age_ms: Option<i64>,
    pub oldest_age_ms: Option<i64>,
    pub spent_this_month: f64,
    /// About the last 24 hours, and this month's budget.
    pub alerts: Vec<Alert>,
}

fn activity<'a>(
    runs: impl Iterator<Item = &'a RunTally> + Clone,
    tickets: impl Iterator<Item = &'a TicketFigures> + Clone,
) -> Activity {
    let mut times = Vec::from_iter(runs.clone().map(|tally| &tally.times_ms[..])).concat();
    let mut rank = |percent: usize| {
        let place = (times.len() * percent).div_ceil(100).checked_sub(1)?;
        Some(*times.select_nth_unstable(place).1)
    };
    let sum = |part: fn(&TicketFigures) -> usize| tickets.clone().map(part).sum();
    let count = |part: fn(&RunTally) -> usize| runs.clone().map(part).sum();
    let mut usage = Usage::default();
    runs.clone().for_each(|tally| usage += tally.usage);
    Activity {
        tickets: sum(|day| day.triaged),
        cache_hits: sum(|day| day.cache_hits),
        corrections: Rate::new(sum(|day| day.corrected), sum(|day| day.confirmed)),
        success: Rate::new(count(|tally| tally.succeeded), count(|tally| tally.judged)),
        median_ms: rank(50),
        p95_ms: rank(95),
        mean_ms: times.iter().sum::<i64>().checked_div(times.len() as i64),
        tool_calls: runs.clone().map(|tally| tally.tool_calls).sum(),
        handoffs: runs.clone().map(|tally| tally.handoffs).sum(),
        guardrail_trips: runs.map(|tally| tally.guardrail_trips).sum(),
        usage,
    }
}

/// Today and the days before it, each with its milliseconds. Today has no end.
fn last_days(session: &Session, days: u16) -> (Vec<Date>, Vec<Range<i64>>) {
    let now = session.scope().now();
    let mut end = i64::MAX;
    let with_time = |date: Date| {
        let start = date.to_zoned(now.time_zone().clone()).ok()?.timestamp().as_millisecond();
        Some((date, start..std::mem::replace(&mut end, start)))
    };
    now.date().series(jiff::Span::new().days(-1)).take(days.clamp(1, MOST_DAYS).into()).filter_map(with_time).unzip()
}

/// Adds up the past days before anyone asks for them.
pub(crate) async fn prepare(session: &Session) -> Result<()> {
    Ok(session.store.keep_day_figures(last_days(session, MOST_DAYS).1).await?)
}

pub(crate) async fn get(session: &Session, Period { days }: Period) -> Result<Overview> {
    let (dates, times) = last_days(session, days);
    let days = session.store.day_figures(times).await?;
    let runs = days.iter().flat_map(|day| &day.runs);
    let tickets = days.iter().flat_map(|day| &day.tickets);

    let on_day = |(date, day): (&Date, &DayFigures)| (date.to_string(), activity(day.runs.iter(), day.tickets.iter()));
    let of_agent = |agent: &String| {
        let own_runs = runs.clone().filter(|run| run.agent == *agent);
        (agent.clone(), activity(own_runs, [].iter()))
    };
    let of_version = |version| {
        let own_runs = runs.clone().filter(|run| run.version == version);
        let own_tickets = tickets.clone().filter(|some| some.version == version);
        (version, activity(own_runs, own_tickets))
    };
    let agents: BTreeSet<&String> = runs.clone().map(|run| &run.agent).collect();
    let mut versions: BTreeSet<Option<i64>> = runs.clone().map(|run| run.version).collect();
    versions.extend(tickets.clone().map(|some| some.version));

    let (open_tickets, median, oldest) = session.store.backlog().await?;
    let age = |written: i64| (now_ms() - written).max(0);
    Ok(Overview {
        total: activity(runs.clone(), tickets.clone()),
        days: dates.iter().zip(&days).map(on_day).collect(),
        agents: agents.into_iter().map(of_agent).collect(),
        versions: versions.into_iter().rev().map(of_version).collect(),
        open_tickets,
        median_age_ms: median.map(age),
        oldest_age_ms: oldest.map(age),
        spent_this_month: session.store.spent_this_month().await?,
        alerts: alerts(session, ()).await?,
    })
}

pub(crate) async fn alerts(session: &Session, (): ()) -> Result<Vec<Alert>> {
    let limits = super::settings(session, ()).await?;
    let runs = session.store.run_figures(now_ms() - DAY_MS).await?;
    let day = activity(RunTally::of(&runs).iter(), [].iter());
    let mut alerts = Vec::new();
    if day.success.of >= TELLING_RUNS {
        let share = day.success.share();
        if share < limits.least_success {
            alerts.push(Alert::Success { share });
        }
        if let Some(mean_ms) = day.mean_ms.filter(|mean| *mean as f64 > limits.most_mean_latency_s * 1000.0) {
            alerts.push(Alert::Latency { mean_ms });
        }
    }
    alerts.extend(unusual(&runs, limits.unusual_factor));
    alerts.extend(budget_alert(session).await?.map(|share| Alert::Budget { share }));
    Ok(alerts)
}

/// The share of the month's budget that is spent, once that is worth an alert.
pub(crate) async fn budget_alert(session: &Session) -> Result<Option<f64>> {
    let Some(budget) = providers::settings::load(session).await?.policy.monthly_budget else { return Ok(None) };
    let share = if budget > 0.0 { session.store.spent_this_month().await? / budget } else { 1.0 };
    Ok((share >= super::settings(session, ()).await?.budget_share).then_some(share))
}

fn turns(run: &RunFigures) -> u64 {
    run.usage.requests
}

fn tokens(run: &RunFigures) -> u64 {
    run.usage.input_tokens + run.usage.output_tokens
}

fn median(runs: &[&RunFigures], size: fn(&RunFigures) -> u64) -> u64 {
    let mut sizes: Vec<u64> = runs.iter().map(|run| size(run)).collect();
    sizes.sort_unstable();
    sizes[sizes.len() / 2]
}

/// The largest runs among those with `factor` times their agent's usual turns or tokens.
fn unusual(runs: &[RunFigures], factor: f64) -> Vec<Alert> {
    let mut by_agent: BTreeMap<&String, Vec<&RunFigures>> = BTreeMap::new();
    for run in runs.iter().filter(|run| run.is_real() && turns(run) > 0) {
        by_agent.entry(&run.agent).or_default().push(run);
    }
    let mut found: Vec<&RunFigures> = Vec::new();
    for own in by_agent.values().filter(|own| own.len() >= TELLING_RUNS) {
        let limit = |size| median(own, size).max(1) as f64 * factor;
        let most_turns = limit(turns);
        let most_tokens = limit(tokens);
        found.extend(own.iter().filter(|run| turns(run) as f64 >= most_turns || tokens(run) as f64 >= most_tokens));
    }
    found.sort_by_key(|run| Reverse(tokens(run)));
    let alert = |run: &RunFigures| Alert::UnusualRun {
        run_id: run.visible.then(|| run.id.clone()),
        agent: run.agent.clone(),
        turns: turns(run),
        tokens: tokens(run),
    };
    found.into_iter().take(UNUSUAL_SHOWN).map(alert).collect()
}
