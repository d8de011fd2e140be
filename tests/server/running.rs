//! The operator's part: starting, TLS, secrets, stopping, and moving a desk to a server.

use std::time::Duration;

use serde_json::{Value, json};

use super::token_in;
use crate::support::{
    Api, Caller, Dovecot, Home, ModelServer, OAuthServer, Outcome, Reply, Served, Smtp, free_port, items, triage_model,
    wait_until,
};

#[test]
fn it_refuses_to_start_without_a_password_or_in_the_clear() {
    let home = Home::new();
    home.baton(&["serve"]).exits(2, "baton user add");
    home.baton_with_input(&["user", "add", "first", "--role", "support"], "long enough").exits(2, "admin");
    home.baton_with_input(&["user", "add", "first"], "short").exits(2, "8 characters");
    home.baton_with_input(&["user", "add", "first"], "long enough\r\n").ok();
    home.baton_with_input(&["user", "add", "second"], "long enough").exits(2, "BATON_PASSWORD");
    home.baton_with_input(&["user", "add", "second", "--operator"], "long enough").exits(2, "baton serve");
    let as_first = home.clone().env("BATON_PASSWORD", "long enough");
    as_first.baton_with_input(&["user", "add", "FIRST"], "taken over").exits(2, "already exists");
    assert_eq!(as_first.baton(&["user", "list"]).ok().json_lines().len(), 1);

    home.baton(&["serve", "--listen", "0.0.0.0:0"]).exits(2, "plain HTTP");
    home.baton(&["serve", "--public-url", "http://desk.example"]).exits(2, "https://");
    home.baton(&["serve", "--public-url", "https://desk.example/baton"]).exits(2, "no path");
    home.baton(&["serve", "--tls-cert", "gone.pem", "--tls-key", "gone.pem"]).exits(2, "gone.pem");
    home.baton(&["serve", "--allow-program", "gone"]).exits(2, "gone");
    home.clone().env("BATON_MASTER_KEY", "c2hvcnQ=").baton(&["serve"]).exits(2, "32 bytes");
    let server = Served::launch(free_port(), home, &[]);
    assert_eq!(server.stranger().fetch("/healthz").status(), 200);
}

#[test]
fn a_sqlite_desk_has_one_server() {
    let server = Served::start(Home::on_sqlite(), &[]);
    server.home.baton(&["serve", "--listen", "127.0.0.1:0"]).exits(2, "another `baton serve`");
}

#[test]
fn it_speaks_tls_itself() {
    let home = Home::new();
    let make = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem -subj /CN=desk \
        -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
    Outcome::of(home.program("openssl").args(make.split_whitespace())).ok();
    let server = Served::start(home, &["--tls-cert", "cert.pem", "--tls-key", "key.pem"]);
    let url = server.url.replace("http", "https");
    let login = json!({"user": "admin", "password": Served::password_of("admin")}).to_string();
    let answer = Outcome::of(server.home.program("curl").args([
        "-si",
        "--cacert",
        "cert.pem",
        "-d",
        &login,
        &format!("{url}/api/login"),
    ]))
    .ok();
    assert!(answer.stdout.contains("__Host-baton_session") && answer.stdout.contains("Secure"), "{answer:?}");
    let laptop =
        Home::on_sqlite().env("BATON_SERVER", &url).env("BATON_TOKEN", answer.json()["token"].as_str().unwrap());
    laptop.baton(&["runs"]).exits(1, "certificate");
    let link = laptop.env("SSL_CERT_FILE", server.home.path("cert.pem")).baton(&["user", "invite", "new"]).ok().stdout;
    assert!(link.starts_with(&format!("{url}/#/join/")), "{link}");
}

