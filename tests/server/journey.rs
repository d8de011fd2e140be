//! A support user in Chromium and an engineer in the real window, at once.

use serde_json::json;

use super::window::join;
use super::with_mailbox;
use crate::support::{Browser, Home, ModelServer, Reply, Served, Shop, Window, triage_model, wait_until};

#[test]
fn a_correction_in_a_browser_becomes_a_release_from_a_window() {
    let models = ModelServer::answering(|request| match request.instructions().contains("is a complaint") {
        true if request.asks_for("category") => Reply::text(json!({"reason": "", "category": "complaint"})),
        _ => triage_model(request),
    });
    let server = Served::start(Home::new().with_model(&models), &[]);
    let shop = server.login("support");
    for state in ["crushed", "soaked", "burnt", "opened", "thrown", "muddy", "torn"] {
        shop.submit(json!({"body": format!("My parcel was {state}")}));
    }
    let (support, engineer) = (Browser::signed_in(&server, "support"), Window::open(&Home::on_sqlite()));
    join(&engineer, &server, "builder", "engineer");
    engineer.open_view("All tickets").wait_for_text("Summary");

    support
        .go("/inbox?view=all")
        .wait_for_text("builder has this open")
        .press("c")
        .fill_css("[role=combobox]:focus", "Complaint");
    let watch = "new MutationObserver(() => { if (/support set category/i.test(document.body.innerText)) window.seenAt ??= Date.now() })\
        .observe(document.body, { childList: true, subtree: true })";
    engineer.js(watch);
    let corrected_at = support.js("return Date.now()").as_f64().unwrap();
    support.press("Enter");
    wait_until("the correction to show", || engineer.js("return window.seenAt").is_number());
    // Shown, not asserted: the benchmark holds the target, on a machine that runs nothing else.
    println!("the engineer saw it after {} ms", engineer.js("return window.seenAt").as_f64().unwrap() - corrected_at);
    support.press("Control+a").wait_for_text("7 tickets selected").press("c");
    support.fill_css("[role=combobox]:focus", "Complaint").press("Enter");
    wait_until("the corrections", || shop.tickets().iter().all(|row| row["category"] == "complaint"));

    engineer.go("/evals").click("New dataset").fill("Name", "Damage").click_css("[role=dialog] [type=submit]");
    engineer.wait_for_text("7 cases added").go("/studio").click("Classifier").wait_for_text("What Baton adds");
    engineer.fill("Instructions", "Damage is a complaint.");
    wait_until("the draft", || {
        engineer.call("teams.draft", json!(null))["yaml"].as_str().unwrap().contains("is a complaint.")
    });
    engineer.go("/evals").click("Run").wait_for_text("7 cases: about").click_css("[role=dialog] [type=submit]");
    engineer.wait_for_text("Better").wait_for_text("It fixed 7 and broke 0");
    engineer.go("/studio").click("Publish").fill("What changed?", "Damage").click_css("[role=dialog] [type=submit]");
    engineer.wait_for_text("Live: v2");

    let next = shop.ticket_line(&shop.submit(json!({"body": "My parcel was dented"})));
    assert_eq!(json!([next["version"], next["category"], next["decided_by"]]), json!([2, "complaint", "model"]));
    support.wait_for_text("dented").assert_clean();
}

#[test]
fn two_people_answer_one_ticket_and_the_customer_gets_one_reply() {
    let shop = Shop::start();
    let (server, _) = with_mailbox(&shop, shop.home.clone());
    let (browser, window) = (Browser::signed_in(&server, "support"), Window::open(&Home::on_sqlite()));
    join(&window, &server, "colleague", "support");
    window.open_view("All tickets");
    browser.go("/inbox?view=all").wait_for_text("colleague has this open").press("x");
    browser.type_on("2 pcs @ 5 USD. Look, @coll").wait_for_text("Tab").press("Tab").type_on("and @admin too");
    wait_until("the typing to show", || {
        browser.click_css("main textarea").type_on(".");
        window.text().contains("support is typing")
    });
    browser.press("Control+Enter");
    window.wait_for_text("support mentioned you on #1").wait_for_text("2 pcs @ 5 USD. Look, @colleague and @admin too");

    // Both write at once, so each has a text of their own when the first one sends.
    server.process.signal("STOP");
    browser.click_css("main [role=radio]").fill_css("main textarea", "It comes on Monday.");
    window.type_into("main textarea", "It comes on Tuesday.");
    server.process.signal("CONT");
    wait_until("one to be told of the other's draft", || (browser.text() + &window.text()).contains("Keep mine"));
    let (first, second) =
        if window.text().contains("Keep mine") { ("Monday", "Tuesday") } else { ("Tuesday", "Monday") };
    let admin = server.login("admin");
    let replies = || crate::support::items(&admin.get("outbox.list"));
    let press_send = |day| match day {
        "Monday" => _ = browser.click("Send"),
        _ => _ = window.click("Send"),
    };
    press_send(first);
    wait_until("the first reply", || replies().len() == 1);
    press_send(second);
    wait_until("the second to be held", || (browser.text() + &window.text()).contains("Not sent: someone has written"));
    wait_until("the first to leave", || replies()[0]["state"] == "sent");
    let [mail] = &shop.smtp.received()[..] else { panic!("one mail was due") };
    assert!(mail.contains(first) && replies().len() == 1, "{mail}");
    let typed = "return document.querySelector('main textarea').value";
    assert!(json!([browser.js(typed), window.js(typed)]).to_string().contains(second));
    browser.assert_clean();
}
