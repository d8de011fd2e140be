//! One process's Baton: the runtime, with each feature's part in a run registered.

use std::ops::Deref;
use std::sync::Arc;

use baton_runtime::config::SharedDatabase;
use baton_runtime::{Runtime, runs, teams, tools};
use baton_store::Store;

use crate::accounts::{self, Credentials};
use crate::colleagues::presence;
use crate::studio::templates::TeamTemplate;
use crate::{Config, Result, Session, chats, knowledge, triage};

#[derive(Clone)]
pub struct Baton(Arc<Runtime>);

impl Baton {
    /// Opens the data folder, making and migrating it as needed.
    pub fn open(config: Config) -> Result<Self> {
        Self::open_on(config, None)
    }

    /// As [`Self::open`], or on the shared database if there is one.
    pub fn open_on(config: Config, shared: Option<SharedDatabase>) -> Result<Self> {
        let runtime = Runtime::open_on(config, shared)?;
        presence::hear_peers(&runtime);
        teams::set_first_team(&runtime, |language| TeamTemplate::Triage.yaml(language));
        tools::set_knowledge_search(&runtime, |session, call, for_customer| {
            Box::pin(knowledge::answer_tool(session, call, for_customer))
        });
        runs::after_resume(&runtime, |resumed| Box::pin(chats::take_up(resumed)));
        runs::after_resume(&runtime, |resumed| Box::pin(triage::take_up(resumed)));
        runs::after_resume(&runtime, |resumed| Box::pin(knowledge::drafts::take_up(resumed)));
        Ok(Self(Arc::new(runtime)))
    }

    /// A session for the named user and workspace, or the first ones. The password counts only while sign-in is on.
    pub async fn enter(&self, Credentials { user, workspace, password }: Credentials) -> Result<Session> {
        let user = user.as_deref().map(accounts::checked_name).transpose()?;
        let workspace = workspace.as_deref().map(accounts::checked_name).transpose()?;
        let store = match password.filter(|password| !password.expose().is_empty()) {
            Some(password) if self.database.sign_in_options().await?.sign_in => {
                self.database.sign_in(user, workspace, accounts::password_check(password)).await?
            }
            _ => self.database.enter(user, workspace, self.config.language).await?,
        };
        Ok(self.session_on(store))
    }

    /// Baton itself, in the named workspace or the first. For whoever runs a server.
    pub async fn operate(&self, workspace: Option<&str>, make_if_new: bool) -> Result<Session> {
        let workspace = workspace.map(accounts::checked_name).transpose()?;
        let new_in = make_if_new.then_some(self.config.language);
        Ok(self.session_on(self.database.operator_store(workspace, new_in).await?))
    }

    pub(crate) fn session_on(&self, store: Store) -> Session {
        Session::new(self.0.clone(), store)
    }
}

impl Deref for Baton {
    type Target = Runtime;

    fn deref(&self) -> &Runtime {
        &self.0
    }
}
