//! OAuth 2 as a client: signing in, and getting new tokens without a person.

mod browser;
mod device;
mod failure;
mod transport;

use oauth2::basic::{BasicClient, BasicTokenResponse};
use oauth2::{
    AuthType, ClientId, ClientSecret, EndpointNotSet, EndpointSet, RefreshToken, Scope, TokenResponse, TokenUrl,
};
use reqwest::Url;
use serde::{Deserialize, Serialize};
use serde_json::json;

pub use browser::{BrowserSignIn, page, pass_answer, take_answer};
pub use device::DeviceSignIn;
pub use failure::OAuthError;
use transport::Transport;

use crate::Secret;

/// Zendesk may leave a token's life out of its answer unless one is asked for.
const ZENDESK_TOKEN_LIFE_S: &str = "1800";

type Result<T> = std::result::Result<T, OAuthError>;
type TokenClient = BasicClient<EndpointNotSet, EndpointNotSet, EndpointNotSet, EndpointNotSet, EndpointSet>;

/// Whose additions to the standard a server expects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialect {
    Standard,
    Microsoft,
    Google,
    Zendesk,
}

/// An app as it is registered with one server.
#[derive(Clone, Debug)]
pub struct Client {
    pub dialect: Dialect,
    pub id: String,
    pub secret: Option<Secret>,
    pub token_url: Url,
    /// Separated by spaces.
    pub scope: String,
}

/// It has no `Debug`, so that it cannot be logged.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tokens {
    #[serde(default)]
    pub access_token: String,
    pub refresh_token: Option<String>,
    /// When the access token ends, in milliseconds since 1970, if the server said so.
    pub expires_at: Option<i64>,
}

impl Tokens {
    /// A secret that is no JSON is a token that someone pasted.
    pub fn read(secret: &Secret) -> Self {
        let pasted = || Self { access_token: secret.expose().into(), ..Self::default() };
        serde_json::from_str(secret.expose()).unwrap_or_else(|_| pasted())
    }

    pub fn secret(&self) -> Secret {
        Secret::new(json!(self).to_string())
    }
}

impl From<BasicTokenResponse> for Tokens {
    fn from(answer: BasicTokenResponse) -> Self {
        let life_ms = answer.expires_in().and_then(|life| i64::try_from(life.as_millis()).ok());
        Self {
            access_token: answer.access_token().secret().clone(),
            refresh_token: answer.refresh_token().map(|token| token.secret().clone()),
            expires_at: life_ms.map(|life_ms| baton_engine::now_ms().saturating_add(life_ms)),
        }
    }
}

impl Client {
    /// The old tokens may stop working at once, so the caller must store the new ones before anything else.
    pub async fn refresh(&self, refresh_token: &str) -> Result<Tokens> {
        let client = self.token_client();
        let transport = self.transport();
        let old = RefreshToken::new(refresh_token.to_owned());
        let mut request = client.exchange_refresh_token(&old);
        // Microsoft's refresh tokens are good for several services, and the scope says which is meant.
        if self.dialect == Dialect::Microsoft {
            request = request.add_scopes(self.scopes());
        }
        let answer = request.request_async(&transport).await;
        let mut tokens = Tokens::from(answer.map_err(|error| self.failure(error, refresh_token))?);
        // A server that does not rotate the refresh token leaves it out.
        tokens.refresh_token.get_or_insert_with(|| refresh_token.to_owned());
        Ok(tokens)
    }

    /// A token for the app itself, by its client credentials.
    pub async fn app_token(&self) -> Result<Tokens> {
        let client = self.token_client();
        let transport = self.transport();
        let mut request = client.exchange_client_credentials().add_scopes(self.scopes());
        if self.dialect == Dialect::Zendesk {
            request = request.add_extra_param("expires_in", ZENDESK_TOKEN_LIFE_S);
        }
        let answer = request.request_async(&transport).await;
        answer.map(Tokens::from).map_err(|error| self.failure(error, ""))
    }

    fn token_client(&self) -> TokenClient {
        let client = BasicClient::new(ClientId::new(self.id.clone()))
            .set_auth_type(AuthType::RequestBody)
            .set_token_uri(TokenUrl::from_url(self.token_url.clone()));
        match &self.secret {
            Some(secret) => client.set_client_secret(ClientSecret::new(secret.expose().into())),
            None => client,
        }
    }

    fn transport(&self) -> Transport {
        Transport(self.dialect)
    }

    fn scopes(&self) -> Vec<Scope> {
        self.scope.split_whitespace().map(|scope| Scope::new(scope.into())).collect()
    }
}
