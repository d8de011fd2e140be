//! One server, and the calls on it.

use std::sync::Mutex;
use std::time::Duration;

use baton_app::adapters::Secret;
use baton_app::adapters::http::{self, Url};
use baton_app::api::remote::{self, DOWNLOAD_HEADER, FileUse, MOST_CALL_BYTES};
use baton_app::runtime::locked;
use baton_app::{Error, ErrorKind, Fault};
use cookie::Cookie;
use reqwest::header::SET_COOKIE;
use reqwest::redirect::Policy;
use reqwest::{Client, Method, RequestBuilder, Response};
use serde::Serialize;
use serde_json::{Value, json};

use crate::files::{Uploads, download_handle};

const CONNECT_PATIENCE: Duration = Duration::from_secs(10);

/// An error as JSON, passed on as it came: a newer server may know kinds and faults that this build does not.
#[derive(Debug, Serialize)]
#[serde(transparent)]
pub struct Refusal {
    pub error: Value,
    /// As [`Error::refused`].
    #[serde(skip)]
    pub refused: bool,
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { refused: error.refused, error: json!(error) }
    }
}

impl From<reqwest::Error> for Refusal {
    fn from(error: reqwest::Error) -> Self {
        unreachable(http::fault_of(&error))
    }
}

pub(crate) fn unreachable(fault: Fault) -> Refusal {
    Error::new(ErrorKind::Unreachable, fault).into()
}

pub type Result<T> = std::result::Result<T, Refusal>;

pub struct Remote {
    pub address: String,
    client: Client,
    token: Mutex<Option<Secret>>,
    /// In place of the token's own.
    workspace: Option<String>,
    pub(crate) uploads: Uploads,
}

impl Remote {
    pub fn new(address: &str, token: Option<Secret>, workspace: Option<String>) -> baton_app::Result<Self> {
        let address = remote::server_address(address)?;
        let url = Url::parse(&address).map_err(Error::internal)?;
        let builder = http::builder(&url).redirect(Policy::none()).connect_timeout(CONNECT_PATIENCE);
        // A WebSocket needs HTTP/1.1.
        let client = builder.http1_only().build().map_err(Error::internal)?;
        Ok(Self { address, client, token: token.into(), workspace, uploads: Uploads::default() })
    }

    pub(crate) fn token(&self) -> Option<Secret> {
        locked(&self.token).clone()
    }

    pub(crate) fn request(&self, method: Method, route: &str) -> RequestBuilder {
        let request = self.client.request(method, format!("{}{route}", self.address));
        let request = request.query(&[("workspace", &self.workspace)]);
        match self.token() {
            Some(token) => request.bearer_auth(token.expose()),
            None => request,
        }
    }

    pub(crate) fn post_json(&self, route: &str, body: &impl Serialize) -> Result<RequestBuilder> {
        let bytes = serde_json::to_vec(body).map_err(Error::internal)?;
        // The server would hang up half way, and its reason would be lost.
        if bytes.len() as u64 > MOST_CALL_BYTES {
            return Err(remote::too_large(MOST_CALL_BYTES).into());
        }
        Ok(self.request(Method::POST, route).header("content-type", "application/json").body(bytes))
    }

    pub(crate) async fn send(&self, request: RequestBuilder) -> Result<Response> {
        let response = request.send().await?;
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        let error = response.json::<Value>().await.ok().filter(|error| error["kind"].is_string());
        Err(error.map_or_else(|| self.not_baton(status), |error| Refusal { error, refused: status.is_client_error() }))
    }

    /// Such as a proxy's answer while the server restarts.
    fn not_baton(&self, status: reqwest::StatusCode) -> Refusal {
        unreachable(Fault::NotBaton { host: self.address.clone(), status: status.as_u16() })
    }

    pub(crate) async fn json_of(&self, response: Response) -> Result<Value> {
        let status = response.status();
        serde_json::from_slice(&response.bytes().await?).map_err(|_| self.not_baton(status))
    }

    /// Makes a call as if it were local: the files that it reads are uploaded, and the one that it writes is fetched.
    pub async fn call(&self, name: &str, mut input: Value) -> Result<Value> {
        let mut target = None;
        for (slot, file_use) in remote::files_in(name, &mut input) {
            let path = std::path::PathBuf::from(slot.as_str().unwrap_or_default());
            *slot = json!(match file_use {
                FileUse::Read => self.upload(&path).await?,
                FileUse::Write => download_handle(target.insert(path)),
                FileUse::Operator => return Err(remote::operator_only().into()),
            });
        }
        let response = self.send(self.post_json(&format!("/api/call/{name}"), &input)?).await?;
        let header = |name| response.headers().get(name).and_then(|value| value.to_str().ok()).map(str::to_owned);
        if let Some(cookie) = header(SET_COOKIE.as_str()).and_then(|cookie| Cookie::parse(cookie).ok()) {
            *locked(&self.token) = Some(cookie.value()).filter(|token| !token.is_empty()).map(Secret::new);
        }
        if let Some((route, path)) = header(DOWNLOAD_HEADER).zip(target) {
            self.download(&route, &path).await?;
        }
        self.json_of(response).await
    }

    pub(crate) fn forget_token(&self) {
        *locked(&self.token) = None;
    }
}
