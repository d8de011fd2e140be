//! Planning an eval, and running what is left of it.

use std::collections::HashMap;
use std::sync::Mutex;

use baton_engine::team::ModelTarget;
use baton_runtime::jobs::{self, Progress};
use baton_runtime::providers::{ModelOptions, Models};
use baton_runtime::teams::{self, FrozenTeam, TeamChoice};
use baton_runtime::{locked, locks};
use baton_store::evals::{EvalTarget, Split};
use baton_store::hash;
use baton_store::runs::RunKind;
use futures::{StreamExt, TryStreamExt, stream};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::EvalCase;
use super::answers::Task;
use super::corrections::current_cases;
use super::subject::{Subject, TrialResult, on_model};
use crate::triage::{DEFAULT_CONCURRENCY, require_comparable};
use crate::{Error, ErrorKind, Fault, Result, Session};

pub use super::estimate::EvalEstimate;

pub const DEFAULT_REPEATS: u32 = 3;
const MOST_SIDES: usize = 4;

#[derive(Clone, Deserialize, TS, JsonSchema)]
pub struct SideChoice {
    pub team: TeamChoice,
    pub options: ModelOptions,
}

#[derive(Clone, Deserialize, TS, JsonSchema)]
pub struct EvalRequest {
    pub dataset_id: String,
    /// The candidate, and for a comparison what it is held against: up to four in all.
    pub sides: Vec<SideChoice>,
    /// All cases when absent.
    pub split: Option<Split>,
    pub repeats: u32,
    pub max_cost: Option<f64>,
    pub concurrency: Option<usize>,
}

#[derive(Clone, Deserialize, TS, JsonSchema)]
pub struct EvalOnModels {
    #[serde(flatten)]
    pub request: EvalRequest,
    /// For each side, the provider and model that its agents use in place of their own.
    #[ts(optional)]
    pub models: Option<Vec<Option<ModelTarget>>>,
}

impl From<EvalRequest> for EvalOnModels {
    fn from(request: EvalRequest) -> Self {
        Self { request, models: None }
    }
}

#[derive(Clone, Serialize, Deserialize, TS, JsonSchema)]
pub struct EvalSide {
    pub team_id: String,
    pub version: Option<i64>,
    pub options: ModelOptions,
    /// In place of its agents' own.
    #[serde(default)]
    pub model: Option<ModelTarget>,
}

