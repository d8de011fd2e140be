//! The studio and evals in the window.

use serde_json::{Value, json};

use super::photos::png;
use super::ticket_trial::{RULE, model};
use crate::support::{Home, ModelServer, Reply, Window, wait_until};

fn draft_has(window: &Window, text: &str) {
    wait_until(text, || window.call("teams.draft", Value::Null)["yaml"].as_str().unwrap().contains(text));
}

#[test]
fn an_engineer_tries_a_ticket_beside_the_live_version_and_compares_models() {
    let server = ModelServer::answering(model);
    let home = Home::new().with_model(&server);
    home.write("tickets.csv", "id,body\n1,My parcel of order 55501 is late\n");
    home.baton(&["triage", "tickets.csv"]).ok();
    let window = Window::open(&home);

    window.go("/studio?part=agents/classifier").fill("Instructions", RULE);
    window.fill("A customer's message", "My parcel is late").click("Triage").wait_for_text("Differs");
    let routes =
        "return [...document.querySelectorAll('section[aria-label=Route] .font-medium')].map((e) => e.innerText)";
    let routes = window.js(routes).to_string();
    assert!(routes.contains("Queue: Shipping") && routes.contains("Queue: Complaints"), "{routes}");
    window.click("Pick from the inbox").wait_for_css("[role=option]").press("Enter").wait_for_text("55501");

    window.click("Variables").click("Add variable").fill("Name", "tone").press("Enter");
    let tone = || window.call("teams.draft", Value::Null)["team"]["vars"]["tone"].clone();
    wait_until("the empty variable to be saved", || tone() == "");
    window.fill("tone", "Be brief.");
    wait_until("its text to be saved", || tone() == "Be brief.");
    window.click("Refund").click("Reason · Text").fill("Only these values", "broken, late");
    draft_has(&window, "enum:");

    let id = window.call("datasets.create", json!({"name": "Late", "target": {"kind": "triage"}}));
    let cases = home.write("cases.csv", "text,category\nMy parcel is late,complaint\n");
    window.call("datasets.add", json!({"dataset_id": id, "source": {"from": "file", "path": cases}, "mask": false}));
    window
        .go("/evals")
        .click("Run")
        .click("Add a model or version")
        .type_into("fieldset:last-of-type input[placeholder]", "small");
    window.wait_for_text("about 9 requests").click_css("[role=dialog] [type=submit]");
    window.wait_for_text("Draft · scripted against v1 · scripted, Draft · small");
    wait_until("the plot", || window.js("return document.querySelectorAll('.recharts-scatter-symbol').length") == 3);
}

#[test]
fn a_photo_dropped_on_a_chat_is_sent_once_the_workspace_allows_it() {
    let server = ModelServer::answering(|_| Reply::text("A crack."));
    let home = Home::new().with_model(&server);
    let window = Window::open(&home);
    window
        .go("/chat")
        .fill("Message", "What is this?")
        .drop_file_on("main textarea", &home.write("crack.png", png(80, 60)));
    window.wait_for_text("crack.png").click("Send").wait_for_text("sends no photos to models");
    window.go("/settings/privacy").click("Send photos to models").wait_for_text("Photos of tickets and chats");
    window
        .go("/chat")
        .wait_for_text("crack.png")
        .click("Send")
        .wait_for_text("A crack.")
        .wait_for_css("img[alt='crack.png']");
    assert_eq!(server.requests()[0].body["messages"][1]["content"][0]["text"], "What is this?");
}
