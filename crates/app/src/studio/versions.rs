//! Publishing and rolling back. A version never changes; work under way finishes on the one that it began with.

use baton_engine::fault::Remark;
use baton_engine::team::{Role, Team};
use baton_runtime::providers::Models;
use baton_runtime::teams::{FrozenTeam, TeamChoice, freeze, hashed, published};
use baton_runtime::tools;
use baton_store::teams::{TeamVersion, VersionNote};
use indexmap::{IndexMap, IndexSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::draft;
use crate::triage::TriageRules;
use crate::{Error, ErrorKind, Fault, Result, Session};

#[derive(Deserialize, TS, JsonSchema)]
pub struct Release {
    pub note: String,
    /// The revision of the draft that the publisher saw.
    pub revision: i64,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct ByVersion {
    pub number: i64,
}

/// What support staff need to know of the live team.
#[derive(Serialize, TS, JsonSchema)]
pub struct LiveTeam {
    pub version: Option<i64>,
    /// Names by id.
    pub categories: IndexMap<String, String>,
    pub queues: Vec<String>,
    /// The name of the agent that a chat starts with.
    pub entry: Option<String>,
    pub has_provider: bool,
    pub drafts_replies: bool,
    pub sends_photos: bool,
    pub currency: Option<String>,
}

pub(crate) async fn live(session: &Session, (): ()) -> Result<LiveTeam> {
    let live = published(session).await?;
    let team = &live.team;
    let triage = live.team.triage.clone().unwrap_or_default();
    let models = Models::load(session, &Default::default()).await?;
    let has_provider = models.has_provider();
    Ok(LiveTeam {
        version: live.version,
        categories: triage.categories.keys().map(|id| (id.clone(), triage.name_of(id).to_owned())).collect(),
        queues: queues(session, &live).await?.into_iter().collect(),
        entry: team.entry.as_deref().map(|id| team.agent_name(id).to_owned()),
        drafts_replies: has_provider && triage.draft.is_some(),
        sends_photos: has_provider && models.policy().photos,
        currency: models.policy().currency.clone(),
        has_provider,
    })
}

/// The team's, and those that the desk's rules name.
pub async fn queues(session: &Session, team: &FrozenTeam) -> Result<IndexSet<String>> {
    match team.team.triage {
        Some(_) => Ok(TriageRules::at_desk(session, team).await?.queues()),
        None => Ok(IndexSet::new()),
    }
}

pub(crate) async fn list(session: &Session, (): ()) -> Result<Vec<TeamVersion>> {
    published(session).await?;
    Ok(session.store.team_versions().await?)
}

pub(crate) async fn text(session: &Session, ByVersion { number }: ByVersion) -> Result<String> {
    Ok(session.store.team_yaml(freeze(session, &TeamChoice::Version { number }).await?.id).await?)
}

pub(crate) async fn publish(session: &Session, Release { note, revision }: Release) -> Result<i64> {
    let draft = draft::current(session).await?;
    if draft.revision != revision {
        return Err(baton_store::Error::Stale("draft").into());
    }
    publish_text(session, draft.yaml, note).await
}

/// Publishes an earlier version's text as the newest.
pub(crate) async fn roll_back(session: &Session, ByVersion { number }: ByVersion) -> Result<i64> {
    let yaml = text(session, ByVersion { number }).await?;
    publish_noted(session, yaml, Remark::RolledBack { version: number }.into()).await
}

pub async fn publish_text(session: &Session, yaml: String, note: String) -> Result<i64> {
    publish_noted(session, yaml, VersionNote::written(note.trim())).await
}

pub(crate) async fn publish_noted(session: &Session, yaml: String, note: VersionNote) -> Result<i64> {
    session.require(Role::Engineer)?;
    tools::require_consent(session, &Team::from_yaml(&yaml)?).await?;
    let live = published(session).await?;
    let text = hashed(yaml);
    if live.id == text.id {
        return Err(Error::new(ErrorKind::Unchanged, Fault::AlreadyLive));
    }
    Ok(session.store.publish_version(text, note, live.version.unwrap_or_default()).await?)
}

/// Publishes one change to the live team, and makes it in an engineer's unpublished draft too.
pub(crate) async fn publish_change(session: &Session, note: Remark, change: impl Fn(&mut Team)) -> Result<()> {
    let live = published(session).await?;
    let mut team = Team::clone(&live.team);
    change(&mut team);
    if team != *live.team {
        let yaml = team.to_yaml_over(&session.store.team_yaml(live.id).await?)?;
        publish_noted(session, yaml, note.into()).await?;
        if Team::parse_unchecked(&draft::current(session).await?.yaml).is_ok() {
            draft::change(session, change).await?;
        }
    }
    Ok(())
}
