//! What the models said about a text, and for how long that is reused.

use baton_engine::event::output_text;
use baton_engine::now_ms;
use baton_runtime::providers::settings::CachePolicy;
use baton_runtime::runs::Runner;
use baton_store::hash;
use baton_store::tickets::{Fields, Hash};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::routing::Destination;

const HOUR_MS: i64 = 60 * 60 * 1000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Answers {
    pub category: String,
    /// With when it was given. Absent where the on-device classifier chose the category.
    pub reason: Option<(String, i64)>,
    /// What the classifier's own schema asked for besides.
    pub own_keys: Map<String, Value>,
    pub extracted: Option<Value>,
    pub routed: Option<Destination>,
    /// When the extractor or the router was last asked.
    pub detailed_at: i64,
}

impl Answers {
    /// The extractor's, if it wrote one.
    pub fn summary(&self) -> Option<&str> {
        let summary = self.extracted.as_ref()?["summary"].as_str();
        summary.filter(|text| !text.trim().is_empty())
    }

    /// What the later steps said, if it was about this category.
    pub fn details_of(self, category: String) -> Self {
        let kept = if self.category == category { self } else { Self::default() };
        Self { category, reason: None, own_keys: Map::new(), ..kept }
    }

    /// Adds what the agents' own schemas asked for. A category's field of the same name comes first.
    pub fn add_own_keys(&self, fields: &mut Fields) {
        let extracted =
            self.extracted.iter().filter_map(Value::as_object).flatten().filter(|(key, _)| *key != "summary");
        let routed = self.routed.iter().flat_map(|routed| &routed.own_keys);
        for (key, value) in self.own_keys.iter().chain(extracted).chain(routed) {
            fields.entry(key.clone()).or_insert_with(|| (!value.is_null()).then(|| output_text(value)));
        }
    }

    pub fn still_fresh(mut self, policy: CachePolicy) -> Self {
        self.reason = self.reason.filter(|(_, at)| now_ms() - at < i64::from(policy.category_days) * 24 * HOUR_MS);
        if now_ms() - self.detailed_at >= i64::from(policy.details_hours) * HOUR_MS {
            self.extracted = None;
            self.routed = None;
        }
        self
    }
}

/// All but the text that an answer depends on. The sender, the user and the date count only where instructions use them.
pub(super) fn context(runner: &Runner, sender: Option<&str>) -> Hash {
    let agents = || runner.team.team.agents.values();
    let templates = || agents().map(|agent| &agent.instructions).filter(|text| text.contains('{'));
    let uses = |name: &str| templates().any(|text| text.contains(name));
    let scope = runner.session.scope();
    let parts = json!([
        runner.team.id,
        runner.models.destination(&Default::default()),
        scope.language,
        uses("sender").then_some(sender),
        uses("user").then_some(&scope.user_id),
        uses("date").then(|| runner.session.facts().date),
    ]);
    hash(&[parts.to_string().as_bytes()])
}
