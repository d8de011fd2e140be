//! Signing in, begun on one server and finished on another.

use reqwest::blocking::Client;
use reqwest::redirect::Policy;
use serde_json::json;

use super::{beside, two_servers};
use crate::support::{Dovecot, Home, OAuthServer, Process, Served, Smtp, free_port, letter, wait_for_port, wait_until};

#[test]
fn wrong_guesses_on_two_servers_count_together() {
    let (a, b) = two_servers(Home::on_postgres());
    for server in [&a, &b].repeat(10) {
        assert_eq!(server.stranger().status("door.link", json!({"token": "mistyped"})), 404);
    }
    for server in [&a, &b] {
        wait_until("the refusal", || server.try_login("admin", &Served::password_of("admin")).0 == 429);
    }
}

#[test]
fn a_single_sign_on_is_taken_up_once_by_another_server() {
    let (home, port, own_port) = (Home::on_postgres().env("BATON_OIDC_SECRET", "secret"), free_port(), free_port());
    let public_url = format!("http://127.0.0.1:{own_port}");
    let mut command = home.program("node");
    command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/ui/tests/real/provider.mjs"));
    command.args([&port.to_string(), &format!("{public_url}/api/oidc/callback"), "secret"]);
    let _provider = Process::start(home.logged(&mut command));
    wait_for_port(port);
    let issuer = format!("http://127.0.0.1:{port}");
    let flags = ["--oidc-issuer", &issuer, "--oidc-client-id", "baton", "--public-url", &public_url];
    let a = Served::start_at(own_port, home, &flags);
    let b = beside(&a, &flags);

    let admin = b.login("admin");
    let begun = admin.post("/api/call/door.single_sign_on").json(&json!({})).send().unwrap();
    let cookie = begun.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap().to_owned();
    for secret in [cookie.split_once('=').unwrap().1, &admin.token, "verifier"] {
        assert!(a.home.files_holding(secret).is_empty(), "{secret}");
    }

    // As a browser: it keeps its cookies, follows each redirect, and fills the provider's two forms in.
    let client = Client::builder().no_proxy().redirect(Policy::none()).build().unwrap();
    let (mut url, mut cookies): (String, _) = (begun.json().unwrap(), vec![cookie.clone()]);
    let mut prompts = ["login", "consent"].into_iter();
    while !url.starts_with(&public_url) {
        let request = match url.contains("/interaction/").then(|| prompts.next().unwrap()) {
            Some(prompt) => client.post(&url).form(&[("prompt", prompt), ("login", "someone"), ("password", "any")]),
            None => client.get(&url),
        };
        let answer = request.header("cookie", cookies.join("; ")).send().unwrap();
        for set in answer.headers().get_all("set-cookie") {
            cookies.insert(0, set.to_str().unwrap().split(';').next().unwrap().to_owned());
        }
        url = answer.url().join(answer.headers()["location"].to_str().unwrap()).unwrap().into();
    }
    let come_back = |server: &Served| {
        let answer = client.get(url.replace(&public_url, &server.url)).header("cookie", &cookie).send().unwrap();
        answer.headers()["location"].clone()
    };
    assert_eq!([come_back(&a), come_back(&b)], ["/#/settings/access", "/#/refused/single_sign_on_lapsed"]);
    assert_eq!(admin.get("access.single_sign_on_members"), json!([admin.id()]));
}

#[test]
fn a_mailboxs_sign_in_returns_to_another_server() {
    let home = Home::on_postgres();
    let (oauth, relay) = (OAuthServer::start(&home), Smtp::relay(&home));
    let mailbox = Dovecot::with_oauth(home, &oauth, &relay);
    let a = Served::start(mailbox.home.clone(), &["--allow-host", "127.0.0.1"]);
    let b = beside(&a, &["--allow-host", "127.0.0.1", "--public-url", &a.url]);
    let admin = b.login("admin");
    let app = json!({"provider": "other", "flow": "browser", "client_id": "desk", "auth_url": oauth.url("/authorize"), "token_url": oauth.url("/token"), "scope": "mail"});
    let imap = json!({"host": "127.0.0.1", "port": mailbox.port, "tls": "implicit"});
    let config = json!({"kind": "imap", "imap": imap, "login": "help@shop.example", "folder": "INBOX", "oauth": app});
    let source = json!({"id": admin.call("sources.save", json!({"name": "mail", "config": config, "hold": false}))});
    mailbox.deliver("1", &letter("first", 1, None, "My parcel is late."));

    // The second click replaces the first.
    let first = a.holder(&admin.token).call("sources.sign_in", source.clone())["job_id"].clone();
    let is_listed = || admin.get("jobs.list").as_array().unwrap().iter().any(|job| job["id"] == first);
    wait_until("the job", is_listed);
    let page = admin.call("sources.sign_in", source)["url"].as_str().unwrap().to_owned();
    wait_until("its end", || a.holder(&admin.token).status("jobs.cancel", json!({"id": first})) == 404);

    let unknown = a.stranger().fetch("/api/oauth/callback?state=other&code=a");
    assert!(unknown.text().unwrap().contains("not started by Baton"));
    oauth.answer_page(&page, "allow");
    wait_until("the mail", || admin.tickets().len() == 1);
}
