//! A provider as it stands in the form, checked.

use baton_adapters::Secret;
use baton_adapters::http::host_and_port;
use baton_adapters::llm::Endpoint;
use baton_runtime::providers::address::base_url;
use baton_runtime::providers::headers::{self, Headers, TypedHeaders};
use baton_runtime::providers::settings::{Provider, ProviderSettings};
use baton_store::new_id;
use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use crate::{Error, Fault, Result, Session};

const LONGEST_TIMEOUT_S: f64 = 86_400.0;
const MOST_CONCURRENCY: u32 = 1_000;

#[derive(Deserialize, TS, JsonSchema)]
pub struct ProviderForm {
    pub provider: Provider,
    /// Absent to keep the saved key.
    pub key: Option<Secret>,
    /// Keep the key in memory until Baton quits, where there is no keyring.
    pub hold: bool,
    /// Absent to keep the saved headers. A null value keeps that header's.
    #[serde(default)]
    #[ts(optional, type = "Record<string, string | null>")]
    pub headers: Option<TypedHeaders>,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct ProviderEdit {
    #[serde(flatten)]
    pub form: ProviderForm,
    /// The provider as it was when the form was opened. If it has changed since, the form is stale.
    #[ts(optional)]
    pub based_on: Option<Provider>,
}

impl From<ProviderForm> for ProviderEdit {
    fn from(form: ProviderForm) -> Self {
        Self { form, based_on: None }
    }
}

/// The provider as it would be saved.
pub(super) struct CheckedForm {
    pub provider: Provider,
    pub new_key: Option<Secret>,
    pub headers: Headers,
    /// A header's value was typed, or a header taken away.
    pub headers_changed: bool,
}

impl ProviderForm {
    /// A saved key or header is never sent to another host.
    pub(super) async fn check(self, session: &Session, settings: &ProviderSettings) -> Result<CheckedForm> {
        let typed = self.provider;
        let url = base_url(&typed.base_url)?;
        if typed.timeout_s.is_some_and(|seconds| seconds <= 0.0 || seconds > LONGEST_TIMEOUT_S) {
            return Err(Error::bad_input(Fault::TimeoutRange));
        }
        if typed.concurrency.is_some_and(|most| !(1..=MOST_CONCURRENCY).contains(&most)) {
            return Err(Error::bad_input(Fault::ConcurrencyRange));
        }
        let saved = settings.providers.iter().find(|saved| saved.id == typed.id);
        let same_host = saved.filter(|saved| base_url(&saved.base_url).is_ok_and(|old| old.origin() == url.origin()));
        let new_key = self.key.map(|key| Secret::new(key.expose().trim())).filter(|key| !key.expose().is_empty());
        let has_new_value = self.headers.iter().flatten().any(|(_, value)| value.is_some());
        let headers = headers::of_form(session, self.headers, same_host).await?;
        let name = Some(typed.name.trim()).filter(|name| !name.is_empty());
        let provider = Provider {
            id: saved.map_or_else(new_id, |saved| saved.id.clone()),
            name: name.map_or_else(|| host_and_port(&url), str::to_owned),
            base_url: url.to_string(),
            model: typed.model.trim().to_owned(),
            has_key: new_key.is_some() || same_host.is_some_and(|saved| saved.has_key),
            header_names: headers.iter().map(|(name, _)| name.clone()).collect(),
            ..typed
        };
        provider.endpoint_with(None, headers.clone())?.header_map().map_err(Error::bad_input)?;
        let headers_changed = has_new_value || saved.is_some_and(|saved| saved.header_names != provider.header_names);
        Ok(CheckedForm { provider, new_key, headers, headers_changed })
    }
}

impl CheckedForm {
    pub async fn endpoint(&self, session: &Session) -> Result<Endpoint> {
        let key = match &self.new_key {
            Some(key) => Some(key.clone()),
            None => self.provider.key(session).await?,
        };
        self.provider.endpoint_with(key, self.headers.clone())
    }
}
