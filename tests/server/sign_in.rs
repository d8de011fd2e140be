//! Passwords, sessions, tokens and links.

use serde_json::{Value, json};

use super::token_in;
use crate::support::{Caller, Home, Served, items};

fn accept(server: &Served, link: &Value, name: &str, password: &str) -> (u16, Value) {
    server.stranger().try_call("door.accept", json!({"token": token_in(link), "name": name, "password": password}))
}

fn is_in(caller: &Caller) -> bool {
    caller.status("session.get", json!({})) == 200
}

#[test]
fn an_invitation_works_once_and_nothing_that_lets_anyone_in_is_stored() {
    let server = Served::start(Home::new(), &[]);
    let admin = server.login("admin");
    let link = admin.call("access.invite", json!({"name": "new", "role": "engineer"}));
    assert!(link.as_str().unwrap().starts_with(&server.url));
    assert_eq!(accept(&server, &link, "new", "short").1["kind"], "short_password");
    assert_eq!(accept(&server, &link, "support", "not their password").1["fault"]["code"], "name_is_taken");
    let twice = std::thread::scope(|scope| {
        let (server, link) = (&server, &link);
        ["one", "two"]
            .map(|name| scope.spawn(move || accept(server, link, name, &Served::password_of(name)).0))
            .map(|one| one.join().unwrap())
    });
    assert!(twice == [200, 404] || twice == [404, 200], "{twice:?}");
    let joined = server.login(if twice[0] == 200 { "one" } else { "two" });
    assert_eq!(joined.get("session.get")["user"]["role"], "engineer");
    assert_eq!(admin.get("access.links"), json!([]));

    let token = joined.call("access.add_token", json!({"name": "script"}));
    for secret in [token_in(&link), &joined.token, token.as_str().unwrap(), &Served::password_of("admin")] {
        assert!(server.home.files_holding(secret).is_empty(), "{secret}");
    }
}

#[test]
fn a_link_ends_when_it_is_withdrawn_replaced_old_or_its_maker_is_no_admin() {
    let server = Served::start(Home::new(), &[]);
    let (admin, engineer) = (server.login("admin"), server.login("engineer"));
    let invite = |by: &Caller, name: &str| by.call("access.invite", json!({"name": name, "role": "admin"}));
    let works = |link: &Value| server.stranger().status("door.link", json!({"token": token_in(link)})) == 200;

    let (replaced, withdrawn) = (invite(&admin, "a"), invite(&admin, "a"));
    assert!(!works(&replaced) && works(&withdrawn));
    admin.call("access.withdraw_link", json!({"id": admin.get("access.links")[0]["id"]}));
    assert!(!works(&withdrawn));

    admin.call("members.set_role", json!({"id": engineer.id(), "role": "admin"}));
    let orphaned = invite(&engineer, "b");
    admin.call("members.set_role", json!({"id": engineer.id(), "role": "engineer"}));
    assert_eq!(accept(&server, &orphaned, "b", "long enough").0, 404);

    let old = invite(&admin, "c");
    server.home.execute("UPDATE links SET expires_at = expires_at - 7 * 86400000");
    assert!(!works(&old));
    server.home.execute("UPDATE passes SET used_at = used_at - 30 * CAST(86400000 AS bigint)");
    assert!(!is_in(&admin));
}

#[test]
fn an_account_joins_a_second_workspace_only_with_its_own_password_and_no_link_then_opens_both() {
    let server = Served::start(Home::new(), &[]);
    let line = ["user", "add", "other", "--role", "admin", "--workspace", "Elsewhere", "--operator"];
    server.home.baton_with_input(&line, &Served::password_of("other")).ok();
    let (other, support) = (server.login("other"), server.login("support"));
    let link = other.call("access.invite", json!({"name": "support", "role": "support"}));
    assert_eq!(accept(&server, &link, "support", "a new password").0, 400);
    let token = server.holder(support.call("access.add_token", json!({"name": "a"})).as_str().unwrap());
    assert_eq!(accept(&server, &link, "support", &Served::password_of("support")).0, 200);
    assert_eq!(support.get("session.workspaces"), json!(["Default", "Elsewhere"]));
    assert_eq!(other.status("access.password_link", json!({"id": support.id()})), 403);

    // A token stays in its workspace, and makes no way out of it.
    assert_eq!(support.get("session.get?workspace=Elsewhere")["workspace"]["name"], "Elsewhere");
    assert_eq!(token.status("session.get?workspace=Elsewhere", Value::Null), 404);
    assert_eq!(token.status("door.switch_workspace", json!({"name": "Elsewhere"})), 403);
    assert_eq!(token.status("access.device_link", Value::Null), 403);
    assert_eq!(token.status("access.add_token", json!({"name": "b"})), 403);
}

