//! Keeps each team's classifier current without making anyone wait.
//!
//! A new confirmation is remembered at once, which settles messages much like it, and a training follows in the
//! background.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use baton_learn::{Classifier, without_numbers};
use baton_runtime::jobs::Progress;
use baton_runtime::locked;
use baton_runtime::teams::FrozenTeam;

use super::OnDevice;
use super::training::{self, Effort, MOST_REMEMBERED, Trained};
use super::training_set::{TrainingSet, precision_target};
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
    Ok(on_device(session, team, trained.classifier.clone()).await)
}

/// Drops every classifier of this workspace, in memory and on disk, since it may have learned what was just erased.
pub(crate) async fn forget_trained(session: &Session) -> Result<()> {
    locked(&session.shared::<Slots>().0).retain(|(workspace, _), _| *workspace != session.scope().workspace_id);
    let folder = training::saved_folder(session);
    match tokio::fs::remove_dir_all(&folder).await {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => Err(crate::Error::io(&folder, &error)),
        _ => Ok(()),
    }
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
    let hidden: HashSet<String> = texts.iter().map(|text| without_numbers(text)).collect();
    let keep = |text: &str| !hidden.contains(&without_numbers(text));
    let classifier = training::train_on_some(session, &TrainingSet::of(&team.team), keep).await?;
    Ok(on_device(session, team, Arc::new(classifier)).await)
}

async fn on_device(session: &Session, team: &FrozenTeam, classifier: Arc<Classifier>) -> OnDevice {
    let embeddings = if classifier.uses_embeddings() { usable_embedder(session).await } else { None };
    OnDevice { classifier, embeddings, precision: precision_target(&team.team) }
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
    for example in changes.added.into_iter().filter_map(|example| training_set.confirmed(example)) {
        trained.classifier.remember(example);
    }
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
