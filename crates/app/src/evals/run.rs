//! Planning an eval, saying what it would cost, and running what is left of it.

use std::collections::HashMap;
use std::sync::Mutex;

use baton_runtime::jobs::{self, Progress};
use baton_runtime::providers::{ModelOptions, Models};
use baton_runtime::teams::{self, FrozenTeam, TeamChoice};
use baton_runtime::{locked, locks};
use baton_store::evals::{EvalTarget, Split};
use baton_store::hash;
use futures::{StreamExt, TryStreamExt, stream};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::checks::CheckKind;
use super::subject::{Subject, TrialResult};
use super::{CaseBody, EvalCase};
use crate::triage::{DEFAULT_CONCURRENCY, steps};
use crate::{Error, ErrorKind, Fault, Result, Session};

pub const DEFAULT_REPEATS: u32 = 3;
const BYTES_PER_TOKEN: u64 = 3;
const ANSWER_TOKENS: u64 = 80;

#[derive(Clone, Deserialize, TS, JsonSchema)]
pub struct SideChoice {
    pub team: TeamChoice,
    pub options: ModelOptions,
}

#[derive(Clone, Deserialize, TS, JsonSchema)]
pub struct EvalRequest {
    pub dataset_id: String,
    /// The candidate, and for a comparison what it is held against.
    pub sides: Vec<SideChoice>,
    /// All cases when absent.
    pub split: Option<Split>,
    pub repeats: u32,
    pub max_cost: Option<f64>,
    pub concurrency: Option<usize>,
}

#[derive(Clone, Serialize, Deserialize, TS, JsonSchema)]
pub struct EvalSide {
    pub team_id: String,
    pub version: Option<i64>,
    pub options: ModelOptions,
}

