//! Several people on one desk.

use serde_json::{Value, json};

use super::with_mailbox;
use crate::support::{Caller, Home, ModelServer, Served, Shop, items, letter, triage_model, wait_until};

#[test]
fn a_reply_is_held_if_a_colleague_or_the_customer_has_written_since() {
    let shop = Shop::start();
    let (server, id) = with_mailbox(&shop, shop.home.clone());
    let (one, two) = (server.login("support"), server.login("engineer"));
    let last_word = || one.call("tickets.get", json!({"id": id}))["last_word"].clone();
    let send = |by: &Caller, text: &str, seen: &Value| {
        by.try_call("outbox.send", json!({"id": id, "text": text, "seen": seen}))
    };
    let is_held = |(status, said): (u16, Value)| status == 409 && said["fault"]["code"] == "written_since";

    let seen = last_word();
    let answers = std::thread::scope(|scope| {
        let (send, seen) = (&send, &seen);
        [(&one, "From one"), (&two, "From two")]
            .map(|(by, text)| scope.spawn(move || send(by, text, seen)))
            .map(|one| one.join().unwrap())
    });
    assert_eq!(answers.clone().map(is_held).iter().filter(|held| **held).count(), 1, "{answers:?}");
    let (first, entry, second) =
        if answers[0].0 == 200 { (&one, &answers[0].1, &two) } else { (&two, &answers[1].1, &one) };
    assert!(is_held(send(second, "From a program that says nothing", &Value::Null)));

    // One that is taken back was never said.
    first.call("outbox.withdraw", json!({"id": entry}));
    let (status, entry) = send(second, "The reply", &seen);
    assert_eq!(status, 200);
    let while_waiting = last_word();
    second.call("outbox.decide", json!({"id": entry, "again": true}));
    wait_until("the reply", || first.get("outbox.list")[0]["state"] == "sent");
    assert_eq!((last_word(), shop.smtp.received().len()), (while_waiting.clone(), 1));

    shop.mailbox.deliver("second", &letter("second", 1, Some("first"), "It has come."));
    one.get("sources.sync");
    assert!(is_held(send(second, "It is on its way", &while_waiting)));
    assert_eq!(send(first, "Glad to hear it", &last_word()).0, 200);
}

#[test]
fn a_mention_and_an_assignment_notify_their_person_until_they_are_undone() {
    let server = Served::start(Home::new(), &[]);
    server
        .home
        .baton_with_input(&["user", "add", "support 二组", "--operator"], &Served::password_of("support 二组"))
        .ok();
    let [admin, support, second] = ["admin", "support", "support 二组"].map(|user| server.login(user));
    let id = admin.submit(json!({"body": "My parcel is late"}));
    let told = |whom: &Caller| items(&whom.get("notifications.list")).len();
    let cases = [
        ("@Support, look. @support again, and @admin", [1, 0]),
        ("请＠support 二组看一下", [0, 1]),
        ("请@support看一下", [1, 0]),
        ("Write to help@support.example, @supporter", [0, 0]),
    ];
    for (text, due) in cases {
        let note = admin.call("tickets.note", json!({"id": id, "text": text}));
        assert_eq!([told(&support), told(&second), told(&admin)], [due[0], due[1], 0], "{text}");
        admin.call("tickets.undo", json!({"id": note}));
    }

    let mut socket = support.socket();
    let assigned =
        admin.call("tickets.edit", json!({"ids": [id], "change": {"type": "assign", "user_id": support.id()}}));
    socket.until_changed("notifications");
    let news = &support.get("notifications.list")[0];
    assert_eq!(
        json!([news["by"], news["ticket_id"], news["note"], news["is_read"]]),
        json!(["admin", id, null, false])
    );
    admin.call("tickets.undo", json!({"id": assigned}));
    assert_eq!(told(&support), 0);
}

#[test]
fn a_queue_assigns_in_turn_among_those_who_are_present_and_have_room() {
    let models = ModelServer::answering(triage_model);
    let server = Served::start(Home::new().with_model(&models), &[]);
    let [admin, engineer, support] = ["admin", "engineer", "support"].map(|user| server.login(user));
    let be_present = |who: &Caller| who.call("presence.report", json!({"window": "w", "typing": false}));
    let tickets: Vec<Value> =
        (0..5).map(|number| admin.submit(json!({"body": format!("My parcel {number} is late")}))).collect();
    admin.call("tickets.edit", json!({"ids": tickets, "change": {"type": "queue", "queue": "Shipping"}}));
    let assignees = || {
        be_present(&engineer);
        be_present(&support);
        json!(Vec::from_iter(admin.tickets().iter().rev().map(|row| row["assignee_id"].clone())))
    };
    assignees();
    let (one, two) = (engineer.id(), support.id());
    admin.call("rotas.set", json!({"queue": "Shipping", "user_ids": [admin.id(), one, two], "most_open": 2}));
    wait_until("the first round", || assignees() == json!([one, two, one, two, null]));
    assert_eq!(support.get("notifications.list")[0]["by"], "Baton");

    // One that its person gives back is not dealt again.
    support.call("tickets.edit", json!({"ids": [tickets[1]], "change": {"type": "assign", "user_id": null}}));
    wait_until("the next", || assignees() == json!([one, null, one, two, two]));
}

