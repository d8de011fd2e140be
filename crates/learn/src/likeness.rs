//! How alike the texts of one set are, by their words and, where every one has an embedding, by their meaning.

use std::ops::Range;

use faer::linalg::matmul::matmul;
use faer::{Accum, Mat, MatMut, Par};
use rayon::prelude::*;

use crate::example::Query;
use crate::ngrams::{Sparse, Vocabulary};
use crate::request::request;

const BLOCK: usize = 64;

pub(crate) struct Likeness {
    ngrams: Vec<Sparse>,
    /// For each feature, the texts that have it.
    postings: Vec<Vec<(u32, f32)>>,
    /// A column for each text, or no rows.
    embeddings: Mat<f32>,
    embedding_share: f32,
}

impl Likeness {
    pub fn of(texts: &[Query], embedding_share: f32) -> Self {
        let requests: Vec<_> = texts.par_iter().map(|query| request(query.text)).collect();
        let requests: Vec<&str> = requests.iter().map(AsRef::as_ref).collect();
        let vocabulary = Vocabulary::of(requests.iter().copied());
        let ngrams = vocabulary.vectors(&requests);
        let mut postings = vec![Vec::new(); vocabulary.len()];
        for (row, at) in ngrams.iter().zip(0..) {
            row.iter().for_each(|&(feature, value)| postings[feature as usize].push((at, value)));
        }
        let vectors: Vec<&[f32]> = texts.iter().map(|query| query.vector.unwrap_or_default()).collect();
        let width = vectors.iter().map(|vector| vector.len()).min().unwrap_or_default();
        let embeddings = Mat::from_fn(width, texts.len(), |dimension, at| vectors[at][dimension]);
        Self { ngrams, postings, embeddings, embedding_share: if width == 0 { 0.0 } else { embedding_share } }
    }

    /// Takes away what all of the embeddings have in common, such as being a shop's mail.
    pub fn centred(mut self) -> Self {
        let count = self.embeddings.ncols();
        let mean: Vec<f32> = self.embeddings.row_iter().map(|row| row.sum() / count as f32).collect();
        for at in 0..count {
            let column = self.embeddings.col_as_slice_mut(at);
            column.iter_mut().zip(&mean).for_each(|(value, mean)| *value -= mean);
            let length = crate::dot(column, column).sqrt().max(f32::EPSILON);
            column.iter_mut().for_each(|value| *value /= length);
        }
        self
    }

    pub fn uses_embeddings(&self) -> bool {
        self.embedding_share > 0.0
    }

    /// For each of these texts, its likeness to every text.
    pub fn rows(&self, texts: Range<usize>) -> Table {
        let width = self.ngrams.len();
        let mut cells = vec![0.0; texts.len() * width];
        cells.par_chunks_mut((width * BLOCK).max(1)).enumerate().for_each(|(block, rows)| {
            let (first, count) = (texts.start + block * BLOCK, rows.len() / width);
            let target = MatMut::from_column_major_slice_mut(rows, width, count);
            let own = self.embeddings.subcols(first, count);
            matmul(target, Accum::Add, self.embeddings.transpose(), own, self.embedding_share, Par::Seq);
            for (row, ngrams) in rows.chunks_mut(width).zip(&self.ngrams[first..]) {
                for &(feature, value) in ngrams {
                    let scale = (1.0 - self.embedding_share) * value;
                    self.postings[feature as usize].iter().for_each(|&(other, its)| row[other as usize] += scale * its);
                }
            }
        });
        Table { cells, width }
    }
}

pub(crate) struct Table {
    pub cells: Vec<f32>,
    pub width: usize,
}

impl Table {
    pub fn row(&self, at: usize) -> &[f32] {
        &self.cells[at * self.width..][..self.width]
    }

    pub fn mean_of_rows(&self, rows: &[usize]) -> Vec<f32> {
        let mut mean = vec![0.0; self.width];
        rows.iter().for_each(|&at| crate::vector_math::add_scaled(&mut mean, self.row(at), 1.0 / rows.len() as f32));
        mean
    }

    /// `members`, the one that is most like the others first.
    pub fn by_centrality(&self, mut members: Vec<usize>) -> Vec<usize> {
        let mean = self.mean_of_rows(&members);
        members.sort_by(|&a, &b| mean[b].total_cmp(&mean[a]).then(a.cmp(&b)));
        members
    }
}

/// The indices of the `count` highest values, highest first.
pub(crate) fn highest(values: &[f32], count: usize) -> Vec<usize> {
    let falling = |a: &usize, b: &usize| values[*b].total_cmp(&values[*a]).then(a.cmp(b));
    let mut order: Vec<usize> = (0..values.len()).collect();
    if count < order.len() {
        order.select_nth_unstable_by(count, falling);
        order.truncate(count);
    }
    order.sort_unstable_by(falling);
    order
}
