//! What a person does in Chromium.

use serde_json::json;

use crate::support::{Browser, Home, Served, ticket_file, wait_until};

#[test]
fn someone_is_invited_uploads_and_downloads_and_every_screen_opens_under_the_policy() {
    let server = Served::start(Home::new(), &[]);
    let admin = Browser::signed_in(&server, "admin");
    admin.go("/settings/people").click("Invite someone").fill("Name", "newcomer").click("Make the link");
    let link =
        admin.wait_for_text("Invitation for newcomer").js("return document.querySelector('[role=dialog] input').value");
    admin.click("Done").wait_for_text("Invited · Support");

    let browser = Browser::open(link.as_str().unwrap());
    browser.fill("Password", "long enough").fill("Repeat it", "long enough").click("Continue");
    admin.wait_for_no_text("Invited · Support");
    let file = server.home.write("laptop/export.csv", ticket_file(["My parcel is late <img src=x onerror=alert(1)>"]));
    browser.wait_for_text("Triage your first tickets").upload("Import a file", &file);
    browser.wait_for_text("Sender").press("Enter").wait_for_no_text("Mail address");
    admin.go("/inbox?view=all").wait_for_text("My parcel is late <img src=x");

    server.home.write("laptop/help/deep/Late.md", "A late parcel arrives within three days.");
    browser.go("/knowledge").wait_for_text("Saved replies").press("Control+k");
    browser.fill_css("[role=combobox]", "Add a folder").upload("Add a folder", &server.home.path("laptop/help"));
    browser.click_css("[role=dialog] [type=submit]").wait_for_text("A late parcel");
    let saved = admin.go("/settings/audit").download("Export…");
    assert!(saved["name"] == "audit.csv" && saved["text"].as_str().unwrap().contains("newcomer"), "{saved}");

    let links = "return [...document.querySelectorAll('nav a')].map((link) => link.hash.slice(1))";
    for path in crate::support::items(&admin.js(links)).iter().chain([&json!("/studio?view=yaml")]) {
        admin.go(path.as_str().unwrap());
        let has_settled =
            "return Boolean(document.querySelector('main h1') && !document.querySelector('main .animate-spin'))";
        wait_until("the screen", || admin.js(has_settled) == true);
        assert_eq!(admin.js("return document.querySelector('main [role=alert]')?.innerText ?? ''"), "", "{path}");
    }
    admin.assert_clean();
    browser.assert_clean();
}

#[test]
fn a_lost_connection_is_shown_loses_no_text_and_mends_by_itself() {
    let mut server = Served::start(Home::new(), &[]);
    let support = server.login("support");
    let id = support.submit(json!({"body": "My parcel is late"}));
    let browser = Browser::signed_in(&server, "support");
    browser.go("/inbox?view=all").fill_css("main textarea", "Begun before");
    server.process.signal("KILL");
    server.process.wait();
    browser.wait_for_text("No connection").fill_css("main textarea", "Typed while it was away");
    browser.click("Accept").wait_for_text("The server cannot be reached").wait_for_text("My parcel is late");
    server.start_again();
    support.submit(json!({"body": "A later ticket"}));
    browser.wait_for_no_text("No connection").wait_for_text("A later ticket");
    wait_until("the draft", || support.call("drafts.get", json!({"id": id}))["text"] == "Typed while it was away");

    // Nor does a session that ends under one's hands.
    browser.click_css("main [role=radio]:last-of-type").fill_css("main textarea", "Half a note");
    support.call("access.revoke", json!({"id": support.get("access.passes")[0]["id"]}));
    browser.fill("Name", "support").fill("Password", &Served::password_of("support")).click("Continue");
    browser.click("My parcel is late");
    wait_until("the note", || browser.js("return document.querySelector('main textarea')?.value") == "Half a note");
    browser.assert_clean();
}

