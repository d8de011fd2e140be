//! One user in one workspace. Every use case takes a session, and no request names its caller.

use std::sync::Arc;

use baton_engine::fault::Term;
use baton_engine::team::Role;
use baton_engine::template::{Facts, UserFacts};
use baton_store::{Language, Scope, Store};
use serde::{Deserialize, Serialize};

use crate::{Config, Error, ErrorKind, Fault, Result, Runtime};

#[derive(Clone)]
pub struct Session {
    runtime: Arc<Runtime>,
    pub store: Store,
}

impl Session {
    pub fn new(runtime: Arc<Runtime>, store: Store) -> Self {
        Self { runtime, store }
    }

    pub fn config(&self) -> &Config {
        &self.runtime.config
    }

    /// See [`Runtime::shared`].
    pub fn shared<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        self.runtime.shared()
    }

    pub fn scope(&self) -> &Scope {
        self.store.scope()
    }

    /// Refuses a user whose role is below `least`.
    pub fn require(&self, least: Role) -> Result<()> {
        if self.scope().role >= least {
            return Ok(());
        }
        let fault = Fault::RoleNeeded { role: Term::of(role_name(least)) };
        Err(Error::new(ErrorKind::Forbidden, fault).with("role", least))
    }

    /// Whether this user is told of that one's work: their own, and Baton's in their workspace.
    pub fn follows(&self, worker: &Scope) -> bool {
        Worker::of(worker).is_followed_by(self)
    }

    /// The same user and workspace, with the names, language and role that they have now.
    pub async fn refreshed(&self) -> Result<Self> {
        Ok(self.with_store(self.store.refreshed().await?))
    }

    pub fn with_store(&self, store: Store) -> Self {
        Self::new(self.runtime.clone(), store)
    }

    /// What instructions can name about this user and today.
    pub fn facts(&self) -> Facts {
        let scope = self.scope();

        Facts {
            user: UserFacts { name: scope.user_name.clone(), role: role_name(scope.role).into() },
            date: scope.now().date().to_string(),
            language: language_name(scope.language).into(),
            ..Facts::default()
        }
    }
}

/// The user whose work a notice tells of.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Worker {
    workspace_id: String,
    /// `None` for Baton itself.
    user_id: Option<String>,
}

impl Worker {
    pub fn of(scope: &Scope) -> Self {
        Self { workspace_id: scope.workspace_id.clone(), user_id: (!scope.is_system()).then(|| scope.user_id.clone()) }
    }

    /// See [`Session::follows`].
    pub fn is_followed_by(&self, session: &Session) -> bool {
        let own = session.scope();
        self.workspace_id == own.workspace_id && self.user_id.as_ref().is_none_or(|id| *id == own.user_id)
    }
}

pub fn language_name(language: Language) -> &'static str {
    match language {
        Language::English => "English",
        Language::Chinese => "Simplified Chinese",
    }
}

fn role_name(role: Role) -> &'static str {
    match role {
        Role::Support => "support",
        Role::Engineer => "engineer",
        Role::Admin => "admin",
    }
}
