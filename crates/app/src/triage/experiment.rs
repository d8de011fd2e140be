//! A candidate team on live tickets: on a stable share of them (A/B), or unseen beside the live version (shadow).

use baton_runtime::jobs::Progress;
use baton_runtime::teams::{self, FrozenTeam};
use baton_store::hash;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{BatchOptions, rehearse};
use crate::{Result, Session};

pub(crate) const KEY: &str = "experiment";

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

    pub(crate) async fn run_unseen(
        &self,
        session: &Session,
        team: FrozenTeam,
        numbers: &[i64],
        options: &BatchOptions,
        progress: &Progress,
    ) -> Result<()> {
        let began = progress.job().started_at;
        for chunk in numbers.chunks(200).take_while(|_| !progress.cancel.is_cancelled()) {
            let mut tickets = session.store.tickets_numbered(chunk.to_vec()).await?;
            tickets.retain(|ticket| ticket.triaged_at.is_some_and(|at| at >= began));
            for (ticket, outcome) in rehearse(session, team.clone(), tickets, options, progress).await? {
                if outcome.findings.failure.is_none() {
                    session.store.record_shadow(ticket.id, self.id.clone(), outcome.category).await?;
                }
            }
        }
        Ok(())
    }
}

/// The experiment and its candidate, if one runs against this published team.
pub(crate) async fn running_beside(session: &Session, live: &FrozenTeam) -> Result<Option<(Experiment, FrozenTeam)>> {
    let stored: Option<Experiment> = session.store.setting(KEY).await?;
    let Some(experiment) = stored.filter(|experiment| live.version.is_some() && experiment.against == live.id) else {
        return Ok(None);
    };
    let team = teams::load(session, &experiment.team_id, None).await?;
    Ok(Some((experiment, team)))
}
