//! Opening the data folder, and entering it as a user or as its operator.

use baton_app::accounts::Credentials;
use baton_app::adapters::Secret;
use baton_app::runtime::config::{SharedDatabase, master_key};
use baton_app::runtime::{hosting, secrets};
use baton_app::{Baton, Config, Error, ErrorKind, Fault, Result, Session};
use clap::Args;

#[derive(Args)]
pub struct Who {
    /// Act as this user. With sign-in on, BATON_PASSWORD holds their password
    #[arg(long, global = true, value_name = "NAME")]
    pub user: Option<String>,
    /// Work in this workspace
    #[arg(long, global = true, value_name = "NAME")]
    pub workspace: Option<String>,
    /// Act as the operator of the server whose data folder or database this is, with no password
    #[arg(long, global = true, conflicts_with = "user")]
    pub operator: bool,
}

pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// A command in a server's data folder keeps secrets where the server finds them.
pub fn open(config: Config) -> Result<Baton> {
    let key = master_key()?;
    baton_app::logging::start(&config.home);
    let baton = Baton::open_on(config, SharedDatabase::from_env()?)?;
    if key.is_some() || hosting::last_address(&baton.config).is_some() {
        secrets::seal_under(&baton, key);
    }
    Ok(baton)
}

impl Who {
    pub async fn enter(&self) -> Result<Session> {
        self.enter_in(&open(Config::from_env())?, self.workspace.clone()).await
    }

    /// A shared database that is still empty has not been served, and is its operator's all the same.
    pub async fn enter_to_restore(&self) -> Result<Session> {
        let baton = open(Config::from_env())?;
        if self.operator && !baton.database.has_desk().await? {
            return baton.operate(None, true).await;
        }
        self.enter_in(&baton, self.workspace.clone()).await
    }

    pub async fn enter_in(&self, baton: &Baton, workspace: Option<String>) -> Result<Session> {
        if !self.operator {
            let password = std::env::var("BATON_PASSWORD").ok().map(Secret::new);
            return baton.enter(Credentials { user: self.user.clone(), workspace, password }).await;
        }
        hosting::served_at(&baton.config, &baton.database)
            .await?
            .ok_or_else(|| Error::new(ErrorKind::Forbidden, Fault::NotServed))?;
        baton.operate(workspace.as_deref(), false).await
    }
}
