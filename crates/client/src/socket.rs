//! A server's notices, for the window's page.

use std::time::Duration;

use baton_app::api::remote::PULSE_EVERY;
use futures::StreamExt;
use reqwest::Method;
use reqwest_websocket::{Message, Upgrade};
use serde_json::{Value, json};
use tokio::time::timeout;

use crate::Remote;

const RETRY_AFTER: Duration = Duration::from_secs(1);
const SILENCE: Duration = PULSE_EVERY.saturating_mul(2);

impl Remote {
    /// Passes notices to `send` for ever, and `{"type": "lost"}` whenever it has to connect again.
    pub(crate) async fn watch(&self, send: &(impl Fn(Value) + Sync)) {
        loop {
            self.listen(send).await;
            self.uploads.forget();
            send(json!({"type": "lost"}));
            tokio::time::sleep(RETRY_AFTER).await;
        }
    }

    async fn listen(&self, send: &(impl Fn(Value) + Sync)) -> Option<()> {
        let answer = timeout(SILENCE, self.request(Method::GET, "/api/socket").upgrade().send()).await.ok()?.ok()?;
        let mut socket = answer.into_websocket().await.ok()?;
        loop {
            if let Message::Text(text) = timeout(SILENCE, socket.next()).await.ok()??.ok()? {
                send(serde_json::from_str(&text).ok()?);
            }
        }
    }
}
