//! The on-device classifier: trained from examples, it names a category and says how far that can be trusted.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use crate::balance::{Balance, Choice};
use crate::calibration::{Calibration, HeldOut, Verdict};
use crate::corpus::Corpus;
use crate::duplicates::Wording;
use crate::evidence;
use crate::example::{Example, Lessons, Query};
use crate::fit::{Fit, best, held_out_rows};
use crate::guide::Guide;
use crate::request::request;
use crate::vector_math::dot;

/// Two embeddings this close are the same request in other words.
const PARAPHRASE: f32 = 0.88;
/// How much of a similarity comes from embeddings, where there are any.
const EMBEDDING_SHARE: f32 = 0.7;

/// The classifier's answer for one message.
#[derive(Clone, Debug, PartialEq)]
pub struct Prediction {
    pub label: String,
    /// One for each of [`Classifier::labels`]: near 1 for a sure fit, near 0 for none. Not probabilities.
    pub scores: Vec<f32>,
    /// The best score minus the second, before small categories are helped.
    pub margin: f32,
    pub verdict: Verdict,
    /// Seldom wrong on the team's own tickets, proved or not: whoever disagrees should be checked.
    pub confident: bool,
}

/// A confirmed ticket that resembles the query.
#[derive(Clone, Debug)]
pub struct Neighbour {
    pub example: Example,
    /// From 0 to 1.
    pub similarity: f32,
}

/// Share it behind an `Arc`, and train a new one to learn more.
pub struct Classifier {
    corpus: Corpus,
    fit: Fit,
    balance: Balance,
    guide: Option<Guide>,
    calibration: Calibration,
    changes: RwLock<Changes>,
}

/// What has happened since the training.
#[derive(Default)]
struct Changes {
    /// Oldest first.
    confirmed: Vec<(Example, Wording)>,
    /// The ids of trained examples that were deleted or labelled again.
    withdrawn: HashSet<String>,
}

impl Classifier {
    /// The same examples give the same classifier. Labels in `for_people` are predicted, but never proved.
    pub fn train(examples: Vec<Example>, for_people: &[&str]) -> Self {
        Self::restore_or_train(examples, for_people, &[])
    }

    /// Skips the training if `saved` came from [`Self::save`] on the same examples.
    pub fn restore_or_train(examples: Vec<Example>, for_people: &[&str], saved: &[u8]) -> Self {
        let for_people = for_people.iter().map(|&label| label.to_owned()).collect();
        Self::learn(Lessons { examples, for_people, ..Lessons::default() }, saved)
    }

    /// Skips what `saved` holds, if that came from [`Self::save`] on the same lessons.
    pub fn learn(Lessons { examples, unlabelled, for_people, unused }: Lessons, saved: &[u8]) -> Self {
        let mut corpus = Corpus::new(examples);
        let (fit, saved_guide) = Fit::from_bytes(saved, &corpus).unwrap_or_else(|| (Fit::train(&mut corpus), &[]));
        let helped: Vec<bool> = corpus.labels.iter().map(|label| !unused.contains(label)).collect();
        let balance = Balance::of(&corpus, &corpus.counts(), &helped);
        let first_scores = |ticket: &Example| {
            fit.scores(&corpus, &corpus.vocabulary.vector(&request(&ticket.text)), ticket.vector.as_deref())
        };
        let guide = Guide::restore_or_train(&corpus, unlabelled, &helped, first_scores, saved_guide);
        let mut held_out = Vec::new();
        for (row, scores) in held_out_rows(&corpus).into_iter().zip(fit.held_out.chunks(corpus.labels.len().max(1))) {
            let Choice { label: predicted, score, margin } = balance.choose(scores);
            held_out.extend(corpus.rows[row].confirmed.iter().map(|&(example, label)| {
                let imported = corpus.examples[example].imported;
                HeldOut { example, label, predicted, score, margin, imported }
            }));
        }
        let may_route = corpus.labels.iter().map(|label| !for_people.contains(label)).collect();
        let calibration = Calibration::new(held_out, may_route);
        Self { calibration, corpus, fit, balance, guide, changes: RwLock::default() }
    }

    /// The trained numbers. They hold no text.
    pub fn save(&self) -> Vec<u8> {
        [self.fit.to_bytes(&self.corpus), self.guide.as_ref().map(Guide::to_bytes).unwrap_or_default()].concat()
    }

    /// Makes a confirmation count at once for messages much like it, until the next training takes it in.
    pub fn remember(&self, example: Example) {
        let wording = Wording::of(&example.text);
        let mut changes = self.changes.write().unwrap_or_else(PoisonError::into_inner);
        changes.confirmed.retain(|(earlier, _)| earlier.id != example.id);
        changes.withdrawn.insert(example.id.clone());
        changes.confirmed.push((example, wording));
    }

    /// Confirmed examples with other ids are never handed out again. The next training unlearns them.
    pub fn keep_only(&self, ids: &HashSet<String>) {
        let mut changes = self.changes.write().unwrap_or_else(PoisonError::into_inner);
        changes.confirmed.retain(|(example, _)| ids.contains(&example.id));
        let gone = self.examples().iter().filter(|example| example.confirmed && !ids.contains(&example.id));
        changes.withdrawn.extend(gone.map(|example| example.id.clone()));
    }

    fn changes(&self) -> RwLockReadGuard<'_, Changes> {
        self.changes.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Examples that it would confidently label otherwise than the team did, with that label. Most confident first.
    pub fn doubtful(&self) -> Vec<(&Example, &str)> {
        let changes = self.changes();
        (self.calibration.doubtful())
            .map(|case| (&self.examples()[case.example], self.labels()[case.predicted].as_str()))
            .filter(|(example, _)| !changes.withdrawn.contains(&example.id))
            .collect()
    }

