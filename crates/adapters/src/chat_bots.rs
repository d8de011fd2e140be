//! Posts a line of text to a group's bot in Slack, WeCom, Feishu or DingTalk. Its address is a secret.

use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use baton_engine::fault::Fault;
use baton_engine::{clip, now_ms};
use reqwest::Url;
use ring::hmac;
use serde_json::{Value, json};

use crate::Secret;
use crate::http::{self, Redirects};

const PATIENCE: Duration = Duration::from_secs(15);
/// WeCom takes 2,048 bytes, which is the least of the four, and a Chinese character has three.
const MOST_CHARS: usize = 650;
const ANSWER_SHOWN: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Service {
    Slack,
    WeCom,
    Feishu,
    DingTalk,
}

pub struct Bot {
    pub service: Service,
    pub address: Secret,
    /// For Feishu and DingTalk, where the bot demands a signature.
    pub signing_secret: Option<Secret>,
}

fn signature(key: &str, message: &str) -> String {
    BASE64_STANDARD.encode(hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, key.as_bytes()), message.as_bytes()))
}

impl Bot {
    pub fn url(&self) -> Result<Url, Fault> {
        crate::webhook::address(self.address.expose())
    }

    /// Each service has marks by which a text would mention everyone, and those are made harmless.
    fn request(&self, text: &str) -> Result<(Url, Value), Fault> {
        let mut url = self.url()?;
        let secret = self.signing_secret.as_ref().map(Secret::expose);
        let unmarked = text.replace('<', "‹").replace('>', "›");
        let body = match self.service {
            Service::Slack => json!({"text": text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")}),
            Service::Feishu => {
                let mut body = json!({"msg_type": "text", "content": {"text": unmarked}});
                if let Some(secret) = secret {
                    let seconds = (now_ms() / 1000).to_string();
                    body["sign"] = signature(&format!("{seconds}\n{secret}"), "").into();
                    body["timestamp"] = seconds.into();
                }
                body
            }
            Service::WeCom | Service::DingTalk => json!({"msgtype": "text", "text": {"content": unmarked}}),
        };
        if let (Service::DingTalk, Some(secret)) = (self.service, secret) {
            let now = now_ms().to_string();
            let sign = signature(secret, &format!("{now}\n{secret}"));
            url.query_pairs_mut().append_pair("timestamp", &now).append_pair("sign", &sign);
        }
        Ok((url, body))
    }

    pub async fn post(&self, text: &str) -> Result<(), Fault> {
        let (url, body) = self.request(&clip(text, MOST_CHARS))?;
        let unreached = |error: reqwest::Error| http::fault_of(&error.without_url());
        let request = http::client_for(&url, Redirects::Never)?.post(url.clone()).timeout(PATIENCE).json(&body);
        let answer = request.send().await.map_err(unreached)?;
        let status = answer.status();
        let said = answer.text().await.map_err(unreached)?;
        // All but Slack refuse with 200 too.
        let verdict: Value = serde_json::from_str(&said).unwrap_or_default();
        let is_taken = match self.service {
            Service::Slack => true,
            Service::Feishu => verdict["code"] == 0,
            Service::WeCom | Service::DingTalk => verdict["errcode"] == 0,
        };
        if status.is_success() && is_taken {
            return Ok(());
        }
        // A server may repeat what it was asked, and the key is the address's last part or in its query.
        let keys = url.query_pairs().map(|(_, value)| value.into_owned());
        let keys = keys.chain(url.path().rsplit('/').next().map(str::to_owned)).filter(|key| key.len() >= 8);
        let said = keys.fold(said, |said, key| Secret::new(key).strike_from(&said));
        Err(Fault::WebhookAnswered { status: clip(&format!("{} {}", status.as_u16(), said.trim()), ANSWER_SHOWN) })
    }
}
