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
use crate::embeddings::{has_model, usable_embedder};
use crate::{Result, Session};

/// For each workspace, so that the desks of one server do not put each other's out.
const MOST_KEPT: usize = 4;
/// Lets a burst of confirmations end, and a short command finish, before a training starts.
const QUIET: Duration = Duration::from_secs(3);
/// Between background trainings the processor rests for this many times as long as the last one took.
const REST: u32 = 4;
const LONGEST_REST: Duration = Duration::from_secs(60);

/// By workspace and training set.
#[derive(Default)]
struct Slots(Mutex<HashMap<(String, String), Arc<Slot>>>);

struct Slot {
    training_set: TrainingSet,
    current: tokio::sync::Mutex<Option<Trained>>,
    /// Held from when a thorough training is planned until it ends. It holds how long the last one took.
    training: Arc<tokio::sync::Mutex<Duration>>,
}

fn slot(session: &Session, team: &FrozenTeam) -> Arc<Slot> {
    let training_set = TrainingSet::of(&team.team);
    let key = (session.scope().workspace_id.clone(), training_set.key());
    let slots = session.shared::<Slots>();
    let mut slots = locked(&slots.0);
    if slots.keys().filter(|(workspace, _)| *workspace == key.0).count() >= MOST_KEPT && !slots.contains_key(&key) {
        slots.retain(|(workspace, _), _| *workspace != key.0);
    }
    let new = || Arc::new(Slot { training_set, current: Default::default(), training: Default::default() });
    slots.entry(key).or_insert_with(new).clone()
}

/// The team's classifier, which knows every confirmation so far. Cheap after the first call.
pub async fn classifier(session: &Session, team: &FrozenTeam) -> Result<OnDevice> {
    let slot = slot(session, team);
    let mut current = slot.current.lock().await;
    let usable = match current.as_mut() {
        Some(trained) => catch_up(session, &slot.training_set, trained).await?,
        None => false,
    };
    let trained = match current.take().filter(|_| usable) {
        Some(trained) => current.insert(trained),
        None => current.insert(training::train(session, &slot.training_set, Effort::Quick).await?),
    };
    if trained.behind || trained.had_model != has_model(session) {
        train_soon(session.clone(), slot.clone());
    }
    let classifier = trained.classifier.clone();
    drop(current);
    on_device(session, team, classifier).await
}

/// After a batch: with few labels, its tickets are worth a training.
pub(crate) async fn take_in_tickets(session: &Session, team: &FrozenTeam) -> Result<()> {
    let slot = slot(session, team);
    let taken = slot.current.lock().await.as_ref().and_then(|trained| trained.intake);
    if let Some(taken) = taken
        && taken != intake_mark(session).await?
    {
        train_soon(session.clone(), slot);
    }
    Ok(())
}

/// Drops every classifier of this workspace, in memory and on disk, since it may have learned what was just erased.
pub(crate) async fn forget_trained(session: &Session) -> Result<()> {
    locked(&session.shared::<Slots>().0).retain(|(workspace, _), _| *workspace != session.scope().workspace_id);
    super::saved::remove_all(session).await
}

/// Trains now, however long it takes.
pub(crate) async fn retrain(session: &Session, team: &FrozenTeam, progress: &Progress) -> Result<()> {
    let slot = slot(session, team);
    let trained = training::train(session, &slot.training_set, Effort::Thorough(Some(progress))).await?;
    *slot.current.lock().await = Some(trained);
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
    let changes = session.store.examples_since(trained.stamp).await?;
    if changes.added.len().max(trained.stamp.count.abs_diff(changes.stamp.count)) > MOST_REMEMBERED {
        return Ok(false);
    }
    if let Some(ids) = &changes.remaining {
        trained.classifier.keep_only(ids);
    }
    training::remember(&trained.classifier, training_set, changes.added);
    trained.behind |= changes.stamp != trained.stamp;
    trained.stamp = changes.stamp;
    Ok(true)
}

fn train_soon(session: Session, slot: Arc<Slot>) {
    let Ok(mut took) = slot.training.clone().try_lock_owned() else { return };
    tokio::spawn(async move {
        tokio::time::sleep((*took * REST).clamp(QUIET, LONGEST_REST)).await;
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
