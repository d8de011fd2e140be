//! Who is signed in, and where.

use baton_engine::fault::Remark;
use baton_engine::team::Role;
use baton_runtime::teams;
use baton_store::audit::Action;
use baton_store::{Language, Scope};
use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::studio::templates::TeamTemplate;
use crate::studio::versions::publish_noted;
use crate::{Error, Fault, Result};

pub use crate::released::session::*;

#[derive(Serialize, TS, JsonSchema)]
pub struct SessionInfo {
    pub user: SessionUser,
    pub workspace: SessionWorkspace,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct SessionUser {
    pub id: String,
    pub name: String,
    pub role: Role,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct SessionWorkspace {
    pub id: String,
    pub name: String,
    pub language: Language,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct LanguageChoice {
    pub language: Language,
}

pub(crate) async fn get(session: &Session, (): ()) -> Result<SessionInfo> {
    let Scope { workspace_id, workspace_name, language, user_id, user_name, role, .. } = session.scope();
    Ok(SessionInfo {
        user: SessionUser { id: user_id.clone(), name: user_name.clone(), role: *role },
        workspace: SessionWorkspace { id: workspace_id.clone(), name: workspace_name.clone(), language: *language },
    })
}

#[derive(Serialize, TS, JsonSchema)]
pub struct About {
    pub version: &'static str,
    /// Empty on a server.
    pub data_folder: String,
    /// The desk lies in PostgreSQL.
    pub shared_database: bool,
}

pub(crate) async fn about(session: &Session, (): ()) -> Result<About> {
    let data_folder = if session.is_hosted() { String::new() } else { session.config().home.display().to_string() };
    Ok(About { version: env!("CARGO_PKG_VERSION"), data_folder, shared_database: session.store.database().is_shared() })
}

/// The language of summaries and reasons, which is the workspace's and not a window's.
pub(crate) async fn set_language(session: &Session, choice: LanguageChoice) -> Result<()> {
    let default_in = |language| TeamTemplate::Triage.yaml(language).to_owned();
    let language = session.scope().language;
    let untouched = teams::published(session).await?.id == teams::hashed(default_in(language)).id;
    // Before the first ticket, the default team's names can follow without leaving any in a queue that is gone.
    if untouched && choice.language != language && session.store.ticket_counts().await?.all == 0 {
        let note = match choice.language {
            Language::English => Remark::InEnglish,
            Language::Chinese => Remark::InChinese,
        };
        publish_noted(session, default_in(choice.language), note.into()).await?;
    }
    session.store.set_language(choice.language).await?;
    session.audit(Action::SettingChanged, "workspace", serde_json::json!({"language": choice.language})).await
}

#[derive(Serialize, TS, JsonSchema)]
pub struct DayZone {
    /// Absent while the workspace follows the computer's.
    pub chosen: Option<String>,
    pub of_computer: Option<String>,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct ZoneChoice {
    /// An IANA name. Absent to follow the computer's.
    pub name: Option<String>,
}

pub(crate) async fn time_zone(session: &Session, (): ()) -> Result<DayZone> {
    let of_computer = TimeZone::system().iana_name().map(str::to_owned);
    Ok(DayZone { chosen: session.scope().time_zone.clone(), of_computer })
}

/// The zone of the overview's days and the budget's months. Times are shown in each reader's own.
pub(crate) async fn set_time_zone(session: &Session, ZoneChoice { name }: ZoneChoice) -> Result<()> {
    if let Some(name) = name.clone().filter(|name| TimeZone::get(name).is_err()) {
        return Err(Error::bad_input(Fault::UnknownZone { name }));
    }
    session.store.set_time_zone(name.clone()).await?;
    session.audit(Action::SettingChanged, "workspace", serde_json::json!({"time_zone": name})).await
}
