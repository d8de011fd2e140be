//! `GET /api/socket`: one person's notices. It takes nothing but the answers to its pings.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use baton_app::api::remote::PULSE_EVERY;
use baton_app::colleagues::presence;
use baton_app::engine::now_ms;
use baton_app::runtime::locked;
use baton_app::runtime::notices::{self, Notice};
use baton_app::{Error, ErrorKind, Fault, Result, access};
use serde_json::json;
use tokio::time::{Instant, interval_at, sleep_until};

use crate::Server;
use crate::caller::Caller;
use crate::changes::Changed;
use crate::failure::Answer;

const MOST_A_USER: usize = 64;
const MOST_IN_ALL: usize = 2_000;
const MOST_MESSAGE_BYTES: usize = 1 << 10;
/// About what it takes to answer one page again.
const TURN: Duration = Duration::from_millis(7);
const LONGEST_ROUND: Duration = Duration::from_millis(330);

/// How many each user has open.
#[derive(Default)]
pub struct Sockets(Mutex<HashMap<String, usize>>);

struct Seat {
    server: Arc<Server>,
    user_id: String,
}

impl Seat {
    fn take(server: Arc<Server>, user_id: String) -> Result<Self> {
        let mut open = locked(&server.sockets.0);
        if open.values().sum::<usize>() >= MOST_IN_ALL || open.get(&user_id) >= Some(&MOST_A_USER) {
            return Err(Error::new(ErrorKind::TooMany, Fault::TooManySockets));
        }
        *open.entry(user_id.clone()).or_default() += 1;
        drop(open);
        Ok(Self { server, user_id })
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        locked(&self.server.sockets.0).entry(self.user_id.clone()).and_modify(|open| *open -= 1);
    }
}

pub async fn open(
    State(server): State<Arc<Server>>,
    caller: Caller,
    upgrade: std::result::Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Answer {
    let upgrade = upgrade.map_err(|error| Error::bad_input(Fault::verbatim(error)))?;
    let seat = Seat::take(server.clone(), caller.session.scope().user_id.clone())?;
    let small = upgrade.max_message_size(MOST_MESSAGE_BYTES).max_frame_size(MOST_MESSAGE_BYTES);
    Ok(small.read_buffer_size(MOST_MESSAGE_BYTES).on_upgrade(move |mut socket| {
        server.work.track_future(async move {
            if let Some(code) = feed(&seat.server, &caller, &mut socket).await {
                send(&mut socket, Message::Close(Some(CloseFrame { code, reason: "".into() }))).await;
            }
            presence::leave(&caller.session);
        })
    }))
}

/// The changes that a socket has yet to tell of.
///
/// Each makes its page ask again. If all did so at once, the last would wait for every other, so on a full desk the
/// sockets take turns within a round.
struct Pending {
    topics: BTreeSet<String>,
    /// Its place in a round, from 0 to 1.
    place: f64,
    due_at: Instant,
}

impl Pending {
    fn add<'a>(&mut self, topics: impl Iterator<Item = &'a str>, sockets: &Sockets) {
        if self.topics.is_empty() {
            let open: usize = locked(&sockets.0).values().sum();
            let round = (TURN * open as u32).clamp(TURN, LONGEST_ROUND);
            let now_in_round = now_ms() as f64 / round.as_millis() as f64;
            self.due_at = Instant::now() + round.mul_f64((self.place - now_in_round).rem_euclid(1.0));
        }
        self.topics.extend(topics.map(Into::into));
    }

    async fn due(&mut self) -> Notice {
        sleep_until(self.due_at).await;
        Notice::Changed { topics: std::mem::take(&mut self.topics).into_iter().collect() }
    }
}

/// Returns the code to close with, unless the other side has gone.
async fn feed(server: &Server, caller: &Caller, socket: &mut WebSocket) -> Option<u16> {
    let scope = caller.session.scope();
    let mut notices = notices::subscribe(&server.baton);
    let mut changes = server.changes.subscribe();
    let mut pending = Pending { topics: BTreeSet::new(), place: fastrand::f64(), due_at: Instant::now() };
    let mut pulse = interval_at(Instant::now() + PULSE_EVERY, PULSE_EVERY);
    let mut heard_at = Instant::now();
    // Nobody knows what happened before it opened.
    let mut next = (Some(json!(Notice::Missed)), true);
    loop {
        let (message, may_be_out) = next;
        if may_be_out && is_out(server, caller).await {
            return Some(close_code::POLICY);
        }
        if let Some(message) = message {
            send(socket, Message::text(message.to_string())).await?;
        }
        next = tokio::select! {
            () = server.stop.cancelled() => return Some(close_code::RESTART),
            heard = socket.recv() => {
                heard?.ok()?;
                heard_at = Instant::now();
                (None, false)
            }
            _ = pulse.tick() => {
                let answers = heard_at.elapsed() < 3 * PULSE_EVERY;
                send(socket, Message::Ping(Default::default())).await.filter(|()| answers)?;
                (Some(json!({"type": "pulse"})), true)
            }
            notice = notices.recv() => {
                let notice = notice.map_or(Some(Notice::Missed), |addressed| addressed.open(&caller.session));
                (notice.map(|notice| json!(notice)), false)
            }
            changed = changes.recv() => match changed {
                Ok(Changed::Topics(changed)) => {
                    let topics = changed.get(&scope.workspace_id).into_iter().flatten();
                    pending.add(topics.filter_map(|topic| scope.own_topic(topic)), &server.sockets);
                    // A password that is changed in another workspace ends sessions in this one too.
                    (None, changed.values().flatten().any(|topic| topic == "access"))
                }
                Ok(Changed::DatabaseLost) => (Some(json!(Notice::Database { reachable: false })), false),
                Ok(Changed::DatabaseBack) => {
                    send(socket, Message::text(json!(Notice::Database { reachable: true }).to_string())).await?;
                    (Some(json!(Notice::Missed)), true)
                }
                Err(_) => (Some(json!(Notice::Missed)), true),
            },
            notice = pending.due(), if !pending.topics.is_empty() => (Some(json!(notice)), false),
        };
    }
}

async fn is_out(server: &Server, Caller { session, token }: &Caller) -> bool {
    let workspace_id = session.scope().workspace_id.clone();
    access::holder_of(&server.baton, token, Some(workspace_id)).await.is_err_and(|error| error.refused)
}

async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    tokio::time::timeout(2 * PULSE_EVERY, socket.send(message)).await.ok()?.ok()
}
