//! A command with `BATON_SERVER`. The server reads the same arguments and runs the same code, as the token's user.

use std::any::TypeId;
use std::collections::HashMap;
use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use baton_app::adapters::Secret;
use baton_app::api::remote::{FileUse, RemoteCommand, operator_only};
use baton_app::{Config, Error, ErrorKind, Fault, Result, Session};
use baton_client::{Refusal, Remote};
use baton_server::Invocation;
use clap::builder::{StringValueParser, TypedValueParser};
use clap::{Arg, ArgMatches, CommandFactory, FromArgMatches};

use crate::knowledge::Knowledge;
use crate::learn::Model;
use crate::sources::{Source, ask_secret};
use crate::users::User;
use crate::{Cli, Command, entry, output, terminal};

/// The arguments that name a file to write. So does the `file` of an `export`.
const WRITTEN: [&str; 3] = ["out", "junit", "html"];

fn is_operators(Cli { who, command }: &Cli) -> bool {
    who.operator
        || match command {
            Command::Serve(_)
            | Command::Worker(_)
            | Command::Backup { .. }
            | Command::Restore { .. }
            | Command::Migrate { .. } => true,
            Command::User(user) => matches!(user, User::Add { .. } | User::Link { .. }),
            Command::Model(Model::Download { from, .. }) => from.is_some(),
            Command::Source(source) => source.is_operators(),
            _ => false,
        }
}

fn takes_path(argument: &Arg) -> bool {
    argument.get_value_parser().type_id() == TypeId::of::<PathBuf>()
}

fn paths_in(command: &clap::Command, matches: &ArgMatches) -> Vec<(PathBuf, FileUse)> {
    let mut paths = Vec::new();
    for id in command.get_arguments().filter(|argument| takes_path(argument)).map(|argument| argument.get_id()) {
        let is_written = WRITTEN.contains(&id.as_str()) || id == "file" && command.get_name() == "export";
        let file_use = if is_written { FileUse::Write } else { FileUse::Read };
        paths.extend(
            matches.get_many::<PathBuf>(id.as_str()).into_iter().flatten().map(|path| (path.clone(), file_use)),
        );
    }
    if let Some((inner, matches)) =
        matches.subcommand().and_then(|(name, inner)| Some((command.find_subcommand(name)?, inner)))
    {
        paths.extend(paths_in(inner, matches));
    }
    paths
}

fn stdin_for(command: &Command) -> Result<String> {
    let mut text = String::new();
    match command {
        Command::Kb(Knowledge::Search(search)) if search.reads_stdin() => {
            let read = terminal::stdin().read_to_string(&mut text);
            read.map_err(|error| Error::bad_input(Fault::StdinUnreadable { cause: error.to_string() }))?;
        }
        Command::Source(Source::Add(kind)) => {
            if let Some(what) = kind.secret_name() {
                text = Config::from_env().source_secret.map_or_else(|| ask_secret(what), Ok)?.expose().into();
            }
        }
        _ => {}
    }
    Ok(text)
}

/// The caller's side. Returns the exit code.
pub async fn send(server: &str, cli: Cli, matches: &ArgMatches) -> u8 {
    let sent = async {
        if is_operators(&cli) {
            return Err(operator_only().into());
        }
        let token = entry::variable("BATON_TOKEN").ok_or(Error::new(ErrorKind::SignedOut, Fault::NoToken))?;
        let remote = Remote::new(server, Some(Secret::new(token.trim())), cli.who.workspace)?;
        let arguments = std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into()).collect();
        let command = RemoteCommand { arguments, files: Default::default(), stdin: stdin_for(&cli.command)? };
        remote.command(command, paths_in(&Cli::command(), matches), terminal::write).await
    };
    sent.await.unwrap_or_else(|Refusal { error, refused }| {
        let is_token = error["fault"]["code"] == "signed_out";
        let message = if is_token {
            &Fault::TokenRefusedByServer.to_string()
        } else {
            error["message"].as_str().unwrap_or_default()
        };
        crate::fail(message, refused)
    })
}

/// The server's side.
pub fn carry_out(session: Session, mut invocation: Invocation) -> u8 {
    let grammar = with_paths(Cli::command(), &Arc::new(std::mem::take(&mut invocation.paths)));
    let arguments = std::iter::once("baton".to_owned()).chain(std::mem::take(&mut invocation.arguments));
    let parsed = grammar.try_get_matches_from(arguments).and_then(|matches| Cli::from_arg_matches(&matches));
    terminal::lend(invocation, || match parsed {
        Ok(cli) => crate::exit_code(tokio::runtime::Handle::current().block_on(run_as(&session, cli))),
        Err(error) => {
            output::note(error.to_string().trim_end());
            2
        }
    })
}

async fn run_as(session: &Session, cli: Cli) -> Result<std::process::ExitCode> {
    if is_operators(&cli) {
        return Err(operator_only());
    }
    if cli.who.user.is_some_and(|user| !user.eq_ignore_ascii_case(&session.scope().user_name)) {
        return Err(Error::new(ErrorKind::Forbidden, Fault::TokenOfAnother));
    }
    crate::run_command(session, cli.command).await
}

/// The same grammar, in which every path must be one of `known`, and stands for its upload or download.
fn with_paths(command: clap::Command, known: &Arc<HashMap<String, PathBuf>>) -> clap::Command {
    let confine = |argument: Arg| {
        let known = known.clone();
        let parser = StringValueParser::new().try_map(move |path| known.get(&path).cloned().ok_or(Fault::PathOnServer));
        if takes_path(&argument) { argument.value_parser(parser) } else { argument }
    };
    command.mut_args(confine).mut_subcommands(|inner| with_paths(inner, known))
}
