//! `baton serve`: the table of calls over HTTP, with the window's screens and the worker's job.

mod attempts;
mod caller;
mod calls;
mod changes;
mod commands;
mod door;
mod failure;
mod files;
mod memory;
mod openapi;
mod pages;
mod routes;
mod single_sign_on;
mod sockets;
mod source_sign_in;
mod tickets;
mod transfers;

use std::net::{SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum_server::tls_rustls::{RustlsAcceptor, RustlsConfig};
use baton_app::access::single_sign_on::SingleSignOn;
use baton_app::adapters::{Secret, http, oidc};
use baton_app::api::remote::server_address;
use baton_app::runtime::hosting;
use baton_app::{Baton, Error, Fault, Result};
use hyper_util::rt::TokioTimer;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

pub use commands::{CommandRunner, Invocation};
pub use pages::Pages;

/// How long calls that are under way may go on after a stop. systemd waits 90 s.
const DRAIN: Duration = Duration::from_secs(30);
const HEADER_PATIENCE: Duration = Duration::from_secs(30);

pub struct Options {
    pub listen: SocketAddr,
    pub public_url: Option<String>,
    pub tls: Option<TlsFiles>,
    pub single_sign_on: Option<OidcClient>,
    pub pages: Pages,
    pub commands: CommandRunner,
}

pub struct TlsFiles {
    pub certificate: PathBuf,
    pub key: PathBuf,
}

pub struct OidcClient {
    pub issuer: String,
    pub id: String,
    pub secret: Option<Secret>,
}

/// What every request shares.
struct Server {
    baton: Baton,
    public_url: String,
    /// Every connection is then the proxy's, which says whose it is.
    is_behind_proxy: bool,
    pages: Pages,
    single_sign_on: Option<SingleSignOn>,
    attempts: attempts::Attempts,
    relay: source_sign_in::Relay,
    transfers: transfers::Transfers,
    changes: changes::Changes,
    sockets: sockets::Sockets,
    commands: commands::Commands,
    /// What a stop waits for.
    work: TaskTracker,
    stop: CancellationToken,
}

impl Server {
    /// A chat's answer is written after its call has returned.
    async fn finish_work(&self) {
        self.work.wait().await;
        while self.baton.database.is_driving() {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
    }

    fn is_secure(&self) -> bool {
        self.public_url.starts_with("https:")
    }
}

/// A server that has its port, and has refused all that it would refuse.
pub struct Listening {
    server: Arc<Server>,
    listener: TcpListener,
    tls: Option<RustlsConfig>,
}

impl Listening {
    pub async fn open(baton: Baton, options: Options, stop: CancellationToken) -> Result<Self> {
        let Options { listen, public_url, tls, single_sign_on, pages, commands } = options;
        let public_url = public_url.as_deref().map(server_address).transpose()?;
        let is_behind_proxy = tls.is_none() && public_url.as_ref().is_some_and(|url| url.starts_with("https:"));
        if tls.is_none() && !is_behind_proxy && !listen.ip().is_loopback() {
            return Err(Error::bad_input(Fault::PlainHttp));
        }
        if public_url.is_none() && listen.ip().is_unspecified() {
            return Err(Error::bad_input(Fault::NeedsPublicUrl));
        }
        if !baton.database.sign_in_options().await?.sign_in {
            return Err(Error::bad_input(Fault::NoPasswordYet));
        }
        let tls = match tls {
            Some(files) => Some(files.load().await?),
            None => None,
        };
        let bound = TcpListener::bind(listen).and_then(|listener| {
            listener.set_nonblocking(true)?;
            Ok((listener.local_addr()?, listener))
        });
        let (address, listener) = bound.map_err(|error| cannot_listen(listen, &error))?;
        let scheme = if tls.is_some() { "https" } else { "http" };
        let public_url = public_url.map_or_else(|| server_address(&format!("{scheme}://{address}")), Ok)?;
        let transfers = transfers::Transfers::open(&baton)?;
        hosting::begin_serving(&baton, public_url.clone()).await?;
        let provider = |OidcClient { issuer, id, secret }| {
            let redirect = format!("{public_url}{}", single_sign_on::RETURN_PATH);
            SingleSignOn::new(oidc::Provider { issuer, client_id: id, client_secret: secret, redirect })
        };
        let server = Server {
            single_sign_on: single_sign_on.map(provider),
            attempts: attempts::Attempts::new(baton.database.clone()),
            relay: source_sign_in::Relay::new(baton.database.clone()),
            baton,
            public_url,
            is_behind_proxy,
            pages,
            transfers,
            changes: changes::Changes::default(),
            sockets: sockets::Sockets::default(),
            commands: commands::Commands::new(commands),
            work: TaskTracker::new(),
            stop,
        };
        Ok(Self { server: server.into(), listener, tls })
    }

    pub fn public_url(&self) -> &str {
        &self.server.public_url
    }

    /// Answers until the stop, and then lets what is under way finish.
    pub async fn serve(self) -> Result<()> {
        let Self { server, listener, tls } = self;
        memory::return_large_blocks();
        let handle = axum_server::Handle::new();
        let mut http = axum_server::from_tcp(listener).map_err(Error::internal)?.handle(handle.clone());
        http.http_builder().http1().timer(TokioTimer::new()).header_read_timeout(HEADER_PATIENCE);
        let routes = routes::all(server.clone()).into_make_service_with_connect_info::<SocketAddr>();
        let plain = axum_server::accept::NoDelayAcceptor::new();
        let answering = async {
            let _stops_the_rest = server.stop.drop_guard_ref();
            match tls {
                Some(tls) => http.acceptor(RustlsAcceptor::new(tls).acceptor(plain)).serve(routes).await,
                None => http.acceptor(plain).serve(routes).await,
            }
        };
        let tending = async {
            let duties = futures::future::join3(
                server.changes.watch(&server.baton),
                server.transfers.sweep(),
                server.relay.acknowledge(),
            );
            server.stop.run_until_cancelled(duties).await;
            handle.graceful_shutdown(Some(DRAIN));
            server.work.close();
            tokio::time::timeout(DRAIN, server.finish_work()).await.ok();
        };
        let (answered, ()) = tokio::join!(answering, tending);
        server.transfers.clear_local(|_| true);
        answered.map_err(Error::internal)
    }
}

impl TlsFiles {
    async fn load(self) -> Result<RustlsConfig> {
        http::install_tls();
        let read = |path: &PathBuf| std::fs::read(path).map_err(|error| Error::io(path, &error));
        let loaded = RustlsConfig::from_pem(read(&self.certificate)?, read(&self.key)?).await;
        let mut config =
            Arc::unwrap_or_clone(loaded.map_err(|error| Error::file(&self.certificate, error))?.get_inner());
        config.alpn_protocols = vec![b"http/1.1".to_vec()];
        Ok(RustlsConfig::from_config(config.into()))
    }
}

fn cannot_listen(address: SocketAddr, error: &std::io::Error) -> Error {
    Error::bad_input(Fault::CannotListen { address: address.to_string(), cause: error.to_string() })
}
