//! Sentence embeddings from `paraphrase-multilingual-MiniLM-L12-v2`, computed in this process.

mod encoder;
mod linear;
mod tensors;
mod tokenizer;

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::vector_math::{add_scaled, dot};
use encoder::Encoder;
use tokenizer::Tokenizer;

/// The length of an embedding.
pub const DIMENSIONS: usize = 384;
/// The model was trained on 128 tokens, two of which mark the ends.
const WINDOW_TOKENS: usize = 126;
const MAX_WINDOWS: usize = 4;
/// Enough rows to keep the matrix kernels busy, few enough to stay in the cache.
const BATCH_TOKENS: usize = 768;

/// A model file that is missing, unreadable or not what it should be.
#[derive(Debug, thiserror::Error)]
#[error("cannot use {}: {reason}", path.display())]
pub struct ModelError {
    pub path: PathBuf,
    pub reason: String,
}

impl ModelError {
    fn new(path: &Path, reason: impl ToString) -> Self {
        Self { path: path.to_owned(), reason: reason.to_string() }
    }
}

/// The loaded model, about 45 MB. Its vocabulary table stays on disk. Share it behind an `Arc`.
pub struct Embedder {
    tokenizer: Tokenizer,
    encoder: Encoder,
}

impl Embedder {
    /// Reads `tokenizer.json` and `model.safetensors` from `folder`.
    pub fn load(folder: &Path) -> Result<Self, ModelError> {
        let tokenizer = Tokenizer::load(&folder.join("tokenizer.json"))?;
        Ok(Self { tokenizer, encoder: Encoder::load(&folder.join("model.safetensors"))? })
    }

    /// The vocabulary ids of the text's pieces, without the end marks.
    pub fn tokens(&self, text: &str) -> Vec<u32> {
        self.tokenizer.encode(text)
    }

    /// One unit vector for each text, so that [`dot`] is the cosine. Blocks, and uses every core.
    ///
    /// A long text is read in windows, its first three and its last, and their tokens are averaged together.
    pub fn embed<T: AsRef<str> + Sync>(&self, texts: &[T]) -> Result<Vec<Vec<f32>>, ModelError> {
        let windows_of_texts: Vec<Vec<Vec<u32>>> = texts.par_iter().map(|text| self.windows(text.as_ref())).collect();
        let batches = batches(&Vec::from_iter(windows_of_texts.iter().flatten().map(Vec::as_slice)));
        let sums: Vec<Vec<f32>> =
            batches.par_iter().map(|batch| self.encoder.token_sums(batch)).collect::<Result<_, _>>()?;
        let mut window_sums = sums.iter().flat_map(|batch| batch.chunks(DIMENSIONS));
        let mut vectors = vec![vec![0.0; DIMENSIONS]; texts.len()];
        for (vector, windows) in vectors.iter_mut().zip(&windows_of_texts) {
            for sum in window_sums.by_ref().take(windows.len()) {
                add_scaled(vector, sum, 1.0);
            }
        }
        for vector in &mut vectors {
            let length = dot(vector, vector).sqrt().max(f32::MIN_POSITIVE);
            vector.iter_mut().for_each(|value| *value /= length);
        }
        Ok(vectors)
    }

    fn windows(&self, text: &str) -> Vec<Vec<u32>> {
        let mut tokens: Vec<u32> =
            crate::text::ends(text).into_iter().flat_map(|part| self.tokens(&text[part])).collect();
        if tokens.len() > MAX_WINDOWS * WINDOW_TOKENS {
            tokens.drain((MAX_WINDOWS - 1) * WINDOW_TOKENS..tokens.len() - WINDOW_TOKENS);
        }
        if tokens.is_empty() {
            return vec![tokenizer::with_end_marks(&[])];
        }
        let window_count = tokens.len().div_ceil(WINDOW_TOKENS);
        let even_size = tokens.len().div_ceil(window_count);
        tokens.chunks(even_size).map(tokenizer::with_end_marks).collect()
    }
}

/// Windows are laid end to end, so no work goes into padding. Even a few are shared among the cores.
fn batches<'w>(windows: &[&'w [u32]]) -> Vec<Vec<&'w [u32]>> {
    let tokens: usize = windows.iter().map(|window| window.len()).sum();
    let size = tokens.div_ceil(rayon::current_num_threads()).min(BATCH_TOKENS);
    let mut batches: Vec<Vec<&[u32]>> = Vec::new();
    let mut room = 0_usize;
    for &window in windows {
        match batches.last_mut() {
            Some(batch) if window.len() / 2 < room => batch.push(window),
            _ => {
                batches.push(vec![window]);
                room = size;
            }
        }
        room = room.saturating_sub(window.len());
    }
    batches
}
