//! Where alerts go: by mail, or to a group's bot. A bot's address is a secret, and is never shown again.

mod news;
pub(crate) mod telling;

use std::collections::BTreeSet;

use baton_adapters::Secret;
use baton_adapters::chat_bots::{Bot, Service};
use baton_adapters::http::host_and_port;
use baton_runtime::input::ById;
use baton_runtime::secrets::{self, Slot};
use baton_store::audit::Action;
use baton_store::new_id;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use crate::desk::Replacement;
use crate::knowledge::enclosures::addresses;
use crate::{Error, ErrorKind, Fault, Result, Session, sources};

const KEY: &str = "alert_channels";
const TOPICS: &[&str] = &["alerts", "upkeep"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AlertEvent {
    Overdue,
    Surge,
    Budget,
    Source,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AlertService {
    Mail,
    Slack,
    Wecom,
    Feishu,
    Dingtalk,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct AlertChannel {
    /// Empty for a new one.
    pub id: String,
    pub name: String,
    pub service: AlertService,
    pub events: BTreeSet<AlertEvent>,
    /// For mail: the mailbox that sends, and whom it tells.
    pub source_id: Option<String>,
    pub to: Vec<String>,
    /// For a bot: the part of its address that is no secret.
    pub host: Option<String>,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct ChannelState {
    pub channel: AlertChannel,
    pub sent_at: Option<i64>,
    /// Why the last alert did not arrive. It is tried again.
    pub fault: Option<Fault>,
}

#[derive(Deserialize, TS, JsonSchema)]
#[ts(optional_fields)]
pub struct ChannelForm {
    pub channel: AlertChannel,
    /// As it was seen, unless it is new.
    pub before: Option<AlertChannel>,
    /// A bot's address. Absent to keep the saved one, with its signing secret.
    pub url: Option<String>,
    pub signing_secret: Option<String>,
    /// Keep them in memory, where there is no keyring.
    pub hold: bool,
}

#[derive(Serialize, Deserialize)]
struct BotSecrets {
    url: String,
    signing_secret: Option<String>,
}

impl AlertChannel {
    fn bot(&self, BotSecrets { url, signing_secret }: BotSecrets) -> Option<Bot> {
        let service = match self.service {
            AlertService::Mail => return None,
            AlertService::Slack => Service::Slack,
            AlertService::Wecom => Service::WeCom,
            AlertService::Feishu => Service::Feishu,
            AlertService::Dingtalk => Service::DingTalk,
        };
        Some(Bot { service, address: Secret::new(url), signing_secret: signing_secret.map(Secret::new) })
    }

    async fn send(&self, session: &Session, lines: &[String]) -> Result<()> {
        let heading = format!("Baton · {}", session.scope().workspace_name);
        if self.service == AlertService::Mail {
            let subject = format!("{heading}: {}", baton_engine::clip(lines.first().map_or("", String::as_str), 80));
            let source_id = self.source_id.as_deref().unwrap_or_default();
            return sources::send_notice(session, source_id, self.to.clone(), subject, lines.join("\n\n")).await;
        }
        let saved = secrets::get(session, Slot::Alert(&self.id)).await?;
        let bot = saved.and_then(|saved| self.bot(serde_json::from_str(saved.expose()).ok()?));
        let bot = bot.ok_or_else(|| Error::new(ErrorKind::SecretMissing, Fault::NoBotAddress))?;
        bot.post(&format!("{heading}\n{}", lines.join("\n")))
            .await
            .map_err(|fault| Error::new(ErrorKind::Source, fault))
    }
}

pub(crate) async fn channels(session: &Session) -> Result<Vec<AlertChannel>> {
    Ok(session.store.setting(KEY).await?)
}

async fn find(session: &Session, id: &str) -> Result<AlertChannel> {
    let found = channels(session).await?.into_iter().find(|channel| channel.id == id);
    Ok(found.ok_or(baton_store::Error::NotFound("alert"))?)
}

pub(crate) async fn list(session: &Session, (): ()) -> Result<Vec<ChannelState>> {
    let mut told = telling::told(session).await?;
    let state = |channel: AlertChannel| {
        let telling::Told { sent_at, fault, .. } = told.remove(&channel.id).unwrap_or_default();
        ChannelState { channel, sent_at, fault }
    };
    Ok(channels(session).await?.into_iter().map(state).collect())
}

/// Returns its id.
pub(crate) async fn save(session: &Session, form: ChannelForm) -> Result<String> {
    let ChannelForm { mut channel, before, url, signing_secret, hold } = form;
    let typed = |text: Option<String>| text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty());
    channel.name = channel.name.trim().to_owned();
    channel.to = addresses(channel.to)?;
    let is_mail = channel.service == AlertService::Mail;
    if channel.name.is_empty() || channel.events.is_empty() || is_mail && channel.to.is_empty() {
        return Err(Error::bad_input(Fault::AlertIncomplete));
    }
    if let Some(seen) = &before
        && find(session, &seen.id).await? != *seen
    {
        return Err(baton_store::Error::Stale("alert").into());
    }
    channel.id = before.as_ref().map_or_else(new_id, |before| before.id.clone());
    channel.host =
        before.as_ref().filter(|before| before.service == channel.service).and_then(|before| before.host.clone());
    let mut secret = None;
    match (typed(url), typed(signing_secret)) {
        _ if is_mail => {
            drop(sources::sending_mailbox(session, channel.source_id.as_deref().unwrap_or_default()).await?)
        }
        (Some(url), signing_secret) => {
            channel.host = Some(host_and_port(&baton_adapters::webhook::address(&url).map_err(Error::bad_input)?));
            secret = Some(Secret::new(json!(BotSecrets { url, signing_secret }).to_string()));
        }
        (None, None) if channel.host.is_some() => {}
        (None, _) => return Err(Error::bad_input(Fault::NoBotAddress)),
    }
    if channels(session).await?.iter().any(|other| other.name == channel.name && other.id != channel.id) {
        return Err(baton_store::Error::Taken("alert").into());
    }
    if let Some(secret) = secret {
        secrets::set(session, Slot::Alert(&channel.id), secret, hold).await?;
    }
    let (id, name) = (channel.id.clone(), channel.name.clone());
    let change = move |all: &mut Vec<AlertChannel>| {
        // The first of two clicks may have come between.
        if all.iter().any(|other| other.name == channel.name && other.id != channel.id) {
            return Err(baton_store::Error::Taken("alert"));
        }
        Replacement { before, after: Some(channel) }.make_in(all, "alert")
    };
    session.store.change_setting(TOPICS, KEY, change).await?;
    session.audit(Action::SettingChanged, "alert", json!({"name": name})).await?;
    Ok(id)
}

pub(crate) async fn delete(session: &Session, ById { id }: ById) -> Result<()> {
    let channel = find(session, &id).await?;
    let (name, has_secret) = (channel.name.clone(), channel.host.is_some());
    let removal = Replacement { before: Some(channel), after: None };
    session.store.change_setting(TOPICS, KEY, |all| removal.make_in(all, "alert")).await?;
    if has_secret && let Err(error) = secrets::delete(session, Slot::Alert(&id)).await {
        tracing::warn!(%error, "a bot's address was not removed");
    }
    session.audit(Action::Deleted, "alert", json!({"name": name})).await
}

pub(crate) async fn test(session: &Session, ById { id }: ById) -> Result<()> {
    find(session, &id).await?.send(session, &[news::trial(session.scope().language)]).await
}
