//! Features, embeddings, the classifier, calibration and statistics.

mod calibration;
mod classifier;
mod corpus;
mod duplicates;
mod embedding;
mod evidence;
mod example;
mod fit;
pub mod floats;
mod ngrams;
pub mod priority;
mod released;
mod retrieval;
mod ridge;
pub mod stats;
mod svm;
mod text;
mod vector_math;

pub use calibration::{Calibration, CategoryFigures, HeldOut, OperatingPoint, Verdict};
pub use classifier::{Classifier, Neighbour, Prediction};
pub use corpus::MAX_EMBEDDED_EXAMPLES;
pub use duplicates::near_duplicates;
pub use embedding::{DIMENSIONS, Embedder, ModelError};
pub use example::{Example, Query};
#[allow(deprecated)]
pub use released::PassageIndex;
pub use retrieval::ChunkIndex;
pub use text::{normalise, without_numbers};
pub use vector_math::dot;
