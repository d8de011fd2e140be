//! Taking a browser back from signing a mailbox or a helpdesk in. The sign-in may wait on another server.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::http::request::Parts;
use baton_app::adapters::oauth;
use baton_app::store::{self, Database, PeerMessage};
use serde::{Deserialize, Serialize};
use tokio::sync::broadcast;

use crate::Server;
use crate::caller::query_of;
use crate::failure::Answer;

const PATIENCE: Duration = Duration::from_secs(2);
/// Anyone can send one, and no provider's is longer.
const LONGEST_QUERY: usize = 8 << 10;
const MOST_UNREAD: usize = 64;

/// Its code is of no use without the verifier, which never leaves the server that waits.
#[derive(Serialize, Deserialize)]
struct CameBack {
    id: String,
    query: HashMap<String, String>,
}

impl PeerMessage for CameBack {
    const SUBJECT: &'static str = "came_back";
}

/// By the id of a [`CameBack`].
#[derive(Clone, Serialize, Deserialize)]
struct Taken(String);

impl PeerMessage for Taken {
    const SUBJECT: &'static str = "taken";
}

pub struct Relay {
    database: Database,
    taken_here: async_channel::Receiver<Taken>,
    taken_elsewhere: broadcast::Sender<Taken>,
}

impl Relay {
    pub fn new(database: Database) -> Self {
        let (took, taken_here) = async_channel::unbounded();
        database.hear_peers(move |CameBack { id, query }| {
            if oauth::pass_answer(query) {
                took.try_send(Taken(id)).ok();
            }
        });
        let taken_elsewhere = broadcast::Sender::new(MOST_UNREAD);
        let heard = taken_elsewhere.clone();
        database.hear_peers(move |taken: Taken| drop(heard.send(taken)));
        Self { database, taken_here, taken_elsewhere }
    }

    /// Tells the others what this server has taken, which a listener cannot do itself.
    pub async fn acknowledge(&self) {
        while let Ok(taken) = self.taken_here.recv().await {
            self.database.tell_peers(|| taken);
        }
    }

    /// Whether another server has waited for it.
    async fn pass_on(&self, query: HashMap<String, String>) -> bool {
        let (id, mut taken) = (store::new_id(), self.taken_elsewhere.subscribe());
        self.database.tell_peers(|| CameBack { id: id.clone(), query });
        let acknowledged = async { while !taken.recv().await.is_ok_and(|taken| taken.0 == id) {} };
        tokio::time::timeout(PATIENCE, acknowledged).await.is_ok()
    }
}

pub async fn come_back(State(server): State<Arc<Server>>, request: Parts) -> Answer<&'static str> {
    let query: HashMap<String, String> = query_of(&request)?;
    let is_short = request.uri.query().is_some_and(|query| query.len() <= LONGEST_QUERY);
    let may_wait_elsewhere = server.baton.database.is_shared() && is_short && query.contains_key("state");
    let is_ours = oauth::pass_answer(query.clone()) || may_wait_elsewhere && server.relay.pass_on(query).await;
    Ok(oauth::page(is_ours))
}