#[test]
fn presence_and_changes_stay_in_their_workspace_and_presence_ends_with_the_socket() {
    let server = Served::start(Home::new(), &[]);
    let [admin, support, away] = ["admin", "support", "admin"].map(|user| server.login(user));
    away.call("session.add_workspace", json!({"name": "Elsewhere"}));
    away.call("door.switch_workspace", json!({"name": "Elsewhere"}));
    let (mut watching, mut elsewhere, own) = (admin.socket(), away.socket(), support.socket());
    support.call("presence.report", json!({"window": "w", "ticket_id": "7", "typing": true}));
    watching.until_changed("presence");
    assert_eq!(
        admin.get("presence.list"),
        json!([{"user_id": support.id(), "name": "support", "ticket_id": "7", "typing": true}])
    );
    assert_eq!(away.get("presence.list"), json!([]));
    support.submit(json!({"body": "Hello"}));
    watching.until_changed("tickets");
    away.call("drafts.set_saved_replies", json!([]));
    let heard = json!(elsewhere.until_changed("drafts")).to_string();
    assert!(!heard.contains("presence") && !heard.contains("tickets"), "{heard}");
    drop(own);
    watching.until_changed("presence");
    assert_eq!(admin.get("presence.list"), json!([]));
}

#[test]
fn a_stale_edit_of_a_source_is_refused() {
    let server = Served::start(Home::new(), &[]);
    let admin = server.login("admin");
    let config = |path: &str| json!({"kind": "webhook", "url": format!("{}/{path}", server.url)});
    let id = admin.call(
        "sources.save",
        json!({"name": "a", "config": config("a"), "secret": super::tickets::SECRET, "hold": false}),
    );
    let edit = |path| {
        admin.status(
            "sources.save",
            json!({"id": id, "name": "a", "config": config(path), "based_on": config("a"), "hold": false}),
        )
    };
    assert_eq!([edit("b"), edit("c")], [200, 409]);
    assert_eq!(admin.get("sources.list")[0]["config"], config("b"));
}

#[test]
fn days_are_the_workspaces_whatever_zone_the_server_is_in() {
    let server = Served::start(Home::new(), &[]);
    let admin = server.login("admin");
    admin.submit(json!({"body": "My parcel is late"}));
    // They are 25 hours apart, so their dates always differ.
    let days = ["Pacific/Kiritimati", "Pacific/Pago_Pago"].map(|zone| {
        admin.call("session.set_time_zone", json!({"name": zone}));
        let days = admin.call("overview.get", json!({"days": 3}))["days"].as_object().unwrap().clone();
        days.into_iter().find(|(_, figures)| figures["tickets"] == 1).unwrap().0
    });
    assert!(days[0] > days[1], "{days:?}");
}

#[test]
fn a_colleague_neither_wipes_ones_draft_nor_gets_an_undo_for_ones_reply() {
    let shop = Shop::start();
    let (server, id) = with_mailbox(&shop, shop.home.clone());
    let (one, two) = (server.login("support"), server.login("engineer"));
    for (by, text) in [
        (&one, "A first try"),
        (&one, "A careful answer"),
        (&two, "Other"),
        (&two, "Other words"),
        (&one, "Other words too"),
    ] {
        by.call("drafts.save", json!({"id": id, "text": text}));
    }
    let history = items(&one.call("tickets.get", json!({"id": id}))["history"]);
    assert_eq!(
        json!(Vec::from_iter(history.iter().map(|item| [&item["user_name"], &item["entry"]["text"]]))),
        json!([["support", "A careful answer"]])
    );
    let reply = json!({"id": id, "text": "Other words too"});
    assert_eq!(one.call("outbox.send", reply.clone()), one.call("outbox.send", reply.clone()));
    assert_eq!(two.try_call("outbox.send", reply).1["kind"], "repeated_reply");
}
