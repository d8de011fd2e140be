//! What a person made is never lost: not to a restore, a merge or a second window.

use serde_json::{Value, json};

use crate::support::{Api, Home, ModelServer, Reply, Shop, items, ticket_file, triage_model, wait_until};

#[test]
fn the_copy_made_before_a_restore_holds_the_newest_rows() {
    let home = Home::on_sqlite();
    home.write("tickets.csv", ticket_file(["My parcel is late"]));
    home.baton(&["backup", "empty.db"]).ok();
    // A process that is killed leaves its newest rows in the log.
    let worker = home.spawn(&["worker", "--offline"]);
    wait_until("the worker", || home.read("background.log").contains("working"));
    home.baton(&["triage", "tickets.csv"]).ok();
    Api::open(&home, None).call("upkeep.restore", json!({"path": home.path("empty.db")}));
    drop(worker);
    for ending in ["", "-wal"] {
        home.write(&format!("old.db{ending}"), std::fs::read(home.path(&format!("data/baton.db{ending}"))).unwrap());
    }
    let api = Api::open(&home, None);
    assert_eq!(api.tickets().len(), 0);
    let aside = api.get("upkeep.backups")[0].clone();
    std::fs::copy(aside.as_str().unwrap(), home.path("alone.db")).unwrap();
    drop(api);
    for backup in ["alone.db", "old.db"] {
        home.baton(&["restore", backup]).ok();
        assert_eq!(Api::open(&home, None).tickets().len(), 1, "{backup}");
    }
}

#[test]
fn a_pending_restore_is_seen_and_can_be_cancelled() {
    let home = Home::on_sqlite();
    let api = Api::open(&home, None);
    let backup = json!({"path": home.path("copy.db")});
    api.call("upkeep.back_up", backup.clone());
    api.paste("My parcel is late");
    api.call("upkeep.restore", backup.clone());
    let pending = api.get("upkeep.pending_restore");
    assert_eq!([&pending["path"], &pending["user_name"]], [&backup["path"], &json!("Me")]);
    api.get("upkeep.cancel_restore");
    assert_eq!(api.get("upkeep.pending_restore"), Value::Null);
    drop(api);
    assert_eq!(Api::open(&home, None).tickets().len(), 1);
}

fn all_about(api: &Api, id: &Value) -> Value {
    json!([api.ticket(id), api.call("drafts.get", json!({"id": id}))])
}

#[test]
fn a_merge_keeps_all_of_both_tickets_and_can_be_undone() {
    let server = ModelServer::answering(|request| match request.last_user_message().contains("pay") {
        true => Reply::tool("pay", json!({})),
        false => triage_model(request),
    });
    let (shop, api) = Shop::with_desk(Some(&server));
    api.publish(&format!(
        "{{version: 1, agents: {{sorter: {{instructions: Sort, tools: [pay]}}}}, triage: {{classify: sorter, categories: {{refund: {{}}}}}},
          tools: {{pay: {{kind: http, description: Pays, needs_approval: true, url: '{}'}}}}}}",
        server.url("/pay")
    ));
    let ids = [("m1", 1, "Money back"), ("m2", 2, "Please pay")]
        .map(|(id, from, text)| shop.mail_in(&api, id, from, None, text));
    let me = api.get("session.get")["user"]["id"].clone();
    for change in [
        json!({"type": "assign", "user_id": me}),
        json!({"type": "priority", "priority": "high"}),
        json!({"type": "category", "category": "refund"}),
    ] {
        api.call("tickets.edit", json!({"ids": [ids[1]], "change": change}));
    }
    for (id, text) in ids.iter().zip(["First draft", "Second draft"]) {
        api.call("drafts.save", json!({"id": id, "text": text}));
    }
    let before = ids.each_ref().map(|id| all_about(&api, id));

    let id = api.call("tickets.merge", json!({"ids": ids}));
    let merged = api.ticket(&id);
    assert_eq!([&merged["ticket"]["assignee_id"], &merged["ticket"]["priority"]], [&me, &json!("high")]);
    assert_eq!(
        items(&merged["runs"]).iter().map(|run| &run["status"]).collect::<Vec<_>>(),
        ["needs_approval", "completed"]
    );
    let all = all_about(&api, &id).to_string();
    assert!(all.contains("First draft") && all.contains("Second draft"), "{all}");

    let undo_id = items(&merged["history"]).iter().find_map(|item| item["undo_id"].as_str().map(str::to_owned));
    assert!(api.twice("tickets.undo", json!({"id": undo_id})).iter().all(Result::is_ok));
    assert_eq!(ids.each_ref().map(|id| all_about(&api, id)), before);
    wait_until("its label to count again", || api.get("learning.report")["examples"] == 1);
    assert_eq!(
        items(&api.call("tickets.list", json!({"view": {"name": "search", "query": "pay"}, "limit": 9}))).len(),
        1
    );
}

