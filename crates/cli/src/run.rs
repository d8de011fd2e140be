//! `baton run`, `resume` and `runs`.

use std::process::ExitCode;

use baton_app::api;
use baton_app::api::remote::CommandOutput;
use baton_app::chats::{self, Question};
use baton_app::engine::event::{Event, PendingReason, output_text};
use baton_app::engine::model::Reply;
use baton_app::runtime::notices::Notice;
use baton_app::runtime::runs::{self, RunReport, RunResume, Runner};
use baton_app::store::runs::RunFilter;
use baton_app::{Result, Session};
use clap::Args;
use serde_json::{Value, json};

use crate::team::TeamArgs;
use crate::{output, signal, terminal};

#[derive(Args)]
pub struct Run {
    /// The message
    text: String,
    #[command(flatten)]
    team: TeamArgs,
    /// End with the report as one line of JSON
    #[arg(long)]
    json: bool,
    /// Print the answer as it is written
    #[arg(long)]
    stream: bool,
    /// Go on with your chat of this name, or begin it
    #[arg(long, value_name = "NAME")]
    session: Option<String>,
    /// The most model requests that the run may make
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_turns: Option<u32>,
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("decision").args(["approve", "reject"]))]
pub struct Resume {
    run_id: String,
    /// Let the waiting calls run
    #[arg(long)]
    approve: bool,
    /// Tell the model that the waiting calls were turned down
    #[arg(long)]
    reject: bool,
    /// Decide only this call
    #[arg(long, value_name = "ID", requires = "decision")]
    call: Option<String>,
    /// End with the report as one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct Runs {
    /// One line of JSON a run
    #[arg(long)]
    json: bool,
    /// Only the newest N
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
}

pub async fn run(session: &Session, args: Run) -> Result<ExitCode> {
    let team = args.team.frozen(session).await?;
    let runner = Runner::new(session, team, args.team.model_options(args.stream)).await?;
    let question = Question { chat: args.session, text: args.text, max_turns: args.max_turns };
    follow(session, args.json, chats::ask(&runner, question, &signal::stop_token())).await
}

pub async fn resume(session: &Session, args: Resume) -> Result<ExitCode> {
    let approve = (args.approve || args.reject).then_some(args.approve);
    let resume = RunResume { id: args.run_id, approve, call: args.call };
    follow(session, args.json, runs::resume_until(session, resume, &signal::stop_token())).await
}

pub async fn list(session: &Session, args: Runs) -> Result<()> {
    for row in api::runs::list(session, RunFilter { limit: args.limit, ..RunFilter::default() }).await? {
        let fields = json!(row);
        if args.json {
            output::line(fields);
        } else {
            let status = output_text(&fields["status"]);
            let kind = output_text(&fields["kind"]);
            let opening = output::plain(&row.opening, 80);
            output::line(format!("{}  {status:14}  {kind:8}  {}  {opening}", row.run.run_id, row.agent_name));
        }
    }
    Ok(())
}

/// Prints streamed text as it comes, then how the run stands.
async fn follow(session: &Session, json: bool, work: impl Future<Output = Result<RunReport>>) -> Result<ExitCode> {
    let mut streamed = Streamed::default();
    let hear = |notice: Notice| match notice {
        Notice::PromptCut { .. } => output::warn_of(&notice),
        _ if json => output::line(json!(notice)),
        _ => streamed.print(notice),
    };
    let report = session.listening(work, hear).await?;
    if json {
        output::line(json!(report));
    } else {
        describe(&report, &streamed.end_line());
    }
    if let Some(answer) = &report.final_output {
        warn_if_not_whole(session, &report.run_id, answer).await?;
    }
    Ok(if report.error.is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

async fn warn_if_not_whole(session: &Session, run_id: &str, answer: &Value) -> Result<()> {
    let (_, entries) = session.store.run(run_id).await?;
    let last_reply = entries.iter().rev().find_map(|entry| match &entry.event {
        Event::ModelReplied { reply, .. } => Some(reply),
        _ => None,
    });
    if last_reply.is_some_and(Reply::is_cut_off) {
        output::note("warning: the answer was cut off before its end");
    } else if output_text(answer).trim().is_empty() {
        output::note("warning: the model's answer is empty");
    }
    Ok(())
}

fn describe(report: &RunReport, already_shown: &str) {
    if let Some(answer) = report.final_output.as_ref().map(output_text).filter(|answer| answer != already_shown) {
        output::line(answer);
    }
    if let Some(failure) = &report.error {
        output::note(format!("error: {failure}"));
    }
    for pending in &report.pending {
        let why = match pending.reason {
            PendingReason::NeedsApproval => "needs approval",
            PendingReason::UnknownOutcome => "was interrupted and may have taken effect; approving runs it again",
        };
        output::line(format!("{}: {}({}) {why}", pending.id, pending.tool, pending.arguments));
    }
    if !report.pending.is_empty() {
        output::line(format!("Decide with: baton resume {} --approve (or --reject)", report.run_id));
    }
}

/// The reply that is being written on the terminal.
#[derive(Default)]
struct Streamed {
    turn: u64,
    text: String,
}

impl Streamed {
    fn print(&mut self, notice: Notice) {
        match notice {
            Notice::Delta { turn, text, .. } => {
                if std::mem::replace(&mut self.turn, turn) != turn {
                    self.end_line();
                }
                self.text += &text;
                terminal::write(CommandOutput::Stdout(text));
            }
            Notice::DeltaReset { .. } if !self.end_line().is_empty() => output::note("(that text is withdrawn)"),
            _ => {}
        }
    }

    /// What the line held.
    fn end_line(&mut self) -> String {
        if !self.text.is_empty() {
            output::line("");
        }
        std::mem::take(&mut self.text)
    }
}
