//! What a person sees while the database is away.

use serde_json::json;

use crate::support::{Browser, Cluster, Home, Served, Window, wait_until};

const LINE: &str = "Nothing saved is lost";

#[test]
fn a_page_keeps_what_it_shows_and_what_is_typed_until_the_database_is_back() {
    let cluster = Cluster::start(&[]);
    let server = Served::start(Home::on(cluster.database()), &[]);
    let support = server.login("support");
    let id = support.submit(json!({"body": "My parcel is late"}));
    let browser = Browser::signed_in(&server, "support");
    browser.go("/inbox?view=all").fill_css("main textarea", "Begun before");

    cluster.stop("fast");
    browser.wait_for_text(LINE).fill_css("main textarea", "Typed while it was away");
    browser.wait_for_text("My parcel is late");
    cluster.start_again();
    browser.wait_for_no_text(LINE);
    wait_until("the draft", || {
        support.try_call("drafts.get", json!({"id": id})).1["text"] == "Typed while it was away"
    });
    assert_eq!(browser.js("return document.querySelectorAll('[data-toast]').length"), 0);

    // A page that opens meanwhile asks for no password.
    cluster.stop("immediate");
    browser.visit(&server.url).wait_for_text(LINE);
    cluster.start_again();
    browser.wait_for_text("All tickets").wait_for_no_text(LINE).assert_clean();
}

#[test]
fn a_window_says_so_too_and_promises_no_daily_backup() {
    let cluster = Cluster::start(&[]);
    let window = Window::open(&Home::on(cluster.database()));
    window.go("/settings/backups").wait_for_text("pg_dump").wait_for_no_text("Back up every day");
    cluster.stop("fast");
    window.wait_for_text(LINE).wait_for_text("pg_dump");
    cluster.start_again();
    window.wait_for_no_text(LINE).wait_for_text("pg_dump");
}
