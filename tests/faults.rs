//! Errors, reasons and notes are codes with values, also once they are stored, so that the window can word them.

use serde_json::{Value, json};

use crate::support::{Api, Home, ModelServer, Reply, ScriptedMail, Shop, fixture, items, wait_for};

const SUCCESSOR: &str = "successor@example.org";

fn change_database(path: std::path::PathBuf, sql: &str) {
    rusqlite::Connection::open(path).unwrap().execute_batch(sql).unwrap();
}

#[test]
fn an_error_keeps_its_kind_and_english_and_gains_its_fault() {
    let api = Api::open(&Home::new(), None);
    let expected = json!({
        "kind": "not_found",
        "message": "no such ticket",
        "fields": {"what": "ticket"},
        "fault": {"code": "not_found", "what": {"term": "ticket"}},
    });
    assert_eq!(api.error_of("tickets.get", json!({"id": "none"})), expected);
}

#[test]
fn the_systems_and_the_parsers_english_carries_its_meaning() {
    let home = Home::new();
    let api = Api::open(&home, None);
    let meaning_of = |yaml: &str| {
        let draft = api.save_draft(yaml);
        let said = &draft["problems"][0]["fault"]["said"];
        assert_eq!(said["words"], draft["problems"][0]["message"], "{draft}");
        (said["meaning"]["line"].clone(), said["meaning"]["cause"].clone())
    };
    let must_be = |term| json!({"code": "out_of_range", "range": {"term": term}});
    assert_eq!(meaning_of("version: 1\nagents: x\n"), (json!(2), must_be("mapping")));
    assert_eq!(meaning_of("version: x\n"), (json!(1), must_be("whole_number")));
    assert_eq!(meaning_of("agents:\n  a:\n    tools: x\n"), (json!(3), must_be("list")));
    assert_eq!(meaning_of("entry: [a]\n"), (json!(1), must_be("text")));
    assert_eq!(meaning_of("entry: a: b\n"), (json!(1), json!({"code": "yaml_syntax"})));
    assert_eq!(meaning_of("entry: *a\n"), (json!(1), json!({"code": "yaml_syntax"})));
    assert_eq!(meaning_of("agents:\n  a:\n    settings: {temperature: 0。5}\n"), (json!(3), must_be("number")));
    assert_eq!(meaning_of("agnets: {}\n").1["name"], "agnets");

    let twice = api.save_draft("entry: a\nentry: b\n");
    assert_eq!(twice["problems"][0]["message"], "line 2, column 1: `entry` is listed twice");
    let unknown = api.save_draft("version: 1\nentry: a\nagents:\n  a:\n    instructions: Hello {{ user.nam }}\n");
    assert_eq!(unknown["problems"][0]["fault"]["cause"]["said"]["meaning"]["code"], "unknown_fact", "{unknown}");

    let below_a_file = home.write("plain.txt", "").join("team.yaml");
    let error = api.error_of("teams.import", json!({"path": below_a_file}));
    assert_eq!(error["fault"]["cause"]["said"]["meaning"]["code"], "not_a_folder", "{error}");
}

#[test]
fn a_failed_step_is_stored_as_a_fault_with_its_ticket_and_its_run() {
    let server = ModelServer::answering(|_| Reply::error(401, "Who are you?"));
    let api = Api::open(&Home::new(), Some(&server));
    api.paste("My parcel is late");
    let detail = api.ticket(&api.tickets()[0]["id"]);
    let fault = &detail["ticket"]["findings"]["failure"]["fault"];
    assert_eq!([&fault["code"], &fault["advice"]["code"]], ["advised", "no_key_sent"], "{fault}");
    assert_eq!(fault["what"]["said"], json!({"code": "verbatim", "text": "Who are you?"}));
    assert_eq!(api.call("runs.trace", json!({"id": detail["runs"][0]["run_id"]}))["failure"]["fault"], *fault);
}

#[test]
fn a_secret_is_hidden_in_a_fault_too() {
    let api = Api::open(&Home::new(), None);
    api.call("tools.set_secret", json!({"name": "SHOP", "value": "shop-key-4410", "hold": true}));
    let script = "import os, sys; sys.exit('bad key ' + os.environ['KEY'])";
    let tool = json!({"kind": "mcp", "command": "python3", "args": ["-c", script], "env": {"KEY": "{{secret.SHOP}}"}});
    api.call("tools.allow", json!({"tools": {"tool": tool}}));
    let error = api.error_of("tools.mcp_tools", json!({"name": "tool", "tool": tool}));
    assert_eq!(error["fault"]["code"], "not_an_mcp_server");
    assert!(error["fault"]["said"].as_str().unwrap().contains("bad key [secret SHOP]"), "{error}");
    assert!(!error.to_string().contains("shop-key-4410"), "{error}");
}

