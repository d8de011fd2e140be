//! One ticket through the live version and the draft.

use serde_json::{Value, json};

use crate::support::{Api, Home, ModelServer, Reply, Request, items, triage_model};

pub const RULE: &str = "A late parcel is a complaint.";

pub fn model(request: &Request) -> Reply {
    match (request.instructions().contains(RULE), request.asks_for("reply")) {
        (true, _) => Reply::text(json!({"reason": "It is late.", "category": "complaint"})),
        (_, true) => Reply::text(json!({"covered": true, "sources": ["Late parcels"], "reply": "It comes tomorrow."})),
        _ => triage_model(request),
    }
}

#[test]
fn each_step_is_shown_for_both_sides_and_the_ticket_stays_as_it_was() {
    let server = ModelServer::answering(model);
    let api = Api::open(&Home::new(), Some(&server));
    let article = json!({"id": "", "title": "Late parcels", "text": "A late parcel comes a day later.", "internal": false, "updated_at": 0});
    api.call("knowledge.save", article);
    api.paste("My parcel of order 55501 is late");
    let id = api.tickets()[0]["id"].clone();
    let before = api.ticket(&id);
    let mut draft = api.get("teams.draft");
    draft["team"]["agents"]["classifier"]["instructions"] = json!(RULE);
    api.call("teams.save", json!({"content": {"team": draft["team"]}, "revision": draft["revision"]}));

    let try_on = |ticket: Value| {
        api.try_call("teams.try_ticket", json!({"ticket": ticket, "ask_classifier": false, "draft_reply": true}))
    };
    for ticket in [json!({"from": "inbox", "id": id}), json!({"from": "typed", "text": before["ticket"]["body"]})] {
        let trial = try_on(ticket).unwrap();
        let shown = |side: &Value| {
            let steps = items(&side["steps"]).iter().map(|step| step["kind"].clone()).collect::<Value>();
            json!([steps, side["placement"]["queue"], side["fields"]["order_id"], side["reply"]["text"]])
        };
        let steps = ["classify", "extract", "draft"];
        assert_eq!(shown(&trial["live"]), json!([steps, "Shipping", "55501", "It comes tomorrow."]));
        assert_eq!(shown(&trial["draft"]), json!([steps, "Complaints", "55501", "It comes tomorrow."]));
        let trace = api.call("runs.trace", json!({"id": trial["draft"]["steps"][0]["run_id"]}));
        assert!(trace.to_string().contains(RULE));
    }
    assert_eq!((api.ticket(&id), api.tickets().len()), (before, 1));
    assert_eq!(api.call("drafts.get", json!({"id": id}))["text"], "");
    assert!(try_on(json!({"from": "typed", "text": " "})).unwrap_err().starts_with("invalid_input"));
}
