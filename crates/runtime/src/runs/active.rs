//! The runs and chat messages that this process works on, so that they can be stopped, also from another process.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use baton_engine::now_ms;
use baton_store::PeerMessage;
use serde::{Deserialize, Serialize};
use tokio_util::sync::CancellationToken;

use crate::{Runtime, Session, locked};

/// An id may be a caller's word. No work has a longer one.
const LONGEST_ID: usize = 200;

/// Each with when it began.
#[derive(Default)]
struct Active(Mutex<HashMap<String, (CancellationToken, i64)>>);

impl Active {
    fn stop(&self, id: &str, begun_before: i64) -> bool {
        let found = locked(&self.0).get(id).filter(|(_, begun_at)| *begun_at < begun_before).cloned();
        found.inspect(|(cancel, _)| cancel.cancel()).is_some()
    }
}

#[derive(Serialize, Deserialize)]
struct Stop {
    id: String,
    begun_before: i64,
}

impl PeerMessage for Stop {
    const SUBJECT: &'static str = "stop";
}

/// Stoppable by its id until it is dropped.
pub struct Stoppable {
    active: Arc<Active>,
    id: String,
    pub cancel: CancellationToken,
}

pub fn enter(session: &Session, id: &str, parent: &CancellationToken) -> Stoppable {
    let active = session.shared::<Active>();
    let cancel = parent.child_token();
    locked(&active.0).insert(id.to_owned(), (cancel.clone(), now_ms()));
    Stoppable { active, id: id.to_owned(), cancel }
}

/// Whether this process had such work.
pub fn stop(session: &Session, id: &str) -> bool {
    stop_everywhere(session, id, i64::MAX)
}

/// For work that takes the place of the last of its id. Of two that begin at once on two processes, the later goes on.
pub fn stop_earlier(session: &Session, id: &str) {
    stop_everywhere(session, id, now_ms());
}

fn stop_everywhere(session: &Session, id: &str, begun_before: i64) -> bool {
    if id.len() <= LONGEST_ID {
        session.store.database().tell_peers(|| Stop { id: id.to_owned(), begun_before });
    }
    session.shared::<Active>().stop(id, i64::MAX)
}

pub(crate) fn hear_peers(runtime: &Runtime) {
    let active = runtime.shared::<Active>();
    runtime.database.hear_peers(move |Stop { id, begun_before }| {
        active.stop(&id, begun_before);
    });
}

impl Drop for Stoppable {
    fn drop(&mut self) {
        locked(&self.active.0).remove(&self.id);
    }
}
