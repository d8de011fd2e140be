//! The calls that decide who the caller is, and where. A window or a server answers them itself.

use baton_adapters::Secret;
use baton_runtime::input::ByName;
use baton_store::accounts::{Link, SignInOptions};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::CallVisitor;
use crate::access::links::{Acceptance, LinkToken};
use crate::accounts::Credentials;

#[derive(Serialize, TS, JsonSchema)]
pub struct SignInState {
    /// A server names no user.
    #[serde(flatten)]
    pub options: SignInOptions,
    pub entered: bool,
    pub single_sign_on: bool,
}

#[derive(Clone, Default, Serialize, Deserialize, TS, JsonSchema)]
pub struct Place {
    /// The address of the team's server, once one is joined.
    pub server: Option<String>,
    /// Otherwise the window works on its own data folder.
    pub on_server: bool,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct SingleSignOnStart {
    /// Of a link that is to be used. Without it, someone who is signed in adds single sign-on to their account.
    pub token: Option<Secret>,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct TeamLink {
    /// An invitation or another of a server's links, or its address alone.
    pub link: String,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct Move {
    pub to_server: bool,
}

pub fn visit_calls(visitor: &mut impl CallVisitor) {
    visitor.call::<(), SignInState>("door.state");
    visitor.call::<(), Place>("door.place");
    visitor.call::<Credentials, ()>("door.enter");
    visitor.call::<ByName, ()>("door.switch_workspace");
    visitor.call::<(), ()>("door.lock");
    visitor.call::<LinkToken, Link>("door.link");
    visitor.call::<Acceptance, ()>("door.accept");
    visitor.call::<SingleSignOnStart, String>("door.single_sign_on");
}

/// Those that only a window has. `door.join` gives the link's token.
pub(super) fn visit_window_calls(visitor: &mut impl CallVisitor) {
    visitor.call::<TeamLink, Option<String>>("door.join");
    visitor.call::<Move, ()>("door.move");
    visitor.call::<(), ()>("door.leave");
}
