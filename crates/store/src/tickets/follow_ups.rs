//! What a customer writes on a ticket that has been triaged. Each such message waits here for a triage of its own.

use serde_json::Value;

use super::history::change_handling;
use super::{DecidedBy, Findings, Handling, Ticket, TicketStatus, own_ticket};
use crate::column::Json;
use crate::query::{Connection, FromRow, Row, params};
use crate::sources::Message;
use crate::{Result, Store, new_id};

pub(super) const FOLLOW_UPS: &str = "follow_ups CROSS JOIN messages m ON m.id = message_id
    CROSS JOIN tickets t ON t.id = m.ticket_id WHERE t.workspace_id = ?1";

pub struct FollowUp {
    pub ticket_id: String,
    pub message: Message,
}

impl FromRow for FollowUp {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { ticket_id: row.get("ticket_id")?, message: Message::from_row(row)? })
    }
}

/// What triage made of a follow-up, beside its change to the handling.
pub struct FollowUpResult {
    pub message_id: String,
    /// It takes the place of the ticket's.
    pub summary: String,
    /// The rules that applied to it.
    pub rules: Vec<String>,
}

impl Store {
    /// Oldest first.
    pub async fn waiting_follow_ups(&self) -> Result<Vec<FollowUp>> {
        let sql = format!("SELECT m.id, m.ticket_id, m.at, m.body FROM {FOLLOW_UPS} ORDER BY m.id");
        self.read(move |db, scope| db.all(&sql, [&scope.workspace_id])).await
    }

    /// Counts once, on the ticket where the message lies by then.
    pub async fn record_follow_up(
        &self,
        result: FollowUpResult,
        change: impl FnOnce(&Ticket, &mut Handling) + Send + 'static,
    ) -> Result<()> {
        self.write(&["tickets"], move |tx, scope| {
            let sql = format!("SELECT t.id FROM {FOLLOW_UPS} AND message_id = ?2");
            let Some(id) = tx.find_value::<String>(&sql, [&scope.workspace_id, &result.message_id])? else {
                return Ok(());
            };
            tx.run("DELETE FROM follow_ups WHERE message_id = ?1", [&result.message_id])?;
            let ticket = own_ticket(tx, scope, &id)?;
            let mut handling = ticket.handling.clone();
            change(&ticket, &mut handling);
            change_handling(tx, &scope.as_baton(), &ticket, &handling, &new_id())?;

            let mut findings = ticket.findings.clone();
            findings.rules.extend(result.rules.into_iter().filter(|rule| !ticket.findings.rules.contains(rule)));
            tx.run("UPDATE tickets SET findings = ?2 WHERE id = ?1", params![id, Json(findings)])?;
            let Json(mut body): Json<Value> =
                tx.value("SELECT body FROM messages WHERE id = ?1", [&result.message_id])?;
            body["summary"] = result.summary.into();
            tx.run("UPDATE messages SET body = ?2 WHERE id = ?1", (&result.message_id, Json(body)))?;
            follow_summary(tx, &id)
        })
        .await
    }
}

/// A ticket whose first triage is still to come simply gets it on all of its text.
pub(crate) fn triage_later(tx: &Connection, ticket: &Ticket, message_id: &str) -> Result<()> {
    let never_triaged = ticket.triaged_at.is_none() && ticket.handling.decided_by != Some(DecidedBy::Person);
    if never_triaged || ticket.handling.status == TicketStatus::New {
        return tx.run("UPDATE tickets SET status = 'new', attempt = attempt + 1 WHERE id = ?1", [&ticket.id]);
    }
    tx.run("INSERT INTO follow_ups VALUES (?1)", [message_id])
}

/// A ticket's summary is its latest follow-up's. Its own returns when that mail is split off or erased.
pub(crate) fn follow_summary(tx: &Connection, id: &str) -> Result<()> {
    let sql = "SELECT body ->> 'summary' FROM messages WHERE ticket_id = ?1 AND body ->> 'summary' IS NOT NULL
               AND rowid > (SELECT min(rowid) FROM messages WHERE ticket_id = ?1) ORDER BY rowid DESC LIMIT 1";
    let latest: Option<String> = tx.find_value(sql, [id])?;
    let (present, Json(mut findings)): (String, Json<Findings>) =
        tx.one("SELECT summary, findings FROM tickets WHERE id = ?1", [id])?;
    let own = findings.first_summary.take();
    let summary = match (latest, own) {
        (None, None) => return Ok(()),
        (None, Some(own)) => own,
        (Some(latest), own) => {
            findings.first_summary = own.or(Some(present));
            latest
        }
    };
    tx.run("UPDATE tickets SET summary = ?2, findings = ?3 WHERE id = ?1", params![id, summary, Json(findings)])
}
