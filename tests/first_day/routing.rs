use serde_json::{Value, json};

use super::{asking, found, ids, listed};
use crate::learning::history;
use crate::support::{Api, Home, Window, wait_for, wait_until};

const INVOICE: &str = "Send me an invoice for the";
const WARRANTY: &str = "The warranty should cover the";

fn learn(api: &Api, home: &Home, count: usize) {
    let path = home.write("history.csv", history(count));
    api.call("learning.learn", json!({"path": path, "options": {}, "add_categories": true}));
}

fn checks(api: &Api) -> Vec<Value> {
    listed(api, json!({"name": "spot_checks"}))
}

fn routing(api: &Api) -> Value {
    api.get("learning.routing")
}

#[test]
fn a_history_routes_on_probation_and_spot_checks_stop_only_the_category_that_they_disprove() {
    let home = Home::new();
    let api = Api::open(&home, None);
    learn(&api, &home, 1200);
    api.paste(&[asking(&[INVOICE], 40, 1), asking(&[WARRANTY], 2, 2)].concat().join("\n"));
    assert_eq!(
        json!([routing(&api)["probation_share"], checks(&api).len(), api.get("tickets.counts")["review"]]),
        json!([1.0, 42, 0])
    );

    api.call("tickets.edit", json!({"ids": ids(&found(&api, "invoice")), "change": {"type": "accept"}}));
    assert_eq!(routing(&api)["probation_share"], 0.5);
    let change = json!({"type": "category", "category": "other"});
    let slip = json!({"ids": [found(&api, "invoice").last().unwrap()["id"]], "change": change});
    let slip = api.call("tickets.edit", slip);
    assert_eq!(routing(&api)["probation_share"], 1.0, "the latest answer counts last, however old its ticket");
    api.call("tickets.undo", json!({"id": slip}));
    let correction = api.call("tickets.edit", json!({"ids": ids(&checks(&api)), "change": change}));
    let stopped = &routing(&api)["stopped"];
    assert_eq!(
        json!([stopped[0]["id"], stopped[0]["right"]["count"], stopped[0]["right"]["of"]]),
        json!(["warranty", 0, 2])
    );

    let fresh = "wallet camera candle basket";
    api.paste(&format!("{INVOICE} {fresh}\n{WARRANTY} {fresh}"));
    let fates = Vec::from_iter(found(&api, fresh).iter().map(|row| json!([row["category"], row["status"]])));
    assert_eq!(json!(fates), json!([["warranty", "needs_review"], ["invoice", "routed"]]));
    assert!(checks(&api).iter().any(|row| row["category"] == "warranty"), "it can start again");

    api.call("tickets.undo", json!({"id": correction}));
    assert_eq!(routing(&api)["stopped"], json!([]));
}

#[test]
fn a_large_import_on_probation_buries_nobody() {
    let home = Home::new();
    let api = Api::open(&home, None);
    learn(&api, &home, 1200);
    api.paste(&asking(&[INVOICE, WARRANTY], 450, 1).join("\n"));
    assert!((200..240).contains(&checks(&api).len()), "{}", checks(&api).len());
}

#[test]
fn the_confirmations_asked_for_prove_routing_and_waiting_tickets_go_again() {
    let home = Home::new();
    let api = Api::open(&home, None);
    assert_eq!(routing(&api)["confirmations_needed"], 380);
    learn(&api, &home, 100);
    let needed = routing(&api)["confirmations_needed"].as_u64().unwrap() as usize;
    assert_eq!(needed, 90, "100 of 100 were right, and 190 prove 98%");

    api.paste(&asking(&[INVOICE, WARRANTY], needed + 30, 1).join("\n"));
    let offered = ids(&found(&api, "is:unconfirmed"));
    api.call("tickets.edit", json!({"ids": offered[..needed], "change": {"type": "accept"}}));
    let proved = wait_for("the proof", || Some(routing(&api)).filter(|routing| routing["is_proved"] == true));
    assert_eq!(json!([proved["waiting"], proved["confirmations_needed"]]), json!([30, null]));

    assert!(api.twice("learning.triage_waiting", Value::Null).iter().all(Result::is_ok));
    wait_until("triage", || api.get("tickets.counts")["untriaged"] == 0);
    assert!(api.get("tickets.counts")["review"].as_u64().unwrap() <= 3 && routing(&api)["waiting"] == 0);
}

#[test]
fn in_the_window_tickets_are_confirmed_one_after_another_by_key() {
    let home = Home::new();
    Api::open(&home, None).paste("Where is my parcel?\nI want a refund");
    let window = Window::open(&home);
    window.go("/learning").wait_for_text("about 380 more confirmed tickets").click("Confirm tickets");
    window
        .wait_for_text("Press 1 to accept")
        .wait_for_text("I want a refund")
        .press("1")
        .wait_for_no_text("I want a refund");
    window.press("1").wait_for_text("Nothing here");
    wait_until("both to count", || window.call("learning.report", Value::Null)["examples"] == 2);
}
