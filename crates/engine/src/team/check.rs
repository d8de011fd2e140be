//! What makes a well-formed team unusable: dangling ids, bad patterns and schemas, keys of the wrong kind.

use std::fmt;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use ts_rs::TS;

use super::{Agent, FORMAT_VERSION, FieldType, Guardrail, HistoryFilter, Team, Tool, Triage};
use crate::fault::{Fault, Term};
use crate::schema;
use crate::template::{self, Facts};

/// The fields of a request that `extra_body` may not replace, since guardrails, traces and the loop rest on them.
const WRITTEN_BY_BATON: [&str; 6] = ["model", "messages", "input", "instructions", "tools", "stream"];

#[derive(Clone, Debug, PartialEq, Serialize, TS, JsonSchema)]
pub struct TeamProblem {
    /// A stable code for programs.
    pub kind: String,
    /// Keys and list positions from the top of the file.
    pub path: Vec<String>,
    pub line: Option<u64>,
    /// The id, key or cause that the message is about.
    pub subject: String,
    pub message: String,
    pub fault: Fault,
}

impl TeamProblem {
    /// Its line is not filled in.
    pub fn new(path: &[&str], kind: &str, subject: &str, fault: Fault) -> Self {
        let path = path.iter().map(ToString::to_string).collect();
        Self { kind: kind.into(), path, line: None, subject: subject.into(), message: fault.to_string(), fault }
    }

    /// The fault with its place in front.
    pub fn located(&self) -> Fault {
        if self.path.is_empty() {
            // The parser's own message already names the line.
            return self.fault.clone();
        }
        let at_path = self.fault.clone().about(self.path.join("."));
        match self.line {
            Some(line) => Fault::AtLine { line, cause: at_path.into() },
            None => at_path,
        }
    }
}

impl fmt::Display for TeamProblem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.located().fmt(f)
    }
}

impl Team {
    /// Everything that stops this team from running. Lines are not filled in.
    pub fn problems(&self) -> Vec<TeamProblem> {
        let mut check = Check { team: self, problems: Vec::new() };
        if self.version != FORMAT_VERSION {
            let fault = Fault::TeamVersion { known: FORMAT_VERSION, found: self.version };
            check.report(&["version"], "unknown_version", &self.version.to_string(), fault);
        }
        check.in_range(&["max_turns"], self.max_turns != Some(0), Term::Positive);
        check.refers(&["entry"], "agent", &self.agents, self.entry.as_deref());
        self.agents.iter().for_each(|(id, agent)| check.agent(id, agent));
        self.tools.iter().for_each(|(id, tool)| check.tool(id, tool));
        self.guardrails.iter().for_each(|(id, guardrail)| check.guardrail(id, guardrail));
        self.triage.iter().for_each(|triage| check.triage(triage));
        check.problems
    }
}

struct Check<'a> {
    team: &'a Team,
    problems: Vec<TeamProblem>,
}

