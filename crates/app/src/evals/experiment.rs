//! Starting, judging and ending an experiment on live tickets.

use baton_engine::fault::Remark;
use baton_engine::now_ms;
use baton_learn::stats::proportion_difference;
use baton_runtime::teams::{self, TeamChoice};
use baton_runtime::tools;
use baton_store::audit::Action;
use baton_store::new_id;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::report::{EvalVerdict, compared};
use crate::rate::Rate;
use crate::studio::versions::publish_noted;
use crate::triage::TriageRules;
use crate::triage::experiment::{KEY, running_beside};
use crate::{Error, ErrorKind, Fault, Result, Session};

pub use crate::released::experiment::Experiment;

#[derive(Deserialize, TS, JsonSchema)]
pub struct NewExperiment {
    pub shadow: bool,
    pub share: f64,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct ExperimentReport {
    pub experiment: Experiment,
    /// The tickets that each triaged, and of those that a person looked at, how many they corrected.
    pub candidate: (usize, Rate),
    pub live: (usize, Rate),
    pub verdict: EvalVerdict,
}

async fn set(session: &Session, experiment: Option<Experiment>) -> Result<()> {
    let details = match &experiment {
        Some(started) => {
            json!({"change": "started", "shadow": started.shadow, "share": started.share, "id": started.id})
        }
        None => json!({"change": "stopped"}),
    };
    session.store.set_setting(&[KEY], KEY, experiment).await?;
    session.audit(Action::SettingChanged, "experiment", details).await
}

/// The candidate is the draft as it is now.
pub(crate) async fn start(session: &Session, NewExperiment { shadow, share }: NewExperiment) -> Result<()> {
    let draft = teams::freeze(session, &TeamChoice::Draft).await?;
    let live = teams::published(session).await?;
    if draft.id == live.id {
        return Err(Error::new(ErrorKind::Unchanged, Fault::NothingToTry));
    }
    if !(share > 0.0 && share <= 1.0) {
        return Err(Error::bad_input(Fault::ShareRange));
    }
    TriageRules::of(&draft)?;
    tools::require_consent(session, &draft.team).await?;
    let experiment =
        Experiment { id: new_id(), team_id: draft.id, against: live.id, shadow, share, started_at: now_ms() };
    set(session, Some(experiment)).await
}

pub(crate) async fn stop(session: &Session, (): ()) -> Result<()> {
    set(session, None).await
}

pub(crate) async fn promote(session: &Session, (): ()) -> Result<i64> {
    let running = running_beside(session, &teams::published(session).await?).await?;
    let (experiment, _) = running.ok_or(baton_store::Error::NotFound("experiment"))?;
    let note = if experiment.shadow { Remark::ShadowPromoted } else { Remark::SplitPromoted };
    publish_noted(session, session.store.team_yaml(experiment.team_id).await?, note.into()).await
}

pub(crate) async fn get(session: &Session, (): ()) -> Result<Option<ExperimentReport>> {
    let Some((experiment, _)) = running_beside(session, &teams::published(session).await?).await? else {
        return Ok(None);
    };
    let tickets = session.store.experiment_tickets(experiment.id.clone(), experiment.started_at).await?;
    let tally = |corrections: Vec<Option<bool>>| {
        let looked_at = corrections.iter().flatten();
        (corrections.len(), Rate::new(looked_at.clone().filter(|corrected| **corrected).count(), looked_at.count()))
    };
    let (candidate, live, verdict) = if experiment.shadow {
        let both = || tickets.iter().filter(|ticket| ticket.shadowed);
        let pairs: Vec<(bool, bool)> =
            both().filter_map(|ticket| Some((!ticket.shadow_corrected?, !ticket.corrected?))).collect();
        (
            tally(both().map(|ticket| ticket.shadow_corrected).collect()),
            tally(both().map(|ticket| ticket.corrected).collect()),
            compared(&pairs).verdict,
        )
    } else {
        let by = |team: &String| {
            tally(tickets.iter().filter(|ticket| ticket.team_id == *team).map(|ticket| ticket.corrected).collect())
        };
        let candidate = by(&experiment.team_id);
        let live = by(&experiment.against);
        let verdict = match proportion_difference((candidate.1.count, candidate.1.of), (live.1.count, live.1.of)) {
            Some(more) if more.high < 0.0 => EvalVerdict::Better,
            Some(more) if more.low > 0.0 => EvalVerdict::Worse,
            _ => EvalVerdict::Inconclusive,
        };
        (candidate, live, verdict)
    };
    Ok(Some(ExperimentReport { experiment, candidate, live, verdict }))
}
