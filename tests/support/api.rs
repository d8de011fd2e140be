//! The API that the window calls, with no window: the same client, in the test's own process.

use std::path::Path;

use baton_app::accounts::Credentials;
use baton_app::adapters::Secret;
use baton_app::adapters::crypto::MasterKey;
use baton_app::api::{ClientSession, dispatch};
use baton_app::runtime::config::{EnvProvider, SharedDatabase};
use baton_app::{Baton, Config};
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use super::{Home, ModelServer, items, wait_for, wait_until};

pub struct Api {
    client: ClientSession,
    baton: Baton,
    runtime: Runtime,
    home: Home,
}

impl Api {
    /// Sources get `Api::SOURCE_SECRET`, so that no test reaches the developer's keyring.
    pub const SOURCE_SECRET: &str = "source-password-7731";

    pub fn open(home: &Home, model: Option<&ModelServer>) -> Self {
        let (baton, runtime) = (Self::baton(home, model), Runtime::new().unwrap());
        let client = runtime.block_on(ClientSession::open(baton.clone())).unwrap();
        Self { client, baton, runtime, home: home.clone() }
    }

    pub fn baton(home: &Home, model: Option<&ModelServer>) -> Baton {
        let mut config = Config::at(home.data());
        config.source_secret = Some(Secret::new(Self::SOURCE_SECRET));
        config.provider = model.map(|server| EnvProvider {
            base_url: server.base_url(),
            key: None,
            model: Some(ModelServer::MODEL.into()),
        });
        let shared = home.variable("BATON_DATABASE_URL").map(|url| SharedDatabase {
            url: Secret::new(url),
            master_key: home.variable("BATON_MASTER_KEY").map(|key| MasterKey::parse(key).unwrap()),
        });
        Baton::open_on(config, shared).unwrap()
    }

    /// An error is its kind, a colon and its message.
    pub fn try_call(&self, name: &str, input: Value) -> Result<Value, String> {
        self.runtime.block_on(self.client.call(name, input)).map_err(|error| format!("{}: {error}", error.kind))
    }

    #[track_caller]
    pub fn call(&self, name: &str, input: Value) -> Value {
        match self.try_call(name, input) {
            Ok(output) => output,
            Err(error) => panic!("{name} failed: {error}"),
        }
    }

    #[track_caller]
    pub fn get(&self, name: &str) -> Value {
        self.call(name, Value::Null)
    }

    /// Makes a call as the first user in that workspace, past the client, so that looking starts no work.
    pub fn try_peek(&self, workspace: &str, name: &str, input: Value) -> Result<Value, String> {
        self.try_peek_as(None, workspace, name, input)
    }

    pub fn try_peek_as(&self, user: Option<&str>, workspace: &str, name: &str, input: Value) -> Result<Value, String> {
        let credentials = Credentials { user: user.map(Into::into), workspace: Some(workspace.into()), password: None };
        let answer =
            self.runtime.block_on(async { dispatch(&self.baton.enter(credentials).await?, name, input).await });
        answer.map_err(|error| format!("{}: {error}", error.kind))
    }

    #[track_caller]
    pub fn peek(&self, workspace: &str, name: &str, input: Value) -> Value {
        self.try_peek(workspace, name, input).unwrap_or_else(|error| panic!("{name} failed: {error}"))
    }

    /// Makes a call in two windows at the same moment.
    pub fn twice(&self, name: &str, input: Value) -> [Result<Value, String>; 2] {
        std::thread::scope(|scope| {
            [0; 2].map(|_| scope.spawn(|| self.try_call(name, input.clone()))).map(|call| call.join().unwrap())
        })
    }

    /// The kind of the error that a call has to end in.
    #[track_caller]
    pub fn refusal(&self, name: &str, input: Value) -> String {
        self.try_call(name, input).unwrap_err().split(':').next().unwrap().to_owned()
    }

    /// The error that a call has to end in, as the window gets it.
    #[track_caller]
    pub fn error_of(&self, name: &str, input: Value) -> Value {
        json!(self.runtime.block_on(self.client.call(name, input)).unwrap_err())
    }

    pub fn ticket(&self, id: &Value) -> Value {
        self.call("tickets.get", json!({"id": id}))
    }

    pub fn save_draft(&self, yaml: &str) -> Value {
        self.call("teams.save", json!({"content": {"yaml": yaml}, "revision": self.get("teams.draft")["revision"]}))
    }

    pub fn publish(&self, yaml: &str) -> Value {
        self.call("teams.publish", json!({"note": "", "revision": self.save_draft(yaml)["revision"]}))
    }

    pub fn tickets(&self) -> Vec<Value> {
        items(&self.call("tickets.list", json!({"view": {"name": "all"}, "limit": 5000})))
    }

    /// Imports one ticket a line, and waits for their triage.
    pub fn paste(&self, text: &str) {
        self.call("imports.run", json!({"source": {"from": "text", "text": text}, "options": {"split": "lines"}}));
        wait_until("triage", || self.get("tickets.counts")["untriaged"] == 0);
    }

    /// Sends a message, and gives the chat once its run has ended or waits for a person.
    pub fn say(&self, chat_id: &Value, text: &str) -> Value {
        self.say_instead(chat_id, &Value::Null, text)
    }

    /// As `say`, in place of an exchange.
    pub fn say_instead(&self, chat_id: &Value, replaces: &Value, text: &str) -> Value {
        let id =
            self.call("chats.send", json!({"chat_id": chat_id, "draft": false, "text": text, "replaces": replaces}));
        wait_for("the answer", || {
            let chat = self.call("chats.get", json!({"id": id}));
            let last = items(&chat["exchanges"]).pop()?;
            ["completed", "failed", "needs_approval"].contains(&last["status"].as_str()?).then_some(chat)
        })
    }

    /// Puts a backup in place, as each database does it, and ends the client.
    pub fn restore(self, backup: &Path) {
        let home = self.home.clone();
        if home.is_on_postgres() {
            drop(self);
            home.baton(&["restore", backup.to_str().unwrap()]).ok();
        } else {
            self.call("upkeep.restore", json!({"path": backup}));
        }
    }

    pub fn wait_for_jobs(&self) {
        wait_until("the jobs", || items(&self.get("jobs.list")).iter().all(|job| job["state"] != "running"));
    }
}
