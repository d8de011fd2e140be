//! Taking in what a source delivers, each message once and in its thread.

use std::collections::BTreeSet;

use baton_engine::now_ms;
use serde_json::Value;

use super::messages::{MessageBody, add_message, gather_unindexed};
use super::own_source;
use super::remote::{RemoteSighting, sight};
use crate::column::Json;
use crate::query::{Connection, FromRow, Row, named_params, params};
use crate::rules::arrivals::{is_bounce, may_begin_a_ticket, reopened, reopens_its_ticket, written_at};
use crate::tickets::{
    NewTicket, change_handling, index_again, insert_attachments, insert_ticket, own_ticket, triage_later,
    wait_if_answered,
};
use crate::upkeep::{is_forgotten, message_key};
use crate::{Result, Scope, Store, new_id};

pub struct Arrival {
    /// The ticket that it makes if it joins none. Its fingerprint tells this message from all others.
    pub ticket: NewTicket,
    pub message: MessageBody,
    /// With whom the conversation is. Empty where the references alone say so.
    pub customer: String,
}

impl Store {
    /// Stores what a source delivered together with how far it has been read, and returns how much of it was new.
    pub async fn receive(
        &self,
        source_id: String,
        arrivals: Vec<Arrival>,
        sightings: Vec<RemoteSighting>,
        cursor: Value,
    ) -> Result<usize> {
        self.write(&["tickets"], move |tx, scope| {
            own_source(tx, scope, &source_id)?;
            tx.run("UPDATE sources SET cursor = ?2 WHERE id = ?1", params![source_id, Json(cursor)])?;
            let (mut new, mut reworded) = (0, BTreeSet::new());
            for arrival in &arrivals {
                if take_in(tx, scope, &source_id, arrival, &mut reworded)? {
                    new += 1;
                }
            }
            reworded.iter().try_for_each(|ticket_id| index_again(tx, ticket_id))?;
            for sighting in &sightings {
                sight(tx, scope, &source_id, sighting)?;
            }
            Ok(new)
        })
        .await
    }
}

/// Whether it was stored. Its ticket is added to `reworded` if it has to be indexed again, which reads all its mail.
fn take_in(
    tx: &Connection,
    scope: &Scope,
    source_id: &str,
    arrival: &Arrival,
    reworded: &mut BTreeSet<String>,
) -> Result<bool> {
    let is_known = !note_delivery(tx, source_id, arrival)?
        || was_forgotten(tx, scope, &arrival.message)?
        || adopt(tx, scope, source_id, arrival)?;
    if is_known {
        return Ok(false);
    }
    let at = written_at(arrival, now_ms());
    let mut message = arrival.message.clone();
    let thread = find_thread(tx, source_id, arrival)?;
    let ticket_id = match &thread {
        Some(Thread { ticket_id, is_side }) => {
            let handling = own_ticket(tx, scope, ticket_id)?.handling;
            message.side = *is_side;
            message.reopens = message.is_customers() && (handling.done || handling.waiting);
            ticket_id.clone()
        }
        None if may_begin_a_ticket(arrival) => {
            let bare = NewTicket { attachments: Vec::new(), created_at: Some(at), ..arrival.ticket.clone() };
            insert_ticket(tx, scope, &bare)?.id
        }
        None => return Ok(false),
    };
    let message_id = add_message(tx, source_id, &ticket_id, at, &message, &arrival.customer)?;
    insert_attachments(tx, &ticket_id, Some(&message_id), &arrival.ticket.attachments)?;
    if thread.is_some() && reopens_its_ticket(arrival) {
        let ticket = gather_unindexed(tx, scope, &ticket_id)?;
        let writer = scope.speaking_as(message.name.as_ref().or(message.address.as_ref()));
        change_handling(tx, &writer, &ticket, &reopened(&ticket.handling), &new_id())?;
        tx.run("UPDATE tickets SET unread = TRUE WHERE id = ?1", [&ticket_id])?;
        if message.is_customers() && !message.text.trim().is_empty() {
            triage_later(tx, &ticket, &message_id)?;
        }
        reworded.insert(ticket_id);
    } else if message.outgoing && !message.automatic && !message.side {
        wait_if_answered(tx, scope, &ticket_id)?;
        reworded.insert(ticket_id);
    } else if !message.copied.is_empty() || !arrival.ticket.attachments.is_empty() {
        reworded.insert(ticket_id);
    }
    Ok(true)
}

