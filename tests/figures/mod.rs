//! Each figure of an eval, a replay or an experiment against a value that was worked out by hand.

mod cases;
mod evals;
mod four_ways;

use serde_json::{Value, json};

use crate::support::{Api, Reply, Request};

/// With it in its instructions, the model takes every complaint for a refund.
const FAULT: &str = "Nobody complains.";

fn team(instructions: &str) -> Value {
    let categories = json!({
        "refund": {"queue": "Refunds", "priority": "medium"},
        "complaint": {"queue": "Complaints", "priority": "high"},
    });
    let agents = json!({"sorter": {"instructions": instructions}});
    json!({"version": 1, "agents": agents, "triage": {"classify": "sorter", "categories": categories}})
}

fn sorter(request: &Request) -> Reply {
    let is_complaint = request.last_user_message().contains("ANGRY") && !request.instructions().contains(FAULT);
    Reply::text(json!({"reason": "So it says.", "category": if is_complaint { "complaint" } else { "refund" }}))
}

/// Texts that the on-device classifier knows nothing of. The first `complaints` are complaints.
fn labelled(count: usize, complaints: usize) -> Vec<(String, &'static str)> {
    let word = |number: usize| format!("q{}z", "x".repeat(number + 1));
    let text = |number| match number < complaints {
        true => (format!("ANGRY {}", word(number)), "complaint"),
        false => (format!("calm {}", word(number)), "refund"),
    };
    (0..count).map(text).collect()
}

fn case_file(cases: &[(String, &str)]) -> String {
    cases.iter().fold("text,category\n".to_owned(), |file, (text, label)| format!("{file}{text},{label}\n"))
}

fn dataset(api: &Api, target: Value) -> Value {
    api.call("datasets.create", json!({"name": format!("Cases {}", fastrand::u32(..)), "target": target}))
}

fn add_cases(api: &Api, dataset: &Value, source: Value) -> Value {
    api.call("datasets.add", json!({"dataset_id": dataset, "source": source, "mask": false}))
}

fn write_case(api: &Api, dataset: &Value, text: &str, checks: &[(&str, &str)]) -> Value {
    let checks = Vec::from_iter(checks.iter().map(|(kind, value)| json!({"kind": kind, "value": value})));
    add_cases(api, dataset, json!({"from": "written", "body": {"text": text, "checks": checks}}))
}

/// Runs each of `teams`, which are `draft` or `published`, once on every case, and gives the report.
fn evaluate(api: &Api, dataset: &Value, teams: &[&str], models: Value) -> Value {
    let sides = Vec::from_iter(teams.iter().map(|from| json!({"team": {"from": from}, "options": {}})));
    let id = api.call("evals.start", json!({"dataset_id": dataset, "sides": sides, "models": models, "repeats": 1}));
    api.wait_for_jobs();
    api.call("evals.get", json!({"id": id}))
}

fn edit(api: &Api, ticket: &Value, change: Value) -> Value {
    api.call("tickets.edit", json!({"ids": [ticket["id"]], "change": change}))
}

/// These keys' values, as a list.
fn picked<const N: usize>(value: &Value, keys: [&str; N]) -> Value {
    keys.iter().map(|key| value[key].clone()).collect()
}
