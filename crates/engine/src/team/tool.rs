//! A tool as the team file describes it. One flat shape for all kinds keeps errors located and forms simple.

use std::time::Duration;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use crate::is_default;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ToolKind {
    #[default]
    Http,
    Agent,
    Script,
    Mcp,
    Pattern,
    Table,
    Knowledge,
}

/// Declared from least to most rights, so that roles compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Support,
    Engineer,
    Admin,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum KnowledgeAudience {
    /// Only articles that a customer may read.
    #[default]
    Public,
    /// Internal articles too.
    Internal,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tool {
    pub kind: ToolKind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub description: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub parameters: Option<Value>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub timeout_s: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub needs_approval: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub idempotent: bool,
    /// How often it may run in one run.
    #[serde(default, skip_serializing_if = "is_default")]
    pub max_calls: Option<u32>,
    /// Who may have it called. Everyone, when left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub roles: Option<Vec<Role>>,
    /// Checks on the tool's result, before a model reads it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub output_guardrails: Vec<String>,

    /// `http`, and `mcp` over streamable HTTP.
    #[serde(default, skip_serializing_if = "is_default")]
    pub url: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub method: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub headers: IndexMap<String, String>,
    /// `agent`: the agent that answers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub agent: Option<String>,
    /// `script`: the body of a JavaScript function of `args`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub code: Option<String>,
    /// `mcp` over stdio: the program, its arguments and its environment.
    #[serde(default, skip_serializing_if = "is_default")]
    pub command: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub args: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub env: IndexMap<String, String>,
    /// `mcp`: the server's name for the tool, where that is not its id.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tool: Option<String>,
    /// `pattern`: a regular expression whose matches are the result.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pattern: Option<String>,
    /// `table`: the imported table, and the column to look in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub table: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub key: Option<String>,
    /// `knowledge`: what the agent may see. The model cannot widen it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub audience: KnowledgeAudience,
    #[serde(default, skip_serializing_if = "is_default")]
    pub category: Option<String>,
    /// `knowledge`: passages that score less are left out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub min_score: Option<f64>,
}

impl Tool {
    /// The JSON Schema of the arguments. Most kinds have a fixed one.
    pub fn argument_schema(&self) -> Value {
        let one_text = |name: &str, description: &str| {
            let property = json!({"type": "string", "description": description});
            json!({"type": "object", "properties": {name: property}, "required": [name]})
        };
        match self.kind {
            ToolKind::Http | ToolKind::Script | ToolKind::Mcp => {
                self.parameters.clone().unwrap_or_else(|| json!({"type": "object", "properties": {}}))
            }
            ToolKind::Agent => one_text("input", "The whole question: the agent sees nothing else."),
            ToolKind::Pattern => one_text("text", "The text to search."),
            ToolKind::Table => one_text("key", &format!("The {} to look up.", self.key.as_deref().unwrap_or("value"))),
            ToolKind::Knowledge => json!({
                "type": "object",
                "properties": {
                    "query": {"type": "string", "description": "What to look for, in a few words."},
                    "top_k": {"type": "integer", "description": "How many passages to return: 3 by default, at most 10."},
                    "category": {"type": "string", "description": "Search only this category of articles."},
                },
                "required": ["query"],
            }),
        }
    }

    /// Whether a call can change anything outside Baton.
    pub fn has_effects(&self) -> bool {
        matches!(self.kind, ToolKind::Http | ToolKind::Mcp)
    }

    pub fn allows(&self, role: Role) -> bool {
        self.roles.as_ref().is_none_or(|roles| roles.contains(&role))
    }

    pub fn timeout(&self) -> Duration {
        crate::model::seconds_or_default(self.timeout_s)
    }

    /// The keys that are set although they belong to another kind of tool.
    pub(super) fn foreign_keys(&self) -> Vec<&'static str> {
        use ToolKind::{Agent, Http, Knowledge, Mcp, Pattern, Script, Table};
        let keys: [(&str, bool, &[ToolKind]); 16] = [
            ("parameters", self.parameters.is_some(), &[Http, Script, Mcp]),
            ("url", self.url.is_some(), &[Http, Mcp]),
            ("method", self.method.is_some(), &[Http]),
            ("headers", !self.headers.is_empty(), &[Http, Mcp]),
            ("agent", self.agent.is_some(), &[Agent]),
            ("code", self.code.is_some(), &[Script]),
            ("command", self.command.is_some(), &[Mcp]),
            ("args", !self.args.is_empty(), &[Mcp]),
            ("env", !self.env.is_empty(), &[Mcp]),
            ("tool", self.tool.is_some(), &[Mcp]),
            ("pattern", self.pattern.is_some(), &[Pattern]),
            ("table", self.table.is_some(), &[Table]),
            ("key", self.key.is_some(), &[Table]),
            ("audience", !is_default(&self.audience), &[Knowledge]),
            ("category", self.category.is_some(), &[Knowledge]),
            ("min_score", self.min_score.is_some(), &[Knowledge]),
        ];
        keys.into_iter().filter(|(_, set, kinds)| *set && !kinds.contains(&self.kind)).map(|(key, ..)| key).collect()
    }

    /// The first key that this kind of tool needs and lacks.
    pub(super) fn missing_key(&self) -> Option<&'static str> {
        match self.kind {
            ToolKind::Http if self.url.is_none() => Some("url"),
            ToolKind::Agent if self.agent.is_none() => Some("agent"),
            ToolKind::Script if self.code.is_none() => Some("code"),
            ToolKind::Mcp if self.url.is_none() && self.command.is_none() => Some("command"),
            ToolKind::Pattern if self.pattern.is_none() => Some("pattern"),
            ToolKind::Table if self.table.is_none() => Some("table"),
            ToolKind::Table if self.key.is_none() => Some("key"),
            _ => None,
        }
    }
}
