//! Working on a team's server, from the window or the command line.

mod commands;
mod desk;
mod files;
mod remote;
mod socket;

pub use desk::Desk;
pub use remote::{Refusal, Remote};
