//! Teaching the on-device classifier, and seeing how well it does.

pub mod adoption;
pub mod download;
pub mod history;
mod naming;
pub mod proposals;
pub mod report;
pub mod routing;
mod sample;
pub mod topics;

pub use crate::released::learning::*;
