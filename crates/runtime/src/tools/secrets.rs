//! The secrets that tools name as `{{ secret.NAME }}`. They are apart from providers' keys and mail passwords, which
//! no team file can name.

use baton_adapters::Secret;
use baton_adapters::tools::{ToolSecrets, secret_names};
use baton_engine::team::Tool;
use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use crate::input::ByName;
use crate::secrets::{self, Slot};
use crate::{Error, ErrorKind, Fault, Result, Session};

#[derive(Deserialize, TS, JsonSchema)]
pub struct NewToolSecret {
    pub name: String,
    pub value: Secret,
    /// Keep it in memory until Baton quits, where there is no keyring.
    pub hold: bool,
}

pub(super) async fn of_tool(session: &Session, tool: &Tool) -> Result<ToolSecrets> {
    let mut found = ToolSecrets::default();
    for name in secret_names(tool) {
        let variable = format!("BATON_SECRET_{name}");
        let value = match std::env::var(&variable) {
            Ok(value) => Some(value),
            Err(_) => secrets::get(session, Slot::Tool(&name)).await?.map(|secret| secret.expose().to_owned()),
        };
        let missing = Fault::SecretMissing { name: name.clone(), variable };
        let value = value.ok_or_else(|| Error::new(ErrorKind::SecretMissing, missing).with("name", &name))?;
        found.0.push((name, value));
    }
    Ok(found)
}

pub async fn list(session: &Session, (): ()) -> Result<Vec<String>> {
    Ok(session.store.tool_secret_names().await?)
}

pub async fn set(session: &Session, NewToolSecret { name, value, hold }: NewToolSecret) -> Result<()> {
    if !(1..=64).contains(&name.len()) || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        return Err(Error::new(ErrorKind::SecretName, Fault::SecretName));
    }
    // A pasted key often brings a line break with it.
    let value = value.expose().trim();
    if value.is_empty() {
        return Err(Error::bad_input(Fault::SecretEmpty));
    }
    secrets::set(session, Slot::Tool(&name), Secret::new(value.to_owned()), hold).await?;
    Ok(session.store.add_tool_secret_name(name).await?)
}

pub async fn delete(session: &Session, ByName { name }: ByName) -> Result<()> {
    secrets::delete(session, Slot::Tool(&name)).await?;
    Ok(session.store.remove_tool_secret_name(name).await?)
}
