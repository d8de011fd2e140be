//! The way that a request takes: through the proxy or not, how far it follows redirects, and past a server's fence.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::{LazyLock, Mutex, PoisonError};

use baton_engine::fault::Fault;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use reqwest::redirect::{Attempt, Policy};
use reqwest::{Client, ClientBuilder, Url};

use super::{fault_of, host_and_port, is_loopback, plain_builder};
use crate::fence::{self, Fence};

/// How far a request follows a server that points elsewhere.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Redirects {
    Anywhere,
    SameOrigin,
    Never,
}

impl Redirects {
    fn follow(self, attempt: &Attempt) -> bool {
        let stays = || attempt.previous().first().is_some_and(|first| first.origin() == attempt.url().origin());
        self == Self::Anywhere || self == Self::SameOrigin && stays()
    }
}

/// All that makes one client differ from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Route {
    redirects: Redirects,
    /// A proxy would look the name up itself, past the fence.
    is_direct: bool,
    /// Behind a fence, the port at which resolved addresses are judged.
    fenced_port: Option<u16>,
}

impl Route {
    pub(super) fn open(url: &Url, redirects: Redirects) -> Self {
        Self { redirects, is_direct: is_loopback(url), fenced_port: None }
    }

    pub(super) fn to(url: &Url, redirects: Redirects) -> Result<Self, Fault> {
        let Some(Fence { hosts, .. }) = fence::current() else { return Ok(Self::open(url, redirects)) };
        hosts.check_literal(url)?;
        let port = url.port_or_known_default().unwrap_or_default();
        Ok(match hosts.list(url.host_str().unwrap_or_default(), port) {
            true => Self::open(url, redirects),
            false => Self { redirects, is_direct: true, fenced_port: Some(port) },
        })
    }

    /// A redirect is judged as the first address was.
    fn check_redirect(self, target: &Url, first: &Url) -> Result<(), Fault> {
        let Some(Fence { hosts, .. }) = fence::current().filter(|_| target.origin() != first.origin()) else {
            return Ok(());
        };
        let port = target.port_or_known_default().unwrap_or_default();
        let is_judged = self.fenced_port.is_some_and(|judged_at| judged_at == port || !hosts.single_out(judged_at));
        match is_judged || hosts.list(target.host_str().unwrap_or_default(), port) {
            true => hosts.check_literal(target),
            false => Err(Fault::RedirectNotListed { host: host_and_port(target) }),
        }
    }

    pub(super) fn builder(self) -> ClientBuilder {
        let policy = Policy::custom(move |attempt| {
            let first = attempt.previous().first().unwrap_or(attempt.url());
            match self.check_redirect(attempt.url(), first) {
                _ if !self.redirects.follow(&attempt) => attempt.stop(),
                Ok(()) => Policy::default().redirect(attempt),
                Err(fault) => attempt.error(fault),
            }
        });
        let builder = plain_builder(self.is_direct).redirect(policy);
        match self.fenced_port {
            Some(port) => builder.dns_resolver(FencedResolver { port }),
            None => builder,
        }
    }

    pub(super) fn client(self) -> Result<Client, Fault> {
        const MOST_KEPT: usize = 64;
        static CLIENTS: LazyLock<Mutex<HashMap<Route, Client>>> = LazyLock::new(Mutex::default);
        let mut clients = CLIENTS.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = clients.get(&self) {
            return Ok(known.clone());
        }
        if clients.len() >= MOST_KEPT {
            clients.clear();
        }
        let made = self.builder().build().map_err(|error| fault_of(&error))?;
        Ok(clients.entry(self).or_insert(made).clone())
    }
}

struct FencedResolver {
    port: u16,
}

impl Resolve for FencedResolver {
    fn resolve(&self, name: Name) -> Resolving {
        let port = self.port;
        Box::pin(async move {
            let allowed = fence::resolve(name.as_str(), port).await?;
            // Port 0 stands for the request's own.
            Ok(Box::new(allowed.into_iter().map(|address| SocketAddr::new(address.ip(), 0))) as Addrs)
        })
    }
}
