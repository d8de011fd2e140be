//! The photos that go with a chat's messages.

use baton_engine::model::Photo;

use crate::error::Found;
use crate::query::{Connection, FromRow, Row, params};
use crate::tickets::NewAttachment;
use crate::{Result, Store, new_id};

impl FromRow for Photo {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { id: row.get("id")?, name: row.get("name")?, url: None })
    }
}

impl Store {
    /// Of one of this user's chats, or of an exchange that a colleague has shared.
    pub async fn chat_photo(&self, id: String) -> Result<Vec<u8>> {
        let sql =
            "SELECT bytes FROM chat_photos p JOIN exchanges e ON e.id = exchange_id JOIN chats c ON c.id = chat_id
            WHERE p.id = ?1 AND workspace_id = ?2 AND (user_id = ?3 OR shared)";
        self.read(move |db, scope| db.find_value(sql, [&id, &scope.workspace_id, &scope.user_id]).found("attachment"))
            .await
    }
}

pub(super) fn photos_of(db: &Connection, exchange_id: &str) -> Result<Vec<Photo>> {
    db.all("SELECT id, name FROM chat_photos WHERE exchange_id = ?1 ORDER BY id", [exchange_id])
}

/// An exchange that takes another's place has that one's photos, unless it is given its own.
pub(super) fn insert_photos(
    tx: &Connection,
    exchange_id: &str,
    own: Option<Vec<NewAttachment>>,
    replaced: Option<&str>,
) -> Result<()> {
    if let (None, Some(replaced)) = (&own, replaced) {
        let sql = "INSERT INTO chat_photos SELECT ?1, ?2, name, bytes FROM chat_photos WHERE id = ?3";
        for photo in photos_of(tx, replaced)? {
            tx.run(sql, [&new_id(), exchange_id, &photo.id])?;
        }
    }
    for NewAttachment { name, bytes } in own.into_iter().flatten() {
        tx.run("INSERT INTO chat_photos VALUES (?1, ?2, ?3, ?4)", params![new_id(), exchange_id, name, bytes])?;
    }
    Ok(())
}
