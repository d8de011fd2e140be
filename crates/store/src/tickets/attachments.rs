//! The files that came with a ticket's mail.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::own_ticket;
use crate::error::Found;
use crate::query::{Connection, FromRow, Row, named_params};
use crate::{Result, Store, new_id};

#[derive(Clone, Debug)]
pub struct NewAttachment {
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Debug, Serialize, TS, JsonSchema)]
pub struct Attachment {
    pub id: String,
    pub name: String,
    pub size: i64,
    /// The mail that it came with. A ticket from a file has none.
    pub message_id: Option<String>,
}

impl FromRow for Attachment {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            name: row.get("name")?,
            size: row.get("size")?,
            message_id: row.get("message_id")?,
        })
    }
}

impl Store {
    pub async fn attachments(&self, ticket_id: String) -> Result<Vec<Attachment>> {
        self.read(move |db, scope| {
            own_ticket(db, scope, &ticket_id)?;
            let sql =
                "SELECT id, name, length(bytes) AS size, message_id FROM attachments WHERE ticket_id = ?1 ORDER BY id";
            db.all(sql, [&ticket_id])
        })
        .await
    }

    /// Also of a file that the team has attached.
    pub async fn attachment_bytes(&self, id: String) -> Result<Vec<u8>> {
        let sql =
            "SELECT bytes FROM attachments a JOIN tickets t ON t.id = ticket_id WHERE a.id = ?1 AND workspace_id = ?2
            UNION ALL SELECT bytes FROM reply_files WHERE id = ?1 AND workspace_id = ?2";
        self.read(move |db, scope| db.find_value(sql, [&id, &scope.workspace_id]).found("attachment")).await
    }
}

pub(crate) fn insert_attachments(
    tx: &Connection,
    ticket_id: &str,
    message_id: Option<&str>,
    attachments: &[NewAttachment],
) -> Result<()> {
    let sql = "INSERT INTO attachments (id, ticket_id, message_id, name, bytes)
        VALUES (:id, :ticket, :message, :name, :bytes)";
    for NewAttachment { name, bytes } in attachments {
        let values = named_params! {
            ":id": new_id(),
            ":ticket": ticket_id,
            ":message": message_id,
            ":name": name,
            ":bytes": bytes,
        };
        tx.run(sql, values)?;
    }
    Ok(())
}
