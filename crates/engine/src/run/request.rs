//! The request that a run's state calls for. Pure, so a trace can show each one without storing it.

use serde_json::{Value, json};

use super::RunState;
use crate::fault::Fault;
use crate::model::{Request, ToolOffer};
use crate::team::{Agent, Team};
use crate::{schema, template};

pub fn next_request(team: &Team, state: &RunState) -> Result<Request, Fault> {
    let agent = team.agents.get(&state.agent).ok_or_else(|| Fault::NoSuchAgent { agent: state.agent.clone() })?;
    let mut instructions = template::fill_in_with(&agent.instructions, &state.start.facts, &team.vars)?;
    if let Some(briefing) = &state.start.briefing {
        instructions = format!("{}\n\n{briefing}", instructions.trim_end()).trim_start().to_owned();
    }
    let tools = offers(team, agent);
    let mut settings = agent.settings.clone();
    // A forced choice that stayed forced would make the agent call tools for ever.
    if tools.is_empty() || state.agents_that_called.contains(&state.agent) {
        settings.tool_choice = None;
    }
    if tools.is_empty() {
        settings.parallel_tool_calls = None;
    }
    let output = output_schema(agent, state).map(schema::offer);
    Ok(Request { instructions, items: state.history(), tools, output, is_brief: state.start.is_brief, settings })
}

pub(super) fn output_schema<'a>(agent: &'a Agent, state: &'a RunState) -> Option<&'a Value> {
    state.start.output_schema.as_ref().or(agent.output_schema.as_ref())
}

fn offers(team: &Team, agent: &Agent) -> Vec<ToolOffer> {
    let tools = agent.tools.iter().filter_map(|name| team.tools.get_key_value(name)).map(|(name, tool)| ToolOffer {
        name: name.clone(),
        description: tool.description.clone(),
        parameters: schema::offer(&tool.argument_schema()),
    });
    let handoffs = team.handoff_tools(agent).into_iter().map(|(name, handoff)| {
        let target = handoff.target();
        let about = team.agents.get(target).and_then(|agent| agent.description.as_deref()).unwrap_or_default();
        let description = format!("Hand the conversation to the agent {}. {about}", team.agent_name(target));
        ToolOffer {
            name,
            description: description.trim_end().into(),
            parameters: schema::offer(handoff.input().unwrap_or(&json!({"type": "object"}))),
        }
    });
    tools.chain(handoffs).collect()
}
