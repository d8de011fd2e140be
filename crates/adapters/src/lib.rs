//! The outside: model APIs, tools, mail, Zendesk, monitoring and the keyring.

pub mod chat_bots;
pub mod crypto;
pub mod download;
pub mod fence;
pub mod http;
pub mod keyring;
pub mod llm;
pub mod mail;
pub mod oauth;
pub mod oidc;
mod released;
mod secret;
pub mod telemetry;
pub mod tools;
pub mod webhook;
pub mod zendesk;

pub use secret::Secret;
