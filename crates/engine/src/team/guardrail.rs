//! A guardrail as the team file describes it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::is_default;
use crate::personal::PersonalKind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum GuardrailKind {
    #[default]
    Pattern,
    PersonalData,
    Length,
    Judge,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum GuardrailAction {
    #[default]
    Block,
    Mask,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Guardrail {
    pub kind: GuardrailKind,
    /// What a person is told when it blocks.
    #[serde(default, skip_serializing_if = "is_default")]
    pub message: Option<String>,
    /// `pattern`: a regular expression that must not match.
    #[serde(default, skip_serializing_if = "is_default")]
    pub deny: Option<String>,
    /// `personal_data`: block the text, or let it pass masked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub action: GuardrailAction,
    /// `personal_data`: the kinds to look for. All, when empty.
    #[serde(default, skip_serializing_if = "is_default")]
    pub detect: Vec<PersonalKind>,
    /// `length`, in characters.
    #[serde(default, skip_serializing_if = "is_default")]
    pub min: Option<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub max: Option<usize>,
    /// `judge`: the agent that decides.
    #[serde(default, skip_serializing_if = "is_default")]
    pub agent: Option<String>,
}

impl Guardrail {
    /// The keys that are set although they belong to another kind of guardrail.
    pub(super) fn foreign_keys(&self) -> Vec<&'static str> {
        let keys = [
            ("deny", self.deny.is_some(), GuardrailKind::Pattern),
            ("action", !is_default(&self.action), GuardrailKind::PersonalData),
            ("detect", !self.detect.is_empty(), GuardrailKind::PersonalData),
            ("min", self.min.is_some(), GuardrailKind::Length),
            ("max", self.max.is_some(), GuardrailKind::Length),
            ("agent", self.agent.is_some(), GuardrailKind::Judge),
        ];
        keys.into_iter().filter(|(_, set, kind)| *set && *kind != self.kind).map(|(key, ..)| key).collect()
    }

    pub(super) fn missing_key(&self) -> Option<&'static str> {
        match self.kind {
            GuardrailKind::Pattern if self.deny.is_none() => Some("deny"),
            GuardrailKind::Length if self.min.is_none() && self.max.is_none() => Some("max"),
            GuardrailKind::Judge if self.agent.is_none() => Some("agent"),
            _ => None,
        }
    }
}
