//! Teams: which one a piece of work uses, frozen so that publishing never changes work under way.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use baton_engine::team::Team;
use baton_store::Language;
use baton_store::teams::{TeamText, VersionNote};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use ts_rs::TS;

use crate::{Error, Result, Runtime, Session, locked};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(tag = "from", rename_all = "snake_case")]
pub enum TeamChoice {
    #[default]
    Published,
    /// The studio's draft, or the live version while there is none.
    Draft,
    Version {
        number: i64,
    },
    /// A team file's contents.
    Text {
        yaml: String,
    },
}

impl TeamChoice {
    /// The file of `--team`, or the published version.
    pub fn from_file(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::Published) };
        std::fs::read_to_string(path).map(|yaml| Self::Text { yaml }).map_err(|error| Error::io(path, &error))
    }
}

#[derive(Clone)]
pub struct FrozenTeam {
    /// The hash of its text.
    pub id: String,
    /// Absent for a draft or a file.
    pub version: Option<i64>,
    pub team: Arc<Team>,
}

/// Teams already parsed, by workspace and id. A frozen text never changes, so an entry is never stale.
#[derive(Default)]
struct Parsed(Mutex<HashMap<(String, String), Arc<Team>>>);

#[derive(Default)]
struct FirstTeam(OnceLock<fn(Language) -> &'static str>);

/// Gives the team file that a new workspace begins with.
pub fn set_first_team(runtime: &Runtime, yaml_in: fn(Language) -> &'static str) {
    runtime.shared::<FirstTeam>().0.get_or_init(|| yaml_in);
}

/// A text's hash, short enough to serve as its id.
pub fn digest(text: &str) -> String {
    format!("{:x}", Sha256::digest(text))[..32].to_owned()
}

pub fn hashed(yaml: String) -> TeamText {
    TeamText { id: digest(&yaml), yaml }
}

pub async fn freeze(session: &Session, choice: &TeamChoice) -> Result<FrozenTeam> {
    let yaml = match choice {
        TeamChoice::Published => return published(session).await,
        TeamChoice::Version { number } => {
            let found = session.store.team_version(Some(*number)).await?;
            let (_, id) = found.ok_or(baton_store::Error::NotFound("version"))?;
            return load(session, &id, Some(*number)).await;
        }
        TeamChoice::Draft => match session.store.team_draft().await? {
            Some(draft) => draft.yaml,
            None => return published(session).await,
        },
        TeamChoice::Text { yaml } => yaml.clone(),
    };
    // Running a team of one's own making is an engineer's right: it could drop a tool's roles or approval.
    session.require(baton_engine::team::Role::Engineer)?;
    freeze_own(session, yaml).await
}

/// A team of Baton's own making, which anyone may run.
pub async fn freeze_own(session: &Session, yaml: String) -> Result<FrozenTeam> {
    let team = Arc::new(Team::from_yaml(&yaml)?);
    let text = hashed(yaml);
    let id = text.id.clone();
    session.store.freeze_team(text).await?;
    Ok(FrozenTeam { id, version: None, team })
}

/// The live version. A new workspace gets the default team as its first.
pub async fn published(session: &Session) -> Result<FrozenTeam> {
    loop {
        if let Some((number, id)) = session.store.team_version(None).await? {
            return load(session, &id, Some(number)).await;
        }
        let yaml_in = *session.shared::<FirstTeam>().0.get().ok_or(baton_store::Error::NotFound("version"))?;
        let text = hashed(yaml_in(session.scope().language).into());
        match session.store.publish_version(text, VersionNote::default(), 0).await {
            Ok(_) | Err(baton_store::Error::Stale(_)) => {}
            Err(error) => return Err(error.into()),
        }
    }
}

/// The team that a run or a ticket names.
pub async fn load(session: &Session, id: &str, version: Option<i64>) -> Result<FrozenTeam> {
    const MOST_KEPT: usize = 32;
    let key = (session.scope().workspace_id.clone(), id.to_owned());
    let parsed = session.shared::<Parsed>();
    let known = locked(&parsed.0).get(&key).cloned();
    let team = match known {
        Some(team) => team,
        None => {
            let yaml = session.store.team_yaml(id.to_owned()).await?;
            // It was checked when it was frozen, and a later, stricter check must not strand its runs.
            let team = Arc::new(Team::parse_unchecked(&yaml)?);
            let mut parsed = locked(&parsed.0);
            if parsed.len() >= MOST_KEPT {
                parsed.clear();
            }
            parsed.entry(key).or_insert(team).clone()
        }
    };
    Ok(FrozenTeam { id: id.to_owned(), version, team })
}
