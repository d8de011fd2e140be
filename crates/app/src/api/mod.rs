//! The way in. The window calls by name through a [`ClientSession`]; the command line calls the same table's typed functions.

mod client;
pub mod door;
pub mod remote;
mod table;
mod typescript;

pub use client::{ClientSession, JsonText, json_text, read_input};
use schemars::JsonSchema;
pub use table::*;
use ts_rs::TS;
pub use typescript::{fault_texts, typescript};

/// What describes the calls by their types, as TypeScript or OpenAPI does.
pub trait CallVisitor {
    fn call<Input: TS + JsonSchema + 'static, Output: TS + JsonSchema + 'static>(&mut self, name: &'static str);
}

/// Makes the call of that name.
pub fn dispatch<'a>(
    session: &'a crate::Session,
    name: &'a str,
    input: serde_json::Value,
) -> futures::future::BoxFuture<'a, crate::Result<serde_json::Value>> {
    Box::pin(async move { client::parsed(&dispatch_json(session, name, input).await?) })
}

/// Refuses a user who may not make the call of that name. For a command that does a call's work in its own way.
pub fn require_role_of(session: &crate::Session, call: &str) -> crate::Result<()> {
    let (_, least) = CALLS.iter().find(|(name, _)| *name == call).ok_or_else(|| unknown_call(call))?;
    session.require(*least)
}

fn unknown_call(name: &str) -> crate::Error {
    crate::Error::new(crate::ErrorKind::UnknownCall, crate::Fault::UnknownCall { name: name.into() })
}

/// A call whose input has grown still takes the type that it had before.
macro_rules! argument {
    ($input:ty) => { $input };
    ($input:ty, $former:ty) => { impl Into<$input> };
}
use argument;

/// Makes, from one list of calls: a typed function for each, the dispatcher, the list of roles and their types.
macro_rules! calls {
    ($($group:ident { $($name:ident($role:ident, $input:ty $(| $former:ty)?) -> $output:ty = $handler:path;)* })*) => {
        $(pub mod $group {
            #[allow(unused_imports)]
            use super::*;
            $(pub async fn $name(session: &crate::Session, input: crate::api::argument!($input $(, $former)?)) -> crate::Result<$output> {
                session.require(baton_engine::team::Role::$role)?;
                #[allow(clippy::useless_conversion)]
                $handler(session, input.into()).await
            })*
        })*

        /// Every call's name and the least role that may make it.
        pub const CALLS: &[(&str, baton_engine::team::Role)] =
            &[$($((concat!(stringify!($group), ".", stringify!($name)), baton_engine::team::Role::$role),)*)*];

        /// As [`super::dispatch`], with the answer as JSON text, which is much quicker to make for a long list.
        pub fn dispatch_json<'a>(
            session: &'a crate::Session,
            name: &'a str,
            input: serde_json::Value,
        ) -> futures::future::BoxFuture<'a, crate::Result<super::JsonText>> {
            match name {
                $($(concat!(stringify!($group), ".", stringify!($name)) => Box::pin(async move {
                    super::client::json_text($group::$name(session, super::client::read_input::<$input>(name, input)?).await?)
                }),)*)*
                _ => Box::pin(async move { Err(super::unknown_call(name)) }),
            }
        }

        pub fn visit_calls(visitor: &mut impl super::CallVisitor) {
            $($(visitor.call::<$input, $output>(concat!(stringify!($group), ".", stringify!($name)));)*)*
        }
    };
}
use calls;

pub use crate::released::api::*;
