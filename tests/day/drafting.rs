//! A model's draft beside what a person types.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use crate::support::{Api, Home, ModelServer, Reply, Request, Window, triage_model, wait_until};

/// Its drafts say "Draft 1." and so on, and the one of number `hanging` never comes.
fn drafter(hanging: usize) -> ModelServer {
    let count = AtomicUsize::new(0);
    ModelServer::answering(move |request: &Request| {
        if !request.asks_for("sources") {
            return triage_model(request);
        }
        match count.fetch_add(1, Ordering::SeqCst) + 1 {
            number if number == hanging => Reply::hang(),
            number => Reply::text(json!({"covered": true, "reply": format!("Draft {number}."), "sources": ["Late"]})),
        }
    })
}

fn desk_with_a_ticket(home: &Home, server: &ModelServer) -> (Api, Value) {
    let api = Api::open(home, Some(server));
    api.call("knowledge.add", json!({"paths": [home.write("Late.md", "A late parcel arrives within three days.")]}));
    api.paste("My parcel is late");
    let id = api.tickets()[0]["id"].clone();
    (api, id)
}

#[test]
fn drafting_can_be_stopped_and_a_second_draft_replaces_the_first() {
    let server = drafter(2);
    let (api, id) = desk_with_a_ticket(&Home::new(), &server);
    let stored = || api.call("drafts.get", json!({"id": id}));
    api.call("drafts.write", json!({"id": id}));
    let asked = server.requests().len();
    std::thread::scope(|scope| {
        let hanging = scope.spawn(|| api.refusal("drafts.write", json!({"id": id})));
        wait_until("the second request", || server.requests().len() > asked);
        api.call("drafts.cancel", json!({"id": id}));
        assert_eq!(hanging.join().unwrap(), "cancelled");
    });
    assert_eq!(stored()["text"], "Draft 1.");
    api.call("drafts.write", json!({"id": id}));
    assert_eq!(stored()["text"], "Draft 3.");

    // It was typed before the draft came, and is saved after.
    api.call("drafts.save", json!({"id": id, "text": "Dear Ann,", "based_on": ""}));
    assert_eq!(json!([stored()["text"], stored()["sources"]]), json!(["Dear Ann,", ["Late"]]));
}

#[test]
fn in_the_composer_each_draft_takes_the_last_ones_place_below_what_was_typed() {
    let server = drafter(3);
    let home = Home::new().with_model(&server);
    drop(desk_with_a_ticket(&home, &server));
    let window = Window::open(&home);
    let wait_for_reply =
        |text: &str| wait_until(text, || window.js("return document.querySelector('textarea').value") == text);
    window.open_view("All tickets").type_into("textarea", "Dear Ann,").click("Draft");
    wait_for_reply("Dear Ann,\n\nDraft 1.");
    window.click("Draft");
    wait_for_reply("Dear Ann,\n\nDraft 2.");
    window.click("Draft").type_into("textarea", " Yours").click("Stop").wait_for_no_text("Stop");
    wait_for_reply("Dear Ann,\n\nDraft 2. Yours");
    window.wait_for_text("Late");
}
