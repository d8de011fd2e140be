//! In the real window, typed text is never lost, and nothing is destroyed or changed unseen.

use serde_json::{Value, json};

use crate::support::{Api, Home, Shop, Window, items, wait_until};

fn with_tickets(lines: &str) -> (Home, Window) {
    let home = Home::new();
    Api::open(&home, None).paste(lines);
    let window = Window::open(&home);
    window.open_view("All tickets");
    (home, window)
}

#[track_caller]
fn wait_for_value(window: &Window, text: &str) {
    let script = "return [...document.querySelectorAll('input, textarea')].map((field) => field.value)";
    wait_until(&format!("a field with {text:?}"), || items(&window.js(script)).contains(&json!(text)));
}

fn confirm(window: &Window) {
    window.click_css("[role=dialog] [type=submit]");
}

#[test]
fn a_note_and_a_chat_message_outlast_their_screen_and_a_lock() {
    let (_home, window) = with_tickets("My parcel is late\nI want a refund");
    window.wait_for_text("Summary").press("x").fill("Note", "Call the courier").press("Escape j").wait_for_text("#1");
    window.go("/chat").fill("Message", "Half a question").press("Control+l").click("Continue");
    window.open_view("All tickets");
    wait_for_value(&window, "Call the courier");
    window.go("/chat");
    wait_for_value(&window, "Half a question");
}

/// Many times, since WebKit hangs only when the reload happens to cut an import short.
#[test]
fn the_lock_works_every_time_and_over_a_dialog() {
    let (_home, window) = with_tickets("My parcel is late");
    window.wait_for_text("Summary").click("Default").click("Join a team").wait_for_text("Invitation link");
    for _ in 0..12 {
        window.press("Control+l").wait_for_text("Who is working?").click("Continue").wait_for_text("All tickets");
    }
}

#[test]
fn a_reply_and_an_article_survive_a_colleagues_save() {
    let (home, window) = with_tickets("My parcel is late");
    let colleague = Api::open(&home, None);
    let id = colleague.tickets()[0]["id"].clone();
    // Typed and not yet saved, as in the moment before an autosave.
    let session = colleague.get("session.get");
    let key = format!("baton.{}.{}.reply/{}", session["workspace"]["id"], session["user"]["id"], id).replace('"', "");
    colleague.call("drafts.save", json!({"id": id, "text": "Theirs"}));
    window.js(&format!("sessionStorage.setItem('{key}', JSON.stringify({{text: 'Mine', based_on: ''}}))"));
    window.reload().click("Keep both");
    wait_until("both texts", || colleague.call("drafts.get", json!({"id": id}))["text"] == "Theirs\n\nMine");

    let article = colleague.call("knowledge.save", json!({"title": "Late", "text": "Wait."}));
    window
        .go("/knowledge")
        .fill("Title", " ")
        .fill("Text", "My longer text")
        .click("Save")
        .wait_for_text("needs a title");
    window.go("/inbox").go("/knowledge").fill("Title", "Mine");
    colleague.call(
        "knowledge.save",
        json!({"id": article, "revision": 1, "title": "Late", "text": "Secret.", "internal": true}),
    );
    window.wait_for_text("Secret.").click("Keep mine").click("Save");
    let saved = || colleague.call("knowledge.get", json!({"id": article}));
    wait_until("the article", || saved()["text"] == "My longer text");
    assert_eq!(saved()["internal"], true);
}

#[test]
fn the_studio_keeps_edits_past_a_bad_number_an_undo_and_a_change_of_kind() {
    let home = Home::new();
    let api = Api::open(&home, None);
    api.publish(
        "{version: 1, entry: desk, agents: {desk: {instructions: Desk, tools: [look, find]}}, tools: {
          look: {kind: http, description: Looks, url: 'http://127.0.0.1:9/look'}, find: {kind: pattern, description: Finds, pattern: x}}}",
    );
    let team = || api.get("teams.draft")["team"].clone();
    let window = Window::open(&home);
    window.go("/studio?part=tools/find").wait_for_text("Pattern").click("Remove").wait_for_text("Undo");
    window.go("/studio?part=agents/desk").click_css("details:nth-last-of-type(2) summary").fill("Most tokens", "1.5");
    window.fill("Instructions", "Later edit").wait_for_text("enter a whole number").press("Escape Control+z");
    wait_until("both", || team()["agents"]["desk"] == json!({"instructions": "Later edit", "tools": ["look", "find"]}));

    window.go("/studio?part=tools/look").type_into(".cm-content", "[unfinished").wait_for_css("[data-invalid]");
    for kind in [2, 1] {
        window.click_css("main [role=combobox]").click_css(&format!("[role=option]:nth-child({kind})"));
        wait_until("the kind", || (team()["tools"]["look"]["kind"] == "http") == (kind == 1));
    }
    assert_eq!(team()["tools"]["look"]["url"], "http://127.0.0.1:9/look");
    window.go("/inbox").go("/studio?part=tools/look").wait_for_text("unfinished");
}

