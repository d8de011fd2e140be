//! Sends one reply over SMTP, and says whether a failure leaves it certainly unsent.

use std::error::Error as _;
use std::net::SocketAddr;
use std::time::{Duration, SystemTime};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use baton_engine::fault::Fault;
use lettre::transport::smtp::Error;
use lettre::transport::smtp::authentication::{Credentials, DEFAULT_MECHANISMS, Mechanism};
use lettre::transport::smtp::client::{AsyncSmtpConnection, TlsParameters};
use lettre::transport::smtp::extension::ClientId;
use tokio::sync::Mutex;
use tokio::time::timeout;

pub use super::letter::{Letter, Reply, parse_address};
use super::login::{is_not_connected, quoting};
use super::{Login, LoginError, MailServer, PATIENCE, Proof, Tls};
#[expect(deprecated)]
pub use crate::released::check_address;

/// A longer login is sent on a line of its own (RFC 4954), as Microsoft's tokens need.
const LONGEST_COMMAND: usize = 512;
const GOODBYE_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub enum Unsent<Cause = String> {
    /// The server turned it down for now.
    Later(Cause),
    Refused(Cause),
    /// The connection broke, perhaps after the server had taken it.
    Unknown(Cause),
}

pub struct Sender(Mutex<AsyncSmtpConnection>);

impl<Cause> Unsent<Cause> {
    pub fn cause(self) -> Cause {
        let (Self::Later(cause) | Self::Refused(cause) | Self::Unknown(cause)) = self;
        cause
    }
}

/// This computer's name, or the sender's domain if it has none that a server would take.
fn hello_name(from: &str) -> ClientId {
    let is_label = |label: &str| !label.is_empty() && label.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    let is_name = |name: &str| name.split('.').all(is_label) && !name.starts_with("localhost");
    match (ClientId::default(), from.rsplit_once('@')) {
        (ClientId::Domain(host), _) if is_name(&host) => ClientId::Domain(host),
        (_, Some((_, domain))) if is_name(domain) => ClientId::Domain(domain.into()),
        _ => ClientId::Domain("baton.invalid".into()),
    }
}

/// The server's code and text, or else the cause, without the library's label.
fn words_of(error: &Error) -> String {
    let cause = error.source().map_or_else(|| error.to_string(), ToString::to_string);
    match error.status() {
        Some(code) => format!("{code} {cause}"),
        None => cause,
    }
}

fn cause_of(error: &Error) -> Fault {
    match (error.status(), error.source()) {
        (None, Some(cause)) => Fault::of_cause(cause),
        _ => Fault::verbatim(words_of(error)),
    }
}

async fn greet(server: &MailServer, at: &[SocketAddr], name: &ClientId) -> Result<AsyncSmtpConnection, Error> {
    crate::http::install_tls();
    let tls = || TlsParameters::new(server.host.clone());
    let implicit_tls = if server.tls == Tls::Implicit { Some(tls()?) } else { None };
    let mut connection = AsyncSmtpConnection::connect_tokio1(at, Some(PATIENCE), name, implicit_tls, None).await?;
    if server.tls == Tls::Starttls {
        connection.starttls(tls()?, name).await?;
    }
    Ok(connection)
}

/// By hand, since the library loses the server's reason for a refusal.
async fn send_token(connection: &mut AsyncSmtpConnection, login: &Login) -> Result<bool, Error> {
    let payload = STANDARD.encode(login.xoauth2());
    let mut line = format!("AUTH XOAUTH2 {payload}\r\n");
    if line.len() > LONGEST_COMMAND {
        connection.command("AUTH XOAUTH2\r\n").await?;
        line = format!("{payload}\r\n");
    }
    let mut answer = connection.command(line).await?;
    // A challenge announces a refusal, which follows an empty line.
    if answer.has_code(334) {
        answer = connection.command("\r\n").await?;
    }
    Ok(answer.has_code(235))
}

async fn log_in(connection: &mut AsyncSmtpConnection, login: &Login, tls: Tls) -> Result<(), LoginError> {
    let takes_tokens = connection.server_info().supports_auth_mechanism(Mechanism::Xoauth2);
    let takes_passwords = connection.server_info().get_auth_mechanism(DEFAULT_MECHANISMS).is_some();
    let accepted = match login.proof {
        Proof::Token if takes_tokens => send_token(connection, login).await,
        // A relay on this computer offers no login without TLS.
        _ if tls == Tls::None => Ok(true),
        Proof::Password if takes_passwords => {
            let credentials = Credentials::new(login.name.clone(), login.secret.expose().into());
            connection.auth(DEFAULT_MECHANISMS, &credentials).await.map(|_| true)
        }
        Proof::Password => return Err(Fault::NoPasswords.into()),
        Proof::Token => return Err(Fault::NoTokens.into()),
    };
    match accepted {
        Ok(true) => Ok(()),
        Ok(false) => Err(login.refusal("SMTP", "334")),
        Err(error) if error.is_permanent() || is_not_connected(&words_of(&error)) => {
            Err(login.refusal("SMTP", &words_of(&error)))
        }
        Err(error) if error.is_transient() => Err(login.postponement("SMTP", &words_of(&error))),
        Err(error) => {
            let cause = Fault::verbatim(login.strike_from(&words_of(&error)));
            Err(Fault::LoginFailed.because(cause).about("SMTP").into())
        }
    }
}

fn unsent(error: &Error) -> Unsent<Fault> {
    let said = words_of(error);
    let answer = |what| quoting(if is_not_connected(&said) { Fault::MailboxClosed } else { what }, &said);
    if error.is_transient() {
        Unsent::Later(answer(Fault::ReplyPutOff))
    } else if error.is_permanent() {
        Unsent::Refused(answer(Fault::ReplyRefused))
    } else if error.is_client() {
        Unsent::Refused(Fault::verbatim(said))
    } else {
        Unsent::Unknown(Fault::BrokeWhileSending { cause: said })
    }
}

impl Sender {
    /// Connects and logs in, so that what can fail without sending anything fails here.
    pub async fn connect_as(server: &MailServer, login: &Login) -> Result<Self, LoginError> {
        server.validate()?;
        let silent = |_| server.silent();
        let name = hello_name(&login.name);
        let greeted = timeout(PATIENCE / 2, greet(server, &server.addresses().await?, &name)).await.map_err(silent)?;
        let mut connection = greeted.map_err(|error| server.unreached().because(cause_of(&error)))?;
        timeout(PATIENCE, log_in(&mut connection, login, server.tls)).await.map_err(silent)??;
        Ok(Self(Mutex::new(connection)))
    }

    pub async fn deliver(&self, reply: &Reply<'_>) -> Result<(), Unsent<Fault>> {
        self.post(Letter::from(*reply)).await
    }

    pub async fn post(&self, letter: Letter) -> Result<(), Unsent<Fault>> {
        let message = letter.compose(SystemTime::now()).map_err(Unsent::Refused)?;
        let bytes = message.formatted();
        let mut connection = self.0.lock().await;
        match timeout(PATIENCE * 5, connection.send(message.envelope(), &bytes)).await {
            Ok(answer) => answer.map(drop).map_err(|error| unsent(&error)),
            Err(_) => Err(Unsent::Unknown(Fault::ServerTimeout)),
        }
    }

    pub async fn close(self) {
        timeout(GOODBYE_PATIENCE, self.0.into_inner().quit()).await.ok();
    }
}
