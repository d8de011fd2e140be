//! With few labels, unlabelled tickets show where one request ends and the next begins.
//!
//! The guide labels them itself and learns from that, so it only ever suggests: nothing that it says counts as proof.

use std::collections::HashSet;

use rayon::prelude::*;

use crate::balance::Balance;
use crate::corpus::Corpus;
use crate::example::Example;
use crate::fit::best;
use crate::floats;
use crate::ngrams::{Sparse, Vocabulary, Weights, mix};
use crate::request::request;
use crate::ridge::{self, Factored, NGRAM_WEIGHT, Point};
use crate::text::without_numbers;
use crate::vector_math::{add_scaled, dot};

/// With more labelled texts than this, unlabelled ones add nothing.
pub const MAX_GUIDED_EXAMPLES: usize = 2_500;
/// Fewer unlabelled tickets show no shape, and more take long.
pub const UNLABELLED_RANGE: std::ops::RangeInclusive<usize> = 200..=3_000;
/// The smoothing of a given label, and of one of the guide's own.
const RIDGES: (f32, f32) = (0.1, 1.0);
/// A lead of this much makes one label `e` times as likely as the next.
const TEMPERATURE: f32 = 0.05;
const ROUNDS: usize = 3;

pub(crate) struct Guide {
    stamp: u64,
    vocabulary: Vocabulary,
    /// Those of the unlabelled tickets. In `duals` they follow the corpus's embedded rows.
    embeddings: Vec<Vec<f32>>,
    duals: Vec<f32>,
    /// How many texts each label has in the end.
    counts: Vec<f32>,
    balance: Balance,
    weights: Weights,
}

/// As a share for each label.
fn softened(scores: &[f32]) -> Vec<f32> {
    let top = scores[best(scores).0];
    let odds: Vec<f32> = scores.iter().map(|score| ((score - top) / TEMPERATURE).exp()).collect();
    let total: f32 = odds.iter().sum();
    odds.iter().map(|odds| odds / total).collect()
}

/// Each text once, and none that is labelled.
fn distinct(corpus: &Corpus, mut unlabelled: Vec<Example>) -> Vec<Example> {
    let key = |example: &Example| without_numbers(&request(&example.text));
    let width = corpus.embedded.first().map(|&row| corpus.embedding(row).len());
    let mut seen: HashSet<String> = corpus.examples.iter().map(key).collect();
    unlabelled.retain(|example| example.vector.as_ref().map(Vec::len) == width && seen.insert(key(example)));
    unlabelled.split_off(unlabelled.len().saturating_sub(*UNLABELLED_RANGE.end()))
}

impl Guide {
    /// `first_scores` is the classifier's own opinion of a ticket. `None` where a guide would not help.
    pub fn restore_or_train(
        corpus: &Corpus,
        unlabelled: Vec<Example>,
        helped: &[bool],
        first_scores: impl Fn(&Example) -> Vec<f32> + Sync,
        saved: &[u8],
    ) -> Option<Self> {
        let is_few =
            (1..=MAX_GUIDED_EXAMPLES).contains(&corpus.rows.len()) && corpus.embedded.len() == corpus.rows.len();
        let unlabelled = (is_few && !unlabelled.is_empty()).then(|| distinct(corpus, unlabelled))?;
        if !UNLABELLED_RANGE.contains(&unlabelled.len()) {
            return None;
        }
        let labelled = corpus.embedded.iter().map(|&row| &corpus.examples[corpus.rows[row].example]);
        let all: Vec<&Example> = labelled.chain(&unlabelled).collect();
        let requests: Vec<_> = all.par_iter().map(|example| request(&example.text)).collect();
        let requests: Vec<&str> = requests.iter().map(AsRef::as_ref).collect();
        let vocabulary = Vocabulary::of(requests.iter().copied());
        let ngrams = vocabulary.vectors(&requests);
        let stamp = requests.iter().flat_map(|text| text.bytes()).map(u64::from).fold(corpus.fingerprint(), mix);

        let classes = corpus.labels.len();
        let restored = saved.strip_prefix(&stamp.to_le_bytes()).map(floats::from_bytes);
        let mut duals = match restored.filter(|numbers| numbers.len() == (all.len() + 1) * classes) {
            Some(numbers) => numbers,
            None => {
                let first = unlabelled.par_iter().flat_map_iter(&first_scores).collect();
                spread_labels(corpus, &all, (&ngrams, vocabulary.len()), helped, first)?
            }
        };
        let counts = duals.split_off(all.len() * classes);
        let mut weights = Weights::zeros(vocabulary.len(), classes);
        for (ngrams, duals) in ngrams.iter().zip(duals.chunks(classes)) {
            weights.add_to_each(ngrams, duals, NGRAM_WEIGHT);
        }
        let embeddings = unlabelled.iter().filter_map(|example| example.vector.clone()).collect();
        Some(Self {
            stamp,
            vocabulary,
            embeddings,
            duals,
            balance: Balance::of(corpus, &counts, helped),
            counts,
            weights,
        })
    }

    pub fn scores(&self, corpus: &Corpus, request: &str, embedding: &[f32]) -> Vec<f32> {
        let mut scores = vec![0.0; corpus.labels.len()];
        self.weights.add_scores(&self.vocabulary.vector(request), &mut scores);
        let labelled = corpus.embedded.iter().map(|&row| corpus.embedding(row));
        let others = labelled.chain(self.embeddings.iter().map(Vec::as_slice));
        for (other, duals) in others.zip(self.duals.chunks(corpus.labels.len())) {
            add_scaled(&mut scores, duals, ridge::closeness(dot(embedding, other)));
        }
        self.balance.applied(&scores)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [self.stamp.to_le_bytes().to_vec(), floats::to_bytes(&self.duals), floats::to_bytes(&self.counts)].concat()
    }
}

/// The duals, and after them each label's count. In each round a ticket takes the label that all the others give it.
fn spread_labels(
    corpus: &Corpus,
    all: &[&Example],
    (ngrams, features): (&[Sparse], usize),
    helped: &[bool],
    mut scores: Vec<f32>,
) -> Option<Vec<f32>> {
    let (classes, labelled) = (corpus.labels.len(), corpus.embedded.len());
    let points: Vec<Point> = (all.iter().zip(ngrams))
        .map(|(example, ngrams)| Point { ngrams, embedding: example.vector.as_deref().unwrap_or_default(), label: 0 })
        .collect();
    let ridge_of = |at: usize| if at < labelled { RIDGES.0 } else { RIDGES.1 };
    let factored = Factored::new(ridge::kernel_matrix(&points, features), points.len(), ridge_of)?;
    let given = corpus.embedded.iter().flat_map(|&row| (0..classes).map(move |class| corpus.rows[row].label == class));
    let mut numbers = Vec::new();
    let mut counts = corpus.counts();
    for _ in 0..ROUNDS {
        let balance = Balance::of(corpus, &counts, helped);
        let own = scores.chunks(classes).flat_map(|scores| softened(&balance.applied(scores)));
        let targets: Vec<f32> = given.clone().map(f32::from).chain(own).collect();
        let mut solution = factored.solve(&targets, classes);
        scores = solution.held_out.split_off(labelled * classes);
        counts.fill(0.0);
        targets.chunks(classes).for_each(|shares| add_scaled(&mut counts, shares, 1.0));
        numbers = [solution.duals, counts.clone()].concat();
    }
    Some(numbers)
}
