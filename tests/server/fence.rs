//! What a server's users can make it reach and start. Only the test's own loopback servers are aimed at.

use baton_app::adapters::fence::Hosts;
use serde_json::{Value, json};

use crate::support::{Caller, Home, ModelServer, Reply, Served, Shop, fixture, triage_model};

#[test]
fn the_rule_lets_through_public_addresses_and_those_that_are_listed() {
    let hosts =
        Hosts(["Wiki.Internal", "10.0.0.5:8080", "[fd00::5]:25", "fd00::6"].map(|text| text.parse().unwrap()).into());
    let allows = |name: &str, address: &str| hosts.allow(name, address.parse().unwrap());
    for public in ["93.184.216.34:443", "172.32.0.1:80", "[2606:2800:220:1::1]:443", "[64:ff9b::5db8:d822]:443"] {
        assert!(allows("shop.example", public), "{public}");
    }
    let inner = "127.0.0.1:80 127.9.9.9:80 0.0.0.0:80 10.0.0.5:80 10.0.0.6:8080 172.31.0.1:80 192.168.1.1:80 169.254.1.1:80 \
        100.64.0.1:80 224.0.0.1:80 255.255.255.255:80 [::1]:80 [::]:80 [::ffff:127.0.0.1]:80 [::7f00:1]:80 [fe80::1]:80 \
        [fd00::5]:80 [ff02::1]:80 [64:ff9b::a00:1]:80 [2002:7f00:1::]:80";
    for address in inner.split_whitespace() {
        assert!(!allows("shop.example", address), "{address}");
    }
    for listed in ["10.0.0.5:8080", "[::ffff:10.0.0.5]:8080", "[fd00::5]:25", "[fd00::6]:1"] {
        assert!(allows("shop.example", listed), "{listed}");
    }
    assert!(allows("wiki.internal", "10.9.9.9:1") && !allows("wiki.internal.shop.example", "10.9.9.9:1"));
    for misspelt in ["", "http://wiki", "wiki:port", "*.internal", "10.0.0.0/8"] {
        assert!(misspelt.parse::<baton_app::adapters::fence::ListedHost>().is_err(), "{misspelt}");
    }
}

fn try_tool(engineer: &Caller, url: &str) -> Value {
    let tool = json!({"kind": "http", "description": "Looks up", "url": url});
    engineer.call("tools.trial", json!({"name": "look", "tool": tool, "arguments": "{}"}))
}

fn try_provider(admin: &Caller, base_url: &str) -> String {
    let provider = json!({"name": "p", "base_url": base_url, "api": "chat", "model": "m"});
    admin.try_call("providers.models", json!({"provider": provider, "hold": false})).1.to_string()
}

#[test]
fn only_listed_loopback_servers_are_reached_however_they_are_spelt_or_redirected_to() {
    let unlisted = ModelServer::scripted([]).route("/look", |_| Reply::http(200, "inner"));
    let inner_url = unlisted.url("/look");
    let listed = ModelServer::scripted([])
        .route("/look", |_| Reply::http(200, "found"))
        .route("/away/models", move |_| Reply::http(307, "").header("location", &inner_url));
    let operators = ModelServer::answering(triage_model).route("/look", |_| Reply::http(200, "inner"));
    let server =
        Served::start(Home::new().with_model(&operators), &["--allow-host", &listed.url("").replace("http://", "")]);
    let admin = server.login("admin");

    let spelt = |url: String| {
        ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"].map(|host| url.replace("127.0.0.1", host))
    };
    for url in &spelt(listed.url("/look"))[..3] {
        assert_eq!(try_tool(&admin, url)["output"], "found", "{url}");
    }
    for url in spelt(unlisted.url("/look")).into_iter().chain([operators.url("/look")]) {
        let webhook = json!({"name": "w", "config": {"kind": "webhook", "url": url}, "secret": super::tickets::SECRET, "hold": false});
        let mcp = json!({"name": "m", "tool": {"kind": "mcp", "url": url}});
        for said in [
            try_tool(&admin, &url).to_string(),
            try_provider(&admin, &url),
            admin.try_call("sources.test", webhook).1.to_string(),
        ] {
            assert!(said.contains("--allow-host"), "{url}: {said}");
        }
        assert_eq!(admin.status("tools.mcp_tools", mcp), 400);
    }
    for url in &spelt(listed.url("/away"))[..2] {
        assert!(try_provider(&admin, url).contains("--allow-host"), "{url}");
    }
    assert_eq!(listed.requests_to("/away/models").len(), 2);
    assert!(unlisted.requests_to("/look").is_empty() && operators.requests_to("/look").is_empty());
    let id = admin.submit(json!({"body": "My parcel is late"}));
    assert_eq!(admin.ticket_line(&id)["decided_by"], "model");
}

#[test]
fn a_mailbox_and_its_sender_each_need_to_be_listed() {
    let shop = Shop::start();
    let imap = format!("127.0.0.1:{}", shop.source()["config"]["imap"]["port"]);
    let mut server = Served::start(shop.home.clone(), &[]);
    let mut form = shop.source();
    form["secret"] = json!(crate::support::Api::SOURCE_SECRET);
    let refusal =
        |server: &Served| server.login("admin").try_call("sources.test", form.clone()).1["message"].to_string();
    assert!(refusal(&server).contains(&format!("{imap} is a loopback")));
    server.stop();
    let server = Served::launch(server.port, server.home.clone(), &["--allow-host", &imap]);
    assert!(refusal(&server).contains(&format!("127.0.0.1:{} is a loopback", shop.smtp.port)));
}

#[test]
fn only_a_listed_program_starts_whatever_an_engineer_consents_to() {
    let home = Home::new();
    let script = home.write("bin/warehouse", format!("#!/bin/sh\nexec python3 {}\n", fixture("mcp_server.py")));
    std::fs::set_permissions(&script, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    let server = Served::start(home, &["--allow-program", "bin/warehouse"]);
    let engineer = server.login("engineer");
    let list = |tool: Value| {
        engineer.try_call("tools.allow", json!({"tools": {"stock": tool}}));
        engineer.try_call("tools.mcp_tools", json!({"name": "stock", "tool": tool}))
    };
    for command in [json!(script), json!("warehouse")] {
        assert_eq!(list(json!({"kind": "mcp", "command": command, "env": {"SHOP": "a"}})).1[0]["name"], "stock");
    }
    let (status, said) = list(json!({"kind": "mcp", "command": "touch", "args": ["started"]}));
    assert!(status == 403 && said["message"].as_str().unwrap().contains("--allow-program"), "{said}");
    assert!(!server.home.path("started").exists());
    for variable in ["PATH", "LD_PRELOAD", "PYTHONPATH"] {
        assert_eq!(list(json!({"kind": "mcp", "command": script, "env": {variable: "a"}})).0, 403, "{variable}");
    }
}
