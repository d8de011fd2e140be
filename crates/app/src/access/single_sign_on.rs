//! Coming in by the operator's OpenID Connect provider. It proves who someone is; an invitation says that they belong.

use baton_adapters::Secret;
use baton_adapters::oidc::Provider;
use baton_store::accounts::{Identity, LinkPurpose, Proof};

use super::links::{self, explained};
use super::waiting::{Purpose, Waiting};
use super::{hash_of, holder_by_hash, holder_of, require_person};
use crate::{Baton, Error, ErrorKind, Fault, Result, Session, accounts};

pub enum Intent {
    SignIn,
    /// Use the link that has this token.
    Accept(Secret),
    /// Add it to the account of the session that has this token.
    Connect(Secret),
}

pub struct SingleSignOn {
    provider: Provider,
    waiting: Waiting,
}

fn failed(fault: Fault) -> Error {
    Error::new(ErrorKind::SingleSignOn, fault)
}

impl SingleSignOn {
    pub fn new(provider: Provider) -> Self {
        Self { provider, waiting: Waiting::default() }
    }

    /// The provider's page, and the state that the browser must come back with.
    pub async fn begin(&self, baton: &Baton, intent: Intent) -> Result<(String, String)> {
        let purpose = match &intent {
            Intent::SignIn => Purpose::SignIn,
            Intent::Connect(token) => {
                require_person(&holder_of(baton, token, None).await?)?;
                Purpose::Connect(hash_of(token))
            }
            Intent::Accept(token) => {
                if let LinkPurpose::Device = links::read(baton, token).await?.purpose {
                    return Err(Error::new(ErrorKind::LinkUsed, Fault::LinkUsed));
                }
                Purpose::Accept(hash_of(token))
            }
        };
        let attempt = self.provider.begin().await.map_err(failed)?;
        let begun = (attempt.url.to_string(), attempt.state.clone());
        self.waiting.add(&baton.database, attempt, purpose).await?;
        Ok(begun)
    }

    /// Whoever has now signed in. `None` if they had already.
    pub async fn finish(&self, baton: &Baton, state: &str, code: String) -> Result<Option<Session>> {
        let begun = self.waiting.take(&baton.database, state).await?;
        let (attempt, purpose) = begun.ok_or_else(|| failed(Fault::SingleSignOnLapsed))?;
        let person = self.provider.finish(attempt, code).await.map_err(failed)?;
        let identity = Identity { issuer: self.provider.issuer.clone(), subject: person.subject };
        let store = match purpose {
            Purpose::SignIn => {
                baton.database.sign_in_as(identity).await?.ok_or_else(|| failed(Fault::UnknownIdentity))?
            }
            Purpose::Accept(hash) => {
                let invited_as = match links::read_by_hash(baton, hash).await?.purpose {
                    LinkPurpose::Invitation { name, .. } => name,
                    _ => String::new(),
                };
                let name = person.name.and_then(|name| accounts::checked_name(&name).ok()).unwrap_or(invited_as);
                let proof = Proof::SingleSignOn { name, identity };
                baton.database.redeem(hash, proof).await.map_err(explained)?
            }
            Purpose::Connect(hash) => {
                holder_by_hash(baton, hash, None).await?.store.connect_identity(identity).await.map_err(explained)?;
                return Ok(None);
            }
        };
        Ok(Some(baton.session_on(store)))
    }
}

/// The ids of the members who can come in by it.
pub(crate) async fn members(session: &Session, (): ()) -> Result<Vec<String>> {
    Ok(session.store.members_with_identity().await?)
}
