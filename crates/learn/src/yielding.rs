//! Examples that come with Baton give way where a shop has said otherwise.

use std::collections::BTreeMap;

use crate::example::{Example, Query};
use crate::likeness::{Likeness, highest};

const EMBEDDING_SHARE: f32 = 0.7;
/// How alike two texts are that ask the same: with embeddings, and by words alone.
const SAME_REQUEST: (f32, f32) = (0.5, 0.25);
/// A shipped example stays if this many of its own category are nearer to it.
const COMPANY: usize = 3;

/// For each of `shipped`, whether the shop's `own` examples give its request another label.
///
/// One confirmed ticket is not enough: it would clear the way for its own held-out prediction.
pub fn overruled(shipped: &[&Example], own: &[&Example]) -> Vec<bool> {
    if own.is_empty() || shipped.is_empty() {
        return vec![false; shipped.len()];
    }
    let texts: Vec<Query> = shipped.iter().chain(own).map(|&example| example.into()).collect();
    let likeness = Likeness::of(&texts, EMBEDDING_SHARE);
    let enough = if likeness.uses_embeddings() { SAME_REQUEST.0 } else { SAME_REQUEST.1 };
    let table = likeness.rows(0..shipped.len());
    let is_overruled = |(at, example): (usize, &&Example)| {
        let (to_shipped, to_own) = table.row(at).split_at(shipped.len());
        let alike = shipped.iter().zip(to_shipped).filter(|(other, _)| other.label == example.label);
        let alike: Vec<f32> = alike.map(|(_, &likeness)| likeness).collect();
        let bar = highest(&alike, COMPANY + 1).get(COMPANY).map_or(enough, |&third| alike[third].max(enough));
        let mut votes = BTreeMap::<&str, usize>::new();
        for (other, _) in own.iter().zip(to_own).filter(|&(other, &near)| near > bar && other.label != example.label) {
            *votes.entry(&other.label).or_default() += if other.confirmed { 1 } else { 2 };
        }
        votes.values().any(|&votes| votes >= 2)
    };
    shipped.iter().enumerate().map(is_overruled).collect()
}
