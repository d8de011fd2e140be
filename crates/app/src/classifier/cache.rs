//! Keeps each team's classifier current without making anyone wait.
//!
//! A new confirmation is remembered at once, which settles messages much like it, and a training follows in the
//! background.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use baton_learn::{Classifier, Probation, request, without_numbers};
use baton_runtime::jobs::Progress;
use baton_runtime::locked;
use baton_runtime::teams::FrozenTeam;
use baton_store::learning::SpotChecks;

use super::OnDevice;
use super::training::{self, Effort, MOST_REMEMBERED, Trained};
use super::training_set::{TrainingSet, precision_target};
use super::unlabelled::intake_mark;
use crate::embeddings::usable_embedder;
use crate::{Result, Session};

/// For each workspace, so that the desks of one server do not put each other's out.
const MOST_KEPT: usize = 4;
/// Lets a burst of confirmations end, and a short command finish, before a training starts.
const QUIET: Duration = Duration::from_secs(3);
/// Between background trainings the processor rests for this many times as long as the last one took.
const REST: u32 = 4;
const LONGEST_REST: Duration = Duration::from_secs(60);

/// By workspace.
#[derive(Default)]
struct Desks(Mutex<HashMap<String, Desk>>);

#[derive(Default)]
struct Desk {
    /// By training set.
    slots: HashMap<String, Arc<Slot>>,
    /// The one that a screen was last answered from.
    shown: Option<Arc<Slot>>,
    /// Each [`Learning`] holds a copy.
    learning: Arc<()>,
}

/// While it lives, a job is adding examples and will train on them, so nothing else needs to.
pub(crate) struct Learning {
    _counted: Arc<()>,
}

struct Slot {
    training_set: TrainingSet,
    /// Never held through a training.
    current: tokio::sync::Mutex<Option<Trained>>,
    /// Held through a quick training, and through a thorough one, so that neither is done twice at once.
    quick: tokio::sync::Mutex<()>,
    thorough: tokio::sync::Mutex<()>,
    /// Held from when a thorough training is planned until it ends. It holds how long the last one took.
    planned: Arc<tokio::sync::Mutex<Duration>>,
}

fn with_desk<T>(session: &Session, work: impl FnOnce(&mut Desk) -> T) -> T {
    work(locked(&session.shared::<Desks>().0).entry(session.scope().workspace_id.clone()).or_default())
}

pub(crate) fn begin_learning(session: &Session) -> Learning {
    Learning { _counted: with_desk(session, |desk| desk.learning.clone()) }
}

fn is_learning(session: &Session) -> bool {
    with_desk(session, |desk| Arc::strong_count(&desk.learning) > 1)
}

fn slot(session: &Session, team: &FrozenTeam) -> Arc<Slot> {
    let training_set = TrainingSet::of(&team.team);
    let key = training_set.key();
    with_desk(session, |Desk { slots, .. }| {
        if slots.len() >= MOST_KEPT && !slots.contains_key(&key) {
            slots.clear();
        }
        let (current, quick, thorough, planned) = Default::default();
        slots.entry(key).or_insert_with(|| Arc::new(Slot { training_set, current, quick, thorough, planned })).clone()
    })
}

/// The team's classifier. It knows every confirmation so far, unless a job is still learning many. Cheap after the
/// first call.
pub async fn classifier(session: &Session, team: &FrozenTeam) -> Result<OnDevice> {
    let slot = slot(session, team);
    let classifier = match kept(session, &slot, is_learning(session)).await? {
        Some(classifier) => classifier,
        None => train_quickly(session, &slot).await?,
    };
    on_device(session, team, classifier).await
}

/// For a screen of the published team: the last good classifier, while the next one is trained.
pub(crate) async fn shown_classifier(session: &Session, team: &FrozenTeam) -> Result<OnDevice> {
    let slot = slot(session, team);
    let mut classifier = kept(session, &slot, true).await?;
    // Learning may have added categories, for which there is none yet.
    let earlier =
        with_desk(session, |desk| desk.shown.clone()).filter(|_| classifier.is_none() && is_learning(session));
    match earlier {
        Some(earlier) => classifier = kept(session, &earlier, true).await?,
        None => with_desk(session, |desk| desk.shown = Some(slot.clone())),
    }
    let classifier = match classifier {
        Some(classifier) => classifier,
        None => train_quickly(session, &slot).await?,
    };
    on_device(session, team, classifier).await
}

/// `None` if there is none, or if too much has changed and an `outdated` one will not do.
async fn kept(session: &Session, slot: &Arc<Slot>, outdated: bool) -> Result<Option<Arc<Classifier>>> {
    let mut current = slot.current.lock().await;
    let Some(trained) = current.as_mut() else { return Ok(None) };
    if !catch_up(session, &slot.training_set, trained).await? && !outdated {
        return Ok(None);
    }
    Ok(Some(in_use(session, slot, trained)))
}

