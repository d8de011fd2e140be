//! What black-box tests run Baton in and against. `docs/development.md` shows how to use it.

mod api;
mod browser;
mod database;
mod desktop;
mod home;
mod mail;
mod model;
mod oauth;
mod process;
mod reply;
mod scripted_mail;
mod served;
mod shop;
pub mod vendors;
mod webdriver;
mod window;

use std::fmt::Display;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

pub use api::Api;
pub use browser::Browser;
pub use database::{Cluster, Database, runs_on_postgres};
pub use desktop::Bus;
pub use home::{Home, Outcome};
pub use mail::{Dovecot, Smtp, letter};
pub use model::{ModelServer, Request};
pub use oauth::OAuthServer;
pub use process::{Process, free_port, wait_for_port};
pub use reply::Reply;
pub use scripted_mail::ScriptedMail;
pub use served::{Caller, Served, Socket};
pub use shop::Shop;
pub use window::Window;

/// Long enough for a heavily loaded machine; only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

fn patience() -> Duration {
    std::env::var("BATON_PATIENCE").map_or(PATIENCE, |seconds| Duration::from_secs(seconds.parse().unwrap()))
}

/// Asks `probe` until it has a value, and fails the test if it never does.
#[track_caller]
pub fn wait_for<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let patience = patience();
    let start = Instant::now();
    loop {
        if let Some(value) = probe() {
            return value;
        }
        assert!(start.elapsed() < patience, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    wait_for(what, || condition().then_some(()));
}

/// The elements of a JSON array.
#[track_caller]
pub fn items(array: &Value) -> Vec<Value> {
    array.as_array().unwrap_or_else(|| panic!("not an array: {array}")).clone()
}

/// A file of `tests/fixtures`.
pub fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A CSV file of tickets, numbered from 1.
pub fn ticket_file(texts: impl IntoIterator<Item = impl Display>) -> String {
    let rows = texts.into_iter().enumerate().map(|(place, text)| format!("{},\"{text}\"\n", place + 1));
    format!("id,body\n{}", rows.collect::<String>())
}

/// A model for triage: a ticket about a parcel is `logistics`, and every other one is `refund`.
pub fn triage_model(request: &Request) -> Reply {
    let category = if request.last_user_message().contains("parcel") { "logistics" } else { "refund" };
    match request.asks_for("category") {
        true => Reply::text(json!({"reason": "The customer says so.", "category": category})),
        false => Reply::text(json!({"summary": "A short summary."})),
    }
}

/// A client for servers on loopback.
pub fn http_client() -> reqwest::blocking::Client {
    baton_app::adapters::http::install_tls();
    reqwest::blocking::Client::builder().no_proxy().timeout(PATIENCE).build().unwrap()
}
