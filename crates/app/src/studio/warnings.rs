//! What lets a team run, but probably not as its author meant.

use std::collections::HashSet;

use baton_engine::fault::Fault;
use baton_engine::team::{Team, TeamProblem};
use indexmap::IndexSet;
use serde_json::Value;

use crate::knowledge::drafter;
use crate::triage::{comparison, steps};

/// In bytes, which weighs a Chinese character as about three letters.
const VAGUE_DESCRIPTION: usize = 20;
const LONG_INSTRUCTIONS: usize = 8_000;
const MANY_PARAMETERS: usize = 8;

pub fn of(team: &Team) -> Vec<TeamProblem> {
    let mut found = Vec::new();
    let mut warn = |path: &[&str], kind: &str, fault| found.push(TeamProblem::new(path, kind, path[1], fault));
    let (starters, reached) = reach(team);
    for (id, agent) in &team.agents {
        if !reached.contains(id.as_str()) {
            warn(&["agents", id], "unreachable", Fault::Unreachable);
        } else if !agent.input_guardrails.is_empty() && !starters.contains(id.as_str()) {
            warn(&["agents", id, "input_guardrails"], "idle_input_guardrail", Fault::IdleInputGuardrail);
        }
        if agent.instructions.len() > LONG_INSTRUCTIONS {
            warn(&["agents", id, "instructions"], "long_instructions", Fault::LongInstructions);
        }
    }
    for (id, key) in replaced_keys(team) {
        warn(
            &["agents", &id, "output_schema", "properties", &key],
            "replaced_key",
            Fault::ReplacedKey { key: key.clone() },
        );
    }
    for (id, tool) in &team.tools {
        if tool.description.trim().len() < VAGUE_DESCRIPTION {
            warn(&["tools", id, "description"], "vague_description", Fault::VagueDescription);
        }
        if tool.argument_schema()["properties"].as_object().is_some_and(|all| all.len() > MANY_PARAMETERS) {
            warn(&["tools", id, "parameters"], "many_parameters", Fault::ManyParameters);
        }
    }
    let of_agents =
        team.agents.values().flat_map(|agent| agent.input_guardrails.iter().chain(&agent.output_guardrails));
    let used: HashSet<&String> =
        of_agents.chain(team.tools.values().flat_map(|tool| &tool.output_guardrails)).collect();
    for id in team.guardrails.keys().filter(|id| !used.contains(id)) {
        warn(&["guardrails", id], "unused_guardrail", Fault::UnusedGuardrail);
    }
    found.extend(idle_fields(team));
    found
}

/// Definitions of fields, and rules on them, that can never apply.
fn idle_fields(team: &Team) -> Vec<TeamProblem> {
    let Some(triage) = &team.triage else { return Vec::new() };
    let schemas = triage.step_agents().filter_map(|id| team.agents.get(id)?.output_schema.as_ref());
    let own_keys = schemas.filter_map(|schema| schema["properties"].as_object()).flat_map(|keys| keys.keys());
    let filled: HashSet<&String> = triage.categories.values().flat_map(|one| &one.fields).chain(own_keys).collect();
    let mut found = Vec::new();
    let mut check = |path: &[&str], field: &String, pattern: &str| {
        if field != "order_id" && !filled.contains(field) {
            found.push(TeamProblem::new(path, "idle_field", field, Fault::FieldNeverFilled { field: field.clone() }));
        } else if pattern.trim().starts_with(['<', '>', '=', '≤', '≥', '＜', '＞']) && comparison(pattern).is_none()
        {
            found.push(TeamProblem::new(path, "no_comparison", field, Fault::NoComparison { pattern: pattern.into() }));
        }
    };
    triage.fields.keys().for_each(|field| check(&["triage", "fields", field], field, ""));
    for (at, rule) in triage.rules.iter().enumerate() {
        for (field, pattern) in &rule.when.fields {
            check(&["triage", "rules", &at.to_string(), "when", "fields", field], field, pattern);
        }
    }
    found
}

/// The agents that a run can start with, and all that can come to speak.
fn reach(team: &Team) -> (HashSet<&str>, IndexSet<&str>) {
    let steps = team.triage.iter().flat_map(|triage| triage.step_agents().chain(triage.draft.as_deref()));
    let mut starters: HashSet<&str> = steps.chain(team.entry.as_deref()).collect();
    let reached = team.reached_from(starters.clone());
    starters.extend(reached.iter().filter_map(|id| team.agents.get(*id)).flat_map(|agent| team.inner_agents(agent)));
    (starters, reached)
}

/// Each agent with a key of its `output_schema` that says more than Baton's key of that name, which is used instead.
fn replaced_keys(team: &Team) -> IndexSet<(String, String)> {
    let Some(triage) = &team.triage else { return IndexSet::new() };
    let by_category =
        triage.categories.keys().flat_map(|id| [steps::extract(triage, "", id), steps::route(triage, id)]);
    let mut replaced = IndexSet::new();
    for step in by_category.chain([steps::classify(triage, "", &[]), drafter::step(triage, &[])]).flatten() {
        let own = step.own_schema(team).and_then(|schema| schema["properties"].as_object());
        for (key, definition) in own.into_iter().flatten() {
            let Some(supplied) = step.schema["properties"].get(key) else { continue };
            let is_kept = |(word, value): (&String, &Value)| match (word.as_str(), &supplied[word]) {
                ("description", _) => true,
                ("type", Value::Array(types)) => types.contains(value) || *value == supplied[word],
                ("enum", Value::Array(ours)) => value
                    .as_array()
                    .is_some_and(|theirs| theirs.len() == ours.len() && theirs.iter().all(|one| ours.contains(one))),
                (_, ours) => ours == value,
            };
            if !definition.as_object().into_iter().flatten().all(is_kept) {
                replaced.insert((step.agent.clone(), key.clone()));
            }
        }
    }
    replaced
}
