//! Users, their workspaces and roles, and signing in.

mod identities;
mod links;
mod members;
mod passes;
mod sign_in;
mod workspaces;

pub use identities::Identity;
pub use links::{Link, LinkPurpose, Proof};
pub use members::Member;
pub(crate) use members::members;
pub use passes::{Pass, PassKind, ShownPass};
pub use sign_in::{PasswordCheck, SignInOptions};

#[allow(deprecated)]
pub use crate::released::Lobby;

const TOPICS: &[&str] = &["members", "session", "door", "access"];
