//! What the backend tells a window without being asked.

use std::sync::Arc;

use baton_store::PeerMessage;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::sync::broadcast;
use ts_rs::TS;

use crate::session::Worker;
use crate::{Error, Runtime, Session};

/// A listener that falls further behind is told that it has missed some.
const MOST_UNREAD: usize = 4_096;

#[derive(Clone, Debug, Serialize, TS, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Notice {
    /// The answers of these groups of calls are stale.
    Changed {
        topics: Vec<String>,
    },
    /// The database has stopped answering, or answers again.
    Database {
        reachable: bool,
    },
    /// More of the answer that a model is writing.
    Delta {
        run_id: String,
        /// How many replies the run had before this one.
        turn: u64,
        text: String,
    },
    /// The text streamed so far is void: the attempt failed, or that was not its answer.
    DeltaReset {
        run_id: String,
    },
    Job {
        job: Job,
    },
    /// Some notices were lost, so all that they tell has to be asked for again.
    Missed,
    /// The server read only the start or the end of a prompt. Said once for each batch or chat message.
    PromptCut {
        provider: String,
        model: String,
        /// How many it read.
        tokens: u64,
    },
}

#[derive(Clone, Debug, Serialize, TS, JsonSchema)]
pub struct Job {
    pub id: String,
    /// A stable code, by which the window names it.
    pub kind: &'static str,
    pub done: u64,
    /// 0 while it is not known.
    pub total: u64,
    pub started_at: i64,
    pub state: JobState,
    pub error: Option<Error>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum JobState {
    Running,
    Done,
    Cancelled,
    Failed,
}

/// A notice with the user whose work it tells of.
#[derive(Clone)]
pub struct Addressed {
    sender: Arc<Worker>,
    notice: Notice,
    is_from_peer: bool,
}

impl Addressed {
    /// The notice, if this user is to be told.
    pub fn open(self, session: &Session) -> Option<Notice> {
        self.sender.is_followed_by(session).then_some(self.notice)
    }
}

/// The notices of a run, as they go to other processes. Jobs have a message of their own.
#[derive(Serialize, Deserialize)]
enum OfRun {
    Delta { run_id: String, turn: u64, text: String },
    DeltaReset { run_id: String },
    PromptCut { provider: String, model: String, tokens: u64 },
}

impl OfRun {
    fn of(notice: Notice) -> Option<Self> {
        match notice {
            Notice::Delta { run_id, turn, text } => Some(Self::Delta { run_id, turn, text }),
            Notice::DeltaReset { run_id } => Some(Self::DeltaReset { run_id }),
            Notice::PromptCut { provider, model, tokens } => Some(Self::PromptCut { provider, model, tokens }),
            Notice::Changed { .. } | Notice::Database { .. } | Notice::Job { .. } | Notice::Missed => None,
        }
    }

    fn into_notice(self) -> Notice {
        match self {
            Self::Delta { run_id, turn, text } => Notice::Delta { run_id, turn, text },
            Self::DeltaReset { run_id } => Notice::DeltaReset { run_id },
            Self::PromptCut { provider, model, tokens } => Notice::PromptCut { provider, model, tokens },
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Told(Worker, OfRun);

impl PeerMessage for Told {
    const SUBJECT: &'static str = "notice";
}

pub(crate) struct Channel(broadcast::Sender<Addressed>);

impl Channel {
    /// For a notice of another process's work.
    pub fn pass_on(&self, worker: Worker, notice: Notice) {
        self.0.send(Addressed { sender: worker.into(), notice, is_from_peer: true }).ok();
    }
}

impl Default for Channel {
    fn default() -> Self {
        Self(broadcast::Sender::new(MOST_UNREAD))
    }
}

/// Every user's notices from now on.
pub fn subscribe(runtime: &Runtime) -> broadcast::Receiver<Addressed> {
    runtime.shared::<Channel>().0.subscribe()
}

pub(crate) fn hear_peers(runtime: &Runtime) {
    let channel = runtime.shared::<Channel>();
    runtime.database.hear_peers(move |Told(worker, notice)| channel.pass_on(worker, notice.into_notice()));
}

impl Session {
    pub(crate) fn notify(&self, notice: Notice) {
        let (worker, database) = (Worker::of(self.scope()), self.store.database());
        if database.is_shared()
            && let Some(notice) = OfRun::of(notice.clone())
        {
            database.tell_peers(|| Told(worker.clone(), notice));
        }
        let addressed = Addressed { sender: worker.into(), notice, is_from_peer: false };
        // Nobody may be listening.
        self.shared::<Channel>().0.send(addressed).ok();
    }

    /// Awaits `work`, and meanwhile passes this session's streamed text and job progress in this process to `hear`.
    pub async fn listening<T>(&self, work: impl Future<Output = T>, mut hear: impl FnMut(Notice)) -> T {
        let mut notices = self.shared::<Channel>().0.subscribe();
        let mut work = std::pin::pin!(work);
        let mut pass_on = |addressed: Addressed| {
            if !addressed.is_from_peer
                && let Some(notice) = addressed.open(self)
            {
                hear(notice);
            }
        };
        let output = loop {
            tokio::select! {
                biased;
                sent = notices.recv() => sent.into_iter().for_each(&mut pass_on),
                output = &mut work => break output,
            }
        };
        while let Ok(addressed) = notices.try_recv() {
            pass_on(addressed);
        }
        output
    }
}
