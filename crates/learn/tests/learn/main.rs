//! The learning crate through its public interface.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod calibration;
mod classifier;
mod duplicates;
mod embedding;
mod probation;
mod request;
mod retrieval;
mod stats;
mod text;
