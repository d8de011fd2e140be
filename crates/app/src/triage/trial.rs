//! A batch's part in an experiment: noting what each side decides, and running the candidate unseen.

use std::sync::{Arc, Mutex};

use baton_runtime::jobs::Progress;
use baton_runtime::locked;
use baton_runtime::session::language_name;
use baton_runtime::teams::FrozenTeam;
use baton_store::evals::Placement;
use baton_store::new_id;
use baton_store::tickets::ReviewCause;
use futures::{StreamExt, TryStreamExt, stream};

use super::experiment::Experiment;
use super::steps::{self, Step};
use super::{Answers, Batch, Case, Triaged, Triager};
use crate::classifier::{Assessment, classifier, teach_the_same};
use crate::{ErrorKind, Result};

/// The live side's answers are held in memory for this many tickets at a time.
const SHADOW_CHUNK: usize = 2_000;

#[derive(Clone)]
pub(super) struct Side {
    experiment_id: String,
    is_candidate: bool,
    /// For a shadow: what the live side saw and was told.
    to_shadow: Option<Arc<Mutex<Vec<Decided>>>>,
}

impl Side {
    /// Of an A/B test, for a ticket that goes on after an approval.
    pub fn of_team(experiment: &Experiment, team_id: &str) -> Option<Self> {
        let is_candidate = experiment.team_id == team_id;
        let takes_part = !experiment.shadow && (is_candidate || experiment.against == team_id);
        takes_part.then(|| Self { experiment_id: experiment.id.clone(), is_candidate, to_shadow: None })
    }
}

pub(super) struct Decided {
    case: Case,
    seen: Assessment,
    answers: Answers,
    placement: Option<Placement>,
}

impl Decided {
    pub fn new(case: Case, seen: Assessment, triaged: &Triaged) -> Self {
        let has_ended = triaged.outcome.findings.cause != Some(ReviewCause::Approval);
        let placement = Placement::of(&triaged.outcome).filter(|_| has_ended);
        Self { case, seen, answers: triaged.answers.clone(), placement }
    }
}

impl Batch {
    pub(super) async fn run_beside(
        &self,
        experiment: &Experiment,
        candidate: FrozenTeam,
        numbers: &[i64],
        progress: &Progress,
    ) -> Result<()> {
        let side = |is_candidate| Side { experiment_id: experiment.id.clone(), is_candidate, to_shadow: None };
        let (drawn, others): (Vec<i64>, Vec<i64>) = numbers.iter().partition(|&&number| experiment.draws(number));
        if !experiment.shadow {
            self.on(side(false)).run_all(&others, progress).await?;
            let batch = Self::prepare(&self.session, candidate, self.options.clone()).await?;
            return batch.on(side(true)).run_all(&drawn, progress).await;
        }
        self.run_all(&others, progress).await?;
        for chunk in drawn.chunks(SHADOW_CHUNK) {
            let held = Arc::new(Mutex::new(Vec::new()));
            self.on(Side { to_shadow: Some(held.clone()), ..side(false) }).run_all(chunk, progress).await?;
            let decided = std::mem::take(&mut *locked(&held));
            self.shadow(experiment, &candidate, decided, progress).await?;
        }
        Ok(())
    }

    fn on(&self, side: Side) -> Self {
        let mut batch = self.clone();
        batch.side = Some(side);
        batch
    }

    pub(super) async fn note(&self, decided: Vec<Decided>) -> Result<()> {
        let Some(side) = &self.side else { return Ok(()) };
        let placements = decided.iter().map(|one| (one.case.subject_id.clone(), one.placement.clone())).collect();
        self.session.store.record_decisions(side.experiment_id.clone(), side.is_candidate, placements).await?;
        if let Some(held) = &side.to_shadow {
            locked(held).extend(decided.into_iter().filter(|one| one.placement.is_some()));
        }
        Ok(())
    }

    async fn shadow(
        &self,
        experiment: &Experiment,
        team: &FrozenTeam,
        decided: Vec<Decided>,
        progress: &Progress,
    ) -> Result<()> {
        let live = &self.triager().await?;
        let sees_the_same = teach_the_same(&self.team.team, &team.team)
            && self.team.team.triage.as_ref().map(|triage| triage.classify.is_some())
                == team.team.triage.as_ref().map(|triage| triage.classify.is_some());
        let on_device = classifier(&self.session, team).await?;
        let candidate = &Triager::rehearsing(&self.session, team.clone(), on_device, &self.options).await?;
        let key = &new_id();
        progress.expect_more(decided.len());
        let unseen = stream::iter(decided).map(|Decided { case, seen, answers, .. }| async move {
            let case = Case { key: key.clone(), rehearsal: true, ..case };
            let own = if sees_the_same { seen.clone() } else { candidate.assess_one(&case).await? };
            let known = shared(answers, [(live, &seen), (candidate, &own)]);
            let triaged = match candidate.decide(&case, own, known, &progress.cancel).await {
                Err(error) if error.is_among(&[ErrorKind::Cancelled, ErrorKind::Stale, ErrorKind::NotFound]) => None,
                triaged => Some(triaged?),
            };
            progress.advance(1);
            Ok::<_, crate::Error>(triaged.map(|triaged| (case.subject_id, Placement::of(&triaged.outcome))))
        });
        let placements: Vec<_> = unseen.buffered(self.options.concurrency).try_collect().await?;
        let placements = placements.into_iter().flatten().collect();
        Ok(self.session.store.record_decisions(experiment.id.clone(), true, placements).await?)
    }
}

/// Those of the live side's answers for which the candidate would ask just the same.
fn shared(mut answers: Answers, sides: [(&Triager, &Assessment); 2]) -> Answers {
    let is_same = |step: &dyn Fn(&Triager, &Assessment) -> Option<Step>| {
        let [live, candidate] = sides.map(|(triager, seen)| {
            let runner = triager.runner.as_ref()?;
            let start = step(triager, seen)?.start(runner, String::new());
            Some(runner.fingerprint(&start))
        });
        live == candidate
    };
    let language = language_name(sides[0].0.language);
    let category = answers.category.clone();
    if !is_same(&|triager, seen| steps::classify(&triager.rules.triage, language, &seen.similar)) {
        answers.reason = None;
    }
    if !is_same(&|triager, _| steps::extract(&triager.rules.triage, language, &category)) {
        (answers.extracted, answers.routed) = (None, None);
    }
    if !is_same(&|triager, _| steps::route(&triager.rules.triage, &category)) {
        answers.routed = None;
    }
    answers
}
