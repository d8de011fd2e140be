//! An agent of Baton's own that asks the model of one of the team's, so that text goes nowhere that it has not been.

use baton_engine::team::{Agent, FORMAT_VERSION, ModelSettings, Team};

/// A team of the one agent `id`. Without an agent `like`, it asks the default model.
pub(crate) fn helper_team(id: &str, instructions: &str, team: &Team, like: Option<&String>) -> Team {
    let like = like.and_then(|id| team.agents.get(id)).cloned().unwrap_or_default();
    let ModelSettings { timeout_s, reasoning_effort, extra_body, .. } = like.settings;
    let agent = Agent {
        instructions: instructions.into(),
        provider: like.provider,
        model: like.model,
        fallback: like.fallback,
        settings: ModelSettings { timeout_s, reasoning_effort, extra_body, ..ModelSettings::default() },
        ..Agent::default()
    };
    Team { version: FORMAT_VERSION, agents: [(id.to_owned(), agent)].into(), ..Team::default() }
}
