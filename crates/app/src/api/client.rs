//! One window's connection. It holds who is signed in, so that no call can claim to be someone else.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::Duration;

use baton_runtime::input::ByName;
use baton_runtime::locked;
use baton_runtime::notices::{self, Notice};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::dispatch_json;
use super::door::SignInState;
use crate::accounts::Credentials;
use crate::{Baton, Error, ErrorKind, Fault, Result, Session};

/// How soon a window sees what another process wrote.
const POLL: Duration = Duration::from_millis(500);
/// A batch commits hundreds of times a second; the window hears of it no more often than this.
const CHANGE_GAP: Duration = Duration::from_millis(30);

pub type JsonText = Box<RawValue>;

pub struct ClientSession {
    baton: Baton,
    session: Mutex<Option<Session>>,
    /// Ends the background work when the window closes, and not when its user leaves.
    _working: DropGuard,
}

impl ClientSession {
    /// Nobody is asked to sign in until sign-in is switched on.
    pub async fn open(baton: Baton) -> Result<Self> {
        let closed = CancellationToken::new();
        let client = Self { baton, session: Mutex::default(), _working: closed.clone().drop_guard() };
        if !client.baton.database.sign_in_options().await?.sign_in {
            client.admit(client.baton.enter(Credentials::default()).await?)?;
        }
        tokio::spawn(crate::background::attend(client.baton.clone(), closed));
        Ok(client)
    }

    pub async fn call(&self, name: &str, input: Value) -> Result<Value> {
        parsed(&self.call_json(name, input).await?)
    }

    pub async fn call_json(&self, name: &str, input: Value) -> Result<JsonText> {
        let answer = async {
            match name {
                "door.state" => json_text(SignInState {
                    options: self.baton.database.sign_in_options().await?,
                    entered: match self.current().await {
                        Err(error) if !error.refused => return Err(error),
                        session => session.is_ok(),
                    },
                    single_sign_on: false,
                }),
                "door.enter" => self.admit(self.baton.enter(read_input(name, input)?).await?),
                "door.switch_workspace" => {
                    let session = self.current().await?;
                    let store = session.store.in_workspace(read_input::<ByName>(name, input)?.name).await?;
                    self.admit(session.with_store(store))
                }
                "door.lock" => json_text(locked(&self.session).take().map(drop)),
                _ => dispatch_json(&self.current().await?, name, input).await,
            }
        };
        answer.await.inspect_err(|error| tracing::info!(call = name, kind = error.kind, "call failed"))
    }

    fn admit(&self, session: Session) -> Result<JsonText> {
        *locked(&self.session) = Some(session);
        json_text(())
    }

    /// A role that an admin has just changed or taken away counts from the next call.
    async fn current(&self) -> Result<Session> {
        let signed_out = || Error::new(ErrorKind::SignedOut, Fault::SignedOut);
        let session = self.session().ok_or_else(signed_out)?;
        match session.store.refreshed().await {
            Err(baton_store::Error::NotFound(_)) => Err(signed_out()),
            refreshed => Ok(session.with_store(refreshed?)),
        }
    }

    /// Passes notices to `send` until it returns false.
    pub async fn watch(&self, send: impl Fn(Notice) -> bool + Sync) {
        tokio::select! {
            () = self.watch_notices(&send) => {}
            () = self.watch_changes(&send) => {}
        }
    }

    fn session(&self) -> Option<Session> {
        locked(&self.session).clone()
    }

    async fn watch_notices(&self, send: &(impl Fn(Notice) -> bool + Sync)) {
        let mut notices = notices::subscribe(&self.baton);
        loop {
            let notice = match notices.recv().await {
                Ok(addressed) => self.session().and_then(|session| addressed.open(&session)),
                Err(_) => Some(Notice::Missed),
            };
            if notice.is_some_and(|notice| !send(notice)) {
                return;
            }
        }
    }

    async fn watch_changes(&self, send: &(impl Fn(Notice) -> bool + Sync)) {
        let mut commits = self.baton.database.commits();
        let mut known: HashMap<String, i64> = HashMap::new();
        let mut is_lost = false;
        loop {
            commits.mark_unchanged();
            if let Some(session) = self.session() {
                let answer = session.store.revisions().await;
                let news = match &answer {
                    Err(baton_store::Error::Unavailable(_)) if !is_lost => vec![Notice::Database { reachable: false }],
                    Ok(_) if is_lost => vec![Notice::Database { reachable: true }, Notice::Missed],
                    _ => Vec::new(),
                };
                is_lost ^= !news.is_empty();
                if !news.into_iter().all(send) {
                    return;
                }
                let now = answer.unwrap_or_else(|_| known.clone());
                let changed = now.keys().filter(|topic| known.get(*topic) != now.get(*topic));
                let topics: Vec<String> =
                    changed.filter_map(|topic| session.scope().own_topic(topic)).map(Into::into).collect();
                known = now;
                if !topics.is_empty() && !send(Notice::Changed { topics }) {
                    return;
                }
            }
            tokio::time::sleep(CHANGE_GAP).await;
            tokio::time::timeout(POLL, commits.changed()).await.ok();
        }
    }
}

pub fn read_input<T: DeserializeOwned>(call: &str, input: Value) -> Result<T> {
    serde_json::from_value(input).map_err(|error| Error::bad_input(Fault::verbatim(error).about(call)))
}

pub fn json_text(output: impl Serialize) -> Result<JsonText> {
    serde_json::value::to_raw_value(&output).map_err(Error::internal)
}

pub(super) fn parsed(text: &RawValue) -> Result<Value> {
    serde_json::from_str(text.get()).map_err(Error::internal)
}
