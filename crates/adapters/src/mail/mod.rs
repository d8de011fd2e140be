//! A mailbox: IMAP in, SMTP out.

pub mod imap;
mod letter;
mod login;
pub mod smtp;

use std::net::SocketAddr;
use std::time::Duration;

use baton_engine::fault::Fault;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use login::{Login, LoginError, Proof};

const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Tls {
    #[default]
    Implicit,
    Starttls,
    /// Only for a server on this computer.
    None,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct MailServer {
    pub host: String,
    pub port: u16,
    pub tls: Tls,
}

impl MailServer {
    async fn addresses(&self) -> Result<Vec<SocketAddr>, Fault> {
        let found = tokio::time::timeout(PATIENCE, crate::fence::resolve(&self.host, self.port)).await;
        found.map_err(|_| self.silent())?.map_err(|cause| self.unreached().because(cause))
    }

    pub fn validate(&self) -> Result<(), Fault> {
        let is_host_name = !self.host.is_empty() && !self.host.contains(['/', ' ', '@']);
        if !is_host_name || self.port == 0 {
            Err(Fault::MailServerIncomplete)
        } else if self.tls == Tls::None && !crate::http::is_loopback_host(&self.host) {
            Err(Fault::Unencrypted { host: self.host.clone() })
        } else {
            Ok(())
        }
    }

    fn unreached(&self) -> Fault {
        Fault::ServerUnreached { host: self.host.clone(), port: self.port }
    }

    fn silent(&self) -> Fault {
        Fault::ServerSilent { host: self.host.clone(), port: self.port }
    }
}
