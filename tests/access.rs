//! Nobody reads or changes what belongs to another user or workspace, through any call.

use baton_app::api::CALLS;
use baton_app::engine::team::Role;
use serde_json::{Value, json};

use crate::call_roles::expected_roles;
use crate::support::{Api, Home, ModelServer, Reply, items, triage_model};

/// In the owner's chat, which only they may see.
pub const PRIVATE: &str = "privatemark";
/// In everything that the owner's workspace shares.
pub const SHARED: &str = "sharedmark";

/// Fills the first workspace, and gives the id of everything in it.
pub fn furnish(api: &Api, home: &Home) -> Vec<Value> {
    let yaml = api.get("teams.draft")["yaml"].as_str().unwrap().replace("You sort the tickets", SHARED);
    api.publish(&yaml);
    api.save_draft(&yaml.replace("queue: Shipping", &format!("queue: {SHARED}")));
    api.call("experiment.start", json!({"shadow": true, "share": 1.0}));
    api.paste(&format!("My parcel {SHARED} is late"));
    let (ticket, chat) = (api.tickets()[0]["id"].clone(), api.say(&Value::Null, PRIVATE));
    let note = api.call("tickets.note", json!({"id": ticket, "text": SHARED}));
    api.call("drafts.save", json!({"id": ticket, "text": SHARED}));
    api.call("drafts.set_saved_replies", json!([{"title": SHARED, "text": SHARED}]));
    api.call("tools.import_table", json!({"path": home.write("table.csv", format!("key,value\n1,{SHARED}\n"))}));
    api.call("knowledge.add", json!({"paths": [home.write("article.md", format!("Parcels: {SHARED}"))]}));
    api.call("tickets.edit", json!({"ids": [ticket], "change": {"type": "tag", "tag": SHARED, "on": true}}));
    api.call("desk.change_view", json!({"after": {"name": SHARED, "query": SHARED}}));
    api.call("desk.set_lookup", json!({"after": {"from": "table", "table": "table", "column": "key"}}));
    let file = api.call("drafts.upload", json!({"paths": [home.write(SHARED, SHARED)]}))[0]["id"].clone();
    let dataset = api.call("datasets.create", json!({"name": SHARED, "target": {"kind": "triage"}}));
    let cases = home.write("cases.csv", format!("text,category\nMy parcel {SHARED},logistics\n"));
    api.call("datasets.add", json!({"dataset_id": dataset, "source": {"from": "file", "path": cases}, "mask": false}));
    let side = json!({"team": {"from": "published"}, "options": {"stream": false}});
    let eval = api.call("evals.start", json!({"dataset_id": dataset, "sides": [side], "repeats": 1}));
    std::fs::create_dir(home.path("watched")).unwrap();
    let source = api.call(
        "sources.save",
        json!({"name": SHARED, "config": {"kind": "folder", "path": home.path("watched")}, "hold": true}),
    );
    api.wait_for_jobs();
    let mut ids =
        vec![ticket, note, eval, source, chat["chat"]["id"].clone(), chat["exchanges"][0]["id"].clone(), file];
    ids.extend([
        api.get("experiment.get")["experiment"]["id"].clone(),
        api.get("knowledge.list")[0]["id"].clone(),
        api.call("datasets.cases", json!({"id": dataset}))[0]["id"].clone(),
    ]);
    ids.extend(items(&api.call("runs.list", json!({}))).iter().map(|run| run["run_id"].clone()));
    ids.extend([dataset, api.get("teams.draft")["team_id"].clone(), api.get("session.get")["user"]["id"].clone()]);
    ids
}

