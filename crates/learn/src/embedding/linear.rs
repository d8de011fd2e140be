//! The encoder's dense layers, with weights and inputs of one byte each.

use rten_gemm::{GemmError, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedAMatrix, PackedBMatrix};
use rten_tensor::NdTensorView;

use super::ModelError;
use super::tensors::TensorFile;

/// AVX2 adds two products in 16 bits, which a larger weight could overflow. Other processors keep to it too, so that
/// all give the same vectors.
const LARGEST_WEIGHT: f32 = 64.0;

type Multiplier = GemmExecutor<u8, i8, i32>;

/// A layer's input, with a scale for each token, so that no text's vector depends on the others in its batch.
#[derive(Default)]
pub(super) struct Input {
    levels: Vec<u8>,
    /// The levels as the kernels read them, laid out once for all the layers and columns that take them.
    packed: Option<PackedAMatrix<u8>>,
    /// Each token's lowest value, and the step between two of its levels.
    scales: Vec<(f32, f32)>,
    products: Vec<i32>,
}

impl Input {
    pub fn set(&mut self, values: &[f32], width: usize) {
        self.levels.resize(values.len(), 0);
        self.scales.clear();
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                for (row, levels) in values.chunks(width).zip(self.levels.chunks_mut(width)) {
                    let (lowest, highest) = range(row);
                    let step = ((highest - lowest) / 255.0).max(f32::MIN_POSITIVE);
                    let per_step = step.recip();
                    for (level, value) in levels.iter_mut().zip(row) {
                        *level = rounded((value - lowest) * per_step);
                    }
                    self.scales.push((lowest, step));
                }
            },
        );
        let levels = NdTensorView::from_data([self.scales.len(), width], &self.levels[..]);
        self.packed = Some(Multiplier::new().prepack_a(levels));
    }
}

/// The nearest whole number's low byte. Adding 1.5 * 2^23 leaves it in the low bits, and unlike `round` is vectorised.
#[inline(always)]
fn rounded(value: f32) -> u8 {
    (value + 12_582_912.0).to_bits() as u8
}

/// Of a row whose length is a multiple of 32.
#[inline(always)]
fn range(row: &[f32]) -> (f32, f32) {
    let (mut lows, mut highs) = ([f32::MAX; 32], [f32::MIN; 32]);
    for block in row.as_chunks::<32>().0 {
        for lane in 0..32 {
            lows[lane] = if block[lane] < lows[lane] { block[lane] } else { lows[lane] };
            highs[lane] = if block[lane] > highs[lane] { block[lane] } else { highs[lane] };
        }
    }
    (lows.into_iter().fold(f32::MAX, f32::min), highs.into_iter().fold(f32::MIN, f32::max))
}

pub(super) struct Linear {
    weights: PackedBMatrix<i8>,
    /// For each output: what one level of its weights is worth, the sum of its weights, and its bias.
    steps: Vec<f32>,
    sums: Vec<f32>,
    bias: Vec<f32>,
}

impl Linear {
    pub fn load(file: &TensorFile, name: &str, inputs: usize, outputs: usize) -> Result<Self, ModelError> {
        let exact = file.rows(&format!("{name}.weight"), 0, outputs, inputs)?;
        let (mut levels, mut steps, mut sums) = (Vec::with_capacity(exact.len()), Vec::new(), Vec::new());
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                for row in exact.chunks(inputs) {
                    let (lowest, highest) = range(row);
                    let step = (highest.max(-lowest) / LARGEST_WEIGHT).max(f32::MIN_POSITIVE);
                    let start = levels.len();
                    levels.extend(row.iter().map(|weight| rounded(weight / step).cast_signed()));
                    sums.push(step * levels[start..].iter().map(|&level| i32::from(level)).sum::<i32>() as f32);
                    steps.push(step);
                }
            },
        );
        let weights = Multiplier::new().prepack_b(NdTensorView::from_data([outputs, inputs], &levels[..]).transposed());
        Ok(Self { weights, steps, sums, bias: file.rows(&format!("{name}.bias"), 0, 1, outputs)? })
    }

    pub fn write(&self, input: &mut Input, output: &mut Vec<f32>, then: impl Fn(f32) -> f32) -> Result<(), GemmError> {
        output.resize(input.scales.len() * self.bias.len(), 0.0);
        self.apply(
            input,
            output,
            #[inline(always)]
            |_, result| then(result),
        )
    }

    /// The residual connection: the result is added to what `output` holds.
    pub fn add(&self, input: &mut Input, output: &mut [f32]) -> Result<(), GemmError> {
        self.apply(input, output, |held, result| held + result)
    }

    fn apply(&self, input: &mut Input, output: &mut [f32], merge: impl Fn(f32, f32) -> f32) -> Result<(), GemmError> {
        let Input { packed: Some(levels), scales, products, .. } = input else { return Ok(()) };
        if products.len() < output.len() {
            products.resize(output.len(), 0);
        }
        let products = &mut products[..output.len()];
        let (levels, weights) = (GemmInputA::Packed(levels), GemmInputB::Packed(&self.weights));
        Multiplier::new().gemm(products, levels, weights, GemmOptions::default())?;
        let width = self.bias.len();
        let (steps, sums, bias) = (&self.steps[..width], &self.sums[..width], &self.bias[..]);
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || {
                let rows = output.chunks_exact_mut(width).zip(products.chunks_exact(width));
                for ((row, products), &(lowest, step)) in rows.zip(&*scales) {
                    for at in 0..width {
                        row[at] = merge(row[at], products[at] as f32 * step * steps[at] + lowest * sums[at] + bias[at]);
                    }
                }
            },
        );
        Ok(())
    }
}
