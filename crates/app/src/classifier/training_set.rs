//! What a team teaches the classifier by itself: its categories, their definitions and their examples.

use std::collections::{BTreeMap, HashSet};

use baton_engine::team::{Category, Team};
use baton_learn::{Example, floats};
use baton_runtime::teams::digest;
use baton_store::learning::StoredExample;

use crate::text::ticket_text;

const DEFAULT_PRECISION: f64 = 0.98;
/// A history of this size shows whether the team works with the default categories at all.
const TELLING_HISTORY: usize = 50;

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

pub(super) fn precision_target(team: &Team) -> f64 {
    team.triage.as_ref().and_then(|triage| triage.auto_route.as_ref()).map_or(DEFAULT_PRECISION, |auto| auto.precision)
}

/// Whether the classifier of one team would say just what the other's says.
pub(crate) fn teach_the_same(a: &Team, b: &Team) -> bool {
    TrainingSet::of(a).key() == TrainingSet::of(b).key() && precision_target(a) == precision_target(b)
}

#[derive(Clone, Debug)]
pub(super) struct TrainingSet {
    /// Each category's own texts.
    texts: BTreeMap<String, Vec<String>>,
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
    pub fn confirmed(&self, stored: StoredExample) -> Option<Example> {
        self.texts.contains_key(&stored.category).then(|| Example {
            imported: stored.imported,
            vector: stored.vector.as_deref().map(floats::from_bytes),
            ..Example::confirmed(stored.id, ticket_text(&stored.subject, &stored.body), stored.category)
        })
    }

    /// In a team whose tickets mostly have other categories, a shop's examples would only draw tickets away from those.
    pub fn examples(&self, confirmed: &[Example]) -> Vec<Example> {
        let usual = confirmed.iter().filter(|example| shipped(&example.label).is_some()).count();
        let is_shop = confirmed.len() < TELLING_HISTORY || usual * 2 >= confirmed.len();
        let used: HashSet<&String> = confirmed.iter().map(|example| &example.label).collect();
        let mut examples = Vec::new();
        for (id, own) in &self.texts {
            let lines = shipped(id).filter(|_| is_shop || used.contains(id)).unwrap_or_default().lines();
            let texts = lines.chain(own.iter().map(String::as_str)).filter(|text| !text.trim().is_empty());
            examples.extend(texts.map(|text| Example { id: digest(text), ..Example::shipped(text, id) }));
        }
        examples
    }
}
