//! Baton's features, one folder each, and above them the one table of calls by which the window and the command line
//! reach them. Imports between the folders run one way, which `tests/app/layers.rs` checks.

pub mod access;
pub mod accounts;
pub mod alerts;
pub mod api;
pub mod background;
mod baton;
pub mod chats;
pub mod classifier;
pub mod colleagues;
pub mod desk;
pub mod embeddings;
pub mod evals;
mod helper;
pub mod imports;
pub mod knowledge;
pub mod learning;
pub mod logging;
pub mod models;
pub mod monitoring;
mod placeholders;
pub mod rate;
mod released;
pub mod session;
pub mod sources;
pub mod studio;
pub mod text;
pub mod ticket_line;
pub mod tickets;
pub mod traces;
pub mod triage;
pub mod upkeep;

pub use baton::Baton;
pub use baton_adapters as adapters;
pub use baton_engine as engine;
pub use baton_formats as formats;
pub use baton_learn as learn;
pub use baton_runtime as runtime;
pub use baton_runtime::{Config, Error, ErrorKind, Fault, Result, Session};
pub use baton_store as store;
pub use released::root::*;
