//! A team as a Python program on the OpenAI Agents SDK.

mod syntax;
mod triage;

use baton_adapters::llm::Api;
use baton_engine::fault::Remark;
use baton_engine::schema;
use baton_engine::team::{
    Agent, DEFAULT_MAX_TURNS, Guardrail, GuardrailKind, HistoryFilter, KnowledgeAudience, ModelSettings, Team, Tool,
    ToolKind,
};
use baton_engine::template::{self, Facts};
use serde_json::json;

use self::syntax::{call, joined, json_output, literal};
use crate::{Error, ErrorKind, Fault, Result};

const HELPERS: &str = include_str!("../../../assets/sdk_helpers.py");

/// The program, and what it leaves out.
pub(super) fn program(team: &Team, facts: &Facts, api: Api) -> Result<(String, Vec<Remark>)> {
    if team.entry.is_none() && team.triage.is_none() {
        return Err(Error::new(ErrorKind::NoEntry, Fault::NoEntryForProgram));
    }
    let mut writer = Writer { team, code: String::new(), left_out: Vec::new() };
    for (id, agent) in &team.agents {
        writer.agent(id, agent, facts);
    }
    team.tools.iter().for_each(|(id, tool)| writer.tool(id, tool));
    team.agents.iter().for_each(|(id, agent)| writer.links(id, agent));
    if let Some(triage) = &team.triage {
        writer.triage(triage, &facts.language);
    }
    let searches = team.tools.values().any(|tool| tool.kind == ToolKind::Knowledge);
    writer.omit([(searches || team.triage.iter().any(|triage| triage.draft.is_some()), Remark::OmittedArticles)]);
    let notes: String =
        writer.left_out.iter().map(|part| format!("# Not exported: {}.\n", part.to_string().escape_debug())).collect();
    let max_turns = team.max_turns.unwrap_or(DEFAULT_MAX_TURNS);
    let responses = literal(api == Api::Responses);
    let entry = team.entry.as_ref().map_or_else(|| literal(()), |id| format!("team[{}]", literal(id)));
    let triage = if team.triage.is_some() { "triage" } else { "None" };
    let start = format!("main({entry}, {triage}, max_turns={max_turns}, responses={responses})");
    let tables = "team: dict[str, Agent[Run]] = {}\ntools: dict[str, Tool] = {}";
    Ok((
        format!("{HELPERS}\n\n{notes}{tables}\n{}\n\nif __name__ == \"__main__\":\n    {start}\n", writer.code),
        writer.left_out,
    ))
}

/// The SDK has no setting for a seed, so that goes with the extra fields.
fn model_settings(settings: &ModelSettings) -> String {
    let mut extra_body = settings.extra_body.clone().unwrap_or_default();
    if let Some(seed) = settings.seed {
        extra_body["seed"] = seed.into();
    }
    let reasoning = settings.reasoning_effort.as_ref().map(|effort| format!("Reasoning(effort={})", literal(effort)));
    let arguments = [
        ("temperature", literal(settings.temperature)),
        ("top_p", literal(settings.top_p)),
        ("max_tokens", literal(settings.max_tokens)),
        ("tool_choice", literal(&settings.tool_choice)),
        ("parallel_tool_calls", literal(settings.parallel_tool_calls)),
        ("reasoning", reasoning.unwrap_or_else(|| literal(()))),
        ("extra_body", literal(extra_body)),
    ];
    let given = arguments.into_iter().filter(|(_, value)| value != "None");
    format!("ModelSettings({})", joined(given.map(|(name, value)| format!("{name}={value}"))))
}

fn is_exported(tool: &Tool) -> bool {
    tool.kind != ToolKind::Mcp
}

struct Writer<'a> {
    team: &'a Team,
    code: String,
    left_out: Vec<Remark>,
}

