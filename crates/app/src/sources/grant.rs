//! How a source gets its OAuth tokens, with the presets for Microsoft 365 and Gmail.

use baton_adapters::http::{Url, is_loopback};
use baton_adapters::mail::{MailServer, Tls};
use baton_adapters::oauth::{Client, Dialect};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Error, Fault, Result};

const MICROSOFT_USER_SCOPE: &str =
    "https://outlook.office.com/IMAP.AccessAsUser.All https://outlook.office.com/SMTP.Send offline_access";
const MICROSOFT_APP_SCOPE: &str = "https://outlook.office365.com/.default";

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum OAuthProvider {
    Microsoft,
    Google,
    Other,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum OAuthFlow {
    /// A person signs in in this computer's browser.
    #[default]
    Browser,
    /// A person types a code into a browser anywhere.
    Device,
    /// The app signs in as itself, with its client secret.
    App,
}

/// A mailbox's registered app. What is left out comes from the provider's preset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[ts(optional_fields)]
pub struct MailOAuth {
    pub provider: OAuthProvider,
    #[serde(default)]
    pub flow: OAuthFlow,
    pub client_id: String,
    /// Microsoft's directory ID.
    pub tenant: Option<String>,
    pub auth_url: Option<String>,
    pub token_url: Option<String>,
    pub device_url: Option<String>,
    pub scope: Option<String>,
}

pub(super) struct Grant {
    /// Without its secret.
    pub client: Client,
    pub way: Way,
}

pub(super) enum Way {
    Browser { auth_url: Url },
    Device { device_url: Url },
    App,
}

#[derive(Default)]
struct Preset {
    auth_url: Option<String>,
    token_url: Option<String>,
    device_url: Option<String>,
    scope: &'static str,
}

impl OAuthProvider {
    /// Its IMAP and SMTP servers.
    pub fn servers(self) -> Option<(MailServer, MailServer)> {
        let server = |host: &str, port, tls| MailServer { host: host.into(), port, tls };
        let (imap_host, smtp) = match self {
            Self::Microsoft => ("outlook.office365.com", server("smtp.office365.com", 587, Tls::Starttls)),
            Self::Google => ("imap.gmail.com", server("smtp.gmail.com", 465, Tls::Implicit)),
            Self::Other => return None,
        };
        Some((server(imap_host, 993, Tls::Implicit), smtp))
    }

    fn dialect(self) -> Dialect {
        match self {
            Self::Microsoft => Dialect::Microsoft,
            Self::Google => Dialect::Google,
            Self::Other => Dialect::Standard,
        }
    }
}

fn filled(text: &Option<String>) -> Option<&str> {
    text.as_deref().map(str::trim).filter(|text| !text.is_empty())
}

/// `missing` says what to fill in if neither the user nor the preset gives it.
fn endpoint(own: &Option<String>, preset: Option<String>, missing: Fault) -> Result<Url> {
    let text = filled(own).or(preset.as_deref()).ok_or_else(|| Error::bad_input(missing))?;
    let is_safe = |url: &Url| {
        let encrypted = url.scheme() == "https" || url.scheme() == "http" && is_loopback(url);
        encrypted && url.username().is_empty() && url.password().is_none()
    };
    let unusable = || Error::bad_input(Fault::OauthAddress);
    Url::parse(text).ok().filter(is_safe).ok_or_else(unusable)
}

impl MailOAuth {
    pub(super) fn grant(&self) -> Result<Grant> {
        let id = self.client_id.trim();
        if id.is_empty() {
            return Err(Error::bad_input(Fault::NoClientId));
        }
        let preset = self.preset()?;
        let token_url = endpoint(&self.token_url, preset.token_url, Fault::NoTokenAddress)?;
        let way = match self.flow {
            OAuthFlow::Browser => {
                Way::Browser { auth_url: endpoint(&self.auth_url, preset.auth_url, Fault::NoAuthorisationAddress)? }
            }
            OAuthFlow::Device => {
                Way::Device { device_url: endpoint(&self.device_url, preset.device_url, Fault::NoDeviceAddress)? }
            }
            OAuthFlow::App => Way::App,
        };
        let scope = filled(&self.scope).unwrap_or(preset.scope).to_owned();
        let client = Client { dialect: self.provider.dialect(), id: id.into(), secret: None, token_url, scope };
        Ok(Grant { client, way })
    }

    fn preset(&self) -> Result<Preset> {
        match self.provider {
            OAuthProvider::Microsoft => self.microsoft(),
            OAuthProvider::Google if self.flow != OAuthFlow::Browser => Err(Error::bad_input(Fault::GmailNeedsBrowser)),
            OAuthProvider::Google => Ok(Preset {
                auth_url: Some("https://accounts.google.com/o/oauth2/v2/auth".into()),
                token_url: Some("https://oauth2.googleapis.com/token".into()),
                device_url: None,
                scope: "https://mail.google.com/",
            }),
            OAuthProvider::Other => Ok(Preset::default()),
        }
    }

    fn microsoft(&self) -> Result<Preset> {
        let as_app = self.flow == OAuthFlow::App;
        if as_app && filled(&self.tenant).is_none() && filled(&self.token_url).is_none() {
            return Err(Error::bad_input(Fault::NoTenant));
        }
        let tenant = filled(&self.tenant).unwrap_or("common");
        if !tenant.chars().all(|c| c.is_ascii_alphanumeric() || ".-".contains(c)) {
            return Err(Error::bad_input(Fault::BadTenant));
        }
        let at = |name: &str| Some(format!("https://login.microsoftonline.com/{tenant}/oauth2/v2.0/{name}"));
        Ok(Preset {
            auth_url: at("authorize"),
            token_url: at("token"),
            device_url: at("devicecode"),
            scope: if as_app { MICROSOFT_APP_SCOPE } else { MICROSOFT_USER_SCOPE },
        })
    }
}

impl Grant {
    pub fn needs_person(&self) -> bool {
        !matches!(self.way, Way::App)
    }

    /// The servers that are sent the client secret or a refresh token.
    pub fn recipients(&self) -> Vec<String> {
        let mut urls = vec![&self.client.token_url];
        if let Way::Device { device_url } = &self.way {
            urls.push(device_url);
        }
        let mut origins: Vec<String> = urls.into_iter().map(|url| url.origin().ascii_serialization()).collect();
        origins.dedup();
        origins
    }
}
