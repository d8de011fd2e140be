//! Dynamic instructions. Facts go in as values, so a ticket's text is never read as a template.

use indexmap::IndexMap;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::fault::Fault;
#[expect(deprecated)]
pub use crate::released::template::{check, render};

const FUEL: u64 = 50_000;

/// What instructions can name, fixed when the run starts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct Facts {
    pub user: UserFacts,
    /// Today, as 2026-12-31.
    pub date: String,
    /// The workspace's language, in words.
    pub language: String,
    /// Empty outside triage.
    pub ticket: TicketFacts,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct UserFacts {
    pub name: String,
    pub role: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct TicketFacts {
    pub subject: String,
    pub body: String,
    pub sender: String,
    pub category: String,
    /// Name a field that may be absent as `ticket.fields.order_id | default("")`.
    pub fields: IndexMap<String, String>,
}

#[derive(Serialize)]
struct Names<'a> {
    #[serde(flatten)]
    facts: &'a Facts,
    vars: &'a IndexMap<String, String>,
}

/// For instructions that name no variable of a team's.
pub fn fill_in(instructions: &str, facts: &Facts) -> Result<String, Fault> {
    fill_in_with(instructions, facts, &IndexMap::new())
}

pub fn fill_in_with(instructions: &str, facts: &Facts, vars: &IndexMap<String, String>) -> Result<String, Fault> {
    if !instructions.contains("{{") && !instructions.contains("{%") {
        return Ok(instructions.to_owned());
    }
    let mut environment = Environment::new();
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    environment.set_fuel(Some(FUEL));
    environment.render_str(instructions, Serde(Names { facts, vars })).map_err(|error| {
        let at = error.range().and_then(|range| instructions.get(range)).unwrap_or_default();
        Fault::BadTemplate { at: at.to_owned(), cause: Fault::of_template(error.kind()).into() }
    })
}
