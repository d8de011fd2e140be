//! Each ticket's unsent reply, and the questions that no article covered.

use std::collections::BTreeMap;

use baton_engine::now_ms;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::audience::internal_sources;
use crate::column::Json;
use crate::query::{Connection, FromRow, Row, params};
use crate::rules::drafts::joined_drafts;
use crate::scope::touch;
use crate::sources::{ReplyFile, load_recipients};
use crate::tickets::{HistoryEntry, add_history, own_ticket};
use crate::{Error, Result, Scope, Store, is_default, new_id};

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct ReplyDraft {
    pub text: String,
    /// The titles of the articles that a model's draft rests on.
    pub sources: Vec<String>,
    /// Baton looked, and no article covers the question.
    pub uncovered: bool,
    /// The run that wrote it.
    pub run_id: Option<String>,
    /// The customer whom it is written for, on a mail ticket.
    pub to: Option<String>,
    /// The sources' titles by their ids, which a new title leaves alone.
    pub source_ids: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cc: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub files: Vec<ReplyFile>,
    /// The part of it that a model wrote last, which the model's next draft replaces.
    #[serde(default, skip_serializing_if = "is_default")]
    pub written: String,
    /// The titles of the internal articles that it now rests on. Found when it is read.
    #[serde(skip_deserializing)]
    pub internal_sources: Vec<String>,
}

/// A person's edit of a draft.
#[derive(Default)]
pub struct DraftChange {
    pub text: String,
    /// The stored text that they began with. If another stands there now, the edit is stale.
    pub based_on: Option<String>,
    /// Whom they have chosen to write to.
    pub to: Option<String>,
}

impl ReplyDraft {
    pub fn has_text(&self) -> bool {
        !self.text.trim().is_empty()
    }

    /// It holds something that is meant for one customer.
    pub fn is_begun(&self) -> bool {
        self.has_text() || !self.cc.is_empty() || !self.files.is_empty()
    }

    /// Copies were chosen with one customer in mind.
    pub fn address_to(&mut self, to: Option<String>) {
        if self.to.is_some() && self.to != to {
            self.cc.clear();
        }
        self.to = to;
    }

    /// What is left of it when its text has gone.
    pub(crate) fn emptied(&self) -> Self {
        Self { uncovered: self.uncovered, ..Self::default() }
    }

    /// Refuses to take the place of a text that the writer has not seen, unless no person wrote any of it.
    pub(crate) fn check_seen(&self, based_on: Option<&str>, text: &str) -> Result<()> {
        let is_typed = self.has_text() && self.text != self.written;
        let unseen = is_typed && based_on.is_some_and(|seen| seen != self.text) && text != self.text;
        if unseen { Err(Error::Stale("draft")) } else { Ok(()) }
    }
}

#[derive(Debug, Serialize, TS, JsonSchema)]
pub struct KnowledgeGap {
    pub ticket_id: String,
    pub question: String,
    pub at: i64,
}

impl FromRow for KnowledgeGap {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { ticket_id: row.get("ticket_id")?, question: row.get("question")?, at: row.get("at")? })
    }
}

impl Store {
    pub async fn reply_draft(&self, ticket_id: String) -> Result<ReplyDraft> {
        self.read(move |db, scope| {
            own_ticket(db, scope, &ticket_id)?;
            let mut draft = load_draft(db, &ticket_id)?;
            draft.internal_sources = internal_sources(db, scope, &draft, &draft.text)?;
            Ok(draft)
        })
        .await
    }

    /// Returns the draft as it then is.
    pub async fn change_reply_draft(
        &self,
        ticket_id: String,
        change: impl FnOnce(&mut ReplyDraft) + Send + 'static,
    ) -> Result<ReplyDraft> {
        self.write(&["drafts"], move |tx, scope| {
            own_ticket(tx, scope, &ticket_id)?;
            let mut draft = load_draft(tx, &ticket_id)?;
            change(&mut draft);
            let sql = "INSERT INTO reply_drafts VALUES (?1, ?2, ?3, NULL)
                       ON CONFLICT (ticket_id) DO UPDATE SET draft = ?2, updated_at = ?3,
                       writer_id = iif(reply_drafts.draft ->> 'text' = ?4, reply_drafts.writer_id, NULL)";
            tx.run(sql, params![ticket_id, Json(&draft), now_ms(), draft.text])?;
            Ok(draft)
        })
        .await
    }

