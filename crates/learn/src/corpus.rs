//! The examples, prepared for training: labels numbered, texts vectorised, and repeated texts counted once.

use std::collections::{BTreeSet, HashMap};

use rayon::prelude::*;

use crate::example::Example;
use crate::ngrams::{Sparse, Vocabulary, mix};
use crate::request::request;
use crate::text::without_numbers;

/// Kernel ridge needs memory by the square of its examples, so it takes only the newest this many.
pub const MAX_EMBEDDED_EXAMPLES: usize = 10_000;

/// One distinct text.
pub(crate) struct Row {
    /// The newest example that has this text and its most frequent label.
    pub example: usize,
    pub label: usize,
    pub ngrams: Sparse,
    /// For each label that the team has given this text, the newest example and that label.
    pub confirmed: Vec<(usize, usize)>,
}

pub(crate) struct Corpus {
    pub examples: Vec<Example>,
    pub labels: Vec<String>,
    pub vocabulary: Vocabulary,
    pub rows: Vec<Row>,
    /// The rows whose embeddings are used.
    pub embedded: Vec<usize>,
}

impl Corpus {
    pub fn new(examples: Vec<Example>) -> Self {
        let labels: BTreeSet<&String> = examples.iter().map(|example| &example.label).collect();
        let labels: Vec<String> = labels.into_iter().cloned().collect();
        let label_of = |at: usize| labels.partition_point(|label| *label < examples[at].label);
        let mut rows: Vec<Row> =
            same_texts(&examples).into_iter().filter_map(|same| row(same, &examples, label_of)).collect();
        rows.sort_by_key(|row| row.example);

        let requests: Vec<_> = rows.par_iter().map(|row| request(&examples[row.example].text)).collect();
        let texts: Vec<&str> = requests.iter().map(AsRef::as_ref).collect();
        let vocabulary = Vocabulary::of(texts.iter().copied());
        for (row, ngrams) in rows.iter_mut().zip(vocabulary.vectors(&texts)) {
            row.ngrams = ngrams;
        }
        let embedded = newest_embedded(&rows, &examples);
        Self { examples, labels, vocabulary, rows, embedded }
    }

    pub fn embedding(&self, row: usize) -> &[f32] {
        self.examples[self.rows[row].example].vector.as_deref().unwrap_or_default()
    }

    /// How many distinct texts each label has.
    pub fn counts(&self) -> Vec<f32> {
        let mut counts = vec![0.0; self.labels.len()];
        self.rows.iter().for_each(|row| counts[row.label] += 1.0);
        counts
    }

    /// Changes whenever the training would.
    pub fn fingerprint(&self) -> u64 {
        let rows = self.rows.iter().flat_map(|row| {
            let ngrams =
                row.ngrams.iter().map(|&(feature, value)| u64::from(feature) << 32 | u64::from(value.to_bits()));
            ngrams.chain([row.label as u64, row.confirmed.len() as u64])
        });
        let embedded = self.embedded.iter().flat_map(|&row| {
            self.embedding(row).iter().take(2).map(|value| value.to_bits().into()).chain([row as u64])
        });
        rows.chain(embedded).fold(self.labels.len() as u64, mix)
    }
}

/// Texts that differ only in their numbers are one text: a copy in the training set would give a held-out one away.
fn same_texts(examples: &[Example]) -> Vec<Vec<usize>> {
    let mut groups: HashMap<String, Vec<usize>> = HashMap::new();
    for (at, example) in examples.iter().enumerate() {
        groups.entry(without_numbers(&request(&example.text))).or_default().push(at);
    }
    groups.into_values().collect()
}

/// Newest first. Embeddings of another width than the newest come from another model, and are left out.
fn newest_embedded(rows: &[Row], examples: &[Example]) -> Vec<usize> {
    let width_of = |at: usize| examples[rows[at].example].vector.as_ref().map(Vec::len);
    let newest_first = (0..rows.len()).rev();
    let Some(width) = newest_first.clone().find_map(width_of) else { return Vec::new() };
    newest_first.filter(|&at| width_of(at) == Some(width)).take(MAX_EMBEDDED_EXAMPLES).collect()
}

/// The team's own labels overrule a shipped one. Among them the majority wins, then the newest.
fn row(mut same: Vec<usize>, examples: &[Example], label_of: impl Fn(usize) -> usize) -> Option<Row> {
    let is_confirmed = same.iter().any(|&at| examples[at].confirmed);
    same.retain(|&at| examples[at].confirmed == is_confirmed);
    same.sort_by_key(|&at| (label_of(at), at));
    let by_label = same.chunk_by(|&a, &b| label_of(a) == label_of(b));
    // For each label, how many examples have it and the newest of them.
    let votes: Vec<(usize, usize)> = by_label.filter_map(|voters| Some((voters.len(), *voters.last()?))).collect();
    let &(_, example) = votes.iter().max()?;
    let newest_of_each = votes.iter().map(|&(_, newest)| (newest, label_of(newest)));
    let confirmed = if is_confirmed { newest_of_each.collect() } else { Vec::new() };
    Some(Row { example, label: label_of(example), ngrams: Sparse::new(), confirmed })
}
