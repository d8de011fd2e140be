//! Tells each channel what is new to it, once, and in one message.

use std::collections::{BTreeMap, BTreeSet};

use baton_engine::now_ms;
use baton_runtime::locks;
use serde::{Deserialize, Serialize};

use super::news::{self, State};
use super::{AlertChannel, AlertEvent};
use crate::{Fault, Result, Session};

const KEY: &str = "alerts_told";
/// Between two messages to a channel. DingTalk blocks a bot that sends twenty a minute.
const PAUSE_MS: i64 = 60_000;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Told {
    /// Of the states that held when it was last looked at.
    keys: BTreeSet<String>,
    overdue_up_to: i64,
    tried_at: i64,
    pub sent_at: Option<i64>,
    pub fault: Option<Fault>,
}

/// By channel id.
pub(super) async fn told(session: &Session) -> Result<BTreeMap<String, Told>> {
    Ok(session.store.setting(KEY).await?)
}

pub(crate) async fn tell_all(session: &Session) -> Result<()> {
    let channels = super::channels(session).await?;
    if channels.is_empty() {
        return Ok(());
    }
    let Some(_turn) = locks::try_turn(session, &session.scope().workspace_id, "alerts").await? else { return Ok(()) };
    let states = news::states(session, &channels.iter().flat_map(|channel| channel.events.clone()).collect()).await?;
    let before = told(session).await?;
    let mut after = BTreeMap::new();
    for channel in channels {
        let told = before.get(&channel.id).cloned().unwrap_or_default();
        let is_resting = now_ms() - told.tried_at < PAUSE_MS;
        after.insert(channel.id.clone(), if is_resting { told } else { tell(session, &channel, &states, told).await? });
    }
    if after != before {
        session.store.set_setting(&["alerts"], KEY, after).await?;
    }
    Ok(())
}

/// What a channel did not take stays news to it.
async fn tell(session: &Session, channel: &AlertChannel, states: &[State], told: Told) -> Result<Told> {
    let (numbers, overdue_up_to) = session.store.overdue_after(told.overdue_up_to).await?;
    let mut lines = Vec::new();
    if channel.events.contains(&AlertEvent::Overdue) && !numbers.is_empty() {
        lines.push(news::overdue(session.scope().language, &numbers));
    }
    let wanted = || states.iter().filter(|state| channel.events.contains(&state.event));
    lines.extend(
        wanted().filter(|state| !state.keys.iter().any(|key| told.keys.contains(key))).map(|state| state.line.clone()),
    );
    let keys = wanted().flat_map(|state| state.keys.clone()).collect();
    if lines.is_empty() {
        return Ok(Told { keys, overdue_up_to, ..told });
    }
    let tried_at = now_ms();
    Ok(match channel.send(session, &lines).await {
        Ok(()) => Told { keys, overdue_up_to, tried_at, sent_at: Some(tried_at), fault: None },
        Err(error) => Told { tried_at, fault: Some(error.to_fault()), ..told },
    })
}