impl Writer<'_> {
    fn omit<const N: usize>(&mut self, parts: [(bool, Remark); N]) {
        self.left_out.extend(parts.into_iter().filter_map(|(present, part)| present.then_some(part)));
    }

    fn agent(&mut self, id: &str, agent: &Agent, facts: &Facts) {
        let vars = &self.team.vars;
        let filled_in = |facts: &Facts| template::fill_in_with(&agent.instructions, facts, vars).ok();
        let mut names = json!(facts);
        names["vars"] = json!(self.team.vars);
        let mut tags = agent.instructions.split('{').skip(1).filter_map(|rest| rest.split('}').next());
        let instructions = match filled_in(facts) {
            Some(text) if !tags.any(|tag| tag.contains("ticket")) => literal(text),
            _ => format!("filled_in({}, {})", literal(&agent.instructions), literal(names)),
        };
        // The SDK would send a demand for a tool that is not there.
        let mut settings = agent.settings.clone();
        let has_calls = !agent.handoffs.is_empty() || self.tools_of(agent).next().is_some();
        let lacks_forced =
            settings.forced_tool().and_then(|id| self.team.tools.get(id)).is_some_and(|tool| !is_exported(tool));
        settings.tool_choice.take_if(|_| !has_calls || lacks_forced);
        settings.parallel_tool_calls.take_if(|_| !has_calls);
        let nobodys = Facts::default();
        self.omit([
            (filled_in(facts) != filled_in(&nobodys), Remark::OmittedTemplate { id: id.into() }),
            (agent.provider.is_some(), Remark::OmittedProvider { id: id.into() }),
            (!agent.fallback.is_empty(), Remark::OmittedFallback { id: id.into() }),
            (!agent.evidence.is_empty(), Remark::OmittedEvidence { id: id.into() }),
            (agent.settings.timeout_s.is_some(), Remark::OmittedTimeout { id: id.into() }),
        ]);
        let arguments = [
            ("name", literal(self.team.agent_name(id))),
            ("handoff_description", literal(&agent.description)),
            ("instructions", instructions),
            ("model", agent.model.as_ref().map_or_else(|| "DEFAULT_MODEL".into(), literal)),
            ("model_settings", model_settings(&settings)),
            ("output_type", agent.output_schema.as_ref().map_or_else(|| literal(()), json_output)),
            (
                "tool_use_behavior",
                literal((!agent.stop_on_tools.is_empty()).then(|| json!({"stop_at_tool_names": agent.stop_on_tools}))),
            ),
            ("input_guardrails", self.guardrails("on_input", &agent.input_guardrails)),
            ("output_guardrails", self.guardrails("on_output", &agent.output_guardrails)),
        ];
        self.code += &format!("\nteam[{}] = {}", literal(id), call("Agent", &arguments));
    }

    fn tools_of<'a>(&'a self, agent: &'a Agent) -> impl Iterator<Item = &'a String> {
        agent.tools.iter().filter(|tool| self.team.tools.get(*tool).is_some_and(is_exported))
    }

    fn guardrails(&mut self, stage: &str, ids: &[String]) -> String {
        let mut written = Vec::new();
        for (id, guardrail) in ids.iter().filter_map(|id| self.team.guardrails.get_key_value(id)) {
            let Guardrail { deny, min, max, .. } = guardrail;
            match guardrail.kind {
                GuardrailKind::Pattern => written.push(format!("{stage}({}, matches({}))", literal(id), literal(deny))),
                GuardrailKind::Length => written.push(format!(
                    "{stage}({}, length_outside({}, {}))",
                    literal(id),
                    literal(min),
                    literal(max)
                )),
                GuardrailKind::PersonalData | GuardrailKind::Judge => {
                    self.left_out.push(Remark::OmittedGuardrail { id: id.into() })
                }
            }
        }
        format!("[{}]", written.join(", "))
    }

    fn tool(&mut self, id: &str, tool: &Tool) {
        if !is_exported(tool) {
            return self.left_out.push(Remark::OmittedTool { id: id.into() });
        }
        self.omit([
            (tool.kind == ToolKind::Table, Remark::OmittedRows { id: id.into() }),
            (tool.min_score.is_some() || tool.category.is_some(), Remark::OmittedSearchLimits { id: id.into() }),
            (tool.roles.is_some(), Remark::OmittedRoles { id: id.into() }),
            (!tool.output_guardrails.is_empty(), Remark::OmittedResultGuardrails { id: id.into() }),
        ]);
        let description = literal(&tool.description);
        let approval = literal(tool.needs_approval);
        let offered = schema::offer(&tool.argument_schema());
        let written = if tool.kind == ToolKind::Agent {
            let arguments =
                [("tool_name", literal(id)), ("tool_description", description), ("needs_approval", approval)];
            call(&format!("team[{}].as_tool", literal(&tool.agent)), &arguments)
        } else {
            let method = tool.method.as_deref().unwrap_or("POST").to_uppercase();
            let invoke = match tool.kind {
                ToolKind::Pattern => format!("find_all({})", literal(&tool.pattern)),
                ToolKind::Script => {
                    format!("script({}, timeout_s={})", literal(&tool.code), tool.timeout().as_secs_f64())
                }
                ToolKind::Table => format!("table({}, {})", literal(&tool.table), literal(&tool.key)),
                ToolKind::Knowledge => {
                    format!("knowledge(internal={})", literal(tool.audience == KnowledgeAudience::Internal))
                }
                _ => format!(
                    "http({}, {}, {}, timeout_s={})",
                    literal(method),
                    literal(&tool.url),
                    literal(&tool.headers),
                    tool.timeout().as_secs_f64()
                ),
            };
            call(
                "FunctionTool",
                &[
                    ("name", literal(id)),
                    ("description", description),
                    ("params_json_schema", literal(offered.schema)),
                    ("strict_json_schema", literal(offered.strict)),
                    ("needs_approval", approval),
                    ("on_invoke_tool", invoke),
                ],
            )
        };
        let written = tool.max_calls.map_or(written.clone(), |most| format!("at_most({most}, {written})"));
        self.code += &format!("\ntools[{}] = {written}", literal(id));
    }

    /// Written last, since agents may refer to each other in a circle.
    fn links(&mut self, id: &str, agent: &Agent) {
        let tools = joined(self.tools_of(agent).map(|tool| format!("tools[{}]", literal(tool))));
        let handoffs = self.team.handoff_tools(agent).into_iter().map(|(name, handoff)| {
            let filter = match handoff.history() {
                HistoryFilter::All => String::new(),
                HistoryFilter::NoTools => ", input_filter=remove_all_tools".into(),
                HistoryFilter::None => {
                    format!(", input_filter=only({})", literal(handoff.message().unwrap_or_default()))
                }
            };
            let plain =
                format!("handoff(team[{}], tool_name_override={}{filter})", literal(handoff.target()), literal(name));
            match handoff.input().map(schema::offer) {
                Some(input) => format!("with_input({}, {}, {plain})", literal(input.schema), literal(input.strict)),
                None => plain,
            }
        });
        for (part, list) in [("tools", tools), ("handoffs", joined(handoffs))] {
            if !list.is_empty() {
                self.code += &format!("\nteam[{}].{part} = [{list}]", literal(id));
            }
        }
    }
}
