//! Finds where a ticket went that was merged into another. Its id is gone, but its mails are not.

use std::collections::HashMap;

use super::intake::NewTicket;
use crate::query::{Connection, FromRow, Row};
use crate::sources::MessageBody;
use crate::{Result, Scope};

/// A mail of a ticket that others were merged into.
struct HeldMail {
    ticket_number: i64,
    body: MessageBody,
}

impl FromRow for HeldMail {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { ticket_number: row.get("number")?, body: row.json("body")? })
    }
}

type BySubject = HashMap<String, Vec<HeldMail>>;

/// Loads them when it is first asked.
#[derive(Default)]
pub(super) struct MergedMail(Option<BySubject>);

impl MergedMail {
    /// The number of the ticket that now holds the mail with which `ticket` began.
    pub fn holder_of(&mut self, db: &Connection, scope: &Scope, ticket: &NewTicket) -> Result<Option<i64>> {
        let mails = match &self.0 {
            Some(mails) => mails,
            None => self.0.insert(load(db, scope)?),
        };
        // `tickets list --json` names no sender.
        let is_by_sender =
            |mail: &MessageBody| ticket.sender_address.is_none() || mail.address == ticket.sender_address;
        let began_it = |mail: &MessageBody| is_by_sender(mail) && begins_with(&ticket.body, &mail.text);
        let mut same_subject = mails.get(&ticket.subject).into_iter().flatten();
        Ok(same_subject.find(|mail| began_it(&mail.body)).map(|mail| mail.ticket_number))
    }
}

fn load(db: &Connection, scope: &Scope) -> Result<BySubject> {
    let sql = "SELECT number, m.body
        FROM (SELECT DISTINCT ticket_id AS holder FROM ticket_history WHERE entry ->> 'type' = 'merged') holders
        CROSS JOIN tickets t ON t.id = holder CROSS JOIN messages m ON m.ticket_id = holder WHERE workspace_id = ?1
               ORDER BY number, m.rowid";
    let mails: Vec<HeldMail> = db.all(sql, [&scope.workspace_id])?;
    let mut by_subject = BySubject::new();
    for mail in mails {
        by_subject.entry(mail.body.subject.clone()).or_default().push(mail);
    }
    Ok(by_subject)
}

/// Later mails follow the first in a ticket's body, and a spreadsheet may have cut a long one short.
fn begins_with(body: &str, mail: &str) -> bool {
    const SPREADSHEET_CELL_BYTES: usize = 32_000;
    body.starts_with(mail.trim()) || (body.len() > SPREADSHEET_CELL_BYTES && mail.starts_with(body))
}
