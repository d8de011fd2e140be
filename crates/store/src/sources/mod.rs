//! Where tickets come from and replies go: sources, their messages, and the outbox.

mod arrivals;
mod files;
mod fresh_mail;
mod messages;
mod outbox;
mod recipients;
mod remote;
mod replies;
mod sent_copies;
mod tries;
mod webhooks;

use baton_engine::fault::Fault;
use baton_engine::now_ms;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

pub use arrivals::Arrival;
pub use files::ReplyFile;
pub(crate) use files::drop_unnamed_files;
pub use fresh_mail::{FreshMail, Queued};
pub use messages::{Message, MessageBody};
pub(crate) use messages::{WITH_CUSTOMER, gather_text, messages};
pub use outbox::{MailExtras, OutboxEntry, OutboxItem, OutboxState};
pub use recipients::Recipients;
pub(crate) use recipients::load_recipients;
pub use remote::{RemoteSighting, RemoteState};
pub use replies::{AfterSending, NewReply, Seen, Sending};
pub use sent_copies::SentCopy;
pub use tries::DeliveryTry;
pub(crate) use webhooks::Webhooks;

use crate::audit::{Action, record};
use crate::column::Json;
use crate::error::Found;
use crate::query::{Connection, FromRow, Row, named_params, params};
use crate::{Error, Result, Scope, Store, new_id};

const SELECT: &str = "SELECT id, name, config, cursor, synced_at, fault FROM sources WHERE workspace_id = ?1";

#[derive(Clone, Debug, Serialize, Deserialize, TS, JsonSchema)]
pub struct Source<Config> {
    pub id: String,
    pub name: String,
    pub config: Config,
    #[serde(skip)]
    pub cursor: Value,
    /// When it was last read to its end.
    pub synced_at: Option<i64>,
    /// `fault` in English.
    pub error: Option<String>,
    /// Why it could not be read the last time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub fault: Option<Fault>,
}

impl<Config: DeserializeOwned> FromRow for Source<Config> {
    fn from_row(row: &Row) -> Result<Self> {
        let fault: Option<Fault> = row.optional_json("fault")?;
        Ok(Self {
            id: row.get("id")?,
            name: row.get("name")?,
            config: row.json("config")?,
            cursor: row.json("cursor")?,
            synced_at: row.get("synced_at")?,
            error: fault.as_ref().map(Fault::to_string),
            fault,
        })
    }
}

impl Store {
    pub async fn sources<Config: DeserializeOwned + Send + 'static>(&self) -> Result<Vec<Source<Config>>> {
        let sql = format!("{SELECT} AND NOT removed ORDER BY id");
        self.read(move |db, scope| db.all(&sql, [&scope.workspace_id])).await
    }

    /// Newest first. The settings are unknown of those that were removed before format 13.
    pub async fn removed_sources<Config>(&self) -> Result<Vec<Source<Option<Config>>>>
    where
        Config: DeserializeOwned + Send + 'static,
    {
        let sql = format!("{SELECT} AND removed ORDER BY id DESC");
        self.read(move |db, scope| db.all(&sql, [&scope.workspace_id])).await
    }

    /// Returns its id. That of a removed source brings it back. With `rescan` it is read from the start again, which
    /// adds nothing twice.
    pub async fn save_source(&self, id: Option<String>, name: String, config: Value, rescan: bool) -> Result<String> {
        self.write(&["sources", "tickets"], move |tx, scope| {
            let sql = "SELECT removed FROM sources WHERE id = ?1 AND workspace_id = ?2";
            let is_added = match &id {
                Some(id) => tx.find_value(sql, [id, &scope.workspace_id]).found("source")?,
                None => true,
            };
            let id = id.unwrap_or_else(new_id);
            let name_is_taken =
                "SELECT EXISTS (SELECT 1 FROM sources WHERE workspace_id = ?1 AND name = ?2 COLLATE NOCASE AND id != ?3)";
            if tx.value(name_is_taken, [&scope.workspace_id, &name, &id])? {
                return Err(Error::Taken("source"));
            }
            let sql = "INSERT INTO sources (id, workspace_id, name, config) VALUES (:id, :workspace, :name, :config)
                ON CONFLICT (id) DO UPDATE SET name = :name, config = :config,
                       fault = NULL, removed = FALSE, cursor = iif(:rescan, 'null', sources.cursor)";
            let values = named_params! {
                ":id": id,
                ":workspace": scope.workspace_id,
                ":name": name,
                ":config": Json(config),
                ":rescan": rescan,
            };
            tx.run(sql, values)?;
            let change = if is_added { "added" } else { "changed" };
            record(tx, scope, Action::SettingChanged, "source", json!({"change": change, "name": name, "id": id}))?;
            Ok(id)
        })
        .await
    }

    /// Its tickets stay, and so does what it has delivered and sent. One with a reply that has not gone yet is busy.
    pub async fn delete_source(&self, id: String) -> Result<()> {
        self.write(&["sources", "tickets", "outbox"], move |tx, scope| {
            let name = own_source(tx, scope, &id)?.name;
            let unsent = "outbox WHERE source_id = ?1 AND state NOT IN ('sent', 'clash')";
            let a_reply_waits =
                format!("SELECT EXISTS (SELECT 1 FROM {unsent} AND item ->> 'type' IN ('mail', 'note'))");
            if tx.value(&a_reply_waits, [&id])? {
                return Err(Error::Busy("source's outbox"));
            }
            let sql = format!(
                "UPDATE remote_tickets SET unwritten = TRUE
                WHERE ticket_id IN (SELECT ticket_id FROM {unsent} AND item ->> 'type' = 'triage')"
            );
            tx.run(&sql, [&id])?;
            tx.run(&format!("DELETE FROM {unsent}"), [&id])?;
            tx.run("UPDATE sources SET removed = TRUE, name = id, synced_at = NULL WHERE id = ?1", [&id])?;
            record(tx, scope, Action::Deleted, "source", json!({"name": name, "id": id}))
        })
        .await
    }

    pub async fn note_fetch(&self, id: String, fault: Option<Fault>) -> Result<()> {
        self.write(&["sources"], move |tx, scope| {
            let sql = "UPDATE sources SET fault = ?3, synced_at = iif(?3 IS NULL, ?4, synced_at)
                WHERE id = ?1 AND workspace_id = ?2";
            tx.run(sql, params![id, scope.workspace_id, fault.map(Json), now_ms()])
        })
        .await
    }
}

fn own_source(db: &Connection, scope: &Scope, id: &str) -> Result<Source<Value>> {
    db.find(&format!("{SELECT} AND NOT removed AND id = ?2"), [&scope.workspace_id, id]).found("source")
}
