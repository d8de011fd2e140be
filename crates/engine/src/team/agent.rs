//! An agent: its instructions, model, tools and handoffs.

use std::fmt;

use schemars::JsonSchema;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::is_default;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Agent {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// Shown to agents that can hand off to this one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub description: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub instructions: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub provider: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub model: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fallback: Vec<ModelTarget>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub settings: ModelSettings,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tools: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stop_on_tools: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub handoffs: Vec<Handoff>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub output_schema: Option<Value>,
    /// Output fields whose value must occur in one of the run's tool results.
    #[serde(default, skip_serializing_if = "is_default")]
    pub evidence: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub input_guardrails: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub output_guardrails: Vec<String>,
}

impl Agent {
    /// The models to try, in order. A fallback that names no provider stays with the agent's.
    pub fn targets(&self) -> Vec<ModelTarget> {
        let first = ModelTarget { provider: self.provider.clone(), model: self.model.clone() };
        let rest = self.fallback.iter().map(|target| ModelTarget {
            provider: target.provider.clone().or_else(|| self.provider.clone()),
            model: target.model.clone(),
        });
        std::iter::once(first).chain(rest).collect()
    }
}

/// A provider and a model; what is left out is the workspace's default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModelTarget {
    #[serde(default, skip_serializing_if = "is_default")]
    pub provider: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub model: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ModelSettings {
    #[serde(default, skip_serializing_if = "is_default")]
    pub temperature: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub max_tokens: Option<u32>,
    /// `auto`, `none`, `required` or a tool's name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tool_choice: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub parallel_tool_calls: Option<bool>,
    /// Seconds without a byte from the server before an attempt is given up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub timeout_s: Option<f64>,
    /// In the provider's own word, such as `none`, `low` or `high`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reasoning_effort: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub top_p: Option<f64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: Option<i64>,
    /// An object whose fields are added to each request.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra_body: Option<Value>,
}

impl ModelSettings {
    /// Whether `tool_choice` leaves the model no way around a call.
    pub fn forces_call(&self) -> bool {
        self.tool_choice.as_deref().is_some_and(|choice| !matches!(choice, "auto" | "none"))
    }

    /// The tool that `tool_choice` names.
    pub fn forced_tool(&self) -> Option<&str> {
        self.tool_choice.as_deref().filter(|choice| self.forces_call() && *choice != "required")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, TS, JsonSchema)]
#[serde(untagged)]
pub enum Handoff {
    Whole(String),
    Filtered(FilteredHandoff),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FilteredHandoff {
    pub to: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub history: HistoryFilter,
    /// What the target is told when `history` is `none`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub message: Option<String>,
    /// The JSON Schema of what the model writes for the target. It crosses whatever `history` is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub input: Option<Value>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum HistoryFilter {
    #[default]
    #[serde(alias = "full")]
    All,
    NoTools,
    None,
}

impl Handoff {
    pub fn target(&self) -> &str {
        match self {
            Self::Whole(to) | Self::Filtered(FilteredHandoff { to, .. }) => to,
        }
    }

    pub fn history(&self) -> HistoryFilter {
        match self {
            Self::Whole(_) => HistoryFilter::All,
            Self::Filtered(handoff) => handoff.history,
        }
    }

    pub fn message(&self) -> Option<&str> {
        match self {
            Self::Whole(_) => None,
            Self::Filtered(handoff) => handoff.message.as_deref(),
        }
    }

    pub fn input(&self) -> Option<&Value> {
        match self {
            Self::Whole(_) => None,
            Self::Filtered(handoff) => handoff.input.as_ref(),
        }
    }
}

// By hand, because an untagged enum would hide which key was wrong, and on which line.
impl<'de> Deserialize<'de> for Handoff {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct IdOrMap;
        impl<'de> Visitor<'de> for IdOrMap {
            type Value = Handoff;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("an agent's id, or a mapping with `to`")
            }

            fn visit_str<E>(self, id: &str) -> Result<Handoff, E> {
                Ok(Handoff::Whole(id.to_owned()))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Handoff, A::Error> {
                FilteredHandoff::deserialize(MapAccessDeserializer::new(map)).map(Handoff::Filtered)
            }
        }
        deserializer.deserialize_any(IdOrMap)
    }
}
