//! A workspace's settings: small typed values by key. Never a secret.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::column::Json;
use crate::query::{Connection, params};
use crate::{Result, Scope, Store};

impl Store {
    /// The type's default until it is set.
    pub async fn setting<T: DeserializeOwned + Default + Send + 'static>(&self, key: &'static str) -> Result<T> {
        self.read(move |db, scope| load(db, scope, key)).await
    }

    pub async fn set_setting<T: Serialize + Send + 'static>(
        &self,
        topics: &'static [&'static str],
        key: &'static str,
        value: T,
    ) -> Result<()> {
        self.write(topics, move |tx, scope| save(tx, scope, key, &value)).await
    }

    /// Reads and writes in one step, so that no other window's change falls between the two.
    pub async fn change_setting<T, Answer>(
        &self,
        topics: &'static [&'static str],
        key: &'static str,
        change: impl FnOnce(&mut T) -> Result<Answer> + Send + 'static,
    ) -> Result<Answer>
    where
        T: Serialize + DeserializeOwned + Default,
        Answer: Send + 'static,
    {
        self.write(topics, move |tx, scope| {
            let mut value = load(tx, scope, key)?;
            let answer = change(&mut value)?;
            save(tx, scope, key, &value)?;
            Ok(answer)
        })
        .await
    }
}

pub(crate) fn load<T: DeserializeOwned + Default>(db: &Connection, scope: &Scope, key: &str) -> Result<T> {
    let sql = "SELECT value FROM settings WHERE workspace_id = ?1 AND key = ?2";
    let stored: Option<Json<T>> = db.find_value(sql, params![scope.workspace_id, key])?;
    Ok(stored.map(|json| json.0).unwrap_or_default())
}

pub(crate) fn save(tx: &Connection, scope: &Scope, key: &str, value: &impl Serialize) -> Result<()> {
    let sql = "INSERT INTO settings VALUES (?1, ?2, ?3) ON CONFLICT (workspace_id, key) DO UPDATE SET value = ?3";
    tx.run(sql, params![scope.workspace_id, key, Json(value)])
}
