//! What an eval would cost.

use baton_engine::model::Usage;
use baton_engine::team::ModelTarget;
use baton_runtime::providers::Models;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::answers::{Task, needed_for};
use super::checks::CheckKind;
use super::run::{Chosen, EvalOnModels, chosen};
use crate::knowledge::drafter;
use crate::triage::TriageRules;
use crate::{Result, Session};

const BYTES_PER_TOKEN: u64 = 3;
const ANSWER_TOKENS: u64 = 80;

#[derive(Serialize, TS, JsonSchema)]
pub struct EvalEstimate {
    pub cases: usize,
    /// One for each step and judge of each case, side and repeat. Tools add to them, and shared answers save some.
    pub requests: u64,
    pub tokens: u64,
    /// Unknown where a model has no price.
    pub cost: Option<f64>,
}

pub(crate) async fn estimate(session: &Session, request: EvalOnModels) -> Result<EvalEstimate> {
    chosen(session, &request).await?.estimate(session, request.request.repeats).await
}

impl Chosen {
    pub(super) async fn estimate(&self, session: &Session, repeats: u32) -> Result<EvalEstimate> {
        let mut estimate = EvalEstimate { cases: self.cases.len(), requests: 0, tokens: 0, cost: Some(0.0) };
        for (side, frozen) in &self.sides {
            let team = &frozen.team;
            let models = Models::load(session, &side.options).await?;
            let steps = drafter::example_steps(session, team);
            let task = Task::of(team, &self.target)?;
            let rules = TriageRules::at_desk(session, frozen).await.ok();
            for body in self.cases.iter().map(|case| &case.body).filter(|_| models.has_provider()) {
                let asked: Vec<String> = match (task, rules.clone()) {
                    (Task::Triage, Some(rules)) => {
                        needed_for(rules, body, None).triage.step_agents().map(Into::into).collect()
                    }
                    _ => Vec::from_iter(task.agent().map(Into::into)),
                };
                let agents = asked.iter().filter_map(|id| team.agents.get_key_value(id)).map(|(id, agent)| {
                    let briefing = steps.iter().find(|step| step.agent == *id).map_or(0, |step| step.briefing.len());
                    (agent.instructions.len() + briefing, agent.targets().swap_remove(0))
                });
                let judges = body.checks.iter().filter(|check| check.kind == CheckKind::Judge);
                let length = body.text.len() + body.history.iter().map(|turn| turn.content.len()).sum::<usize>();
                for (told, model) in agents.chain(judges.map(|check| (check.value.len(), ModelTarget::default()))) {
                    let requests = u64::from(repeats);
                    let input_tokens = requests * (told + length) as u64 / BYTES_PER_TOKEN;
                    let usage = Usage { input_tokens, output_tokens: requests * ANSWER_TOKENS, ..Usage::default() };
                    estimate.requests += requests;
                    estimate.tokens += usage.input_tokens + usage.output_tokens;
                    estimate.cost = estimate.cost.zip(models.price(&model)).map(|(sum, price)| sum + price.of(&usage));
                }
            }
        }
        Ok(estimate)
    }
}
