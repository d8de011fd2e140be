//! What a process is told by its environment.

use std::path::PathBuf;

use baton_adapters::Secret;
use baton_adapters::crypto::MasterKey;
use baton_store::Language;

use crate::{Error, Result, system};

const OPENAI_URL: &str = "https://api.openai.com/v1";

#[derive(Clone)]
pub struct Config {
    /// The data folder.
    pub home: PathBuf,
    /// Where downloaded models lie.
    pub models: PathBuf,
    /// The language of a new workspace.
    pub language: Language,
    /// The default provider of this process, in place of the workspace's.
    pub provider: Option<EnvProvider>,
    /// Every source's password or token in this process, in place of the keyring's.
    pub source_secret: Option<Secret>,
}

impl Config {
    pub fn at(home: PathBuf) -> Self {
        Self { models: home.join("models"), home, language: Language::English, provider: None, source_secret: None }
    }

    pub fn from_env() -> Self {
        let variable = |name: &str| std::env::var_os(name).filter(|value| !value.is_empty());
        let mut config = Self::at(variable("BATON_HOME").map_or_else(system::data_folder, PathBuf::from));
        if let Some(models) = variable("BATON_MODELS") {
            config.models = models.into();
        }
        config.provider = EnvProvider::from_env();
        config.source_secret = variable("BATON_SOURCE_SECRET").map(|secret| Secret::new(secret.to_string_lossy()));
        config.language = system::language();
        config
    }
}

/// PostgreSQL, in place of the data folder's file. Its processes share no keyring, so secrets are sealed in it.
pub struct SharedDatabase {
    pub url: Secret,
    pub master_key: Option<MasterKey>,
}

impl SharedDatabase {
    /// `None` without `BATON_DATABASE_URL`.
    pub fn from_env() -> Result<Option<Self>> {
        let Some(url) = std::env::var_os("BATON_DATABASE_URL").filter(|url| !url.is_empty()) else { return Ok(None) };
        Ok(Some(Self { url: Secret::new(url.to_string_lossy()), master_key: master_key()? }))
    }
}

/// That of `BATON_MASTER_KEY`.
pub fn master_key() -> Result<Option<MasterKey>> {
    let text = std::env::var("BATON_MASTER_KEY").ok().filter(|text| !text.is_empty());
    text.map(|text| MasterKey::parse(&text).map_err(Error::bad_input)).transpose()
}

/// The provider of `OPENAI_BASE_URL`, `OPENAI_API_KEY` and `OPENAI_MODEL`.
#[derive(Clone, Debug)]
pub struct EnvProvider {
    pub base_url: String,
    pub key: Option<Secret>,
    pub model: Option<String>,
}

impl EnvProvider {
    fn from_env() -> Option<Self> {
        let variable = |name| std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|v| !v.is_empty());
        let key = variable("OPENAI_API_KEY").map(Secret::new);
        let base_url = variable("OPENAI_BASE_URL").or_else(|| key.is_some().then(|| OPENAI_URL.to_owned()))?;
        Some(Self { base_url, key, model: variable("OPENAI_MODEL") })
    }
}
