//! One run's journal, under a lease that every append checks.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use async_trait::async_trait;
use baton_engine::event::{Entry, Event};
use baton_engine::run::{Journal, JournalError, RunState};
use serde_json::Value;

use super::append::{Append, Progress};
use super::{RunKind, RunStatus, RunSummary, entries};
use crate::{Error, Result, Store, new_id};

#[derive(Clone, Debug)]
pub struct NewRun {
    pub kind: RunKind,
    /// The ticket, chat or eval that it belongs to and is erased with.
    pub subject_id: String,
    /// Its place in the subject. Opening the same key again gives the same run.
    pub key: String,
    pub private: bool,
    pub team_id: String,
    pub version: Option<i64>,
    /// What a resume must know to go on in the same way.
    pub options: Value,
}

/// Takes the number of replies in the journal, and more of the next one.
type ShowText = Box<dyn Fn(u64, Option<&str>) + Send + Sync>;

pub struct RunJournal {
    store: Store,
    id: String,
    run: NewRun,
    parent_id: Option<String>,
    /// The row is written with the first events, which saves a commit.
    has_row: AtomicBool,
    replies: AtomicU64,
    show: Option<ShowText>,
}

impl Store {
    /// The journal of the run at that key, new or not.
    pub async fn open_run(&self, run: NewRun) -> Result<RunJournal> {
        self.open_inside(run, None).await
    }

    /// Takes over a run that no live process drives.
    pub async fn claim_run(&self, run: &RunSummary) -> Result<RunJournal> {
        let RunSummary { kind, subject_id, key, private, team_id, version, options, .. } = run.clone();
        let described = NewRun { kind, subject_id, key, private, team_id, version, options };
        self.claim(run.run_id.clone(), described, run.parent_id.clone()).await
    }

    async fn open_inside(&self, run: NewRun, parent_id: Option<String>) -> Result<RunJournal> {
        let place = [run.subject_id.clone(), run.key.clone()];
        let sql = "SELECT id FROM runs WHERE subject_id = ?1 AND key = ?2";
        let known = self.read(move |db, _| db.find_value(sql, place)).await?;
        match known {
            Some(id) => self.claim(id, run, parent_id).await,
            None => RunJournal::hold(self, new_id(), run, parent_id, false),
        }
    }

    async fn claim(&self, id: String, run: NewRun, parent_id: Option<String>) -> Result<RunJournal> {
        let journal = RunJournal::hold(self, id.clone(), run, parent_id, true)?;
        let store = self.clone();
        self.write(&[], move |tx, scope| {
            let status = store.visible_run(tx, scope, &id)?.status;
            if matches!(status, RunStatus::Completed | RunStatus::Failed) {
                return Ok(());
            }
            let database = store.database();
            let driver: Option<String> = tx.value("SELECT driver FROM runs WHERE id = ?1", [&id])?;
            if driver.is_some_and(|driver| !driver.starts_with(database.process_id()) && database.is_alive(&driver)) {
                return Err(Error::Busy("run"));
            }
            tx.run("UPDATE runs SET driver = ?2 WHERE id = ?1", [id, database.lease_name()?])
        })
        .await?;
        Ok(journal)
    }
}

impl RunJournal {
    fn hold(store: &Store, id: String, run: NewRun, parent_id: Option<String>, has_row: bool) -> Result<Self> {
        if !store.database().driving().insert(id.clone()) {
            return Err(Error::Busy("run"));
        }
        Ok(Self { store: store.clone(), id, run, parent_id, has_row: has_row.into(), replies: 0.into(), show: None })
    }

    pub fn kind(&self) -> RunKind {
        self.run.kind
    }

    pub fn described(&self) -> &NewRun {
        &self.run
    }

    /// Begins with events of another run. What they did is counted and audited there, and not again here.
    pub async fn carry_over(&self, entries: Vec<Entry>) -> Result<()> {
        let state = RunState::fold(&entries);
        self.write(entries, &state, false).await
    }

    /// Sends streamed text to `show`.
    pub fn showing(mut self, show: impl Fn(u64, Option<&str>) + Send + Sync + 'static) -> Self {
        self.show = Some(Box::new(show));
        self
    }

    async fn write(&self, entries: Vec<Entry>, state: &RunState, are_new: bool) -> Result<()> {
        let has_row = self.has_row.load(Ordering::Acquire);
        let append = Append {
            run_id: self.id.clone(),
            database: self.store.database().clone(),
            first: (!has_row).then(|| self.run.clone()),
            parent_id: self.parent_id.clone(),
            entries,
            are_new,
            progress: Progress::of(state),
        };
        let topics: &[&str] = if self.run.kind == RunKind::Chat { &["runs", "chats"] } else { &["runs"] };
        self.store.write(topics, move |tx, scope| append.write(tx, scope)).await?;
        self.has_row.store(true, Ordering::Release);
        self.replies.store(state.own_usage().requests, Ordering::Relaxed);
        Ok(())
    }

    /// Gives up the lease of a run that has not ended, so that another process can go on with it.
    pub async fn release(&self) -> Result<()> {
        let lease = [self.id.clone(), self.store.database().process_id().to_owned()];
        let sql = "UPDATE runs SET driver = NULL WHERE id = ?1 AND instr(driver, ?2) = 1";
        self.store.write(&["runs", "chats"], move |tx, _| tx.run(sql, lease)).await
    }
}

#[async_trait]
impl Journal for RunJournal {
    fn run_id(&self) -> &str {
        &self.id
    }

    async fn load(&self) -> std::result::Result<Vec<Entry>, JournalError> {
        if !self.has_row.load(Ordering::Acquire) {
            return Ok(Vec::new());
        }
        let id = self.id.clone();
        let stored = self.store.read(move |db, _| entries(db, &id)).await?;
        let replies = stored.iter().filter(|entry| matches!(entry.event, Event::ModelReplied { .. })).count();
        self.replies.store(replies as u64, Ordering::Relaxed);
        Ok(stored)
    }

    async fn append(&self, entries: Vec<Entry>, state: &RunState) -> std::result::Result<(), JournalError> {
        Ok(self.write(entries, state, true).await?)
    }

    async fn child(&self, key: &str) -> std::result::Result<Box<dyn Journal>, JournalError> {
        // An inner run is reached only through its parent, so the parent's lease covers it.
        let run = NewRun { key: format!("{}/{key}", self.id), ..self.run.clone() };
        let place = [run.subject_id.clone(), run.key.clone()];
        let sql = "UPDATE runs SET driver = NULL WHERE subject_id = ?1 AND key = ?2";
        self.store.write(&[], move |tx, _| tx.run(sql, place)).await?;
        Ok(Box::new(self.store.open_inside(run, Some(self.id.clone())).await?))
    }

    fn show(&self, text: Option<&str>) {
        if let Some(show) = &self.show {
            show(self.replies.load(Ordering::Relaxed), text);
        }
    }
}

impl Drop for RunJournal {
    fn drop(&mut self) {
        self.store.database().driving().remove(&self.id);
    }
}