#[derive(Clone, Serialize, Deserialize, TS, JsonSchema)]
pub struct EvalPlan {
    pub sides: Vec<EvalSide>,
    pub split: Option<Split>,
    pub repeats: u32,
    pub max_cost: Option<f64>,
    pub concurrency: usize,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct EvalResume {
    pub id: String,
    /// Also try again the trials that ended in a provider's error.
    pub errors: bool,
    /// In place of the cap that it stopped at.
    pub max_cost: Option<f64>,
}

/// A request that has been checked.
pub(super) struct Chosen {
    pub cases: Vec<EvalCase>,
    pub target: EvalTarget,
    /// Each with its team on its model.
    pub sides: Vec<(EvalSide, FrozenTeam)>,
}

pub(super) async fn chosen(session: &Session, EvalOnModels { request, models }: &EvalOnModels) -> Result<Chosen> {
    let target = session.store.dataset(&request.dataset_id).await?.target;
    let mut cases = current_cases(session, &request.dataset_id).await?;
    cases.retain(|case| request.split.is_none_or(|split| case.split == split));
    if cases.is_empty() || !(1..=MOST_SIDES).contains(&request.sides.len()) || !(1..=100).contains(&request.repeats) {
        return Err(Error::bad_input(Fault::EvalIncomplete));
    }
    // Default models that differ are what is being compared, so they hold for an agent with a model of its own too.
    let compares_models = request.sides.iter().any(|side| side.options.model != request.sides[0].options.model);
    let mut sides = Vec::new();
    for (at, SideChoice { team, options }) in request.sides.iter().enumerate() {
        let team = teams::freeze(session, team).await?;
        let is_told =
            matches!(Task::of(&team.team, &target)?, Task::Draft(_) | Task::Step(RunKind::Extract | RunKind::Route, _));
        if is_told && cases.iter().any(|case| case.body.is_only_about_category()) {
            return Err(Error::bad_input(Fault::OnlyGivenCategory));
        }
        let mut options = options.clone();
        let of_options =
            options.model.take_if(|_| compares_models).map(|name| ModelTarget { provider: None, model: Some(name) });
        let model = models.iter().flatten().nth(at).cloned().flatten().or(of_options);
        let changed = on_model(&team, model.as_ref(), &target);
        sides.push((EvalSide { team_id: team.id, version: team.version, options, model }, changed));
    }
    let chosen = Chosen { cases, target, sides };
    chosen.require_runnable(session).await?;
    Ok(chosen)
}

impl Chosen {
    /// Sides that differ only in what cannot run would seem to be equal.
    async fn require_runnable(&self, session: &Session) -> Result<()> {
        let models = Models::load(session, &ModelOptions::default()).await?;
        let chosen = || self.sides.iter().filter_map(|(side, _)| side.model.as_ref());
        if models.has_provider() {
            return chosen().find_map(|model| models.flaw(model)).map_or(Ok(()), |flaw| Err(Error::bad_input(flaw)));
        }
        if chosen().next().is_some() || self.sides.len() > 1 && self.target != EvalTarget::Triage {
            return Err(Error::bad_input(Fault::AgentsCannotRun));
        }
        for pair in self.sides.windows(2) {
            require_comparable(session, &pair[0].1.team, &pair[1].1.team).await?;
        }
        Ok(())
    }
}

/// Writes the eval down, and returns its id.
pub async fn plan(session: &Session, request: impl Into<EvalOnModels>) -> Result<String> {
    session.require(baton_engine::team::Role::Engineer)?;
    let asked = request.into();
    let chosen = chosen(session, &asked).await?;
    let request = asked.request;
    if request.max_cost.is_some() && chosen.estimate(session, request.repeats).await?.cost.is_none() {
        return Err(Error::bad_input(Fault::CapWithoutPrice));
    }
    let sides: Vec<EvalSide> = chosen.sides.into_iter().map(|(side, _)| side).collect();
    // The sides take turns, so that a provider's bad minute or a cap falls on all alike.
    let each = (0..request.repeats).flat_map(|_| 0..sides.len() as u8);
    let trials = chosen.cases.iter().flat_map(|case| each.clone().map(|side| (case.id.clone(), side))).collect();
    let concurrency = request.concurrency.unwrap_or(DEFAULT_CONCURRENCY).max(1);
    let plan =
        EvalPlan { sides, split: request.split, repeats: request.repeats, max_cost: request.max_cost, concurrency };
    Ok(session.store.add_eval(request.dataset_id, json!(plan), trials).await?)
}

pub(crate) async fn start(session: &Session, request: EvalOnModels) -> Result<String> {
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
    let _among_servers = locks::turn_if_shared(session, id, "eval").await?;
    let (eval, trials) = store.eval::<EvalPlan, TrialResult>(id).await?;
    let cases = store.cases(&eval.dataset_id, Some(id)).await?;
    let target = store.dataset(&eval.dataset_id).await?.target;
    let mut subjects: Vec<Subject> = Vec::new();
    for side in &eval.plan.sides {
        let team = teams::load(session, &side.team_id, side.version).await?;
        let as_written = Subject::new(session, team.clone(), side.options.clone(), target.clone(), &cases).await?;
        let mut subject = as_written.with_team(on_model(&team, side.model.as_ref(), &target));
        adjust(&mut subject);
        subjects.push(subject);
    }
    let cases: HashMap<&str, &EvalCase> = cases.iter().map(|case| (case.id.as_str(), case)).collect();
    let spent = Mutex::new(trials.iter().filter_map(|trial| trial.result.as_ref()?.usage.cost).sum::<f64>());
    // One repeat of a case has one key on every side, so sides that would ask the same get the same answer.
    let mut repeats: HashMap<(String, u8), u32> = HashMap::new();
    let keyed = trials.into_iter().map(|trial| {
        let repeat = repeats.entry((trial.case_id.clone(), trial.side)).or_default();
        *repeat += 1;
        (format!("{id}:{repeat}:{}", trial.tries), trial)
    });
    let trials: Vec<_> = keyed.filter(|(_, trial)| trial.result.is_none()).collect();
    progress.expect_more(trials.len());
    let may_go_on = || !progress.cancel.is_cancelled() && eval.plan.max_cost.is_none_or(|cap| *locked(&spent) < cap);
    let subjects = &subjects;
    let cases = &cases;
    let spent = &spent;
    let tried =
        stream::iter(trials).map(Ok).try_for_each_concurrent(eval.plan.concurrency, |(key, trial)| async move {
            let Some(case) = cases.get(trial.case_id.as_str()).filter(|_| may_go_on()) else { return Ok(()) };
            let subject = &subjects[usize::from(trial.side)];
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
