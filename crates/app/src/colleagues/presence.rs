//! Who is at the desk, and on which ticket. A window repeats where it is, so one that falls silent drops out.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use baton_engine::clip;
use baton_runtime::{Runtime, locked};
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

#[derive(Clone, PartialEq, Serialize, TS, JsonSchema)]
pub struct Colleague {
    pub user_id: String,
    pub name: String,
    pub ticket_id: Option<String>,
    pub typing: bool,
}

struct Seat {
    colleague: Colleague,
    window: String,
    pass_id: Option<String>,
    heard_at: Instant,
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
}

/// By workspace id.
#[derive(Default)]
struct Rooms(Mutex<HashMap<String, Room>>);

fn in_room<T>(session: &Session, act: impl FnOnce(&mut Room) -> T) -> T {
    let rooms = session.shared::<Rooms>();
    let mut rooms = locked(&rooms.0);
    let room = rooms.entry(session.scope().workspace_id.clone()).or_default();
    room.keep(|seat| seat.heard_at.elapsed() < LIFE);
    act(room)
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
    in_room(session, |room| {
        let is_own = |seat: &Seat| seat.colleague.user_id == scope.user_id;
        if let Some(seat) = room.seats.iter_mut().find(|seat| is_own(seat) && seat.window == new.window) {
            room.has_changed |= seat.colleague != new.colleague;
            *seat = new;
        } else if room.seats.iter().filter(|seat| is_own(seat)).count() < MOST_WINDOWS {
            room.has_changed = true;
            room.seats.push(new);
        }
    });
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
    let pass_id = pass_id(session);
    in_room(session, |room| room.keep(|seat| seat.pass_id != pass_id));
}

/// The ids of the workspaces where someone has come, moved or gone since this was last asked.
pub fn take_changes(runtime: &Runtime) -> Vec<String> {
    let has_changed = |(id, room): (&String, &mut Room)| {
        room.keep(|seat| seat.heard_at.elapsed() < LIFE);
        std::mem::take(&mut room.has_changed).then(|| id.clone())
    };
    locked(&runtime.shared::<Rooms>().0).iter_mut().filter_map(has_changed).collect()
}
