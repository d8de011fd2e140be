//! Models' answers by the text that they were about. An entry is erased with the ticket that made it.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::intake::Hash;
use crate::column::Json;
use crate::query::{Connection, params};
use crate::{Result, Store};

pub struct CacheEntry {
    pub context: Hash,
    pub answers: Value,
}

impl Store {
    pub async fn cached_answers<T: DeserializeOwned + Send + 'static>(
        &self,
        text_key: Hash,
        context: Hash,
    ) -> Result<Option<T>> {
        self.read(move |db, scope| {
            let sql = "SELECT answers FROM triage_cache WHERE text_key = ?1 AND context = ?2 AND workspace_id = ?3";
            let values = params![text_key, context, scope.workspace_id];
            let stored = db.find_value(sql, values)?;
            Ok(stored.map(|Json(answers)| answers))
        })
        .await
    }
}

pub(super) fn write_cache(tx: &Connection, number: i64, entry: &CacheEntry) -> Result<()> {
    let sql =
        "INSERT INTO triage_cache SELECT workspace_id, text_key, ?2, id, ?3 FROM tickets WHERE number = ?1
               ON CONFLICT (text_key, context, workspace_id) DO UPDATE SET ticket_id = excluded.ticket_id, answers = ?3";
    tx.run(sql, params![number, entry.context, Json(&entry.answers)])
}
