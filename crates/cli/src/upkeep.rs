//! `baton stats`, `doctor`, `migrate`, `forget` and `audit`.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::ExitCode;

use baton_app::adapters::Secret;
use baton_app::engine::event::output_text;
use baton_app::monitoring::overview::Period;
use baton_app::upkeep::audit::{AuditExport, AuditQuery};
use baton_app::upkeep::backup;
use baton_app::upkeep::doctor::Health;
use baton_app::upkeep::forget::{ForgetChoice, Forgetting};
use baton_app::{Config, Result, Session, api};
use clap::Args;
use serde_json::json;

use crate::output;

#[derive(Args)]
pub struct Stats {
    #[arg(long, value_name = "N", default_value_t = 30)]
    days: u16,
    /// One line of JSON, also by day, agent and version
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct Forget {
    /// Their mail address or phone number
    customer: String,
    /// Erase. Without it, only say what would be erased
    #[arg(long)]
    yes: bool,
    /// Erase no ticket, and only mask the address or number: for one that its sender merely mentions
    #[arg(long)]
    mask_only: bool,
}

#[derive(Args)]
pub struct Audit {
    /// Only the entries that hold all these words
    #[arg(default_value = "")]
    search: String,
    /// Write them to this .csv, .xlsx or .jsonl file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub async fn stats(session: &Session, Stats { days, json }: Stats) -> Result<()> {
    let overview = api::overview::get(session, Period { days }).await?;
    if json {
        output::line(json!(overview));
        return Ok(());
    }
    let total = &overview.total;
    let ms = |time: Option<i64>| time.map_or("-".into(), |ms| format!("{ms} ms"));
    let cost = total.usage.cost.map_or("unknown".into(), |cost| format!("{cost:.4}"));
    output::line(format!("Last {}", output::counted(days, "day")));
    output::line(format!(
        "Tickets    {} triaged, {} from the cache; {} open",
        total.tickets, total.cache_hits, overview.open_tickets
    ));
    output::line(format!(
        "Corrected  {} of the {} that a person looked at",
        total.corrections.count, total.corrections.of
    ));
    output::line(format!(
        "Runs       {} of {} succeeded; median {}, 95th percentile {}",
        total.success.count,
        total.success.of,
        ms(total.median_ms),
        ms(total.p95_ms)
    ));
    output::line(format!(
        "Calls      {}, {}, {}",
        output::counted(total.tool_calls, "tool"),
        output::counted(total.handoffs, "handoff"),
        output::counted(total.guardrail_trips, "guardrail trip")
    ));
    output::line(format!("Tokens     {} in, {} out; cost {cost}", total.usage.input_tokens, total.usage.output_tokens));
    overview.alerts.iter().for_each(|alert| output::line(format!("Alert      {}", json!(alert))));
    Ok(())
}

pub async fn doctor(session: &Session) -> Result<ExitCode> {
    let found = api::upkeep::doctor(session, ()).await?;
    for diagnosis in &found {
        let health = output_text(&json!(diagnosis.health));
        output::line(format!("{health:8} {:16} {}", diagnosis.check, diagnosis.detail));
    }
    let any_failed = found.iter().any(|diagnosis| diagnosis.health == Health::Failed);
    Ok(if any_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

pub async fn migrate(url: String) -> Result<()> {
    let counts = backup::migrate(&Config::from_env(), &Secret::new(url)).await?;
    output::line(json!(counts));
    output::note(format!(
        "copied and counted {} rows; set BATON_DATABASE_URL to work there",
        counts.values().sum::<i64>()
    ));
    output::note("secrets that are sealed need the same BATON_MASTER_KEY; those in a keyring have to be entered again");
    Ok(())
}

pub async fn forget(session: &Session, Forget { customer, yes, mask_only }: Forget) -> Result<()> {
    let is_phone = !customer.contains('@');
    let choice =
        ForgetChoice { forgetting: Forgetting { customer, rehearse: !yes }, erase: mask_only.then(BTreeSet::new) };
    let forgotten = api::upkeep::forget(session, choice).await?;
    output::line(json!(forgotten));
    if forgotten.untouched_workspaces > 0 {
        output::note(format!(
            "other workspaces, where you are no admin, are untouched: {}",
            forgotten.untouched_workspaces
        ));
    }
    if let Some(owner) = forgotten.also.iter().find(|other| other.contains('@')).filter(|_| is_phone && !yes) {
        output::note(format!(
            "only {owner} wrote this number, so it is taken for theirs; if it is not, add --mask-only"
        ));
    }
    if !yes {
        output::note("nothing was erased; add --yes to erase the above");
    }
    Ok(())
}

pub async fn audit(session: &Session, Audit { search, out }: Audit) -> Result<()> {
    let query = AuditQuery { search, action: None, limit: u32::MAX };
    match out {
        Some(path) => drop(api::audit::export(session, AuditExport { query, path }).await?),
        None => api::audit::list(session, query).await?.iter().for_each(|entry| output::line(json!(entry))),
    }
    Ok(())
}
