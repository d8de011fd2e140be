//! Runs: the engine's loop, wired to the store, the providers and the tools.

pub mod active;
pub mod once;
mod recorded;
mod replay;
mod report;
mod resume;
mod runner;
mod sameness;

pub use recorded::{Recording, recordings};
pub use replay::{RunReplay, replay};
pub use report::RunReport;
pub use resume::{Resumed, RunResume, after_resume, cancel, resume, resume_until};
pub use runner::{Driven, Place, Runner};
