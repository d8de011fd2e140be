//! A signed webhook, as the Standard Webhooks specification describes it.

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use baton_engine::fault::Fault;
use reqwest::Url;
use reqwest::header::CONTENT_TYPE;
use ring::hmac;

use crate::Secret;
use crate::http::{self, Redirects};

const PATIENCE: Duration = Duration::from_secs(15);
const SHORTEST_KEY: usize = 24;

pub struct SigningKey(hmac::Key);

impl SigningKey {
    pub fn parse(secret: &Secret) -> Result<Self, Fault> {
        let bytes = secret.expose().trim().strip_prefix("whsec_").and_then(|key| BASE64_STANDARD.decode(key).ok());
        let bytes = bytes.filter(|bytes| bytes.len() >= SHORTEST_KEY).ok_or(Fault::WebhookSecret)?;
        Ok(Self(hmac::Key::new(hmac::HMAC_SHA256, &bytes)))
    }
}

pub fn address(text: &str) -> Result<Url, Fault> {
    let is_usable = |url: &Url| matches!(url.scheme(), "http" | "https") && !url.authority().contains('@');
    Url::parse(text.trim()).ok().filter(is_usable).ok_or(Fault::WebhookAddress)
}

/// `id` stays the same when a message is tried again, so that its receiver can tell.
pub async fn post(url: Url, key: &SigningKey, id: &str, body: String) -> Result<(), Fault> {
    let now = baton_engine::now_ms() / 1000;
    let signature = BASE64_STANDARD.encode(hmac::sign(&key.0, format!("{id}.{now}.{body}").as_bytes()));
    let request = http::client_for(&url, Redirects::Never)?
        .post(url)
        .timeout(PATIENCE)
        .header(CONTENT_TYPE, "application/json")
        .header("webhook-id", id)
        .header("webhook-timestamp", now)
        .header("webhook-signature", format!("v1,{signature}"));
    let status = request.body(body).send().await.map_err(|error| http::fault_of(&error))?.status();
    if status.is_success() { Ok(()) } else { Err(Fault::WebhookAnswered { status: status.to_string() }) }
}
