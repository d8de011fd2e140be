//! Where the database is, by its URL, and connecting to it. No message holds the password.

use std::net::IpAddr;
use std::time::Duration;

use baton_engine::fault::Fault;
use percent_encoding::percent_decode_str;
use tokio_postgres::config::{Host, SslMode, TargetSessionAttrs};
use tokio_postgres::tls::MakeTlsConnect;
use tokio_postgres::{Client, Config, Socket};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::tls::{Proof, TlsOptions};
use super::{cause_of, unusable};
use crate::{Error, Result};

/// For each host.
const PATIENCE: Duration = Duration::from_secs(5);

pub(super) type Wire = tokio_postgres::Connection<Socket, <MakeRustlsConnect as MakeTlsConnect<Socket>>::Stream>;

pub(super) struct Address {
    config: Config,
    tls: MakeRustlsConnect,
    /// The hosts, ports and database.
    pub shown: String,
}

impl Address {
    pub fn parse(url: &str) -> Result<Self> {
        let url = url.trim();
        if !["postgres://", "postgresql://"].iter().any(|scheme| url.starts_with(scheme)) {
            return Err(unusable(Fault::NotADatabaseUrl));
        }
        let (url, mode, options) = take_tls_options(url);
        // The driver would take the rest of the password for the host, which messages show.
        if url.matches('@').count() > 1 {
            return Err(unusable(Fault::AtInDatabaseUrl));
        }
        // Its messages name an option, and never a value.
        let mut config: Config = url.parse().map_err(|error| bad_url(cause_of(&error)))?;
        if config.get_hosts().is_empty() {
            return Err(unusable(Fault::NotADatabaseUrl));
        }
        let is_local =
            config.get_hosts().iter().all(is_local) && config.get_hostaddrs().iter().all(IpAddr::is_loopback);
        let (ssl_mode, proof) = match mode.as_deref().unwrap_or(if is_local { "disable" } else { "verify-full" }) {
            "disable" => (SslMode::Disable, Proof::None),
            "allow" | "prefer" => (SslMode::Prefer, Proof::None),
            "require" => (SslMode::Require, if options.root.is_some() { Proof::Issuer } else { Proof::None }),
            "verify-ca" => (SslMode::Require, Proof::Issuer),
            "verify-full" => (SslMode::Require, Proof::IssuerAndName),
            other => return Err(unusable(Fault::UnknownSslMode { mode: other.into() })),
        };
        config.ssl_mode(ssl_mode).keepalives_idle(Duration::from_secs(30));
        config.connect_timeout(config.get_connect_timeout().copied().unwrap_or(PATIENCE));
        if config.get_application_name().is_none() {
            config.application_name("baton");
        }
        if let (None, Ok(password)) = (config.get_password(), std::env::var("PGPASSWORD")) {
            config.password(password);
        }
        if config.get_hosts().len() > 1 {
            config.target_session_attrs(TargetSessionAttrs::ReadWrite);
        }
        Ok(Self { shown: shown(&config), tls: MakeRustlsConnect::new(options.client_config(proof)?), config })
    }

    pub async fn connect(&self) -> Result<(Client, Wire)> {
        // The driver's own limit ends with the socket's opening, and something that is no PostgreSQL may stay silent.
        let hosts = self.config.get_hosts().len() as u32;
        let patience = self.config.get_connect_timeout().copied().unwrap_or(PATIENCE) * (hosts + 1);
        let cause = match tokio::time::timeout(patience, self.config.connect(self.tls.clone())).await {
            Ok(Ok(connected)) => return Ok(connected),
            Ok(Err(error)) => cause_of(&error),
            Err(_) => Fault::DatabaseSilent,
        };
        Err(Error::Unavailable(Fault::NoDatabaseAt { address: self.shown.clone(), cause: cause.into() }.into()))
    }
}

fn bad_url(cause: Fault) -> Error {
    unusable(Fault::Because { what: Fault::NotADatabaseUrl.into(), cause: cause.into() })
}

/// The driver knows only some of them. Returns the rest of the URL, and `sslmode`.
fn take_tls_options(url: &str) -> (String, Option<String>, TlsOptions) {
    let (place, query) =
        url.rsplit_once('?').filter(|(_, query)| query.is_empty() || query.contains('=')).unwrap_or((url, ""));
    let (mut mode, mut options, mut others) = (None, TlsOptions::default(), Vec::new());
    for pair in query.split('&').filter(|pair| !pair.is_empty()) {
        let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
        let value = Some(percent_decode_str(value).decode_utf8_lossy().into_owned());
        match name {
            "sslmode" => mode = value,
            "sslrootcert" => options.root = value,
            "sslcert" => options.certificate = value,
            "sslkey" => options.key = value,
            _ => others.push(pair),
        }
    }
    (format!("{place}?{}", others.join("&")), mode, options)
}

fn is_local(host: &Host) -> bool {
    match host {
        Host::Tcp(name) => name == "localhost" || name.parse::<IpAddr>().is_ok_and(|address| address.is_loopback()),
        #[cfg(unix)]
        Host::Unix(_) => true,
    }
}

fn shown(config: &Config) -> String {
    let ports = config.get_ports();
    let host = |(at, host): (usize, &Host)| {
        let port = ports.get(at).or(ports.first()).unwrap_or(&5432);
        match host {
            Host::Tcp(name) => format!("{name}:{port}"),
            #[cfg(unix)]
            Host::Unix(folder) => format!("{}:{port}", folder.display()),
        }
    };
    let hosts: Vec<String> = config.get_hosts().iter().enumerate().map(host).collect();
    format!("{}/{}", hosts.join(","), config.get_dbname().or(config.get_user()).unwrap_or_default())
}
