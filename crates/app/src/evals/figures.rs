//! What one side of an eval scored.

use std::collections::{BTreeMap, BTreeSet};

use baton_engine::model::Usage;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::report::{CaseOutcome, SideOutcome};
use super::subject::TrialResult;
use crate::rate::Rate;
use crate::traces::Answering;

#[derive(Serialize, TS, JsonSchema)]
pub struct SideFigures {
    /// Of the cases that got an answer.
    pub accuracy: Rate,
    pub flaky: usize,
    /// Cases in which a provider failed at least once.
    pub errors: usize,
    pub median_ms: i64,
    pub usage: Usage,
    /// Of one try at a case, without its judges. Unknown where a model has no price.
    pub mean_cost: Option<f64>,
    /// Those that answered.
    pub models: BTreeSet<Answering>,
    /// Cases that were decided with no model, and so say nothing about instructions or models.
    pub on_device: usize,
    pub categories: Vec<CategoryScore>,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct CategoryScore {
    pub id: String,
    pub precision: Rate,
    pub recall: Rate,
    pub f1: f64,
}

pub(super) fn figures(outcomes: &[CaseOutcome], side: usize) -> SideFigures {
    let own = || outcomes.iter().map(|outcome| &outcome.sides[side]);
    let count = |holds: &dyn Fn(&SideOutcome) -> bool| own().filter(|outcome| holds(outcome)).count();
    let answers = || own().flat_map(SideOutcome::answers);
    let mut times: Vec<i64> = answers().map(|result| result.latency_ms).collect();
    times.sort_unstable();
    let mut usage = Usage::default();
    own().flat_map(SideOutcome::results).for_each(|result| usage += result.usage);
    SideFigures {
        accuracy: Rate::new(count(&|own| own.passed == Some(true)), count(&|own| own.passed.is_some())),
        flaky: count(&|own| own.flaky),
        errors: count(&|own| own.error().is_some()),
        median_ms: times.get(times.len() / 2).copied().unwrap_or_default(),
        usage,
        mean_cost: mean_cost(answers()),
        models: answers().flat_map(|result| result.models.clone()).collect(),
        on_device: count(&|own| own.answers().any(|result| result.on_device || result.run_ids.is_empty())),
        categories: category_scores(outcomes, side),
    }
}

pub(super) fn mean_cost<'a>(answers: impl Iterator<Item = &'a TrialResult>) -> Option<f64> {
    let cost = |usage: Usage| usage.cost.or((usage.requests == 0).then_some(0.0));
    let costs: Vec<f64> =
        answers.map(|result| cost(result.own_usage.unwrap_or(result.usage))).collect::<Option<_>>()?;
    (!costs.is_empty()).then(|| costs.iter().sum::<f64>() / costs.len() as f64)
}

#[derive(Default)]
struct CategoryCounts {
    expected: usize,
    given: usize,
    correct: usize,
}

fn category_scores(outcomes: &[CaseOutcome], side: usize) -> Vec<CategoryScore> {
    let mut counts: BTreeMap<&String, CategoryCounts> = BTreeMap::new();
    for outcome in outcomes {
        let own = &outcome.sides[side];
        let Some(expected) = outcome.expected.as_ref().filter(|_| own.passed.is_some()) else { continue };
        counts.entry(expected).or_default().expected += 1;
        if let Some(given) = &own.category {
            let of_given = counts.entry(given).or_default();
            of_given.given += 1;
            of_given.correct += usize::from(given == expected);
        }
    }
    let score = |(id, CategoryCounts { expected, given, correct }): (&String, _)| CategoryScore {
        id: id.clone(),
        precision: Rate::new(correct, given),
        recall: Rate::new(correct, expected),
        f1: 2.0 * correct as f64 / (expected + given) as f64,
    };
    counts.into_iter().map(score).collect()
}
