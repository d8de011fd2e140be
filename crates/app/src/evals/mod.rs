//! Proving that a change is better: datasets, evals and comparisons, the optimiser, and trials on live tickets.

mod answers;
pub mod case_file;
pub mod changes;
pub mod checks;
pub mod comparison;
mod corrections;
pub mod datasets;
pub(crate) mod estimate;
pub mod experiment;
pub mod figures;
pub mod impact;
mod merging;
pub mod optimiser;
pub mod report;
pub mod run;
mod subject;

use baton_engine::model::{Item, Photo};
use baton_runtime::runs::Recording;
use baton_store::evals::StoredCase;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::checks::{Check, CheckKind};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct CaseBody {
    pub text: String,
    pub checks: Vec<Check>,
    /// What a person said was wrong. The optimiser reads it.
    pub note: String,
    /// What tools with effects answer.
    pub recordings: Vec<Recording>,
    /// The turns before `text`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<Turn>>", optional)]
    pub history: Vec<Turn>,
    /// The customer's address, for rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub sender: Option<String>,
    /// Of its ticket or chat.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[ts(as = "Option<Vec<Photo>>", optional)]
    pub photos: Vec<Photo>,
    /// What staff had decided of its ticket. When they decide otherwise, the case follows.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub taken: Option<Taken>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[ts(rename = "CaseTurn")]
#[schemars(rename = "CaseTurn")]
pub struct Turn {
    pub role: Speaker,
    pub content: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Speaker {
    #[serde(alias = "User")]
    User,
    #[serde(alias = "Assistant")]
    Assistant,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[ts(rename = "TakenLabels")]
#[schemars(rename = "TakenLabels")]
pub struct Taken {
    pub ticket_id: String,
    pub checks: Vec<Check>,
}

impl CaseBody {
    fn earlier_items(&self) -> Vec<Item> {
        let item = |Turn { role, content: text }| match role {
            Speaker::User => Item::User { text },
            Speaker::Assistant => Item::Assistant { text },
        };
        self.history.iter().cloned().map(item).collect()
    }

    /// All that the customer wrote, as a ticket holds it.
    fn ticket_text(&self) -> String {
        let earlier = self.history.iter().filter(|turn| turn.role == Speaker::User).map(|turn| turn.content.as_str());
        Vec::from_iter(earlier.chain([self.text.as_str()])).join("\n\n")
    }

    fn checks_placement(&self) -> bool {
        self.wanted(CheckKind::Queue).or(self.wanted(CheckKind::Priority)).is_some()
    }

    fn is_only_about_category(&self) -> bool {
        self.checks.iter().all(|check| check.kind == CheckKind::Category)
    }

    fn wanted(&self, kind: CheckKind) -> Option<&str> {
        self.checks.iter().find(|check| check.kind == kind).map(|check| check.value.trim())
    }
}

pub type EvalCase = StoredCase<CaseBody>;
