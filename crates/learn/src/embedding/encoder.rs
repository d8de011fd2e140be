//! The BERT forward pass. Activations hold one row for each token.

use std::convert::identity;
use std::path::Path;

use rten_gemm::GemmError;

use super::linear::{Input, Linear};
use super::tensors::TensorFile;
use super::{DIMENSIONS, ModelError, WINDOW_TOKENS};
use crate::vector_math::{add_scaled, dot, exp, gelu};

const LAYERS: usize = 12;
const HEADS: usize = 12;
const HEAD_SIZE: usize = DIMENSIONS / HEADS;
const INNER_SIZE: usize = 1536;

type Head = [f32; HEAD_SIZE];

struct LayerNorm {
    weight: Vec<f32>,
    bias: Vec<f32>,
}

impl LayerNorm {
    fn load(file: &TensorFile, name: &str) -> Result<Self, ModelError> {
        let part = |part: &str| file.rows(&format!("{name}.LayerNorm.{part}"), 0, 1, DIMENSIONS);
        Ok(Self { weight: part("weight")?, bias: part("bias")? })
    }

    fn apply(&self, states: &mut [f32]) {
        for row in states.chunks_mut(DIMENSIONS) {
            let mean = dot(row, &[1.0; DIMENSIONS]) / DIMENSIONS as f32;
            row.iter_mut().for_each(|value| *value -= mean);
            let variance = dot(row, row) / DIMENSIONS as f32;
            let scale = (variance + 1e-12).sqrt().recip();
            for ((value, weight), bias) in row.iter_mut().zip(&self.weight).zip(&self.bias) {
                *value = *value * scale * weight + bias;
            }
        }
    }
}

/// Buffers that all layers of a batch reuse.
#[derive(Default)]
struct Scratch {
    input: Input,
    queries: Vec<f32>,
    keys: Vec<f32>,
    values: Vec<f32>,
    inner: Vec<f32>,
}

impl Scratch {
    /// Each token looks at the tokens of its own window. The result replaces its query.
    #[inline(always)]
    fn attend(&mut self, windows: &[&[u32]]) {
        let queries = self.queries.as_chunks_mut::<HEAD_SIZE>().0;
        let keys = self.keys.as_chunks::<HEAD_SIZE>().0;
        let values = self.values.as_chunks::<HEAD_SIZE>().0;
        let mut start = 0;
        for window in windows {
            let slots = start..start + window.len() * HEADS;
            for slot in slots.clone() {
                let of_head = start + slot % HEADS..slots.end;
                queries[slot] = mix(&queries[slot], &keys[of_head.clone()], &values[of_head]);
            }
            start = slots.end;
        }
    }
}

/// Averages one head's values, which are every twelfth, by the softmax of how well their keys fit the query.
#[inline(always)]
fn mix(query: &Head, keys: &[Head], values: &[Head]) -> Head {
    let mut weights = [0.0; WINDOW_TOKENS + 2];
    let mut top = f32::MIN;
    for (weight, token) in weights.iter_mut().zip(keys.chunks(HEADS)) {
        *weight = dot(query, &token[0]) * (HEAD_SIZE as f32).sqrt().recip();
        top = top.max(*weight);
    }
    for weight in &mut weights[..keys.len().div_ceil(HEADS).next_multiple_of(8)] {
        *weight = exp((*weight - top).min(0.0));
    }
    let mut mixed = [0.0; HEAD_SIZE];
    let mut total = 0.0;
    for (&weight, token) in weights.iter().zip(values.chunks(HEADS)) {
        add_scaled(&mut mixed, &token[0], weight);
        total += weight;
    }
    for value in &mut mixed {
        *value /= total;
    }
    mixed
}

struct Layer {
    query: Linear,
    key: Linear,
    value: Linear,
    merge: Linear,
    attention_norm: LayerNorm,
    expand: Linear,
    contract: Linear,
    output_norm: LayerNorm,
}

