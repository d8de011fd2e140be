//! A team's triage as the data that the program's `Triage` runs: the briefings and schemas that Baton would send.

use baton_engine::fault::Remark;
use baton_engine::team::Triage;

use super::Writer;
use super::syntax::{call, json_output, literal};
use crate::knowledge::drafter;
use crate::triage::fields;
use crate::triage::steps::{self, Step};

impl Writer<'_> {
    pub(super) fn triage(&mut self, triage: &Triage, language: &str) {
        self.left_out.push(Remark::OmittedOnDevice);
        // An agent's id is never empty, so this one names the stand-in for the on-device classifier.
        let with_classifier = Triage { classify: triage.classify.clone().or(Some(String::new())), ..triage.clone() };
        let categories = triage.categories.iter().map(|(id, category)| {
            let arguments = [
                ("queue", literal(triage.queue_of(id))),
                ("priority", literal(category.priority.unwrap_or_default())),
                ("review", literal(triage.needs_person(id))),
                ("fields", literal(&category.fields)),
                ("extract", self.step(steps::extract(triage, language, id))),
                ("route", self.step(steps::route(triage, id))),
            ];
            format!("{}: {}", literal(id), call("Category", &arguments))
        });
        let rules = triage.rules.iter().map(|rule| {
            let arguments = [
                ("categories", literal(&rule.when.categories)),
                ("keywords", literal(&rule.when.keywords)),
                ("senders", literal(&rule.when.senders)),
                ("fields", literal(Some(&rule.when.fields).filter(|fields| !fields.is_empty()))),
                ("queue", literal(&rule.queue)),
                ("priority", literal(rule.priority)),
                ("review", literal(rule.review.then_some(true))),
            ];
            call("Rule", &arguments)
        });
        let mut patterns = indexmap::IndexMap::new();
        for (field, compiled) in fields::compile(triage) {
            patterns.insert(field, Vec::from_iter(compiled.iter().map(|one| one.as_str().replace("(?-u:", "(?a:"))));
        }
        // The program adds the articles that it finds.
        let draft = drafter::step(triage, &[]).map(|step| Step { briefing: step.briefing.replace("[]", ""), ..step });
        let arguments = [
            ("classify", self.step(steps::classify(&with_classifier, language, &[]))),
            ("categories", format!("{{{}}}", one_a_line(categories))),
            ("patterns", literal(patterns)),
            ("rules", format!("[{}]", one_a_line(rules))),
            ("draft", self.step(draft)),
        ];
        self.code += &format!("\ntriage = {}", call("Triage", &arguments));
    }

    fn step(&self, step: Option<Step>) -> String {
        let Some(step) = step.map(|step| step.with_own_keys(self.team)) else { return literal(()) };
        let agent = match step.agent.as_str() {
            "" => "Agent(name=\"Classifier\", model=DEFAULT_MODEL)".to_owned(),
            id => format!("team[{}]", literal(id)),
        };
        call("Step", &[("agent", agent), ("briefing", literal(step.briefing)), ("output", json_output(&step.schema))])
    }
}

fn one_a_line(entries: impl Iterator<Item = String>) -> String {
    let lines: String = entries.map(|entry| format!("\n{entry},").replace('\n', "\n    ")).collect();
    if lines.is_empty() { lines } else { lines + "\n" }
}
