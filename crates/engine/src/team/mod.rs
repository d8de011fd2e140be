//! A team: agents, their tools and guardrails, and how tickets are triaged. One YAML file holds it all.

mod agent;
mod check;
mod file;
mod guardrail;
mod reach;
mod rewrite;
mod tool;
mod triage;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use agent::{Agent, FilteredHandoff, Handoff, HistoryFilter, ModelSettings, ModelTarget};
pub use check::TeamProblem;
pub use file::{InvalidTeam, line_of};
pub use guardrail::{Guardrail, GuardrailAction, GuardrailKind};
pub use tool::{KnowledgeAudience, Role, Tool, ToolKind};
pub use triage::{AutoRoute, Category, FieldDefinition, FieldType, Priority, Rule, RuleCondition, Triage};

use crate::is_default;

pub const FORMAT_VERSION: u32 = 1;
pub const DEFAULT_MAX_TURNS: u32 = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Team {
    pub version: u32,
    /// The agent a chat starts with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub entry: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub max_turns: Option<u32>,
    /// What any instruction can name as `vars.NAME`. Each is text as it is written, so `0800` keeps its zero.
    #[serde(default, skip_serializing_if = "is_default")]
    pub vars: IndexMap<String, String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub agents: IndexMap<String, Agent>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tools: IndexMap<String, Tool>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub guardrails: IndexMap<String, Guardrail>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub triage: Option<Triage>,
}

impl Team {
    /// The name people and models know an agent by.
    pub fn agent_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.agents.get(id).and_then(|agent| agent.name.as_deref()).unwrap_or(id)
    }

    /// An agent's handoffs with their tool names: from the display name as the SDK makes them, and from the id where
    /// that name would be illegible, too long or shared.
    pub fn handoff_tools<'a>(&self, agent: &'a Agent) -> Vec<(String, &'a Handoff)> {
        let name_of = |handoff: &Handoff| transfer_name(self.agent_name(handoff.target()));
        let by_name: Vec<String> = agent.handoffs.iter().map(name_of).collect();
        let mut named: Vec<(String, &Handoff)> = Vec::new();
        for (handoff, name) in agent.handoffs.iter().zip(&by_name) {
            let is_legible = self.agent_name(handoff.target()).is_ascii();
            let is_shared = by_name.iter().filter(|other| *other == name).count() > 1;
            let base = if is_legible && !is_shared { name.clone() } else { transfer_name(handoff.target()) };
            let is_taken = |name: &String| agent.tools.contains(name) || named.iter().any(|(taken, _)| taken == name);
            let mut name = base.clone();
            let mut copy = 1;
            while is_taken(&name) {
                copy += 1;
                name = format!("{base}_{copy}");
            }
            named.push((name, handoff));
        }
        named
    }
}

fn transfer_name(name: &str) -> String {
    // Tool names may have 64 characters: this leaves room for the prefix and a counter.
    let legal = name.chars().take(48).map(|c| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '_' });
    format!("transfer_to_{}", legal.collect::<String>())
}