#[test]
fn settings_keep_what_is_typed_and_ask_before_anything_goes() {
    let shop = Shop::start();
    let api = Api::open(&shop.home, None);
    api.call("sources.save", shop.source());
    api.call("members.add", json!({"name": "Newcomer", "role": "support"}));
    api.call("tools.import_table", json!({"path": shop.home.write("orders.csv", "key,value\n1,a\n")}));
    let held = json!({"name": "Held", "base_url": "http://127.0.0.1:9/v1", "model": "m"});
    api.call("providers.save", json!({"provider": held, "key": "sk-held-in-another-process", "hold": true}));
    let window = Window::open(&shop.home);

    window.go("/settings/models").wait_for_text("Key missing").fill("Monthly budget", "1,000").press("Enter");
    wait_until("the budget", || api.get("providers.get")["policy"]["monthly_budget"] == 1000.0);
    window.click("Add provider").fill("Address", "https://models.example/v1").click_at(20, 700);
    window.press("Escape").wait_for_text("Press Esc again");
    wait_for_value(&window, "https://models.example/v1");
    window.click("Cancel");

    let count = |list: &str| items(api.get(list).get("providers").unwrap_or(&api.get(list))).len();
    for (page, list, opener) in [
        ("models", "providers.get", "main [aria-label=More]"),
        ("sources", "sources.list", "main [aria-label=More]"),
        ("people", "members.list", "main div:last-of-type > [aria-label=More]"),
        ("tools", "tools.tables", ""),
    ] {
        let before = count(list);
        window.go(&format!("/settings/{page}"));
        if !opener.is_empty() {
            window
                .wait_for_text(if page == "people" {
                    "Newcomer"
                } else if page == "sources" {
                    "desk"
                } else {
                    "Held"
                })
                .click_css(opener);
        }
        window.click("Remove").wait_for_css("[role=dialog]");
        assert_eq!(count(list), before, "{page}");
        confirm(&window);
        wait_until(page, || count(list) == before - 1);
    }
    window.go("/settings/privacy").fill("Chats", "1").press("Enter").wait_for_text("keep for one day?");
    assert_eq!(api.get("upkeep.settings")["retention"]["chats"], Value::Null);
}

#[test]
fn the_sidebar_shows_a_running_test_until_it_ends() {
    let (home, window) = with_tickets("My parcel is late");
    let api = Api::open(&home, None);
    api.save_draft(&format!("{}\n# candidate\n", api.get("teams.draft")["yaml"].as_str().unwrap()));
    for (shadow, badge) in [(false, "A/B"), (true, "Shadow")] {
        api.call("experiment.start", json!({"shadow": shadow, "share": 0.5}));
        window.wait_for_text(badge);
        api.get("experiment.stop");
        window.wait_for_no_text(badge);
    }
}

#[test]
fn unlearning_and_ending_a_test_ask_first() {
    let home = Home::new();
    let api = Api::open(&home, None);
    home.write("history.csv", "body,category\nMy parcel is late,logistics\nMoney back please,refund\n");
    home.baton(&["learn", "history.csv"]).ok();
    api.save_draft(&format!("{}\n# candidate\n", api.get("teams.draft")["yaml"].as_str().unwrap()));
    api.call("experiment.start", json!({"shadow": false, "share": 0.5}));
    let window = Window::open(&home);
    window.go("/learning").click("Unlearn").wait_for_text("Its 2 examples are erased").click("Cancel");
    window.go("/evals?dataset=real").click("Promote").wait_for_text("Make the candidate live?").click("Cancel");
    window.click("Stop").wait_for_text("cannot be resumed");
    assert!(api.get("learning.report")["examples"] == 2 && api.get("experiment.get").is_object());
    confirm(&window);
    wait_until("the end", || api.get("experiment.get").is_null());
}

#[test]
fn a_bulk_action_takes_all_that_is_listed_and_nothing_that_is_hidden() {
    let lines: String =
        (0..298).map(|number| format!("{} {number}\n", if number < 3 { "Kettle" } else { "Parcel" })).collect();
    let (_home, window) = with_tickets(&lines);
    window.press("Control+a").wait_for_text("298 tickets selected");
    window.fill("Search tickets", "kettle").wait_for_text("3 tickets selected").click("Mark done");
    wait_until("the three", || window.call("tickets.counts", Value::Null)["done"] == 3);
}

#[test]
fn merging_two_customers_warns_names_the_recipient_and_is_undone() {
    let (shop, api) = Shop::with_desk(None);
    for number in [1, 2] {
        shop.mail_in(&api, &format!("m{number}"), number, None, "Where is my parcel?");
    }
    let window = Window::open(&shop.home);
    window.open_view("All tickets").fill("Reply", "For the second").press("Escape Control+a").click("Merge tickets");
    confirm(window.wait_for_text("Merge different customers?"));
    window.wait_for_text("2 people have written here").wait_for_text("To customer2@example.com");
    wait_for_value(&window, "For the second");
    window
        .click("Recipient")
        .click("To customer1@example.com")
        .wait_for_text("It was written for customer2@example.com");
    window.click("Cancel").wait_for_text("To customer2@example.com");
    window.click_css("main article li button");
    wait_until("two tickets", || api.tickets().len() == 2);
}
