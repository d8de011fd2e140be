//! Kernel ridge regression on n-grams and embeddings together, with exact leave-one-out scores.

use faer::dyn_stack::{MemBuffer, MemStack};
use faer::linalg::cholesky::llt::factor::{cholesky_in_place, cholesky_in_place_scratch};
use faer::linalg::matmul::matmul;
use faer::linalg::triangular_solve::{solve_lower_triangular_in_place, solve_upper_triangular_in_place};
use faer::{Accum, Mat, MatMut, MatRef, Par};
use rayon::prelude::*;

use crate::ngrams::Sparse;
use crate::vector_math::{exp, map_in_place};

/// The kernel is `NGRAM_WEIGHT * n-gram cosine + closeness(embedding cosine)`.
pub(crate) const NGRAM_WEIGHT: f32 = 0.25;
const SHARPNESS: f32 = 2.0;
/// Clean labels want little smoothing and noisy ones much. A sample decides.
const RIDGES: [f32; 3] = [0.1, 0.5, 2.0];
const RIDGE_SAMPLE: usize = 1_200;
const BLOCK: usize = 240;
/// A feature in over a sixth of the texts costs less in a matrix product than in an inverted index.
const DENSE_SHARE: usize = 6;
const MAX_DENSE_FEATURES: usize = 2_048;

#[inline(always)]
pub(crate) fn closeness(cosine: f32) -> f32 {
    exp(SHARPNESS * (cosine - 1.0))
}

#[derive(Clone, Copy)]
pub(crate) struct Point<'a> {
    pub ngrams: &'a Sparse,
    pub embedding: &'a [f32],
    pub label: usize,
}

/// Both tables have a row for each point and a number for each class.
pub(crate) struct Solution {
    pub duals: Vec<f32>,
    pub held_out: Vec<f32>,
}

/// `None` if the embeddings are not finite unit vectors.
pub(crate) fn fit(points: &[Point], features: usize, classes: usize) -> Option<Solution> {
    let stride = points.len().div_ceil(RIDGE_SAMPLE).max(1);
    let sample: Vec<Point> = points.iter().step_by(stride).copied().collect();
    let kernel = kernel_matrix(&sample, features);
    let trials = RIDGES.into_iter().filter_map(|ridge| {
        let solution = solve(kernel.clone(), &sample, classes, ridge)?;
        let error = squared_error(&solution.held_out, &sample, classes);
        Some((error, ridge, solution))
    });
    let (_, ridge, solution) = trials.min_by(|a, b| a.0.total_cmp(&b.0))?;
    if sample.len() == points.len() {
        return Some(solution);
    }
    solve(kernel_matrix(points, features), points, classes, ridge)
}

fn target(point: &Point, class: usize) -> f32 {
    f32::from(point.label == class)
}

fn squared_error(scores: &[f32], points: &[Point], classes: usize) -> f32 {
    scores.iter().enumerate().map(|(at, score)| (score - target(&points[at / classes], at % classes)).powi(2)).sum()
}

/// Column-major. Only the lower triangle is filled, so the rest never becomes resident memory.
pub(crate) fn kernel_matrix(points: &[Point], features: usize) -> Vec<f32> {
    let n = points.len();
    let mut postings: Vec<Vec<(u32, f32)>> = vec![Vec::new(); features];
    for (point, at) in points.iter().zip(0..) {
        point.ngrams.iter().for_each(|&(feature, value)| postings[feature as usize].push((at, value)));
    }
    let frequent = postings.iter_mut().filter(|list| list.len() * DENSE_SHARE > n).take(MAX_DENSE_FEATURES);
    let frequent: Vec<_> = frequent.map(std::mem::take).collect();
    let mut dense = Mat::<f32>::zeros(n, frequent.len());
    for (column, list) in frequent.into_iter().enumerate() {
        list.into_iter().for_each(|(at, value)| dense[(at as usize, column)] = value);
    }
    let width = points.first().map_or(0, |point| point.embedding.len());
    let embeddings = Mat::from_fn(n, width, |at, dimension| points[at].embedding[dimension]);

    let mut kernel = vec![0.0; n * n];
    kernel.par_chunks_mut((n * BLOCK).max(1)).enumerate().for_each(|(block, columns)| {
        let first = block * BLOCK;
        add_products(columns, embeddings.as_ref(), first, 1.0);
        for (column, at) in columns.chunks_mut(n).zip(first..) {
            map_in_place(&mut column[at..], closeness);
            for &(feature, value) in points[at].ngrams {
                let later = postings[feature as usize].iter().rev().take_while(|(other, _)| *other as usize >= at);
                later.for_each(|&(other, its)| column[other as usize] += NGRAM_WEIGHT * value * its);
            }
        }
        add_products(columns, dense.as_ref(), first, NGRAM_WEIGHT);
    });
    kernel
}

