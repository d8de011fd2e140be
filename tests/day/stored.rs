//! Desks that earlier versions stored. Never rewrite the fixtures.

use serde_json::json;

use super::found;
use crate::support::{Api, Home, Served, free_port};

#[test]
fn an_upgrade_finds_old_replies_and_works_out_their_times() {
    let api = Api::open(&Home::stored("format-14.db"), None);
    api.call("door.switch_workspace", json!({"name": "Mail"}));
    let searches = ["way", "is:replied replier:me", "is:unanswered", "is:open queue:Shipping"];
    assert_eq!(searches.map(|query| found(&api, query)), [[3], [3], [6], [3]]);
    assert_eq!(api.get("tickets.counts")["review"], 2);
}

/// The third workspace holds what format 16 added.
#[test]
fn a_stored_desk_keeps_its_rules_targets_views_and_tags() {
    let home = Home::stored("format-16.db").env("BATON_MASTER_KEY", Served::MASTER_KEY);
    let server = Served::launch(free_port(), home, &[]);
    let script = server.holder("baton_GbNs1ejhD-4ZTFfzkRj2xqEQqMtAcKYpQnPA5hNTsIo");
    assert_eq!(script.get("desk.rules")[1]["queue"], "Finance");
    assert_eq!(script.get("desk.targets")["holidays"], json!(["2027-01-01"]));
    assert_eq!(script.get("desk.blocked"), json!(["@pest.example"]));
    let view = json!({"name": "search", "query": script.get("desk.views")[0]["query"]});
    let rows = script.call("tickets.list", json!({"view": view, "limit": 9}));
    assert_eq!(json!([rows[0]["number"], rows[0]["tags"]]), json!([8, ["books"]]));
}