#[test]
fn forgetting_a_customer_masks_the_fault_of_a_refused_reply() {
    let relay = ScriptedMail::start("220 ready", |line| match line.split(' ').next().unwrap_or_default() {
        "EHLO" => "250-relay\r\n250 AUTH PLAIN".into(),
        "AUTH" => "235 welcome".into(),
        "RCPT" => format!("550 they have left; write to {SUCCESSOR}"),
        _ => "250 done".into(),
    });
    let shop = Shop::start();
    let api = Api::open(&shop.home, None);
    let mut source = shop.source();
    source["config"]["smtp"]["port"] = json!(relay.port);
    api.call("sources.save", source);
    let ticket = shop.mail_in(&api, "first", 1, None, "Where is my parcel?");
    let entry = api.call("outbox.send", json!({"id": ticket, "text": "On its way."}));
    api.call("outbox.decide", json!({"id": entry, "again": true}));
    let failed = || items(&api.get("outbox.list")).iter().find(|entry| entry["state"] == "failed").cloned();
    assert!(wait_for("the refusal", failed)["fault"].to_string().contains(SUCCESSOR));

    api.call("upkeep.forget", json!({"customer": SUCCESSOR, "erase": [], "rehearse": false}));
    assert_eq!(shop.home.files_holding(SUCCESSOR), Vec::<std::path::PathBuf>::new());
    let fault = &api.get("outbox.list")[0]["fault"];
    assert_eq!(fault["what"]["code"], "reply_refused", "{fault}");
    assert!(fault.to_string().contains("write to [forgotten]"), "{fault}");
}

#[test]
fn an_error_that_was_stored_as_text_shows_as_it_was() {
    let unanswered = "UPDATE outbox SET state = 'uncertain', error = 'no answer came'";
    let outbox_of = |home: &Home| Api::open(home, None).peek("Mail", "outbox.list", Value::Null)[0].clone();
    let migrated = Home::stored_on_sqlite("format-13.db");
    migrated.execute(unanswered);
    let migrated = migrated.on_database_of_run();

    // A restore takes the reply over from the database that it replaces, which is never migrated.
    let restored = Home::stored_on_sqlite("format-13.db");
    restored.execute(unanswered);
    let restored = restored.on_database_of_run();
    change_database(restored.write("old.db", std::fs::read(fixture("format-13.db")).unwrap()), "DELETE FROM outbox");
    restored.baton(&["restore", "old.db"]).ok();

    for entry in [outbox_of(&migrated), outbox_of(&restored)] {
        assert_eq!(entry["error"], "no answer came");
        assert_eq!(entry["fault"], json!({"code": "verbatim", "text": "no answer came"}));
    }
}

#[test]
fn batons_own_reasons_and_notes_are_remarks_and_a_persons_are_not() {
    let api = Api::open(&Home::new(), None);
    api.paste("Where is my parcel?");
    let ticket = &api.ticket(&api.tickets()[0]["id"])["ticket"];
    assert_eq!(ticket["findings"]["reason"], json!({"remark": "by_words", "words": ticket["findings"]["evidence"]}));
    assert!(ticket["reason"].as_str().unwrap().starts_with("Classified on this device by the words “"));

    api.publish("version: 1\nentry: desk\nagents: {desk: {instructions: Help.}}");
    api.call("teams.roll_back", json!({"number": 1}));
    let versions = api.get("teams.versions");
    assert_eq!(versions[0]["note"], "↩ v1");
    assert_eq!(versions[0]["remark"], json!({"remark": "rolled_back", "version": 1}));
    assert_eq!(versions[1]["remark"], Value::Null);
}

/// Its second workspace holds what format 14 added.
#[test]
fn stored_faults_and_remarks_are_still_read() {
    let api = Api::open(&Home::stored("format-14.db"), None);
    let in_mail = |call| api.peek("Mail", call, Value::Null);
    assert_eq!(in_mail("teams.versions")[0]["remark"], json!({"remark": "precision_set", "precision": 0.9}));
    let entry = &in_mail("outbox.list")[0];
    assert_eq!(entry["fault"], json!({"code": "restored_while_waiting"}));
    assert_eq!(entry["error"], "a backup was restored, and this may have gone out after it was made");
}
