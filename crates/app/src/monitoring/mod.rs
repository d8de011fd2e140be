//! Watching the work: the overview and its alerts, metrics, and trace export. Baton reports to no one by itself.

pub mod metrics;
pub mod overview;
pub(crate) mod traces;

use baton_adapters::http::{Url, host_and_port};
use baton_engine::now_ms;
use baton_runtime::audit::changed_parts;
use baton_store::audit::Action;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use crate::{Error, ErrorKind, Fault, Result, Session};

const KEY: &str = "monitoring";

#[derive(Clone, Debug, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct Monitoring {
    pub least_success: f64,
    pub most_mean_latency_s: f64,
    /// A run is unusual from this many times its agent's median turns or tokens.
    pub unusual_factor: f64,
    pub budget_share: f64,
    /// An OTLP/HTTP address for traces, which hold no text.
    pub otlp_url: Option<String>,
}

impl Default for Monitoring {
    fn default() -> Self {
        Self { least_success: 0.95, most_mean_latency_s: 10.0, unusual_factor: 5.0, budget_share: 0.8, otlp_url: None }
    }
}

pub(crate) async fn settings(session: &Session, (): ()) -> Result<Monitoring> {
    Ok(session.store.setting(KEY).await?)
}

pub(crate) async fn set(session: &Session, new: Monitoring) -> Result<()> {
    if ![new.least_success, new.budget_share].iter().all(|share| (0.0..=1.0).contains(share))
        || new.most_mean_latency_s <= 0.0
        || new.unusual_factor <= 1.0
    {
        return Err(Error::bad_input(Fault::AlertRanges));
    }
    let usable =
        |url: Url| matches!(url.scheme(), "http" | "https") && url.username().is_empty() && url.password().is_none();
    if new.otlp_url.as_ref().is_some_and(|url| !Url::parse(url).is_ok_and(usable)) {
        return Err(Error::new(ErrorKind::InvalidAddress, Fault::OtlpAddress));
    }
    let before = settings(session, ()).await?;
    // The address may hold a token in its query.
    let mut details = changed_parts(&before, &new);
    if let Some(address) = details.get_mut("otlp_url") {
        *address = json!(new.otlp_url.as_deref().and_then(|url| Url::parse(url).ok()).as_ref().map(host_and_port));
    }
    if before.otlp_url.is_none() {
        session.store.set_setting(&[], traces::EXPORTED_TO, now_ms()).await?;
    }
    session.store.set_setting(&["overview"], KEY, new).await?;
    session.audit(Action::SettingChanged, "monitoring", details).await
}
