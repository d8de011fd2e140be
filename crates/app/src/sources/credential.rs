//! A source's password, client secret and tokens. They are kept together with the servers that they are meant for.

use baton_adapters::Secret;
use baton_adapters::oauth::Tokens;
use baton_runtime::locks;
use baton_runtime::secrets::{self, Slot};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{MailConfig, SourceConfig, ZendeskConfig};
use crate::{Error, ErrorKind, Fault, Result, Session};

/// It has no `Debug`, so that it cannot be logged.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Credential {
    /// Absent in what a person typed, and in what Baton 0.1.0 stored.
    recipients: Option<Value>,
    /// The password, or with OAuth the client secret.
    #[serde(alias = "client_secret")]
    pub secret: Option<String>,
    #[serde(flatten)]
    pub tokens: Tokens,
}

pub(super) fn missing() -> Error {
    Error::new(ErrorKind::KeyMissing, Fault::SourceSecretMissing)
}

pub(super) fn for_another_server() -> Error {
    Error::new(ErrorKind::KeyMissing, Fault::SecretForNewServer)
}

impl Credential {
    /// Reads what is stored, typed or set in the environment. What a plain text is depends on the source.
    pub fn read(config: &SourceConfig, text: &Secret) -> Result<Self> {
        let plain = Self { secret: Some(text.expose().into()), ..Self::default() };
        let parsed = serde_json::from_str::<Self>(text.expose()).ok();
        match (parsed, config) {
            (Some(bound), _) if bound.recipients == Some(config.recipients()) => Ok(bound),
            (Some(Self { recipients: Some(_), .. }), _) => Err(for_another_server()),
            (_, SourceConfig::Zendesk(ZendeskConfig { client_credentials: false, .. })) => {
                Ok(Self { tokens: Tokens::read(text), ..Self::default() })
            }
            (Some(pasted), SourceConfig::Imap(MailConfig { oauth: Some(_), .. })) => Ok(pasted),
            _ => Ok(plain),
        }
    }

    pub fn bound_to(&self, config: &SourceConfig) -> Secret {
        let bound = Self { recipients: Some(config.recipients()), ..self.clone() };
        Secret::new(json!(bound).to_string())
    }

    pub fn without_tokens(self) -> Self {
        Self { tokens: Tokens::default(), ..self }
    }
}

/// The sole right to a saved source's credential. A window and a worker take turns, since a refresh token may work once.
pub(super) struct CredentialLock {
    session: Session,
    id: String,
    config: SourceConfig,
    _turn: locks::Turn,
}

impl CredentialLock {
    /// Fails if the source has been pointed at other servers since `config` was read.
    pub async fn wait(session: &Session, id: &str, config: &SourceConfig) -> Result<Self> {
        let turn = locks::next_turn(session, id, "token").await?;
        if super::find(session, id).await?.config.recipients() != config.recipients() {
            return Err(for_another_server());
        }
        Ok(Self { session: session.clone(), id: id.into(), config: config.clone(), _turn: turn })
    }

    pub async fn load(&self) -> Result<Option<Credential>> {
        let read = |text: Secret| Credential::read(&self.config, &text);
        let Some(from_environment) = self.config.secret_from_environment(&self.session) else {
            return secrets::get(&self.session, Slot::Source(&self.id)).await?.map(read).transpose();
        };
        let renewed = secrets::held(&self.session, Slot::Source(&self.renewed_name()));
        match renewed.map(read) {
            Some(Ok(renewed)) => Ok(Some(renewed)),
            _ => read(from_environment).map(Some),
        }
    }

    /// Keeps it where the one before lay. With `BATON_SOURCE_SECRET`, that is this process's memory.
    pub async fn store(&self, credential: &Credential) -> Result<()> {
        let text = credential.bound_to(&self.config);
        if self.session.config().source_secret.is_some() {
            return secrets::set(&self.session, Slot::Source(&self.renewed_name()), text, true).await;
        }
        let slot = Slot::Source(&self.id);
        let hold = secrets::held(&self.session, slot).is_some();
        secrets::set(&self.session, slot, text, hold).await
    }

    fn renewed_name(&self) -> String {
        format!("{}/renewed", self.id)
    }
}
