//! The on-device classifier: what it learns from, keeping it current, and what it says about a text.

mod assess;
mod cache;
mod saved;
mod training;
mod training_set;
pub(crate) mod unlabelled;

pub use assess::{Assessment, OnDevice, SimilarTicket};
pub(crate) use cache::{begin_learning, forget_trained, retrain, shown_classifier, take_in_tickets};
pub use cache::{classifier, classifier_without};
pub(crate) use training_set::{first_estimate, is_starter, teach_the_same};
