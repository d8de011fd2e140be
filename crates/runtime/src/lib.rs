//! Starting and resuming a run: sessions, teams, providers, tools, secrets, jobs and notices.
//!
//! It knows no feature. One that has a part in a run registers for it: [`teams::set_first_team`],
//! [`tools::set_knowledge_search`] and [`runs::after_resume`].

pub mod audit;
pub mod config;
mod error;
pub mod hosting;
pub mod input;
pub mod jobs;
pub mod locks;
pub mod notices;
mod peers;
pub mod providers;
mod released;
pub mod runs;
mod runtime;
pub mod secrets;
pub mod session;
pub mod system;
pub mod teams;
pub mod tools;

pub use baton_engine::fault::Fault;
pub use config::Config;
pub use error::{Error, ErrorKind, Result, fault_of_notice, fault_of_problem};
pub use runtime::{Runtime, locked};
pub use session::Session;
