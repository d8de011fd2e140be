//! Where a window works: on its own data folder, or on the server that it has joined.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use baton_app::access::links::JOIN_PATH;
use baton_app::adapters::keyring;
use baton_app::api::door::{Move, Place, TeamLink};
use baton_app::api::{ClientSession, JsonText, json_text, read_input};
use baton_app::runtime::locked;
use baton_app::{Baton, Config, Error};
use serde_json::{Value, json};
use tokio::sync::OnceCell;

use crate::remote::{Remote, Result};

pub struct Desk {
    config: Config,
    /// Opened when it is first worked on, and kept, so that a second visit finds no work half taken over.
    baton: OnceCell<Baton>,
    current: Mutex<(Place, Backend)>,
}

#[derive(Clone)]
enum Backend {
    Own(Arc<ClientSession>),
    Server(Arc<Remote>),
}

fn place_file(config: &Config) -> PathBuf {
    config.home.join("server.json")
}

fn account(address: &str) -> String {
    format!("server/{address}")
}

impl Backend {
    async fn open(config: &Config, baton: &OnceCell<Baton>, place: &Place) -> baton_app::Result<Self> {
        let Some(address) = place.server.as_ref().filter(|_| place.on_server) else {
            let baton = baton
                .get_or_try_init(async || {
                    Baton::open_on(config.clone(), baton_app::runtime::config::SharedDatabase::from_env()?)
                })
                .await?;
            return Ok(Self::Own(ClientSession::open(baton.clone()).await?.into()));
        };
        // Without a keyring, the person signs in at each start.
        let token = keyring::get(account(address)).await.ok().flatten();
        Ok(Self::Server(Remote::new(address, token, None)?.into()))
    }
}

impl Desk {
    pub async fn open(config: Config) -> baton_app::Result<Self> {
        let stored = std::fs::read(place_file(&config)).unwrap_or_default();
        let place: Place = serde_json::from_slice(&stored).unwrap_or_default();
        let baton = OnceCell::new();
        let backend = Backend::open(&config, &baton, &place).await?;
        Ok(Self { config, baton, current: (place, backend).into() })
    }

    pub async fn call(&self, name: &str, input: Value) -> Result<JsonText> {
        let (place, backend) = locked(&self.current).clone();
        let output = match (name, backend) {
            ("door.place", _) => json!(place),
            ("door.join", _) => self.join(read_input(name, input)?).await?,
            ("door.move", _) => {
                let Move { to_server } = read_input(name, input)?;
                self.go_to(Place { on_server: to_server && place.server.is_some(), ..place }).await?
            }
            ("door.leave", _) => {
                self.sign_out().await;
                self.go_to(Place::default()).await?
            }
            (_, Backend::Own(client)) => return Ok(client.call_json(name, input).await?),
            (_, Backend::Server(remote)) if name.starts_with("door.") => at_door(&remote, name, input).await?,
            (_, Backend::Server(remote)) => remote.call(name, input).await?,
        };
        Ok(json_text(output)?)
    }

    /// Passes notices to `send` for ever. A page that has moved to another place is loaded anew, and asks again.
    pub fn watch<Hear: Fn(Value) + Sync>(&self, send: Hear) -> impl Future<Output = ()> + use<Hear> {
        let backend = locked(&self.current).1.clone();
        async move {
            match backend {
                Backend::Own(client) => {
                    let pass_on = |notice| {
                        send(json!(notice));
                        true
                    };
                    client.watch(pass_on).await
                }
                Backend::Server(remote) => remote.watch(&send).await,
            }
        }
    }

    /// Nothing changes unless a Baton answers there, and the link is good. Returns the link's token.
    async fn join(&self, TeamLink { link }: TeamLink) -> Result<Value> {
        let link = link.trim();
        let token = link.split_once(JOIN_PATH).map(|(_, token)| token);
        let remote = Remote::new(link.split('#').next().unwrap_or_default(), None, None)?;
        match token {
            Some(token) => remote.call("door.link", json!({"token": token})).await?,
            None => remote.call("door.state", Value::Null).await?,
        };
        if locked(&self.current).0.server.as_ref() != Some(&remote.address) {
            self.sign_out().await;
        }
        self.go_to(Place { server: Some(remote.address), on_server: true }).await?;
        Ok(json!(token))
    }

    async fn go_to(&self, place: Place) -> Result<Value> {
        let backend = Backend::open(&self.config, &self.baton, &place).await?;
        let path = place_file(&self.config);
        std::fs::write(&path, json!(place).to_string()).map_err(|error| Error::io(&path, &error))?;
        *locked(&self.current) = (place, backend);
        Ok(Value::Null)
    }

    /// Ends the session on the joined server, if that can be reached.
    async fn sign_out(&self) {
        let (place, backend) = locked(&self.current).clone();
        let joined = match backend {
            Backend::Own(_) if place.server.is_none() => return,
            Backend::Own(_) => Backend::open(&self.config, &self.baton, &Place { on_server: true, ..place }).await.ok(),
            server => Some(server),
        };
        if let Some(Backend::Server(remote)) = joined {
            at_door(&remote, "door.lock", Value::Null).await.ok();
        }
    }
}

/// Keeps the keyring in step with who is signed in.
async fn at_door(remote: &Remote, name: &str, input: Value) -> Result<Value> {
    let before = remote.token();
    let mut answer = remote.call(name, input).await;
    if name == "door.lock" {
        // The window locks also while the server is away.
        remote.forget_token();
        answer = Ok(Value::Null);
    }
    if name != "door.state" {
        remote.uploads.forget();
    }
    let account = account(&remote.address);
    let kept = match remote.token() {
        same if same == before => Ok(()),
        Some(token) => keyring::set(account, token).await,
        None => keyring::delete(account).await,
    };
    if let Err(error) = kept {
        tracing::warn!(%error, "the session is not kept in the keyring");
    }
    answer
}
