//! A candidate team on live tickets: on a stable share of them (A/B), or unseen beside the live version (shadow).

use baton_runtime::teams::{self, FrozenTeam};
use baton_store::evals::RUNNING_EXPERIMENT;
use baton_store::hash;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Result, Session};

#[derive(Clone, Serialize, Deserialize, TS, JsonSchema)]
pub struct Experiment {
    pub id: String,
    pub team_id: String,
    /// The live version's text when it began. Publishing another ends it.
    pub against: String,
    pub shadow: bool,
    pub share: f64,
    pub started_at: i64,
}

impl Experiment {
    /// The same for a ticket however often it is triaged.
    pub(crate) fn draws(&self, number: i64) -> bool {
        let [a, b, ..] = hash(&[self.id.as_bytes(), &number.to_le_bytes()]);
        f64::from(u16::from_le_bytes([a, b])) < self.share * 65_536.0
    }
}

/// The experiment and its candidate, if one runs against this published team.
pub(crate) async fn running_beside(session: &Session, live: &FrozenTeam) -> Result<Option<(Experiment, FrozenTeam)>> {
    let stored: Option<Experiment> = session.store.setting(RUNNING_EXPERIMENT).await?;
    let Some(experiment) = stored.filter(|experiment| live.version.is_some() && experiment.against == live.id) else {
        return Ok(None);
    };
    let team = teams::load(session, &experiment.team_id, None).await?;
    Ok(Some((experiment, team)))
}
