//! `baton serve`.

use std::net::SocketAddr;
use std::path::PathBuf;

use baton_app::adapters::Secret;
use baton_app::runtime::config::master_key;
use baton_app::runtime::secrets;
use baton_app::{Baton, Config, Error, Result};
use baton_server::{Listening, OidcClient, Options, Pages, TlsFiles};
use clap::Args;

use crate::allowed::{self, Allowed};
use crate::sources::{self, Worker};
use crate::{entry, output, remote, signal};

#[derive(Args)]
pub struct Serve {
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:8470")]
    listen: SocketAddr,
    /// The address at which people reach it, such as https://desk.example.com
    #[arg(long, value_name = "URL")]
    public_url: Option<String>,
    /// The certificate chain, as PEM
    #[arg(long, value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<PathBuf>,
    /// Its private key, as PEM
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<PathBuf>,
    #[command(flatten)]
    allowed: Allowed,
    /// The OpenID Connect provider for single sign-on. BATON_OIDC_SECRET holds the client's secret
    #[arg(long, value_name = "URL", requires = "oidc_client_id")]
    oidc_issuer: Option<String>,
    #[arg(long, value_name = "ID", requires = "oidc_issuer")]
    oidc_client_id: Option<String>,
    #[command(flatten)]
    worker: Worker,
}

pub async fn serve(args: Serve, pages: Pages) -> Result<()> {
    let config = Config::from_env();
    let flags = args.allowed.flags();
    args.allowed.enforce(&config)?;
    baton_app::learn::priority::give_way();
    // An upload's name is told from its path, so the data folder may have only one spelling.
    let home = std::fs::create_dir_all(&config.home).and_then(|()| config.home.canonicalize());
    let home = home.map_err(|error| Error::io(&config.home, &error))?;
    let baton = entry::open(Config { home, ..config })?;
    secrets::require_fitting_key(&baton).await?;
    if master_key()?.is_none() {
        secrets::seal_under(&baton, None);
        output::note("warning: BATON_MASTER_KEY is not set, so no key or mailbox password can be kept");
    }
    let secret = entry::variable("BATON_OIDC_SECRET").map(Secret::new);
    let options = Options {
        listen: args.listen,
        public_url: args.public_url,
        tls: args.tls_cert.zip(args.tls_key).map(|(certificate, key)| TlsFiles { certificate, key }),
        single_sign_on: args.oidc_issuer.zip(args.oidc_client_id).map(|(issuer, id)| OidcClient { issuer, id, secret }),
        pages,
        commands: remote::carry_out,
    };
    answer_and_work(baton, options, args.worker, &flags).await
}

async fn answer_and_work(baton: Baton, options: Options, worker: Worker, flags: &[String]) -> Result<()> {
    let stop = signal::stop_token();
    let server = Listening::open(baton.clone(), options, stop.clone()).await?;
    allowed::note_servers_flags(&baton, flags).await?;
    let system = baton.operate(None, false).await?;
    output::note(format!("serving at {}; stop with Ctrl+C or SIGTERM", server.public_url()));
    // A task of its own, so that no duty keeps a connection waiting.
    let answering = tokio::spawn(server.serve());
    let worked = sources::work(&system, worker, true, &stop).await;
    stop.cancel();
    answering.await?.and(worked)
}
