//! Saving and removing providers, and setting the terms on which they are used.

use baton_adapters::http::{host_and_port, is_loopback};
use baton_runtime::audit::changed_parts;
use baton_runtime::input::ById;
use baton_runtime::providers::address::base_url;
use baton_runtime::providers::headers;
use baton_runtime::providers::settings::{KEY, ModelPolicy, Provider, ProviderSettings, load};
use baton_runtime::secrets::{self, Slot};
use baton_store::audit::Action;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};
use ts_rs::TS;

use super::form::CheckedForm;
use crate::{Error, Fault, Result, Session};

pub use super::form::{ProviderEdit, ProviderForm};

#[derive(Serialize, TS, JsonSchema)]
pub struct ProvidersView {
    #[serde(flatten)]
    pub settings: ProviderSettings,
    /// The host that `OPENAI_BASE_URL` makes this process's default.
    pub from_environment: Option<String>,
    /// The ids of those that run on this computer.
    pub local: Vec<String>,
    pub spent_this_month: f64,
}

/// `change` returns the details for the audit log.
async fn change_settings(
    session: &Session,
    change: impl FnOnce(&mut ProviderSettings) -> baton_store::Result<Value> + Send + 'static,
) -> Result<()> {
    let details = session.store.change_setting(&["providers", "teams", "overview"], KEY, change).await?;
    session.audit(Action::SettingChanged, "providers", details).await
}

fn take_out(settings: &mut ProviderSettings, id: &str) -> baton_store::Result<Provider> {
    let position = settings.providers.iter().position(|provider| provider.id == id);
    let position = position.ok_or(baton_store::Error::NotFound("provider"))?;
    Ok(settings.providers.remove(position))
}

/// Returns the details for the audit log.
fn put(settings: &mut ProviderSettings, provider: Provider, based_on: Option<&Provider>) -> baton_store::Result<Value> {
    let has_its_name = |other: &Provider| other.id != provider.id && other.name.eq_ignore_ascii_case(&provider.name);
    if settings.providers.iter().any(has_its_name) {
        return Err(baton_store::Error::Taken("provider"));
    }
    let saved = settings.providers.iter_mut().find(|saved| saved.id == provider.id);
    let details = json!({"change": if saved.is_some() { "changed" } else { "added" }, "name": provider.name});
    match saved {
        Some(saved) if based_on.is_some_and(|seen| seen != saved) => return Err(baton_store::Error::Stale("provider")),
        Some(saved) => *saved = provider,
        None => settings.providers.push(provider),
    }
    Ok(details)
}

pub(crate) async fn view(session: &Session, (): ()) -> Result<ProvidersView> {
    let settings = load(session).await?;
    let local =
        settings.providers.iter().filter(|provider| base_url(&provider.base_url).is_ok_and(|url| is_loopback(&url)));
    let environment = session.config().provider.as_ref().and_then(|provider| base_url(&provider.base_url).ok());
    Ok(ProvidersView {
        local: local.map(|provider| provider.id.clone()).collect(),
        from_environment: environment.as_ref().map(host_and_port),
        spent_this_month: session.store.spent_this_month().await?,
        settings,
    })
}

pub(crate) async fn save(session: &Session, ProviderEdit { form, based_on }: ProviderEdit) -> Result<()> {
    let mut settings = load(session).await?;
    let hold = form.hold;
    let CheckedForm { provider, new_key, headers, headers_changed } = form.check(session, &settings).await?;
    if provider.model.is_empty() {
        return Err(Error::bad_input(Fault::ChooseModel));
    }
    // Tried on a copy first, so that a refused form replaces no key.
    put(&mut settings, provider.clone(), based_on.as_ref())?;
    if let Some(key) = new_key {
        secrets::set(session, Slot::Provider(&provider.id), key, hold).await?;
    }
    if headers_changed && headers.is_empty() {
        headers::delete(session, &provider.id).await;
    } else if headers_changed {
        headers::save(session, &provider.id, &headers, hold).await?;
    }
    change_settings(session, move |settings| put(settings, provider, based_on.as_ref())).await
}

pub(crate) async fn make_default(session: &Session, ById { id }: ById) -> Result<()> {
    change_settings(session, move |settings| {
        let provider = take_out(settings, &id)?;
        let details = json!({"change": "made_default", "name": provider.name});
        settings.providers.insert(0, provider);
        Ok(details)
    })
    .await
}

pub(crate) async fn delete(session: &Session, ById { id }: ById) -> Result<()> {
    let provider = take_out(&mut load(session).await?, &id)?;
    change_settings(session, move |settings| Ok(json!({"change": "removed", "name": take_out(settings, &id)?.name})))
        .await?;
    // With no keyring there is no stored key to remove.
    if let Err(error) = secrets::delete(session, Slot::Provider(&provider.id)).await {
        tracing::warn!(%error, "a provider's key was not removed");
    }
    if !provider.header_names.is_empty() {
        headers::delete(session, &provider.id).await;
    }
    Ok(())
}

pub(crate) async fn set_policy(session: &Session, policy: ModelPolicy) -> Result<()> {
    let prices = policy.prices.values().flat_map(|price| [Some(price.input), price.cached, Some(price.output)]);
    if prices.chain([policy.monthly_budget]).flatten().any(|amount| amount < 0.0)
        || policy.requests_per_minute == Some(0)
    {
        return Err(Error::bad_input(Fault::NegativePrice));
    }
    if policy.currency.as_ref().is_some_and(|code| code.len() != 3 || !code.bytes().all(|c| c.is_ascii_uppercase())) {
        return Err(Error::bad_input(Fault::Currency));
    }
    change_settings(session, move |settings| {
        let before = std::mem::replace(&mut settings.policy, policy);
        Ok(changed_parts(&before, &settings.policy))
    })
    .await
}

/// Whether the provider's key can be read now. One that was held in memory is gone after a restart.
pub(crate) async fn has_key(session: &Session, ById { id }: ById) -> Result<bool> {
    let provider = take_out(&mut load(session).await?, &id)?;
    Ok(provider.key(session).await.is_ok_and(|key| key.is_some()))
}