/// Whether this is the first time that the source delivers it.
fn note_delivery(tx: &Connection, source_id: &str, arrival: &Arrival) -> Result<bool> {
    let sql = "INSERT INTO delivered VALUES (?1, ?2) ON CONFLICT DO NOTHING";
    if tx.run_counted(sql, params![source_id, arrival.ticket.fingerprint])? == 0 {
        return Ok(false);
    }
    let sql = "SELECT NOT EXISTS (SELECT 1 FROM delivered WHERE source_id = ?1 AND key = ?2)";
    tx.value(sql, params![source_id, arrival.message.former_fingerprint])
}

fn was_forgotten(db: &Connection, scope: &Scope, message: &MessageBody) -> Result<bool> {
    match message_key(message) {
        Some(key) => is_forgotten(db, scope, key),
        None => Ok(false),
    }
}

/// Where a message belongs.
struct Thread {
    ticket_id: String,
    /// It answers a forward, and its writer is not the ticket's customer.
    is_side: bool,
}

impl FromRow for Thread {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { ticket_id: row.get("ticket_id")?, is_side: row.get("is_side")? })
    }
}

/// By the newest message that it refers to, and that its writer wrote, was sent or had a copy of.
fn find_thread(db: &Connection, source_id: &str, arrival: &Arrival) -> Result<Option<Thread>> {
    let sql = "SELECT ticket_id, m.body ->> 'side' IS NOT NULL
                   AND (t.sender_address = :customer COLLATE NOCASE) IS NOT TRUE AS is_side
        FROM json_each(:references) wanted CROSS JOIN thread_keys k ON k.source_id = :source AND reference = wanted.value
        CROSS JOIN messages m ON m.id = k.message_id CROSS JOIN tickets t ON t.id = ticket_id
        WHERE customer = :customer OR :any_customer OR :customer IN (SELECT value FROM json_each(m.body, '$.copied'))
        ORDER BY customer = :customer DESC, wanted.key DESC LIMIT 1";
    let values = named_params! {
        ":source": source_id,
        ":references": Json(&arrival.message.thread),
        ":customer": arrival.customer,
        ":any_customer": is_bounce(arrival),
    };
    db.find(sql, values)
}

/// Whether a source that was removed has brought this mail already. Its ticket then passes to the present one.
fn adopt(tx: &Connection, scope: &Scope, source_id: &str, arrival: &Arrival) -> Result<bool> {
    let Some(own_id) = arrival.message.thread.last().filter(|id| id.contains('@')) else { return Ok(false) };
    let sql = "SELECT m.ticket_id FROM sources s
        CROSS JOIN thread_keys k ON k.source_id = s.id AND reference = :own_id
        CROSS JOIN messages first ON first.id = k.message_id CROSS JOIN messages m ON m.ticket_id = first.ticket_id
        WHERE s.workspace_id = :workspace AND s.removed AND m.body ->> '$.thread[#-1]' = :own_id
            AND (m.at = :at OR m.body ->> 'text' = :text)";
    let values = named_params! {
        ":workspace": scope.workspace_id,
        ":own_id": own_id,
        ":at": arrival.ticket.created_at,
        ":text": arrival.message.text,
    };
    let Some(ticket_id) = tx.find_value::<String>(sql, values)? else { return Ok(false) };
    tx.run("UPDATE tickets SET source_id = ?2 WHERE id = ?1", [&ticket_id, source_id])?;
    let sql = "INSERT INTO thread_keys SELECT ?2, reference, customer, message_id FROM thread_keys
        WHERE message_id IN (SELECT id FROM messages WHERE ticket_id = ?1)
                       ON CONFLICT DO NOTHING";
    tx.run(sql, [&ticket_id, source_id])?;
    Ok(true)
}