#[test]
fn behind_a_proxy_links_and_origins_are_the_public_ones_and_guesses_count_by_client() {
    let server = Served::start(Home::new(), &["--public-url", "https://desk.example/"]);
    let guess = |name: &str, from: &str| {
        let request = server
            .stranger()
            .post("/api/login")
            .header("origin", "https://desk.example")
            .header("x-forwarded-for", from);
        request.json(&json!({"user": name, "password": "a guess"})).send().unwrap().status().as_u16()
    };
    let last = (0..21)
        .map(|number| guess(&format!("name {number}"), &format!("192.0.2.{number}, 203.0.113.7")))
        .fold(0, |_, status| status);
    assert_eq!([last, guess("name", "203.0.113.8")], [429, 401]);
    let link = server.login("admin").call("access.invite", json!({"name": "new", "role": "support"}));
    assert!(link.as_str().unwrap().starts_with("https://desk.example/#/join/"));
}

fn master_key_check(caller: &Caller) -> Value {
    items(&caller.get("upkeep.doctor")).into_iter().find(|found| found["check"] == "master_key").unwrap()
}

#[test]
fn a_secret_lies_only_encrypted_and_opens_only_under_its_key() {
    let models = ModelServer::answering(triage_model);
    let mut server = Served::start(Home::new(), &["--allow-host", "127.0.0.1"]);
    let admin = server.login("admin");
    let provider = json!({"name": "p", "base_url": models.base_url(), "api": "chat", "model": ModelServer::MODEL});
    admin.call("providers.save", json!({"provider": provider, "key": ModelServer::KEY, "hold": false}));
    server.home.baton(&["backup", "data/copy.db", "--operator"]).ok();
    server.stop();
    assert!(server.home.files_holding(ModelServer::KEY).is_empty());
    server.start_again();
    admin.submit(json!({"body": "My parcel is late"}));
    assert_eq!(models.requests()[0].headers["authorization"], format!("Bearer {}", ModelServer::KEY));

    if server.home.is_on_postgres() {
        // There such a server does not start.
        return;
    }
    let other_key = Served::MASTER_KEY.replacen('b', "c", 1);
    for (key, words) in [(other_key.as_str(), "under another BATON_MASTER_KEY"), ("", "has no BATON_MASTER_KEY")] {
        server.stop();
        server = Served::launch(
            server.port,
            server.home.clone().env("BATON_MASTER_KEY", key),
            &["--allow-host", "127.0.0.1"],
        );
        let found = master_key_check(&admin);
        assert!(found["detail"].to_string().contains(words), "{found}");
    }
    assert_eq!(
        admin.try_call("tools.set_secret", json!({"name": "A", "value": "a", "hold": false})).1["kind"],
        "no_keyring"
    );
}

#[test]
fn a_stop_lets_a_call_and_a_chat_finish_and_closes_the_sockets() {
    let tools = ModelServer::scripted([Reply::text("Noted.").after(Duration::from_secs(4))])
        .route("/slow", |_| Reply::http(200, "finished").after(Duration::from_secs(2)));
    let mut server = Served::start(Home::new().with_model(&tools), &["--allow-host", "127.0.0.1"]);
    let engineer = server.login("engineer");
    let mut socket = engineer.socket();
    let trial = json!({"name": "slow", "tool": {"kind": "http", "description": "Slow", "url": tools.url("/slow")}, "arguments": "{}"});
    engineer.call("chats.send", json!({"draft": false, "text": "Hello"}));
    std::thread::scope(|scope| {
        let calling = scope.spawn(|| engineer.call("tools.trial", trial));
        wait_until("the call to begin", || !tools.requests_to("/slow").is_empty());
        server.stop();
        assert_eq!(calling.join().unwrap()["output"], "finished");
    });
    socket.wait_until_closed();
    server.start_again();
    assert_eq!(engineer.call("runs.list", json!({}))[0]["status"], "completed");
}

