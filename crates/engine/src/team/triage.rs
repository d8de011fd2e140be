//! How a team triages: its categories, the agents of each step, and its routing rules.

use indexmap::{IndexMap, IndexSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::is_default;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Triage {
    #[serde(default, skip_serializing_if = "is_default")]
    pub categories: IndexMap<String, Category>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub classify: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub extract: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub route: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub draft: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: Vec<Rule>,
    /// Regular expressions that find a field in the text, by field. The first group is the value.
    #[serde(default, skip_serializing_if = "is_default")]
    pub patterns: IndexMap<String, Vec<String>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub auto_route: Option<AutoRoute>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Category {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub definition: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub queue: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub priority: Option<Priority>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fields: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub examples: Vec<String>,
    /// Its tickets always go to a person.
    #[serde(default, skip_serializing_if = "is_default")]
    pub review: bool,
    /// `false` skips the extract call for its tickets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extract: Option<bool>,
}

impl Triage {
    /// The category of this id always goes to a person.
    pub const CATCH_ALL: &str = "other";

    pub fn name_of<'a>(&'a self, id: &'a str) -> &'a str {
        self.categories.get(id).and_then(|category| category.name.as_deref()).unwrap_or(id)
    }

    /// A category that names no queue has one of its own name.
    pub fn queue_of<'a>(&'a self, id: &'a str) -> &'a str {
        self.categories.get(id).and_then(|category| category.queue.as_deref()).unwrap_or_else(|| self.name_of(id))
    }

    pub fn needs_person(&self, id: &str) -> bool {
        id == Self::CATCH_ALL || self.categories.get(id).is_some_and(|category| category.review)
    }

    /// Those of the categories, then those of the rules.
    pub fn queues(&self) -> Vec<&str> {
        let of_rules = self.rules.iter().filter_map(|rule| rule.queue.as_deref());
        let of_categories = self.categories.keys().map(|id| self.queue_of(id));
        let distinct: IndexSet<&str> = of_categories.chain(of_rules).collect();
        distinct.into_iter().collect()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Priority {
    High,
    #[default]
    Medium,
    Low,
}

/// Changes the queue or priority of the tickets that meet its condition, or sends them to a person.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    pub when: RuleCondition,
    #[serde(default, skip_serializing_if = "is_default")]
    pub queue: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub priority: Option<Priority>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub review: bool,
}

/// Every part that is given must hold; within a list, one entry is enough.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RuleCondition {
    #[serde(default, skip_serializing_if = "is_default")]
    pub categories: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub keywords: Vec<String>,
    /// Addresses, or `@domain`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub senders: Vec<String>,
    /// A regular expression for each field's value.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fields: IndexMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AutoRoute {
    /// The on-device classifier decides alone only where it has proved this precision.
    pub precision: f64,
}
