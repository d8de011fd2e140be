//! "Try again from here": a new run that shares another's first events and goes on with the draft.

use baton_engine::event::{Entry, Event};
use baton_engine::model::Usage;
use baton_engine::now_ms;
use baton_engine::run::{Journal, RunState};
use baton_store::new_id;
use baton_store::runs::RunKind;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

use super::{Place, Runner, recordings};
use crate::teams::{self, TeamChoice};
use crate::{Error, ErrorKind, Fault, Result, Session};

#[derive(Deserialize, TS, JsonSchema)]
pub struct RunReplay {
    pub id: String,
    /// The place in that run's journal of the model request to make again.
    pub seq: usize,
}

/// The new run's id. It goes on in the background.
pub async fn replay(session: &Session, RunReplay { id, seq }: RunReplay) -> Result<String> {
    let (original, entries) = session.store.run(&id).await?;
    let is_request = |entry: &Entry| matches!(entry.event, Event::ModelReplied { .. } | Event::AttemptFailed { .. });
    if !entries.get(seq).is_some_and(is_request) {
        return Err(baton_store::Error::NotFound("model request").into());
    }
    let shared: Vec<Entry> = entries.into_iter().take(seq).filter_map(copied).collect();
    let state = RunState::fold(&shared);
    let draft = teams::freeze(session, &TeamChoice::Draft).await?;
    if !draft.team.agents.contains_key(state.agent()) {
        let gone = Fault::AgentGone { agent: state.agent().to_owned() };
        return Err(Error::new(ErrorKind::AgentGone, gone).with("agent", state.agent()));
    }
    let runner = Runner::rehearsing(session, draft, Default::default()).await?;
    let runner = runner.answering_from(recordings(session, &original).await?);
    let journal = runner.open(Place { kind: RunKind::Replay, subject_id: original.subject_id, key: new_id() }).await?;
    journal.carry_over(shared).await?;
    let run_id = journal.run_id().to_owned();
    tokio::spawn(async move {
        if let Err(error) = runner.rehearse(journal, None, &CancellationToken::new()).await {
            tracing::warn!(%error, "a replay stopped");
        }
    });
    Ok(run_id)
}

/// An event as a replay or a retry keeps it: it took no time and no tokens, and no request was sent for it.
pub(super) fn copied(Entry { mut event, .. }: Entry) -> Option<Entry> {
    let at = now_ms();
    match &mut event {
        Event::AttemptFailed { .. } => return None,
        Event::ModelReplied { started_at, reply } => {
            *started_at = at;
            reply.dialect = Value::Null;
            reply.usage = Usage { cost: Some(0.0), ..Usage::default() };
        }
        Event::InputChecked(screening) => screening.usage = Usage::default(),
        Event::ToolFinished(result) => result.usage = Usage::default(),
        _ => {}
    }
    Some(Entry { at, event })
}
