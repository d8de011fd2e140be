//! Bad requests get their status and a message, and too much is refused before it is read.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::Message;

use crate::support::{Caller, Home, Served, wait_until};

/// The status that answers a request whose body has not ended.
fn answer_to(server: &Served, route: &str, token: &str, rest: &str) -> String {
    let mut stream = TcpStream::connect(("127.0.0.1", server.port)).unwrap();
    write!(stream, "POST {route} HTTP/1.1\r\nHost: baton\r\nAuthorization: Bearer {token}\r\n{rest}").unwrap();
    BufReader::new(stream).lines().next().unwrap().unwrap().split(' ').nth(1).unwrap().to_owned()
}

#[test]
fn a_body_that_is_too_large_or_a_strangers_is_refused_unread() {
    let server = Served::start(Home::new(), &[]);
    let token = server.login("support").token;
    let limits = [
        ("/api/login", 16 << 10),
        ("/api/tickets", 1 << 20),
        ("/api/call/tickets.note", 8 << 20),
        ("/api/files?name=a", 512 << 20),
    ];
    for (route, most) in limits {
        assert_eq!(
            answer_to(&server, route, &token, &format!("Content-Length: {}\r\n\r\n", most + 1)),
            "413",
            "{route}"
        );
    }
    let endless = format!("Transfer-Encoding: chunked\r\n\r\n4001\r\n{}\r\n", " ".repeat(0x4001));
    assert_eq!(answer_to(&server, "/api/login", "", &endless), "413");
    assert_eq!(answer_to(&server, "/api/call/tickets.note", "nobody", "Content-Length: 100\r\n\r\n"), "401");
    assert_eq!(answer_to(&server, "/api/call/teams.save", &token, "Content-Length: 100\r\n\r\n"), "403");
}

#[test]
fn bad_input_gets_its_status_and_a_message() {
    let server = Served::start(Home::new(), &[]);
    let admin = server.login("admin");
    admin.call("teams.save", json!({"content": {"yaml": "a"}, "revision": 0}));
    let cases: [(&str, &[u8], u16, &str); 9] = [
        ("/api/call/tickets.get", b"{", 400, "not JSON"),
        ("/api/call/tickets.get", b"\xff", 400, "not JSON"),
        ("/api/call/tickets.get", b"{}", 400, "`id`"),
        ("/api/call/tickets.get", br#"{"id": "none"}"#, 404, "no such ticket"),
        ("/api/call/no.such", b"{}", 404, "no call"),
        ("/api/call/teams.save", br#"{"content": {"yaml": "a"}, "revision": 7}"#, 409, "changed by someone else"),
        ("/api/login", br#"{"user": "admin"}"#, 400, "`password`"),
        ("/api/files", b"a", 400, "`name`"),
        ("/healthz", b"", 404, "no such route"),
    ];
    for (route, body, status, words) in cases {
        let answer = Caller::read(admin.post(route).body(body.to_vec()));
        assert!(answer.0 == status && answer.1["message"].as_str().unwrap().contains(words), "{route}: {answer:?}");
    }
    for route in ["/api/socket", "/assets/..%2Findex.html", "/nowhere"] {
        let answer = admin.fetch(route);
        assert!(answer.status().is_client_error() && answer.json::<Value>().unwrap()["kind"].is_string(), "{route}");
    }
    for nothing in ["", "null", "{}"] {
        assert_eq!(Caller::read(admin.post("/api/call/tickets.counts").body(nothing)).0, 200);
    }
    assert_eq!(admin.status("session.set_time_zone", json!({"name": "Mars/Olympus"})), 400);
}

#[test]
fn a_user_has_only_so_many_sockets_and_none_takes_a_long_message() {
    let server = Served::start(Home::new(), &[]);
    let support = server.login("support");
    let mut sockets: Vec<_> = (0..64).map(|_| support.socket()).collect();
    assert_eq!(support.try_socket().err(), Some(429));
    server.login("admin").socket();
    sockets[0].0.send(Message::text("a".repeat(2000))).unwrap();
    sockets[0].wait_until_closed();
    wait_until("its place to be free", || support.try_socket().is_ok());
}

#[test]
fn the_page_admits_only_its_own_code_with_a_new_nonce_each_time() {
    let server = Served::start(Home::new(), &[]);
    let load = || {
        let page = server.stranger().fetch("/");
        let policy = page.headers()["content-security-policy"].to_str().unwrap().to_owned();
        assert!(
            policy.contains("script-src 'self';")
                && policy.contains("frame-ancestors 'none'")
                && !policy.contains("unsafe")
        );
        let nonce = policy.split("'nonce-").nth(1).unwrap().split('\'').next().unwrap().to_owned();
        assert!(page.text().unwrap().contains(&format!(r#"nonce="{nonce}""#)));
        nonce
    };
    assert_ne!(load(), load());
}