impl Check<'_> {
    fn agent(&mut self, id: &str, agent: &Agent) {
        let team = self.team;
        self.legal_id("agents", id);
        if let Err(cause) = template::fill_in_with(&agent.instructions, &Facts::default(), &team.vars) {
            self.report(&["agents", id, "instructions"], "bad_template", &cause.to_string(), cause);
        }
        self.each_refers(["agents", id, "tools"], "tool", &team.tools, &agent.tools);
        self.each_refers(["agents", id, "input_guardrails"], "guardrail", &team.guardrails, &agent.input_guardrails);
        self.each_refers(["agents", id, "output_guardrails"], "guardrail", &team.guardrails, &agent.output_guardrails);
        for tool in agent.stop_on_tools.iter().filter(|tool| !agent.tools.contains(tool)) {
            self.not_its_tool(&["agents", id, "stop_on_tools"], tool);
        }
        for (index, handoff) in agent.handoffs.iter().enumerate() {
            let path = ["agents", id, "handoffs", &index.to_string()];
            self.refers(&path, "agent", &team.agents, Some(handoff.target()));
            match (handoff.history(), handoff.message()) {
                (HistoryFilter::None, None) if handoff.input().is_none() => self.missing_key(&path, Some("message")),
                (HistoryFilter::All | HistoryFilter::NoTools, Some(_)) => self.foreign_keys(&path, &["message"]),
                _ => {}
            }
            self.schema(&[&path[..], &["input"]].concat(), handoff.input());
        }
        self.settings(id, agent);
        self.schema(&["agents", id, "output_schema"], agent.output_schema.as_ref());
        self.evidence(id, agent);
    }

    fn settings(&mut self, id: &str, agent: &Agent) {
        let settings = &agent.settings;
        let at = |key| ["agents", id, "settings", key];
        let is_within = |value: Option<f64>, most: f64| value.is_none_or(|value| (0.0..=most).contains(&value));
        self.in_range(&at("temperature"), is_within(settings.temperature, 2.0), Term::Temperatures);
        self.in_range(&at("max_tokens"), settings.max_tokens != Some(0), Term::Positive);
        self.timeout(&at("timeout_s"), settings.timeout_s);
        self.in_range(&at("top_p"), is_within(settings.top_p, 1.0), Term::Probabilities);
        if let Some(extra) = &settings.extra_body {
            self.in_range(&at("extra_body"), extra.is_object(), Term::Mapping);
            let taken: Vec<&str> = WRITTEN_BY_BATON.into_iter().filter(|field| extra.get(field).is_some()).collect();
            self.foreign_keys(&at("extra_body"), &taken);
        }
        if let Some(choice) = settings.forced_tool()
            && !agent.tools.iter().any(|tool| tool == choice)
            && self.team.handoff_tools(agent).iter().all(|(name, _)| name != choice)
        {
            self.not_its_tool(&at("tool_choice"), choice);
        }
    }

    fn evidence(&mut self, id: &str, agent: &Agent) {
        // Baton supplies the schema of the agent that drafts, so its fields are not in the file.
        if self.team.triage.as_ref().is_some_and(|triage| triage.draft.as_deref() == Some(id)) {
            return;
        }
        for field in &agent.evidence {
            let top = field.split('.').next().unwrap_or(field);
            if agent.output_schema.as_ref().is_none_or(|schema| schema["properties"].get(top).is_none()) {
                let fault = Fault::UnknownField { field: field.clone() };
                self.report(&["agents", id, "evidence"], "unknown_field", field, fault);
            }
        }
    }

    fn tool(&mut self, id: &str, tool: &Tool) {
        let team = self.team;
        self.legal_id("tools", id);
        self.missing_key(&["tools", id], tool.missing_key());
        self.foreign_keys(&["tools", id], &tool.foreign_keys());
        if tool.command.is_some() && tool.url.is_some() {
            self.foreign_keys(&["tools", id], &["url"]);
        }
        self.refers(&["tools", id, "agent"], "agent", &team.agents, tool.agent.as_deref());
        self.each_refers(["tools", id, "output_guardrails"], "guardrail", &team.guardrails, &tool.output_guardrails);
        self.schema(&["tools", id, "parameters"], tool.parameters.as_ref());
        self.pattern(&["tools", id, "pattern"], tool.pattern.as_deref());
        self.timeout(&["tools", id, "timeout_s"], tool.timeout_s);
        self.in_range(&["tools", id, "max_calls"], tool.max_calls != Some(0), Term::Positive);
        if let Some(url) = &tool.url {
            let rest = url.strip_prefix("https://").or_else(|| url.strip_prefix("http://"));
            let host = rest.and_then(|rest| rest.split(['/', '?', '#']).next()).unwrap_or_default();
            if host.is_empty() || host.contains('{') {
                self.report(&["tools", id, "url"], "bad_url", url, Fault::BadUrl);
            }
        }
        let methods = ["GET", "POST", "PUT", "PATCH", "DELETE"];
        let known = tool.method.as_ref().is_none_or(|method| methods.contains(&method.to_uppercase().as_str()));
        self.in_range(&["tools", id, "method"], known, Term::HttpMethods);
    }

    fn guardrail(&mut self, id: &str, guardrail: &Guardrail) {
        self.missing_key(&["guardrails", id], guardrail.missing_key());
        self.foreign_keys(&["guardrails", id], &guardrail.foreign_keys());
        self.pattern(&["guardrails", id, "deny"], guardrail.deny.as_deref());
        self.refers(&["guardrails", id, "agent"], "agent", &self.team.agents, guardrail.agent.as_deref());
    }

    fn triage(&mut self, triage: &Triage) {
        if triage.categories.is_empty() {
            self.missing_key(&["triage"], Some("categories"));
        }
        let steps = [
            ("classify", &triage.classify),
            ("extract", &triage.extract),
            ("route", &triage.route),
            ("draft", &triage.draft),
        ];
        for (step, agent) in steps {
            self.refers(&["triage", step], "agent", &self.team.agents, agent.as_deref());
        }
        for (index, rule) in triage.rules.iter().enumerate() {
            let index = index.to_string();
            let at = |key| ["triage", "rules", &index, "when", key];
            for category in &rule.when.categories {
                self.refers(&at("categories"), "category", &triage.categories, Some(category));
            }
            rule.when.fields.values().for_each(|pattern| self.pattern(&at("fields"), Some(pattern)));
        }
        for (name, field) in &triage.fields {
            let (fits, range): (fn(&Value) -> bool, _) = match field.kind {
                FieldType::String => (Value::is_string, Term::Text),
                FieldType::Number => (Value::is_number, Term::Number),
                FieldType::Integer => (Value::is_i64, Term::WholeNumber),
                FieldType::Boolean => (Value::is_boolean, Term::TrueOrFalse),
            };
            self.in_range(&["triage", "fields", name, "enum"], field.typed_choices().all(|one| fits(&one)), range);
        }
        for (field, patterns) in &triage.patterns {
            for (index, pattern) in patterns.iter().enumerate() {
                self.pattern(&["triage", "patterns", field, &index.to_string()], Some(pattern));
            }
        }
        let share = triage.auto_route.as_ref().is_none_or(|auto| auto.precision > 0.0 && auto.precision <= 1.0);
        self.in_range(&["triage", "auto_route", "precision"], share, Term::Precisions);
    }

    fn legal_id(&mut self, section: &str, id: &str) {
        let has_legal_letters = id.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-');
        if !has_legal_letters || !(1..=64).contains(&id.len()) {
            self.report(&[section, id], "bad_id", id, Fault::BadId);
        }
    }

    fn refers<T>(&mut self, path: &[&str], what: &str, known: &IndexMap<String, T>, id: Option<&str>) {
        if let Some(id) = id.filter(|id| !known.contains_key(*id)) {
            let fault = Fault::UnknownId { what: Term::of(what), id: id.to_owned() };
            self.report(path, &format!("unknown_{what}"), id, fault);
        }
    }

    fn each_refers<T>(
        &mut self,
        [section, owner, key]: [&str; 3],
        what: &str,
        known: &IndexMap<String, T>,
        ids: &[String],
    ) {
        for (index, id) in ids.iter().enumerate() {
            let path = [section, owner, key, &index.to_string()];
            self.refers(&path, what, known, Some(id));
            if ids[..index].contains(id) {
                self.report(&path, "repeated", id, Fault::ListedTwice { id: id.clone() });
            }
        }
    }

    fn not_its_tool(&mut self, path: &[&str], tool: &str) {
        self.report(path, "not_its_tool", tool, Fault::NotItsTool { tool: tool.to_owned() });
    }

    fn missing_key(&mut self, path: &[&str], missing: Option<&str>) {
        if let Some(key) = missing {
            self.report(path, "missing_key", key, Fault::MissingKey { key: key.to_owned() });
        }
    }

    fn foreign_keys(&mut self, path: &[&str], foreign: &[&str]) {
        for key in foreign {
            self.report(&[path, &[key]].concat(), "foreign_key", key, Fault::ForeignKey { key: key.to_string() });
        }
    }

    fn pattern(&mut self, path: &[&str], pattern: Option<&str>) {
        if let Some(Err(error)) = pattern.map(regex::Regex::new) {
            let cause = error.to_string().lines().last().unwrap_or_default().trim_start_matches("error: ").to_owned();
            self.report(path, "bad_pattern", &cause, Fault::BadPattern { cause: cause.clone() });
        }
    }

    fn schema(&mut self, path: &[&str], schema: Option<&Value>) {
        if let Some(Err(cause)) = schema.map(schema::check_usable) {
            self.report(path, "bad_schema", &cause.to_string(), Fault::BadSchema { cause: cause.into() });
        }
    }

    fn timeout(&mut self, path: &[&str], seconds: Option<f64>) {
        self.in_range(path, seconds.is_none_or(|s| s > 0.0 && s <= 86_400.0), Term::Timeouts);
    }

    fn in_range(&mut self, path: &[&str], holds: bool, range: Term) {
        if !holds {
            self.report(path, "out_of_range", &range.to_string(), Fault::OutOfRange { range });
        }
    }

    fn report(&mut self, path: &[&str], kind: &str, subject: &str, fault: Fault) {
        self.problems.push(TeamProblem::new(path, kind, subject, fault));
    }
}
