//! Forgetting one customer among others, across workspaces, merges, imports and backups.

use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::{Api, Home, Shop, items};

const GONE: &str = "customer1@example.com";
const FILE: &str = "id,from,body\n1,customer1@example.com,My kettle leaks\n2,customer2@example.com,Ask customer1@example.com about it\n";

fn import(api: &Api, home: &Home) -> Value {
    let source = json!({"from": "path", "path": home.write("export.csv", FILE)});
    let imported = api.call("imports.run", json!({"source": source, "options": {}}));
    api.wait_for_jobs();
    imported
}

fn forget(api: &Api, rehearse: bool) -> Value {
    api.call("upkeep.forget", json!({"customer": GONE, "rehearse": rehearse}))
}

fn titles(api: &Api, workspace: &str) -> Vec<Value> {
    let rows = api.peek(workspace, "tickets.list", json!({"view": {"name": "all"}, "limit": 99}));
    items(&rows).iter().map(|row| row["title"].clone()).collect()
}

#[test]
fn each_ticket_is_shown_first_and_a_mention_is_masked() {
    let home = Home::new();
    let api = Api::open(&home, None);
    import(&api, &home);
    api.call("tickets.note", json!({"id": api.tickets()[0]["id"], "text": format!("See\n{GONE},{GONE}")}));
    let shown = items(&forget(&api, true)["tickets"]);
    let shown: Vec<_> = shown.iter().map(|ticket| json!([ticket["sender"], ticket["erased"]])).collect();
    assert_eq!(shown, [json!([GONE, true]), json!(["customer2@example.com", false])]);
    assert_eq!(api.tickets().len(), 2);

    forget(&api, false);
    let kept = api.ticket(&api.tickets()[0]["id"]);
    assert_eq!(kept["ticket"]["body"], "Ask [forgotten] about it");
    assert_eq!(kept["history"][0]["entry"]["text"], "See\n[forgotten],[forgotten]");
    assert_eq!([home.files_holding(GONE), home.files_holding("kettle")].concat(), [] as [PathBuf; 0]);
    let again = import(&api, &home);
    assert_eq!([&again["added"], &again["forgotten"]], [0, 1]);
}

#[test]
fn it_reaches_each_workspace_of_the_admin_and_names_every_backup() {
    let home = Home::new();
    let api = Api::open(&home, None);
    for (user, workspace) in [("Me", "Default"), ("Other", "Theirs"), ("Me", "Second")] {
        api.call("door.enter", json!({"user": user, "workspace": workspace}));
        import(&api, &home);
        api.call("upkeep.back_up", json!({"path": home.path(&format!("{workspace}.db"))}));
    }
    let forgotten = forget(&api, false);
    assert_eq!(json!([forgotten["workspaces"], forgotten["untouched_workspaces"]]), json!([["Default", "Second"], 1]));
    for name in ["Default.db", "Theirs.db", "Second.db"] {
        assert!(forgotten["beyond_reach"].to_string().contains(name), "{forgotten}");
    }
    assert_eq!(["Default", "Second", "Theirs"].map(|workspace| titles(&api, workspace).len()), [1, 1, 2]);
}

#[test]
fn a_restore_does_not_bring_them_back() {
    let home = Home::new();
    let api = Api::open(&home, None);
    import(&api, &home);
    api.call("upkeep.back_up", json!({"path": home.path("copy.db")}));
    forget(&api, false);
    drop(api);
    home.baton(&["restore", "copy.db"]).ok();
    let api = Api::open(&home, None);
    assert_eq!(titles(&api, "Default"), ["Ask [forgotten] about it"]);
    assert_eq!(home.files_holding(GONE), [] as [PathBuf; 0]);
    assert!(forget(&api, true)["beyond_reach"].to_string().contains("before-restore"));
}

#[test]
fn a_merged_ticket_loses_only_the_forgotten_customer() {
    for (order, can_be_undone) in [([1, 2], true), ([2, 1], true), ([1, 2], false), ([2, 1], false)] {
        let (shop, api) = Shop::with_desk(None);
        let ids = order.map(|number| shop.mail_in(&api, &format!("m{number}"), number, None, &format!("Word{number}")));
        api.call("tickets.merge", json!({"ids": ids}));
        if !can_be_undone {
            shop.home.execute("DELETE FROM merges");
        }
        shop.mail_in(&api, "later", 1, Some("m1"), "Word1 again");
        forget(&api, false);
        let [left] = &api.tickets()[..] else { panic!("one ticket was due") };
        let left = api.ticket(&left["id"]);
        assert_eq!([&left["ticket"]["body"], &left["reply_route"]["to"]], ["Word2", "customer2@example.com"]);
        assert_eq!([shop.home.files_holding(GONE), shop.home.files_holding("Word1")].concat(), [] as [PathBuf; 0]);
        shop.mail_in(&api, "new", 1, None, "I am back");
        assert_eq!(api.tickets().len(), 2);
    }
}

#[test]
fn a_phone_that_its_sender_only_mentions_can_be_masked_alone() {
    let home = Home::new();
    home.write("a.csv", format!("from,body\n{GONE},My neighbour has 13800138000\n{GONE},I need an invoice\n"));
    home.baton(&["triage", "a.csv", "--offline"]).ok();
    assert!(home.baton(&["forget", "13800138000"]).ok().stderr.contains("--mask-only"));
    home.baton(&["forget", "13800138000", "--mask-only", "--yes"]).ok();
    let mut left: Vec<_> = Api::open(&home, None)
        .tickets()
        .iter()
        .map(|ticket| format!("{} {}", ticket["sender"], ticket["title"]))
        .collect();
    left.sort();
    assert_eq!(
        left,
        [format!(r#""{GONE}" "I need an invoice""#), format!(r#""{GONE}" "My neighbour has [forgotten]""#)]
    );
}
