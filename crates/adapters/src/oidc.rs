//! Single sign-on by OpenID Connect: the code flow, with PKCE and a nonce. The only module that knows `openidconnect`.

use std::error::Error;
use std::time::Duration;

use baton_engine::fault::Fault;
use openidconnect::core::{CoreAuthenticationFlow, CoreClient, CoreProviderMetadata, CoreUserInfoClaims};
use openidconnect::{
    AuthorizationCode, ClientId, ClientSecret, CsrfToken, EndpointMaybeSet, EndpointNotSet, EndpointSet, HttpRequest,
    HttpResponse, IssuerUrl, Nonce, OAuth2TokenResponse, PkceCodeChallenge, PkceCodeVerifier, RedirectUrl, Scope,
    TokenResponse,
};
use reqwest::redirect::Policy;
use reqwest::{Request, Url};
use serde::{Deserialize, Serialize};

use crate::{Secret, http};

const PATIENCE: Duration = Duration::from_secs(20);

type Client =
    CoreClient<EndpointSet, EndpointNotSet, EndpointNotSet, EndpointNotSet, EndpointMaybeSet, EndpointMaybeSet>;

/// The operator's own, so no fence applies.
pub struct Provider {
    pub issuer: String,
    pub client_id: String,
    pub client_secret: Option<Secret>,
    pub redirect: String,
}

/// A sign-in that waits for its browser.
#[derive(Serialize, Deserialize)]
pub struct Attempt {
    pub url: Url,
    pub state: String,
    nonce: Nonce,
    verifier: PkceCodeVerifier,
}

pub struct Person {
    pub subject: String,
    /// For a new account. It proves nothing.
    pub name: Option<String>,
}

impl Provider {
    /// Asked anew each time, since providers rotate their keys.
    async fn client(&self) -> Result<Client, Fault> {
        let issuer = IssuerUrl::new(self.issuer.clone()).map_err(failed)?;
        let metadata = CoreProviderMetadata::discover_async(issuer, &send).await.map_err(failed)?;
        let secret = self.client_secret.as_ref().map(|secret| ClientSecret::new(secret.expose().into()));
        let client = CoreClient::from_provider_metadata(metadata, ClientId::new(self.client_id.clone()), secret);
        Ok(client.set_redirect_uri(RedirectUrl::new(self.redirect.clone()).map_err(failed)?))
    }

    pub async fn begin(&self) -> Result<Attempt, Fault> {
        let (challenge, verifier) = PkceCodeChallenge::new_random_sha256();
        let client = self.client().await?;
        let asking =
            client.authorize_url(CoreAuthenticationFlow::AuthorizationCode, CsrfToken::new_random, Nonce::new_random);
        let (url, state, nonce) = asking.add_scope(Scope::new("profile".into())).set_pkce_challenge(challenge).url();
        Ok(Attempt { url, state: state.into_secret(), nonce, verifier })
    }

    pub async fn finish(&self, attempt: Attempt, code: String) -> Result<Person, Fault> {
        let client = self.client().await?;
        let exchange = client.exchange_code(AuthorizationCode::new(code)).map_err(failed)?;
        let tokens = exchange.set_pkce_verifier(attempt.verifier).request_async(&send).await.map_err(failed)?;
        let id_token = tokens.id_token().ok_or_else(|| Fault::SingleSignOnFailed { cause: Fault::NotOauth.into() })?;
        let claims = id_token.claims(&client.id_token_verifier(), &attempt.nonce).map_err(failed)?;
        let mut name = claims.name().and_then(|name| name.get(None)).map(|name| name.to_string());
        // The standard lets a provider give the profile only at this endpoint.
        if name.is_none()
            && let Ok(asking) = client.user_info(tokens.access_token().clone(), Some(claims.subject().clone()))
        {
            let profile: Option<CoreUserInfoClaims> = asking.request_async(&send).await.ok();
            name = profile.and_then(|profile| Some(profile.name()?.get(None)?.to_string()));
        }
        Ok(Person { subject: claims.subject().to_string(), name })
    }
}

fn failed(error: impl Error) -> Fault {
    let innermost = std::iter::successors(error.source(), |&cause| cause.source()).last();
    let own = innermost.and_then(|cause| cause.downcast_ref::<Fault>()).cloned();
    let cause = own.unwrap_or_else(|| Fault::verbatim(&error).also(innermost.map(Fault::verbatim)));
    Fault::SingleSignOnFailed { cause: cause.into() }
}

async fn send(request: HttpRequest) -> Result<HttpResponse, Fault> {
    let failed = |error: reqwest::Error| http::fault_of(&error);
    let request = Request::try_from(request).map_err(failed)?;
    let client = http::builder(request.url()).redirect(Policy::none()).timeout(PATIENCE).build().map_err(failed)?;
    let answer = client.execute(request).await.map_err(failed)?;
    let mut response = HttpResponse::default();
    *response.status_mut() = answer.status();
    *response.headers_mut() = answer.headers().clone();
    *response.body_mut() = answer.bytes().await.map_err(failed)?.into();
    Ok(response)
}
