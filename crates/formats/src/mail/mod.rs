//! One mail message as Baton needs it: who wrote what, in answer to which, with what attached.

mod address;
mod author;
mod automatic;
mod charset;
mod content;
pub(crate) mod former_tickets;
mod forward;
mod headers;
mod identity;
mod junk;
pub(crate) mod mbox;
mod plain;
mod quotes;
mod subject;
pub(crate) mod threads;
mod tnef;

use mail_parser::{HeaderValue, Message, MessageParser, MessagePart, MimeHeaders};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::content::{Content, Enclosed};
use self::headers::Headers;
pub use self::identity::{former_reading, mail_essence};
use crate::text::{non_empty, paragraphs};
use crate::{FileProblem, limits};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Mail {
    /// Without angle brackets, as are the references.
    pub message_id: Option<String>,
    /// `References`, oldest first, and then `In-Reply-To`.
    pub references: Vec<String>,
    pub from: Option<Contact>,
    /// Who sent it to the group or list that put its own address in `From`.
    pub original_from: Option<Contact>,
    pub reply_to: Option<Contact>,
    /// The person whom the sender names in its place, as a contact form does.
    pub on_behalf_of: Option<Contact>,
    /// `To`, and then `Cc`.
    pub recipients: Vec<Contact>,
    pub subject: String,
    /// Milliseconds since 1970.
    pub sent_at: Option<i64>,
    /// What the sender wrote or forwarded, answers between quoted lines included.
    pub body: String,
    /// The earlier mail that the sender quoted.
    pub quoted: String,
    pub attachments: Vec<Attachment>,
    /// The names of the attachments that hold text or files of this mail which could not be read.
    pub unread: Vec<String>,
    pub automatic: Option<Automatic>,
    pub junk: Option<Junk>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Contact {
    pub name: Option<String>,
    /// In lower case.
    pub address: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Attachment {
    /// The sender's name for it, made safe to use as the last part of a path.
    pub name: String,
    pub media_type: String,
    pub bytes: Vec<u8>,
}

/// Mail that no person wrote, and that must not be answered.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Automatic {
    /// Also a read receipt, or another desk's acknowledgement.
    AutoReply,
    Bounce,
}

/// Mail that nobody has asked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Junk {
    /// The mail server calls it spam.
    Flagged,
    /// A newsletter or an advertisement.
    Bulk,
}

impl Mail {
    /// The person behind the mail, whom a reply should reach.
    pub fn author(&self) -> Option<&Contact> {
        self.on_behalf_of.as_ref().or(self.sender())
    }

    /// Whether a group has left no address of its writer, so that a reply could only go to the group.
    pub fn hides_its_author(&self) -> bool {
        author::is_hidden(self)
    }

    /// `From`, as it was before any group rewrote it.
    pub fn sender(&self) -> Option<&Contact> {
        self.original_from.as_ref().or(self.from.as_ref())
    }

    fn add_enclosed(&mut self, enclosed: Enclosed) {
        if self.subject.is_empty() {
            self.subject = enclosed.subject;
        }
        let has_room = self.body.len() + enclosed.text.len() < limits::TEXT_BYTES - 1;
        if has_room {
            self.body = paragraphs([self.body.as_str(), &enclosed.text]);
        } else {
            self.unread.push(enclosed.file_name);
        }
        self.attachments.extend(enclosed.attachments);
    }

    fn is_addressed_to(&self, address: &str) -> bool {
        self.recipients.iter().any(|to| to.address == address)
    }

    /// Whether the address belongs to the organisation that the mail is written to.
    fn is_at_destination(&self, address: &str) -> bool {
        self.recipients.first().is_some_and(|to| address::are_colleagues(&to.address, address))
    }
}

impl Attachment {
    fn new(given_name: &str, media_type: Option<String>, bytes: Vec<u8>) -> Self {
        let last_part = given_name.rsplit(['/', '\\']).next().unwrap_or_default();
        let safe = last_part.replace(|c: char| c.is_control() || r#":*?"<>|"#.contains(c), "_");
        Self {
            name: non_empty(safe.trim_matches(['.', ' ']).to_owned()).unwrap_or_else(|| "attachment".to_owned()),
            media_type: media_type.unwrap_or_else(|| "application/octet-stream".to_owned()),
            bytes,
        }
    }
}

/// Parses the bytes of one message, as in an `.eml` file or from IMAP.
pub fn parse_mail(raw: &[u8]) -> Result<Mail, FileProblem> {
    let message = parse_message(raw)?;
    let headers = Headers::of(&message);
    let content = Content::of(&headers, 0);
    let mut mail = Mail {
        message_id: message.message_id().map(str::to_owned),
        references: references(&message),
        from: headers.contacts("From").into_iter().next(),
        reply_to: headers.contacts("Reply-To").into_iter().next(),
        recipients: [headers.contacts("To"), headers.contacts("Cc")].concat(),
        subject: headers.text("Subject"),
        sent_at: sent_at(&message),
        attachments: content.attachments,
        unread: content.unread,
        ..Mail::default()
    };
    mail.original_from = author::original_from(&mail, &headers);
    mail.on_behalf_of = author::on_behalf_of(&mail, &headers);
    (mail.body, mail.quoted) = forward::fold_unless_forwarded(&mail, content.text);
    mail.automatic = automatic::kind(&mail, &headers);

    if mail.automatic.is_some() {
        // Its Reply-To is a stand-in or a queue, and what it encloses is the desk's own mail coming back.
        mail.on_behalf_of = None;
        if mail.references.is_empty() {
            mail.references.extend(automatic::reported_id(&message));
        }
    } else {
        if mail.on_behalf_of.is_none() {
            mail.on_behalf_of = author::only_in_text(&mail);
        }
        for enclosed in content.enclosed {
            mail.add_enclosed(enclosed);
        }
    }
    mail.junk = junk::kind(&mail, &headers);
    if mail.body.len() > limits::TEXT_BYTES {
        return Err(FileProblem::text_too_long());
    }
    Ok(mail)
}

fn parse_message(raw: &[u8]) -> Result<Message<'_>, FileProblem> {
    let raw = raw.strip_prefix("\u{feff}".as_bytes()).unwrap_or(raw).trim_ascii_start();
    let has_headers = |message: &Message| ["From", "Subject"].into_iter().any(|name| message.header(name).is_some());
    MessageParser::default().parse(raw).filter(has_headers).ok_or(FileProblem::NotMail)
}

fn references(message: &Message) -> Vec<String> {
    let headers = [message.references(), message.in_reply_to()];
    let ids = headers.into_iter().filter_map(HeaderValue::as_text_list).flatten().map(|id| id.to_string());
    ids.collect::<indexmap::IndexSet<_>>().into_iter().collect()
}

fn sent_at(message: &Message) -> Option<i64> {
    message.date().filter(|date| date.is_valid()).map(|date| date.to_timestamp() * 1000)
}

fn type_parameter<'a>(part: &'a MessagePart, name: &str) -> &'a str {
    part.content_type().and_then(|kind| kind.attribute(name)).unwrap_or_default()
}
