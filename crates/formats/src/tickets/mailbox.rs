//! Collects the mail of one import, and makes a ticket of each conversation in it.

use super::{Import, ImportedTicket};
use crate::input::Input;
use crate::mail::former_tickets::FormerTickets;
use crate::mail::mbox;
use crate::mail::threads::{self, Thread};
use crate::notice::Flow;
use crate::text::{is_garbled, paragraphs};
use crate::{FileProblem, Mail, former_reading, limits, parse_mail};

#[derive(Default)]
pub(super) struct Mailbox {
    letters: Vec<Letter>,
    bytes: u64,
}

struct Letter {
    file: String,
    number: u32,
    mail: Mail,
    /// As Baton 0.1.0 read it. Empty if that version could not.
    former: Mail,
}

impl Mailbox {
    pub fn add_message(&mut self, input: Input, import: &mut Import) -> Flow {
        let raw = input.all_bytes()?;
        // Some programs save several mails under the ending of one.
        let is_mbox = raw.split(|&byte| byte == b'\n').next().is_some_and(mbox::starts_message);
        if is_mbox && mbox::messages(&raw).nth(1).is_some() {
            return self.add_mbox(input, import);
        }
        Ok(self.add(&raw, 1, import)?)
    }

    pub fn add_mbox(&mut self, input: Input, import: &mut Import) -> Flow {
        for (number, raw) in (1..).zip(mbox::messages(&input.all_bytes()?)) {
            if let Err(problem) = self.add(&raw, number, import) {
                import.skip(None, Some(number), problem);
            }
        }
        Ok(())
    }

    fn add(&mut self, raw: &[u8], number: u32, import: &mut Import) -> Result<(), FileProblem> {
        self.bytes += raw.len() as u64;
        if self.bytes > limits::WHOLE_FILE_BYTES {
            return Err(FileProblem::too_large(limits::WHOLE_FILE_BYTES));
        }
        let mail = parse_mail(raw)?;
        if mail.subject.is_empty() && mail.body.is_empty() && mail.attachments.is_empty() {
            return Err(FileProblem::NoText);
        }
        if is_garbled(&mail.subject) || is_garbled(&mail.body) {
            import.warn(None, Some(number), FileProblem::GarbledText);
        }
        for name in &mail.unread {
            import.warn(None, Some(number), FileProblem::AttachmentUnread { name: name.clone() });
        }
        let former = former_reading(raw).unwrap_or_default();
        self.letters.push(Letter { file: import.file.clone(), number, mail, former });
        Ok(())
    }

    pub fn deliver(self, import: &mut Import) -> Flow {
        let mails: Vec<&Mail> = self.letters.iter().map(|letter| &letter.mail).collect();
        let former_tickets = FormerTickets::of(self.letters.iter().map(|letter| &letter.former).collect());
        let mut unanswered = 0;
        for thread in threads::group(&mails) {
            match self.ticket_of(&thread, &former_tickets) {
                Some(ticket) => import.deliver(ticket)?,
                None => unanswered += thread.from_staff.len() as u32,
            }
        }
        if unanswered > 0 {
            import.warn(None, None, FileProblem::OutgoingSkipped { count: unanswered });
        }
        Ok(())
    }

    fn ticket_of(&self, thread: &Thread, former_tickets: &FormerTickets) -> Option<ImportedTicket> {
        let (own, automatic) = thread.own_and_automatic(|index| &self.letters[index].mail);
        let Letter { file, number, mail: first, .. } = &self.letters[*own.first()?];
        let mails = || own.iter().map(|&index| &self.letters[index].mail);
        let aside = thread.from_staff.iter().chain(&automatic).map(|&index| self.letters[index].mail.body.as_str());
        let folded = aside.chain(mails().map(|mail| mail.quoted.as_str()));
        let attachments: Vec<_> = mails().flat_map(|mail| mail.attachments.iter().cloned()).collect();
        Some(ImportedTicket {
            file: file.clone(),
            row: *number,
            external_id: first.message_id.clone(),
            subject: first.subject.clone(),
            body: paragraphs(mails().map(|mail| words(mail, first))),
            quoted: paragraphs(folded),
            sender_name: first.author().and_then(|author| author.name.clone()),
            sender_address: first.author().map(|author| author.address.clone()),
            created_at: first.sent_at,
            message_ids: mails().filter_map(|mail| mail.message_id.clone()).collect(),
            attachments,
            automatic: first.automatic,
            junk: first.junk,
            former: Some(Box::new(former_tickets.holding(&own))),
            ..ImportedTicket::default()
        })
    }
}

/// A later mail may say all in its subject.
fn words<'a>(mail: &'a Mail, first: &Mail) -> &'a str {
    let has_new_subject = !mail.subject.ends_with(&first.subject);
    if mail.body.is_empty() && has_new_subject { &mail.subject } else { &mail.body }
}
