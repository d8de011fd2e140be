//! Forgetting a customer, to the byte: what is theirs is erased, and where others mention them that is masked.

use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow;

use baton_engine::clip;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

use super::TOPICS;
use super::erase::erase_customer;
use super::forgotten::{address_key, exported_key, has_forgotten, is_forgotten, remember};
use super::mask::{mask_the_rest, mask_ticket};
use super::mentions::Mentions;
use super::separate::{rescue_others_mail, undo_mixed_merges};
use super::tally::{Erased, rehearsed};
use crate::audit::{Action, record};
use crate::column::Json;
use crate::query::{Connection, FromRow, Row};
use crate::sources::drop_unnamed_files;
use crate::tickets::{own_ticket, purge_search_index};
use crate::{Database, Error, Result, Scope, Store};

#[derive(Clone, Debug, Serialize, TS, JsonSchema)]
pub struct MentioningTicket {
    pub id: String,
    pub number: i64,
    pub workspace: String,
    /// Its subject, or how its text begins.
    pub title: String,
    pub sender: Option<String>,
    /// It is erased. Otherwise it stays, with the mention masked.
    pub erased: bool,
    /// The attachments that mention the customer, which cannot be masked.
    pub attachments: Vec<String>,
    #[serde(skip)]
    pub text: String,
}

#[derive(Clone)]
pub struct Forgetting {
    pub mentions: Mentions,
    /// The tickets to erase, of those that mention the customer. By default their own, and those with no sender.
    pub erase: Option<BTreeSet<String>>,
    /// Only find out what it would do.
    pub rehearse: bool,
}

/// A ticket, or one that was merged into another.
struct TicketSender {
    id: String,
    address: Option<String>,
}

impl FromRow for TicketSender {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { id: row.get("id")?, address: row.get("sender_address")? })
    }
}

const MENTIONING_TICKETS: &str = "SELECT id FROM tickets t WHERE +workspace_id = ?1 AND (
    mentions(concat_ws(' ', sender_address, sender_name, subject, body, quoted, fields, summary, reason, findings, tags))
    OR EXISTS (SELECT 1 FROM messages WHERE ticket_id = t.id AND mentions(body))
    OR EXISTS (SELECT 1 FROM ticket_history WHERE ticket_id = t.id AND mentions(concat_ws(' ', user_name, entry)))
    OR EXISTS (SELECT 1 FROM reply_drafts WHERE ticket_id = t.id AND mentions(draft))
    OR EXISTS (SELECT 1 FROM attachments WHERE ticket_id = t.id AND mentions(name))
    OR id IN (SELECT value FROM json_each(?2))
    OR EXISTS (SELECT 1 FROM merges WHERE ticket_id = t.id AND mentions(absorbed))
    OR EXISTS (SELECT 1 FROM outbox WHERE ticket_id = t.id AND mentions(concat_ws(' ', item, draft, fault))))
    ORDER BY number";

impl Store {
    /// In this workspace, as they are now.
    pub async fn mentioning_tickets(&self, mentions: Mentions) -> Result<Vec<MentioningTicket>> {
        self.read(move |db, scope| {
            mentions.define(db)?;
            mentioning_tickets(db, scope, &mentions)
        })
        .await
    }

    /// In this workspace. Returns also each ticket that was erased or masked. [`Database::wipe_remains`] has to follow.
    pub async fn forget_customer(&self, asked: Forgetting) -> Result<(Erased, Vec<MentioningTicket>)> {
        let topics = if asked.rehearse { &[] } else { TOPICS };
        self.write(topics, move |tx, scope| {
            let chosen =
                |ticket: &MentioningTicket| asked.erase.as_ref().map_or(ticket.erased, |ids| ids.contains(&ticket.id));
            let work = || forget(tx, scope, &asked.mentions, chosen);
            if asked.rehearse {
                return rehearsed(tx, work);
            }
            let (erased, tickets) = work()?;
            let mut details = json!(erased);
            details["masked"] = tickets.iter().filter(|ticket| !ticket.erased).count().into();
            record(tx, scope, Action::CustomerForgotten, "customer", details)?;
            Ok((erased, tickets))
        })
        .await
    }
}

impl Database {
    /// Rows that moved between pages leave copies in the file, and the log holds old pages.
    pub async fn wipe_remains(&self) -> Result<()> {
        self.outside_transaction(|db| {
            if db.is_postgres() {
                return super::copy::vacuum(db);
            }
            db.run_script("VACUUM")?;
            let blocked: bool = db.value("PRAGMA wal_checkpoint(TRUNCATE)", [])?;
            if blocked { Err(Error::Busy("database")) } else { Ok(()) }
        })
        .await
    }
}