#[derive(Clone, Serialize, Deserialize, TS, JsonSchema)]
pub struct EvalPlan {
    pub sides: Vec<EvalSide>,
    pub split: Option<Split>,
    pub repeats: u32,
    pub max_cost: Option<f64>,
    pub concurrency: usize,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct EvalEstimate {
    pub cases: usize,
    /// One for each case, side and repeat, and one for each judge. Tools and handoffs add to them.
    pub requests: u64,
    pub tokens: u64,
    /// Unknown where a model has no price.
    pub cost: Option<f64>,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct EvalResume {
    pub id: String,
    /// Also try again the trials that ended in a provider's error.
    pub errors: bool,
    /// In place of the cap that it stopped at.
    pub max_cost: Option<f64>,
}

async fn chosen(session: &Session, request: &EvalRequest) -> Result<(Vec<EvalCase>, Vec<FrozenTeam>)> {
    let mut cases: Vec<EvalCase> = session.store.cases(&request.dataset_id, None).await?;
    cases.retain(|case| request.split.is_none_or(|split| case.split == split));
    if cases.is_empty() || !(1..=2).contains(&request.sides.len()) || !(1..=100).contains(&request.repeats) {
        return Err(Error::bad_input(Fault::EvalIncomplete));
    }
    let mut teams = Vec::new();
    for side in &request.sides {
        teams.push(teams::freeze(session, &side.team).await?);
    }
    Ok((cases, teams))
}

pub(crate) async fn estimate(session: &Session, request: EvalRequest) -> Result<EvalEstimate> {
    let (cases, teams) = chosen(session, &request).await?;
    let target = session.store.dataset(&request.dataset_id).await?.target;
    let mut estimate = EvalEstimate { cases: cases.len(), requests: 0, tokens: 0, cost: Some(0.0) };
    for (FrozenTeam { team, .. }, side) in teams.iter().zip(&request.sides) {
        let models = Models::load(session, &side.options).await?;
        let step = team.triage.as_ref().and_then(|triage| steps::classify(triage, "English", &[]));
        let (agent, briefing) = match &target {
            EvalTarget::Triage => step.map(|step| (step.agent, step.briefing.len())).unzip(),
            EvalTarget::Team => (team.entry.clone(), None),
            EvalTarget::Agent { id } => (Some(id.clone()), None),
        };
        let Some(agent) = agent.and_then(|id| team.agents.get(&id)).filter(|_| models.has_provider()) else { continue };
        let calls = |body: &CaseBody| 1 + body.checks.iter().filter(|check| check.kind == CheckKind::Judge).count();
        let total = |each: &dyn Fn(&CaseBody) -> usize| {
            cases.iter().map(|case| each(&case.body) as u64).sum::<u64>() * u64::from(request.repeats)
        };
        let requests = total(&calls);
        let input_tokens =
            total(&|body| calls(body) * (agent.instructions.len() + briefing.unwrap_or(0) + body.text.len()))
                / BYTES_PER_TOKEN;
        let usage =
            baton_engine::model::Usage { input_tokens, output_tokens: requests * ANSWER_TOKENS, ..Default::default() };
        estimate.requests += requests;
        estimate.tokens += usage.input_tokens + usage.output_tokens;
        estimate.cost = estimate.cost.zip(models.price(&agent.targets()[0])).map(|(sum, price)| sum + price.of(&usage));
    }
    Ok(estimate)
}

/// Writes the eval down, and returns its id.
pub async fn plan(session: &Session, request: EvalRequest) -> Result<String> {
    session.require(baton_engine::team::Role::Engineer)?;
    if request.max_cost.is_some() && estimate(session, request.clone()).await?.cost.is_none() {
        return Err(Error::bad_input(Fault::CapWithoutPrice));
    }
    let (cases, teams) = chosen(session, &request).await?;
    let side = |(team, side): (FrozenTeam, SideChoice)| EvalSide {
        team_id: team.id,
        version: team.version,
        options: side.options,
    };
    let sides: Vec<EvalSide> = teams.into_iter().zip(request.sides).map(side).collect();
    // The sides take turns, so that a provider's bad minute or a cap falls on both alike.
    let each = (0..request.repeats).flat_map(|_| 0..sides.len() as u8);
    let trials = cases.iter().flat_map(|case| each.clone().map(|side| (case.id.clone(), side))).collect();
    let concurrency = request.concurrency.unwrap_or(DEFAULT_CONCURRENCY).max(1);
    let plan =
        EvalPlan { sides, split: request.split, repeats: request.repeats, max_cost: request.max_cost, concurrency };
    Ok(session.store.add_eval(request.dataset_id, json!(plan), trials).await?)
}

pub(crate) async fn start(session: &Session, request: EvalRequest) -> Result<String> {
    let id = plan(session, request).await?;
    in_background(session, id.clone());
    Ok(id)
}

pub(crate) async fn resume(session: &Session, EvalResume { id, errors, max_cost }: EvalResume) -> Result<()> {
    let (eval, _) = session.store.eval::<EvalPlan, TrialResult>(&id).await?;
    session.store.reopen_eval(id.clone(), json!(EvalPlan { max_cost, ..eval.plan }), errors).await?;
    in_background(session, id);
    Ok(())
}

fn in_background(session: &Session, id: String) {
    jobs::start(session, "eval", async move |session, progress| carry_out(&session, &id, &progress).await);
}

/// Runs the trials that have no result, until they are done, cancelled or at the cap.
pub async fn carry_out(session: &Session, id: &str, progress: &Progress) -> Result<()> {
    carry_out_with(session, id, progress, |_| ()).await
}

pub(super) async fn carry_out_with(
    session: &Session,
    id: &str,
    progress: &Progress,
    adjust: impl Fn(&mut Subject),
) -> Result<()> {
    let store = &session.store;
    let _turn = locks::in_process(session, hash(&[id.as_bytes()])).await;
    let (eval, mut trials) = store.eval::<EvalPlan, TrialResult>(id).await?;
    let cases = store.cases(&eval.dataset_id, Some(id)).await?;
    let target = store.dataset(&eval.dataset_id).await?.target;
    let mut subjects: Vec<Subject> = Vec::new();
    for side in &eval.plan.sides {
        let team = teams::load(session, &side.team_id, side.version).await?;
        let mut subject = Subject::new(session, team, side.options.clone(), target.clone(), &cases).await?;
        adjust(&mut subject);
        subjects.push(subject);
    }
    let cases: HashMap<&str, &EvalCase> = cases.iter().map(|case| (case.id.as_str(), case)).collect();
    let spent = Mutex::new(trials.iter().filter_map(|trial| trial.result.as_ref()?.usage.cost).sum::<f64>());
    trials.retain(|trial| trial.result.is_none());
    progress.expect_more(trials.len());
    let may_go_on = || !progress.cancel.is_cancelled() && eval.plan.max_cost.is_none_or(|cap| *locked(&spent) < cap);
    let subjects = &subjects;
    let cases = &cases;
    let spent = &spent;
    let tried = stream::iter(trials).map(Ok).try_for_each_concurrent(eval.plan.concurrency, |trial| async move {
        let Some(case) = cases.get(trial.case_id.as_str()).filter(|_| may_go_on()) else { return Ok(()) };
        let subject = &subjects[usize::from(trial.side)];
        let key = format!("{}:{}", trial.id, trial.tries);
        let result = match subject.try_case(case, &key, &progress.cancel).await {
            Err(error) if error.is(ErrorKind::Cancelled) => return Ok(()),
            result => result?,
        };
        *locked(spent) += result.usage.cost.unwrap_or_default();
        store.record_trial(trial.id, result).await?;
        progress.advance(1);
        Ok(())
    });
    tried.await
}