/// Adds the dot products of `rows` to the kernel's columns from `first` on, from the diagonal down.
fn add_products(columns: &mut [f32], rows: MatRef<f32>, first: usize, scale: f32) {
    let (n, count) = (rows.nrows(), columns.len() / rows.nrows());
    let below = MatMut::from_column_major_slice_mut(columns, n, count).subrows_mut(first, n - first);
    matmul(below, Accum::Add, rows.subrows(first, n - first), rows.subrows(first, count).transpose(), scale, Par::Seq);
}

fn solve(kernel: Vec<f32>, points: &[Point], classes: usize, ridge: f32) -> Option<Solution> {
    let targets = points.iter().flat_map(|point| (0..classes).map(|class| target(point, class)));
    Some(Factored::new(kernel, points.len(), |_| ridge)?.solve(&Vec::from_iter(targets), classes))
}

/// A kernel matrix that is ready to be solved for any targets.
pub(crate) struct Factored {
    lower: Vec<f32>,
    leverage: Vec<f32>,
}

impl Factored {
    /// `ridge` gives each point's smoothing.
    pub fn new(mut kernel: Vec<f32>, n: usize, ridge: impl Fn(usize) -> f32) -> Option<Self> {
        kernel.iter_mut().step_by(n + 1).enumerate().for_each(|(at, diagonal)| *diagonal += ridge(at));
        let mut memory = MemBuffer::new(cholesky_in_place_scratch::<f32>(n, Par::rayon(0), Default::default()));
        let matrix = MatMut::from_column_major_slice_mut(&mut kernel, n, n);
        cholesky_in_place(matrix, Default::default(), Par::rayon(0), MemStack::new(&mut memory), Default::default())
            .ok()?;
        Some(Self { leverage: inverse_diagonal(MatRef::from_column_major_slice(&kernel, n, n)), lower: kernel })
    }

    /// `targets` has a row for each point.
    pub fn solve(&self, targets: &[f32], classes: usize) -> Solution {
        let n = self.leverage.len();
        let factor = MatRef::from_column_major_slice(&self.lower, n, n);
        let mut duals = Mat::from_fn(n, classes, |at, class| targets[at * classes + class]);
        solve_lower_triangular_in_place(factor, duals.as_mut(), Par::Seq);
        solve_upper_triangular_in_place(factor.transpose(), duals.as_mut(), Par::Seq);
        let cells = (0..n).flat_map(|at| (0..classes).map(move |class| (at, class)));
        let held_out = |(at, class)| targets[at * classes + class] - duals[(at, class)] / self.leverage[at];
        Solution { duals: cells.clone().map(|cell| duals[cell]).collect(), held_out: cells.map(held_out).collect() }
    }
}

/// The diagonal of the inverse of `factor * factorᵀ`, a block of columns at a time.
fn inverse_diagonal(factor: MatRef<f32>) -> Vec<f32> {
    let n = factor.nrows();
    let mut diagonal = vec![0.0; n];
    diagonal.par_chunks_mut(BLOCK).enumerate().for_each(|(block, part)| {
        let first = block * BLOCK;
        let mut columns = Mat::<f32>::identity(n - first, part.len());
        solve_lower_triangular_in_place(factor.get(first.., first..), columns.as_mut(), Par::Seq);
        for (at, value) in part.iter_mut().enumerate() {
            *value = crate::dot(columns.col_as_slice(at), columns.col_as_slice(at));
        }
    });
    diagonal
}
