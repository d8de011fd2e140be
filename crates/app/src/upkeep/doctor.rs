//! Checks of everything that Baton needs, each with the next step when it fails.

use std::fmt::Display;

use baton_engine::fault::Remark;
use baton_runtime::providers::Models;
use baton_runtime::secrets;
use baton_runtime::{teams, tools};
use baton_store::sources::{OutboxState, Source};
use baton_store::upkeep::SharedDatabase;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::sources::{self, SourceConfig, SourceForm};
use crate::{Fault, Result, Session, embeddings};

#[derive(Clone, Copy, PartialEq, Serialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Health {
    Ok,
    Warning,
    Failed,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct Diagnosis {
    /// A stable code, by which the window names it.
    pub check: &'static str,
    pub health: Health,
    pub detail: String,
    /// `detail` as a code with values, where something is wrong.
    pub fault: Option<Fault>,
    /// `detail` as a code with values, where all is well and it is more than a name or a path.
    pub remark: Option<Remark>,
}

impl Diagnosis {
    fn well(check: &'static str, detail: impl Display) -> Self {
        Self { check, health: Health::Ok, detail: detail.to_string(), fault: None, remark: None }
    }

    fn remarking(check: &'static str, remark: Remark) -> Self {
        Self { remark: Some(remark.clone()), ..Self::well(check, remark) }
    }

    fn unwell(check: &'static str, health: Health, fault: impl Into<Fault>) -> Self {
        let fault = fault.into();
        Self { check, health, detail: fault.to_string(), fault: Some(fault), remark: None }
    }
}

pub(crate) async fn examine(session: &Session, (): ()) -> Result<Vec<Diagnosis>> {
    let mut all = vec![
        database(session).await,
        team(session).await,
        keyring(session).await,
        provider(session).await?,
        embedding_model(session).await,
        backup(session).await?,
    ];
    for saved in sources::list(session, ()).await? {
        all.push(source(session, saved).await);
    }
    all.push(outbox(session).await?);
    if session.store.database().shared_database().await?.is_some_and(|shared| !shared.syncs_to_disk) {
        all.push(Diagnosis::unwell("database", Health::Warning, Fault::NoFsync));
    }
    Ok(all)
}

async fn database(session: &Session) -> Diagnosis {
    match session.store.database().shared_database().await {
        Ok(None) => database_file(session).await,

        Ok(Some(SharedDatabase { is_encrypted: true, version, address, .. })) => {
            Diagnosis::remarking("database", Remark::PostgresOverTls { version, address })
        }
        Ok(Some(SharedDatabase { version, address, .. })) => {
            Diagnosis::remarking("database", Remark::Postgres { version, address })
        }
        Err(error) => Diagnosis::unwell("database", Health::Failed, error.fault()),
    }
}

async fn database_file(session: &Session) -> Diagnosis {
    match session.store.database().first_fault().await {
        Ok(None) => Diagnosis::well("database", session.shown_path(&session.config().home.join("baton.db")).display()),
        Ok(Some(cause)) => Diagnosis::unwell("database", Health::Failed, Fault::DatabaseDamaged { cause }),
        Err(error) => Diagnosis::unwell("database", Health::Failed, error.fault()),
    }
}

async fn team(session: &Session) -> Diagnosis {
    let usable = async {
        let live = teams::published(session).await?;
        tools::require_consent(session, &live.team).await?;
        Result::Ok(Remark::LiveVersion { version: live.version.unwrap_or_default() })
    };
    match usable.await {
        Ok(remark) => Diagnosis::remarking("team", remark),
        Err(error) => Diagnosis::unwell("team", Health::Failed, error),
    }
}

async fn keyring(session: &Session) -> Diagnosis {
    let check = if secrets::are_sealed(session) { "master_key" } else { "keyring" };
    match secrets::check(session).await {
        Ok(()) => Diagnosis::well(check, ""),
        Err(error) => Diagnosis::unwell(check, Health::Warning, error),
    }
}

async fn provider(session: &Session) -> Result<Diagnosis> {
    let models = Models::load(session, &Default::default()).await?;
    Ok(match models.reach_default().await {
        Some(Ok(name)) => Diagnosis::well("provider", name),
        Some(Err(fault)) => Diagnosis::unwell("provider", Health::Failed, fault),
        None => Diagnosis::unwell("provider", Health::Warning, Fault::OnDeviceOnly),
    })
}

async fn embedding_model(session: &Session) -> Diagnosis {
    match embeddings::embedder(session).await {
        Ok(Some(_)) => Diagnosis::well("embedding_model", session.shown_path(&session.config().models).display()),
        Ok(None) => Diagnosis::unwell("embedding_model", Health::Warning, Fault::ModelNotDownloaded),
        Err(error) => Diagnosis::unwell("embedding_model", Health::Failed, error),
    }
}

async fn backup(session: &Session) -> Result<Diagnosis> {
    if session.store.database().is_shared() {
        return Ok(Diagnosis::remarking("backup", Remark::BackupsByOperator));
    }
    Ok(match super::backup::list(session, ()).await?.pop() {
        Some(path) => Diagnosis::well("backup", session.shown_path(&path).display()),
        None => Diagnosis::unwell("backup", Health::Warning, Fault::NoBackupYet),
    })
}

async fn source(session: &Session, Source { id, name, config, .. }: Source<SourceConfig>) -> Diagnosis {
    let form = SourceForm { id: Some(id), name: name.clone(), config, secret: None, hold: false };
    match sources::test(session, form).await {
        Ok(_) => Diagnosis::well("source", name),
        Err(error) => Diagnosis::unwell("source", Health::Failed, error.to_fault().about(name)),
    }
}

async fn outbox(session: &Session) -> Result<Diagnosis> {
    let open = session.store.outbox(None).await?;
    let stuck = open.iter().filter(|entry| matches!(entry.state, OutboxState::Failed | OutboxState::Uncertain));
    Ok(match stuck.count() {
        0 => Diagnosis::well("outbox", ""),
        entries => Diagnosis::unwell("outbox", Health::Warning, Fault::OutboxStuck { entries }),
    })
}
