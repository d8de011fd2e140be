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
    wait_until("theirs", || yaml() == theirs);
    browser.assert_clean();
}
