//! From the database to a trained classifier: gathering the examples, embedding them, and keeping the result.

use std::sync::Arc;

use baton_learn::{Classifier, Example, Lessons, MAX_EMBEDDED_EXAMPLES, MAX_GUIDED_EXAMPLES, UNLABELLED_RANGE, floats};
use baton_runtime::jobs::Progress;
use baton_runtime::locks;
use baton_store::learning::{ExampleStamp, ExampleVector, StoredExample};

use super::training_set::{TrainingSet, is_stored, without_outgrown_guesses};
use super::unlabelled::{EMBED_CHUNK, as_example, embed_chunk, intake_mark};
use crate::embeddings::{compute, has_model, usable_embedder};
use crate::{Result, Session};

/// Embedding this many takes a few seconds, once. The examples that come with a team are fewer.
const QUICK_TO_EMBED: usize = 1_500;
/// Fewer examples train in a moment, and are not worth a file.
const WORTH_SAVING: usize = 1_500;

/// More confirmations than this since a training call for a new one before the next answer.
pub(super) const MOST_REMEMBERED: usize = 1_000;

/// How long the caller can wait.
#[derive(Clone, Copy)]
pub(super) enum Effort<'a> {
    /// Someone waits for an answer: take the last training if it is nearly current, and n-grams if much is not embedded.
    Quick,
    Thorough(Option<&'a Progress>),
}

pub(super) struct Trained {
    pub classifier: Arc<Classifier>,
    /// The examples that it knows, by training or from memory.
    pub stamp: ExampleStamp,
    /// A thorough training would give another classifier.
    pub behind: bool,
    pub had_model: bool,
    /// The number of the last unlabelled ticket that it took in, if those can help it.
    pub intake: Option<i64>,
}

impl Trained {
    pub fn is_behind(&self, session: &Session) -> bool {
        self.behind || self.had_model != has_model(session)
    }
}

pub(super) async fn train(session: &Session, training_set: &TrainingSet, effort: Effort<'_>) -> Result<Trained> {
    // One server fits it, and the others then find it saved.
    let _turn = match effort {
        Effort::Quick => None,
        Effort::Thorough(_) => locks::turn_if_shared(session, &session.scope().workspace_id, "training").await?,
    };
    let had_model = has_model(session);
    let mut stored = session.store.examples_since(ExampleStamp::default()).await?;
    let saved = super::saved::load(session, &training_set.key()).await?;
    let saved_through = saved.first_chunk().map(|&bytes| i64::from_le_bytes(bytes));
    let seen = |through: i64| stored.added.partition_point(|example| example.seq <= through);
    let through = saved_through
        .filter(|&through| matches!(effort, Effort::Quick) && stored.added.len() - seen(through) <= MOST_REMEMBERED)
        .map_or(stored.stamp.last_seq, |through| through.min(stored.stamp.last_seq));
    let later = stored.added.split_off(seen(through));

    let mut lessons = lessons(session, training_set, stored.added).await?;
    let put_off = embed_missing(session, &mut lessons.examples, effort).await?;
    let intake = add_unlabelled(session, &mut lessons).await?;
    let is_worth_saving = lessons.examples.len() + lessons.unlabelled.len() >= WORTH_SAVING;
    let set = training_set.clone();
    let (classifier, to_save) = compute(move || {
        let classifier = learn(&set, lessons, saved.get(8..).unwrap_or_default());
        let bytes = is_worth_saving.then(|| [&through.to_le_bytes()[..], &classifier.save()].concat());
        (classifier, bytes.filter(|bytes| *bytes != saved))
    })
    .await?;
    if let Some(bytes) = to_save {
        let kept = super::saved::save(session, &training_set.key(), bytes).await;
        kept.unwrap_or_else(|error| tracing::warn!(%error, "cannot keep the trained classifier"));
    }
    let behind = put_off || !later.is_empty();
    remember(&classifier, training_set, later);
    Ok(Trained { classifier: Arc::new(classifier), stamp: stored.stamp, behind, had_model, intake })
}

