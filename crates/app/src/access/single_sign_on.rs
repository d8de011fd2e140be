//! Coming in by the operator's OpenID Connect provider. It proves who someone is; an invitation says that they belong.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use baton_adapters::Secret;
use baton_adapters::oidc::{Attempt, Provider};
use baton_runtime::locked;
use baton_store::accounts::{Identity, LinkPurpose, Proof};

use super::links::{self, explained};
use super::{hash_of, holder_of, require_person};
use crate::{Baton, Error, ErrorKind, Fault, Result, Session, accounts};

const PATIENCE: Duration = Duration::from_secs(600);
const MOST_WAITING: usize = 10_000;

pub enum Intent {
    SignIn,
    /// Use the link that has this token.
    Accept(Secret),
    /// Add it to the account of the session that has this token.
    Connect(Secret),
}

pub struct SingleSignOn {
    provider: Provider,
    /// By state.
    waiting: Mutex<HashMap<String, (Attempt, Intent, Instant)>>,
}

fn failed(fault: Fault) -> Error {
    Error::new(ErrorKind::SingleSignOn, fault)
}

impl SingleSignOn {
    pub fn new(provider: Provider) -> Self {
        Self { provider, waiting: Mutex::default() }
    }

    /// The provider's page, and the state that the browser must come back with.
    pub async fn begin(&self, baton: &Baton, intent: Intent) -> Result<(String, String)> {
        match &intent {
            Intent::SignIn => {}
            Intent::Connect(token) => require_person(&holder_of(baton, token, None).await?)?,
            Intent::Accept(token) => {
                if let LinkPurpose::Device = links::read(baton, token).await?.purpose {
                    return Err(Error::new(ErrorKind::LinkUsed, Fault::LinkUsed));
                }
            }
        }
        let attempt = self.provider.begin().await.map_err(failed)?;
        let begun = (attempt.url.to_string(), attempt.state.clone());
        let mut waiting = locked(&self.waiting);
        waiting.retain(|_, (.., since)| since.elapsed() < PATIENCE);
        // Refusing new ones instead would let a stranger keep everyone out.
        if waiting.len() >= MOST_WAITING {
            let oldest = waiting.values().map(|(.., since)| *since).min();
            waiting.retain(|_, (.., since)| Some(*since) != oldest);
        }
        waiting.insert(attempt.state.clone(), (attempt, intent, Instant::now()));
        Ok(begun)
    }

    /// Whoever has now signed in. `None` if they had already.
    pub async fn finish(&self, baton: &Baton, state: &str, code: String) -> Result<Option<Session>> {
        let begun = locked(&self.waiting).remove(state).filter(|(.., since)| since.elapsed() < PATIENCE);
        let (attempt, intent, _) = begun.ok_or_else(|| failed(Fault::SingleSignOnLapsed))?;
        let person = self.provider.finish(attempt, code).await.map_err(failed)?;
        let identity = Identity { issuer: self.provider.issuer.clone(), subject: person.subject };
        let store = match intent {
            Intent::SignIn => {
                baton.database.sign_in_as(identity).await?.ok_or_else(|| failed(Fault::UnknownIdentity))?
            }
            Intent::Accept(token) => {
                let invited_as = match links::read(baton, &token).await?.purpose {
                    LinkPurpose::Invitation { name, .. } => name,
                    _ => String::new(),
                };
                let name = person.name.and_then(|name| accounts::checked_name(&name).ok()).unwrap_or(invited_as);
                let proof = Proof::SingleSignOn { name, identity };
                baton.database.redeem(hash_of(&token), proof).await.map_err(explained)?
            }
            Intent::Connect(token) => {
                holder_of(baton, &token, None).await?.store.connect_identity(identity).await.map_err(explained)?;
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
