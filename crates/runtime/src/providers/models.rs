//! The workspace's providers, as the engine asks them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use async_trait::async_trait;
use baton_adapters::http::host_and_port;
use baton_adapters::llm::{Api, Dialect, Endpoint, Server, Wire};
use baton_engine::event::FailureKind;
use baton_engine::model::{Model, ModelError, OnText, Reply, Request};
use baton_engine::team::ModelTarget;
use baton_store::monitoring::Room;
use tokio::sync::OnceCell;

use super::address::base_url;
use super::rest::Resting;
use super::settings::{self, ModelPolicy, Price, Provider};
use super::{ModelOptions, photos};
use crate::notices::Notice;
use crate::{Error, Fault, Result, Session};

const BUDGET_POLL: Duration = Duration::from_millis(100);

/// Load it once for a whole batch.
pub struct Models {
    session: Session,
    options: ModelOptions,
    policy: ModelPolicy,
    /// The default comes first. A key is read from the keyring when its first request is made.
    providers: Vec<(Provider, OnceCell<Endpoint>)>,
    warned_of_cut: AtomicBool,
}

impl Models {
    pub async fn load(session: &Session, options: &ModelOptions) -> Result<Self> {
        let settings = settings::load(session).await?;
        let mut providers: Vec<_> =
            settings.providers.into_iter().map(|provider| (provider, OnceCell::new())).collect();
        if let Some(given) = &session.config().provider {
            let base_url = base_url(&given.base_url)?;
            let name = host_and_port(&base_url);
            let model = given.model.clone().unwrap_or_default();
            let server = Server { name: name.clone(), base_url, key: given.key.clone() };
            providers.insert(0, (Provider { name, model, ..Provider::default() }, Endpoint::from(&server).into()));
        }
        if let Some(((default, _), model)) = providers.first_mut().zip(options.model.clone()) {
            default.model = model;
        }
        Ok(Self {
            session: session.clone(),
            options: options.clone(),
            policy: settings.policy,
            providers,
            warned_of_cut: AtomicBool::new(false),
        })
    }

    pub fn has_provider(&self) -> bool {
        !self.providers.is_empty()
    }

    pub fn policy(&self) -> &ModelPolicy {
        &self.policy
    }

    /// Why a request for this target has nowhere to go, if it has not.
    pub fn flaw(&self, target: &ModelTarget) -> Option<Fault> {
        self.resolve(target).err()
    }

    /// The provider and the model that a request for this target goes to.
    pub fn destination<'a>(&'a self, target: &'a ModelTarget) -> Option<(&'a str, &'a str)> {
        self.resolve(target).ok().map(|((provider, _), model)| (provider.name.as_str(), model))
    }

    /// Asks the default provider for its models, which costs nothing. `None` if there is none.
    pub async fn reach_default(&self) -> Option<std::result::Result<String, Fault>> {
        let (provider, endpoint) = self.providers.first()?;
        Some(match endpoint.get_or_try_init(|| provider.endpoint(&self.session)).await {
            Ok(endpoint) => baton_adapters::llm::list_models(endpoint, Duration::from_secs(15))
                .await
                .map(|_| provider.name.clone())
                .map_err(|error| *error.fault),
            Err(error) => Err(error.into()),
        })
    }

    /// Opens a connection to the target's provider in the background, so that the first request finds one.
    pub fn warm(self: &Arc<Self>, target: ModelTarget) {
        let models = self.clone();
        tokio::spawn(async move {
            if let Ok(((provider, endpoint), _)) = models.resolve(&target)
                && let Ok(endpoint) = endpoint.get_or_try_init(|| provider.endpoint(&models.session)).await
            {
                models.session.shared::<Wire>().warm(endpoint).await;
            }
        });
    }

    /// The limit that a person set on the default provider.
    pub fn default_concurrency(&self) -> Option<usize> {
        self.providers.first()?.0.concurrency.map(|most| most as usize)
    }

    pub fn default_api(&self) -> Option<Api> {
        self.providers.first().map(|(provider, _)| provider.api)
    }

    /// The provider's host and whether that is this computer.
    pub fn host(&self, target: &ModelTarget) -> Option<(String, bool)> {
        let ((provider, endpoint), _) = self.resolve(target).ok()?;
        let url = endpoint
            .get()
            .map(|endpoint| endpoint.server.base_url.clone())
            .or_else(|| base_url(&provider.base_url).ok())?;
        Some((host_and_port(&url), baton_adapters::http::is_loopback(&url)))
    }

    pub fn price(&self, target: &ModelTarget) -> Option<Price> {
        self.policy.prices.get(self.destination(target)?.1).copied()
    }

    fn resolve<'a>(
        &'a self,
        target: &'a ModelTarget,
    ) -> std::result::Result<(&'a (Provider, OnceCell<Endpoint>), &'a str), Fault> {
        let found = match &target.provider {
            Some(name) => (self.providers.iter().find(|(provider, _)| provider.name.eq_ignore_ascii_case(name)))
                .ok_or_else(|| Fault::UnknownProvider { name: name.clone() })?,
            None => self.providers.first().ok_or(Fault::NoProvider)?,
        };
        match target.model.as_deref().unwrap_or(&found.0.model) {
            "" => Err(Fault::NoModel),
            model => Ok((found, model)),
        }
    }

    /// Waits for room under the limit on requests and in the budget. Refuses what the budget cannot cover.
    async fn admit(&self, model: &str) -> baton_store::Result<Room> {
        let store = &self.session.store;
        let room = match (self.policy.monthly_budget, self.policy.prices.get(model).copied()) {
            (Some(budget), Some(price)) => loop {
                match store.reserve(budget, model.to_owned(), move |usage| price.of(usage)).await? {
                    Some(room) => break room,
                    None => tokio::time::sleep(BUDGET_POLL).await,
                }
            },
            (Some(budget), None) if store.spent_this_month().await? >= budget => Room::UsedUp,
            _ => Room::Granted(None),
        };
        while let (Room::Granted(_), Some(limit)) = (&room, self.policy.requests_per_minute)
            && let Some(wait_ms) = store.take_request(limit).await?
        {
            tokio::time::sleep(Duration::from_millis(wait_ms.unsigned_abs())).await;
        }
        Ok(room)
    }
}

