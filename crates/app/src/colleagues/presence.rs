//! Who is at the desk, and on which ticket. A window repeats where it is, so one that falls silent drops out.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use baton_engine::clip;
use baton_runtime::{Runtime, locked};
use baton_store::PeerMessage;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Result, Session};

/// A window reports every 10 s.
const LIFE: Duration = Duration::from_secs(25);
const MOST_WINDOWS: usize = 20;
const LONGEST_ID: usize = 64;

#[derive(Deserialize, TS, JsonSchema)]
pub struct Whereabouts {
    /// Tells one person's windows apart.
    pub window: String,
    pub ticket_id: Option<String>,
    pub typing: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct Colleague {
    pub user_id: String,
    pub name: String,
    pub ticket_id: Option<String>,
    pub typing: bool,
}

#[derive(Clone, Serialize, Deserialize)]
struct Seat {
    colleague: Colleague,
    window: String,
    pass_id: Option<String>,
    #[serde(skip, default = "Instant::now")]
    heard_at: Instant,
}

#[derive(Clone, Serialize, Deserialize)]
enum Step {
    Sit(Seat),
    Leave { pass_id: Option<String> },
}

/// Every process on a shared database keeps all the seats.
#[derive(Serialize, Deserialize)]
struct Moved {
    workspace_id: String,
    step: Step,
}

impl PeerMessage for Moved {
    const SUBJECT: &'static str = "presence";
}

#[derive(Default)]
struct Room {
    seats: Vec<Seat>,
    has_changed: bool,
}

impl Room {
    fn keep(&mut self, stays: impl Fn(&Seat) -> bool) {
        let before = self.seats.len();
        self.seats.retain(stays);
        self.has_changed |= self.seats.len() < before;
    }

    fn follow(&mut self, step: Step) {
        match step {
            Step::Sit(seat) => self.seat(seat),
            Step::Leave { pass_id } => self.keep(|seat| seat.pass_id != pass_id),
        }
    }

    fn seat(&mut self, new: Seat) {
        let is_own = |seat: &Seat| seat.colleague.user_id == new.colleague.user_id;
        if let Some(seat) = self.seats.iter_mut().find(|seat| is_own(seat) && seat.window == new.window) {
            self.has_changed |= seat.colleague != new.colleague;
            *seat = new;
        } else if self.seats.iter().filter(|seat| is_own(seat)).count() < MOST_WINDOWS {
            self.has_changed = true;
            self.seats.push(new);
        }
    }
}

/// By workspace id.
#[derive(Default)]
struct Rooms(Mutex<HashMap<String, Room>>);

impl Rooms {
    fn enter<T>(&self, workspace_id: String, act: impl FnOnce(&mut Room) -> T) -> T {
        let mut rooms = locked(&self.0);
        let room = rooms.entry(workspace_id).or_default();
        room.keep(|seat| seat.heard_at.elapsed() < LIFE);
        act(room)
    }
}

fn in_room<T>(session: &Session, act: impl FnOnce(&mut Room) -> T) -> T {
    session.shared::<Rooms>().enter(session.scope().workspace_id.clone(), act)
}

fn take_step(session: &Session, step: Step) {
    in_room(session, |room| {
        let moved = || Moved { workspace_id: session.scope().workspace_id.clone(), step: step.clone() };
        session.store.database().tell_peers(moved);
        room.follow(step);
    });
}

pub(crate) fn hear_peers(runtime: &Runtime) {
    let rooms = runtime.shared::<Rooms>();
    runtime
        .database
        .hear_peers(move |Moved { workspace_id, step }| rooms.enter(workspace_id, |room| room.follow(step)));
}

fn pass_id(session: &Session) -> Option<String> {
    session.scope().pass.as_ref().map(|pass| pass.id.clone())
}

pub(crate) async fn report(session: &Session, Whereabouts { window, ticket_id, typing }: Whereabouts) -> Result<()> {
    let scope = session.scope();
    let ticket_id = ticket_id.map(|id| clip(&id, LONGEST_ID));
    let colleague = Colleague { user_id: scope.user_id.clone(), name: scope.user_name.clone(), ticket_id, typing };
    let new =
        Seat { colleague, window: clip(&window, LONGEST_ID), pass_id: pass_id(session), heard_at: Instant::now() };
    take_step(session, Step::Sit(new));
    Ok(())
}

/// One entry a window, one's own too.
pub(crate) async fn list(session: &Session, (): ()) -> Result<Vec<Colleague>> {
    Ok(in_room(session, |room| room.seats.iter().map(|seat| seat.colleague.clone()).collect()))
}

pub(super) fn user_ids(session: &Session) -> HashSet<String> {
    in_room(session, |room| room.seats.iter().map(|seat| seat.colleague.user_id.clone()).collect())
}

/// For a session whose socket has closed. Its other windows come back with their next report.
pub fn leave(session: &Session) {
    take_step(session, Step::Leave { pass_id: pass_id(session) });
}

/// The ids of the workspaces where someone has come, moved or gone since this was last asked.
pub fn take_changes(runtime: &Runtime) -> Vec<String> {
    let has_changed = |(id, room): (&String, &mut Room)| {
        room.keep(|seat| seat.heard_at.elapsed() < LIFE);
        std::mem::take(&mut room.has_changed).then(|| id.clone())
    };
    locked(&runtime.shared::<Rooms>().0).iter_mut().filter_map(has_changed).collect()
}
