//! Work goes on whoever is looking.

use baton_app::store::{Database, Language};
use serde_json::{Value, json};

use crate::support::{Api, Home, Shop, items, letter, wait_until};

fn triaged_in(api: &Api, workspace: &str) -> bool {
    let counts = api.peek(workspace, "tickets.counts", Value::Null);
    counts["all"] == 1 && counts["untriaged"] == 0
}

#[test]
fn a_reply_goes_after_its_writer_has_left_and_is_audited_as_theirs() {
    let (shop, api) = Shop::with_desk(None);
    let id = shop.mail_in(&api, "m1", 1, None, "Where is my parcel?");
    let leavings = [("door.lock", Value::Null), ("door.enter", json!({"user": "Me", "workspace": "Second"}))];
    for (round, (call, input)) in leavings.into_iter().enumerate() {
        api.call("door.enter", json!({"user": "Writer", "workspace": "Default"}));
        let entry = api.call("outbox.send", json!({"id": id, "text": format!("Reply {round}")}));
        api.call(call, input);
        api.peek("Default", "outbox.decide", json!({"id": entry, "again": true}));
        let sent = || items(&api.peek("Default", "audit.list", json!({"search": "", "action": "sent", "limit": 9})));
        wait_until("the reply", || sent().len() == round + 1);
        assert_eq!(sent()[0]["user_name"], "Writer");
    }
    assert_eq!(shop.smtp.received().len(), 2);
}

#[test]
fn a_window_and_a_worker_each_fetch_for_every_workspace() {
    let shop = Shop::start();
    shop.mailbox.deliver("1", &letter("m1", 1, None, "Where is my parcel?"));
    let api = Api::open(&shop.home, None);
    api.get("door.lock");
    api.peek("Second", "sources.save", shop.source());
    drop(api);
    let api = Api::open(&shop.home, None);
    wait_until("the window", || triaged_in(&api, "Second"));
    assert_eq!(api.get("door.state")["users"], json!(["Me"]));
    drop(api);

    shop.mailbox.deliver("2", &letter("m2", 2, None, "And mine?"));
    let _worker = shop.home.spawn(&["worker", "--offline"]);
    let listed = || shop.home.baton(&["tickets", "list", "--json", "--workspace", "Second"]).ok().json_lines();
    wait_until("the worker", || listed().len() == 2);
}

#[test]
fn a_write_that_panics_is_taken_back_and_the_next_one_is_made() {
    let home = Home::new();
    Api::open(&home, None).paste("My parcel is late\nI want a refund");
    let database = home.variable("BATON_DATABASE_URL").map_or_else(|| Database::open(&home.data()), Database::connect);
    let database = database.unwrap();
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let store = database.enter(None, None, Language::English).await.unwrap();
        let ids: Vec<String> = store.tickets_after(0, 9).await.unwrap().into_iter().map(|ticket| ticket.id).collect();
        let half_done = store.edit_tickets(ids.clone(), |ticket, handling| {
            assert_eq!(ticket.number, 1);
            handling.done = true;
        });
        assert!(half_done.await.is_err());
        assert_eq!(store.ticket_counts().await.unwrap().done, 0);
        store.edit_tickets(ids, |_, handling| handling.done = true).await.unwrap();
        assert_eq!(store.ticket_counts().await.unwrap().done, 2);
    });
}
