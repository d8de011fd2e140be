//! Sending a browser to the provider, and taking it back.

use std::collections::HashMap;
use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::http::header;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Redirect, Response};
use baton_app::access::single_sign_on::{Intent, SingleSignOn};
use baton_app::api::door::SingleSignOnStart;
use baton_app::{Error, ErrorKind, Fault, Result};
use cookie::time::Duration;
use serde_json::json;

use crate::caller::{Caller, query_of};
use crate::failure::Answer;
use crate::{Server, door};

pub const RETURN_PATH: &str = "/api/oidc/callback";
/// Ties a sign-in to the browser that began it.
const STATE_COOKIE: &str = "baton_sign_on";

fn provider_of(server: &Server) -> Result<&SingleSignOn> {
    server.single_sign_on.as_ref().ok_or_else(|| Error::new(ErrorKind::SingleSignOn, Fault::NoSingleSignOn))
}

pub async fn begin(server: &Server, request: &Parts, start: SingleSignOnStart, caller: Option<Caller>) -> Answer {
    let intent = match (start.token, caller) {
        (Some(token), _) => Intent::Accept(token),
        (None, Some(caller)) => Intent::Connect(caller.token),
        (None, None) => Intent::SignIn,
    };
    let begun = provider_of(server)?.begin(&server.baton, intent).await;
    let (url, state) = begun.inspect_err(|_| server.attempts.count_failure(server.address_of(request)))?;
    let cookie = server.cookie(STATE_COOKIE, &state).max_age(Duration::minutes(10));
    Ok(([(header::SET_COOKIE, cookie.to_string())], Json(url)).into_response())
}

/// A failure goes to the page as a code alone, since anyone can write such an address.
pub async fn come_back(State(server): State<Arc<Server>>, request: Parts) -> Response {
    finish(&server, &request).await.unwrap_or_else(|error| {
        tracing::warn!(%error, "single sign-on failed");
        let fault = json!(error.fault);
        Redirect::to(&format!("/#/refused/{}", fault["code"].as_str().unwrap_or_default())).into_response()
    })
}

async fn finish(server: &Server, request: &Parts) -> Result<Response> {
    let failed = |fault| Error::new(ErrorKind::SingleSignOn, fault);
    let mut query: HashMap<String, String> = query_of(request)?;
    let state = server.cookie_in(&request.headers, STATE_COOKIE).filter(|own| query.get("state") == Some(own));
    let state = state.ok_or_else(|| failed(Fault::SingleSignOnLapsed))?;
    let Some(code) = query.remove("code") else {
        let said = Fault::verbatim(query.remove("error").unwrap_or_default());
        return Err(failed(Fault::SingleSignOnFailed { cause: said.into() }));
    };
    Ok(match provider_of(server)?.finish(&server.baton, &state, code).await? {
        Some(session) => (door::open_session(server, request, &session).await?.0, Redirect::to("/")).into_response(),
        None => Redirect::to("/#/settings/access").into_response(),
    })
}
