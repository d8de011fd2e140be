//! The inputs that many calls share.

use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

#[derive(Clone, Debug, Deserialize, TS, JsonSchema)]
pub struct ById {
    pub id: String,
}

#[derive(Clone, Debug, Deserialize, TS, JsonSchema)]
pub struct ByIds {
    pub ids: Vec<String>,
}

#[derive(Clone, Debug, Deserialize, TS, JsonSchema)]
pub struct ByName {
    pub name: String,
}

#[derive(Clone, Debug, Deserialize, TS, JsonSchema)]
pub struct ByPath {
    pub path: std::path::PathBuf,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct TicketText {
    pub id: String,
    pub text: String,
}
