//! `POST /api/command`: a line of the command line, carried out here as its caller, with what it prints streamed back.

use std::collections::HashMap;
use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, header};
use axum::response::IntoResponse;
use baton_app::api::read_input;
use baton_app::api::remote::{CommandOutput, DOWNLOAD, FileUse, MOST_CALL_BYTES, PULSE_EVERY, RemoteCommand};
use baton_app::{Error, ErrorKind, Fault, Result, Session};
use serde_json::json;
use tokio::runtime;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use crate::Server;
use crate::caller::{Caller, json_of};
use crate::failure::Answer;
use crate::transfers::{Handle, Placed, without_folders};

/// Each has a thread.
const AT_A_TIME: usize = 16;
const MOST_UNREAD: usize = 256;

/// Blocks until the command has ended, and returns its exit code.
pub type CommandRunner = fn(Session, Invocation) -> u8;

pub struct Invocation {
    pub arguments: Vec<String>,
    /// What each path among the arguments stands for here. No other path may be used.
    pub paths: HashMap<String, PathBuf>,
    pub stdin: String,
    pub say: Box<dyn Fn(CommandOutput) + Send>,
    /// Cancelled when the caller hangs up, or the server stops.
    pub stop: CancellationToken,
}

pub struct Commands {
    runner: CommandRunner,
    turns: Arc<Semaphore>,
}

impl Commands {
    pub fn new(runner: CommandRunner) -> Self {
        Self { runner, turns: Semaphore::new(AT_A_TIME).into() }
    }
}

pub async fn run(State(server): State<Arc<Server>>, caller: Caller, headers: HeaderMap, body: Body) -> Answer {
    let session = caller.session;
    let turn = server.commands.turns.clone().try_acquire_owned();
    let turn = turn.map_err(|_| Error::new(ErrorKind::TooMany, Fault::TooManyCommands))?;
    let RemoteCommand { arguments, files, stdin } =
        read_input("command", json_of(&headers, body, MOST_CALL_BYTES).await?)?;
    let parse = |(path, handle): (String, String)| {
        let file_use = if handle.starts_with(DOWNLOAD) { FileUse::Write } else { FileUse::Read };
        Ok((path, Handle::parse(&handle, file_use)?))
    };
    let (names, handles): (Vec<String>, Vec<Handle>) = files.into_iter().map(parse).collect::<Result<_>>()?;
    let placed = server.transfers.place(&session, handles).await?;
    let files: Arc<HashMap<String, Placed>> = Arc::new(names.into_iter().zip(placed).collect());
    let paths = files.iter().map(|(path, placed)| (path.clone(), placed.path.clone())).collect();

    let (sender, said) = async_channel::bounded(MOST_UNREAD);
    let known_files = files.clone();
    let say = move |output| {
        let shown = |text: String| without_folders(&text, known_files.values());
        let output = match output {
            CommandOutput::Stdout(text) => CommandOutput::Stdout(shown(text)),
            CommandOutput::Stderr(text) => CommandOutput::Stderr(shown(text)),
            other => other,
        };
        sender.send_blocking(output).ok();
    };
    let stop = server.stop.child_token();
    let invocation = Invocation { arguments, paths, stdin, say: Box::new(say.clone()), stop: stop.clone() };
    let (work, runtime) = (server.work.clone(), runtime::Handle::current());
    work.spawn_blocking(move || {
        let mut code = (server.commands.runner)(session.clone(), invocation);
        drop(turn);
        for (path, placed) in files.iter() {
            match runtime.block_on(server.transfers.offer(&session, placed)) {
                Ok(Some(from)) => say(CommandOutput::File { path: path.clone(), from }),
                Ok(None) => {}
                Err(error) => {
                    say(CommandOutput::Stderr(format!("error: {path}: {error}\n")));
                    code = 1;
                }
            }
        }
        say(CommandOutput::Exit(code));
    });

    let lines = futures::stream::unfold((said, stop.drop_guard()), async |(said, hanging_up)| {
        let output = tokio::time::timeout(PULSE_EVERY, said.recv()).await.unwrap_or(Ok(CommandOutput::Pulse)).ok()?;
        Some((Ok::<_, Infallible>(format!("{}\n", json!(output))), (said, hanging_up)))
    });
    Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response())
}
