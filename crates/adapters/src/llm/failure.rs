//! What a server's refusal means: whether to try again, when, and what a person can do about it.

use std::time::{Duration, SystemTime};

use baton_engine::clip;
use baton_engine::event::output_text;
use baton_engine::fault::Fault;
use baton_engine::model::ModelError;
use reqwest::header::HeaderMap;
use serde_json::Value;

use super::Endpoint;
use super::complaint::Complaint;
use crate::http::header_text;

/// An error status, or an error inside an answer that began well.
pub(super) struct Rejection {
    status: Option<u16>,
    /// The error's code, type and parameter.
    labels: String,
    param: String,
    message: String,
    /// What Baton says where the server has said nothing.
    unexplained: Option<Fault>,
    should_retry: Option<bool>,
    retry_after: Option<Duration>,
}

impl Rejection {
    pub fn of_status(status: u16, headers: &HeaderMap, body: &str) -> Self {
        let whole: Value = serde_json::from_str(body).unwrap_or_else(|_| body.into());
        let whole = whole.get(0).unwrap_or(&whole);
        Self {
            status: Some(status),
            should_retry: header_text(headers, "x-should-retry").and_then(|text| text.parse().ok()),
            retry_after: requested_wait(headers),
            ..Self::of_value(whole.get("error").unwrap_or(whole))
        }
    }

    pub fn of_value(error: &Value) -> Self {
        let label = |key: &str| error[key].as_str().unwrap_or_default();
        let status = error["code"].as_u64().and_then(|code| u16::try_from(code).ok());
        let message = output_text(error.get("message").or(error.get("detail")).unwrap_or(error));
        Self {
            status: status.filter(|status| (400..600).contains(status)),
            labels: ["code", "type", "param"].map(label).join(" "),
            param: label("param").to_owned(),
            // A gateway passes on the words of the provider behind it.
            message: match error.pointer("/metadata/raw") {
                Some(raw) => format!("{message}: {}", output_text(raw)),
                None => message,
            },
            unexplained: None,
            should_retry: None,
            retry_after: None,
        }
    }

    pub fn unexplained(fault: Fault) -> Self {
        Self { unexplained: Some(fault), ..Self::of_value(&"".into()) }
    }

    /// What the server disliked about the way the request was written. A gateway that finds no provider for a
    /// setting answers 404.
    pub fn complaint(&self) -> Option<Complaint> {
        let complaint = Complaint::new(&self.param, &format!("{} {}", self.labels, self.message));
        let is_about_form = match self.status {
            // As llama.cpp and Ollama answer for a model without eyes.
            Some(500) => complaint.names("image input"),
            Some(status) => matches!(status, 400 | 404 | 422),
            None => self.labels.contains("invalid"),
        };
        is_about_form.then_some(complaint)
    }

    pub fn into_error(self, endpoint: &Endpoint) -> ModelError {
        let server = &endpoint.server;
        let out_of_credit = self.labels.contains("insufficient_quota") || self.status == Some(402);
        let is_transient = match self.status {
            Some(status) => matches!(status, 408 | 409 | 429 | 500..),
            None => !self.labels.contains("invalid") && !self.labels.contains("context_length"),
        };
        let advice = match self.status {
            _ if out_of_credit => Some(Fault::AddCredit),
            Some(401) if server.key.is_none() && endpoint.headers.is_empty() => Some(Fault::NoKeySent),
            Some(401) => Some(Fault::CheckKey),
            Some(404) => Some(Fault::CheckModel),
            _ => None,
        };

        let provider = server.name.clone();
        let said = self.unexplained.unwrap_or_else(|| quote(endpoint, &self.message));
        let said = said.map_texts(|text| text.trim_end_matches('.').to_owned()).into();
        let failure = match self.status {
            Some(status) => Fault::ProviderAnswered { provider, status, said },
            None => Fault::ProviderFailed { provider, said },
        };
        let fault = match advice {
            Some(advice) => Fault::Advised { what: failure.into(), advice: advice.into() },
            None => failure,
        };
        ModelError {
            status: self.status,
            retry: !out_of_credit && self.should_retry.unwrap_or(is_transient),
            retry_after: self.retry_after,
            ..ModelError::lasting(fault)
        }
    }
}

/// Given in milliseconds, in seconds or as a date.
fn requested_wait(headers: &HeaderMap) -> Option<Duration> {
    let duration = |name: &str, unit_s: f64| {
        let count: f64 = header_text(headers, name)?.parse().ok()?;
        Duration::try_from_secs_f64(count * unit_s).ok()
    };
    let until_date = || {
        let date = httpdate::parse_http_date(header_text(headers, "retry-after")?).ok()?;
        Some(date.duration_since(SystemTime::now()).unwrap_or_default())
    };
    duration("retry-after-ms", 0.001).or_else(|| duration("retry-after", 1.0)).or_else(until_date)
}

pub(super) fn unreadable(endpoint: &Endpoint, text: &str) -> ModelError {
    let said = quote(endpoint, text).into();
    ModelError::lasting(Fault::NotAModelApi { provider: endpoint.server.name.clone(), said })
}

/// A server's words on one short line.
fn quote(endpoint: &Endpoint, text: &str) -> Fault {
    let text = endpoint.strike_secrets(text);
    let words: Vec<&str> = text.split_whitespace().collect();
    if words.is_empty() { Fault::NoMessage } else { Fault::verbatim(clip(&words.join(" "), 400)) }
}
