//! Tells a ticket that comes again from another that only says the same.

use baton_formats::ImportedTicket;
use baton_store::hash;
use baton_store::tickets::{Candidate, Hash, NewAttachment, NewTicket};

use crate::text::{aside_for, text_key, ticket_text};

const ID_LENGTH: usize = 36;

#[derive(Default)]
pub(super) struct Identity {
    file: String,
    rows: Rows,
    /// The same rows as Baton 0.1.0 read them.
    former_rows: Rows,
}

/// A hash of a file's rows so far.
#[derive(Default)]
struct Rows(Hash);

impl Identity {
    pub fn of(&mut self, mut ticket: ImportedTicket) -> Candidate {
        if self.file != ticket.file {
            *self = Self { file: ticket.file.clone(), ..Self::default() };
        }
        let by_content = self.rows.fingerprint(&ticket);
        let formerly = match ticket.former.take() {
            Some(former) if *former == ImportedTicket::default() => None,
            former => Some(self.former_rows.fingerprint(former.as_deref().unwrap_or(&ticket))),
        };
        // An exported ticket is the same one however its text has grown, or a spreadsheet has changed it.
        let by_id = ticket.exported_as.iter().rev().map(|id| hash(&[b"exported", id.as_bytes()]));
        let mut fingerprints: Vec<Hash> = by_id.chain([by_content]).chain(formerly).collect();
        fingerprints.dedup();
        let fingerprint = fingerprints.remove(0);

        let mut ids = std::mem::take(&mut ticket.exported_as);
        if ids.is_empty() {
            // An export that has lost some of its columns may still have this one.
            ids.extend(ticket.external_id.clone().filter(|id| id.len() == ID_LENGTH));
        }
        Candidate { ticket: new_ticket(ticket, fingerprint), other_fingerprints: fingerprints, ids }
    }
}

impl Rows {
    fn fingerprint(&mut self, ticket: &ImportedTicket) -> Hash {
        let sender = ticket.sender_address.as_deref().or(ticket.sender_name.as_deref());
        let said = hash(&[ticket.subject.as_bytes(), ticket.body.as_bytes(), sender.unwrap_or_default().as_bytes()]);
        self.0 = hash(&[&self.0, &said]);
        // An id alone is not enough: two exports may both count from 1. A row with no mark of its own is known by the
        // rows before it, so a file that comes again, or has grown, adds only what is new.
        match (&ticket.external_id, sender.and(ticket.created_at)) {
            (Some(id), _) => hash(&[&said, id.as_bytes()]),
            (None, Some(at)) => hash(&[&said, b"", &at.to_le_bytes()]),
            (None, None) => self.0,
        }
    }
}

fn new_ticket(ticket: ImportedTicket, fingerprint: Hash) -> NewTicket {
    let attachments = ticket.attachments.into_iter().map(|file| NewAttachment { name: file.name, bytes: file.bytes });
    NewTicket {
        fingerprint,
        text_key: text_key(&ticket_text(&ticket.subject, &ticket.body)),
        origin: ticket.file,
        source_id: None,
        automatic: ticket.automatic.is_some(),
        aside: ticket.junk.map(aside_for),
        attachments: attachments.collect(),
        external_id: ticket.external_id,
        subject: ticket.subject,
        body: ticket.body,
        quoted: ticket.quoted,
        sender_name: ticket.sender_name,
        sender_address: ticket.sender_address,
        created_at: ticket.created_at,
    }
}
