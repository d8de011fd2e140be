//! One case's way through the model steps. After one has failed, no other is tried.

use baton_engine::event::{Failure, FailureKind, Outcome, RunStart};
use baton_engine::model::Usage;
use baton_engine::template::TicketFacts;
use baton_runtime::runs::{Place, Runner};
use baton_store::runs::RunKind;
use baton_store::tickets::Fields;
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use super::Case;
use super::steps::Step;
use crate::text::shortened;
use crate::{Fault, Result};

pub(super) struct ModelSteps<'a> {
    runner: Option<&'a Runner>,
    pub case: &'a Case,
    cancel: &'a CancellationToken,
    /// Each step that was asked, with the id of its run.
    pub runs: Vec<(RunKind, String)>,
    pub usage: Usage,
    pub failure: Option<Failure>,
    /// A step waits for an approval.
    pub parked: bool,
}

impl<'a> ModelSteps<'a> {
    /// Without a runner, no step is asked.
    pub fn new(runner: Option<&'a Runner>, case: &'a Case, cancel: &'a CancellationToken) -> Self {
        Self { runner, case, cancel, runs: Vec::new(), usage: Usage::default(), failure: None, parked: false }
    }

    /// A step has failed or waits for a person.
    pub fn is_stopped(&self) -> bool {
        self.failure.is_some() || self.parked
    }

    /// The step's answer. `None` if the team has no such step, or if it failed or waits for a person.
    pub async fn ask(
        &mut self,
        step: impl FnOnce() -> Option<Step>,
        category: &str,
        fields: &Fields,
        quotes: &[String],
    ) -> Result<Option<Value>> {
        let Some(runner) = self.runner.filter(|_| !self.is_stopped()) else { return Ok(None) };
        let Some(step) = step() else { return Ok(None) };
        let case = self.case;
        let kind = step.kind;
        let mut start = RunStart {
            photos: case.photos.clone(),
            is_brief: true,
            quotes: quotes.to_vec(),
            ..step.start(runner, shortened(case.text()))
        };
        start.facts.ticket = TicketFacts { body: shortened(case.body.clone()), ..case.facts(category, fields) };
        let subject_id = case.subject_id.clone();
        let place = if case.rehearsal {
            Place { kind: RunKind::Eval, subject_id, key: format!("{}:{kind:?}", case.key) }
        } else {
            Place { kind, subject_id, key: format!("{}:{}:{kind:?}:{category}", case.key, &runner.team.id[..8]) }
        };
        let declared = start.output_schema.as_ref().map(|schema| schema["properties"].clone()).unwrap_or_default();
        let driven = runner.run_step(place, start, self.cancel).await?;
        self.usage += driven.state.usage();
        self.runs.push((kind, driven.run_id));
        match driven.state.outcome() {
            Some(Outcome::Completed { output: Value::Object(said) }) => {
                return Ok(Some(said.clone().into_iter().filter(|(key, _)| declared.get(key).is_some()).collect()));
            }
            Some(Outcome::Completed { .. }) => {
                self.failure = Some(Failure::new(FailureKind::InvalidOutput, Fault::EndedOnToolResult));
            }
            Some(Outcome::Failed(failure)) => self.failure = Some(failure.clone()),
            None => self.parked = true,
        }
        Ok(None)
    }
}
