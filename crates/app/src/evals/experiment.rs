//! Starting, judging and ending an experiment on live tickets.

use std::collections::{BTreeMap, BTreeSet};

use baton_engine::fault::Remark;
use baton_engine::now_ms;
use baton_learn::stats::proportion_difference;
use baton_runtime::input::ById;
use baton_runtime::teams::{self, TeamChoice};
use baton_runtime::tools;
use baton_store::evals::Placement;
use baton_store::new_id;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::changes::{PlacedPart, PlacementChange, corrections, staffs};
use super::comparison::{EvalComparison, EvalVerdict, compared};
use crate::rate::Rate;
use crate::studio::versions::publish_noted;
use crate::triage::experiment::running_beside;
use crate::triage::{TriageRules, require_comparable};
use crate::{Error, ErrorKind, Fault, Result, Session};

pub use crate::released::experiment::Experiment;

const CHANGES_LISTED: usize = 200;

#[derive(Deserialize, TS, JsonSchema)]
pub struct NewExperiment {
    pub shadow: bool,
    pub share: f64,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct ExperimentReport {
    pub experiment: Experiment,
    pub ended_at: Option<i64>,
    /// The team files of the live version and the candidate, as they were when it began.
    pub files: (String, String),
    /// The tickets that each triaged, and of those that a person decided on, how many have another category, queue or
    /// priority.
    pub candidate: (usize, Rate),
    pub live: (usize, Rate),
    pub verdict: EvalVerdict,
    /// Tickets that count on neither side, because a provider failed or a step waits for approval.
    pub failed: usize,
    /// The most frequent first.
    pub corrections: Vec<Correction>,
    /// The rest is of a shadow, whose sides have the same tickets.
    pub comparison: Option<EvalComparison>,
    pub changed: usize,
    /// The newest of those.
    pub changes: Vec<PlacementChange>,
}

/// How often staff had `to` where each side had `from`.
#[derive(Serialize, TS, JsonSchema)]
pub struct Correction {
    pub part: PlacedPart,
    pub from: Option<String>,
    pub to: String,
    pub candidate: usize,
    pub live: usize,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct PastExperiment {
    pub experiment: Experiment,
    pub ended_at: i64,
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
    require_comparable(session, &draft.team, &live.team).await?;
    tools::require_consent(session, &draft.team).await?;
    let experiment =
        Experiment { id: new_id(), team_id: draft.id, against: live.id, shadow, share, started_at: now_ms() };
    let details = json!({"change": "started", "shadow": shadow, "share": share, "id": experiment.id});
    Ok(session.store.start_experiment(experiment.id.clone(), json!(experiment), details).await?)
}

pub(crate) async fn stop(session: &Session, (): ()) -> Result<()> {
    Ok(session.store.stop_experiment().await?)
}

pub(crate) async fn promote(session: &Session, (): ()) -> Result<i64> {
    let running = running_beside(session, &teams::published(session).await?).await?;
    let (experiment, _) = running.ok_or(baton_store::Error::NotFound("experiment"))?;
    let note = if experiment.shadow { Remark::ShadowPromoted } else { Remark::SplitPromoted };
    publish_noted(session, session.store.team_yaml(experiment.team_id).await?, note.into()).await
}

pub(crate) async fn get(session: &Session, (): ()) -> Result<Option<ExperimentReport>> {
    match running_beside(session, &teams::published(session).await?).await? {
        Some((experiment, _)) => Ok(Some(judged(session, experiment, None).await?)),
        None => Ok(None),
    }
}

/// Those that have ended, newest first.
pub(crate) async fn past(session: &Session, (): ()) -> Result<Vec<PastExperiment>> {
    let all = session.store.experiments().await?.into_iter();
    Ok(all.filter_map(|stored| Some(PastExperiment { ended_at: stored.ended_at?, experiment: stored.body })).collect())
}

/// Corrections of its tickets go on counting after it has ended.
pub(crate) async fn report(session: &Session, ById { id }: ById) -> Result<ExperimentReport> {
    let found = session.store.experiments::<Experiment>().await?.into_iter().find(|stored| stored.body.id == id);
    let stored = found.ok_or(baton_store::Error::NotFound("experiment"))?;
    judged(session, stored.body, stored.ended_at).await
}

#[derive(Default)]
struct Tally {
    triaged: usize,
    looked_at: usize,
    corrected: usize,
    corrections: BTreeMap<(PlacedPart, Option<String>, String), usize>,
}

impl Tally {
    /// Whether staff left it as it was. `None` until they have decided.
    fn count(&mut self, placement: &Placement, staff: &Placement) -> Option<bool> {
        self.triaged += 1;
        let corrections = corrections(placement, staff)?;
        let stands = corrections.is_empty();
        self.looked_at += 1;
        self.corrected += usize::from(!stands);
        corrections.into_iter().for_each(|correction| *self.corrections.entry(correction).or_default() += 1);
        Some(stands)
    }

