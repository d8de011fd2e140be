//! `baton eval`: scores a team on a file of cases, as a gate for CI.

mod files;
mod summary;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use baton_app::api;
use baton_app::evals::checks::{Check, CheckKind, is_same_queue};
use baton_app::evals::report::{EvalReport, EvalVerdict};
use baton_app::evals::run::{self, DEFAULT_REPEATS, EvalRequest, SideChoice};
use baton_app::evals::{CaseBody, case_file};
use baton_app::runtime::input::ById;
use baton_app::runtime::teams::{self, TeamChoice};
use baton_app::studio::versions;
use baton_app::text::category_ids;
use baton_app::{Error, Fault, Result, Session};
use clap::{ArgGroup, Args};

use crate::output;
use crate::progress::with_progress;
use crate::team::TeamArgs;

#[derive(Args)]
#[command(group = ArgGroup::new("compared").multiple(true).args(["against", "against_model"]))]
pub struct Eval {
    /// A table with a `text` column and a column for each check, such as `category`
    cases: PathBuf,
    #[command(flatten)]
    team: TeamArgs,
    /// The older team file to compare with
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// The other model to compare with. It and --model then hold for agents that name a model too
    #[arg(long, value_name = "NAME")]
    against_model: Option<String>,
    /// Give the cases to this agent
    #[arg(long, value_name = "ID")]
    agent: Option<String>,
    #[arg(long, value_name = "N", default_value_t = DEFAULT_REPEATS, value_parser = clap::value_parser!(u32).range(1..=100))]
    repeats: u32,
    /// Exit with 1 below this share, from 0 to 1
    #[arg(long, value_name = "X", value_parser = share)]
    min_accuracy: Option<f64>,
    /// Exit with 1 when more than this many cases broke, or got no answer that shows that they did not
    #[arg(long, value_name = "N", requires = "compared")]
    max_broken: Option<usize>,
    /// Exit with 1 when a provider failed in more than this many cases
    #[arg(long, value_name = "N")]
    max_errors: Option<usize>,
    /// Stop, and exit with 1, once this much is spent
    #[arg(long, value_name = "X")]
    max_cost: Option<f64>,
    /// How many cases run at a time
    #[arg(long, value_name = "N")]
    concurrency: Option<usize>,
    /// One line of JSON a case, then the result
    #[arg(long)]
    json: bool,
    /// Write the cases as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write a report that needs no other file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

fn share(text: &str) -> std::result::Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("a share runs from 0 to 1, such as 0.9")
}

pub async fn eval(session: &Session, args: Eval) -> Result<ExitCode> {
    let sides = sides_of(session, &args).await?;
    let dataset_id = import_cases(session, &args, &sides).await?;
    let request = EvalRequest {
        dataset_id,
        sides,
        split: None,
        repeats: args.repeats,
        max_cost: args.max_cost,
        concurrency: args.concurrency,
    };
    print_estimate(session, request.clone()).await?;
    let id = run::plan(session, request).await?;
    with_progress(session, "eval", async |progress| run::carry_out(session, &id, progress).await).await?;

    let report = api::evals::get(session, ById { id }).await?;
    summary::print(&report, args.json);
    let own = &report.summary.sides[0].models;
    if let Some(asked) = args.team.model_options(false).model
        && !own.is_empty()
        && own.iter().all(|answering| answering.model != asked)
    {
        output::note(format!("warning: {asked} was not asked, since the agents name their own models"));
    }
    if let Some(path) = &args.junit {
        write_file(path, files::junit(&report)?)?;
    }
    if let Some(path) = &args.html {
        write_file(path, files::html(&report)?)?;
    }
    let Some(why) = failed_gate(&report, &args) else { return Ok(ExitCode::SUCCESS) };
    output::note(format!("failed: {why}"));
    Ok(ExitCode::FAILURE)
}

/// The team to score, then the one to compare it with, if any.
async fn sides_of(session: &Session, args: &Eval) -> Result<Vec<SideChoice>> {
    let own = SideChoice { team: args.team.choice(session).await?, options: args.team.model_options(false) };
    if args.against.is_none() && args.against_model.is_none() {
        return Ok(vec![own]);
    }
    let mut against = own.clone();
    if let Some(file) = &args.against {
        against.team = TeamChoice::from_file(Some(file))?;
    }
    if let Some(model) = &args.against_model {
        against.options.model = Some(model.clone());
    }
    Ok(vec![own, against])
}

