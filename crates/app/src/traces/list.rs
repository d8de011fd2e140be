//! The list of runs.

use baton_runtime::teams;
use baton_store::runs::{RunFilter, RunSummary};
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::{Result, Session};

#[derive(Serialize, TS, JsonSchema)]
pub struct RunRow {
    #[serde(flatten)]
    pub run: RunSummary,
    /// The last agent's name in the run's own team.
    pub agent_name: String,
    /// How its input begins.
    pub opening: String,
}

pub(crate) async fn list(session: &Session, filter: RunFilter) -> Result<Vec<RunRow>> {
    let runs = session.store.runs(filter).await?;
    let openings = session.store.run_openings(&runs).await?;
    let mut rows = Vec::new();
    for (run, opening) in runs.into_iter().zip(openings) {
        let team = teams::load(session, &run.team_id, run.version).await?.team;
        rows.push(RunRow { agent_name: team.agent_name(&run.agent).to_owned(), opening, run });
    }
    Ok(rows)
}
