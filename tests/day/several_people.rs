//! A ticket with more than one person on it, through a merge, a copy or a forward.

use serde_json::{Value, json};

use super::mails::Mail;
use super::replies::attach;
use super::{found, header, parts, receive};
use crate::support::{Api, Shop};

fn draft(api: &Api, id: &Value) -> Value {
    let draft = api.call("drafts.get", json!({"id": id}));
    json!([draft["text"], draft["to"], draft["cc"], draft["files"][0]["name"]])
}

#[test]
fn copies_and_files_stay_with_their_customer_through_a_merge() {
    let (shop, api) = Shop::with_desk(None);
    let [first, second] = [1, 2].map(|at| shop.mail_in(&api, &format!("m{at}"), at, None, "Where is my invoice?"));
    attach(&shop, &api, &first, "invoice.pdf", "%PDF");
    api.call("drafts.enclose", json!({"id": first, "cc": ["books@home.example"]}));
    api.call("drafts.save", json!({"id": second, "text": "For the second"}));
    let before = [draft(&api, &first), draft(&api, &second)];
    assert_eq!(before[0], json!(["", "customer1@example.com", ["books@home.example"], "invoice.pdf"]));

    api.call("tickets.merge", json!({"ids": [first, second]}));
    assert_eq!(draft(&api, &first), before[0]);
    api.call("tickets.undo", json!({"id": first}));
    assert_eq!([draft(&api, &first), draft(&api, &second)], before);

    api.call("tickets.merge", json!({"ids": [first, second]}));
    api.call("drafts.enclose", json!({"id": first, "to": "customer2@example.com"}));
    assert_eq!(draft(&api, &first), json!(["", "customer2@example.com", null, "invoice.pdf"]));
    let entry = api.call("outbox.send", json!({"id": first, "text": "Hello", "to": "customer1@example.com"}));
    assert!(!shop.send_now(&api, &entry).contains("invoice.pdf"));
}

#[test]
fn a_merged_ticket_stays_open_until_each_customer_is_answered() {
    let (shop, api) = Shop::with_desk(None);
    let ids = [1, 2].map(|at| shop.mail_in(&api, &format!("m{at}"), at, None, "The coupon is broken"));
    api.call("tickets.merge", json!({"ids": ids}));
    let answer = |to: &str| {
        shop.send_now(&api, &api.call("outbox.send", json!({"id": ids[0], "text": "It works now.", "to": to})));
        json!([parts(&api, &ids[0], &["state"])[0], found(&api, "is:unanswered")])
    };
    assert_eq!(answer("customer2@example.com"), json!(["open", [1]]));
    assert_eq!(answer("customer1@example.com"), json!(["waiting", []]));
}

#[test]
fn someone_in_copy_is_found_but_does_not_take_the_customers_place() {
    let (shop, api) = Shop::with_desk(None);
    let first = Mail::new("a", "ann@home.example", "Sofa", "The sofa is torn.").with("Cc: tom@home.example");
    let id = receive(&shop, &api, &first);
    assert_eq!(found(&api, "tom@home.example"), [1]);
    receive(&shop, &api, &Mail::new("b", "tom@home.example", "Re: Sofa", "Any news?").answering("a"));
    assert_eq!(api.ticket(&id)["reply_route"]["to"], "ann@home.example");

    let chosen = [api.ticket(&id)["messages"][0]["id"].clone()];
    let forward = json!({"id": id, "to": "factory@maker.example", "subject": "Fwd", "text": "See", "messages": chosen});
    let raw = shop.send_now(&api, &api.call("outbox.forward", forward)["entry_id"]);
    assert!(raw.contains("The sofa is torn.") && !raw.contains("Any news?"));

    let raw = shop.send_now(&api, &api.call("outbox.send", json!({"id": id, "text": "A new one is coming."})));
    assert_eq!(header(&raw, "To").unwrap(), "ann@home.example");
    assert_eq!(parts(&api, &id, &["state"]), json!(["waiting"]));
    let refusal = api.try_call("drafts.enclose", json!({"id": id, "cc": ["boss@shop"]})).unwrap_err();
    assert!(refusal.contains("boss@shop"));
}
