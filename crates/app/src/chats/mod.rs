//! Chats: one user talking to the team, one run a message.

mod export;
mod photos;
mod send;
mod summary;
mod timeline;

use baton_runtime::input::ById;
use baton_runtime::runs::once;
use baton_runtime::teams;
use baton_store::chats::{Chat, ChatFeedback};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::timeline::ChatExchange;
use crate::{Error, ErrorKind, Fault, Result, Session};

pub use export::ChatExport;
pub(crate) use export::export;
pub(crate) use photos::photo;
pub use send::{ChatMessage, MessageWithPhotos, Question, ask};
pub(crate) use send::{send, stop, take_up};

#[derive(Deserialize, TS, JsonSchema)]
pub struct ChatSearch {
    pub search: String,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct ChatView {
    pub chat: Chat,
    pub exchanges: Vec<ChatExchange>,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct ChatTitle {
    pub id: String,
    pub title: String,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct ExchangeFeedback {
    /// The exchange's.
    pub id: String,
    pub feedback: ChatFeedback,
}

pub(crate) async fn list(session: &Session, ChatSearch { search }: ChatSearch) -> Result<Vec<Chat>> {
    Ok(session.store.chats(search.trim().to_owned()).await?)
}

pub(crate) async fn get(session: &Session, ById { id }: ById) -> Result<ChatView> {
    let mut exchanges = Vec::new();
    for stored in session.store.exchanges(id.clone()).await? {
        let team = match &stored.run {
            Some((run, _)) => teams::load(session, &run.team_id, run.version).await?.team,
            None => Default::default(),
        };
        let replaced = once::effects(session, &stored.replaced_runs).await?;
        exchanges.push(ChatExchange::of(stored, &team, replaced));
    }
    Ok(ChatView { chat: session.store.chat(id).await?, exchanges })
}

pub(crate) async fn rename(session: &Session, ChatTitle { id, title }: ChatTitle) -> Result<()> {
    if title.trim().is_empty() {
        return Err(Error::bad_input(Fault::ChatTitle));
    }
    Ok(session.store.rename_chat(id, title.trim().to_owned()).await?)
}

pub(crate) async fn rate(session: &Session, ExchangeFeedback { id, feedback }: ExchangeFeedback) -> Result<()> {
    session.store.rate_exchange(id, feedback).await.map_err(unfinished)
}

pub(crate) async fn delete(session: &Session, ById { id }: ById) -> Result<()> {
    session.store.delete_chat(id).await.map_err(unfinished)
}

fn unfinished(error: baton_store::Error) -> Error {
    match error {
        baton_store::Error::Busy("chat" | "message") => Error::new(ErrorKind::ChatUnfinished, Fault::ChatUnfinished),
        other => other.into(),
    }
}
