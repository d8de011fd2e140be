//! The command line: arguments in, text or JSON out. Results go to stdout and all else to stderr.

mod allowed;
mod discover;
mod entry;
mod eval;
mod knowledge;
mod learn;
mod output;
mod progress;
mod remote;
mod roles;
mod run;
mod serve;
mod signal;
mod sources;
mod team;
mod terminal;
mod tickets;
mod triage;
mod upkeep;
mod users;

use std::path::PathBuf;
use std::process::ExitCode;

use baton_app::api::remote::operator_only;
use baton_app::runtime::config::SharedDatabase;
use baton_app::upkeep::backup;
use baton_app::{Config, Error, Result, Session, api};
pub use baton_server::Pages;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

#[derive(Parser)]
#[command(name = "baton", version, about = "Triage support tickets with agents, and prove that a change is better")]
struct Cli {
    #[command(flatten)]
    who: entry::Who,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Import tickets and give each a category, queue and priority
    Triage(triage::Triage),
    /// List, search or export tickets
    #[command(subcommand)]
    Tickets(tickets::Tickets),
    /// Send one message to a team of agents
    Run(run::Run),
    /// Decide a run's waiting calls, or go on with one whose process died
    Resume(run::Resume),
    /// List runs, newest first
    Runs(run::Runs),
    /// Score a team on a file of cases, or compare two
    Eval(eval::Eval),
    /// Check, publish, export or roll back a team
    #[command(subcommand)]
    Team(team::Team),
    /// Teach the on-device classifier from labelled history
    Learn(learn::Learn),
    /// Propose categories for tickets that have no labels
    Categories(discover::Categories),
    /// List what is new or growing in the last 24 hours
    Topics(discover::Topics),
    /// Manage the embedding model
    #[command(subcommand)]
    Model(learn::Model),
    /// Add to the knowledge base, or search it
    #[command(subcommand)]
    Kb(knowledge::Knowledge),
    /// Add, list or remove mailboxes, helpdesks, webhooks and watched folders
    #[command(subcommand)]
    Source(sources::Source),
    /// Fetch, triage and write back, once
    Sync(sources::Sync),
    /// Fetch, triage and write back until stopped, in every workspace unless --workspace names one
    Worker(sources::WorkerAlone),
    /// Serve the desk to a team's browsers and windows, and do the worker's job
    Serve(Box<serve::Serve>),
    /// Add, invite or list users
    #[command(subcommand)]
    User(users::User),
    /// Figures on tickets, runs and cost
    Stats(upkeep::Stats),
    /// Copy the database, with every workspace and no readable key
    Backup { file: PathBuf },
    /// Put a backup in the database's place. The replaced one is kept in the data folder
    Restore { file: PathBuf },
    /// Copy the data folder's desk into an empty PostgreSQL database. The SQLite file stays as it is
    Migrate {
        /// postgres://USER@HOST/DATABASE. PGPASSWORD may hold the password
        #[arg(long, value_name = "URL")]
        to: String,
    },
    /// Check the database, the keyring, the provider and the sources
    Doctor,
    /// Erase all that one customer wrote
    Forget(upkeep::Forget),
    /// Print the audit log as JSON, newest first
    Audit(upkeep::Audit),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

/// Without the screens that `baton serve` gives a browser.
pub fn main() -> ExitCode {
    main_with(|_| None)
}

pub fn main_with(pages: Pages) -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let server = entry::variable("BATON_SERVER").filter(|_| !matches!(cli.command, Command::Completions { .. }));
    let runtime = match tokio::runtime::Runtime::new() {
        Ok(runtime) => runtime,
        Err(error) => return exit_code(Err(Error::internal(error))).into(),
    };
    let code = match server {
        Some(server) => runtime.block_on(remote::send(&server, cli, &matches)),
        None => exit_code(runtime.block_on(execute(cli, pages))),
    };
    // A keyring prompt or a read from stdin may still be waiting, and must not keep the process.
    runtime.shutdown_timeout(std::time::Duration::from_secs(2));
    code.into()
}

fn exit_code(result: Result<ExitCode>) -> u8 {
    result.map_or_else(|error| fail(&error.message, error.refused), |code| (code != ExitCode::SUCCESS).into())
}

fn fail(message: &str, refused: bool) -> u8 {
    output::note(format!("error: {message}"));
    if refused { 2 } else { 1 }
}

/// The commands that enter the data folder in their own way, or not at all, and then the rest.
async fn execute(Cli { who, command }: Cli, pages: Pages) -> Result<ExitCode> {
    let check_role = roles::check_for(&command);
    let enter = async || who.enter().await.and_then(|session| check_role(&session).map(|()| session));
    match command {
        Command::Serve(args) => serve::serve(*args, pages).await?,
        Command::Worker(args) => sources::worker(&who, args, &check_role).await?,
        Command::Migrate { to } => upkeep::migrate(to).await?,
        Command::Restore { file } => {
            match SharedDatabase::from_env()? {
                Some(_) => {
                    let session = who.enter_to_restore().await?;
                    check_role(&session)?;
                    backup::restore_shared(&session, file.clone()).await?;
                }
                None => backup::restore_by(enter().await, Config::from_env(), who.user, &file).await?,
            }
            output::note(format!("restored {}", file.display()));
        }
        Command::User(users::User::Add { .. }) => return run_command(&users::enter_to_add(&who).await?, command).await,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "baton", &mut script);
            output::line(String::from_utf8_lossy(&script));
        }
        command => return run_command(&who.enter().await?, command).await,
    }
    Ok(ExitCode::SUCCESS)
}

async fn run_command(session: &Session, command: Command) -> Result<ExitCode> {
    roles::check_for(&command)(session)?;
    match command {
        Command::Run(args) => return run::run(session, args).await,
        Command::Resume(args) => return run::resume(session, args).await,
        Command::Eval(args) => return eval::eval(session, args).await,
        Command::Sync(args) => return sources::sync(session, args).await,
        Command::Doctor => return upkeep::doctor(session).await,
        Command::Source(args) => sources::source(session, args).await?,
        Command::User(args) => users::user(session, args).await?,
        Command::Stats(args) => upkeep::stats(session, args).await?,
        Command::Forget(args) => upkeep::forget(session, args).await?,
        Command::Audit(args) => upkeep::audit(session, args).await?,
        Command::Backup { file } => api::upkeep::back_up(session, api::ByPath { path: file }).await?,
        Command::Runs(args) => run::list(session, args).await?,
        Command::Triage(args) => triage::triage(session, args).await?,
        Command::Tickets(args) => tickets::tickets(session, args).await?,
        Command::Team(args) => team::team(session, args).await?,
        Command::Learn(args) => learn::learn(session, args).await?,
        Command::Categories(args) => discover::categories(session, args).await?,
        Command::Topics(args) => discover::topics(session, args).await?,
        Command::Model(args) => learn::model(session, args).await?,
        Command::Kb(args) => knowledge::knowledge(session, args).await?,
        Command::Serve(_)
        | Command::Worker(_)
        | Command::Restore { .. }
        | Command::Migrate { .. }
        | Command::Completions { .. } => {
            return Err(operator_only());
        }
    }
    Ok(ExitCode::SUCCESS)
}
