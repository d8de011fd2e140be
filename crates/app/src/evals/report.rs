//! What an eval showed. Repeats are combined within a case first: thirty cases run three times are thirty cases.

use std::collections::{BTreeSet, HashMap};

use baton_learn::stats;
use baton_runtime::input::ById;
use baton_runtime::teams;
use baton_store::evals::Trial;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::EvalCase;
use super::checks::CheckKind;
use super::comparison::{comparison, untested};
use super::figures::figures;
use super::run::EvalPlan;
use super::subject::TrialResult;
use crate::rate::Rate;
use crate::text::category_ids;
use crate::{Result, Session};

pub use super::comparison::{EvalComparison, EvalVerdict};
pub use super::figures::{CategoryScore, SideFigures};

const EVALS_LISTED: usize = 30;

#[derive(Serialize, TS, JsonSchema)]
pub struct EvalSummary {
    pub id: String,
    pub dataset_id: String,
    pub created_at: i64,
    pub plan: EvalPlan,
    pub cases: usize,
    /// Trials without a result.
    pub left: usize,
    pub sides: Vec<SideFigures>,
    /// Of the first side with the second, where there are just two.
    pub comparison: Option<EvalComparison>,
    /// Of each later side with the first.
    pub against_first: Vec<EvalComparison>,
    /// The agents that differ between the first two sides' teams, and that no case came to.
    pub untested: Vec<String>,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct EvalReport {
    #[serde(flatten)]
    pub summary: EvalSummary,
    pub outcomes: Vec<CaseOutcome>,
    /// Each model whose provider now answers with another snapshot: its name, the old snapshot and the new.
    pub new_snapshots: Vec<(String, String, String)>,
    /// How often the judges said what staff said, with Cohen's kappa.
    pub judge_agreement: Option<(Rate, Option<f64>)>,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct CaseOutcome {
    pub case: EvalCase,
    pub expected: Option<String>,
    pub sides: Vec<SideOutcome>,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct SideOutcome {
    /// By the majority of its repeats. Absent while none has an answer.
    pub passed: Option<bool>,
    pub flaky: bool,
    pub category: Option<String>,
    pub trials: Vec<ShownTrial>,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct ShownTrial {
    pub id: i64,
    pub staff_label: Option<bool>,
    pub result: TrialResult,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct TrialLabel {
    pub id: i64,
    pub good: Option<bool>,
}

impl SideOutcome {
    fn of(trials: Vec<ShownTrial>) -> Self {
        let answers: Vec<&TrialResult> =
            trials.iter().map(|trial| &trial.result).filter(|result| result.error.is_none()).collect();
        let passes: Vec<bool> = answers.iter().map(|result| result.passed).collect();
        let passed = (!passes.is_empty()).then(|| stats::majority(&passes));
        let telling = || answers.iter().filter(|result| Some(result.passed) == passed).map(|result| &result.category);
        let category =
            telling().max_by_key(|category| telling().filter(|other| other == category).count()).cloned().flatten();
        Self { passed, flaky: passes.contains(&true) && passes.contains(&false), category, trials }
    }

    pub(super) fn results(&self) -> impl Iterator<Item = &TrialResult> + Clone {
        self.trials.iter().map(|trial| &trial.result)
    }

    /// Without those that ended in a provider's error.
    pub(super) fn answers(&self) -> impl Iterator<Item = &TrialResult> {
        self.results().filter(|result| result.error.is_none())
    }

    pub fn error(&self) -> Option<&str> {
        self.results().find_map(|result| result.error.as_deref())
    }
}

fn judge_agreement(outcomes: &[CaseOutcome]) -> Option<(Rate, Option<f64>)> {
    let pair = |trial: &ShownTrial| {
        let mut judged = trial.result.checks.iter().filter(|result| result.check.kind == CheckKind::Judge).peekable();
        judged.peek()?;
        Some((judged.all(|result| result.passed), trial.staff_label?))
    };
    let pairs: Vec<(bool, bool)> =
        outcomes.iter().flat_map(|outcome| &outcome.sides).flat_map(|side| &side.trials).filter_map(pair).collect();
    let agreed = pairs.iter().filter(|(judge, staff)| judge == staff).count();
    (!pairs.is_empty()).then(|| (Rate::new(agreed, pairs.len()), stats::cohens_kappa(&pairs)))
}

async fn summarise(session: &Session, id: &str) -> Result<(EvalSummary, Vec<CaseOutcome>)> {
    let (eval, trials) = session.store.eval::<EvalPlan, TrialResult>(id).await?;
    let left = trials.iter().filter(|trial| trial.result.is_none()).count();
    let sides = eval.plan.sides.len();
    let mut done: HashMap<(String, usize), Vec<ShownTrial>> = HashMap::new();
    for Trial { id, case_id, side, result, staff_label, .. } in trials {
        let shown = result.map(|result| ShownTrial { id, staff_label, result });
        done.entry((case_id, side.into())).or_default().extend(shown);
    }
    let team = teams::load(session, &eval.plan.sides[0].team_id, None).await?.team;
    let id_of = category_ids(&team.triage.clone().unwrap_or_default());
    let outcome = |case: EvalCase| {
        let label = case.body.wanted(CheckKind::Category);
        let sides =
            (0..sides).map(|side| SideOutcome::of(done.remove(&(case.id.clone(), side)).unwrap_or_default())).collect();
        CaseOutcome { expected: label.map(|label| id_of(label).unwrap_or_else(|| label.to_owned())), sides, case }
    };
    let outcomes: Vec<CaseOutcome> =
        session.store.cases(&eval.dataset_id, Some(id)).await?.into_iter().map(outcome).collect();
    let untested = match eval.plan.sides.get(1).filter(|_| left == 0) {
        Some(other) => untested(&outcomes, &team, &teams::load(session, &other.team_id, None).await?.team),
        None => Vec::new(),
    };
    let summary = EvalSummary {
        untested,
        against_first: (1..sides).map(|side| comparison(&outcomes, side, 0)).collect(),
        id: eval.id,
        dataset_id: eval.dataset_id,
        created_at: eval.created_at,
        plan: eval.plan,
        cases: outcomes.len(),
        left,
        sides: (0..sides).map(|side| figures(&outcomes, side)).collect(),
        comparison: (sides == 2).then(|| comparison(&outcomes, 0, 1)),
    };
    Ok((summary, outcomes))
}

pub(crate) async fn get(session: &Session, ById { id }: ById) -> Result<EvalReport> {
    let (summary, outcomes) = summarise(session, &id).await?;
    let results = outcomes.iter().flat_map(|outcome| &outcome.sides).flat_map(SideOutcome::results);
    let used: BTreeSet<(String, String)> = results.flat_map(|result| result.snapshots.clone()).collect();
    let mut new_snapshots = Vec::new();
    for (model, old) in used {
        if let Some(new) = session.store.latest_snapshot(model.clone()).await?.filter(|new| *new != old) {
            new_snapshots.push((model, old, new));
        }
    }
    Ok(EvalReport { judge_agreement: judge_agreement(&outcomes), summary, outcomes, new_snapshots })
}

/// A dataset's newest evals.
pub(crate) async fn list(session: &Session, ById { id }: ById) -> Result<Vec<EvalSummary>> {
    session.store.dataset(&id).await?;
    let evals = session.store.evals::<EvalPlan>().await?;
    let mut summaries = Vec::new();
    for eval in evals.into_iter().filter(|eval| eval.dataset_id == id).take(EVALS_LISTED) {
        summaries.push(summarise(session, &eval.id).await?.0);
    }
    Ok(summaries)
}

/// The newest comparison of exactly this team text with the live version.
pub(crate) async fn latest_verdict(session: &Session, ById { id }: ById) -> Result<Option<EvalSummary>> {
    let live = teams::published(session).await?.id;
    let compares = |plan: &EvalPlan| match plan.sides.as_slice() {
        [new, old] => {
            new.team_id == id
                && old.team_id == live
                && new.options == old.options
                && new.model.is_none()
                && old.model.is_none()
        }
        _ => false,
    };
    match session.store.evals::<EvalPlan>().await?.into_iter().find(|eval| compares(&eval.plan)) {
        Some(eval) => Ok(Some(summarise(session, &eval.id).await?.0)),
        None => Ok(None),
    }
}

pub(crate) async fn label(session: &Session, TrialLabel { id, good }: TrialLabel) -> Result<()> {
    Ok(session.store.label_trial(id, good).await?)
}