    fn figures(&self) -> (usize, Rate) {
        (self.triaged, Rate::new(self.corrected, self.looked_at))
    }
}

async fn judged(session: &Session, experiment: Experiment, ended_at: Option<i64>) -> Result<ExperimentReport> {
    let decisions = session.store.experiment_decisions(experiment.id.clone()).await?;
    let (mut live, mut candidate) = (Tally::default(), Tally::default());
    let (mut pairs, mut changes) = (Vec::new(), Vec::new());
    let (mut failed, mut changed) = (0, 0);
    for sides in decisions.chunk_by(|a, b| a.ticket_id == b.ticket_id) {
        let handling = &sides[0].handling;
        let placements: Option<Vec<&Placement>> = sides.iter().map(|side| side.placement.as_ref()).collect();
        match (placements.as_deref(), experiment.shadow) {
            (None, _) => failed += 1,
            (Some([shown]), false) => {
                let own = if sides[0].is_candidate { &mut candidate } else { &mut live };
                own.count(shown, &staffs(handling, Some(shown)));
            }
            (Some(&[shown, unseen]), true) => {
                let staff = staffs(handling, Some(shown));
                let pair = candidate.count(unseen, &staff).zip(live.count(shown, &staff));
                pairs.extend(pair.map(|pair| (handling.category.as_ref(), pair)));
                changed += usize::from(shown != unseen);
                if shown != unseen && changes.len() < CHANGES_LISTED {
                    let ticket = session.store.ticket(&sides[0].ticket_id).await?;
                    changes.push(PlacementChange::between(&ticket, shown.clone(), unseen.clone(), staff));
                }
            }
            // Its shadow has not run yet.
            _ => {}
        }
    }
    let comparison = experiment.shadow.then(|| compared(&pairs, failed));
    let difference =
        proportion_difference((candidate.corrected, candidate.looked_at), (live.corrected, live.looked_at));
    let verdict = match (&comparison, difference) {
        (Some(paired), _) => paired.verdict,
        (None, Some(more)) if more.high < 0.0 => EvalVerdict::Better,
        (None, Some(more)) if more.low > 0.0 => EvalVerdict::Worse,
        _ => EvalVerdict::Inconclusive,
    };
    let file = async |id: &String| session.store.team_yaml(id.clone()).await;
    Ok(ExperimentReport {
        files: (file(&experiment.against).await?, file(&experiment.team_id).await?),
        experiment,
        ended_at,
        candidate: candidate.figures(),
        live: live.figures(),
        verdict,
        failed,
        corrections: side_by_side(&candidate, &live),
        comparison,
        changed,
        changes,
    })
}

fn side_by_side(candidate: &Tally, live: &Tally) -> Vec<Correction> {
    let kinds: BTreeSet<_> = candidate.corrections.keys().chain(live.corrections.keys()).collect();
    let mut corrections = Vec::from_iter(kinds.into_iter().map(|kind| {
        let [candidate, live] = [candidate, live].map(|side| side.corrections.get(kind).copied().unwrap_or_default());
        let (part, from, to) = kind.clone();
        Correction { part, from, to, candidate, live }
    }));
    corrections.sort_by_key(|correction| std::cmp::Reverse(correction.candidate + correction.live));
    corrections
}
