//! OpenID Connect, against a real provider in a real browser.

use serde_json::{Value, json};

use crate::support::{Browser, Home, Process, Served, free_port, items, wait_for_port};

const CLIENT_SECRET: &str = "client-secret-9921";

fn start() -> (Served, Process) {
    let (home, port, own_port) = (Home::new().env("BATON_OIDC_SECRET", CLIENT_SECRET), free_port(), free_port());
    let mut command = home.program("node");
    command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/ui/tests/real/provider.mjs"));
    command.args([&port.to_string(), &format!("http://127.0.0.1:{own_port}/api/oidc/callback"), CLIENT_SECRET]);
    let provider = Process::start(home.logged(&mut command));
    wait_for_port(port);
    let flags = ["--oidc-issuer", &format!("http://127.0.0.1:{port}"), "--oidc-client-id", "baton"];
    (Served::start_at(own_port, home, &flags), provider)
}

fn log_in_there<'a>(browser: &'a Browser, name: &str) -> &'a Browser {
    browser.fill_css("[name=login]", name).fill_css("[name=password]", "any").click("Sign-in");
    browser.wait_for_text("Authorize").click("Continue")
}

#[test]
fn only_an_invitation_or_its_owner_ties_an_identity_to_an_account() {
    let (server, _provider) = start();
    let admin = server.login("admin");
    // The provider calls this person by the admin's name, which must not make them the admin.
    let browser = Browser::open(&server.url);
    log_in_there(browser.click("Continue with single sign-on"), "admin")
        .wait_for_text("ask an admin for an invitation");
    let link = admin.call("access.invite", json!({"name": "new", "role": "support"}));
    browser.visit(link.as_str().unwrap()).wait_for_text("Join Default").click("Continue with single sign-on");
    browser.wait_for_text("All tickets").wait_for_text("admin 2");
    let joined = items(&admin.get("members.list")).pop().unwrap();
    assert_eq!(json!([joined["name"], joined["role"], joined["has_password"]]), json!(["admin 2", "support", false]));
    browser.click("Default").click("Sign out").click("Continue with single sign-on").wait_for_text("admin 2");

    admin.call("members.set_role", json!({"id": joined["id"], "role": null}));
    browser.click("Continue with single sign-on").wait_for_text("ask an admin for an invitation").assert_clean();

    let browser = Browser::signed_in(&server, "engineer");
    log_in_there(browser.go("/settings/access").click("Connect my account"), "someone").wait_for_text("Connected");
    browser.click("Default").click("Sign out").click("Continue with single sign-on").wait_for_text("engineer");
    assert!(server.home.files_holding(CLIENT_SECRET).is_empty());
}

#[test]
fn a_sign_in_counts_only_in_the_browser_that_began_it() {
    let (server, _provider) = start();
    let link = server.login("admin").call("access.invite", json!({"name": "new", "role": "support"}));
    let begun_elsewhere = server.stranger().call("door.single_sign_on", json!({"token": super::token_in(&link)}));
    let browser = Browser::open(begun_elsewhere.as_str().unwrap());
    log_in_there(&browser, "victim").wait_for_text("not begun in this browser");

    let begun = server.stranger().post("/api/call/door.single_sign_on").json(&json!({})).send().unwrap();
    let cookie = begun.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap();
    let state = cookie.split_once('=').unwrap().1;
    let client = reqwest::blocking::Client::builder().no_proxy().redirect(reqwest::redirect::Policy::none());
    let forged = client.build().unwrap().get(format!("{}/api/oidc/callback?state={state}&code=made-up", server.url));
    assert_eq!(
        forged.header("cookie", cookie).send().unwrap().headers()["location"],
        "/#/refused/single_sign_on_failed"
    );
    assert_eq!(server.login("admin").get("access.single_sign_on_members"), Value::Array(Vec::new()));
}