#[test]
fn a_split_can_be_undone_and_keeps_what_was_added_since() {
    let (shop, api) = Shop::with_desk(None);
    let id = shop.mail_in(&api, "m1", 1, None, "Where is my parcel?");
    shop.mail_in(&api, "m2", 1, Some("m1"), "And my invoice?");
    let before = api.ticket(&id);
    let split = api.call("tickets.split", json!({"id": id, "message_id": before["messages"][1]["id"]}));
    api.call("tickets.note", json!({"id": split, "text": "Ask Finance"}));
    api.call("tickets.undo", json!({"id": split}));
    let after = api.ticket(&id);
    assert_eq!([&after["ticket"], &after["messages"]], [&before["ticket"], &before["messages"]]);
    assert_eq!((api.tickets().len(), &after["history"][0]["entry"]["text"]), (1, &json!("Ask Finance")));
}

#[test]
fn a_second_window_overwrites_no_draft_saved_reply_or_provider() {
    let home = Home::new();
    let windows = [Api::open(&home, None), Api::open(&home, None)];
    let provider = |name: &str| json!({"name": name, "base_url": "http://127.0.0.1:9/v1", "model": "m"});
    std::thread::scope(|scope| {
        for (place, api) in windows.iter().enumerate() {
            scope.spawn(move || {
                for name in (0..30).map(|number| format!("{place}-{number}")) {
                    api.call("providers.save", json!({"provider": provider(&name), "hold": true}));
                    api.call("drafts.change_saved_reply", json!({"after": {"title": name, "text": "Hello"}}));
                }
            });
        }
    });
    let [one, two] = &windows;
    let providers = items(&one.get("providers.get")["providers"]);
    assert_eq!((providers.len(), items(&one.get("drafts.saved_replies")).len()), (60, 60));

    one.paste("My parcel is late");
    let id = one.tickets()[0]["id"].clone();
    let edits = |text: &str| {
        let mut changed = providers[0].clone();
        changed["model"] = json!(text);
        [
            ("drafts.save", json!({"id": id, "text": text, "based_on": ""})),
            ("providers.save", json!({"provider": changed, "hold": true, "based_on": providers[0]})),
            (
                "drafts.change_saved_reply",
                json!({"before": {"title": "0-0", "text": "Hello"}, "after": {"title": "0-0", "text": text}}),
            ),
        ]
    };
    for ((call, first), (_, second)) in edits("first").into_iter().zip(edits("second")) {
        one.call(call, first);
        assert_eq!(two.refusal(call, second), "stale", "{call}");
    }
}

#[test]
fn a_shorter_period_says_what_would_go_and_erases_nothing_yet() {
    let home = Home::new();
    let api = Api::open(&home, None);
    api.paste("My parcel is late\nI want a refund");
    home.execute("UPDATE tickets SET done = (number = 1), imported_at = 0");
    assert_eq!(api.call("upkeep.rehearse_retention", json!({"tickets": 1}))["tickets"], 1);
    assert_eq!(api.tickets().len(), 2);
}

#[test]
fn a_note_or_a_draft_over_the_limit_is_refused_and_the_stored_draft_stays() {
    let api = Api::open(&Home::new(), None);
    api.paste("My parcel is late");
    let id = api.tickets()[0]["id"].clone();
    let (longest, too_long) = ("退".repeat(100_000), "退".repeat(100_001));
    api.call("tickets.note", json!({"id": id, "text": longest}));
    api.call("drafts.save", json!({"id": id, "text": longest}));
    for call in ["tickets.note", "drafts.save", "outbox.send"] {
        let refusal = api.try_call(call, json!({"id": id, "text": too_long})).unwrap_err();
        assert!(refusal.contains("at most 100000 characters, and this one has 100001"), "{call}: {refusal}");
    }
    assert_eq!(api.call("drafts.get", json!({"id": id}))["text"], longest);
}