#[test]
fn a_desk_moves_to_a_server_with_its_backup_and_a_restore_revives_no_token() {
    let laptop = Home::on_sqlite();
    let api = Api::open(&laptop, None);
    api.paste("My parcel is late");
    api.call("members.add", json!({"name": "support", "role": "support"}));
    api.call("upkeep.back_up", json!({"path": laptop.path("desk.db")}));

    let home = Home::new();
    home.baton(&["restore", laptop.path("desk.db").to_str().unwrap()]).ok();
    home.baton_with_input(&["user", "add", "Me"], &Served::password_of("Me")).ok();
    let mut server = Served::launch(free_port(), home, &[]);
    let link = server.home.baton(&["user", "link", "support", "--operator"]).ok().stdout;
    let chosen = json!({"token": token_in(&json!(link.trim())), "password": Served::password_of("support")});
    server.stranger().call("door.accept", chosen);
    let (me, support) = (server.login("Me"), server.login("support"));
    assert_eq!(support.tickets()[0]["id"], api.tickets()[0]["id"]);
    assert_eq!(me.get("members.list").as_array().unwrap().len(), 2);

    let invitation = me.call("access.invite", json!({"name": "new", "role": "admin"}));
    server.home.baton(&["backup", "copy.db", "--operator"]).ok();
    support.get("door.lock");
    server.home.baton(&["restore", "copy.db", "--operator"]).exits(2, "");
    server.stop();
    server.home.baton(&["restore", "copy.db", "--operator"]).ok();
    server.start_again();
    assert_eq!([&me, &support].map(|caller| caller.status("session.get", Value::Null)), [200, 401]);
    assert_eq!(me.status("door.link", json!({"token": token_in(&invitation)})), 404);
}

#[test]
fn a_mailboxs_sign_in_returns_to_the_public_address() {
    let home = Home::new();
    let (oauth, relay) = (OAuthServer::start(&home), Smtp::relay(&home));
    let mailbox = Dovecot::with_oauth(home, &oauth, &relay);
    let server = Served::start(mailbox.home.clone(), &["--allow-host", "127.0.0.1"]);
    let admin = server.login("admin");
    let app = json!({"provider": "other", "flow": "browser", "client_id": "desk", "auth_url": oauth.url("/authorize"), "token_url": oauth.url("/token"), "scope": "mail"});
    let imap = json!({"host": "127.0.0.1", "port": mailbox.port, "tls": "implicit"});
    let config = json!({"kind": "imap", "imap": imap, "login": "help@shop.example", "folder": "INBOX", "oauth": app});
    let id = admin.call("sources.save", json!({"name": "mail", "config": config, "hold": false}));
    mailbox.deliver("1", &crate::support::letter("first", 1, None, "My parcel is late."));
    let page = admin.call("sources.sign_in", json!({"id": id}))["url"].as_str().unwrap().to_owned();
    assert!(page.contains(&format!("%3A{}%2Fapi%2Foauth%2Fcallback", server.port)), "{page}");
    assert!(admin.fetch("/api/oauth/callback?state=other&code=a").text().unwrap().contains("not started by Baton"));
    oauth.answer_page(&page, "allow");
    wait_until("the mail", || admin.tickets().len() == 1);
}

/// Never rewrite the fixture. Its third workspace holds what format 15 added.
#[test]
fn what_a_server_has_stored_is_still_read() {
    let home = Home::stored("format-15.db").env("BATON_MASTER_KEY", Served::MASTER_KEY);
    let server = Served::launch(free_port(), home, &[]);
    assert_eq!(server.try_login("support", "password1").0, 200);
    let script = server.holder("baton_GbNs1ejhD-4ZTFfzkRj2xqEQqMtAcKYpQnPA5hNTsIo");
    assert_eq!(script.submit(json!({"body": "Again", "external_id": "7"})), "01a2c206-f96e-7533-9f58-c0edef8f3588");
    assert_eq!(script.get("notifications.list")[0]["note"], "@Me please look");
    assert_eq!(script.get("session.time_zone")["chosen"], "Asia/Shanghai");
    assert_eq!(script.get("rotas.list")[0]["most_open"], 3);
    assert_eq!((script.get("tools.secrets"), &master_key_check(&script)["health"]), (json!(["SHOP"]), &json!("ok")));
}
