//! The one way to make an HTTP client: the system's trust store and proxy, and errors that name their cause.

mod route;

use std::error::Error;
use std::net::IpAddr;

use baton_engine::fault::{Fault, Term};
pub use reqwest::Url;
use reqwest::header::{AsHeaderName, HeaderMap, HeaderName, HeaderValue};
use reqwest::{Client, ClientBuilder};

use self::route::Route;
use crate::fence;
#[expect(deprecated)]
pub use crate::released::{client, describe};
pub(crate) use route::Redirects;

/// A builder for requests to `url`, past any fence. This machine is never reached through a proxy.
pub fn builder(url: &Url) -> ClientBuilder {
    plain_builder(is_loopback(url))
}

fn plain_builder(is_direct: bool) -> ClientBuilder {
    install_tls();
    let builder = Client::builder().user_agent(concat!("Baton/", env!("CARGO_PKG_VERSION")));
    if is_direct { builder.no_proxy() } else { builder }
}

#[expect(
    deprecated,
    reason = "ring has no post-quantum key exchange, but it builds quickly and with a C compiler alone"
)]
pub fn install_tls() {
    // It fails only when a provider is installed already.
    rustls::crypto::ring::default_provider().install_default().ok();
}

/// As [`builder`], for an address that a user has given.
pub(crate) fn fenced_builder(url: &Url, redirects: Redirects) -> Result<ClientBuilder, Fault> {
    Ok(Route::to(url, redirects)?.builder())
}

/// The process's shared client for `url`. It has no time-out of its own.
pub(crate) fn client_for(url: &Url, redirects: Redirects) -> Result<Client, Fault> {
    Route::to(url, redirects)?.client()
}

/// As [`client_for`], for a model provider's API.
pub(crate) fn provider_client(base_url: &Url, redirects: Redirects) -> Result<Client, Fault> {
    match fence::current().is_some_and(|fence| fence.provider.as_ref() == Some(base_url)) {
        true => Route::open(base_url, redirects).client(),
        false => client_for(base_url, redirects),
    }
}

/// The process's shared client for `url`, which follows redirects.
pub fn shared_client(url: &Url) -> Result<Client, Fault> {
    client_for(url, Redirects::Anywhere)
}

/// The same for requests with secret headers: it follows no redirect to another server.
pub(crate) fn same_origin_client(url: &Url) -> Result<Client, Fault> {
    client_for(url, Redirects::SameOrigin)
}

/// A header whose value is kept out of logs.
pub(crate) fn secret_header(name: &str, value: &str) -> Result<(HeaderName, HeaderValue), Fault> {
    let key = HeaderName::try_from(name).map_err(|_| Fault::HeaderName { name: name.to_owned() })?;
    // As bytes, since a value given as text must be ASCII.
    let value = HeaderValue::from_bytes(value.as_bytes());
    let mut value = value.map_err(|_| Fault::HeaderValue { name: name.to_owned() })?;
    value.set_sensitive(true);
    Ok((key, value))
}

pub(crate) fn header_text(headers: &HeaderMap, name: impl AsHeaderName) -> Option<&str> {
    Some(headers.get(name)?.to_str().ok()?.trim())
}

pub fn is_loopback(url: &Url) -> bool {
    is_loopback_host(url.host_str().unwrap_or_default().trim_matches(['[', ']']))
}

pub(crate) fn is_loopback_host(host: &str) -> bool {
    host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

/// What went wrong and with which host. The rest of the address is left out, since it may hold a secret.
pub fn fault_of(error: &reqwest::Error) -> Fault {
    let mut causes = std::iter::successors(error.source(), |&cause| cause.source());
    if let Some(of_fence) = causes.find_map(|cause| cause.downcast_ref::<Fault>()) {
        return of_fence.clone();
    }
    let host = error.url().map_or(Term::TheServer, |url| Term::Named { name: host_and_port(url) });
    let cause = root_cause(error).unwrap_or(Term::NoCause);
    if is_certificate_error(error) {
        Fault::Certificate { host, cause }
    } else if error.is_timeout() {
        Fault::HostTimeout { host }
    } else if error.is_connect() {
        Fault::CannotConnect { host, cause }
    } else if error.is_builder() {
        Fault::BadRequest { cause }
    } else {
        Fault::ConnectionFailed { host, cause }
    }
}

pub fn host_and_port(url: &Url) -> String {
    let host = url.host_str().unwrap_or_default();
    url.port().map_or_else(|| host.to_owned(), |port| format!("{host}:{port}"))
}

/// The TLS error arrives inside I/O errors that hide its type, so its words are all there is to go by.
pub(crate) fn is_certificate_error(error: &reqwest::Error) -> bool {
    root_cause(error).is_some_and(|cause| cause.to_string().contains("certificate"))
}

fn root_cause(error: &reqwest::Error) -> Option<Term> {
    let causes = std::iter::successors(error.source(), |&cause| cause.source());
    let status = || error.status().map(|status| Term::Named { name: status.to_string() });
    causes.last().map(Term::of_cause).or_else(status)
}
