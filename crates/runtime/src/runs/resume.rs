//! Going on with a run that waits for a person or whose process died, and ending one.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use baton_engine::event::{Decision, Pending};
use baton_engine::run::{Journal, RunState};
use baton_store::runs::{RunKind, RunStatus, RunSummary};
use futures::future::BoxFuture;
use schemars::JsonSchema;
use serde::Deserialize;
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

use super::{Driven, RunReport, Runner, active};
use crate::input::ById;
use crate::tools::Tools;
use crate::{Error, ErrorKind, Fault, Result, Runtime, Session, locked, teams};

/// How long another process may take to stop a run.
const STOP_PATIENCE: Duration = Duration::from_secs(5);
const STOP_POLL: Duration = Duration::from_millis(50);

#[derive(Deserialize, TS, JsonSchema)]
pub struct RunResume {
    pub id: String,
    /// Absent to go on with a run whose process died.
    pub approve: Option<bool>,
    /// The one question that the decision answers; otherwise it covers all that are open.
    pub call: Option<String>,
}

/// A run that went on after the work that started it had stopped waiting.
pub struct Resumed {
    pub runner: Runner,
    pub run: RunSummary,
    pub driven: Driven,
    /// It came to its own end: it neither waits again nor was stopped.
    pub ended: bool,
}

type Listener = for<'a> fn(&'a Resumed) -> BoxFuture<'a, Result<()>>;

#[derive(Default)]
struct Listeners(Mutex<Vec<Listener>>);

/// For a feature that has to take up the result of its runs. It hears of every resumed run.
pub fn after_resume(runtime: &Runtime, listener: Listener) {
    locked(&runtime.shared::<Listeners>().0).push(listener);
}

pub async fn resume(session: &Session, resume: RunResume) -> Result<RunReport> {
    resume_until(session, resume, &CancellationToken::new()).await
}

pub async fn resume_until(session: &Session, resume: RunResume, cancel: &CancellationToken) -> Result<RunReport> {
    let (run, _) = session.store.run(&resume.id).await?;
    let runner = runner_for(session, &run, cancel.is_cancelled()).await?;
    let journal = session.store.claim_run(&run).await?;
    // Read under the lease, so that of two decisions only the first finds its question open.
    let open = RunState::fold(&journal.load().await?).pending();
    let answered = match answered_questions(open, &resume) {
        Ok(answered) => answered,
        Err(refusal) => {
            journal.release().await?;
            return Err(refusal);
        }
    };
    let approved = resume.approve == Some(true);
    let by = &session.scope().user_id;
    let decisions = answered.into_iter().map(|pending| Decision { id: pending.id, approved, by: by.clone() }).collect();
    let driven = runner.drive(journal, None, decisions, cancel).await?;
    let ended = driven.state.outcome().is_some() && !cancel.is_cancelled();
    let resumed = Resumed { runner, run, driven, ended };
    let listeners = locked(&session.shared::<Listeners>().0).clone();
    for listener in listeners {
        listener(&resumed).await?;
    }
    Ok(RunReport::of(resumed.driven, &resumed.runner.team.team))
}

async fn runner_for(session: &Session, run: &RunSummary, only_to_end: bool) -> Result<Runner> {
    // Going on here would run real tools where recordings were promised.
    let rehearsal = matches!(run.kind, RunKind::Eval | RunKind::Replay) && !only_to_end;
    if rehearsal || run.parent_id.is_some() {
        return Err(Error::new(ErrorKind::NotResumable, Fault::NotResumable));
    }
    let team = teams::load(session, &run.team_id, run.version).await?;
    let options = serde_json::from_value(run.options.clone()).unwrap_or_default();
    if only_to_end {
        return Runner::rehearsing(session, team, options).await;
    }
    let mut runner = Runner::new(session, team, options).await?;
    if run.kind == RunKind::Draft {
        runner.tools = Arc::new(Tools::load(session, &runner.team).await?.for_customer());
    }
    Ok(runner)
}

fn answered_questions(mut open: Vec<Pending>, resume: &RunResume) -> Result<Vec<Pending>> {
    if resume.approve.is_none() {
        return Ok(Vec::new());
    }
    let ids: Vec<String> = open.iter().map(|pending| pending.id.clone()).collect();
    open.retain(|pending| resume.call.as_ref().is_none_or(|call| *call == pending.id));
    if !open.is_empty() {
        return Ok(open);
    }
    let fault = match ids.as_slice() {
        [] => Fault::NothingToDecide,
        _ => Fault::CallNotWaiting { ids: ids.join(", ") },
    };
    Err(Error::new(ErrorKind::AlreadyDecided, fault))
}

/// Stops a run that this process or another on a shared database drives, or ends one that is parked.
pub async fn cancel(session: &Session, ById { id }: ById) -> Result<()> {
    let asked_at = Instant::now();
    let may_yet_stop = || session.store.database().is_shared() && asked_at.elapsed() < STOP_PATIENCE;
    loop {
        match stop_or_end(session, id.clone()).await {
            Err(error) if error.is(ErrorKind::Busy) && may_yet_stop() => tokio::time::sleep(STOP_POLL).await,
            ended => return ended,
        }
    }
}

async fn stop_or_end(session: &Session, id: String) -> Result<()> {
    let (run, _) = session.store.run(&id).await?;
    if active::stop(session, &id) || matches!(run.status, RunStatus::Completed | RunStatus::Failed) {
        return Ok(());
    }
    let cancelled = CancellationToken::new();
    cancelled.cancel();
    resume_until(session, RunResume { id, approve: None, call: None }, &cancelled).await.map(drop)
}
