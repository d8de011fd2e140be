//! Signing in in the user's browser, which comes back to a port on this computer or to the server. PKCE proves the code.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::extract::Query;
use baton_engine::fault::Fault;
use oauth2::{AuthUrl, AuthorizationCode, CsrfToken, PkceCodeChallenge, PkceCodeVerifier, RedirectUrl};
use reqwest::Url;
use tokio::net::TcpListener;
use tokio::sync::oneshot;

use super::{Client, Dialect, OAuthError, Result, Tokens};

/// Zendesk matches the whole redirect address. The others ignore a loopback port, so any free one will do.
const ZENDESK_PORT: u16 = 47_823;
const PATIENCE: Duration = Duration::from_secs(600);

type Answer = HashMap<String, String>;

enum WayBack {
    Loopback(TcpListener),
    Server(oneshot::Receiver<Answer>),
}

/// The sign-ins that return to this server, by their state.
fn awaited() -> MutexGuard<'static, BTreeMap<String, oneshot::Sender<Answer>>> {
    static AWAITED: Mutex<BTreeMap<String, oneshot::Sender<Answer>>> = Mutex::new(BTreeMap::new());
    AWAITED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Hands a browser's query to the sign-in that waits for it. Returns the page for that browser.
pub fn take_answer(query: Answer) -> &'static str {
    page(pass_answer(query))
}

/// As [`take_answer`], and returns whether a sign-in has waited for it.
pub fn pass_answer(query: Answer) -> bool {
    let waiting = query.get("state").and_then(|state| awaited().remove(state));
    waiting.is_some_and(|waiting| waiting.send(query).is_ok())
}

/// What a browser is shown that has come back.
pub fn page(is_ours: bool) -> &'static str {
    match is_ours {
        true => "You can go back to Baton. 请返回 Baton。",
        false => "This sign-in was not started by Baton. 此登录并非由 Baton 发起。",
    }
}

pub struct BrowserSignIn {
    /// For the user to open.
    pub url: Url,
    client: Client,
    way_back: WayBack,
    redirect: RedirectUrl,
    verifier: PkceCodeVerifier,
    state: CsrfToken,
}

impl BrowserSignIn {
    pub async fn begin(client: Client, auth_url: Url) -> Result<Self> {
        let (listener, redirect) = listen(client.dialect).await?;
        Self::returning(client, auth_url, redirect, |_| WayBack::Loopback(listener))
    }

    /// For a server, which passes what arrives at `redirect` to [`take_answer`].
    pub fn begin_at(client: Client, auth_url: Url, redirect: String) -> Result<Self> {
        Self::returning(client, auth_url, redirect, |state| {
            let (pass_on, passed) = oneshot::channel();
            let mut awaited = awaited();
            awaited.retain(|_, earlier| !earlier.is_closed());
            awaited.insert(state.to_owned(), pass_on);
            WayBack::Server(passed)
        })
    }

    fn returning(client: Client, auth_url: Url, redirect: String, way: impl FnOnce(&str) -> WayBack) -> Result<Self> {
        let redirect = RedirectUrl::new(redirect).map_err(|error| OAuthError::new(Fault::verbatim(error)))?;

        let (challenge, verifier) = PkceCodeChallenge::new_random_sha256();
        let asking = client.token_client().set_auth_uri(AuthUrl::from_url(auth_url)).set_redirect_uri(redirect.clone());
        let request = asking.authorize_url(CsrfToken::new_random).add_scopes(client.scopes());
        let request = match client.dialect {
            // Without both, Google gives no refresh token from the second sign-in on.
            Dialect::Google => request.add_extra_param("access_type", "offline").add_extra_param("prompt", "consent"),
            // The browser is often signed in as a person, not as the mailbox.
            Dialect::Microsoft => request.add_extra_param("prompt", "select_account"),
            Dialect::Zendesk | Dialect::Standard => request,
        };
        let (url, state) = request.set_pkce_challenge(challenge).url();
        Ok(Self { url, client, way_back: way(state.secret()), redirect, verifier, state })
    }

    /// Waits for the browser to come back.
    pub async fn finish(self) -> Result<Tokens> {
        let waiting = async {
            match self.way_back {
                WayBack::Loopback(port) => {
                    await_browser(port, self.redirect.url().path(), self.state.into_secret()).await
                }
                WayBack::Server(passed) => passed.await.unwrap_or_default(),
            }
        };
        let answer = tokio::time::timeout(PATIENCE, waiting).await.map_err(|_| OAuthError::nobody_came())?;
        let field = |name: &str| answer.get(name).map(String::as_str);
        let Some(code) = field("code") else {
            return Err(OAuthError::refusal(field("error").unwrap_or("access_denied"), field("error_description")));
        };

        let client = self.client.token_client().set_redirect_uri(self.redirect);
        let transport = self.client.transport();
        let mut request = client.exchange_code(AuthorizationCode::new(code.into())).set_pkce_verifier(self.verifier);
        if self.client.dialect == Dialect::Zendesk {
            request = request.add_extra_param("scope", self.client.scope.clone());
        }
        let answer = request.request_async(&transport).await;
        answer.map(Tokens::from).map_err(|error| self.client.failure(error, code))
    }
}

/// A port on this computer, and its address as the provider takes it.
async fn listen(dialect: Dialect) -> Result<(TcpListener, String)> {
    let port = if dialect == Dialect::Zendesk { ZENDESK_PORT } else { 0 };
    let no_port = |error: std::io::Error| OAuthError::new(Fault::SignInPort { port, cause: error.to_string() });
    let listener = TcpListener::bind(("127.0.0.1", port)).await.map_err(no_port)?;
    let port = listener.local_addr().map_err(no_port)?.port();
    let redirect = match dialect {
        Dialect::Zendesk => format!("http://127.0.0.1:{port}/callback"),
        // Microsoft's portal takes only this name for a plain HTTP address.
        Dialect::Microsoft => format!("http://localhost:{port}"),
        Dialect::Google | Dialect::Standard => format!("http://127.0.0.1:{port}"),
    };
    Ok((listener, redirect))
}

/// The query of the first request that carries `state`.
async fn await_browser(listener: TcpListener, path: &str, state: String) -> Answer {
    let (pass_on, mut passed) = tokio::sync::mpsc::channel(1);
    let callback = async move |Query(query): Query<Answer>| {
        let ours = query.get("state") == Some(&state) && pass_on.try_send(query).is_ok();
        // A connection that is kept open would bring the next sign-in to this finished one.
        ([("connection", "close")], page(ours))
    };
    let router = axum::Router::new().route(path, axum::routing::get(callback));
    tokio::select! {
        query = passed.recv() => query.unwrap_or_default(),
        _ = axum::serve(listener, router) => Answer::new(),
    }
}