    /// From its first word, copy or file on, a draft is bound to one customer.
    pub async fn edit_reply_draft(&self, ticket_id: String, edit: DraftChange) -> Result<()> {
        self.write(&["drafts"], move |tx, scope| {
            let ticket = own_ticket(tx, scope, &ticket_id)?;
            let mut draft = load_draft(tx, &ticket_id)?;
            draft.check_seen(edit.based_on.as_deref(), &edit.text)?;
            keep_colleagues_text(tx, scope, &ticket_id, &draft, &edit.text)?;
            if edit.text.is_empty() {
                let mut rest = ReplyDraft { cc: draft.cc.clone(), files: draft.files.clone(), ..draft.emptied() };
                rest.to = draft.to.filter(|_| rest.is_begun());
                return store_draft(tx, &ticket_id, &rest);
            }
            draft.address_to(load_recipients(tx, &ticket)?.choose(edit.to)?);
            store_draft(tx, &ticket_id, &ReplyDraft { text: edit.text, ..draft })?;
            tx.run("UPDATE reply_drafts SET writer_id = ?2 WHERE ticket_id = ?1", [&ticket_id, &scope.user_id])
        })
        .await
    }

    /// Newest first.
    pub async fn knowledge_gaps(&self) -> Result<Vec<KnowledgeGap>> {
        self.read(|db, scope| {
            let sql = "SELECT ticket_id, substr(iif(summary = '', body, summary), 1, 200) AS question, updated_at AS at
                FROM reply_drafts CROSS JOIN tickets ON id = ticket_id
                WHERE workspace_id = ?1 AND draft -> 'uncovered' = 'true' ORDER BY updated_at DESC LIMIT 500";
            db.all(sql, [&scope.workspace_id])
        })
        .await
    }
}

/// What a colleague typed goes to the history when another text takes its place.
fn keep_colleagues_text(tx: &Connection, scope: &Scope, ticket_id: &str, draft: &ReplyDraft, new: &str) -> Result<()> {
    let sql = "SELECT name FROM reply_drafts JOIN users ON id = writer_id WHERE ticket_id = ?1 AND id != ?2";
    let colleague: Option<String> = tx.find_value(sql, [ticket_id, &scope.user_id])?;
    if colleague.is_none() || new.contains(draft.text.trim()) {
        return Ok(());
    }
    let unsent = HistoryEntry::UnsentDraft { text: draft.text.clone(), to: draft.to.clone() };
    add_history(tx, &scope.speaking_as(colleague.as_ref()), ticket_id, &new_id(), &unsent)?;
    touch(tx, &scope.workspace_id, "tickets")
}

pub(crate) fn load_draft(db: &Connection, ticket_id: &str) -> Result<ReplyDraft> {
    let sql = "SELECT draft FROM reply_drafts WHERE ticket_id = ?1";
    let stored = db.find_value(sql, [ticket_id])?;
    Ok(stored.map(|Json(draft)| draft).unwrap_or_default())
}

pub(crate) fn store_draft(tx: &Connection, ticket_id: &str, draft: &ReplyDraft) -> Result<()> {
    let sql = "INSERT INTO reply_drafts VALUES (?1, ?2, ?3, NULL)
               ON CONFLICT (ticket_id) DO UPDATE SET draft = ?2, updated_at = ?3, writer_id = NULL";
    tx.run(sql, params![ticket_id, Json(draft), now_ms()])
}

/// Gives a ticket a draft back. One that cannot be joined with the draft that is there goes to the history.
pub(crate) fn return_draft(tx: &Connection, scope: &Scope, ticket_id: &str, draft: ReplyDraft) -> Result<()> {
    let present = load_draft(tx, ticket_id)?;
    match joined_drafts(&draft, present) {
        Some(joined) => store_draft(tx, ticket_id, &joined),
        None if !draft.has_text() => Ok(()),
        None => {
            let unsent = HistoryEntry::UnsentDraft { text: draft.text, to: draft.to };
            add_history(tx, scope, ticket_id, &new_id(), &unsent)
        }
    }
}
