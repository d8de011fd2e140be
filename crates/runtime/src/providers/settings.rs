//! The providers that a workspace has set up, and the terms on which it uses them. Keys are in the keyring.

use std::collections::BTreeMap;
use std::time::Duration;

use baton_adapters::Secret;
use baton_adapters::http::is_loopback;
use baton_adapters::llm::{Api, Endpoint, Server};
use baton_engine::model::Usage;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::address::base_url;
use super::headers::{self, Headers};
use crate::secrets::{self, Slot};
use crate::{Error, ErrorKind, Fault, Result, Session};

pub const KEY: &str = "providers";

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct ProviderSettings {
    /// The first is the default.
    pub providers: Vec<Provider>,
    pub policy: ModelPolicy,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct ModelPolicy {
    /// Replace personal data before a request leaves.
    pub placeholders: bool,
    pub monthly_budget: Option<f64>,
    pub requests_per_minute: Option<u32>,
    /// By model.
    pub prices: BTreeMap<String, Price>,
    /// The ISO code of the prices' currency. US dollars when absent.
    pub currency: Option<String>,
    /// Send the photos of tickets and chats.
    pub photos: bool,
    pub cache: CachePolicy,
}

/// For how long what the models said about a text is reused for the same text.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct CachePolicy {
    /// Ask the models every time, and keep nothing.
    pub bypass: bool,
    pub category_days: u32,
    /// For the summary, the fields and the route, which may rest on tools.
    pub details_hours: u32,
}

impl Default for CachePolicy {
    fn default() -> Self {
        Self { bypass: false, category_days: 30, details_hours: 24 }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct Provider {
    /// Empty for one that is not saved yet.
    pub id: String,
    /// What a team's `provider:` calls it.
    pub name: String,
    pub base_url: String,
    pub api: Api,
    /// Used by agents that name none.
    pub model: String,
    pub has_key: bool,
    /// Of the extra headers that go with each request.
    pub header_names: Vec<String>,
    /// For agents that set none.
    pub timeout_s: Option<f64>,
    /// The most requests at a time. Without it, as many as the server shows that it bears.
    pub concurrency: Option<u32>,
}

/// For a million tokens.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS, JsonSchema)]
pub struct Price {
    pub input: f64,
    /// As other input when absent.
    pub cached: Option<f64>,
    pub output: f64,
}

impl Price {
    pub fn of(self, usage: &Usage) -> f64 {
        let fresh = usage.input_tokens.saturating_sub(usage.cached_tokens) as f64 * self.input;
        let cached = usage.cached_tokens as f64 * self.cached.unwrap_or(self.input);
        (fresh + cached + usage.output_tokens as f64 * self.output) / 1e6
    }
}

pub async fn load(session: &Session) -> Result<ProviderSettings> {
    Ok(session.store.setting(KEY).await?)
}

impl Provider {
    pub(super) async fn endpoint(&self, session: &Session) -> Result<Endpoint> {
        self.endpoint_with(self.key(session).await?, headers::load(session, self).await?)
    }

    pub async fn key(&self, session: &Session) -> Result<Option<Secret>> {
        if !self.has_key {
            return Ok(None);
        }
        let key = secrets::get(session, Slot::Provider(&self.id)).await?;
        let missing = Fault::KeyMissing { provider: self.name.clone() };
        key.map(Some).ok_or_else(|| Error::new(ErrorKind::KeyMissing, missing))
    }

    pub fn endpoint_with(&self, key: Option<Secret>, headers: Headers) -> Result<Endpoint> {
        let server = Server { name: self.name.clone(), base_url: base_url(&self.base_url)?, key };
        let plain = Endpoint::from(&server);
        Ok(Endpoint {
            headers,
            timeout: self.timeout_s.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            concurrency: self.concurrency.map(|most| most as usize),
            is_slow: plain.is_slow || is_loopback(&server.base_url),
            ..plain
        })
    }
}