impl Layer {
    fn load(file: &TensorFile, index: usize) -> Result<Self, ModelError> {
        let name = |part: &str| format!("encoder.layer.{index}.{part}");
        let square = |part: &str| Linear::load(file, &name(part), DIMENSIONS, DIMENSIONS);
        Ok(Self {
            query: square("attention.self.query")?,
            key: square("attention.self.key")?,
            value: square("attention.self.value")?,
            merge: square("attention.output.dense")?,
            attention_norm: LayerNorm::load(file, &name("attention.output"))?,
            expand: Linear::load(file, &name("intermediate.dense"), DIMENSIONS, INNER_SIZE)?,
            contract: Linear::load(file, &name("output.dense"), INNER_SIZE, DIMENSIONS)?,
            output_norm: LayerNorm::load(file, &name("output"))?,
        })
    }

    fn apply(&self, states: &mut [f32], windows: &[&[u32]], scratch: &mut Scratch) -> Result<(), GemmError> {
        scratch.input.set(states, DIMENSIONS);
        self.query.write(&mut scratch.input, &mut scratch.queries, identity)?;
        self.key.write(&mut scratch.input, &mut scratch.keys, identity)?;
        self.value.write(&mut scratch.input, &mut scratch.values, identity)?;
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || scratch.attend(windows),
        );
        scratch.input.set(&scratch.queries, DIMENSIONS);
        self.merge.add(&mut scratch.input, states)?;
        self.attention_norm.apply(states);
        scratch.input.set(states, DIMENSIONS);
        self.expand.write(&mut scratch.input, &mut scratch.inner, gelu)?;
        scratch.input.set(&scratch.inner, INNER_SIZE);
        self.contract.add(&mut scratch.input, states)?;
        self.output_norm.apply(states);
        Ok(())
    }
}

pub(super) struct Encoder {
    file: TensorFile,
    /// Each position's embedding plus that of the only token type in use.
    positions: Vec<f32>,
    norm: LayerNorm,
    layers: Vec<Layer>,
}

impl Encoder {
    pub fn load(path: &Path) -> Result<Self, ModelError> {
        let file = TensorFile::open(path)?;
        let mut positions = file.rows("embeddings.position_embeddings.weight", 0, WINDOW_TOKENS + 2, DIMENSIONS)?;
        let token_type = file.rows("embeddings.token_type_embeddings.weight", 0, 1, DIMENSIONS)?;
        positions.chunks_mut(DIMENSIONS).for_each(|row| add_scaled(row, &token_type, 1.0));
        let layers = (0..LAYERS).map(|index| Layer::load(&file, index)).collect::<Result<_, _>>()?;
        Ok(Self { positions, norm: LayerNorm::load(&file, "embeddings")?, layers, file })
    }

    /// One row for each window: the sum of its tokens' final states.
    pub fn token_sums(&self, windows: &[&[u32]]) -> Result<Vec<f32>, ModelError> {
        let mut states = Vec::new();
        for window in windows {
            for (&token, position) in window.iter().zip(self.positions.chunks(DIMENSIONS)) {
                let mut row = self.file.rows("embeddings.word_embeddings.weight", token as usize, 1, DIMENSIONS)?;
                add_scaled(&mut row, position, 1.0);
                states.extend(row);
            }
        }
        self.norm.apply(&mut states);
        let mut scratch = Scratch::default();
        for layer in &self.layers {
            layer.apply(&mut states, windows, &mut scratch).map_err(|error| self.file.unusable(error))?;
        }

        let mut sums = vec![0.0; windows.len() * DIMENSIONS];
        let mut rows = states.chunks(DIMENSIONS);
        for (sum, window) in sums.chunks_mut(DIMENSIONS).zip(windows) {
            for row in rows.by_ref().take(window.len()) {
                add_scaled(sum, row, 1.0);
            }
        }
        Ok(sums)
    }
}
