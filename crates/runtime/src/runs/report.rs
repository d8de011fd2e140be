//! Where a run stands when its driver stops: the last line of `baton run --json`.

use baton_engine::event::{Failure, Outcome, Pending};
use baton_engine::model::Usage;
use baton_engine::team::Team;
use baton_store::runs::RunStatus;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::Driven;

#[derive(Serialize, TS, JsonSchema)]
pub struct RunReport {
    pub run_id: String,
    pub status: RunStatus,
    pub final_output: Option<Value>,
    pub last_agent: String,
    pub pending: Vec<Pending>,
    pub usage: Usage,
    pub error: Option<Failure>,
}

impl RunReport {
    pub fn of(Driven { run_id, state }: Driven, team: &Team) -> Self {
        let (final_output, error) = match state.outcome().cloned() {
            Some(Outcome::Completed { output }) => (Some(output), None),
            Some(Outcome::Failed(failure)) => (None, Some(failure)),
            None => (None, None),
        };
        Self {
            run_id,
            status: RunStatus::of(&state),
            final_output,
            last_agent: team.agent_name(state.agent()).to_owned(),
            pending: state.pending(),
            usage: state.usage(),
            error,
        }
    }
}
