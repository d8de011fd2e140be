//! A logged-in IMAP connection, whose commands say what failed.

use std::fmt::Debug;
use std::sync::Arc;

use async_imap::error::Error;
use async_imap::imap_proto::{Response, Status};
use async_imap::types::{Capabilities, Mailbox};
use async_imap::{Authenticator, Client, Session};
use baton_engine::fault::Fault;
use rustls_platform_verifier::ConfigVerifierExt;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;

use crate::mail::login::{is_not_connected, quoting};
use crate::mail::{Login, LoginError, MailServer, PATIENCE, Proof, Tls};

pub(super) trait Stream: AsyncRead + AsyncWrite + Unpin + Send + Debug {}
impl<T: AsyncRead + AsyncWrite + Unpin + Send + Debug> Stream for T {}

pub(super) struct Connection {
    pub session: Session<Box<dyn Stream>>,
    capabilities: Capabilities,
}

/// The server's text in a refusal. The library hands it over only inside a debug print.
fn words_of(error: &Error) -> Option<String> {
    let (Error::No(printed) | Error::Bad(printed)) = error else { return None };
    let quoted = ["info: Some(\"", "information: Some(\""].iter().find_map(|start| printed.split_once(start));
    let text = quoted.and_then(|(_, rest)| rest.rsplit_once("\")")).map_or(printed.as_str(), |(text, _)| text);
    Some(text.replace("\\\"", "\""))
}

fn fault_of(what: Fault, error: &Error) -> Fault {
    match (words_of(error), error) {
        (Some(said), _) if is_not_connected(&said) => quoting(Fault::MailboxClosed, &said),
        (Some(said), _) => quoting(what, &said),
        // This error quotes all that was received, which may be someone's mail.
        (None, Error::Io(cause)) if cause.to_string().contains("during parsing of") => what.because(Fault::NotImap),
        (None, Error::Io(cause)) => what.because(Fault::of_cause(cause)),
        (None, Error::ConnectionLost) => what.because(Fault::ServerClosed),
        (None, other) => what.because(Fault::verbatim(other)),
    }
}

/// Gives `work` a time limit. `what` begins the sentence if it fails.
pub(super) async fn step<T, E: Into<Error>>(what: Fault, work: impl Future<Output = Result<T, E>>) -> Result<T, Fault> {
    match tokio::time::timeout(PATIENCE * 5, work).await {
        Ok(done) => done.map_err(|error| fault_of(what, &error.into())),
        Err(_) => Err(what.because(Fault::ServerTimeout)),
    }
}

async fn secured(host: &str, stream: Box<dyn Stream>) -> Result<Box<dyn Stream>, Fault> {
    crate::http::install_tls();
    let config = rustls::ClientConfig::with_platform_verifier().map_err(Fault::verbatim)?;
    let name = host.to_owned().try_into().map_err(|_| Fault::NotAHostName { host: host.to_owned() })?;
    let handshake = TlsConnector::from(Arc::new(config)).connect(name, stream);
    Ok(Box::new(step(Fault::TlsFailed { host: host.to_owned() }, handshake).await?))
}

async fn connect(server: &MailServer) -> Result<Client<Box<dyn Stream>>, Fault> {
    let MailServer { host, tls, .. } = server;
    let addresses = server.addresses().await?;
    let connecting = TcpStream::connect(addresses.as_slice());
    let plain = Box::new(step(server.unreached(), connecting).await?);
    let mut client = Client::new(if *tls == Tls::Implicit { secured(host, plain).await? } else { plain });
    step(Fault::NoGreeting, client.read_response()).await?;
    if *tls == Tls::Starttls {
        step(Fault::StarttlsRefused, client.run_command_and_check_ok("STARTTLS", None)).await?;
        client = Client::new(secured(host, client.into_inner()).await?);
    }
    Ok(client)
}

struct Xoauth2(String);

impl Authenticator for Xoauth2 {
    type Response = String;

    /// A second challenge announces a refusal, and must be answered with nothing.
    fn process(&mut self, _challenge: &[u8]) -> String {
        std::mem::take(&mut self.0)
    }
}

async fn log_in(client: Client<Box<dyn Stream>>, login: &Login) -> Result<Session<Box<dyn Stream>>, LoginError> {
    let answered = match login.proof {
        Proof::Password => client.login(&login.name, login.secret.expose()).await,
        Proof::Token => client.authenticate("XOAUTH2", Xoauth2(login.xoauth2())).await,
    };
    answered.map_err(|(error, _)| match words_of(&error) {
        Some(said) if said.contains("[UNAVAILABLE]") || said.contains("[LIMIT]") => login.postponement("IMAP", &said),
        Some(said) => login.refusal("IMAP", &said),
        None => fault_of(Fault::LoginFailed, &error).map_texts(|text| login.strike_from(text)).into(),
    })
}

impl Connection {
    pub async fn open(server: &MailServer, login: &Login) -> Result<Self, LoginError> {
        server.validate()?;
        let silent = |_| server.silent();
        let client = tokio::time::timeout(PATIENCE / 2, connect(server)).await.map_err(silent)??;
        let mut session = tokio::time::timeout(PATIENCE, log_in(client, login)).await.map_err(silent)??;
        let capabilities = step(Fault::LoginFailed, session.capabilities()).await?;
        // 163 and 126 open no folder for a client that has not said who it is.
        if capabilities.has_str("ID") {
            let name = [("name", Some("Baton")), ("version", Some(env!("CARGO_PKG_VERSION")))];
            step(Fault::LoginFailed, session.id(name)).await?;
        }
        Ok(Self { session, capabilities })
    }

    pub fn offers(&self, capability: &str) -> bool {
        self.capabilities.has_str(capability)
    }

    /// Opens a folder for reading. `encoded` is its name in IMAP's UTF-7.
    pub async fn examine(&mut self, name: &str, encoded: &str) -> Result<Mailbox, Fault> {
        step(Fault::FolderUnopened { name: name.to_owned() }, self.session.examine(encoded)).await
    }

    /// Passes each line of the answer to `hear`. The library's own commands take a refusal, or a lost connection, for
    /// an empty answer.
    pub async fn ask(
        &mut self,
        what: Fault,
        command: &str,
        mut hear: impl FnMut(&Response<'_>) + Send,
    ) -> Result<(), Fault> {
        let asking = async {
            let own_tag = self.session.run_command(command).await?;
            loop {
                let line = self.session.read_response().await?.ok_or(Error::ConnectionLost)?;
                match line.parsed() {
                    Response::Done { tag, status: Status::Ok, .. } if *tag == own_tag => return Ok(()),
                    Response::Done { tag, outcome, .. } if *tag == own_tag => {
                        return Err(Error::No(outcome.information.as_deref().unwrap_or("NO").to_owned()));
                    }
                    other => hear(other),
                }
            }
        };
        step(what, asking).await
    }

    pub async fn close(mut self) {
        tokio::time::timeout(PATIENCE / 12, self.session.logout()).await.ok();
    }
}
