//! A person's next request, or their socket, lands on another server.

mod files;
mod sign_in;
mod work;

use serde_json::{Value, json};
use tungstenite::Message;

use crate::support::{Cluster, Home, Served, Socket, free_port, wait_for, wait_until};

/// One more server on the same database, with no disk in common.
fn beside(first: &Served, flags: &[&str]) -> Served {
    Served::launch(free_port(), first.home.on_another_computer(), flags)
}

fn two_servers(home: Home) -> (Served, Served) {
    let first = Served::start(home, &[]);
    let second = beside(&first, &[]);
    (first, second)
}

/// The next notice that is wanted.
#[track_caller]
fn hear(socket: &mut Socket, is_wanted: impl Fn(&Value) -> bool) -> Value {
    wait_for("a notice", || match socket.0.read().unwrap() {
        Message::Text(text) => Some(serde_json::from_str(&text).unwrap()).filter(&is_wanted),
        Message::Close(frame) => panic!("the socket was closed: {frame:?}"),
        _ => None,
    })
}

#[test]
fn colleagues_on_two_servers_see_each_other_come_and_go() {
    let (a, b) = two_servers(Home::on_postgres());
    let (support, admin) = (a.login("support"), b.login("admin"));
    let (own, mut watching) = (support.socket(), admin.socket());
    b.holder(&support.token).call("presence.report", json!({"window": "w", "typing": false}));
    wait_until("the seat", || support.get("presence.list") != json!([]));
    watching.until_changed("presence");

    support.call("presence.report", json!({"window": "w", "ticket_id": "7", "typing": true}));
    watching.until_changed("presence");
    let seat = json!({"user_id": support.id(), "name": "support", "ticket_id": "7", "typing": true});
    assert_eq!(admin.get("presence.list"), json!([seat]));
    drop(own);
    watching.until_changed("presence");
    assert_eq!(admin.get("presence.list"), json!([]));
}

#[test]
fn a_secret_is_not_held_by_one_server_alone() {
    let (a, b) = two_servers(Home::on_postgres());
    let set = |hold| a.login("admin").try_call("tools.set_secret", json!({"name": "SHOP", "value": "k", "hold": hold}));
    assert_eq!(set(true).1["fault"]["code"], "no_hold_when_shared");
    assert_eq!(set(false).0, 200);
    assert_eq!(b.login("admin").get("tools.secrets"), json!(["SHOP"]));
}

#[test]
fn a_socket_outlasts_the_database_and_says_when_it_is_away() {
    let cluster = Cluster::start(&[]);
    let (a, b) = two_servers(Home::on(cluster.database()));
    let (support, admin) = (a.login("support"), b.login("admin"));
    let mut socket = admin.socket();
    cluster.stop("fast");
    let is_of_database = |notice: &Value| notice["type"] == "database";
    assert_eq!(hear(&mut socket, is_of_database), json!({"type": "database", "reachable": false}));
    // At each pulse it asks whether its user is still signed in.
    hear(&mut socket, |notice| notice["type"] == "pulse");
    cluster.start_again();
    assert_eq!(hear(&mut socket, is_of_database), json!({"type": "database", "reachable": true}));
    assert_eq!(hear(&mut socket, |_| true), json!({"type": "missed"}));
    wait_until("the other server", || {
        support.status("presence.report", json!({"window": "w", "typing": false})) == 200
    });
    socket.until_changed("presence");
}