/// An input for `call` that names `id` wherever it can. A call that is missing here fails the walk.
pub fn input_for(call: &str, id: &Value, home: &Home) -> Value {
    let (out, sides) =
        (home.path("out/file.csv"), json!([{"team": {"from": "published"}, "options": {"stream": false}}]));
    let provider =
        json!({"id": id, "name": "p", "base_url": "not an address", "api": "chat", "model": "m", "has_key": false});
    let mut input = json!({
        "id": id, "ids": [id], "dataset_id": id, "chat_id": id, "message_id": id, "subject_id": id, "replaces": id,
        "text": "x", "title": "x", "note": "x", "name": "table", "search": "mark", "query": "Parcels", "customer": "sharedmark",
        "path": out, "paths": [], "limit": 100, "days": 30, "top_k": 3, "number": 1, "seq": 1, "revision": 0, "updated_at": 0,
        "internal": true, "draft": false, "mask": false, "hold": true, "again": true, "accept": true, "errors": true,
        "approve": true, "imported": false, "rehearse": false, "add_categories": false, "shadow": true, "share": 0.5,
        "category": "refund", "precision": 0.9, "budget": 50, "repeats": 1, "sides": sides, "options": {}, "tools": {},
        "view": {"name": "these", "ids": [id]}, "change": {"type": "done", "done": true}, "target": {"kind": "team"},
        "feedback": {"rating": "down", "note": "", "shared": true}, "source": {"from": "run", "id": id},
        "config": {"kind": "folder", "path": home.path("out")}, "provider": provider, "content": {"yaml": ""},
        "tool": {"kind": "table", "table": "table", "key": "key"}, "arguments": "{\"key\": \"1\"}",
        "template": "weather", "language": "en", "role": "support", "password": "long enough now", "value": "x",
        "placeholders": false, "prices": {}, "retention": {}, "daily_backup": false, "folder": home.path("out"),
        "least_success": 0.9, "most_mean_latency_s": 9, "unusual_factor": 3, "budget_share": 0.8,
        "ticket": {"from": "inbox", "id": id}, "ask_classifier": false, "draft_reply": true,
        "window": "w", "ticket_id": id, "typing": true, "queue": "Refunds", "user_ids": [id], "most_open": 1,
        "sender": "a@b.example", "blocked": true, "read": true, "order_id": "1", "to": "a@b.example", "subject": "x",
        "files": [id], "attach": [id], "replies": [{"id": id, "number": 1, "text": "x", "seen": ""}],
        "channel": {"id": id, "name": "x", "service": "mail", "events": ["budget"], "source_id": id, "to": ["a@b.example"]},
    });
    match call {
        "imports.preview" | "imports.run" => input["source"] = json!({"from": "text", "text": "x"}),
        "learning.propose_categories" | "learning.adopt_categories" => {
            input["source"] = json!({"from": "inbox"});
            input["categories"] = json!([{"name": "Found", "members": [id]}]);
        }
        "audit.export" => input["query"] = json!({"search": "", "limit": 100}),
        // A name that no secret may have, so that nothing reaches the developer's keyring.
        "tools.set_secret" | "tools.delete_secret" => input["name"] = json!(""),
        "evals.label" => input["id"] = json!(1),
        "drafts.set_saved_replies" => input = json!([]),
        "chats.export" | "teams.export" => input["path"] = json!(home.path("out/file.md")),
        _ => {}
    }
    input
}

/// Makes every call with every id, and fails if an answer or an exported file holds one of `marks`.
fn walk(api: &Api, home: &Home, ids: &[Value], marks: &[&str], skip: impl Fn(&str) -> bool) {
    let mut unwalked = Vec::new();
    for (call, _) in CALLS.iter().filter(|(call, _)| !skip(call)) {
        for id in ids {
            std::fs::create_dir(home.path("out")).unwrap();
            let malformed = |answer: &Result<Value, String>| {
                answer.as_ref().is_err_and(|error| error.starts_with(&format!("invalid_input: {call}:")))
            };
            let answer = Some(api.try_call(call, input_for(call, id, home))).filter(|answer| !malformed(answer));
            let answer = answer.unwrap_or_else(|| api.try_call(call, Value::Null));
            if malformed(&answer) {
                unwalked.push(call);
            }
            let exported =
                std::fs::read_dir(home.path("out")).unwrap().map(|file| std::fs::read(file.unwrap().path()).unwrap());
            let seen = format!("{answer:?}{}", String::from_utf8_lossy(&exported.flatten().collect::<Vec<_>>()));
            assert!(
                !marks.iter().any(|mark| seen.contains(mark)),
                "{call} showed {}",
                seen.chars().take(400).collect::<String>()
            );
            std::fs::remove_dir_all(home.path("out")).unwrap();
        }
    }
    // Someone who was signed out on the way would have been shown nothing.
    api.get("session.get");
    unwalked.dedup();
    assert!(unwalked.is_empty(), "no input here fits {unwalked:?}");
}

pub fn model() -> ModelServer {
    ModelServer::answering(|request| {
        if request.body["response_format"].is_null() { Reply::text("Noted.") } else { triage_model(request) }
    })
}

