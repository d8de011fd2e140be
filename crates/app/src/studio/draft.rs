//! The studio's draft. It is kept as text, so that a half-written file survives a restart.

use baton_engine::fault::Remark;
use baton_engine::team::{InvalidTeam, Team, TeamProblem, line_of};
use baton_runtime::input::ByPath;
use baton_runtime::providers::{ModelOptions, Models};
use baton_runtime::teams::{TeamChoice, freeze, hashed, published};
use baton_store::audit::Action;
use baton_store::teams::Draft;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::{python, warnings};
use crate::knowledge::drafter;
use crate::triage::steps::Step;
use crate::{Error, Result, Session};

#[derive(Serialize, TS, JsonSchema)]
pub struct DraftView {
    pub yaml: String,
    pub revision: i64,
    pub team_id: String,
    /// Absent while the text is not a team's shape at all.
    pub team: Option<Team>,
    /// These stop it from running.
    pub problems: Vec<TeamProblem>,
    pub warnings: Vec<TeamProblem>,
    /// What Baton adds to the triage agents.
    pub steps: Vec<Step>,
    pub live_version: Option<i64>,
    pub live_yaml: String,
}

#[derive(Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DraftContent {
    Yaml(String),
    /// From the forms.
    Team(Box<Team>),
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct DraftEdit {
    pub content: DraftContent,
    /// The one that was edited.
    pub revision: i64,
}

pub(super) async fn current(session: &Session) -> Result<Draft> {
    match session.store.team_draft().await? {
        Some(draft) => Ok(draft),
        None => Ok(Draft { yaml: session.store.team_yaml(published(session).await?.id).await?, revision: 0 }),
    }
}

pub(crate) async fn get(session: &Session, (): ()) -> Result<DraftView> {
    view(session, current(session).await?).await
}

async fn view(session: &Session, Draft { yaml, revision }: Draft) -> Result<DraftView> {
    let (team, problems) = match Team::parse_unchecked(&yaml) {
        Ok(team) => (Some(team), Team::from_yaml(&yaml).err().map(|invalid| invalid.0).unwrap_or_default()),
        Err(InvalidTeam(problems)) => (None, problems),
    };
    let mut warnings = team.as_ref().map(warnings::of).unwrap_or_default();
    warnings.iter_mut().for_each(|warning| warning.line = line_of(&yaml, &warning.path));
    let steps = team.as_ref().map(|team| drafter::example_steps(session, team)).unwrap_or_default();
    let live = published(session).await?;
    Ok(DraftView {
        steps,
        team_id: hashed(yaml.clone()).id,
        live_version: live.version,
        live_yaml: session.store.team_yaml(live.id).await?,
        yaml,
        revision,
        team,
        problems,
        warnings,
    })
}

pub(crate) async fn save(session: &Session, DraftEdit { content, revision }: DraftEdit) -> Result<DraftView> {
    let yaml = match content {
        DraftContent::Yaml(yaml) => yaml,
        DraftContent::Team(team) => written(session, &team).await?,
    };
    let revision = session.store.save_team_draft(yaml.clone(), revision).await?;
    view(session, Draft { yaml, revision }).await
}

/// The draft's text with only what has changed. A team that is back at the live version gets that one's text again.
async fn written(session: &Session, team: &Team) -> Result<String> {
    let live = published(session).await?;
    let live_yaml = session.store.team_yaml(live.id).await?;
    let present = current(session).await?.yaml;
    let yaml = team.to_yaml_over(&present)?;
    // Maps are equal in any order, so the written forms are compared.
    let is_back = live.team.to_yaml()? == team.to_yaml()? && comments(&yaml).all(|line| live_yaml.contains(line));
    Ok(if is_back { live_yaml } else { yaml })
}

/// The lines that may hold one.
fn comments(yaml: &str) -> impl Iterator<Item = &str> {
    yaml.lines().filter(|line| line.contains('#'))
}

pub(crate) async fn change(session: &Session, change: impl FnOnce(&mut Team)) -> Result<DraftView> {
    let draft = current(session).await?;
    let mut team = Team::parse_unchecked(&draft.yaml)?;
    change(&mut team);
    save(session, DraftEdit { content: DraftContent::Team(team.into()), revision: draft.revision }).await
}

/// A file with errors is taken too: the editor shows them on their lines.
pub(crate) async fn import(session: &Session, ByPath { path }: ByPath) -> Result<DraftView> {
    let yaml = tokio::fs::read_to_string(&path).await.map_err(|error| Error::io(&path, &error))?;
    save(session, DraftEdit { content: DraftContent::Yaml(yaml), revision: current(session).await?.revision }).await
}

pub(crate) async fn export(session: &Session, ByPath { path }: ByPath) -> Result<Vec<String>> {
    export_team(session, &TeamChoice::Draft, &path).await
}

/// Writes a Python program if the path ends in `.py`, and returns what that leaves out; otherwise the team file.
pub async fn export_team(session: &Session, choice: &TeamChoice, path: &std::path::Path) -> Result<Vec<String>> {
    let (contents, left_out) = match (path.extension().is_some_and(|ending| ending == "py"), choice) {
        (true, _) => program(session, choice).await?,
        (false, TeamChoice::Draft) => (current(session).await?.yaml, Vec::new()),
        (false, _) => (session.store.team_yaml(freeze(session, choice).await?.id).await?, Vec::new()),
    };
    tokio::fs::write(path, contents).await.map_err(|error| Error::io(path, &error))?;
    session.audit(Action::Exported, "team", json!({"path": path})).await?;
    Ok(left_out.iter().map(Remark::to_string).collect())
}

/// What a Python program of the draft leaves out.
pub(crate) async fn omissions(session: &Session, (): ()) -> Result<Vec<Remark>> {
    let (_, left_out) = program(session, &TeamChoice::Draft).await?;
    Ok(left_out)
}

async fn program(session: &Session, choice: &TeamChoice) -> Result<(String, Vec<Remark>)> {
    let api = Models::load(session, &ModelOptions::default()).await?.default_api().unwrap_or_default();
    python::program(&freeze(session, choice).await?.team, &session.facts(), api)
}
