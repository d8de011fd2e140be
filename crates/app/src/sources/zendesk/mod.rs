//! Zendesk as a source: its settings, and a connection to it.

mod fetch;
mod write_back;

use std::sync::Mutex;

use baton_adapters::http::{Url, is_loopback};
use baton_adapters::zendesk::{Comment, Named, Ticket, Zendesk, ZendeskError, oauth};
use baton_engine::team::{Priority, Triage};
use baton_runtime::{locked, teams};
use baton_store::sources::{RemoteSighting, RemoteState};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::access::Access;
use super::failed;
use super::grant::{Grant, Way};
use crate::{Error, ErrorKind, Fault, Result, Session};

const TAG: &str = "baton_";

type Answer<T> = std::result::Result<T, ZendeskError>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct ZendeskConfig {
    pub url: String,
    /// With it, the secret is an API token.
    pub email: Option<String>,
    /// The OAuth client's identifier, for signing in and renewing tokens.
    pub client_id: Option<String>,
    /// The secret is that client's, and Baton gets its own tokens with it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[ts(as = "Option<bool>", optional)]
    pub client_credentials: bool,
    pub write_back: bool,
}

impl ZendeskConfig {
    pub(super) fn base(&self) -> Result<Url> {
        let url = Url::parse(self.url.trim()).ok().filter(|url| {
            url.username().is_empty() && (url.scheme() == "https" || url.scheme() == "http" && is_loopback(url))
        });
        url.ok_or_else(|| Error::new(ErrorKind::InvalidAddress, Fault::ZendeskAddress))
    }

    pub(super) fn grant(&self) -> Result<Option<Grant>> {
        let base = self.base()?;
        let client_id = self.client_id.as_deref().map(str::trim).filter(|id| !id.is_empty());
        let way = match (client_id, self.client_credentials) {
            (None, true) => return Err(Error::bad_input(Fault::NoClientId)),
            (_, true) => Way::App,
            (_, false) => Way::Browser { auth_url: oauth::auth_url(&base) },
        };
        Ok(client_id.map(|id| Grant { client: oauth::client(&base, id), way }))
    }
}

/// A connection whose token works. Open it only in the source's turn, since renewing a token kills the old one.
pub(super) struct Link {
    session: Session,
    access: Access,
    api: Mutex<Zendesk>,
    is_admin: bool,
    triage: Triage,
    pub groups: Vec<Named>,
}

fn tag_of(category: &str) -> String {
    format!("{TAG}{}", category.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "_"))
}

fn state_of(ticket: &Ticket) -> RemoteState {
    let priority = ticket.priority.as_deref().map(|name| match name {
        "urgent" | "high" => Priority::High,
        "low" => Priority::Low,
        _ => Priority::Medium,
    });
    let tag = ticket.tags.iter().find(|tag| tag.starts_with(TAG)).cloned();
    RemoteState {
        priority,
        group_id: ticket.group_id,
        tag,
        solved: ["solved", "closed", "deleted"].contains(&ticket.status.as_str()),
    }
}

impl Link {
    pub async fn open(session: &Session, config: &ZendeskConfig, access: Access) -> Result<Self> {
        let email = config.email.clone().filter(|email| !email.is_empty() && !config.client_credentials);
        let api = Mutex::new(Zendesk { base: config.base()?, email, token: access.secret().await? });
        let triage = teams::published(session).await?.team.triage.clone().unwrap_or_default();
        let mut link = Self { session: session.clone(), access, api, is_admin: false, triage, groups: Vec::new() };
        let me = link.ask(|api| async move { api.me().await }).await.map_err(failed)?;
        link.is_admin = me.role.as_deref() == Some("admin");
        link.groups = link.ask(|api| async move { api.groups().await }).await.map_err(failed)?;
        Ok(link)
    }

    /// Asks once more with a new token if Zendesk turns one down, which may happen in the middle of a long sync.
    async fn ask<T, Asking>(&self, request: impl Fn(Zendesk) -> Asking) -> Answer<T>
    where
        Asking: Future<Output = Answer<T>>,
    {
        let api = locked(&self.api).clone();
        let refusal = match request(api.clone()).await {
            Err(refusal @ ZendeskError { status: Some(401), .. }) => refusal,
            answer => return answer,
        };
        let renewed = self.access.instead_of(&api.token).await;
        let renewed = renewed.map_err(|error| ZendeskError::new(None, error.into()))?;
        let api = Zendesk { token: renewed.ok_or(refusal)?, ..api };
        *locked(&self.api) = api.clone();
        request(api).await
    }

    async fn ticket(&self, id: u64) -> Answer<Ticket> {
        self.ask(|api| async move { api.ticket(id).await }).await
    }

    async fn comments(&self, id: u64) -> Answer<(Vec<Comment>, Vec<Named>)> {
        self.ask(|api| async move { api.comments(id).await }).await
    }

    async fn note_deleted(&self, source_id: &str, id: u64) -> Result<()> {
        Ok(self.session.store.note_remote_deleted(source_id.into(), id.to_string()).await?)
    }

    fn sighting(&self, ticket: &Ticket, own: bool) -> RemoteSighting {
        let state = state_of(ticket);
        let group_id = ticket.group_id.map(u64::cast_signed);
        let group = self.groups.iter().find(|group| group.id.is_some() && group.id == group_id);
        let queue_named = |name: &str| self.triage.queues().into_iter().find(|queue| queue.eq_ignore_ascii_case(name));
        RemoteSighting {
            external_id: ticket.id.to_string(),
            queue: group.and_then(|group| queue_named(&group.name)).map(str::to_owned),
            category: self.triage.categories.keys().find(|id| state.tag == Some(tag_of(id))).cloned(),
            state,
            own,
        }
    }
}
