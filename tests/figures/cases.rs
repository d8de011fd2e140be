//! A dataset holds what was last said of each text.

use serde_json::{Value, json};

use super::{add_cases, dataset, edit, evaluate, picked, sorter, team, write_case};
use crate::support::{Api, Home, ModelServer, Reply, Shop, items};

/// Each case's checks, as `kind=value`.
fn checks(api: &Api, dataset: &Value) -> Vec<String> {
    let written = |check: &Value| format!("{}={}", check["kind"].as_str().unwrap(), check["value"].as_str().unwrap());
    let of_case = |case: &Value| Vec::from_iter(items(&case["body"]["checks"]).iter().map(written)).join(" ");
    items(&api.call("datasets.cases", json!({"id": dataset}))).iter().map(of_case).collect()
}

#[test]
fn a_case_follows_its_ticket_through_corrections_undo_and_a_merge() {
    let (shop, api) = Shop::with_desk(None);
    shop.mail_in(&api, "first", 1, None, "Where is my parcel with the lamp");
    shop.mail_in(&api, "second", 1, None, "I want my money back for this lamp");
    let tickets = api.tickets();
    let ticket = tickets.iter().find(|ticket| ticket["category"] == "refund").unwrap();
    let correct = |category| edit(&api, ticket, json!({"type": "category", "category": category}));
    let first = correct("complaint");
    let id = dataset(&api, json!({"kind": "triage"}));
    let corrections = json!({"from": "tickets", "accepted": false});
    assert_eq!(add_cases(&api, &id, corrections.clone())["added"], 1);
    let before = evaluate(&api, &id, &["published"], Value::Null);

    let second = correct("other");
    assert_eq!(checks(&api, &id), ["category=other"]);
    let raised = edit(&api, ticket, json!({"type": "priority", "priority": "high"}));
    assert_eq!(evaluate(&api, &id, &["published"], Value::Null)["outcomes"][0]["expected"], "other");
    assert_eq!(checks(&api, &id), ["category=other priority=high"]);
    assert_eq!(picked(&add_cases(&api, &id, corrections), ["added", "updated", "duplicates"]), json!([0, 0, 1]));
    // An old eval still shows what it ran.
    assert_eq!(api.call("evals.get", json!({"id": before["id"]}))["outcomes"][0]["expected"], "complaint");

    let ids = Vec::from_iter(tickets.iter().map(|ticket| &ticket["id"]));
    let merge = api.call("tickets.merge", json!({"ids": ids}));
    assert_eq!(checks(&api, &id), ["category=other priority=high"]);
    for action in [merge, raised, second] {
        api.call("tickets.undo", json!({"id": action}));
    }
    assert_eq!(checks(&api, &id), ["category=complaint"]);
    api.call("tickets.undo", json!({"id": first}));
    assert_eq!(checks(&api, &id), [""; 0]);
}

#[test]
fn a_ticket_that_was_only_moved_is_a_case_about_its_queue() {
    let server = ModelServer::answering(sorter);
    let api = Api::open(&Home::new(), Some(&server));
    api.publish(&team("Sort.").to_string());
    api.paste("calm qxz");
    edit(&api, &api.tickets()[0], json!({"type": "queue", "queue": "Complaints"}));
    let id = dataset(&api, json!({"kind": "triage"}));
    add_cases(&api, &id, json!({"from": "tickets", "accepted": false}));
    assert_eq!(checks(&api, &id), ["queue=Complaints"]);
}

#[test]
fn a_written_case_of_a_text_that_is_there_is_saved_into_that_one() {
    let api = Api::open(&Home::new(), None);
    let id = dataset(&api, json!({"kind": "triage"}));
    let write = |text, checks: &[_]| picked(&write_case(&api, &id, text, checks), ["added", "updated", "duplicates"]);
    assert_eq!(write("It broke.", &[("category", "refund"), ("contains", "broke")]), json!([1, 0, 0]));
    assert_eq!(write("it broke", &[("category", "complaint"), ("contains", "it")]), json!([0, 1, 0]));
    assert_eq!(write("It broke.", &[("category", "complaint")]), json!([0, 0, 1]));
    assert_eq!(checks(&api, &id), ["category=complaint contains=broke contains=it"]);
}

#[test]
fn a_case_keeps_the_turns_before_it_from_a_thumbs_down_to_a_file_and_back() {
    let server = ModelServer::answering(|request| match request.asks_for("passed") {
        true => Reply::text(json!({"reason": "", "passed": request.last_user_message().contains("I am Mei")})),
        false => Reply::text(format!("Heard {}.", request.said("user").join(" / "))),
    });
    let home = Home::new().with_model(&server);
    let api = Api::open(&home, Some(&server));
    api.publish("version: 1\nentry: clerk\nagents:\n  clerk: {}\n");
    for opening in ["I am Mei", "I am Bo"] {
        let chat = api.say(&Value::Null, opening)["chat"]["id"].clone();
        let last = api.say(&chat, "Who am I?")["exchanges"][1]["id"].clone();
        api.call(
            "chats.rate",
            json!({"id": last, "feedback": {"rating": "down", "note": "No name.", "shared": false}}),
        );
    }
    let id = dataset(&api, json!({"kind": "team"}));
    assert_eq!(add_cases(&api, &id, json!({"from": "thumbs_down"}))["added"], 2);
    let report = evaluate(&api, &id, &["published"], Value::Null);
    let turns = json!([{"role": "user", "content": "I am Mei"}, {"role": "assistant", "content": "Heard I am Mei."}]);
    assert_eq!(report["outcomes"][0]["case"]["body"]["history"], turns);
    assert_eq!(report["outcomes"][0]["sides"][0]["trials"][0]["result"]["output"], "Heard I am Mei / Who am I?.");

    let eval = |name| home.baton(&["eval", name, "--repeats", "1", "--json"]);
    for name in ["cases.jsonl", "cases.csv", "cases.xlsx"] {
        api.call("datasets.export", json!({"id": id, "path": home.path(name)}));
        assert_eq!(picked(&eval(name).ok().json(), ["cases", "accuracy"]), json!([2, 0.5]), "{name}");
    }
    let lines = [turns, json!([])]
        .map(|history| json!({"history": history, "text": "And?", "contains": "Mei / And?"}).to_string());
    home.write("own.jsonl", lines.join("\n"));
    assert_eq!(picked(&eval("own.jsonl").ok().json(), ["cases", "accuracy"]), json!([2, 0.5]));
    home.write(
        "own.jsonl",
        json!({"history": [{"role": "boss", "content": "Hi"}], "text": "And?", "contains": "x"}).to_string(),
    );
    eval("own.jsonl").exits(2, "`history` is a list of turns");
}
