//! What a fetched mail is to the desk: whose it is, and the ticket that it would begin.

use baton_formats::{Attachment, Automatic, Contact, FileProblem, Mail, former_reading, mail_essence, parse_mail};
use baton_store::hash;
use baton_store::sources::{Arrival, MessageBody, Source};
use baton_store::tickets::{Hash, NewAttachment, NewTicket};
use indexmap::IndexSet;
use serde_json::json;

use super::SourceConfig;
use super::mail::MailConfig;
use crate::text::{aside_for, text_key, ticket_text};

impl MailConfig {
    pub(super) fn arrival(&self, source: &Source<SourceConfig>, raw: Vec<u8>) -> Arrival {
        let fingerprint = fingerprint(source, &raw);
        let former_fingerprint = Some(former_fingerprint(source, &raw));
        let mail = parse_mail(&raw).unwrap_or_else(|problem| unreadable(&problem, raw));
        let desk = self.own_address().to_lowercase();
        let addressee = addressee(&mail, &desk).cloned();
        let writer = if addressee.is_some() { mail.sender() } else { writer(&mail, &desk) }.cloned();
        let name = writer.as_ref().and_then(|writer| writer.name.clone());
        let writer = writer.filter(|_| !mail.hides_its_author());
        let customer = addressee.clone().or(writer.clone());

        let message = MessageBody {
            copied: copied(&mail, &desk, customer.as_ref()),
            outgoing: addressee.is_some(),
            automatic: mail.automatic.is_some(),
            name,
            address: writer.map(|writer| writer.address),
            subject: mail.subject,
            text: mail.body,
            quoted: mail.quoted,
            thread: mail.references.into_iter().chain(mail.message_id.clone()).collect(),
            former_fingerprint,
            ..MessageBody::default()
        };
        let files = mail.attachments.into_iter().map(|file| NewAttachment { name: file.name, bytes: file.bytes });
        let ticket = NewTicket {
            fingerprint,
            external_id: mail.message_id,
            created_at: mail.sent_at,
            aside: mail.junk.filter(|_| !message.outgoing).map(aside_for),
            attachments: files.collect(),
            sender_name: addressee.map_or_else(|| message.name.clone(), |addressee| addressee.name),
            sender_address: customer.as_ref().map(|customer| customer.address.clone()),
            ..ticket_of(source, &message)
        };
        let is_bounce = mail.automatic == Some(Automatic::Bounce) && !message.outgoing;
        let customer = customer.filter(|_| !is_bounce).map(|customer| customer.address);
        Arrival { ticket, message, customer: customer.unwrap_or_default() }
    }
}

/// A mail that cannot be read still becomes a ticket, with its bytes attached.
fn unreadable(problem: &FileProblem, raw: Vec<u8>) -> Mail {
    let file = Attachment { name: "mail.eml".into(), media_type: "message/rfc822".into(), bytes: raw };
    Mail { subject: format!("This mail {problem}"), attachments: vec![file], ..Mail::default() }
}

/// Who wrote to the desk. It is the desk's own address only if the mail names no other.
fn writer<'a>(mail: &'a Mail, desk: &str) -> Option<&'a Contact> {
    let mut named = [mail.author(), mail.sender(), mail.reply_to.as_ref()].into_iter().flatten();
    named.find(|contact| contact.address != desk).or(mail.author())
}

/// Its recipients beside the desk and the customer. Mail that does not name the desk came by its first one, an alias.
fn copied(mail: &Mail, desk: &str, customer: Option<&Contact>) -> Vec<String> {
    let names_desk = mail.from.iter().chain(&mail.recipients).any(|contact| contact.address == desk);
    let others = mail.recipients.iter().skip(usize::from(!names_desk)).map(|contact| &contact.address);
    let is_other =
        |address: &&String| *address != desk && customer.is_none_or(|customer| customer.address != **address);
    IndexSet::<&String>::from_iter(others.filter(is_other)).into_iter().cloned().collect()
}

/// The customer to whom the team wrote this mail, or `None` if it came in.
fn addressee<'a>(mail: &'a Mail, desk: &str) -> Option<&'a Contact> {
    let is_colleague = |contact: &Contact| contact.address.rsplit('@').next() == desk.rsplit('@').next();
    let is_from_desk = mail.from.as_ref().is_some_and(|from| from.address == desk);
    let is_to_desk = mail.recipients.first().is_some_and(|to| to.address == desk);
    let writer = writer(mail, desk)?;
    let is_answer = !mail.references.is_empty();
    // A group or a form also sends from the desk's address, but for someone else.
    let is_by_team = writer.address == desk || (is_answer && is_colleague(writer));
    if !is_from_desk || is_to_desk || !is_by_team {
        return None;
    }
    let outsider = mail.recipients.iter().find(|to| !is_colleague(to));
    // At a public provider, customers share the desk's domain.
    outsider.or(mail.recipients.first().filter(|_| is_answer && writer.address == desk))
}

fn fingerprint(source: &Source<SourceConfig>, raw: &[u8]) -> Hash {
    let essence = mail_essence(raw);
    let mut parts = vec![source.id.as_bytes()];
    parts.extend(essence.iter().map(Vec::as_slice));
    hash(&parts)
}

/// What Baton 0.1.0 stored for this mail, so that a rescan brings back nothing that it fetched.
fn former_fingerprint(source: &Source<SourceConfig>, raw: &[u8]) -> Hash {
    let mail = former_reading(raw).unwrap_or_else(|problem| unreadable(&problem, raw.to_vec()));
    let author = mail.author().map(|author| &author.address);
    let told = json!([source.id, mail.message_id, author, mail.sent_at, mail.subject, mail.body]).to_string();
    let mut parts = vec![told.as_bytes()];
    parts.extend(mail.attachments.iter().map(|file| file.bytes.as_slice()));
    hash(&parts)
}

/// The ticket that a message would begin.
pub(super) fn ticket_of(source: &Source<SourceConfig>, message: &MessageBody) -> NewTicket {
    NewTicket {
        text_key: text_key(&ticket_text(&message.subject, &message.text)),
        origin: source.name.clone(),
        source_id: Some(source.id.clone()),
        subject: message.subject.clone(),
        body: message.text.clone(),
        quoted: message.quoted.clone(),
        sender_name: message.name.clone(),
        sender_address: message.address.clone(),
        automatic: message.automatic,
        ..NewTicket::default()
    }
}
