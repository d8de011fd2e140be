//! Starts and continues runs of one team. Chats, triage steps and eval cases all come through here.

use std::sync::Arc;

use baton_engine::event::{Decision, FailureKind, Outcome, RunStart};
use baton_engine::model::Model;
use baton_engine::run::{Driver, Journal, RunState, Toolbox};
use baton_engine::team::DEFAULT_MAX_TURNS;
use baton_store::hash;
use baton_store::runs::{NewRun, RunJournal, RunKind};
use tokio_util::sync::CancellationToken;

use super::active;
use super::once::Once;
use crate::notices::Notice;
use crate::providers::{ModelOptions, Models};
use crate::teams::FrozenTeam;
use crate::tools::Tools;
use crate::{Error, ErrorKind, Fault, Result, Session, locks};

#[derive(Clone)]
pub struct Runner {
    pub session: Session,
    pub team: FrozenTeam,
    pub options: ModelOptions,
    pub models: Arc<Models>,
    /// Replace these to cap a search, or to answer tools from recordings.
    pub model: Arc<dyn Model>,
    pub tools: Arc<dyn Toolbox>,
}

/// What a run belongs to.
pub struct Place {
    pub kind: RunKind,
    /// The ticket, chat or eval that it is erased with.
    pub subject_id: String,
    /// A run at a key that was used before is that same run: it goes on where it stopped, or is already over.
    pub key: String,
}

/// A run that has ended or waits for a person.
pub struct Driven {
    pub run_id: String,
    pub state: RunState,
}

impl Runner {
    pub async fn new(session: &Session, team: FrozenTeam, options: ModelOptions) -> Result<Self> {
        let models = Arc::new(Models::load(session, &options).await?);
        let tools = Arc::new(Tools::load(session, &team).await?);
        Ok(Self { session: session.clone(), team, options, model: models.clone(), models, tools })
    }

    /// The plain start of a run, for the caller to add to.
    pub fn start(&self, agent: &str, input: String) -> RunStart {
        let max_turns = self.team.team.max_turns.unwrap_or(DEFAULT_MAX_TURNS);
        RunStart { agent: agent.to_owned(), input, max_turns, facts: self.session.facts(), ..RunStart::default() }
    }

    pub async fn run(&self, place: Place, start: RunStart, cancel: &CancellationToken) -> Result<Driven> {
        self.drive(self.open(place).await?, Some(start), Vec::new(), cancel).await
    }

    /// For work that is done again after a restart: a finished run at this place is read rather than repeated, and only
    /// a cancelled one is begun anew. Fails with `cancelled` when `cancel` stops it.
    ///
    /// An eval's run is a rehearsal, and teams that would ask the same at one place share it.
    pub async fn run_step(&self, mut place: Place, start: RunStart, cancel: &CancellationToken) -> Result<Driven> {
        let mut _turn = None;
        if place.kind == RunKind::Eval {
            place.key = format!("{}:{}", place.key, self.fingerprint(&start));
            let name = hash(&[place.subject_id.as_bytes(), place.key.as_bytes()]);
            _turn = Some(locks::in_process(&self.session, name).await);
        }
        let mut round = 0;
        while !cancel.is_cancelled() {
            let key = format!("{}:{round}", place.key);
            let journal = self.open(Place { key, subject_id: place.subject_id.clone(), kind: place.kind }).await?;
            let driven = match place.kind {
                RunKind::Eval => self.rehearse(journal, Some(start.clone()), cancel).await?,
                _ => self.drive(journal, Some(start.clone()), Vec::new(), cancel).await?,
            };
            let was_cancelled = matches!(driven.state.outcome(), Some(Outcome::Failed(failure)) if failure.kind == FailureKind::Cancelled);
            if !was_cancelled {
                return Ok(driven);
            }
            round += 1;
        }
        Err(Error::new(ErrorKind::Cancelled, Fault::Cancelled))
    }

    pub async fn open(&self, place: Place) -> Result<RunJournal> {
        let run = NewRun {
            kind: place.kind,
            subject_id: place.subject_id,
            key: place.key,
            private: matches!(place.kind, RunKind::Chat | RunKind::Replay | RunKind::Summary),
            team_id: self.team.id.clone(),
            version: self.team.version,
            options: serde_json::to_value(&self.options).map_err(Error::internal)?,
        };
        Ok(self.session.store.open_run(run).await?)
    }

    pub async fn drive(
        &self,
        journal: RunJournal,
        start: Option<RunStart>,
        decisions: Vec<Decision>,
        cancel: &CancellationToken,
    ) -> Result<Driven> {
        let run_id = journal.run_id().to_owned();
        let is_watched = journal.kind() == RunKind::Chat;
        let journal = if is_watched { journal.showing(self.show_text(run_id.clone())) } else { journal };
        let active = active::enter(&self.session, &run_id, cancel);
        let tools = Once { runner: self, run: journal.described().clone() };
        let driver = Driver {
            team: &self.team.team,
            model: self.model.as_ref(),
            tools: &tools,
            journal: &journal,
            role: self.session.scope().role,
            cancel: &active.cancel,
            depth: 0,
        };
        let driven = driver.drive(start, decisions).await;
        let ended = driven.as_ref().is_ok_and(|state| state.outcome().is_some());
        let released = if ended { Ok(()) } else { journal.release().await };
        let state = driven?;
        released?;
        Ok(Driven { run_id, state })
    }

    fn show_text(&self, run_id: String) -> impl Fn(u64, Option<&str>) + Send + Sync + 'static {
        let session = self.session.clone();
        move |turn, text| {
            let run_id = run_id.clone();
            session.notify(match text {
                Some(text) => Notice::Delta { run_id, turn, text: text.to_owned() },
                None => Notice::DeltaReset { run_id },
            });
        }
    }
}
