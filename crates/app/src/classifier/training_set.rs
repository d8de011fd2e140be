//! What a team teaches the classifier by itself: its categories, their definitions and their examples.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use baton_engine::team::{Category, Team};
use baton_learn::{Calibration, Example, floats, gist, overruled};
use baton_runtime::teams::digest;
use baton_store::learning::StoredExample;

use crate::text::ticket_text;

const DEFAULT_PRECISION: f64 = 0.98;
/// A history of this size shows whether the team works with the default categories at all.
const TELLING_HISTORY: usize = 50;
/// So many of the newest tickets can overrule a shipped example.
const MOST_OVERRULING: usize = 1_000;
/// A category with this many confirmed tickets needs no guesses, and until then each stands for the second number.
const ENOUGH_CONFIRMED: usize = 30;
const GUESSES_A_CONFIRMATION: usize = 5;

/// Model-written messages for the default categories, one a line.
const SHIPPED: [(&str, &str); 5] = [
    ("complaint", include_str!("../../assets/examples/complaint.txt")),
    ("logistics", include_str!("../../assets/examples/logistics.txt")),
    ("other", include_str!("../../assets/examples/other.txt")),
    ("product_question", include_str!("../../assets/examples/product_question.txt")),
    ("refund", include_str!("../../assets/examples/refund.txt")),
];

fn shipped(category: &str) -> Option<&'static str> {
    SHIPPED.iter().find(|(id, _)| *id == category).map(|(_, lines)| *lines)
}

/// One of the categories that a new team has.
pub(crate) fn is_starter(category: &str) -> bool {
    shipped(category).is_some()
}

pub(super) fn precision_target(team: &Team) -> f64 {
    team.triage.as_ref().and_then(|triage| triage.auto_route.as_ref()).map_or(DEFAULT_PRECISION, |auto| auto.precision)
}

/// How many confirmations routing needs, before there are any.
pub(crate) fn first_estimate(team: &Team) -> Option<usize> {
    Calibration::default().confirmations_needed(precision_target(team))
}

/// Whether the classifier of one team would say just what the other's says.
pub(crate) fn teach_the_same(a: &Team, b: &Team) -> bool {
    TrainingSet::of(a).key() == TrainingSet::of(b).key() && precision_target(a) == precision_target(b)
}

#[derive(Clone, Debug)]
pub(super) struct TrainingSet {
    /// Each category's own texts.
    texts: BTreeMap<String, Vec<String>>,
    /// The examples among them.
    written: BTreeSet<String>,
    pub for_people: Vec<String>,
}

impl TrainingSet {
    pub fn of(team: &Team) -> Self {
        let categories = || team.triage.iter().flat_map(|triage| &triage.categories);
        let texts = |id: &str, category: &Category| {
            let name = category.name.clone().unwrap_or_else(|| id.replace('_', " "));
            [name].into_iter().chain(category.definition.clone()).chain(category.examples.clone()).collect()
        };
        Self {
            texts: categories().map(|(id, category)| (id.clone(), texts(id, category))).collect(),
            written: categories().flat_map(|(_, category)| category.examples.clone()).collect(),
            for_people: team
                .triage
                .iter()
                .flat_map(|triage| triage.categories.keys().filter(|id| triage.needs_person(id)))
                .cloned()
                .collect(),
        }
    }

    /// Equal for team versions that differ only in what the classifier does not learn from.
    pub fn key(&self) -> String {
        digest(&format!("{self:?}"))
    }

    /// `None` if the team has no such category any more.
    pub fn taught(&self, stored: StoredExample) -> Option<Example> {
        self.texts.contains_key(&stored.category).then(|| Example {
            confirmed: !stored.guessed,
            imported: stored.imported || stored.guessed,
            vector: stored.vector.as_deref().map(floats::from_bytes),
            ..Example::confirmed(stored.id, ticket_text(&stored.subject, &stored.body), stored.category)
        })
    }

    /// The starter categories that a team, whose tickets mostly have others, has never given. A shop's examples would
    /// only draw tickets away from those.
    pub fn unused(&self, taught: &[Example]) -> Vec<String> {
        let taught: Vec<&Example> = taught.iter().filter(|example| example.confirmed).collect();
        let usual = taught.iter().filter(|example| is_starter(&example.label)).count();
        let is_shop = taught.len() < TELLING_HISTORY || usual * 2 >= taught.len();
        let used: HashSet<&String> = taught.into_iter().map(|example| &example.label).collect();
        self.texts.keys().filter(|id| !is_shop && is_starter(id) && !used.contains(id)).cloned().collect()
    }

    pub fn examples(&self, unused: &[String]) -> Vec<Example> {
        let mut examples = Vec::new();
        for (id, own) in &self.texts {
            let lines = shipped(id).filter(|_| !unused.contains(id)).unwrap_or_default().lines();
            let texts = lines.chain(own.iter().map(String::as_str)).filter(|text| !text.trim().is_empty());
            examples.extend(texts.map(|text| Example { id: digest(&gist(text)), ..Example::shipped(text, id) }));
        }
        examples
    }

    /// Drops the shipped examples whose requests the shop files elsewhere: by what it wrote, or in a category of its own.
    pub fn without_overruled(&self, mut examples: Vec<Example>) -> Vec<Example> {
        let lines: HashSet<(&str, &str)> =
            SHIPPED.iter().flat_map(|(id, lines)| lines.lines().map(move |line| (*id, line))).collect();
        let is_shipped = |example: &Example| !is_stored(example) && lines.contains(&(&*example.label, &*example.text));
        let is_own = |example: &&Example| !is_starter(&example.label) || self.written.contains(&example.text);
        let (stored, written): (Vec<&Example>, _) = examples.iter().filter(is_own).partition(|one| is_stored(one));
        let own = [&written, &stored[stored.len().saturating_sub(MOST_OVERRULING)..]].concat();
        let shipped: Vec<&Example> = examples.iter().filter(|example| is_shipped(example)).collect();
        let mut verdicts = overruled(&shipped, &own).into_iter();
        examples.retain(|example| !(is_shipped(example) && verdicts.next() == Some(true)));
        examples
    }
}

/// Otherwise it comes with the team.
pub(super) fn is_stored(example: &Example) -> bool {
    example.confirmed || example.imported
}

/// Confirmations take the place of their category's guesses, the oldest and least typical first.
pub(super) fn without_outgrown_guesses(mut taught: Vec<Example>) -> Vec<Example> {
    let mut counts = HashMap::<String, (usize, usize)>::new();
    for example in &taught {
        let (confirmed, guessed) = counts.entry(example.label.clone()).or_default();
        *(if example.confirmed { confirmed } else { guessed }) += 1;
    }
    taught.retain(|example| {
        let Some((confirmed, guessed)) = counts.get_mut(&example.label).filter(|_| !example.confirmed) else {
            return true;
        };
        let room = ENOUGH_CONFIRMED.saturating_sub(*confirmed);
        *guessed -= 1;
        *confirmed == 0 || *guessed < room * GUESSES_A_CONFIRMATION
    });
    taught
}
