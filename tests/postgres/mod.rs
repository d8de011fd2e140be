//! What only PostgreSQL has. `scripts/test` runs these once, and all other tests on both databases. By hand:
//!
//! ```sh
//! folder=$(mktemp -d)
//! export BATON_TEST_POSTGRES=$(scripts/postgres start "$folder")
//! cargo test --workspace --test blackbox postgres::                                    # these
//! BATON_TEST_ON=postgres cargo test --workspace --test blackbox -- --skip postgres::   # the others, on PostgreSQL
//! BATON_SOAK=5000 cargo test --workspace --test blackbox postgres::soak -- --nocapture # the soak at full size
//! scripts/postgres stop "$folder"
//! ```

mod connecting;
mod likeness;
mod many_servers;
mod migrate;
mod outages;
mod screens;
mod soak;

use serde_json::{Value, json};

use crate::support::{Api, Home, Outcome, items};

/// Asserts that the command failed with these words, and told nobody the password of `url`.
#[track_caller]
fn assert_refused(outcome: Outcome, url: &str, words: &str) {
    assert!(matches!(outcome.code, Some(1 | 2)) && outcome.stderr.contains(words), "expected {words:?}: {outcome:#?}");
    assert!(!format!("{outcome:?}").contains(password_in(url)), "{outcome:#?}");
}

fn password_in(url: &str) -> &str {
    url.split_once('@').unwrap().0.rsplit_once(':').unwrap().1
}

fn tickets(home: &Home) -> Vec<Value> {
    home.baton(&["tickets", "list", "--json"]).ok().json_lines()
}

/// The numbers that a search lists.
fn found(api: &Api, query: &str, limit: u32) -> Vec<i64> {
    let rows = api.call("tickets.list", json!({"view": {"name": "search", "query": query}, "limit": limit}));
    items(&rows).iter().map(|row| row["number"].as_i64().unwrap()).collect()
}
