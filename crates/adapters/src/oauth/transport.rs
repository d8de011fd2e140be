//! Carries the `oauth2` crate's requests.

use std::time::Duration;

use baton_engine::fault::Fault;
use futures::future::BoxFuture;
use oauth2::{AsyncHttpClient, HttpRequest, HttpResponse};
use reqwest::Url;
use serde_json::{Map, Value};

use super::Dialect;
use crate::http;

const PATIENCE: Duration = Duration::from_secs(60);

pub(super) struct Transport(pub Dialect);

impl<'c> AsyncHttpClient<'c> for Transport {
    type Error = Fault;
    type Future = BoxFuture<'c, Result<HttpResponse, Fault>>;

    fn call(&'c self, request: HttpRequest) -> Self::Future {
        Box::pin(send(self.0, request))
    }
}

async fn send(dialect: Dialect, request: HttpRequest) -> Result<HttpResponse, Fault> {
    let failed = |error: reqwest::Error| http::fault_of(&error);
    let (head, form) = request.into_parts();
    let url = Url::parse(&head.uri.to_string()).map_err(Fault::verbatim)?;
    // Following a redirect would hand the secrets in the body to another host.
    let client = http::fenced_builder(&url, http::Redirects::Never)?.timeout(PATIENCE).build().map_err(failed)?;
    let request = match dialect {
        Dialect::Zendesk => client.post(url).json(&form_as_json(&form)),
        _ => client.post(url).headers(head.headers).body(form),
    };
    let response = request.send().await.map_err(failed)?;
    let status = response.status();
    let body = response.bytes().await.map_err(failed)?;

    let Ok(mut answer) = serde_json::from_slice::<Map<String, Value>>(&body) else {
        return Err(Fault::NoTokenGiven { status: status.to_string() });
    };
    // The crate insists on status 200 and a type. Zendesk answers 201, and only bearer tokens are used here.
    let status = if status.is_success() { reqwest::StatusCode::OK } else { status };
    answer.entry("token_type").or_insert("bearer".into());
    let mut response = HttpResponse::new(Value::Object(answer).to_string().into_bytes());
    *response.status_mut() = status;
    Ok(response)
}

/// Zendesk documents JSON only.
fn form_as_json(form: &[u8]) -> Map<String, Value> {
    let mut fields = Map::new();
    for (name, text) in url::form_urlencoded::parse(form) {
        let number = text.parse::<u64>().ok().filter(|_| name == "expires_in");
        let value = number.map_or_else(|| Value::from(text.into_owned()), Value::from);
        fields.insert(name.into_owned(), value);
    }
    fields
}
