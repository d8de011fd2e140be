//! Sending a message: it takes its place in the chat's queue, then runs with all that was said before it.

use std::path::PathBuf;
use std::time::Duration;

use baton_engine::event::{Entry, Outcome, RunStart, output_text};
use baton_engine::run::RunState;
use baton_runtime::input::ById;
use baton_runtime::providers::ModelOptions;
use baton_runtime::runs::{self, Driven, Place, Resumed, RunReport, Runner, active};
use baton_runtime::teams::{self, TeamChoice};
use baton_store::chats::{ChatAddress, NewExchange, QueuePlace};
use baton_store::runs::RunKind;
use baton_store::tickets::NewAttachment;
use schemars::JsonSchema;
use serde::Deserialize;
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

use super::{photos, summary};
use crate::{Error, ErrorKind, Fault, Result, Session};

const MAX_MESSAGE_CHARS: usize = 200_000;
const QUEUE_POLL: Duration = Duration::from_millis(50);

#[derive(Deserialize, TS, JsonSchema)]
pub struct ChatMessage {
    /// Absent for a new chat.
    pub chat_id: Option<String>,
    /// Whether a new chat talks to the studio's draft.
    pub draft: bool,
    pub text: String,
    /// For retry, and edit and resend: the exchange that this takes the place of, with all after it.
    pub replaces: Option<String>,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct MessageWithPhotos {
    #[serde(flatten)]
    pub message: ChatMessage,
    /// When absent, it has the photos of the exchange that it replaces.
    #[ts(optional)]
    pub photos: Option<Vec<PathBuf>>,
}

impl From<ChatMessage> for MessageWithPhotos {
    fn from(message: ChatMessage) -> Self {
        Self { message, photos: None }
    }
}

/// A message from the command line.
pub struct Question {
    /// The name of the chat to go on with; otherwise a new one.
    pub chat: Option<String>,
    pub text: String,
    pub max_turns: Option<u32>,
}

/// The chat's id. The answer comes in the background.
pub(crate) async fn send(
    session: &Session,
    MessageWithPhotos { message, photos }: MessageWithPhotos,
) -> Result<String> {
    let (chat, draft) = match message.chat_id {
        Some(id) => (ChatAddress::Id(id.clone()), session.store.chat(id).await?.draft),
        None => (ChatAddress::New { draft: message.draft }, message.draft),
    };
    let team = teams::freeze(session, if draft { &TeamChoice::Draft } else { &TeamChoice::Published }).await?;
    let runner = Runner::new(session, team, ModelOptions { stream: true, ..ModelOptions::default() }).await?;
    let photos = match photos {
        Some(paths) => Some(photos::read(&runner, paths).await?),
        None => None,
    };
    let (place, start) =
        enqueue(&runner, NewExchange { chat, text: message.text, replaces: message.replaces }, photos).await?;
    let chat_id = place.chat_id.clone();
    let stoppable = active::enter(session, &place.exchange_id, &CancellationToken::new());
    tokio::spawn(async move {
        if let Err(error) = answer(&runner, place, start, &stoppable.cancel).await {
            tracing::warn!(%error, "a chat message was not answered");
        }
        drop(stoppable);
    });
    Ok(chat_id)
}

/// Sends a message and waits until its run ends or needs a person.
pub async fn ask(runner: &Runner, question: Question, cancel: &CancellationToken) -> Result<RunReport> {
    let chat = question.chat.map_or(ChatAddress::New { draft: false }, ChatAddress::Named);
    let (place, mut start) = enqueue(runner, NewExchange { chat, text: question.text, replaces: None }, None).await?;
    start.max_turns = question.max_turns.unwrap_or(start.max_turns);
    Ok(RunReport::of(answer(runner, place, start, cancel).await?, &runner.team.team))
}

async fn enqueue(
    runner: &Runner,
    new: NewExchange,
    photos: Option<Vec<NewAttachment>>,
) -> Result<(QueuePlace, RunStart)> {
    let Some(entry) = &runner.team.team.entry else {
        return Err(Error::new(ErrorKind::NoEntry, Fault::NoEntryForChat));
    };
    if new.text.trim().is_empty() {
        return Err(Error::bad_input(Fault::MessageEmpty));
    }
    if new.text.chars().count() > MAX_MESSAGE_CHARS {
        return Err(Error::bad_input(Fault::MessageLength { most: MAX_MESSAGE_CHARS }));
    }
    let start = runner.start(entry, new.text.clone());
    Ok((runner.session.store.enqueue_with_photos(new, photos).await.map_err(super::unfinished)?, start))
}

async fn answer(runner: &Runner, place: QueuePlace, start: RunStart, cancel: &CancellationToken) -> Result<Driven> {
    let driven = answer_in_turn(runner, &place, start, cancel).await;
    let left = place.leave().await;
    driven.and_then(|driven| Ok(left.map(|()| driven)?))
}

async fn answer_in_turn(
    runner: &Runner,
    place: &QueuePlace,
    mut start: RunStart,
    cancel: &CancellationToken,
) -> Result<Driven> {
    while !cancel.is_cancelled() && !place.is_first().await? {
        tokio::time::sleep(QUEUE_POLL).await;
    }
    let exchanges = runner.session.store.exchanges(place.chat_id.clone()).await?;
    let own = exchanges.iter().find(|exchange| exchange.id == place.exchange_id);
    let done = already_done(runner, own.map_or(&[], |own| &own.replaced_runs), &start.input).await?;
    start.photos = own.map(|own| own.photos.clone()).unwrap_or_default();
    let earlier = exchanges.into_iter().take_while(|exchange| exchange.id != place.exchange_id);
    let earlier: Vec<RunState> = earlier.filter_map(|exchange| Some(RunState::fold(&exchange.run?.1))).collect();
    start.history = summary::history(runner, &place.chat_id, &earlier, cancel).await;
    let at = Place { kind: RunKind::Chat, subject_id: place.chat_id.clone(), key: place.exchange_id.clone() };
    let journal = runner.open(at).await?;
    let start = done.is_empty().then_some(start);
    if start.is_none() {
        journal.carry_over(done).await?;
    }
    let driven = runner.drive(journal, start, Vec::new(), cancel).await?;
    note_answer(&runner.session, place.exchange_id.clone(), &driven.state).await?;
    Ok(driven)
}

/// For a retry, the part of the last try of the same message that must not happen again.
async fn already_done(runner: &Runner, replaced_runs: &[String], text: &str) -> Result<Vec<Entry>> {
    for id in replaced_runs.iter().rev() {
        let (_, entries) = runner.session.store.run(id).await?;
        if RunState::fold(&entries).start().input.trim() == text.trim() {
            let done = runs::once::done_part(runner, id).await?;
            if !done.is_empty() {
                return Ok(done);
            }
        }
    }
    Ok(Vec::new())
}

/// Notes the answer to a message whose run had to wait for an approval.
pub(crate) async fn take_up(Resumed { runner, run, driven, .. }: &Resumed) -> Result<()> {
    if run.kind != RunKind::Chat || !run.private {
        return Ok(());
    }
    note_answer(&runner.session, run.key.clone(), &driven.state).await
}

async fn note_answer(session: &Session, exchange_id: String, state: &RunState) -> Result<()> {
    if let Some(Outcome::Completed { output }) = state.outcome() {
        session.store.note_answer(exchange_id, output_text(output)).await?;
    }
    Ok(())
}

/// Stops an exchange, whether it waits for its turn, runs, or waits for an approval.
pub(crate) async fn stop(session: &Session, ById { id }: ById) -> Result<()> {
    let chat_id = session.store.chat_of_exchange(id.clone()).await?;
    active::stop(session, &id);
    let exchanges = session.store.exchanges(chat_id).await?;
    match exchanges.into_iter().find(|exchange| exchange.id == id).and_then(|exchange| exchange.run) {
        Some((run, _)) => runs::cancel(session, ById { id: run.run_id }).await,
        None => Ok(()),
    }
}
