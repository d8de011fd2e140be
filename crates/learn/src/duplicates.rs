//! Finds messages that say nearly the same thing in nearly the same words.

use std::collections::BTreeSet;

use crate::ngrams::word_grams;
use crate::request::request;

/// The share of their words and word pairs that two near-duplicates have in common.
const ALIKE: f32 = 0.6;

/// A text's distinct words and word pairs, with numbers set aside.
pub(crate) struct Wording(Vec<u64>);

impl Wording {
    pub fn of(text: &str) -> Self {
        Self(word_grams(&request(text)))
    }

    /// Dice's coefficient, if the two are near-duplicates.
    pub fn likeness(&self, other: &Self) -> Option<f32> {
        let shared = self.0.iter().filter(|gram| other.0.binary_search(gram).is_ok()).count();
        self.likeness_given(other, shared)
    }

    fn likeness_given(&self, other: &Self, shared: usize) -> Option<f32> {
        let total = (self.0.len() + other.0.len()).max(1);
        let dice = 2.0 * shared as f32 / total as f32;
        (dice >= ALIKE).then_some(dice)
    }
}

/// Groups of at least `min_size` near-duplicates, largest first. Each is indices into `texts`, in order.
///
/// Every member resembles its group's first text, so a chain of small changes cannot join unlike ones.
pub fn near_duplicates<T: AsRef<str>>(texts: &[T], min_size: usize) -> Vec<Vec<usize>> {
    let mut groups: Vec<(Wording, Vec<usize>)> = Vec::new();
    // Most grams are in one group, so a list for each would be mostly overhead.
    let mut grams_of_groups: BTreeSet<(u64, usize)> = BTreeSet::new();
    for (at, text) in texts.iter().enumerate() {
        let wording = Wording::of(text.as_ref());
        let mut shared = vec![0; groups.len()];
        for &gram in &wording.0 {
            for &(_, group) in grams_of_groups.range((gram, 0)..(gram, usize::MAX)) {
                shared[group] += 1;
            }
        }
        let alike = (0..groups.len())
            .filter_map(|group| Some((group, wording.likeness_given(&groups[group].0, shared[group])?)));
        if let Some((group, _)) = alike.max_by(|a, b| a.1.total_cmp(&b.1)) {
            groups[group].1.push(at);
        } else {
            grams_of_groups.extend(wording.0.iter().map(|&gram| (gram, groups.len())));
            groups.push((wording, vec![at]));
        }
    }
    let mut groups: Vec<Vec<usize>> = groups.into_iter().map(|(_, members)| members).collect();
    groups.retain(|members| members.len() >= min_size);
    groups.sort_by_key(|members| std::cmp::Reverse(members.len()));
    groups
}
