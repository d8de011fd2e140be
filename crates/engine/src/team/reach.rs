//! Which parts of a team a run can come to use.

use indexmap::IndexSet;

use super::{Agent, Team};

impl Team {
    /// The agents that this one starts runs of: as its tools, and as judges of its guardrails.
    pub fn inner_agents<'a>(&'a self, agent: &'a Agent) -> impl Iterator<Item = &'a str> {
        let as_tools = agent.tools.iter().filter_map(|tool| self.tools.get(tool)?.agent.as_deref());
        as_tools.chain(self.guardrails_of(agent).filter_map(|id| self.guardrails.get(id)?.agent.as_deref()))
    }

    /// These agents, and all that can come to speak in their runs.
    pub fn reached_from<'a>(&'a self, starters: impl IntoIterator<Item = &'a str>) -> IndexSet<&'a str> {
        let mut reached = IndexSet::new();
        let mut unvisited = Vec::from_iter(starters);
        while let Some(id) = unvisited.pop() {
            let Some(agent) = self.agents.get(id).filter(|_| reached.insert(id)) else { continue };
            unvisited.extend(self.inner_agents(agent).chain(agent.handoffs.iter().map(|handoff| handoff.target())));
        }
        reached
    }

    /// These agents with their own tools, guardrails and variables, and nothing else.
    pub fn part<'a>(&'a self, ids: impl IntoIterator<Item = &'a str>) -> Self {
        let mut part = Self { version: self.version, max_turns: self.max_turns, ..Self::default() };
        for (id, agent) in ids.into_iter().filter_map(|id| self.agents.get_key_value(id)) {
            let tools = agent.tools.iter().filter_map(|id| Some((id.clone(), self.tools.get(id)?.clone())));
            let guardrails =
                self.guardrails_of(agent).filter_map(|id| Some((id.clone(), self.guardrails.get(id)?.clone())));
            part.tools.extend(tools);
            part.guardrails.extend(guardrails);
            part.agents.insert(id.clone(), agent.clone());
            if agent.instructions.contains("vars") {
                let is_whole = agent.instructions.split("vars").skip(1).any(|rest| !rest.starts_with('.'));
                let named = self.vars.iter().filter(|(name, _)| is_whole || agent.instructions.contains(*name));
                part.vars.extend(named.map(|(name, value)| (name.clone(), value.clone())));
            }
        }
        part
    }

    fn guardrails_of<'a>(&'a self, agent: &'a Agent) -> impl Iterator<Item = &'a String> {
        let on_results =
            agent.tools.iter().filter_map(|id| self.tools.get(id)).flat_map(|tool| &tool.output_guardrails);
        agent.input_guardrails.iter().chain(&agent.output_guardrails).chain(on_results)
    }
}
