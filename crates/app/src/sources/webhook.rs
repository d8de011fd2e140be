//! What a webhook is told.

use baton_adapters::webhook::{self, SigningKey};
use baton_store::new_id;
use baton_store::sources::OutboxEntry;
use serde_json::{Value, json};

use super::access::Access;
use super::failed;
use crate::ticket_line::TicketLine;
use crate::{Result, Session};

async fn post(url: &str, access: &Access, id: &str, event: &str, data: Value) -> Result<()> {
    let key = SigningKey::parse(&access.secret().await?).map_err(failed)?;
    let body = json!({"type": event, "timestamp": jiff::Timestamp::now().to_string(), "data": data});
    webhook::post(webhook::address(url).map_err(failed)?, &key, id, body.to_string()).await.map_err(failed)
}

/// It tells of the ticket as it is now, so a late try brings no old news.
pub(super) async fn deliver(session: &Session, url: &str, access: &Access, entry: &OutboxEntry) -> Result<()> {
    let ticket = session.store.ticket(&entry.ticket_id).await?;
    post(url, access, &entry.id, "ticket.triaged", json!(TicketLine::from(&ticket))).await
}

pub(super) async fn test(url: &str, access: &Access) -> Result<()> {
    post(url, access, &new_id(), "webhook.test", json!({})).await
}
