//! Adding tickets, each once however often it is imported.

use baton_engine::now_ms;

use super::attachments::{NewAttachment, insert_attachments};
use super::handling::Aside;
use super::merged::MergedMail;
use super::search::write_index;
use crate::column::Word;
use crate::query::{Connection, FromRow, Row, named_params, params};
use crate::upkeep::{exported_key, has_forgotten, is_forgotten, mail_key};
use crate::{Result, Scope, Store, new_id};

pub type Hash = [u8; 16];

#[derive(Clone, Debug, Default)]
pub struct NewTicket {
    pub fingerprint: Hash,
    pub text_key: Hash,
    pub origin: String,
    pub source_id: Option<String>,
    pub external_id: Option<String>,
    pub subject: String,
    pub body: String,
    pub quoted: String,
    pub sender_name: Option<String>,
    pub sender_address: Option<String>,
    pub created_at: Option<i64>,
    pub automatic: bool,
    /// Why it is spam, if that is known as it comes.
    pub aside: Option<Aside>,
    pub attachments: Vec<NewAttachment>,
}

/// A ticket from a file, which the workspace may know by more than its fingerprint.
#[derive(Clone, Debug, Default)]
pub struct Candidate {
    pub ticket: NewTicket,
    pub other_fingerprints: Vec<Hash>,
    /// Ids that it may have here, if it comes from Baton's own export.
    pub ids: Vec<String>,
}

impl Candidate {
    fn is_forgotten(&self, db: &Connection, scope: &Scope) -> Result<bool> {
        let ticket = &self.ticket;
        let as_mail = mail_key(ticket.external_id.as_deref(), ticket.sender_address.as_deref(), &ticket.body);
        let as_exported = self.ids.iter().map(|id| exported_key(id));
        let keys =
            self.other_fingerprints.iter().copied().chain([ticket.fingerprint]).chain(as_mail).chain(as_exported);
        for key in keys {
            if is_forgotten(db, scope, key)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

pub(crate) struct InsertedTicket {
    pub number: i64,
    pub id: String,
    /// Otherwise it was there already.
    pub is_new: bool,
}

impl FromRow for InsertedTicket {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { number: row.get("number")?, id: row.get("id")?, is_new: row.get("is_new")? })
    }
}

impl Store {
    /// Each ticket's number, and whether it is new.
    pub async fn add_tickets(&self, tickets: Vec<NewTicket>) -> Result<Vec<(i64, bool)>> {
        let candidates = tickets.into_iter().map(|ticket| Candidate { ticket, ..Candidate::default() });
        self.add_candidates(candidates.collect()).await
    }

    /// Each ticket's number, and whether it is new. Those of forgotten customers are left out.
    pub async fn add_candidates(&self, candidates: Vec<Candidate>) -> Result<Vec<(i64, bool)>> {
        self.write(&["tickets"], move |tx, scope| {
            let mut merged = MergedMail::default();
            let any_forgotten = has_forgotten(tx, scope)?;
            let mut taken = Vec::new();
            for candidate in &candidates {
                match number_of(tx, scope, candidate, &mut merged)? {
                    Some(number) => taken.push((number, false)),
                    None if any_forgotten && candidate.is_forgotten(tx, scope)? => {}
                    None => {
                        let stored = insert_ticket(tx, scope, &candidate.ticket)?;
                        taken.push((stored.number, stored.is_new));
                    }
                }
            }
            Ok(taken)
        })
        .await
    }
}

fn number_of(tx: &Connection, scope: &Scope, candidate: &Candidate, merged: &mut MergedMail) -> Result<Option<i64>> {
    for id in &candidate.ids {
        let sql = "SELECT number FROM tickets WHERE id = ?1 AND workspace_id = ?2";
        if let Some(number) = tx.find_value(sql, [id, &scope.workspace_id])? {
            return Ok(Some(number));
        }
    }
    for fingerprint in &candidate.other_fingerprints {
        if let Some(known) = with_fingerprint(tx, scope, fingerprint)? {
            return Ok(Some(known.number));
        }
    }
    if candidate.ids.is_empty() { Ok(None) } else { merged.holder_of(tx, scope, &candidate.ticket) }
}

fn with_fingerprint(db: &Connection, scope: &Scope, fingerprint: &Hash) -> Result<Option<InsertedTicket>> {
    let sql = "SELECT number, id, FALSE AS is_new FROM tickets WHERE fingerprint = ?1 AND workspace_id = ?2";
    db.find(sql, params![fingerprint, scope.workspace_id])
}

pub(crate) fn insert_ticket(tx: &Connection, scope: &Scope, new: &NewTicket) -> Result<InsertedTicket> {
    if let Some(known) = with_fingerprint(tx, scope, &new.fingerprint)? {
        return Ok(known);
    }
    let id = new_id();
    let now = now_ms();
    let sql = "INSERT INTO tickets (id, workspace_id, fingerprint, text_key, origin, source_id, external_id, subject,
            body, quoted, sender_name, sender_address, created_at, imported_at, automatic, aside, unread, awaiting_since)
        VALUES (:id, :workspace, :fingerprint, :text_key, :origin, :source_id, :external_id, :subject,
            :body, :quoted, :sender_name, :sender_address, :created_at, :imported_at, :automatic, :aside, TRUE,
                   :created_at) RETURNING number";
    let values = named_params! {
        ":id": id,
        ":workspace": scope.workspace_id,
        ":fingerprint": new.fingerprint,
        ":text_key": new.text_key,
        ":origin": new.origin,
        ":source_id": new.source_id,
        ":external_id": new.external_id,
        ":subject": new.subject,
        ":body": new.body,
        ":quoted": new.quoted,
        ":sender_name": new.sender_name,
        ":sender_address": new.sender_address,
        ":created_at": new.created_at.unwrap_or(now),
        ":imported_at": now,
        ":automatic": new.automatic,
        ":aside": new.aside.or(new.automatic.then_some(Aside::Automatic)).map(Word),
    };
    let number = tx.value(sql, values)?;
    let about = [&new.external_id, &new.sender_name, &new.sender_address].into_iter().flatten();
    let files = new.attachments.iter().map(|file| &file.name);
    write_index(tx, number, [&new.subject, &new.body].into_iter().chain(about).chain(files))?;
    insert_attachments(tx, &id, None, &new.attachments)?;
    Ok(InsertedTicket { number, id, is_new: true })
}