/// Erases from a restored backup what has been forgotten since it was made. Whether there was any.
pub(super) fn forget_again(tx: &Connection, scope: &Scope) -> Result<bool> {
    if !has_forgotten(tx, scope)? {
        return Ok(false);
    }
    let sql = "SELECT id, sender_address FROM tickets WHERE +workspace_id = ?1
        UNION ALL SELECT absorbed ->> 'id', absorbed ->> 'customer' FROM merges
        WHERE ticket_id IN (SELECT id FROM tickets WHERE +workspace_id = ?1)";
    let mut ids = BTreeSet::new();
    let mut addresses = BTreeSet::new();
    for TicketSender { id, address } in tx.all(sql, [&scope.workspace_id])? {
        if !is_forgotten(tx, scope, exported_key(&id))? {
            continue;
        }
        ids.insert(id);
        if let Some(address) = address
            && is_forgotten(tx, scope, address_key(scope, &address))?
        {
            addresses.insert(address);
        }
    }
    let Some(mentions) = Mentions::of(&addresses).filter(|_| !ids.is_empty()) else { return Ok(false) };
    forget(tx, scope, &mentions, |ticket| ids.contains(&ticket.id))?;
    // Those that were known by a phone number alone, which is not remembered.
    erase_customer(tx, scope, &Vec::from_iter(ids))?;
    drop_unnamed_files(tx, scope, i64::MAX)?;
    purge_search_index(tx)?;
    Ok(true)
}

/// The names of the attachments whose bytes hold a mention, by their ticket's id.
fn files_mentioning(db: &Connection, scope: &Scope, mentions: &Mentions) -> Result<HashMap<String, Vec<String>>> {
    let sql = "SELECT ticket_id, name, bytes FROM attachments a CROSS JOIN tickets t ON t.id = ticket_id
               WHERE workspace_id = ?1 ORDER BY a.id";
    let mut names: HashMap<String, Vec<String>> = HashMap::new();
    db.visit(sql, [&scope.workspace_id], &mut |row| {
        if mentions.occur_in(&String::from_utf8_lossy(&row.get::<Vec<u8>>("bytes")?)) {
            names.entry(row.get("ticket_id")?).or_default().push(row.get("name")?);
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(names)
}

fn mentioning_tickets(db: &Connection, scope: &Scope, mentions: &Mentions) -> Result<Vec<MentioningTicket>> {
    let files = files_mentioning(db, scope, mentions)?;
    let ids: Vec<String> = db.values(MENTIONING_TICKETS, (&scope.workspace_id, Json(Vec::from_iter(files.keys()))))?;
    let describe = |id: String| {
        let ticket = own_ticket(db, scope, &id)?;
        let sender = ticket.sender_address.or(ticket.sender_name);
        let title = if ticket.subject.is_empty() { &ticket.body } else { &ticket.subject };

        Ok(MentioningTicket {
            number: ticket.number,
            workspace: scope.workspace_name.clone(),
            title: clip(title, 160),
            erased: sender.as_ref().is_none_or(|sender| mentions.occur_in(sender)),
            attachments: files.get(&id).cloned().unwrap_or_default(),
            text: format!("{} {}", ticket.subject, ticket.body),
            sender,
            id,
        })
    };
    ids.into_iter().map(describe).collect()
}

fn forget(
    tx: &Connection,
    scope: &Scope,
    mentions: &Mentions,
    is_erased: impl Fn(&MentioningTicket) -> bool,
) -> Result<(Erased, Vec<MentioningTicket>)> {
    mentions.define(tx)?;
    undo_mixed_merges(tx, scope)?;
    rescue_others_mail(tx, scope, mentions)?;
    let mut tickets = mentioning_tickets(tx, scope, mentions)?;
    tickets.iter_mut().for_each(|ticket| ticket.erased = is_erased(ticket));
    let (theirs, others): (Vec<_>, Vec<_>) = tickets.iter().partition(|ticket| ticket.erased);
    let senders = theirs.iter().filter_map(|ticket| ticket.sender.as_deref());
    let addresses = senders.filter(|sender| sender.contains('@') && mentions.occur_in(sender));
    remember(tx, scope, addresses.map(|address| address_key(scope, address)))?;

    let their_ids: Vec<String> = theirs.iter().map(|ticket| ticket.id.clone()).collect();
    let erased = Erased::counting(tx, scope, || {
        erase_customer(tx, scope, &their_ids)?;
        others.iter().try_for_each(|ticket| mask_ticket(tx, scope, mentions, &ticket.id))?;
        mask_the_rest(tx, scope, mentions)
    })?;
    drop_unnamed_files(tx, scope, i64::MAX)?;
    purge_search_index(tx)?;
    Ok((erased, tickets))
}
