//! The jobs of the other processes on a shared database. Each is repeated every second, so one that falls silent has
//! lost its process.

use std::collections::BTreeSet;
use std::sync::Mutex;

use baton_store::PeerMessage;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Job, JobState};
use crate::notices::{Channel, Notice};
use crate::session::Worker;
use crate::{Error, ErrorKind, Fault, Runtime, Session, locked};

/// Beats and not seconds, since nothing can be heard while the database is away.
const MOST_SILENT_BEATS: u32 = 12;

#[derive(Serialize, Deserialize)]
struct News {
    worker: Worker,
    id: String,
    kind: String,
    done: u64,
    total: u64,
    started_at: i64,
    state: JobState,
    error: Option<Failure>,
}

#[derive(Serialize, Deserialize)]
struct Failure {
    kind: String,
    fields: Box<Map<String, Value>>,
    fault: Box<Fault>,
}

impl PeerMessage for News {
    const SUBJECT: &'static str = "job";
}

/// By the job's id.
#[derive(Serialize, Deserialize)]
pub(super) struct Cancel(pub String);

impl PeerMessage for Cancel {
    const SUBJECT: &'static str = "cancel";
}

struct Heard {
    worker: Worker,
    job: Job,
    silent_beats: u32,
    /// It is listed again only if it still speaks, so that nobody waits for a dead process to obey.
    is_told_to_stop: bool,
}

#[derive(Default)]
struct Elsewhere(Mutex<Vec<Heard>>);

impl Elsewhere {
    fn hear(&self, news: News, channel: &Channel) {
        let News { worker, id, kind, done, total, started_at, state, error } = news;
        let error = error.map(|Failure { kind, fields, fault }| Error {
            kind: interned(kind),
            fields,
            ..Error::new(ErrorKind::Internal, *fault)
        });
        let job = Job { id, kind: interned(kind), done, total, started_at, state, error };
        let mut all = locked(&self.0);
        let known = all.iter().position(|heard| heard.job.id == job.id).map(|at| all.swap_remove(at).job);
        if known.is_none_or(|known| (known.done, known.total, known.state) != (done, total, state)) {
            channel.pass_on(worker.clone(), Notice::Job { job: job.clone() });
        }
        if state == JobState::Running {
            all.push(Heard { worker, job, silent_beats: 0, is_told_to_stop: false });
        }
    }

    fn give_up_on_silent(&self, channel: &Channel) {
        let mut all = locked(&self.0);
        all.iter_mut().for_each(|heard| heard.silent_beats += 1);
        for Heard { worker, job, .. } in all.extract_if(.., |heard| heard.silent_beats > MOST_SILENT_BEATS) {
            let error = Some(Error::new(ErrorKind::Internal, Fault::ProcessGone));
            channel.pass_on(worker, Notice::Job { job: Job { state: JobState::Failed, error, ..job } });
        }
    }
}

/// The kinds of job and of error are few, but a newer Baton may know more of them.
fn interned(word: String) -> &'static str {
    static WORDS: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut words = locked(&WORDS);
    let kept = words.get(word.as_str()).copied().unwrap_or_else(|| word.leak());
    words.insert(kept);
    kept
}

pub(super) fn hear_peers(runtime: &Runtime) {
    let (elsewhere, channel) = (runtime.shared::<Elsewhere>(), runtime.shared::<Channel>());
    runtime.database.hear_peers(move |news| elsewhere.hear(news, &channel));
    let (elsewhere, channel) = (runtime.shared::<Elsewhere>(), runtime.shared::<Channel>());
    runtime.database.on_heartbeat(move || elsewhere.give_up_on_silent(&channel));
}

/// Tells the others of one of this process's jobs.
pub(super) fn announce(session: &Session, job: &Job) {
    session.store.database().tell_peers(|| {
        let Job { id, kind, done, total, started_at, state, error } = job.clone();
        let error = error.map(|Error { kind, fields, fault, .. }| Failure { kind: kind.into(), fields, fault });
        News { worker: Worker::of(session.scope()), id, kind: kind.into(), done, total, started_at, state, error }
    });
}

pub(super) fn list(session: &Session) -> Vec<Job> {
    let elsewhere = session.shared::<Elsewhere>();
    let all = locked(&elsewhere.0);
    let listed = all.iter().filter(|heard| !heard.is_told_to_stop && heard.worker.is_followed_by(session));
    listed.map(|heard| heard.job.clone()).collect()
}

/// Whether this user has such a job.
pub(super) fn cancel(session: &Session, id: String) -> bool {
    let elsewhere = session.shared::<Elsewhere>();
    let mut all = locked(&elsewhere.0);
    let Some(heard) = all.iter_mut().find(|heard| heard.job.id == id && heard.worker.is_followed_by(session)) else {
        return false;
    };
    heard.is_told_to_stop = true;
    session.store.database().tell_peers(|| Cancel(id));
    true
}