fn chat_of(api: &Api) -> Value {
    api.call("chats.get", json!({"id": api.call("chats.list", json!({"search": ""}))[0]["id"]}))
}

#[test]
fn an_admin_of_another_workspace_reaches_nothing() {
    let (home, server) = (Home::new(), model());
    let api = Api::open(&home, Some(&server));
    let (ids, owner) = (furnish(&api, &home), api.get("session.get"));
    api.call("members.set_password", json!({"id": owner["user"]["id"], "password": "owner's password"}));
    api.call("session.add_workspace", json!({"name": "Elsewhere"}));
    api.call("door.switch_workspace", json!({"name": "Elsewhere"}));
    let stranger = api.call("members.add", json!({"name": "Stranger", "role": "admin"}));
    api.call("members.set_password", json!({"id": stranger, "password": "stranger's password"}));
    api.call("door.enter", json!({"user": "Stranger", "password": "stranger's password"}));
    api.call("members.set_role", json!({"id": owner["user"]["id"], "role": null}));
    assert_eq!(api.get("session.get")["user"]["id"], stranger);
    assert!(api.try_call("door.switch_workspace", json!({"name": owner["workspace"]["name"]})).is_err());

    let theirs = Api::open(&home, None);
    theirs.call("door.enter", json!({"user": owner["user"]["name"], "password": "owner's password"}));
    let state = || {
        let lists = [
            "knowledge.list",
            "datasets.list",
            "tools.tables",
            "teams.versions",
            "members.list",
            "drafts.saved_replies",
        ];
        json!([
            lists.map(|list| theirs.get(list)),
            theirs.call("tickets.get", json!({"id": ids[0]})),
            chat_of(&theirs),
            theirs.call("evals.get", json!({"id": ids[2]}))
        ])
    };
    let before = state();
    assert!([PRIVATE, SHARED].iter().all(|mark| before.to_string().contains(mark)), "nothing to keep: {before}");
    walk(&api, &home, &ids, &[PRIVATE, SHARED], |_| false);
    assert_eq!(state(), before);
}

#[test]
fn a_colleague_reaches_no_chat_and_no_call_above_their_role() {
    let (home, server) = (Home::new(), model());
    let api = Api::open(&home, Some(&server));
    let ids = furnish(&api, &home);
    let theirs = Api::open(&home, None);
    let before = chat_of(&theirs);
    assert!(before.to_string().contains(PRIVATE), "there is nothing to keep from a colleague: {before}");
    for (name, role) in [("Support", Role::Support), ("Engineer", Role::Engineer)] {
        theirs.call("members.add", json!({"name": name, "role": role}));
        api.call("door.enter", json!({"user": name}));
        let mut above = expected_roles();
        above.retain(|_, least| *least > role);
        for call in above.keys() {
            let refusals =
                [input_for(call, &ids[0], &home), Value::Null].map(|input| api.try_call(call, input).unwrap_err());
            assert!(refusals.iter().any(|refusal| refusal.starts_with("forbidden")), "{call}: {refusals:?}");
        }
        walk(&api, &home, &ids, &[PRIVATE], |call| above.contains_key(call));
    }
    assert_eq!(chat_of(&theirs), before);
}

#[test]
fn a_password_switches_sign_in_on_and_guessing_is_slowed() {
    let home = Home::new();
    let api = Api::open(&home, None);
    let user = api.get("session.get")["user"].clone();
    api.call("members.set_password", json!({"id": user["id"], "password": "correct horse"}));
    api.get("door.lock");
    assert!(api.try_call("tickets.counts", Value::Null).unwrap_err().starts_with("signed_out"));
    home.baton(&["tickets", "list"]).exits(2, "BATON_PASSWORD");
    home.clone()
        .env("BATON_PASSWORD", "correct horse")
        .baton(&["tickets", "list", "--user", user["name"].as_str().unwrap()])
        .ok();
    let guesses: Vec<_> = (0..10)
        .map(|_| api.try_call("door.enter", json!({"user": user["name"], "password": "guess"})).unwrap_err())
        .collect();
    assert!(
        guesses[0].contains("wrong") && guesses.iter().any(|refusal| refusal.contains("try again in")),
        "{guesses:?}"
    );
    assert!(home.files_holding("correct horse").is_empty());
}
