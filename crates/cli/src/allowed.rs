//! What the operator lets a server or a worker reach.

use std::path::PathBuf;

use baton_app::adapters::fence::{Fence, Hosts, ListedHost};
use baton_app::runtime::providers::address::base_url;
use baton_app::{Baton, Config, Error, Fault, Result};
use clap::Args;

/// On a shared database's shelf, those of the server that started last.
const SERVERS_FLAGS: &str = "allowed";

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
    pub fn flags(&self) -> Vec<String> {
        let hosts = self.allow_host.iter().map(|host| format!("--allow-host {host}"));
        hosts.chain(self.allow_program.iter().map(|path| format!("--allow-program {}", path.display()))).collect()
    }

    /// A worker that may reach less than the servers would take tickets, and triage them without their tools.
    pub async fn require_servers_flags(&self, baton: &Baton) -> Result<()> {
        let noted = baton.database.shelved(SERVERS_FLAGS.into(), 0).await?.unwrap_or_default();
        let (noted, own) = (String::from_utf8_lossy(&noted), self.flags());
        let flags = Vec::from_iter(noted.lines().filter(|flag| !own.iter().any(|given| given == flag))).join(" ");
        if flags.is_empty() { Ok(()) } else { Err(Error::bad_input(Fault::AllowedLacks { flags })) }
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

pub async fn note_servers_flags(baton: &Baton, flags: &[String]) -> Result<()> {
    if baton.database.is_shared() {
        baton.database.shelve(SERVERS_FLAGS.into(), 0, flags.join("\n").into()).await?;
    }
    Ok(())
}
