//! `baton triage`.

use std::path::PathBuf;

use baton_app::formats::ReadOptions;
use baton_app::imports::{self, ImportRequest, ImportSource};
use baton_app::runtime::jobs::Progress;
use baton_app::store::tickets::TicketStatus;
use baton_app::tickets::export::TicketFile;
use baton_app::tickets::{self, edit};
use baton_app::triage::{Batch, BatchOptions};
use baton_app::{Result, Session};
use clap::Args;

use crate::output;
use crate::progress::with_progress;
use crate::team::TeamArgs;
use crate::tickets::print_ticket;

#[derive(Args)]
pub struct Triage {
    /// CSV, XLSX, JSON, mail or text files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    team: TeamArgs,
    /// Call no provider
    #[arg(long)]
    offline: bool,
    /// How many tickets go to the models at a time [default: the provider's setting, or 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000))]
    concurrency: Option<u16>,
    /// Ask the models even about a text that they have answered before
    #[arg(long)]
    no_cache: bool,
    /// Triage tickets that came before once more, unless a person has decided them
    #[arg(long)]
    again: bool,
    /// How to read a date such as 01/02/2026
    #[arg(long, value_name = "ORDER", value_parser = ["day_first", "month_first"])]
    date_order: Option<String>,
    /// One line of JSON a ticket
    #[arg(long)]
    json: bool,
    /// Write the tickets to this .csv, .xlsx or .jsonl file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub async fn triage(session: &Session, args: Triage) -> Result<()> {
    let team = args.team.frozen(session).await?;
    let file = args.out.as_ref().map(|path| TicketFile::create(path, &team.team)).transpose()?;
    let options = BatchOptions {
        offline: args.offline,
        use_cache: !args.no_cache,
        model: args.team.model_options(false),
        ..BatchOptions::at_a_time(session, args.concurrency.map(usize::from)).await?
    };
    let batch = Batch::prepare(session, team, options).await?;
    let date_order = args.date_order.and_then(|order| serde_json::from_value(order.into()).ok());
    let request = |path| ImportRequest {
        source: ImportSource::Path { path },
        options: ReadOptions { date_order, ..ReadOptions::default() },
    };
    let requests: Vec<ImportRequest> = args.files.into_iter().map(request).collect();
    for request in &requests {
        request.clone().check().await?;
    }

    let mut numbers = Vec::new();
    let mut added = 0;
    for request in requests {
        let imported =
            with_progress(session, "import", async |progress| imports::store(session, request, progress).await).await?;
        output::read_report(&imported.report);
        if imported.forgotten > 0 {
            output::note(format!("left out: {} of forgotten customers", output::counted(imported.forgotten, "ticket")));
        }
        if args.again || batch.uses_models() {
            edit::requeue_unfinished(session, &imported.known, args.again).await?;
        }
        numbers.extend(imported.numbers);
        added += imported.added;
    }
    // As a task, it shares a thread with its connections. The main thread would have to be woken for each answer.
    let run = async |progress: &Progress| {
        let (numbers, progress) = (numbers.clone(), progress.clone());
        tokio::spawn(async move { batch.run(&numbers, &progress).await }).await?
    };
    with_progress(session, "triage", run).await?;

    let routed = write_results(session, &numbers, file, args.json).await?;
    let total = numbers.len();
    output::note(format!(
        "{} ({added} new): {routed} routed, {} to review",
        output::counted(total, "ticket"),
        total - routed
    ));
    Ok(())
}

/// Writes the tickets to `file` or stdout, and warns of failed steps. Returns how many are routed.
async fn write_results(session: &Session, numbers: &[i64], mut file: Option<TicketFile>, json: bool) -> Result<usize> {
    let mut routed = 0;
    let mut failed = 0;
    let mut first_failure = None;
    for chunk in numbers.chunks(1_000) {
        for ticket in tickets::numbered(session, chunk).await? {
            routed += usize::from(ticket.handling.status == TicketStatus::Routed);
            failed += usize::from(ticket.findings.failure.is_some());
            first_failure = first_failure.or_else(|| ticket.findings.failure.clone());
            if let Some(file) = &mut file {
                file.add(&ticket)?;
            }
            if json || file.is_none() {
                print_ticket(&ticket, json);
            }
        }
    }
    if let Some(file) = file {
        file.finish(session).await?;
    }
    if let Some(failure) = first_failure {
        output::note(format!(
            "warning: a model step failed for {failed} of them, and the same command tries again. The first: {failure}"
        ));
    }
    Ok(routed)
}
