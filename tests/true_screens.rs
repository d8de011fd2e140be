//! What a screen is given to say is true.

use serde_json::{Value, json};

use crate::support::{Api, Home, ModelServer, Reply, Shop, items, letter};

const CHAT_TEAM: &str = "{version: 1, entry: desk, agents: {desk: {instructions: Desk}}}";

#[test]
fn the_audit_log_is_found_by_who_what_and_which_also_after_a_restore() {
    let home = Home::new();
    let api = Api::open(&home, None);
    api.call("upkeep.back_up", json!({"path": home.path("copy.db")}));
    let member = api.call("members.add", json!({"name": "Newcomer", "role": "support"}));
    api.call("members.set_role", json!({"id": member, "role": null}));
    api.call(
        "providers.save",
        json!({"provider": {"name": "Local", "base_url": "http://127.0.0.1:9/v1", "model": "m"}, "hold": true}),
    );
    api.call("providers.delete", json!({"id": api.get("providers.get")["providers"][0]["id"]}));
    api.call("providers.set_policy", json!({"monthly_budget": 250}));
    api.call(
        "knowledge.delete",
        json!({"ids": [api.call("knowledge.save", json!({"title": "Returns", "text": "30 days"}))]}),
    );
    api.call(
        "datasets.delete",
        json!({"id": api.call("datasets.create", json!({"name": "Tricky", "target": {"kind": "team"}}))}),
    );
    api.call("session.add_workspace", json!({"name": "Wholesale"}));
    api.restore(&home.path("copy.db"));

    let api = Api::open(&home, None);
    let words = json!({"deleted": "删除", "dataset": "数据集"});
    for search in [
        "me removed newcomer",
        "removed provider local",
        "monthly budget 250",
        "monthly budget: 250",
        "user · added · Newcomer · role: support",
        "deleted article returns",
        "删除 数据集 tricky",
        "created workspace wholesale",
        "backed up copy.db",
        "me restored copy.db",
    ] {
        let found = api.call("audit.list", json!({"search": search, "limit": 9, "words": words}));
        assert_eq!(items(&found).len(), 1, "{search}: {found}");
    }
}

#[test]
fn a_rollback_restarts_no_test() {
    let api = Api::open(&Home::new(), None);
    let live = api.get("teams.draft")["yaml"].as_str().unwrap().to_owned();
    api.save_draft(&format!("{live}\n# candidate\n"));
    api.call("experiment.start", json!({"shadow": false, "share": 1.0}));
    api.publish(&format!("{live}\n# another\n"));
    api.call("teams.roll_back", json!({"number": 1}));
    assert_eq!(api.get("experiment.get"), Value::Null);
    api.paste("My parcel is late");
    assert_eq!(api.ticket(&api.tickets()[0]["id"])["ticket"]["version"], 3);
}

#[test]
fn a_cut_off_or_empty_answer_is_marked() {
    let ending = |text: &str, reason: &str| {
        Reply::events([json!({"choices": [{"index": 0, "delta": {"content": text}, "finish_reason": reason}]})])
    };
    let server = ModelServer::scripted([ending("It is on", "length"), ending("", "stop"), ending("Whole.", "stop")]);
    let api = Api::open(&Home::new(), Some(&server));
    api.publish(CHAT_TEAM);
    for kinds in [vec!["text", "cut_off"], vec!["empty"], vec!["text"]] {
        let lines = items(&api.say(&Value::Null, "Where is it?")["exchanges"][0]["lines"]);
        assert_eq!(lines.iter().map(|line| &line["type"]).collect::<Vec<_>>(), kinds);
    }

    let server = ModelServer::scripted([ending("It is on", "length"), ending("", "stop"), ending("Whole.", "stop")]);
    let home = Home::new().with_model(&server);
    let warnings = [(); 3].map(|()| home.baton(&["run", "--stream", "Where is it?"]).ok().stderr);
    assert!(warnings[0].contains("cut off") && warnings[1].contains("empty") && warnings[2].is_empty(), "{warnings:?}");
}

#[test]
fn messages_stand_in_the_order_in_which_they_came() {
    let (shop, api) = Shop::with_desk(None);
    for (id, year) in [("first", "2099"), ("second", "2026"), ("third", "2001")] {
        let mail = letter(id, 1, Some("first").filter(|_| id != "first"), id);
        shop.mailbox.deliver(id, &mail.replace("Mon, 2 Mar 2026", &format!("2 Mar {year}")));
        api.get("sources.sync");
    }
    let ticket = api.ticket(&api.tickets()[0]["id"]);
    assert_eq!(ticket["ticket"]["body"], "first\n\nsecond\n\nthird");
    assert!(ticket["ticket"]["created_at"].as_i64().unwrap() <= baton_app::engine::now_ms());
}
