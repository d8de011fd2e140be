//! Who is asking, and what they sent. Nothing of a body is read before its sender is known to be allowed.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{FromRequestParts, Query};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, Method, header};
use baton_app::adapters::Secret;
use baton_app::api::remote::too_large;
use baton_app::store::accounts::PassKind;
use baton_app::{Error, ErrorKind, Fault, Result, Session, access};
use cookie::{Cookie, CookieBuilder, SameSite};
use futures::{Stream, StreamExt};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::Server;
use crate::failure::Failure;

pub const SESSION_COOKIE: &str = "baton_session";
/// The longest that a body may stand still.
const BODY_PATIENCE: Duration = Duration::from_secs(60);

/// Someone with a session, or with an API token that is good for more than handing in tickets.
pub struct Caller {
    pub session: Session,
    pub token: Secret,
}

/// As [`Caller`], with any token.
pub struct AnyCaller(pub Caller);

#[derive(Deserialize)]
struct Where {
    workspace: Option<String>,
}

impl FromRequestParts<Arc<Server>> for AnyCaller {
    type Rejection = Failure;

    async fn from_request_parts(request: &mut Parts, server: &Arc<Server>) -> std::result::Result<Self, Failure> {
        let bearer = text_of(&request.headers, header::AUTHORIZATION).and_then(|value| value.split_once(' '));
        let token = match bearer.filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer")) {
            Some((_, token)) => token.trim().to_owned(),
            None => {
                let token = server.cookie_in(&request.headers, SESSION_COOKIE).ok_or_else(signed_out)?;
                // A browser sends its cookie by itself, whichever page asks.
                let acts = request.method != Method::GET || request.headers.contains_key(header::UPGRADE);
                if acts && !request.headers.contains_key(header::ORIGIN) {
                    return Err(foreign_origin().into());
                }
                token
            }
        };
        let token = Secret::new(token);
        let Where { workspace } = query_of(request)?;
        Ok(Self(Caller { session: access::holder_of(&server.baton, &token, workspace).await?, token }))
    }
}

impl FromRequestParts<Arc<Server>> for Caller {
    type Rejection = Failure;

    async fn from_request_parts(request: &mut Parts, server: &Arc<Server>) -> std::result::Result<Self, Failure> {
        let AnyCaller(caller) = AnyCaller::from_request_parts(request, server).await?;
        match &caller.session.scope().pass {
            Some(pass) if pass.kind == PassKind::Intake => {
                Err(Error::new(ErrorKind::Forbidden, Fault::IntakeOnly).into())
            }
            _ => Ok(caller),
        }
    }
}

fn signed_out() -> Error {
    Error::new(ErrorKind::SignedOut, Fault::SignedOut)
}

fn foreign_origin() -> Error {
    Error::new(ErrorKind::Forbidden, Fault::ForeignOrigin)
}

pub fn text_of(headers: &HeaderMap, name: HeaderName) -> Option<&str> {
    headers.get(name)?.to_str().ok()
}

pub fn query_of<T: DeserializeOwned>(request: &Parts) -> Result<T> {
    let parsed = Query::try_from_uri(&request.uri).map_err(|error| Error::bad_input(Fault::verbatim(error)));
    parsed.map(|Query(query)| query)
}

impl Server {
    /// Refuses a request that another site's page has made.
    pub fn check_origin(&self, headers: &HeaderMap) -> Result<()> {
        let Some(origin) = headers.get(header::ORIGIN) else { return Ok(()) };
        let scheme = if self.is_secure() { "https" } else { "http" };
        let as_asked = text_of(headers, header::HOST).map(|host| format!("{scheme}://{host}"));
        let is_own = *origin == self.public_url || as_asked.is_some_and(|own| *origin == own);
        if is_own { Ok(()) } else { Err(foreign_origin()) }
    }

    /// The prefix keeps a neighbouring subdomain from setting it.
    fn cookie_name(&self, name: &str) -> String {
        if self.is_secure() { format!("__Host-{name}") } else { name.to_owned() }
    }

    pub fn cookie(&self, name: &str, value: &str) -> CookieBuilder<'static> {
        let cookie = Cookie::build((self.cookie_name(name), value.to_owned()));
        cookie.path("/").http_only(true).secure(self.is_secure()).same_site(SameSite::Lax)
    }

    pub fn cookie_in(&self, headers: &HeaderMap, name: &str) -> Option<String> {
        let name = self.cookie_name(name);
        let mut cookies = Cookie::split_parse(text_of(headers, header::COOKIE)?).flatten();
        cookies.find(|cookie| cookie.name() == name).map(|cookie| cookie.value().to_owned())
    }
}

/// A body's pieces, which end in an error as soon as it is known to be longer than `most`.
pub fn pieces_of(
    headers: &HeaderMap,
    body: Body,
    most: u64,
) -> Result<impl Stream<Item = Result<axum::body::Bytes>> + use<>> {
    let announced = text_of(headers, header::CONTENT_LENGTH).and_then(|length| length.parse::<u64>().ok());
    if announced.is_some_and(|length| length > most) {
        return Err(too_large(most));
    }
    Ok(futures::stream::try_unfold((body.into_data_stream(), 0), move |(mut pieces, before)| async move {
        let broke = || Error::bad_input(Fault::RequestBroke);
        let Some(piece) = tokio::time::timeout(BODY_PATIENCE, pieces.next()).await.map_err(|_| broke())? else {
            return Ok(None);
        };
        let piece = piece.map_err(|_| broke())?;
        let length = before + piece.len() as u64;
        if length > most { Err(too_large(most)) } else { Ok(Some((piece, (pieces, length)))) }
    }))
}

/// An empty body is null.
pub async fn json_of(headers: &HeaderMap, body: Body, most: u64) -> Result<Value> {
    let mut pieces = std::pin::pin!(pieces_of(headers, body, most)?);
    let mut bytes = Vec::new();
    while let Some(piece) = pieces.next().await {
        bytes.extend_from_slice(&piece?);
    }
    if bytes.is_empty() {
        return Ok(Value::Null);
    }
    serde_json::from_slice(&bytes).map_err(|error| Error::bad_input(Fault::BodyNotJson { cause: error.to_string() }))
}
