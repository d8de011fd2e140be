//! Finds the words of a text that spoke for a category.

use std::ops::Range;

use crate::ngrams::{Vocabulary, Weights, each_gram};
use crate::stop_words::is_filler;
use crate::text::{Words, is_unspaced};

const MAX_SPANS: usize = 3;
/// A word counts as evidence when it has this share of the strongest word's contribution.
const STRONG: f32 = 0.5;

/// Byte ranges in text order. Strong words that stand side by side make one range.
pub(crate) fn spans(text: &str, label: usize, vocabulary: &Vocabulary, weights: &Weights) -> Vec<Range<usize>> {
    let words = Words::of(text);
    let WordWeights { contributions, pair_idfs } = weigh(&words, label, vocabulary, weights);
    let strong = strong_words(&contributions, &pair_idfs);
    let mut spans: Vec<(Range<usize>, f32)> = Vec::new();
    for (at, word) in words.words.iter().enumerate().filter(|&(at, _)| strong[at]) {
        match spans.last_mut() {
            Some((span, total)) if matches!(text.get(span.end..word.bytes.start), None | Some("" | " ")) => {
                span.end = word.bytes.end;
                *total += contributions[at];
            }
            _ => spans.push((word.bytes.clone(), contributions[at])),
        }
    }
    spans.sort_by(|a, b| b.1.total_cmp(&a.1));
    spans.truncate(MAX_SPANS);
    spans.sort_by_key(|(span, _)| span.start);
    spans.into_iter().map(|(span, _)| span).collect()
}

fn strong_words(contributions: &[f32], pair_idfs: &[Option<f32>]) -> Vec<bool> {
    let floor = contributions.iter().copied().fold(f32::EPSILON, f32::max) * STRONG;
    let mut strong = vec![false; contributions.len()];
    for at in (0..contributions.len()).filter(|&at| contributions[at] >= floor) {
        strong[at] = true;
        // A Han character alone is seldom a word, so it takes along the neighbour that it most often stands with.
        let pairs = (at.saturating_sub(1)..=at).filter_map(|first| Some((first, pair_idfs[first]?)));
        if let Some((first, _)) = pairs.min_by(|a, b| a.1.total_cmp(&b.1)) {
            strong[first..first + 2].fill(true);
        }
    }
    strong
}

/// Whether they are two Han characters with nothing between them.
fn is_han_pair(words: &Words, covered: Range<usize>) -> bool {
    let [one, next] = &words.words[covered] else { return false };
    one.bytes.end == next.bytes.start && [one, next].iter().all(|word| is_unspaced(words.letters_of(word)[0]))
}

/// A value for each word of a text.
struct WordWeights {
    /// How much more it adds to the label than to the average category.
    contributions: Vec<f32>,
    /// The inverse document frequency of the known Han pair that it begins.
    pair_idfs: Vec<Option<f32>>,
}

fn weigh(words: &Words, label: usize, vocabulary: &Vocabulary, weights: &Weights) -> WordWeights {
    let mut contributions = vec![0.0; words.words.len()];
    let mut pair_idfs = vec![None; words.words.len()];
    each_gram(words, |gram, covered| {
        let Some((feature, idf)) = vocabulary.feature(gram) else { return };
        if is_han_pair(words, covered.clone()) {
            pair_idfs[covered.start] = Some(idf);
        }
        let row = weights.of(feature);
        let lead = row[label] - row.iter().sum::<f32>() / row.len() as f32;
        let share = idf * lead / covered.len() as f32;
        contributions[covered].iter_mut().for_each(|contribution| *contribution += share);
    });
    for (contribution, word) in contributions.iter_mut().zip(&words.words) {
        let letters = String::from_iter(words.letters_of(word));
        if !letters.contains(char::is_alphabetic) || is_filler(&letters) {
            *contribution = 0.0;
        }
    }
    WordWeights { contributions, pair_idfs }
}
