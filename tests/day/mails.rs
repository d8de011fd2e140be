//! Mail as people and programs write it. The texts are model-written.

use jiff::Timestamp;

/// One red pixel.
pub const PHOTO: &str =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==";
const RAMBLE: &str = "Sorry for the long mail, I am writing this on the train and the signal keeps going. I have bought\r\n\
    from you for years, and so has my sister, who first told me of you when she moved house in the spring.\r\n\
    I tried the phone twice but nobody picked up, and the chat window on your site closed by itself.";
const FOOT: &str = "Many thanks\r\n\r\n-- \r\nSent from my phone | +44 20 7946 0000\r\n\
    CONFIDENTIALITY NOTICE: This message is meant only for its addressee. If it has reached you by mistake,\r\n\
    please tell the sender and delete it. Please think of the environment before you print it.";

#[derive(Clone, Default)]
pub struct Mail {
    pub id: &'static str,
    from: String,
    to: String,
    subject: String,
    text: String,
    headers: String,
    at: Timestamp,
    is_html: bool,
    has_photo: bool,
}

impl Mail {
    pub fn new(id: &'static str, from: &str, subject: &str, text: &str) -> Self {
        let (from, to, subject, text) = (from.into(), "help@shop.example".into(), subject.into(), text.into());
        Self { id, from, to, subject, text, at: Timestamp::now(), ..Self::default() }
    }

    pub fn with(mut self, header: &str) -> Self {
        self.headers += &format!("{header}\r\n");
        self
    }

    pub fn to(self, to: &str) -> Self {
        Self { to: to.into(), ..self }
    }

    pub fn at(self, at: Timestamp) -> Self {
        Self { at, ..self }
    }

    /// `id` is a whole Message-ID, or that of another of these mails.
    pub fn answering(self, id: &str) -> Self {
        let id = if id.contains('@') { id.to_owned() } else { format!("{id}@mail.example") };
        self.with(&format!("In-Reply-To: <{id}>"))
    }

    /// What it asks lies between a greeting, a life story, a signature and a disclaimer.
    pub fn rambling(self) -> Self {
        Self { text: format!("Hi there,\r\n\r\n{}\r\n\r\n{RAMBLE}\r\n\r\n{FOOT}", self.text), ..self }
    }

    pub fn quoting(self, text: &str) -> Self {
        let quote = format!("On Mon, 2 Mar 2026 at 09:00, Shop <help@shop.example> wrote:\r\n> {text}");
        Self { text: format!("{}\r\n\r\n{quote}", self.text), ..self }
    }

    pub fn html(self) -> Self {
        Self { is_html: true, ..self }
    }

    pub fn photo(self) -> Self {
        Self { has_photo: true, ..self }
    }

    pub fn raw(&self) -> String {
        let Self { id, from, to, subject, text, headers, .. } = self;
        let mut body = match self.is_html {
            true => format!(
                "Content-Type: text/html; charset=utf-8\r\n\r\n<html><style>p{{margin:0}}</style><div dir=ltr><p>{}</div>",
                text.replace("\r\n\r\n", "&nbsp;</p>\r\n<p class=MsoNormal>")
            ),
            false => format!("Content-Type: text/plain; charset=utf-8\r\n\r\n{text}"),
        };
        if self.has_photo {
            body = format!(
                "Content-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\n{body}\r\n--b\r\nContent-Type: image/png\r\n\
                 Content-Disposition: attachment; filename=IMG_0042.png\r\nContent-Transfer-Encoding: base64\r\n\r\n\
                 {PHOTO}\r\n--b--"
            );
        }
        let date = self.at.strftime("%a, %d %b %Y %H:%M:%S +0000");
        format!(
            "Message-ID: <{id}@mail.example>\r\nFrom: {from}\r\nTo: {to}\r\nSubject: {subject}\r\nDate: {date}\r\n\
             MIME-Version: 1.0\r\n{headers}{body}\r\n"
        )
    }
}
