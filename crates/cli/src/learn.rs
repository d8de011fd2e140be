//! `baton learn` and `baton model`.

use std::path::PathBuf;

use baton_app::learning::download::{ModelSource, get_model};
use baton_app::learning::history::{HistoryFile, Learned, learn_file};
use baton_app::learning::report::{LearningReport, report_on};
use baton_app::learning::routing::routing_of;
use baton_app::runtime::teams::{self, TeamChoice};
use baton_app::{Result, Session};
use clap::{Args, Subcommand};

use crate::output;
use crate::progress::with_progress;

#[derive(Args)]
pub struct Learn {
    /// Tickets with a text and a category column
    file: PathBuf,
    /// A team file, in place of the published version
    #[arg(long, value_name = "FILE")]
    team: Option<PathBuf>,
    /// Publish a version with the labels that the team lacks as new categories
    #[arg(long)]
    add_categories: bool,
}

#[derive(Subcommand)]
pub enum Model {
    /// Fetch the embedding model (480 MB) into BATON_MODELS
    Download {
        /// A mirror of Hugging Face, which is remembered
        #[arg(long, value_name = "URL")]
        mirror: Option<String>,
        /// Copy it from this folder instead
        #[arg(long, value_name = "FOLDER")]
        from: Option<PathBuf>,
    },
}

pub async fn model(session: &Session, Model::Download { mirror, from }: Model) -> Result<()> {
    let source = ModelSource { mirror, folder: from };
    let folder =
        with_progress(session, "download", async |progress| get_model(session, source, progress).await).await?;
    output::line(folder.display());
    Ok(())
}

pub async fn learn(session: &Session, args: Learn) -> Result<()> {
    let choice = TeamChoice::from_file(args.team.as_deref())?;
    let file = HistoryFile { path: args.file, options: Default::default(), add_categories: args.add_categories };
    let learned =
        with_progress(session, "learn", async |progress| learn_file(session, file, &choice, progress).await).await?;
    note_skipped_rows(&learned);
    let choice = if learned.new_categories.is_empty() { choice } else { TeamChoice::Published };
    let team = teams::freeze(session, &choice).await?;
    let report = report_on(session, &team).await?;
    output::line(format!(
        "Learned {} and added {}; {} in all.",
        output::counted(learned.added, "new example"),
        output::counted(learned.new_categories.len(), "category"),
        output::counted(report.examples, "example")
    ));
    print_quality(&report);
    let routing = routing_of(session, &team).await?;
    if let Some(count) = routing.confirmations_needed {
        output::note(format!("routing needs about {count} more confirmed tickets"));
    }
    if routing.probation_share.is_some() {
        output::note("routing is on probation: answer the spot checks in the inbox, and they thin out");
    }
    Ok(())
}

fn note_skipped_rows(learned: &Learned) {
    output::read_report(&learned.report);
    if let Some(first) = learned.unlabelled.first() {
        output::note(format!(
            "skipped: {} without a category, the first being row {first}",
            output::counted(learned.unlabelled.len(), "row")
        ));
    }
    for (label, rows) in &learned.unknown {
        let rows = output::counted(rows, "row");
        output::note(format!(
            "skipped: {rows} labelled {label:?}, which is no category of the team (see --add-categories)"
        ));
    }
}

fn print_quality(report: &LearningReport) {
    if report.accuracy.of > 0 {
        output::line(format!(
            "Held-out accuracy: {:.1}% ({:.1} to {:.1}).",
            report.accuracy.share() * 100.0,
            report.accuracy.low * 100.0,
            report.accuracy.high * 100.0
        ));
    }
    let at_target = report.targets.iter().find(|figures| figures.target == report.target);
    let routed = at_target.map_or(0.0, |figures| figures.routed.share()) * 100.0;
    let precision = report.target * 100.0;
    output::line(format!("{routed:.1}% can be routed without a person, at {precision:.1}% precision."));
}
