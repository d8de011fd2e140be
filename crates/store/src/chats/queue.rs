//! The order in which a chat's messages are answered, across processes: as they were stored.

use baton_engine::{clip, now_ms};

use super::photos::insert_photos;
use super::{ExchangePlace, own_chat, own_exchange};
use crate::query::{Connection, FromRow, Row, named_params, params};
use crate::tickets::NewAttachment;
use crate::{Error, Result, Scope, Store, new_id};

const TITLE_CHARS: usize = 60;

pub enum ChatAddress {
    New {
        draft: bool,
    },
    Id(String),
    /// This user's chat of that name, made when it is new.
    Named(String),
}

pub struct NewExchange {
    pub chat: ChatAddress,
    pub text: String,
    /// The exchange that this one takes the place of, together with all after it.
    pub replaces: Option<String>,
}

/// An exchange's place in its chat's queue. Later ones wait until it is dropped or its process dies.
pub struct QueuePlace {
    store: Store,
    pub chat_id: String,
    pub exchange_id: String,
    position: i64,
}

/// An exchange that a process has taken on.
struct HeldExchange {
    id: String,
    sender: String,
}

impl FromRow for HeldExchange {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { id: row.get("id")?, sender: row.get("sender")? })
    }
}

impl Store {
    pub async fn enqueue_exchange(&self, new: NewExchange) -> Result<QueuePlace> {
        self.enqueue_with_photos(new, None).await
    }

    /// Without `photos`, it has those of the exchange that it replaces.
    pub async fn enqueue_with_photos(
        &self,
        new: NewExchange,
        photos: Option<Vec<NewAttachment>>,
    ) -> Result<QueuePlace> {
        let id = new_id();
        // Made first, so that the exchange is let go if the write fails or its caller gives up.
        let mut place =
            QueuePlace { store: self.clone(), chat_id: String::new(), exchange_id: id.clone(), position: 0 };
        self.database().driving().insert(id.clone());
        let store = self.clone();
        let stored = self.write(&["chats"], move |tx, scope| {
            let replaced = new.replaces.clone();
            let stored = store.insert_exchange(tx, scope, &id, new)?;
            insert_photos(tx, &id, photos, replaced.as_deref())?;
            Ok(stored)
        });
        let stored = stored.await?;
        place.chat_id = stored.chat_id;
        place.position = stored.position;
        Ok(place)
    }

    fn insert_exchange(&self, tx: &Connection, scope: &Scope, id: &str, new: NewExchange) -> Result<ExchangePlace> {
        let chat_id = open_chat(tx, scope, new.chat, &new.text)?;
        if let Some(replaced) = &new.replaces {
            self.replace_from(tx, scope, &chat_id, replaced, id)?;
        }
        tx.run("UPDATE chats SET updated_at = ?2 WHERE id = ?1", params![chat_id, now_ms()])?;
        let sql = "INSERT INTO exchanges (id, chat_id, text, sender, created_at)
            VALUES (:id, :chat, :text, :sender, :now) RETURNING chat_id, position";
        let sender = self.database().lease_name()?;
        tx.one(
            sql,
            named_params! {
                ":id": id,
                ":chat": chat_id,
                ":text": new.text,
                ":sender": sender,
                ":now": now_ms(),
            },
        )
    }

    fn replace_from(&self, tx: &Connection, scope: &Scope, chat_id: &str, exchange_id: &str, by: &str) -> Result<()> {
        let replaced = own_exchange(tx, scope, exchange_id)?;
        if replaced.chat_id != chat_id {
            return Err(Error::NotFound("message"));
        }
        // Hiding an exchange must not hide an approval that it waits for.
        self.require_idle_chat(tx, scope, chat_id)?;
        let sql = "UPDATE exchanges SET replaced = TRUE, replaced_by = ?3 WHERE chat_id = ?1
            AND (position >= ?2 OR replaced_by IN (SELECT id FROM exchanges WHERE chat_id = ?1 AND position >= ?2))";
        tx.run(sql, params![chat_id, replaced.position, by])
    }

    /// Refuses a chat that is being answered, or waits for an approval.
    pub(super) fn require_idle_chat(&self, db: &Connection, scope: &Scope, id: &str) -> Result<()> {
        let is_busy = own_chat(db, scope, id)?.waiting || self.has_live_exchange(db, id, i64::MAX)?;
        if is_busy { Err(Error::Busy("chat")) } else { Ok(()) }
    }

    fn has_live_exchange(&self, db: &Connection, chat_id: &str, before: i64) -> Result<bool> {
        let sql = "SELECT id, sender FROM exchanges WHERE chat_id = ?1 AND position < ?2 AND sender IS NOT NULL";
        let held: Vec<HeldExchange> = db.all(sql, params![chat_id, before])?;
        Ok(held.iter().any(|exchange| self.is_driven(&exchange.id, Some(&exchange.sender))))
    }
}

fn open_chat(tx: &Connection, scope: &Scope, address: ChatAddress, first_message: &str) -> Result<String> {
    let (name, draft) = match address {
        ChatAddress::Id(id) => return Ok(own_chat(tx, scope, &id)?.id),
        ChatAddress::Named(name) => (Some(name), false),
        ChatAddress::New { draft } => (None, draft),
    };
    let sql = "SELECT id FROM chats WHERE workspace_id = ?1 AND user_id = ?2 AND name = ?3";
    if let Some(id) = tx.find_value(sql, params![scope.workspace_id, scope.user_id, name])? {
        return Ok(id);
    }
    let id = new_id();
    let first_line = first_message.trim().lines().next().unwrap_or_default();
    let title = name.clone().unwrap_or_else(|| clip(first_line, TITLE_CHARS));
    let sql = "INSERT INTO chats (id, workspace_id, user_id, name, title, draft, updated_at)
        VALUES (:id, :workspace, :user, :name, :title, :draft, 0)";
    let values = named_params! {
        ":id": id,
        ":workspace": scope.workspace_id,
        ":user": scope.user_id,
        ":name": name,
        ":title": title,
        ":draft": draft,
    };
    tx.run(sql, values)?;
    Ok(id)
}

impl QueuePlace {
    pub async fn is_first(&self) -> Result<bool> {
        let store = self.store.clone();
        let chat_id = self.chat_id.clone();
        let position = self.position;
        self.store.read(move |db, _| Ok(!store.has_live_exchange(db, &chat_id, position)?)).await
    }

    /// Lets the exchanges of other processes go on too, which cannot see this place being dropped.
    pub async fn leave(self) -> Result<()> {
        let id = self.exchange_id.clone();
        let sql = "UPDATE exchanges SET sender = NULL WHERE id = ?1";
        self.store.write(&["chats"], move |tx, _| tx.run(sql, [id])).await
    }
}

impl Drop for QueuePlace {
    fn drop(&mut self) {
        self.store.database().driving().remove(&self.exchange_id);
    }
}
