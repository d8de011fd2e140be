//! The numbers that training yields, and which method yields them.

use rayon::prelude::*;

use crate::corpus::Corpus;
use crate::ngrams::{Sparse, Weights};
use crate::ridge::{self, NGRAM_WEIGHT, Point};
use crate::vector_math::{add_scaled, dot};
use crate::{floats, svm};

const FOLDS: usize = 5;
/// Cross-validation on n-grams alone hides only the newest this many confirmed texts.
const MAX_HELD_OUT: usize = 10_000;
/// The shares tried for the examples that have no embedding.
const OLDER_SHARES: [f32; 4] = [0.0, 0.25, 0.5, 0.75];
/// Raised when saved numbers would mean something else.
const FORMAT: u64 = 2;

pub(crate) struct Fit {
    pub weights: Weights,
    /// For each of the corpus's embedded rows, a number for each label. Empty on n-grams alone.
    duals: Vec<f32>,
    /// For each of [`held_out_rows`], a score for each label.
    pub held_out: Vec<f32>,
}

/// The rows that get a score from a classifier that has not seen them.
pub(crate) fn held_out_rows(corpus: &Corpus) -> Vec<usize> {
    if !corpus.embedded.is_empty() {
        return corpus.embedded.clone();
    }
    (0..corpus.rows.len()).rev().filter(|&at| !corpus.rows[at].confirmed.is_empty()).take(MAX_HELD_OUT).collect()
}

/// The index of the highest score, and its lead over the second.
pub(crate) fn best(scores: &[f32]) -> (usize, f32) {
    let top = (0..scores.len()).max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0);
    let others = scores.iter().enumerate().filter(|&(at, _)| at != top).map(|(_, &score)| score);
    (top, others.reduce(f32::max).map_or(0.0, |second| scores[top] - second))
}

impl Fit {
    /// Embeddings that cannot be used are dropped from the corpus.
    pub fn train(corpus: &mut Corpus) -> Self {
        Self::with_embeddings(corpus).unwrap_or_else(|| {
            corpus.embedded.clear();
            Self::on_ngrams(corpus)
        })
    }

    fn on_ngrams(corpus: &Corpus) -> Self {
        let hidden = held_out_rows(corpus);
        let classes = corpus.labels.len();
        let mut held_out = vec![0.0; hidden.len() * classes];
        for fold in 0..FOLDS.min(hidden.len()) {
            let rows: Vec<usize> = hidden.iter().skip(fold).step_by(FOLDS).copied().collect();
            let weights = svm::fit(corpus, &rows);
            for (scores, row) in held_out.chunks_mut(classes).skip(fold).step_by(FOLDS).zip(rows) {
                weights.add_scores(&corpus.rows[row].ngrams, scores);
            }
        }
        Self { weights: svm::fit(corpus, &[]), duals: Vec::new(), held_out }
    }

    /// Kernel ridge on the embedded rows, blended with an SVM on the others, which has then seen no held-out row.
    fn with_embeddings(corpus: &Corpus) -> Option<Self> {
        let classes = corpus.labels.len();
        let points: Vec<Point> = (corpus.embedded.iter())
            .map(|&at| Point {
                ngrams: &corpus.rows[at].ngrams,
                embedding: corpus.embedding(at),
                label: corpus.rows[at].label,
            })
            .collect();
        if points.is_empty() {
            return None;
        }
        let ridge::Solution { mut duals, held_out } = ridge::fit(&points, corpus.vocabulary.len(), classes)?;

        let mut weights = svm::fit(corpus, &corpus.embedded);
        let mut older = vec![0.0; held_out.len()];
        older.par_chunks_mut(classes).zip(&points).for_each(|(scores, point)| weights.add_scores(point.ngrams, scores));
        let blend = |share: f32| -> Vec<f32> {
            held_out.iter().zip(&older).map(|(newer, older)| (1.0 - share) * newer + share * older).collect()
        };
        let errors_at = |share: &f32| {
            let scores = blend(*share);
            let cases = scores.chunks(classes).zip(&points);
            cases.filter(|(scores, point)| best(scores).0 != point.label).count()
        };
        let has_older_rows = points.len() < corpus.rows.len();
        let share = if has_older_rows { OLDER_SHARES.into_iter().min_by_key(errors_at)? } else { 0.0 };

        weights.table.iter_mut().for_each(|weight| *weight *= share);
        duals.iter_mut().for_each(|dual| *dual *= 1.0 - share);
        for (point, duals) in points.iter().zip(duals.chunks(classes)) {
            weights.add_to_each(point.ngrams, duals, NGRAM_WEIGHT);
        }
        Some(Self { weights, duals, held_out: blend(share) })
    }

    pub fn scores(&self, corpus: &Corpus, ngrams: &Sparse, embedding: Option<&[f32]>) -> Vec<f32> {
        let mut scores = vec![0.0; corpus.labels.len()];
        self.weights.add_scores(ngrams, &mut scores);
        if let Some(embedding) = embedding {
            for (&row, duals) in corpus.embedded.iter().zip(self.duals.chunks(corpus.labels.len())) {
                add_scaled(&mut scores, duals, ridge::closeness(dot(embedding, corpus.embedding(row))));
            }
        }
        scores
    }

    pub fn to_bytes(&self, corpus: &Corpus) -> Vec<u8> {
        let mut bytes = stamp(corpus).to_vec();
        for table in [&self.weights.table, &self.duals, &self.held_out] {
            bytes.extend(floats::to_bytes(table));
        }
        bytes
    }

    /// With the bytes that follow its own. `None` if they were saved for other examples, or cut short.
    pub fn from_bytes<'a>(bytes: &'a [u8], corpus: &Corpus) -> Option<(Self, &'a [u8])> {
        let classes = corpus.labels.len();
        let row_bytes = classes * size_of::<f32>();
        let rest = bytes.strip_prefix(&stamp(corpus))?;
        let (table, rest) = rest.split_at_checked(corpus.vocabulary.len() * row_bytes)?;
        let (duals, rest) = rest.split_at_checked(corpus.embedded.len() * row_bytes)?;
        let (held_out, rest) = rest.split_at_checked(held_out_rows(corpus).len() * row_bytes)?;
        let fit = Self {
            weights: Weights { labels: classes, table: floats::from_bytes(table) },
            duals: floats::from_bytes(duals),
            held_out: floats::from_bytes(held_out),
        };
        Some((fit, rest))
    }
}

fn stamp(corpus: &Corpus) -> [u8; 8] {
    (corpus.fingerprint() ^ FORMAT).to_le_bytes()
}
