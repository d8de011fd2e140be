//! Features, embeddings, the classifier, calibration and statistics.

mod balance;
mod calibration;
mod classifier;
mod corpus;
mod duplicates;
mod embedding;
mod evidence;
mod example;
mod fit;
pub mod floats;
mod groups;
mod guide;
mod keywords;
mod likeness;
mod ngrams;
pub mod priority;
mod probation;
mod released;
mod request;
mod retrieval;
mod ridge;
pub mod stats;
mod stop_words;
mod svm;
mod text;
mod topics;
mod vector_math;
mod yielding;

pub use calibration::{Calibration, CategoryFigures, HeldOut, OperatingPoint, Verdict};
pub use classifier::{Classifier, Neighbour, Prediction};
pub use corpus::MAX_EMBEDDED_EXAMPLES;
pub use duplicates::near_duplicates;
pub use embedding::{DIMENSIONS, Embedder, ModelError};
pub use example::{Example, Lessons, Query};
pub use groups::{MAX_GROUPED, groups, usual_group_count};
pub use guide::{MAX_GUIDED_EXAMPLES, UNLABELLED_RANGE};
pub use keywords::Keywords;
pub use probation::{Probation, Record};
#[allow(deprecated)]
pub use released::PassageIndex;
pub use request::{gist, request};
pub use retrieval::ChunkIndex;
pub use text::{normalise, without_numbers};
pub use topics::{Topic, new_topics};
pub use vector_math::dot;
pub use yielding::overruled;
