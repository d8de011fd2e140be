//! `baton serve`, over HTTP, in a browser and from a window.

mod access;
mod browser;
mod colleagues;
mod command_line;
mod fence;
mod files;
mod journey;
mod limits;
mod running;
mod sign_in;
mod single_sign_on;
mod tickets;
mod window;

use serde_json::Value;

use crate::support::{Served, Shop, letter, wait_until};

fn token_in(link: &Value) -> &str {
    link.as_str().unwrap().split_once("/#/join/").unwrap().1
}

/// A server that reads and answers a real mailbox, with one customer's mail in it. Returns that ticket's id too.
fn with_mailbox(shop: &Shop, home: crate::support::Home) -> (Served, Value) {
    let server = Served::start(home, &["--allow-host", "127.0.0.1"]);
    let admin = server.login("admin");
    shop.mailbox.deliver("first", &letter("first", 1, None, "My parcel is late."));
    admin.call("sources.save", shop.source());
    admin.get("sources.sync");
    wait_until("triage", || admin.get("tickets.counts")["untriaged"] == 0);
    let id = admin.tickets()[0]["id"].clone();
    (server, id)
}
