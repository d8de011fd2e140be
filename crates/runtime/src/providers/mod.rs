//! Which provider and model answer a run's requests.

pub mod address;
pub mod headers;
mod models;
mod photos;
mod rest;
pub mod settings;

use baton_adapters::llm::Api;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use models::{Models, warm};

/// How a run talks to its models. Stored with the run, so that a resume goes on in the same way.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct ModelOptions {
    /// In place of the provider's own.
    pub api: Option<Api>,
    pub stream: bool,
    /// In place of the workspace's default model.
    pub model: Option<String>,
}

impl ModelOptions {
    /// For work that shows no text as it comes: in a stream, a model that is slow or thinks is seen to be alive.
    pub fn streamed(self) -> Self {
        Self { stream: true, ..self }
    }
}
