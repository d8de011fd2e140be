//! The hashes by which Baton knows what it has forgotten when that comes again.

use crate::column::Json;
use crate::query::{Connection, params};
use crate::sources::MessageBody;
use crate::tickets::Hash;
use crate::{Result, Scope, hash};

/// The same from whichever mailbox or file a mail comes. `None` without a Message-ID.
pub(crate) fn mail_key(message_id: Option<&str>, address: Option<&str>, text: &str) -> Option<Hash> {
    let message_id = message_id.filter(|id| id.contains('@'))?;
    Some(hash(&[b"mail", message_id.as_bytes(), address.unwrap_or_default().as_bytes(), text.as_bytes()]))
}

pub(crate) fn message_key(message: &MessageBody) -> Option<Hash> {
    let own_id = message.thread.last().map(String::as_str);
    mail_key(own_id, message.address.as_deref(), &message.text)
}

/// For a row of Baton's own export.
pub(crate) fn exported_key(ticket_id: &str) -> Hash {
    hash(&[b"exported", ticket_id.as_bytes()])
}

pub(crate) fn example_key(id: &str) -> Hash {
    hash(&[b"example", id.as_bytes()])
}

pub(super) fn address_key(scope: &Scope, address: &str) -> Hash {
    hash(&[b"address", scope.workspace_id.as_bytes(), address.to_lowercase().as_bytes()])
}

pub(crate) fn has_forgotten(db: &Connection, scope: &Scope) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT 1 FROM forgotten WHERE workspace_id = ?1)";
    db.value(sql, [&scope.workspace_id])
}

pub(crate) fn is_forgotten(db: &Connection, scope: &Scope, key: Hash) -> Result<bool> {
    let sql = "SELECT EXISTS (SELECT 1 FROM forgotten WHERE workspace_id = ?1 AND hash = ?2)";
    db.value(sql, params![scope.workspace_id, key])
}

pub(super) fn remember(tx: &Connection, scope: &Scope, keys: impl IntoIterator<Item = Hash>) -> Result<()> {
    for key in keys {
        tx.run("INSERT INTO forgotten VALUES (?1, ?2) ON CONFLICT DO NOTHING", params![scope.workspace_id, key])?;
    }
    Ok(())
}

/// Deletes the rows of `messages` that meet the condition, and remembers them.
pub(super) fn erase_messages(tx: &Connection, scope: &Scope, condition: &str, values: &[&str]) -> Result<()> {
    let values = || values.to_vec();
    let ids = format!("SELECT id FROM messages WHERE {condition}");
    tx.run(&format!("DELETE FROM attachments WHERE ticket_id = ?1 AND message_id IN ({ids})"), values())?;
    let sql = format!("DELETE FROM messages WHERE id IN ({ids}) RETURNING body");
    let mails: Vec<Json<MessageBody>> = tx.values(&sql, values())?;
    remember(tx, scope, mails.iter().filter_map(|Json(mail)| message_key(mail)))
}
