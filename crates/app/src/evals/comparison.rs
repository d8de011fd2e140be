//! Two sides on the same cases: what one fixed and broke, and what the cases could not show.

use std::collections::{BTreeMap, BTreeSet};

use baton_engine::team::Team;
use baton_learn::stats::{self, Outcome};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::changes::PlacedPart;
use super::checks::CheckKind;
use super::figures::mean_cost;
use super::report::{CaseOutcome, SideOutcome};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum EvalVerdict {
    Better,
    Worse,
    Inconclusive,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct EvalComparison {
    pub fixed: usize,
    pub broken: usize,
    /// The cases that both sides answered. All else here is of those.
    pub compared: usize,
    /// The others: a provider failed, or the eval stopped before them.
    pub not_compared: usize,
    /// Those of them that the candidate did not answer and the other side did not fail.
    pub may_have_broken: usize,
    pub p: f64,
    pub verdict: EvalVerdict,
    /// If inconclusive: how many more cases would show a difference of this size.
    pub more_cases: Option<usize>,
    /// The candidate's cost a case less the other's, with its interval.
    pub extra_cost: Option<(f64, f64, f64)>,
    /// Each expected category in which a case was fixed or broken, the most broken first.
    pub by_category: Vec<CategoryChange>,
    /// Where cases keep their category and change a part that they do not check.
    pub unchecked: Vec<UncheckedMove>,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct UncheckedMove {
    pub part: PlacedPart,
    pub from: Option<String>,
    pub to: Option<String>,
    pub cases: usize,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct CategoryChange {
    pub id: String,
    pub compared: usize,
    pub fixed: usize,
    pub broken: usize,
}

/// A case's expected category, and whether the candidate and the other side passed it.
pub(super) type Pair<'a> = (Option<&'a String>, (bool, bool));

const FIXED: (bool, bool) = (true, false);
const BROKEN: (bool, bool) = (false, true);

pub(super) fn compared(pairs: &[Pair], not_compared: usize) -> EvalComparison {
    let mut categories: BTreeMap<&String, CategoryChange> = BTreeMap::new();
    for (id, pair) in pairs.iter().filter_map(|(id, pair)| Some(((*id)?, *pair))) {
        let change =
            categories.entry(id).or_insert(CategoryChange { id: id.clone(), compared: 0, fixed: 0, broken: 0 });
        change.compared += 1;
        change.fixed += usize::from(pair == FIXED);
        change.broken += usize::from(pair == BROKEN);
    }
    let mut by_category = Vec::from_iter(categories.into_values().filter(|change| change.fixed + change.broken > 0));
    by_category.sort_by_key(|change| std::cmp::Reverse(change.broken));

    let [fixed, broken] = [FIXED, BROKEN].map(|wanted| pairs.iter().filter(|(_, pair)| *pair == wanted).count());
    let found = stats::compare(fixed, broken, pairs.len());
    let verdict = match found.outcome {
        Outcome::Better => EvalVerdict::Better,
        Outcome::Worse => EvalVerdict::Worse,
        Outcome::Inconclusive => EvalVerdict::Inconclusive,
    };
    EvalComparison {
        fixed,
        broken,
        compared: pairs.len(),
        not_compared,
        may_have_broken: 0,
        unchecked: Vec::new(),
        p: found.p,
        verdict,
        more_cases: found.more_cases,
        extra_cost: None,
        by_category,
    }
}

/// The side at `candidate` against the one at `other`.
pub(super) fn comparison(outcomes: &[CaseOutcome], candidate: usize, other: usize) -> EvalComparison {
    let mut pairs = Vec::new();
    let mut costs = Vec::new();
    let mut moves: BTreeMap<_, usize> = BTreeMap::new();
    let mut may_have_broken = 0;
    for outcome in outcomes {
        let [candidate, other] = [candidate, other].map(|side| &outcome.sides[side]);
        may_have_broken += usize::from(candidate.passed.is_none() && other.passed != Some(false));
        let Some(pair) = candidate.passed.zip(other.passed) else { continue };
        let [to, from] = [candidate, other].map(|side| side.answers().find_map(|result| result.placement.as_ref()));
        if let Some((from, to)) = from.zip(to).filter(|(from, to)| from.category == to.category) {
            for (part, kind) in [(PlacedPart::Queue, CheckKind::Queue), (PlacedPart::Priority, CheckKind::Priority)] {
                if part.of(from) != part.of(to) && outcome.case.body.wanted(kind).is_none() {
                    *moves.entry((part, part.of(from), part.of(to))).or_default() += 1;
                }
            }
        }
        pairs.push((outcome.expected.as_ref(), pair));
        costs.push(mean_cost(candidate.answers()).zip(mean_cost(other.answers())));
    }
    let extra = costs.into_iter().collect::<Option<Vec<_>>>().and_then(|costs| stats::paired_bootstrap(&costs, 0));
    let extra_cost = extra.map(|extra| (extra.estimate, extra.low, extra.high));
    let unchecked =
        moves.into_iter().map(|((part, from, to), cases)| UncheckedMove { part, from, to, cases }).collect();
    EvalComparison { extra_cost, may_have_broken, unchecked, ..compared(&pairs, outcomes.len() - pairs.len()) }
}

/// The names of the agents that the candidate changes, and that none of the cases came to.
pub(super) fn untested(outcomes: &[CaseOutcome], candidate: &Team, other: &Team) -> Vec<String> {
    let results = || outcomes.iter().flat_map(|outcome| &outcome.sides[..1]).flat_map(SideOutcome::results);
    // A result from before format 17 does not say who was asked.
    if results().any(|result| result.own_usage.is_none()) {
        return Vec::new();
    }
    let asked: BTreeSet<&String> = results().flat_map(|result| &result.agents).collect();
    let is_changed = |id: &str| candidate.part([id]) != other.part([id]);
    let unasked = candidate.agents.keys().filter(|id| !asked.contains(id) && is_changed(id));
    unasked.map(|id| candidate.agent_name(id).to_owned()).collect()
}
