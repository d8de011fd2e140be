//! Telling whether two runs would be asked the same, so that a comparison does not take chance for a change.

use baton_engine::event::RunStart;
use serde_json::json;

use super::Runner;
use crate::teams::digest;

impl Runner {
    /// Equal for runs that differ in nothing that a model, a tool or a guardrail could notice.
    pub fn fingerprint(&self, start: &RunStart) -> String {
        let team = &self.team.team;
        let mut part = team.part(team.reached_from([start.agent.as_str()]));
        let mut destinations = Vec::new();
        for agent in part.agents.values_mut() {
            let targets = agent.targets();
            let resolved = targets.iter().map(|target| json!(self.models.destination(target).ok_or(target)));
            destinations.push(Vec::from_iter(resolved));
            (agent.provider, agent.model, agent.fallback) = Default::default();
        }
        digest(&json!([start, part, destinations, self.options.api]).to_string())
    }
}
