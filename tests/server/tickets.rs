//! Tickets that programs hand in, and the webhook that tells of their triage.

use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};

use crate::support::{Caller, Home, ModelServer, Outcome, Reply, Served, items, triage_model, wait_for, wait_until};

pub const SECRET: &str = "whsec_c2lnbmluZy1zZWNyZXQtb2YtdGhlLXRlc3Rz";

#[test]
fn a_ticket_is_stored_once_triaged_and_read_as_the_command_line_prints_it() {
    let models = ModelServer::answering(triage_model);
    let server = Served::start(Home::new().with_model(&models), &[]);
    let admin = server.login("admin");
    let shop =
        server.holder(admin.call("access.add_token", json!({"name": "shop", "intake_only": true})).as_str().unwrap());
    let ticket = json!({"body": "My parcel is late", "external_id": "7", "subject": "Late", "sender": "Buyer <Buyer@Example.com>"});
    let ids = std::thread::scope(|scope| {
        [0; 4].map(|_| scope.spawn(|| shop.submit(ticket.clone()))).map(|one| one.join().unwrap())
    });
    assert!(ids.iter().all(|id| *id == ids[0]) && admin.tickets().len() == 1, "{ids:?}");
    assert_eq!(shop.submit(json!({"body": "Changed since", "external_id": "7"})), ids[0]);
    let line = shop.ticket_line(&ids[0]);
    assert_eq!(line, server.home.baton(&["tickets", "list", "--json", "--operator"]).ok().json());
    assert_eq!([&line["category"], &line["external_id"]], ["logistics", "7"]);
    assert_ne!(shop.submit(json!({"body": "Hello"})), shop.submit(json!({"body": "Hello"})));

    for bad in [json!({}), json!({"body": " "}), json!({"body": 1}), json!("text")] {
        assert_eq!(Caller::read(shop.post("/api/tickets").json(&bad)).0, 400, "{bad}");
    }
    assert_eq!(shop.status("tickets.counts", Value::Null), 403);
    assert_eq!(Caller::read(shop.post("/api/command").json(&json!({"arguments": ["tickets", "list"]}))).0, 403);

    // A shop that tries again does not bring a forgotten customer back.
    admin.call("upkeep.forget", json!({"customer": "buyer@example.com", "rehearse": false}));
    assert_eq!(Caller::read(shop.post("/api/tickets").json(&ticket)), (202, json!({"id": ids[0]})));
    assert_eq!((&shop.ticket_line(&ids[0])["kind"], admin.tickets().len()), (&json!("not_found"), 2));
}

#[test]
fn a_webhook_is_signed_tried_again_under_its_id_and_told_of_a_correction() {
    static IS_UP: AtomicBool = AtomicBool::new(false);
    let shop = ModelServer::answering(triage_model)
        .route("/hook", |_| Reply::http(if IS_UP.load(Ordering::SeqCst) { 204 } else { 503 }, ""));
    let mut server = Served::start(Home::new().with_model(&shop), &["--allow-host", "127.0.0.1"]);
    let admin = server.login("admin");
    let form = |secret: &str| json!({"name": "shop", "config": {"kind": "webhook", "url": shop.url("/hook")}, "secret": secret, "hold": false});
    assert_eq!(
        [admin.status("sources.save", form("")), admin.status("sources.save", form("whsec_c2hvcnQ="))],
        [400, 400]
    );
    admin.call("sources.save", form(SECRET));
    assert!(server.home.files_holding(SECRET).is_empty());

    let id = admin.submit(json!({"body": "My parcel is late", "external_id": "7"}));
    wait_until("the refusal", || admin.get("outbox.list")[0]["error"].to_string().contains("503"));
    server.stop();
    IS_UP.store(true, Ordering::SeqCst);
    server.start_again();
    let sent = || items(&admin.get("outbox.list")).iter().filter(|entry| entry["state"] == "sent").count();
    wait_until("the next try", || sent() == 1);
    let tries = shop.requests_to("/hook");
    let last = tries.last().unwrap();
    assert!(tries.len() > 1 && tries.iter().all(|one| one.headers["webhook-id"] == last.headers["webhook-id"]));
    assert_eq!((&last.body["type"], &last.body["data"]), (&json!("ticket.triaged"), &admin.ticket_line(&id)));

    let headers = json!(
        ["id", "timestamp", "signature"].map(|part| format!("webhook-{part}")).map(|name| (&last.headers[&name], name))
    );
    let verify = "import json, sys, standardwebhooks\n\
        standardwebhooks.Webhook(sys.argv[1]).verify(sys.argv[2], {name: value for value, name in json.loads(sys.argv[3])})";
    let check = |body: String| {
        Outcome::of(server.home.program("python3").args(["-c", verify, SECRET, &body, &headers.to_string()]))
    };
    check(last.body.to_string()).ok();
    check(last.body.to_string().replace("logistics", "refund")).exits(1, "WebhookVerificationError");

    admin.call("tickets.note", json!({"id": id, "text": "No news"}));
    admin.call("tickets.edit", json!({"ids": [id], "change": {"type": "category", "category": "complaint"}}));
    let told = wait_for("word of the correction", || shop.requests_to("/hook").into_iter().nth(tries.len()));
    assert_eq!([&told.body["data"]["category"], &told.body["data"]["decided_by"]], ["complaint", "person"]);
    wait_until("its entry", || sent() == 2);
    assert_eq!(admin.call("tickets.get", json!({"id": id}))["outbox"], json!([]));
}
