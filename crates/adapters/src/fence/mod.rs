//! What a server's users may make it reach and start. A window or a command has no fence.

mod hosts;
mod programs;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::OnceLock;

use baton_engine::fault::Fault;
use reqwest::Url;

pub use hosts::{Hosts, ListedHost};
pub use programs::listed_program;

static FENCE: OnceLock<Fence> = OnceLock::new();

pub struct Fence {
    pub hosts: Hosts,
    pub programs: Vec<PathBuf>,
    /// The operator's own provider. Only model requests may go there.
    pub provider: Option<Url>,
}

impl Fence {
    /// For the rest of this process's life.
    pub fn raise(self) {
        FENCE.get_or_init(|| self);
    }
}

pub(crate) fn current() -> Option<&'static Fence> {
    FENCE.get()
}

/// The addresses of `host` to connect to. Looking the name up a second time could give others.
pub(crate) async fn resolve(host: &str, port: u16) -> Result<Vec<SocketAddr>, Fault> {
    let found = tokio::net::lookup_host((host, port)).await.map_err(|error| Fault::of_cause(&error))?;
    let may_reach = |address: &SocketAddr| current().is_none_or(|fence| fence.hosts.allow(host, *address));
    let allowed: Vec<SocketAddr> = found.filter(may_reach).collect();
    if allowed.is_empty() { Err(Fault::NotListed { host: format!("{host}:{port}") }) } else { Ok(allowed) }
}