/// Returns the id of their dataset.
async fn import_cases(session: &Session, args: &Eval, sides: &[SideChoice]) -> Result<String> {
    let (mut categories, mut queues, mut tools) = (Vec::new(), Vec::new(), Vec::new());
    for side in sides {
        let frozen = teams::freeze(session, &side.team).await?;
        categories.push(category_ids(&frozen.team.triage.clone().unwrap_or_default()));
        let team = &frozen.team;
        tools.extend(team.tools.keys().cloned());
        tools.extend(team.agents.values().flat_map(|agent| team.handoff_tools(agent)).map(|(name, _)| name));
        queues.extend(versions::queues(session, &frozen).await?);
    }
    // A misspelt label would otherwise count against the team.
    let unknown = |Check { kind, value, .. }: &Check| match kind {
        CheckKind::Category if categories.iter().all(|id_of| id_of(value).is_none()) => {
            Some(Fault::NotACategory { value: value.clone() })
        }
        CheckKind::Queue if !queues.iter().any(|queue| is_same_queue(queue, value)) => {
            Some(Fault::NotAQueue { value: value.clone() })
        }
        _ => None,
    };
    let usable = |body: &CaseBody| {
        let forbidden = body.checks.iter().filter(|check| check.kind == CheckKind::ToolNotCalled);
        for check in forbidden.filter(|check| !tools.contains(&check.value)) {
            output::note(format!("warning: the team has no tool {:?}, so not calling it proves nothing", check.value));
        }
        let fault = body.checks.iter().filter(|_| args.agent.is_none()).find_map(unknown);
        fault.map_or(Ok(()), |fault| Err(Error::in_file(&args.cases, fault)))
    };
    let (dataset_id, imported) = case_file::import_cases(session, &args.cases, args.agent.clone(), usable).await?;
    imported.notices.iter().for_each(|notice| output::note(format!("warning: {notice}")));
    if let duplicates @ 1.. = imported.duplicates {
        output::note(format!(
            "warning: rows that repeat an earlier one's text, and add their checks to it: {duplicates}"
        ));
    }
    for text in &imported.contradicted {
        output::note(format!("warning: {text:?} is there twice with checks that contradict; the first one counts"));
    }
    Ok(dataset_id)
}

async fn print_estimate(session: &Session, request: EvalRequest) -> Result<()> {
    let estimate = api::evals::estimate(session, request).await?;
    let cost = estimate.cost.map_or("an unknown cost".into(), |cost| format!("a cost of {cost:.4}"));
    let cases = output::counted(estimate.cases, "case");
    output::note(match estimate.requests {
        0 => format!("{cases}, and no model to ask: this scores the on-device classifier"),
        requests => {
            format!("{cases}: about {} and {} tokens, at {cost}", output::counted(requests, "request"), estimate.tokens)
        }
    });
    Ok(())
}

fn write_file(path: &Path, contents: String) -> Result<()> {
    std::fs::write(path, contents).map_err(|error| Error { refused: false, ..Error::io(path, &error) })
}

fn failed_gate(report: &EvalReport, args: &Eval) -> Option<&'static str> {
    let summary = &report.summary;
    let broken = args.max_broken.zip(summary.comparison.as_ref());
    let gates = [
        (summary.left > 0, "it stopped at the cap on cost"),
        (summary.sides.iter().any(|side| side.accuracy.of == 0), "no case got an answer"),
        (summary.comparison.as_ref().is_some_and(|comparison| comparison.verdict == EvalVerdict::Worse), "it is worse"),
        (
            args.min_accuracy.is_some_and(|least| summary.sides[0].accuracy.share() < least),
            "the accuracy is under --min-accuracy",
        ),
        (broken.is_some_and(|(most, found)| found.broken > most), "more cases broke than --max-broken"),
        (
            broken.is_some_and(|(most, found)| found.broken + found.may_have_broken > most),
            "with the cases that got no answer, more may have broken than --max-broken",
        ),
        (args.max_errors.is_some_and(|most| summary::with_errors(report) > most), "more errors than --max-errors"),
    ];
    gates.into_iter().find_map(|(failed, why)| failed.then_some(why))
}
