//! Proving that a change is better: datasets, evals and comparisons, the optimiser, and trials on live tickets.

pub mod case_file;
pub mod checks;
pub mod datasets;
pub mod experiment;
pub mod impact;
pub mod optimiser;
pub mod report;
pub mod run;
mod subject;

use baton_runtime::runs::Recording;
use baton_store::evals::StoredCase;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::checks::Check;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct CaseBody {
    pub text: String,
    pub checks: Vec<Check>,
    /// What a person said was wrong. The optimiser reads it.
    pub note: String,
    /// What tools with effects answer.
    pub recordings: Vec<Recording>,
}

pub type EvalCase = StoredCase<CaseBody>;