#[test]
fn a_draft_that_a_colleague_has_overtaken_shows_both_and_loses_neither() {
    let mut server = Served::start(Home::new(), &[]);
    let (admin, browser) = (server.login("admin"), Browser::signed_in(&server, "engineer"));
    browser.go("/studio").click("Classifier").wait_for_text("What Baton adds");
    let draft = admin.get("teams.draft");
    let yaml = || admin.get("teams.draft")["yaml"].as_str().unwrap().to_owned();
    let theirs = yaml().replace("You sort the tickets", "Theirs sorts the tickets");
    server.stop();
    browser.wait_for_text("No connection").fill("Instructions", "Mine sorts them.");
    let mut elsewhere = Served::launch(crate::support::free_port(), server.home.clone(), &[]);
    elsewhere
        .holder(&admin.token)
        .call("teams.save", json!({"content": {"yaml": theirs}, "revision": draft["revision"]}));
    elsewhere.stop();
    server.start_again();

    browser
        .wait_for_text("A colleague has changed this")
        .wait_for_text("Theirs sorts the tickets")
        .wait_for_text("Mine sorts them.");
    assert_eq!(yaml(), theirs);
    browser.click("Keep mine");
    wait_until("mine", || yaml().contains("Mine sorts them."));
    browser.click("Undo");
    wait_until("theirs", || yaml().contains("Theirs sorts the tickets"));
    browser.assert_clean();
}

#[test]
fn a_saved_reply_and_a_case_that_a_colleague_has_changed_show_both() {
    let server = Served::start(Home::new(), &[]);
    let (admin, browser) = (server.login("admin"), Browser::signed_in(&server, "engineer"));
    let submit = "[role=dialog] [type=submit]";
    let reply = |text: &str| json!({"title": "Thanks", "text": text});
    admin.call("drafts.change_saved_reply", json!({"after": reply("First")}));
    browser.go("/knowledge?tab=replies").click("Edit").fill("Text", "My words");
    admin.call("drafts.change_saved_reply", json!({"before": reply("First"), "after": reply("Their words")}));
    browser
        .click_css(submit)
        .wait_for_text("A colleague has changed this")
        .wait_for_text("Their words")
        .click("Keep mine");
    wait_until("mine", || admin.get("drafts.saved_replies") == json!([reply("My words")]));

    let dataset = admin.call("datasets.create", json!({"name": "Cases", "target": {"kind": "triage"}}));
    let case = |label: &str| json!({"text": "It is late", "checks": [{"kind": "category", "name": "", "value": label}], "note": "", "recordings": []});
    admin.call(
        "datasets.add",
        json!({"dataset_id": dataset, "source": {"from": "written", "body": case("refund")}, "mask": false}),
    );
    let cases = || admin.call("datasets.cases", json!({"id": dataset}));
    browser.go("/evals").click("It is late").fill_css("[role=dialog] textarea", "It is very late");
    admin.call("datasets.edit", json!({"dataset_id": dataset, "id": cases()[0]["id"], "body": case("logistics")}));
    browser.click_css(submit).wait_for_text("logistics").click("Keep mine");
    wait_until("mine alone", || cases()[0]["body"]["text"] == "It is very late" && cases()[1].is_null());
    browser.assert_clean();
}

#[test]
fn what_one_is_typing_outlasts_a_colleagues_merge_new_draft_and_deletion() {
    let shop = crate::support::Shop::start();
    let (server, first) = super::with_mailbox(&shop, shop.home.clone());
    let admin = server.login("admin");
    shop.mailbox.deliver("second", &crate::support::letter("second", 1, None, "Where is it now?"));
    admin.get("sources.sync");
    let second = admin.tickets()[0]["id"].clone();
    let browser = Browser::signed_in(&server, "support");
    let typed = || browser.js("return document.querySelector('main textarea').value");
    browser.go("/inbox?view=all").wait_for_text("Summary").press("x").type_on("Half a");
    admin.call("tickets.merge", json!({"ids": [first, second]}));
    browser.wait_for_text("merged into this one").type_on(" note");
    assert_eq!((typed(), &admin.ticket_line(&second)["id"]), (json!("Half a note"), &first));

    browser.click_css("main [role=radio]").fill_css("main textarea", "A careful answer");
    wait_until("the draft", || admin.call("drafts.get", json!({"id": first}))["text"] == "A careful answer");
    admin.call("drafts.save", json!({"id": first, "text": "Other words"}));
    browser.wait_for_text("A colleague has saved another draft");
    assert_eq!(typed(), "A careful answer");
    browser.click("Keep theirs");
    wait_until("theirs", || typed() == "Other words");

    let article = json!({"id": "", "title": "Returns", "text": "Within a week.", "internal": false, "revision": 0, "updated_at": 0});
    let id = admin.call("knowledge.save", article);
    browser.go("/knowledge").click("Returns").fill("Text", "Within a month.");
    admin.call("knowledge.delete", json!({"ids": [id]}));
    browser.click("Save").wait_for_text("saved as a new article");
    assert_eq!(admin.get("knowledge.list")[0]["text"], "Within a month.");
    browser.assert_clean();
}
