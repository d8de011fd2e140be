//! A mail's headers as text, also where they hold raw bytes or a character is split between encoded words.

use encoding_rs::Encoding;
use encoding_rs::mem::{decode_latin1, encode_latin1_lossy};
use mail_parser::parsers::MessageStream;
use mail_parser::{Address, Message, MessagePart, MimeHeaders};

use super::charset::{Charset, slice};
use super::{Contact, plain};
use crate::pattern::Pattern;
use crate::text::{non_empty, tidy};

static ENCODED_WORD: Pattern = Pattern::new(r"=\?([^?\s*]+)(?:\*[^?\s]*)?\?([BbQq])\?([^?]*\?=)");

pub(super) struct Headers<'a> {
    pub message: &'a Message<'a>,
    pub charset: Charset,
}

impl<'a> Headers<'a> {
    pub fn of(message: &'a Message<'a>) -> Self {
        Self { message, charset: Charset::of(message) }
    }

    pub fn has(&self, name: &str) -> bool {
        self.raw(self.message.root_part(), name).is_some()
    }

    /// In lower case, and empty if the header is absent.
    pub fn keyword(&self, name: &str) -> String {
        let raw = self.raw(self.message.root_part(), name).unwrap_or_default();
        String::from_utf8_lossy(raw).trim().to_lowercase()
    }

    /// Of each header of that name.
    pub fn keywords(&self, name: &str) -> impl Iterator<Item = String> {
        let named = self.message.headers().iter().filter(move |header| header.name().eq_ignore_ascii_case(name));
        let values = named.map(|header| slice(self.message, header.offset_start, header.offset_end));
        values.map(|raw| String::from_utf8_lossy(raw).trim().to_lowercase())
    }

    pub fn text(&self, name: &str) -> String {
        let value = self.in_utf8(self.message.root_part(), name);
        let parsed = MessageStream::new(value.as_bytes()).parse_unstructured();
        tidy(&plain::unescape(parsed.as_text().unwrap_or_default()))
    }

    pub fn contacts(&self, name: &str) -> Vec<Contact> {
        let value = self.in_utf8(self.message.root_part(), name);
        let parsed = MessageStream::new(value.as_bytes()).parse_address();
        let entries = parsed.as_address().into_iter().flat_map(Address::iter);
        let contacts = entries.filter_map(|entry| {
            let name = entry.name().map(|name| tidy(&plain::unescape(name))).and_then(non_empty);
            Some(Contact { name, address: entry.address()?.to_lowercase() })
        });
        contacts.collect()
    }

    pub fn file_name(&self, part: &MessagePart) -> Option<String> {
        let parameter = |header: &str, name: &str| {
            let value = self.in_utf8(part, header);
            let parsed = MessageStream::new(value.as_bytes()).parse_content_type();
            parsed.as_content_type()?.attribute(name).map(str::to_owned)
        };
        part.attachment_name()?;
        parameter("Content-Disposition", "filename").or_else(|| parameter("Content-Type", "name"))
    }

    fn raw(&self, part: &MessagePart, name: &str) -> Option<&'a [u8]> {
        let header = part.headers.iter().rfind(|header| header.name().eq_ignore_ascii_case(name))?;
        Some(slice(self.message, header.offset_start, header.offset_end))
    }

    /// The header's line for the parser, with each run of encoded words as one word in UTF-8.
    fn in_utf8(&self, part: &MessagePart, name: &str) -> String {
        // One character for each byte, since raw bytes within a word are in that word's charset.
        let value = decode_latin1(self.raw(part, name).unwrap_or_default().trim_ascii_end());
        let outside_words = |text: &str| self.charset.decode(&encode_latin1_lossy(text), "");
        let mut rest = &*value;
        let mut line = String::new();
        while let Some(mut word) = Word::first_in(rest) {
            word.join_following();
            rest = word.after;
            line.push_str(&outside_words(word.before));
            let text = self.charset.decode(&word.bytes, word.label);
            line.push_str("=?utf-8?Q?");
            line.extend(text.bytes().map(|byte| format!("={byte:02X}")));
            line.push_str("?=");
        }
        line + &outside_words(rest) + "\n"
    }
}

/// As `gb2312` and `GBK` are.
fn is_one_charset(first: &str, second: &str) -> bool {
    let encoding = |label: &str| Encoding::for_label(label.as_bytes());
    let is_one_encoding = encoding(first).is_some() && encoding(first) == encoding(second);
    first.eq_ignore_ascii_case(second) || is_one_encoding
}

/// One encoded word (RFC 2047), and the text on either side of it.
struct Word<'a> {
    before: &'a str,
    label: &'a str,
    bytes: Vec<u8>,
    after: &'a str,
}

impl<'a> Word<'a> {
    fn first_in(text: &'a str) -> Option<Self> {
        let found = ENCODED_WORD.captures(text)?;
        let whole = found.get(0)?;
        let payload = encode_latin1_lossy(&found[3]);
        let mut encoded = MessageStream::new(&payload);
        let is_base64 = found[2].eq_ignore_ascii_case("b");
        let bytes = if is_base64 { encoded.decode_base64_word() } else { encoded.decode_quoted_printable_word() }?;
        Some(Self { before: &text[..whole.start()], label: found.get(1)?.as_str(), bytes, after: &text[whole.end()..] })
    }

    /// Takes in the words of the same charset that follow with only space between them.
    fn join_following(&mut self) {
        const BACK_TO_ASCII: &[u8] = b"\x1b(B";
        while let Some(next) = Self::first_in(self.after) {
            if !next.before.trim_ascii().is_empty() || !is_one_charset(next.label, self.label) {
                return;
            }
            // Each word of ISO-2022-JP ends by returning to ASCII, and two escapes in a row are an error.
            if self.bytes.ends_with(BACK_TO_ASCII) && next.bytes.starts_with(b"\x1b") {
                self.bytes.truncate(self.bytes.len() - BACK_TO_ASCII.len());
            }
            self.bytes.extend(next.bytes);
            self.after = next.after;
        }
    }
}