#[test]
fn a_new_password_a_revocation_a_lower_role_and_a_removal_take_hold_on_open_sockets() {
    let server = Served::start(Home::new(), &[]);
    let [admin, here, there] = ["admin", "engineer", "engineer"].map(|user| server.login(user));
    let (id, mut theirs) = (here.id(), there.socket());
    let token = server.holder(here.call("access.add_token", json!({"name": "script"})).as_str().unwrap());
    let current = Served::password_of("engineer");
    here.call("members.set_password", json!({"id": id, "current": current, "password": "a better one"}));
    theirs.wait_until_closed();
    assert_eq!([&here, &there, &token].map(is_in), [true, false, true]);

    let mut socket = token.socket();
    let listed = items(&admin.get("access.passes")).into_iter().find(|pass| pass["name"] == "script").unwrap();
    assert_eq!(server.login("support").status("access.revoke", json!({"id": listed["id"]})), 404);
    admin.call("access.revoke", json!({"id": listed["id"]}));
    socket.wait_until_closed();
    assert!(!is_in(&token));

    let mut socket = here.socket();
    admin.call("members.set_role", json!({"id": id, "role": "support"}));
    socket.until_changed("session");
    assert_eq!(here.status("teams.draft", Value::Null), 403);
    admin.call("members.set_role", json!({"id": id, "role": null}));
    socket.wait_until_closed();
    // Coming back revives no old session.
    let link = admin.call("access.invite", json!({"name": "engineer", "role": "support"}));
    assert_eq!(accept(&server, &link, "engineer", "a better one").0, 200);
    assert!(!is_in(&here));
}

#[test]
fn a_password_link_ends_every_other_way_in_and_a_device_link_ends_with_its_session() {
    let server = Served::start(Home::new(), &[]);
    let (admin, support) = (server.login("admin"), server.login("support"));
    let token = server.holder(support.call("access.add_token", json!({"name": "script"})).as_str().unwrap());
    assert_eq!(accept(&server, &support.get("access.device_link"), "", "").0, 200);
    let device = support.get("access.device_link");
    let link = admin.call("access.password_link", json!({"id": support.id()}));
    assert_eq!(accept(&server, &link, "", "").1["kind"], "short_password");
    assert!(is_in(&support));
    assert_eq!(accept(&server, &link, "", "chosen anew").0, 200);
    assert!(!is_in(&support) && !is_in(&token));
    assert_eq!(accept(&server, &device, "", "").0, 404);
    assert_eq!(server.try_login("support", &Served::password_of("support")).0, 401);
    assert_eq!(server.try_login("support", "chosen anew").0, 200);
    assert_eq!(admin.status("members.switch_sign_in_off", Value::Null), 403);
}

#[test]
fn a_cookie_is_hidden_from_scripts_and_counts_only_from_the_servers_own_page() {
    let server = Served::start(Home::new(), &[]);
    let login = json!({"user": "admin", "password": Served::password_of("admin")});
    let browser = server.stranger();
    assert_eq!(Caller::read(browser.post("/api/login").header("origin", "http://other.example").json(&login)).0, 403);
    let answer = browser.post("/api/login").json(&login).send().unwrap();
    let cookie = answer.headers()["set-cookie"].to_str().unwrap();
    assert!(cookie.contains("HttpOnly") && cookie.contains("SameSite="), "{cookie}");
    let with_cookie =
        |call: &str| browser.post(&format!("/api/call/{call}")).header("cookie", cookie.split(';').next().unwrap());
    let from = |origin: &str, call: &str| Caller::read(with_cookie(call).header("origin", origin)).0;
    assert_eq!([&server.url, "http://127.0.0.1:1", "null"].map(|origin| from(origin, "session.get")), [200, 403, 403]);
    assert_eq!(Caller::read(with_cookie("session.get")).0, 403);
    assert_eq!([from(&server.url, "door.lock"), from(&server.url, "session.get")], [200, 401]);
}

#[test]
fn guessing_is_slowed_alike_for_any_name_and_then_for_the_address() {
    let server = Served::start(Home::new(), &[]);
    let guesses = |name: &str| {
        [0; 4].map(|_| server.try_login(name, "a guess")).map(|(status, said)| (status, said["kind"].clone()))
    };
    let known = guesses("support");
    assert_eq!(known.clone().map(|(status, _)| status), [401, 401, 401, 429]);
    assert_eq!(guesses("nobody"), known);
    server.login("admin");
    let statuses: Vec<u16> = (0..20).map(|number| server.try_login(&format!("name {number}"), "a guess").0).collect();
    assert_eq!(statuses, [[401; 14].as_slice(), &[429; 6]].concat());
    let refusal = server.stranger().post("/api/login").send().unwrap();
    assert!(refusal.status() == 429 && refusal.headers().contains_key("retry-after"));
}
