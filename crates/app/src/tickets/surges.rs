//! Many alike tickets in a short time.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use baton_engine::now_ms;
use baton_runtime::{locked, locks};
use baton_store::tickets::TicketState;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::text::ticket_text;
use crate::{Result, Session};

/// A surge is at least this many near-duplicates among the last day's newest tickets.
const SURGE: usize = 5;
const SURGE_AMONG: u32 = 1_000;
const DAY_MS: i64 = 24 * 60 * 60 * 1000;
/// Everyone on a server asks every few seconds, and gets the same answer.
const SHARED_FOR: Duration = Duration::from_secs(4);

#[derive(Clone, Serialize, TS, JsonSchema)]
pub struct Surge {
    pub example: String,
    pub ids: Vec<String>,
    pub numbers: Vec<i64>,
}

/// By workspace id.
#[derive(Default)]
struct Found(Mutex<HashMap<String, (Instant, Vec<Surge>)>>);

pub(crate) async fn surges(session: &Session, (): ()) -> Result<Vec<Surge>> {
    if !session.is_hosted() {
        return find(session).await;
    }
    let workspace_id = &session.scope().workspace_id;
    let _turn = locks::in_process(session, baton_store::hash(&[b"surges", workspace_id.as_bytes()])).await;
    let found = session.shared::<Found>();
    if let Some((_, surges)) = locked(&found.0).get(workspace_id).filter(|(at, _)| at.elapsed() < SHARED_FOR) {
        return Ok(surges.clone());
    }
    let surges = find(session).await?;
    locked(&found.0).insert(workspace_id.clone(), (Instant::now(), surges.clone()));
    Ok(surges)
}

async fn find(session: &Session) -> Result<Vec<Surge>> {
    let mut tickets = session.store.tickets_since(now_ms() - DAY_MS, SURGE_AMONG).await?;
    let newest = tickets.iter().map(|ticket| ticket.created_at).max().unwrap_or_default();
    tickets.retain(|ticket| {
        ticket.state == TicketState::Open
            && ticket.handling.confirmed_at.is_none()
            && newest - ticket.created_at < DAY_MS
    });
    let group = move || {
        let texts: Vec<String> = tickets.iter().map(|ticket| ticket_text(&ticket.subject, &ticket.body)).collect();
        let surge = |members: Vec<usize>| Surge {
            example: baton_engine::clip(&texts[members[0]], 80),
            numbers: members.iter().map(|&at| tickets[at].number).collect(),
            ids: members.into_iter().map(|at| tickets[at].id.clone()).collect(),
        };
        baton_learn::near_duplicates(&texts, SURGE).into_iter().map(surge).collect()
    };
    Ok(tokio::task::spawn_blocking(group).await?)
}
