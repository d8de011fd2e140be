//! Forgetting a customer, backups, and a database in a bad state.

use serde_json::{Value, json};

use crate::support::{Api, Home, ModelServer, Reply, items, ticket_file, triage_model};

const PHONE: &str = "13812345678";

fn triaged(home: Home) -> Home {
    home.write("tickets.csv", ticket_file(["My parcel is late"]));
    home.baton(&["triage", "tickets.csv"]).ok();
    home
}

fn count(home: &Home) -> usize {
    home.baton(&["tickets", "list", "--json"]).ok().json_lines().len()
}

#[test]
fn a_forgotten_customer_is_nowhere_in_the_bytes() {
    let server = ModelServer::answering(|request| {
        if request.body["response_format"].is_null() { Reply::text("Noted.") } else { triage_model(request) }
    });
    let home = Home::new();
    let api = Api::open(&home, Some(&server));
    api.paste(&format!("My parcel is late, call {PHONE}"));
    api.call(
        "tickets.edit",
        json!({"ids": [api.tickets()[0]["id"]], "change": {"type": "category", "category": "complaint"}}),
    );
    crate::support::wait_until("the correction to count", || api.get("learning.report")["examples"] == 1);
    // The first ticket is now an example in this one's trace.
    api.paste("My parcel is late too, call me");
    api.say(&Value::Null, &format!("Who is {PHONE}?"));
    let dataset = api.call("datasets.create", json!({"name": "Corrections", "target": {"kind": "triage"}}));
    api.call(
        "datasets.add",
        json!({"dataset_id": dataset, "source": {"from": "tickets", "accepted": true}, "mask": false}),
    );
    api.call("tickets.export", json!({"path": home.path("export.csv")}));
    assert!(!home.files_holding(PHONE).is_empty());

    let forgotten = api.call("upkeep.forget", json!({"customer": PHONE, "rehearse": false}));
    assert_eq!(home.files_holding(PHONE), Vec::<std::path::PathBuf>::new());
    assert!(forgotten["beyond_reach"].to_string().contains("export.csv"), "{forgotten}");
    assert_eq!(api.tickets().len(), 1);
    assert_eq!(
        items(&api.call("audit.list", json!({"search": "", "action": "customer_forgotten", "limit": 9}))).len(),
        1
    );
}

#[test]
fn a_backup_mends_a_damaged_database_and_a_false_one_is_refused() {
    let home = triaged(Home::on_sqlite());
    home.baton(&["backup", "copy.db"]).ok();
    home.baton(&["restore", "tickets.csv"]).exits(2, "not a backup");
    assert_eq!(count(&home), 1);
    home.write("data/baton.db", "garbage ".repeat(1000));
    let failed = home.baton(&["tickets", "list"]);
    assert!(failed.code != Some(0) && failed.stderr.contains("baton restore"), "{}", failed.stderr);
    assert_eq!(home.baton(&["doctor"]).code, Some(1));
    home.baton(&["restore", "copy.db"]).ok();
    assert_eq!(count(&home), 1);
}

#[test]
fn a_database_from_a_newer_baton_is_left_alone() {
    let home = triaged(Home::on_sqlite());
    let path = home.data().join("baton.db");
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 9999).unwrap();
    let before = std::fs::read(&path).unwrap();
    let failed = home.baton(&["tickets", "list"]);
    assert!(failed.code != Some(0) && failed.stderr.contains("update Baton"), "{}", failed.stderr);
    assert!(std::fs::read(&path).unwrap() == before);
}

/// Never rewrite the fixture: it stands for what users have stored. A new format adds one beside it.
#[test]
fn each_stored_format_opens_whole() {
    for name in ["format-11.db", "format-13.db", "format-14.db", "format-17.db", "format-18.db", "format-19.db"] {
        let home = Home::stored(name);
        assert_whole(&Api::open(&home, None));
    }
}

/// The second workspace holds what format 13 added: a merge, a forgotten customer and a removed mailbox.
#[test]
fn a_stored_merge_can_still_be_undone() {
    let home = Home::stored("format-13.db");
    let api = Api::open(&home, None);
    api.call("door.switch_workspace", json!({"name": "Mail"}));
    api.call("tickets.undo", json!({"id": api.tickets()[0]["id"]}));
    let drafts = api.tickets().into_iter().map(|ticket| api.call("drafts.get", json!({"id": ticket["id"]})));
    let drafts: Vec<Value> = drafts.map(|draft| json!([draft["text"], draft["to"]])).collect();
    assert_eq!(json!(drafts), json!([["Draft 2", "customer2@example.com"], ["Draft 1", "customer1@example.com"]]));
}

fn assert_whole(api: &Api) {
    let tickets = api.tickets();
    assert_eq!(tickets.len(), 2);
    let corrected = tickets.iter().find(|ticket| ticket["decided_by"] == "person").unwrap();
    let detail = api.call("tickets.get", json!({"id": corrected["id"]}));
    assert_eq!([&detail["ticket"]["body"], &detail["ticket"]["category"]], ["My parcel is late", "complaint"]);
    assert_eq!(
        api.call("runs.trace", json!({"id": detail["runs"][0]["run_id"]}))["spans"][0]["detail"]["type"],
        "model"
    );
    let chat = api.call("chats.get", json!({"id": api.call("chats.list", json!({"search": ""}))[0]["id"]}));
    assert_eq!(chat["exchanges"][0]["lines"][0]["text"], "Noted.");
    assert_eq!(
        api.call("knowledge.search", json!({"query": "late parcel", "top_k": 3, "internal": false}))[0]["title"],
        "Late"
    );
    let dataset = api.get("datasets.list")[0]["id"].clone();
    assert_eq!(api.call("evals.list", json!({"id": dataset}))[0]["cases"], 1);
    assert_eq!(api.get("learning.report")["examples"], 1);
    assert_eq!(api.get("teams.draft")["problems"], json!([]));
}
