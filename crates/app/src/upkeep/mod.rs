//! Looking after the data: backups, retention, forgetting a customer, the audit log, and finding what is wrong.

pub mod audit;
pub mod backup;
pub mod doctor;
pub mod forget;
pub mod privacy;

use baton_runtime::audit::changed_parts;
use baton_store::audit::Action;
use baton_store::upkeep::{Erased, Retention};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Error, Fault, Result, Session};

const KEY: &str = "upkeep";

#[derive(Clone, Debug, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct Upkeep {
    pub retention: Retention,
    pub daily_backup: bool,
}

impl Default for Upkeep {
    fn default() -> Self {
        Self { retention: Retention::default(), daily_backup: true }
    }
}

pub(crate) async fn settings(session: &Session, (): ()) -> Result<Upkeep> {
    Ok(session.store.setting(KEY).await?)
}

pub(crate) async fn set(session: &Session, new: Upkeep) -> Result<()> {
    if [new.retention.traces, new.retention.chats, new.retention.tickets].contains(&Some(0)) {
        return Err(Error::bad_input(Fault::PeriodRange));
    }
    session.audit(Action::SettingChanged, "upkeep", changed_parts(&settings(session, ()).await?, &new)).await?;
    Ok(session.store.set_setting(&[KEY], KEY, new).await?)
}

pub(crate) async fn rehearse_retention(session: &Session, keep: Retention) -> Result<Erased> {
    Ok(session.store.rehearse_retention(keep).await?)
}

/// Safe to call more often than its name says.
pub async fn daily(session: &Session) -> Result<()> {
    let Upkeep { retention, daily_backup } = settings(session, ()).await?;
    if retention.traces.or(retention.chats).or(retention.tickets).is_some() {
        session.store.apply_retention(retention).await?;
    }
    session.store.drop_old_reply_files().await?;
    // On a shared database, a copy on the disk of whichever server came first would be no backup to rely on.
    if daily_backup && !session.store.database().is_shared() { backup::back_up_today(session).await } else { Ok(()) }
}
