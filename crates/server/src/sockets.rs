//! `GET /api/socket`: one person's notices. It takes nothing but the answers to its pings.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use axum::extract::State;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use baton_app::api::remote::PULSE_EVERY;
use baton_app::colleagues::presence;
use baton_app::runtime::locked;
use baton_app::runtime::notices::{self, Notice};
use baton_app::{Error, ErrorKind, Fault, Result, access};
use serde_json::{Value, json};

use crate::Server;
use crate::caller::Caller;
use crate::failure::Answer;

const MOST_A_USER: usize = 64;
const MOST_IN_ALL: usize = 2_000;
const MOST_MESSAGE_BYTES: usize = 1 << 10;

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

/// Returns the code to close with, unless the other side has gone.
async fn feed(server: &Server, caller: &Caller, socket: &mut WebSocket) -> Option<u16> {
    let workspace_id = &caller.session.scope().workspace_id;
    let mut notices = notices::subscribe(&server.baton);
    let mut changes = server.changes.subscribe();
    let mut pulse = tokio::time::interval_at(tokio::time::Instant::now() + PULSE_EVERY, PULSE_EVERY);
    let mut heard_at = Instant::now();
    // Nobody knows what happened before it opened.
    let mut next = (Some(json!(Notice::Missed)), false);
    loop {
        let (message, may_be_out) = next;
        if may_be_out && is_out(server, caller).await {
            return Some(close_code::POLICY);
        }
        if let Some(message) = message {
            send(socket, text(&message)).await?;
        }
        next = tokio::select! {
            () = server.stop.cancelled() => return Some(close_code::RESTART),
            heard = socket.recv() => {
                heard?.ok()?;
                heard_at = Instant::now();
                (None, false)
            }
            _ = pulse.tick() => {
                send(socket, Message::Ping(Default::default())).await.filter(|()| heard_at.elapsed() < 3 * PULSE_EVERY)?;
                (Some(json!({"type": "pulse"})), true)
            }
            notice = notices.recv() => {
                let notice = notice.map_or(Some(Notice::Missed), |addressed| addressed.open(&caller.session));
                (notice.map(|notice| json!(notice)), false)
            }
            changed = changes.recv() => match changed {
                Ok(changed) => {
                    let own = changed.get(workspace_id).map(|topics| json!(Notice::Changed { topics: topics.clone() }));
                    // A password that is changed in another workspace ends sessions in this one too.
                    (own, changed.values().flatten().any(|topic| topic == "access"))
                }
                Err(_) => (Some(json!(Notice::Missed)), true),
            }
        };
    }
}

async fn is_out(server: &Server, Caller { session, token }: &Caller) -> bool {
    let workspace_id = session.scope().workspace_id.clone();
    access::holder_of(&server.baton, token, Some(workspace_id)).await.is_err_and(|error| error.refused)
}

fn text(message: &Value) -> Message {
    Message::text(message.to_string())
}

async fn send(socket: &mut WebSocket, message: Message) -> Option<()> {
    tokio::time::timeout(2 * PULSE_EVERY, socket.send(message)).await.ok()?.ok()
}