pub(super) fn remember(classifier: &Classifier, training_set: &TrainingSet, added: Vec<StoredExample>) {
    let confirmed = added.into_iter().filter(|example| !example.guessed);
    confirmed.filter_map(|example| training_set.taught(example)).for_each(|example| classifier.remember(example));
}

/// Trains on the examples that `keep` accepts, and leaves no trace.
pub(super) async fn train_on_some(
    session: &Session,
    training_set: &TrainingSet,
    keep: impl Fn(&str) -> bool,
) -> Result<Classifier> {
    let mut stored = session.store.examples_since(ExampleStamp::default()).await?.added;
    stored.retain(|example| example.body.is_empty() || keep(&example.body));
    let mut lessons = lessons(session, training_set, stored).await?;
    lessons.examples.retain(|example| keep(&example.text));
    embed_missing(session, &mut lessons.examples, Effort::Thorough(None)).await?;
    add_unlabelled(session, &mut lessons).await?;
    let set = training_set.clone();
    compute(move || learn(&set, lessons, &[])).await
}

fn learn(training_set: &TrainingSet, lessons: Lessons, saved: &[u8]) -> Classifier {
    Classifier::learn(Lessons { examples: training_set.without_overruled(lessons.examples), ..lessons }, saved)
}

async fn lessons(session: &Session, training_set: &TrainingSet, stored: Vec<StoredExample>) -> Result<Lessons> {
    let taught = stored.into_iter().filter_map(|example| training_set.taught(example)).collect();
    let taught = without_outgrown_guesses(taught);
    let unused = training_set.unused(&taught);
    let vectors = session.store.team_vectors().await?;
    let mut examples = training_set.examples(&unused);
    for example in &mut examples {
        example.vector = vectors.get(&example.id).map(|bytes| floats::from_bytes(bytes));
    }
    examples.extend(taught);
    Ok(Lessons { examples, unlabelled: Vec::new(), for_people: training_set.for_people.clone(), unused })
}

/// Returns the number up to which tickets were taken in, or `None` where they would not help.
async fn add_unlabelled(session: &Session, lessons: &mut Lessons) -> Result<Option<i64>> {
    let examples = &lessons.examples;
    if examples.len() > MAX_GUIDED_EXAMPLES || examples.iter().any(|example| example.vector.is_none()) {
        return Ok(None);
    }
    let through = intake_mark(session).await?;
    let tickets = session.store.embedded_tickets(through, *UNLABELLED_RANGE.end()).await?;
    lessons.unlabelled = tickets.iter().map(as_example).collect();
    Ok(Some(through))
}

/// Leaves the newest examples all with an embedding, or all without. Returns whether it put the work off.
async fn embed_missing(session: &Session, examples: &mut [Example], effort: Effort<'_>) -> Result<bool> {
    let (older, newest) = examples.split_at_mut(examples.len().saturating_sub(MAX_EMBEDDED_EXAMPLES));
    older.iter_mut().for_each(|example| example.vector = None);
    let mut missing: Vec<&mut Example> = newest.iter_mut().filter(|example| example.vector.is_none()).collect();
    let put_off = matches!(effort, Effort::Quick) && missing.len() > QUICK_TO_EMBED;
    let embedder = if put_off { None } else { usable_embedder(session).await };
    let Some(embeddings) = embedder else {
        newest.iter_mut().for_each(|example| example.vector = None);
        return Ok(put_off && has_model(session));
    };
    let progress = if let Effort::Thorough(progress) = effort { progress } else { None };
    progress.inspect(|progress| progress.expect_more(missing.len()));
    for chunk in missing.chunks_mut(EMBED_CHUNK) {
        let texts = chunk.iter().map(|example| example.text.clone()).collect();
        let vectors = embed_chunk(&embeddings, texts, progress).await?;
        let mut stored = Vec::new();
        for (example, vector) in chunk.iter_mut().zip(vectors) {
            let id = example.id.clone();
            let confirmed = is_stored(example);
            stored.push(ExampleVector { id, confirmed, vector: floats::to_bytes(&vector) });
            example.vector = Some(vector);
        }
        session.store.save_example_vectors(stored).await?;
    }
    Ok(false)
}
