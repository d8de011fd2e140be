//! A support team's day: what happens to a ticket after its first triage.

mod alerts;
mod drafting;
mod finding;
mod follow_ups;
mod mails;
mod replies;
mod several_people;
mod spam;
mod stored;
mod targets;
mod whole_day;
mod window;

use serde_json::{Value, json};

use crate::support::{Api, Shop, items, wait_until};

fn edit(api: &Api, id: &Value, change: Value) -> Value {
    api.call("tickets.edit", json!({"ids": [id], "change": change}))
}

fn add_rule(api: &Api, rule: Value) {
    api.call("desk.change_rule", json!({"after": rule}));
}

/// These parts of a ticket.
fn parts(api: &Api, id: &Value, names: &[&str]) -> Value {
    let ticket = api.ticket(id);
    names.iter().map(|name| ticket["ticket"][name].clone()).collect()
}

/// The numbers that a search lists.
fn found(api: &Api, query: &str) -> Vec<i64> {
    let rows = api.call("tickets.list", json!({"view": {"name": "search", "query": query}, "limit": 9000}));
    items(&rows).iter().map(|row| row["number"].as_i64().unwrap()).collect()
}

/// Returns the id of the newest ticket, once all is triaged.
fn receive(shop: &Shop, api: &Api, mail: &mails::Mail) -> Value {
    shop.mailbox.deliver(mail.id, &mail.raw());
    api.get("sources.sync");
    wait_until("triage", || api.get("tickets.counts")["untriaged"] == 0);
    api.tickets()[0]["id"].clone()
}

/// A header of a mail as it was sent, on one line.
fn header(mail: &str, name: &str) -> Option<String> {
    let head = mail.split("\r\n\r\n").next()?.replace("\r\n ", " ");
    head.lines().find_map(|line| line.strip_prefix(&format!("{name}: "))).map(str::to_owned)
}

fn message_id(mail: &str) -> String {
    header(mail, "Message-ID").unwrap().trim_matches(['<', '>']).to_owned()
}
