//! The window's screens, for a browser.

use std::borrow::Cow;
use std::sync::Arc;

use axum::extract::State;
use axum::http::{Uri, header};
use axum::response::{Html, IntoResponse};
use baton_app::adapters::crypto::random_token;
use baton_app::{Error, ErrorKind, Fault};

use crate::Server;
use crate::failure::Answer;
use crate::routes::{last_part, no_such_route};

/// Gives a file of the built UI by its path there.
pub type Pages = fn(&str) -> Option<Cow<'static, [u8]>>;

/// What Tauri replaces in the window.
const NONCE_PLACEHOLDER: &str = "__TAURI_STYLE_NONCE__";

pub async fn index(State(server): State<Arc<Server>>) -> Answer {
    let page = (server.pages)("index.html").ok_or_else(|| Error::new(ErrorKind::NotFound, Fault::NoScreens))?;
    let nonce = random_token().map_err(Error::internal)?;
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; font-src 'self'; img-src 'self' data:; \
         connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    );
    let page = String::from_utf8_lossy(&page).replace(NONCE_PLACEHOLDER, &nonce);
    Ok(([(header::CONTENT_SECURITY_POLICY, policy)], Html(page)).into_response())
}

/// Its name holds a hash of its contents.
pub async fn asset(State(server): State<Arc<Server>>, uri: Uri) -> Answer {
    let name = last_part(&uri);
    let bytes = (server.pages)(&format!("assets/{name}")).ok_or_else(no_such_route)?;
    let media_type = mime_guess::from_path(name).first_raw().unwrap_or("application/octet-stream");
    let headers = [(header::CONTENT_TYPE, media_type), (header::CACHE_CONTROL, "public, max-age=31536000, immutable")];
    Ok((headers, bytes).into_response())
}
