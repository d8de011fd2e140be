//! A mail as it is sent.

use std::time::SystemTime;

use baton_engine::fault::Fault;
use lettre::message::header::{ContentType, HeaderName, HeaderValue};
use lettre::message::{Attachment, Mailbox, MultiPart, SinglePart};
use lettre::{Address, Message};

#[derive(Clone, Copy)]
pub struct Reply<'a> {
    pub from: &'a str,
    pub to: &'a str,
    pub subject: &'a str,
    pub text: &'a str,
    /// The ids that it refers to, oldest first, and then its own.
    pub thread: &'a [String],
}

/// A reply with all that it may carry beside its text.
#[derive(Default)]
pub struct Letter {
    pub from: String,
    pub from_name: String,
    pub to: Vec<String>,
    pub cc: Vec<String>,
    pub subject: String,
    pub text: String,
    pub thread: Vec<String>,
    /// Each file's name and bytes.
    pub files: Vec<(String, Vec<u8>)>,
    /// No person wrote it, so no program should answer it.
    pub automatic: bool,
}

pub fn parse_address(address: &str) -> Result<Address, Fault> {
    address.parse().map_err(|_| Fault::NotAMailAddress { address: address.to_owned() })
}

impl From<Reply<'_>> for Letter {
    fn from(Reply { from, to, subject, text, thread }: Reply<'_>) -> Self {
        let (from, subject, text) = (from.into(), subject.into(), text.into());
        Self { from, to: vec![to.into()], subject, text, thread: thread.to_vec(), ..Self::default() }
    }
}

impl Reply<'_> {
    /// The mail as it is sent, for a copy.
    pub fn bytes(&self, sent_at: SystemTime) -> Result<Vec<u8>, Fault> {
        Letter::from(*self).bytes(sent_at)
    }
}

impl Letter {
    /// The mail as it is sent, for a copy.
    pub fn bytes(self, sent_at: SystemTime) -> Result<Vec<u8>, Fault> {
        Ok(self.compose(sent_at)?.formatted())
    }

    pub(super) fn compose(self, sent_at: SystemTime) -> Result<Message, Fault> {
        // Ids, names and the subject may come from a stranger's mail, and must not be able to start a header of their own.
        let one_line = |text: &str| text.replace(char::is_control, " ");
        let bracketed =
            |id: &String| format!("<{}>", id.replace(|c: char| !c.is_ascii_graphic() || "<>".contains(c), ""));
        let mut ids: Vec<String> = self.thread.iter().map(bracketed).collect();
        let mut builder = Message::builder().message_id(ids.pop()).subject(one_line(&self.subject)).date(sent_at);
        if let Some(answered) = ids.last() {
            builder = builder.in_reply_to(answered.clone()).references(ids.join(" "));
        }
        let name = Some(one_line(&self.from_name)).filter(|name| !name.trim().is_empty());
        builder = builder.from(Mailbox::new(name, parse_address(&self.from)?));
        for address in &self.to {
            builder = builder.to(parse_address(address)?.into());
        }
        for address in &self.cc {
            builder = builder.cc(parse_address(address)?.into());
        }
        if self.automatic {
            let name = HeaderName::new_from_ascii_str("Auto-Submitted");
            builder = builder.raw_header(HeaderValue::new(name, "auto-generated".into()));
        }
        if self.files.is_empty() {
            return builder.header(ContentType::TEXT_PLAIN).body(self.text).map_err(Fault::verbatim);
        }
        let mut parts = MultiPart::mixed().singlepart(SinglePart::plain(self.text));
        for (name, bytes) in self.files {
            let guessed = mime_guess::from_path(&name).first_or_octet_stream();
            // A part of the type `message` may not be encoded, and encoding is what keeps a file's bytes as they are.
            let kind = if guessed.type_() == "message" { "application/octet-stream" } else { guessed.essence_str() };
            let kind = ContentType::parse(kind).map_err(Fault::verbatim)?;
            parts = parts.singlepart(Attachment::new(one_line(&name)).body(bytes, kind));
        }
        builder.multipart(parts).map_err(Fault::verbatim)
    }
}