    /// As they were given for training.
    pub fn examples(&self) -> &[Example] {
        &self.corpus.examples
    }

    /// Sorted.
    pub fn labels(&self) -> &[String] {
        &self.corpus.labels
    }

    /// If so, a query without its embedding gets a weaker answer that is never proved.
    pub fn uses_embeddings(&self) -> bool {
        !self.corpus.embedded.is_empty()
    }

    pub fn calibration(&self) -> &Calibration {
        &self.calibration
    }

    /// The verdict is against the team's `precision` target. `None` when nothing in the text was ever seen.
    pub fn predict<'a>(&self, query: impl Into<Query<'a>>, precision: f64) -> Option<Prediction> {
        let query = query.into();
        let asked = request(query.text);
        let ngrams = self.corpus.vocabulary.vector(&asked);
        let embedding = query.vector.filter(|_| self.uses_embeddings() && query.text.contains(char::is_alphabetic));
        let scores = self.fit.scores(&self.corpus, &ngrams, embedding);
        let Choice { label: index, score, margin } = self.balance.choose(&scores);
        let scores = self.balance.applied(&scores);
        let label = self.labels().get(index).filter(|_| !ngrams.is_empty() || embedding.is_some());
        // A correction since the training outweighs it.
        let nearest_recent = self.recent_like(query).pop();
        if let Some(recent) = nearest_recent.filter(|recent| Some(&recent.example.label) != label) {
            let label = recent.example.label;
            return Some(Prediction { label, scores, margin: 0.0, verdict: Verdict::Unproved, confident: false });
        }
        let label = label?.clone();
        let calibrated = embedding.is_some() == self.uses_embeddings();
        let verdict_at = |score| self.calibration.verdict(index, score, margin, precision);
        let verdict = match verdict_at(score) {
            _ if !calibrated => Verdict::Unproved,
            // A small category's tickets score low without being strange.
            Verdict::OffTopic if verdict_at(scores[index]) != Verdict::OffTopic => Verdict::Unproved,
            verdict => verdict,
        };
        let confident = calibrated && verdict != Verdict::OffTopic && self.calibration.is_confident(margin);
        if let Some((guide, embedding)) = self.guide.as_ref().zip(embedding).filter(|_| verdict != Verdict::Proved) {
            let scores = guide.scores(&self.corpus, &asked, embedding);
            let (guided, margin) = best(&scores);
            if guided != index {
                return Some(Prediction {
                    label: self.labels()[guided].clone(),
                    scores,
                    margin,
                    verdict,
                    confident: false,
                });
            }
        }
        Some(Prediction { label, scores, margin, verdict, confident })
    }

    /// Up to three byte ranges of `text` that spoke most for `label`, in text order.
    pub fn evidence(&self, text: &str, label: &str) -> Vec<Range<usize>> {
        let label = self.labels().iter().position(|known| known == label);
        let spans = |label| evidence::spans(&request(text), label, &self.corpus.vocabulary, &self.fit.weights);
        label.map(spans).unwrap_or_default()
    }

    /// The confirmed tickets most like the query, nearest first. It reads every one of them.
    pub fn nearest<'a>(&self, query: impl Into<Query<'a>>, count: usize) -> Vec<Neighbour> {
        let query = query.into();
        let scored = self.trained_like(query);
        let mut found = self.recent_like(query);
        let changes = self.changes();
        let kept = scored.into_iter().filter(|(_, example)| !changes.withdrawn.contains(&example.id)).take(count);
        found.extend(kept.map(|(similarity, example)| Neighbour { example: example.clone(), similarity }));
        found.sort_by(|a, b| b.similarity.total_cmp(&a.similarity));
        found.truncate(count);
        found
    }

    /// The confirmed examples of the training that have anything in common with the query, nearest first.
    fn trained_like(&self, query: Query) -> Vec<(f32, &Example)> {
        let mut query_ngrams = vec![0.0; self.corpus.vocabulary.len()];
        for (feature, value) in self.corpus.vocabulary.vector(&request(query.text)) {
            query_ngrams[feature as usize] = value;
        }
        let mut scored = Vec::new();
        for row in self.corpus.rows.iter().filter(|row| !row.confirmed.is_empty()) {
            let example = &self.corpus.examples[row.example];
            let by_words: f32 = row.ngrams.iter().map(|&(feature, value)| value * query_ngrams[feature as usize]).sum();
            let similarity = match cosine(query, example) {
                Some(by_meaning) => EMBEDDING_SHARE * by_meaning + (1.0 - EMBEDDING_SHARE) * by_words,
                None => by_words,
            };
            if similarity > 0.0 {
                scored.push((similarity, example));
            }
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        scored
    }

    /// The nearest, and among equals the newest, comes last.
    fn recent_like(&self, query: Query) -> Vec<Neighbour> {
        let recent = &self.changes().confirmed;
        if recent.is_empty() {
            return Vec::new();
        }
        let wording = Wording::of(query.text);
        let mut found: Vec<Neighbour> = (recent.iter())
            .filter_map(|(example, its_wording)| {
                let paraphrase = || cosine(query, example).filter(|&cosine| cosine >= PARAPHRASE);
                let similarity = wording.likeness(its_wording).or_else(paraphrase)?;
                Some(Neighbour { example: example.clone(), similarity })
            })
            .collect();
        found.sort_by(|a, b| a.similarity.total_cmp(&b.similarity));
        found
    }
}

fn cosine(query: Query, example: &Example) -> Option<f32> {
    Some(dot(query.vector?, example.vector.as_deref()?))
}
