//! What an eval would cost.

use baton_engine::model::Usage;
use baton_runtime::providers::Models;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::CaseBody;
use super::answers::Task;
use super::checks::CheckKind;
use super::run::{Chosen, EvalOnModels, chosen};
use crate::knowledge::drafter;
use crate::{Result, Session};

const BYTES_PER_TOKEN: u64 = 3;
const ANSWER_TOKENS: u64 = 80;

#[derive(Serialize, TS, JsonSchema)]
pub struct EvalEstimate {
    pub cases: usize,
    /// One for each case, side and repeat, and one for each judge. Later steps, tools and handoffs add to them.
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
        let total = |each: &dyn Fn(&CaseBody) -> usize| {
            self.cases.iter().map(|case| each(&case.body) as u64).sum::<u64>() * u64::from(repeats)
        };
        let calls = |body: &CaseBody| 1 + body.checks.iter().filter(|check| check.kind == CheckKind::Judge).count();
        let length =
            |body: &CaseBody| body.text.len() + body.history.iter().map(|turn| turn.content.len()).sum::<usize>();
        for (side, frozen) in &self.sides {
            let team = &frozen.team;
            let models = Models::load(session, &side.options).await?;
            let id = Task::of(team, &self.target)?.agent().or_else(|| team.triage.as_ref()?.classify.as_deref());
            let Some(agent) = id.and_then(|id| team.agents.get(id)).filter(|_| models.has_provider()) else { continue };
            let step = drafter::example_steps(session, team).into_iter().find(|step| Some(step.agent.as_str()) == id);
            let told = agent.instructions.len() + step.map_or(0, |step| step.briefing.len());
            let requests = total(&calls);
            let input_tokens = total(&|body| calls(body) * (told + length(body))) / BYTES_PER_TOKEN;
            let usage = Usage { input_tokens, output_tokens: requests * ANSWER_TOKENS, ..Usage::default() };
            estimate.requests += requests;
            estimate.tokens += usage.input_tokens + usage.output_tokens;
            let price = models.price(&agent.targets()[0]);
            estimate.cost = estimate.cost.zip(price).map(|(sum, price)| sum + price.of(&usage));
        }
        Ok(estimate)
    }
}
