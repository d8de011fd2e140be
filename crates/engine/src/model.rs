//! What is sent to a model and what comes back, in no provider's dialect.

use std::ops::AddAssign;
use std::time::Duration;

use async_trait::async_trait;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use crate::event::FailureKind;
use crate::fault::Fault;
use crate::is_default;
use crate::team::{ModelSettings, ModelTarget};

/// One attempt at one reply. Retries and fallbacks are the engine's.
#[async_trait]
pub trait Model: Send + Sync {
    async fn reply(&self, target: &ModelTarget, request: &Request, on_text: OnText<'_>) -> Result<Reply, ModelError>;
}

/// Receives the answer's text as it streams in; never reasoning.
pub type OnText<'a> = &'a (dyn for<'text> Fn(&'text str) + Send + Sync);

/// One piece of a conversation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Item {
    User {
        text: String,
    },
    /// It belongs to the user's text before it.
    Photo(Photo),
    Assistant {
        text: String,
    },
    /// What a model wrote on its way to a call or an answer. Only its provider and the trace see it.
    Reasoning {
        text: String,
        /// The adapter's own record of what the provider wants back, and of which provider that is.
        #[serde(default, skip_serializing_if = "is_default")]
        sealed: Option<Value>,
    },
    Call(Call),
    Result {
        call_id: String,
        output: String,
    },
}

/// A stored picture. A journal only names it, so that it is erased with its ticket or chat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct Photo {
    pub id: String,
    /// For people. No model is told it.
    pub name: String,
    /// A `data:` address, filled in just before a request leaves.
    #[serde(skip)]
    pub url: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct Call {
    /// A provider may leave it empty or repeat it; the engine makes it unique.
    pub id: String,
    pub name: String,
    /// JSON text exactly as the model wrote it, so that no digit of a long number is lost.
    pub arguments: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[ts(rename = "ModelRequest")]
#[schemars(rename = "ModelRequest")]
pub struct Request {
    pub instructions: String,
    pub items: Vec<Item>,
    pub tools: Vec<ToolOffer>,
    pub output: Option<OfferedSchema>,
    /// The answer is a few short fields, so a long one has run away.
    pub is_brief: bool,
    pub settings: ModelSettings,
}

impl Request {
    pub fn photos(&self) -> impl Iterator<Item = &Photo> {
        self.items.iter().filter_map(|item| match item {
            Item::Photo(photo) => Some(photo),
            _ => None,
        })
    }

    /// How long to wait for the server's next byte.
    pub fn timeout(&self) -> Duration {
        seconds_or_default(self.settings.timeout_s)
    }
}

pub(crate) fn seconds_or_default(seconds: Option<f64>) -> Duration {
    seconds.and_then(|s| Duration::try_from_secs_f64(s).ok()).unwrap_or(Duration::from_secs(30))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct ToolOffer {
    pub name: String,
    pub description: String,
    pub parameters: OfferedSchema,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct OfferedSchema {
    pub schema: Value,
    /// Whether it meets the providers' rules for strict mode.
    pub strict: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[ts(rename = "ModelReply")]
#[schemars(rename = "ModelReply")]
pub struct Reply {
    /// Reasoning, then text, then calls.
    pub items: Vec<Item>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub refusal: Option<String>,
    /// The refusal is the provider's content filter's, and not the model's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub filtered: bool,
    /// The token limit cut it off.
    #[serde(default, skip_serializing_if = "is_default")]
    pub truncated: bool,
    /// It was cut off because it said the same thing over and over.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeating: bool,
    /// It holds neither a call nor the answer, so the model is asked again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unfinished: bool,
    /// A tool call was due, and the server could not be made to force it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub choice_relaxed: bool,
    /// The server counted fewer tokens than it was sent, so the model did not see them all.
    #[serde(default, skip_serializing_if = "is_default")]
    pub prompt_cut: bool,
    pub usage: Usage,
    /// The provider's name and the model that was asked for.
    pub provider: String,
    pub model: String,
    /// The model that the server says answered.
    #[serde(default, skip_serializing_if = "is_default")]
    pub snapshot: Option<String>,
    /// The adapter's own note of how it wrote the request, from which a trace shows the exact body.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dialect: Value,
}

impl Reply {
    /// It was to be the answer, and did not come to its end.
    pub fn is_cut_off(&self) -> bool {
        (self.truncated || self.repeating) && self.calls().next().is_none()
    }

    pub fn text(&self) -> String {
        let texts = self.items.iter().filter_map(|item| match item {
            Item::Assistant { text } => Some(text.as_str()),
            _ => None,
        });
        texts.collect()
    }

    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        self.items.iter().filter_map(|item| match item {
            Item::Call(call) => Some(call),
            _ => None,
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct Usage {
    pub requests: u64,
    /// Cached tokens are among these.
    pub input_tokens: u64,
    pub output_tokens: u64,
    pub cached_tokens: u64,
    /// Unknown as soon as one request had no price.
    pub cost: Option<f64>,
}

impl AddAssign for Usage {
    fn add_assign(&mut self, other: Self) {
        self.cost = match (self.requests, other.requests) {
            (0, _) => other.cost,
            (_, 0) => self.cost,
            _ => self.cost.zip(other.cost).map(|(a, b)| a + b),
        };
        self.requests += other.requests;
        self.input_tokens += other.input_tokens;
        self.output_tokens += other.output_tokens;
        self.cached_tokens += other.cached_tokens;
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct ModelError {
    /// `Provider`, `Timeout` or `Budget`.
    pub kind: FailureKind,
    pub message: String,
    pub fault: Box<Fault>,
    pub status: Option<u16>,
    /// Whether the same request may succeed later.
    pub retry: bool,
    /// When the server says to come back.
    pub retry_after: Option<Duration>,
}

impl ModelError {
    /// A failure that waiting cannot cure.
    pub fn lasting(fault: Fault) -> Self {
        let message = fault.to_string();
        Self {
            kind: FailureKind::Provider,
            message,
            fault: fault.into(),
            status: None,
            retry: false,
            retry_after: None,
        }
    }

    pub fn transient(fault: Fault) -> Self {
        Self { retry: true, ..Self::lasting(fault) }
    }
}
