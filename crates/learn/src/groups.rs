//! Sorts unlabelled tickets into groups that ask the same, from which a shop can make its categories.

use rayon::prelude::*;

use crate::example::Query;
use crate::likeness::{Likeness, Table, highest};

/// Grouping needs memory by the square of its texts.
pub const MAX_GROUPED: usize = 3_000;
const EMBEDDING_SHARE: f32 = 0.6;
/// Each text stands for this many around it, which evens out its own turns of phrase.
const NEIGHBOURHOOD: usize = 10;

/// How many groups to begin with. Tickets have no natural number of them, and two are easier merged than one split.
pub fn usual_group_count(texts: usize) -> usize {
    ((1.3 * (texts as f64).sqrt()).round() as usize).min(texts / NEIGHBOURHOOD).max(2)
}

/// Ward's clustering into `count` groups of indices. Related groups stand together, and typical members first.
pub fn groups(texts: &[Query], count: usize) -> Vec<Vec<usize>> {
    let n = texts.len();
    let table = Likeness::of(texts, EMBEDDING_SHARE).rows(0..n);
    let reach = (n / count.max(1) / 2).clamp(1, NEIGHBOURHOOD);
    cut(distances(&table, reach), n, count).into_iter().map(|members| table.by_centrality(members)).collect()
}

/// Of `n` things, whose `distances` are the upper triangle by rows.
pub(crate) fn cut(mut distances: Vec<f32>, n: usize, count: usize) -> Vec<Vec<usize>> {
    let steps = kodama::linkage(&mut distances, n, kodama::Method::Ward);
    let mut members: Vec<Vec<usize>> = (0..n).map(|at| vec![at]).collect();
    let mut tops = Vec::from_iter(n.checked_sub(1).map(|joins| n - 1 + joins));
    let joins = n.saturating_sub(count.max(1));
    for step in &steps.steps()[..joins] {
        let joined = [step.cluster1, step.cluster2].map(|part| std::mem::take(&mut members[part]));
        members.push(joined.concat());
    }
    let mut groups = Vec::new();
    while let Some(cluster) = tops.pop() {
        match members.get_mut(cluster) {
            Some(members) => groups.push(std::mem::take(members)),
            None => {
                let mut parts = [steps[cluster - n].cluster1, steps[cluster - n].cluster2];
                parts.sort_by_key(|&part| steps.cluster_size(part));
                tops.extend(parts);
            }
        }
    }
    groups
}

/// Between the neighbourhoods of each two texts, as the upper triangle by rows.
fn distances(table: &Table, reach: usize) -> Vec<f32> {
    let n = table.width;
    let near: Vec<Vec<usize>> = (0..n).into_par_iter().map(|at| highest(table.row(at), reach)).collect();
    let between = |from: &[f32], to: usize| near[to].iter().map(|&at| from[at]).sum::<f32>() / near[to].len() as f32;
    let length = |at: usize| between(&table.mean_of_rows(&near[at]), at).max(f32::EPSILON).sqrt();
    let lengths: Vec<f32> = (0..n).into_par_iter().map(length).collect();
    let row = |at: usize| {
        let from = table.mean_of_rows(&near[at]);
        let cosine = |to: usize| between(&from, to) / (lengths[at] * lengths[to]);
        Vec::from_iter((at + 1..n).map(|to| (2.0 - 2.0 * cosine(to)).max(0.0).sqrt()))
    };
    (0..n).into_par_iter().flat_map_iter(row).collect()
}
