//! Reading runs: their list, and one as a waterfall with the runs inside it.

mod answering;
mod list;
mod spans;

use baton_engine::event::{Failure, Outcome, Pending};
use baton_engine::model::Usage;
use baton_engine::run::RunState;
use baton_engine::team::Team;
use baton_runtime::input::ById;
use baton_runtime::teams;
use baton_store::runs::RunSummary;
use futures::future::BoxFuture;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use self::spans::TraceSpan;
use crate::{Result, Session};

pub use answering::Answering;
pub use list::RunRow;
pub(crate) use list::list;

#[derive(Serialize, TS, JsonSchema)]
pub struct Trace {
    pub run: RunSummary,
    pub agent_name: String,
    pub input: String,
    /// Text, so that a long number keeps its digits in the window.
    pub output: Option<String>,
    pub failure: Option<Failure>,
    pub pending: Vec<Pending>,
    /// With the runs inside it.
    pub usage: Usage,
    pub spans: Vec<TraceSpan>,
}

pub(crate) async fn trace(session: &Session, ById { id }: ById) -> Result<Trace> {
    let (run, entries) = session.store.run(&id).await?;
    let team = teams::load(session, &run.team_id, run.version).await?.team;
    let state = RunState::fold(&entries);
    let (output, failure) = match state.outcome().cloned() {
        Some(Outcome::Completed { output: Value::String(text) }) => (Some(text), None),
        Some(Outcome::Completed { output }) => (Some(format!("{output:#}")), None),
        Some(Outcome::Failed(failure)) => (None, Some(failure)),
        None => (None, None),
    };
    Ok(Trace {
        agent_name: team.agent_name(state.agent()).to_owned(),
        input: state.start().input.clone(),
        output,
        failure,
        pending: state.pending(),
        usage: state.usage(),
        spans: nested_spans(session, &team, id, 0).await?,
        run,
    })
}

/// Each span, followed by the spans of the runs that it started.
fn nested_spans<'a>(
    session: &'a Session,
    team: &'a Team,
    run_id: String,
    depth: u32,
) -> BoxFuture<'a, Result<Vec<TraceSpan>>> {
    Box::pin(async move {
        let (run, entries) = session.store.run(&run_id).await?;
        let mut inner = session.store.inner_runs(&run).await?;
        inner.sort_by_key(|run| run.started_at);
        let mut nested = Vec::new();
        for span in spans::of_run(&run_id, team, &entries, depth) {
            let started = inner.iter().filter(|inner| span.started(&inner.key)).map(|inner| inner.run_id.clone());
            let started: Vec<String> = started.collect();
            nested.push(span);
            for id in started {
                nested.extend(nested_spans(session, team, id, depth + 1).await?);
            }
        }
        Ok(nested)
    })
}
