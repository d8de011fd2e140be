//! The on-device classifier: what it learns from, keeping it current, and what it says about a text.

mod assess;
mod cache;
mod training;
mod training_set;

pub use assess::{Assessment, OnDevice, SimilarTicket};
pub use cache::{classifier, classifier_without};
pub(crate) use cache::{forget_trained, retrain};
pub(crate) use training_set::teach_the_same;