#[async_trait]
impl Model for Models {
    async fn reply(
        &self,
        target: &ModelTarget,
        request: &Request,
        on_text: OnText<'_>,
    ) -> std::result::Result<Reply, ModelError> {
        let ((provider, endpoint), model) = self.resolve(target).map_err(ModelError::lasting)?;
        let endpoint = endpoint.get_or_try_init(|| provider.endpoint(&self.session)).await;
        let endpoint = endpoint.map_err(|error| ModelError::lasting(error.into()))?;
        let wire = self.session.shared::<Wire>();
        let resting = self.session.shared::<Resting>();
        let place = format!("{} {model}", endpoint.server.base_url);
        // Those ahead may show the model to be down, or use up the budget.
        let exchange = wire.wait_for_room(endpoint, model).await;
        resting.admit(&place)?;
        let unwritable = |error: baton_store::Error| ModelError::lasting(Error::from(error).into());
        let Room::Granted(reservation) = self.admit(model).await.map_err(unwritable)? else {
            return Err(ModelError { kind: FailureKind::Budget, ..ModelError::lasting(Fault::BudgetUsedUp) });
        };
        let (request, unsent_photos) = photos::loaded(&self.session, request, self.policy.photos).await;
        let dialect = Dialect {
            unsent_photos,
            api: self.options.api.unwrap_or(provider.api),
            stream: self.options.stream,
            placeholders: self.policy.placeholders,
            ..Dialect::default()
        };
        let replied = exchange.reply(dialect, &request, on_text).await;
        resting.note(&place, replied.as_ref().err());
        let mut reply = replied.inspect_err(|error| tracing::warn!(model, %error, "a model request failed"))?;
        reply.usage.cost = self.policy.prices.get(model).map(|price| price.of(&reply.usage));
        if reply.usage.cost.is_some() {
            self.session.store.spend(model.to_owned(), reply.usage, reservation).await.map_err(unwritable)?;
        }
        if reply.prompt_cut && !self.warned_of_cut.swap(true, Ordering::Relaxed) {
            let tokens = reply.usage.input_tokens;
            tracing::warn!(model, tokens, "the server read only a part of a prompt");
            self.session.notify(Notice::PromptCut { provider: provider.name.clone(), model: model.to_owned(), tokens });
        }
        Ok(reply)
    }
}

/// For a window whose user has begun to type a message.
pub async fn warm(session: &Session, (): ()) -> Result<()> {
    Arc::new(Models::load(session, &ModelOptions::default()).await?).warm(ModelTarget::default());
    Ok(())
}
