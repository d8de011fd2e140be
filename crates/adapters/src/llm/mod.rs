//! OpenAI-compatible model servers: one attempt at one reply, over Chat Completions or Responses.
//!
//! Servers differ in what they accept. When one turns down a request that can be written another way, the request is
//! written that way, sent again at once, and the change is remembered for that model.

mod adapt;
mod body;
mod chat;
mod complaint;
mod dialect;
mod draft;
mod endpoint;
mod exchange;
mod failure;
mod guess;
mod pace;
mod photos;
mod placeholders;
mod queue;
mod repetition;
mod responses;
mod review;
mod seal;
mod transport;
mod watch;

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use baton_engine::model::{ModelError, OnText, Reply, Request};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

pub use dialect::{Adjustment, Dialect};
pub use endpoint::{Endpoint, Server};
pub use exchange::Exchange;
use placeholders::Placeholders;
use queue::Queue;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Api {
    #[default]
    Chat,
    Responses,
}

/// Sends requests, and remembers what each server's models need and how many requests they bear.
#[derive(Default)]
pub struct Wire {
    memory: adapt::Memory,
    /// By origin.
    queues: Mutex<HashMap<String, Arc<Queue>>>,
}

impl Wire {
    pub async fn reply(
        &self,
        endpoint: impl Into<Endpoint>,
        model: &str,
        dialect: Dialect,
        request: &Request,
        on_text: OnText<'_>,
    ) -> Result<Reply, ModelError> {
        let endpoint = endpoint.into();
        let exchange = self.wait_for_room(&endpoint, model).await;
        exchange.reply(dialect, request, on_text).await
    }

    /// The wait counts against no time-out.
    pub async fn wait_for_room<'a>(&'a self, endpoint: &'a Endpoint, model: &'a str) -> Exchange<'a> {
        let place = self.queue(endpoint).enter(model, endpoint.concurrency).await;
        Exchange { memory: &self.memory, endpoint, model, place }
    }

    /// Opens a connection ahead of the first request, unless one is likely to be open.
    pub async fn warm(&self, endpoint: &Endpoint) {
        let queue = self.queue(endpoint);
        if queue.claim_warming() {
            transport::warm(endpoint, &queue).await;
        }
    }

    /// From now on this server gets plain requests again, until it refuses them.
    pub fn forget(&self, endpoint: &Endpoint) {
        self.memory.forget(&endpoint.origin());
    }

    fn queue(&self, endpoint: &Endpoint) -> Arc<Queue> {
        let mut queues = self.queues.lock().unwrap_or_else(PoisonError::into_inner);
        queues.entry(endpoint.origin()).or_default().clone()
    }
}

/// The exact JSON that was sent for `request` to get `reply`. `None` for a reply that came from no server.
pub fn sent_body(request: &Request, reply: &Reply) -> Option<Value> {
    let dialect = Dialect::deserialize(&reply.dialect).ok()?;
    let (sent, _) = Placeholders::apply(request, dialect.placeholders);
    Some(body::write(&sent, &reply.model, &dialect).into())
}

/// The ids of the models that a server offers, sorted.
pub async fn list_models(endpoint: impl Into<Endpoint>, patience: Duration) -> Result<Vec<String>, ModelError> {
    #[derive(Deserialize)]
    struct List {
        data: Option<Vec<Listed>>,
    }
    #[derive(Deserialize)]
    struct Listed {
        id: String,
    }
    let endpoint = endpoint.into();
    let text = transport::get(&endpoint, "models", patience).await?;
    let list: List = serde_json::from_str(&text).map_err(|_| failure::unreadable(&endpoint, &text))?;
    let ids: BTreeSet<String> = list.data.into_iter().flatten().map(|model| model.id).collect();
    Ok(ids.into_iter().collect())
}
