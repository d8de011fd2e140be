//! The routes, and what holds for all of them.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use baton_app::{Error, ErrorKind, Fault, sources};

use crate::failure::{Answer, Failure};
use crate::{Server, calls, commands, door, files, openapi, pages, single_sign_on, sockets, source_sign_in, tickets};

/// A route that needs another value sets it itself.
const DEFAULT_HEADERS: [(header::HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, "default-src 'none'; frame-ancestors 'none'; sandbox"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::CACHE_CONTROL, "no-store"),
];

pub fn all(server: Arc<Server>) -> Router {
    Router::new()
        .route("/", get(pages::index))
        .route("/assets/{name}", get(pages::asset))
        .route("/healthz", get(health))
        .route("/api/login", post(door::login))
        .route("/api/call/{name}", post(calls::call))
        .route("/api/tickets", post(tickets::submit))
        .route("/api/tickets/{id}", get(tickets::get))
        .route("/api/files", post(files::upload))
        .route("/api/files/{id}", get(files::download))
        .route("/api/socket", get(sockets::open))
        .route("/api/command", post(commands::run))
        .route("/api/openapi.json", get(openapi::document))
        .route(single_sign_on::RETURN_PATH, get(single_sign_on::come_back))
        .route(sources::sign_in::RETURN_PATH, get(source_sign_in::come_back))
        .fallback(async || no_such_route())
        .method_not_allowed_fallback(async || no_such_route())
        .layer(from_fn_with_state(server.clone(), guard))
        .with_state(server)
}

pub fn no_such_route() -> Failure {
    Error::new(ErrorKind::NotFound, Fault::NoSuchRoute).into()
}

/// What stands for the route's `{name}` or `{id}`. No name or id needs escaping, so it is not decoded.
pub fn last_part(uri: &axum::http::Uri) -> &str {
    uri.path().rsplit('/').next().unwrap_or_default()
}

async fn guard(State(server): State<Arc<Server>>, request: Request, next: Next) -> Response {
    let mut response = match server.check_origin(request.headers()) {
        Ok(()) => next.run(request).await,
        Err(error) => Failure(error).into_response(),
    };
    let strict = server.is_secure().then_some((header::STRICT_TRANSPORT_SECURITY, "max-age=31536000"));
    for (name, value) in DEFAULT_HEADERS.into_iter().chain(strict) {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

async fn health(State(server): State<Arc<Server>>) -> Answer<&'static str> {
    server.baton.database.revisions().await?;
    Ok("ok")
}
