//! What the operator lets a server or a worker reach.

use std::path::PathBuf;

use baton_app::adapters::fence::{Fence, Hosts, ListedHost};
use baton_app::runtime::providers::address::base_url;
use baton_app::{Config, Error, Result};
use clap::Args;

#[derive(Args)]
pub struct Allowed {
    /// A loopback, private or link-local host that tools, providers, sources and webhooks may reach
    #[arg(long, value_name = "HOST[:PORT]")]
    allow_host: Vec<ListedHost>,
    /// A program that MCP tools may start, with any arguments
    #[arg(long, value_name = "PATH")]
    allow_program: Vec<PathBuf>,
}

impl Allowed {
    pub fn lists_any(&self) -> bool {
        !self.allow_host.is_empty() || !self.allow_program.is_empty()
    }

    /// From now on this process reaches nothing else.
    pub fn enforce(self, config: &Config) -> Result<()> {
        let existing = |path: PathBuf| {
            path.metadata().and_then(|_| std::path::absolute(&path)).map_err(|error| Error::io(&path, &error))
        };
        let fence = Fence {
            hosts: Hosts(self.allow_host),
            programs: self.allow_program.into_iter().map(existing).collect::<Result<_>>()?,
            provider: config.provider.as_ref().map(|provider| base_url(&provider.base_url)).transpose()?,
        };
        fence.raise();
        Ok(())
    }
}