fn in_use(session: &Session, slot: &Arc<Slot>, trained: &Trained) -> Arc<Classifier> {
    if trained.is_behind(session) && !is_learning(session) {
        train_soon(session.clone(), slot.clone());
    }
    trained.classifier.clone()
}

async fn train_quickly(session: &Session, slot: &Arc<Slot>) -> Result<Arc<Classifier>> {
    let _turn = slot.quick.lock().await;
    if let Some(classifier) = kept(session, slot, false).await? {
        return Ok(classifier);
    }
    let trained = training::train(session, &slot.training_set, Effort::Quick).await?;
    let mut current = slot.current.lock().await;
    // A thorough training may have ended meanwhile.
    let better = current.take().filter(|other| !other.behind && other.stamp == trained.stamp);
    Ok(in_use(session, slot, current.insert(better.unwrap_or(trained))))
}

/// After a batch: with few labels, its tickets are worth a training.
pub(crate) async fn take_in_tickets(session: &Session, team: &FrozenTeam) -> Result<()> {
    let slot = slot(session, team);
    if let Some(trained) = slot.current.lock().await.as_mut()
        && let Some(taken) = trained.intake
        && taken != intake_mark(session).await?
    {
        trained.behind = true;
        train_soon(session.clone(), slot.clone());
    }
    Ok(())
}

/// Drops every classifier of this workspace, in memory and on disk, since it may have learned what was just erased.
pub(crate) async fn forget_trained(session: &Session) -> Result<()> {
    with_desk(session, |desk| (desk.slots, desk.shown) = Default::default());
    super::saved::remove_all(session).await
}

/// Trains now, however long it takes.
pub(crate) async fn retrain(session: &Session, team: &FrozenTeam, progress: &Progress) -> Result<()> {
    let slot = slot(session, team);
    let learning = begin_learning(session);
    let _turn = slot.thorough.lock().await;
    let trained = training::train(session, &slot.training_set, Effort::Thorough(Some(progress))).await?;
    *slot.current.lock().await = Some(trained);
    drop(learning);
    Ok(session.store.announce_learning().await?)
}

/// A classifier that has never seen these texts, whatever their case, spacing, punctuation and numbers.
pub async fn classifier_without(session: &Session, team: &FrozenTeam, texts: &[String]) -> Result<OnDevice> {
    let hidden: HashSet<String> = texts.iter().map(|text| without_numbers(&request(text))).collect();
    let keep = |text: &str| !hidden.contains(&without_numbers(&request(text)));
    let classifier = training::train_on_some(session, &TrainingSet::of(&team.team), keep).await?;
    on_device(session, team, Arc::new(classifier)).await
}

async fn on_device(session: &Session, team: &FrozenTeam, classifier: Arc<Classifier>) -> Result<OnDevice> {
    let embeddings = if classifier.uses_embeddings() { usable_embedder(session).await } else { None };
    let precision = precision_target(&team.team);
    let calibration = classifier.calibration();
    let is_proved = calibration.operating_point(precision).is_some();
    let checks = if is_proved { session.store.spot_checks().await? } else { SpotChecks::default() };
    let probation = Probation::of(&checks.answered, precision, calibration.is_proved_in_inbox(precision)).into();
    Ok(OnDevice { classifier, embeddings, precision, is_proved, probation, open_checks: checks.open })
}

/// `false` if too much has changed to be remembered.
async fn catch_up(session: &Session, training_set: &TrainingSet, trained: &mut Trained) -> Result<bool> {
    let changes = session.store.few_examples_since(trained.stamp, MOST_REMEMBERED).await?;
    if let Some(ids) = &changes.remaining {
        trained.classifier.keep_only(ids);
    }
    trained.behind |= changes.stamp != trained.stamp;
    let is_few = changes.added.len() <= MOST_REMEMBERED;
    if !is_few || trained.stamp.count.abs_diff(changes.stamp.count) > MOST_REMEMBERED {
        return Ok(false);
    }
    training::remember(&trained.classifier, training_set, changes.added);
    trained.stamp = changes.stamp;
    Ok(true)
}

fn train_soon(session: Session, slot: Arc<Slot>) {
    let Ok(mut took) = slot.planned.clone().try_lock_owned() else { return };
    tokio::spawn(async move {
        tokio::time::sleep((*took * REST).clamp(QUIET, LONGEST_REST)).await;
        let _turn = slot.thorough.lock().await;
        let is_behind = slot.current.lock().await.as_ref().is_none_or(|trained| trained.is_behind(&session));
        if !is_behind || is_learning(&session) {
            return;
        }
        let started = Instant::now();
        let trained = training::train(&session, &slot.training_set, Effort::Thorough(None)).await;
        *took = started.elapsed();
        let outcome = async {
            *slot.current.lock().await = Some(trained?);
            drop(took);
            Ok::<_, crate::Error>(session.store.announce_learning().await?)
        };
        outcome.await.unwrap_or_else(|error| tracing::warn!(%error, "training failed"));
    });
}
