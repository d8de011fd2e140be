//! A key, token or password that cannot be printed or serialised by accident.

use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

#[derive(Clone, PartialEq, Eq, Deserialize, TS, JsonSchema)]
pub struct Secret(String);

impl Secret {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub fn expose(&self) -> &str {
        &self.0
    }

    /// `text` without this secret, for what a server says back.
    pub fn strike_from(&self, text: &str) -> String {
        if self.0.is_empty() { text.to_owned() } else { text.replace(&self.0, "[secret]") }
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("[secret]")
    }
}
