//! A shop's mail servers, which the test's own process can reach.

use serde_json::{Value, json};

use super::{Api, Dovecot, Home, ModelServer, Smtp, items, letter, wait_for, wait_until};

pub struct Shop {
    pub home: Home,
    pub smtp: Smtp,
    pub mailbox: Dovecot,
    imap_port: u16,
}

impl Shop {
    pub fn start() -> Self {
        Self::start_in(Home::new())
    }

    pub fn start_in(home: Home) -> Self {
        let (mailbox, imap_port) = Dovecot::also_plain(home);
        Self { home: mailbox.home.clone(), smtp: Smtp::relay(&mailbox.home), mailbox, imap_port }
    }

    /// With the mailbox as a source.
    pub fn with_desk(model: Option<&ModelServer>) -> (Self, Api) {
        let shop = Self::start();
        let api = Api::open(&shop.home, model);
        api.call("sources.save", shop.source());
        (shop, api)
    }

    /// The input of `sources.save`.
    pub fn source(&self) -> Value {
        let server = |port: u16| json!({"host": "127.0.0.1", "port": port, "tls": "none"});
        let (imap, smtp) = (server(self.imap_port), server(self.smtp.port));
        let config =
            json!({"kind": "imap", "imap": imap, "smtp": smtp, "login": "help@shop.example", "folder": "INBOX"});
        json!({"name": "desk", "config": config, "hold": false})
    }

    /// Customer number `customer` writes. Returns the id of the newest ticket, once all are triaged.
    pub fn mail_in(&self, api: &Api, id: &str, customer: usize, answers: Option<&str>, text: &str) -> Value {
        self.mailbox.deliver(id, &letter(id, customer, answers, text));
        api.get("sources.sync");
        wait_until("triage", || api.get("tickets.counts")["untriaged"] == 0);
        api.tickets()[0]["id"].clone()
    }

    /// Cuts short the wait for an undo, and returns the mail that arrives.
    pub fn send_now(&self, api: &Api, entry: &Value) -> String {
        let before = self.smtp.received();
        api.call("outbox.decide", json!({"id": entry, "again": true}));
        let is_sent = |sent: &Value| sent["id"] == *entry && sent["state"] == "sent";
        wait_until("the reply to leave", || items(&api.get("outbox.list")).iter().any(is_sent));
        wait_for("the reply", || self.smtp.received().into_iter().find(|mail| !before.contains(mail)))
    }
}
