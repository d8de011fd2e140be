//! How a team triages: its categories, the agents of each step, and its routing rules.

use indexmap::{IndexMap, IndexSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use crate::is_default;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Triage {
    #[serde(default, skip_serializing_if = "is_default")]
    pub categories: IndexMap<String, Category>,
    /// What the extractor is told of a field. One that is not listed is any text.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fields: IndexMap<String, FieldDefinition>,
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FieldDefinition {
    #[serde(rename = "type", default, skip_serializing_if = "is_default")]
    pub kind: FieldType,
    #[serde(default, skip_serializing_if = "is_default")]
    pub description: Option<String>,
    /// The only values that it may have.
    #[serde(rename = "enum", default, skip_serializing_if = "is_default")]
    pub choices: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FieldType {
    #[default]
    #[serde(alias = "enum", alias = "text")]
    String,
    Number,
    Integer,
    Boolean,
}

impl FieldDefinition {
    /// A ticket may not state it, so null is always allowed.
    pub fn schema(&self) -> Value {
        let mut schema = json!({"type": [self.kind, "null"]});
        if let Some(description) = &self.description {
            schema["description"] = json!(description);
        }
        if !self.choices.is_empty() {
            schema["enum"] = self.typed_choices().chain([Value::Null]).collect();
        }
        schema
    }

    /// One that is not of the field's type stays text.
    pub(super) fn typed_choices(&self) -> impl Iterator<Item = Value> {
        let typed = |choice: &String| serde_json::from_str(choice).ok().filter(|_| self.kind != FieldType::String);
        self.choices.iter().map(move |choice| typed(choice).unwrap_or_else(|| choice.clone().into()))
    }
}

impl Triage {
    /// The category of this id always goes to a person.
    pub const CATCH_ALL: &str = "other";

    /// The agents that classify, extract and route.
    pub fn step_agents(&self) -> impl Iterator<Item = &str> {
        [&self.classify, &self.extract, &self.route].into_iter().filter_map(Option::as_deref)
    }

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
    /// For each field's value, a regular expression or a comparison such as `< 0.7`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fields: IndexMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AutoRoute {
    /// The on-device classifier decides alone only where it has proved this precision.
    pub precision: f64,
}
