//! A shop's first days: categories of its own, the way to routing, and what is new.

mod categories;
mod routing;
mod topics;

use serde_json::{Value, json};

use crate::support::{Api, items};

fn listed(api: &Api, view: Value) -> Vec<Value> {
    items(&api.call("tickets.list", json!({"view": view, "limit": 5000})))
}

fn found(api: &Api, query: &str) -> Vec<Value> {
    listed(api, json!({"name": "search", "query": query}))
}

fn ids(rows: &[Value]) -> Vec<Value> {
    rows.iter().map(|row| row["id"].clone()).collect()
}

/// Texts that all differ, each one of `openings` and then some goods.
fn asking(openings: &[&str], count: usize, seed: u64) -> Vec<String> {
    let goods =
        "lamp kettle chair desk shirt boots phone cable mirror carpet pillow blanket teapot drill guitar helmet";
    let mut random = fastrand::Rng::with_seed(seed);
    let mut texts = std::collections::BTreeSet::new();
    while texts.len() < count {
        let goods = random.choose_multiple(goods.split(' '), 3).join(" ");
        texts.insert(format!("{} {goods}", openings[texts.len() % openings.len()]));
    }
    texts.into_iter().collect()
}
