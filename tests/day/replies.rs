//! What a reply carries, where it leaves its ticket, and what taking it back restores.

use serde_json::{Value, json};

use super::mails::Mail;
use super::{edit, found, header, message_id, parts, receive};
use crate::support::{Api, ScriptedMail, Shop, items, wait_until};

pub fn attach(shop: &Shop, api: &Api, id: &Value, name: &str, contents: impl AsRef<[u8]>) -> Value {
    let file = api.call("drafts.upload", json!({"paths": [shop.home.write(name, contents)]}))[0]["id"].clone();
    api.call("drafts.enclose", json!({"id": id, "attach": [file]}));
    file
}

#[test]
fn taking_a_reply_back_restores_its_ticket_its_copies_and_its_files() {
    let (shop, api) = Shop::with_desk(None);
    let id = shop.mail_in(&api, "m1", 1, None, "Where is my parcel?");
    let bytes: Vec<u8> = (0..=255).collect();
    attach(&shop, &api, &id, "退货 标签.pdf", &bytes);
    api.call("drafts.enclose", json!({"id": id, "cc": ["Tom <TOM@home.example>", "customer1@example.com"]}));
    api.call("desk.set_signature", json!({"text": "Yours, {{me}}"}));

    let entry = api.call("outbox.send", json!({"id": id, "text": "Here is your label."}));
    assert_eq!(parts(&api, &id, &["state", "status", "awaiting_since"]), json!(["waiting", "needs_review", null]));
    assert_eq!(api.get("tickets.counts")["review"], 0);
    api.call("outbox.withdraw", json!({"id": entry}));
    let (ticket, draft) = (api.ticket(&id), api.call("drafts.get", json!({"id": id})));
    assert_eq!(json!([ticket["ticket"]["state"], ticket["history"]]), json!(["open", []]));
    assert_eq!(
        json!([draft["text"], draft["cc"], draft["files"][0]["size"]]),
        json!(["Here is your label.", ["tom@home.example"], 256])
    );

    let raw = shop.send_now(&api, &api.call("outbox.send", json!({"id": id, "text": draft["text"]})));
    let mail = baton_app::formats::parse_mail(raw.as_bytes()).unwrap();
    assert_eq!(header(&raw, "Cc").unwrap(), "tom@home.example");
    assert_eq!(mail.body, "Here is your label.\n\nYours, Me");
    assert_eq!((mail.attachments[0].name.as_str(), &mail.attachments[0].bytes), ("退货 标签.pdf", &bytes));

    let from_tom = Mail::new("t", "tom@home.example", "Re: Question", "It is mine.").answering(&message_id(&raw));
    assert_eq!(receive(&shop, &api, &from_tom), id);
    assert_eq!(parts(&api, &id, &["state"]), json!(["open"]));
}

#[test]
fn what_cannot_go_is_refused_with_its_cause() {
    let (shop, api) = Shop::with_desk(None);
    let id = shop.mail_in(&api, "m1", 1, None, "Where is my parcel?");
    let refusal = |call, input| api.try_call(call, input).unwrap_err();
    assert!(
        refusal("outbox.send", json!({"id": id, "text": "Hi", "cc": ["a@b.example\r\nBcc: c@d.example"]}))
            .contains("address")
    );
    assert!(
        refusal("drafts.upload", json!({"paths": [shop.home.path("mail")]})).contains("a folder cannot be attached")
    );
    attach(&shop, &api, &id, "one.bin", vec![0; 10_000_000]);
    let second = api.call("drafts.upload", json!({"paths": [shop.home.path("one.bin")]}));
    assert!(refusal("drafts.enclose", json!({"id": id, "attach": [second[0]["id"]]})).contains("18 MB"));

    let filled = api
        .call("drafts.fill", json!({"id": id, "text": "Hi {{first_name|there}}, #{{ number }} {{order_id}} {{me}}"}));
    assert_eq!(filled, "Hi there, #1 {{order_id}} Me");
    assert!(refusal("outbox.send", json!({"id": id, "text": filled})).contains("{{order_id}} has no value"));
    assert!(refusal("desk.set_signature", json!({"text": "{{first_name}}"})).contains("has no value"));
    assert_eq!(json!([api.get("outbox.list"), parts(&api, &id, &["state"])]), json!([[], ["open"]]));
}

#[test]
fn a_reply_that_the_server_refuses_reopens_its_ticket() {
    let (shop, api) = Shop::with_desk(None);
    let id = shop.mail_in(&api, "m1", 1, None, "Where is my parcel?");
    let refusing = ScriptedMail::start("220 ready", |line| {
        if line.starts_with("RCPT") { "550 no such user" } else { "250 ok" }.into()
    });
    let mut source = shop.source();
    source["id"] = api.get("sources.list")[0]["id"].clone();
    let working = source.clone();
    source["config"]["smtp"]["port"] = json!(refusing.port);
    api.call("sources.save", source);

    let entry = api.call("outbox.send", json!({"id": id, "text": "Tomorrow.", "afterwards": "done"}));
    api.call("outbox.decide", json!({"id": entry, "again": true}));
    wait_until("the refusal", || api.get("outbox.list")[0]["state"] == "failed");
    assert_eq!(found(&api, "is:unanswered is:unread"), [1]);
    api.call("sources.save", working);
    shop.send_now(&api, &entry);
    assert_eq!(found(&api, "is:waiting is:replied"), [1]);
}

#[test]
fn a_customer_who_writes_while_the_reply_waits_is_still_unanswered() {
    let (shop, api) = Shop::with_desk(None);
    let id = shop.mail_in(&api, "m1", 1, None, "Where is my parcel?");
    let entry = api.call("outbox.send", json!({"id": id, "text": "Tomorrow."}));
    shop.mail_in(&api, "m2", 1, Some("m1"), "And the invoice?");
    api.try_call("outbox.decide", json!({"id": entry, "again": true})).ok();
    wait_until("the reply", || api.get("outbox.list")[0]["state"] == "sent");
    assert_eq!(found(&api, "is:unanswered is:replied"), [1]);
}

#[test]
fn a_forward_is_no_answer_and_its_answer_is_not_the_customers() {
    let (shop, api) = Shop::with_desk(None);
    let id = shop.mail_in(&api, "m1", 1, None, "The zip is broken.");
    api.call("tickets.note", json!({"id": id, "text": "A serial complainer"}));
    let mail = json!({"id": id, "to": "depot@maker.example", "subject": "Fwd: zip", "text": "Known fault?"});
    api.call("outbox.withdraw", json!({"id": api.call("outbox.forward", mail.clone())["entry_id"]}));
    assert_eq!(api.call("drafts.get", json!({"id": id}))["text"], "");

    let [first, second] = api.twice("outbox.forward", mail).map(Result::unwrap);
    assert_eq!(first, second);
    let sent = shop.send_now(&api, &first["entry_id"]);
    assert!(
        sent.contains("The zip is broken.") && !sent.contains("complainer") && header(&sent, "References").is_none(),
        "{sent}"
    );
    let answer = Mail::new("d", "depot@maker.example", "Re: Fwd: zip", "Ask our lawyer.").answering(&message_id(&sent));
    assert_eq!(receive(&shop, &api, &answer), id);
    assert_eq!(parts(&api, &id, &["body", "first_reply_at"]), json!(["The zip is broken.", null]));
    assert_eq!(api.ticket(&id)["reply_route"]["to"], "customer1@example.com");
    assert_eq!([found(&api, "is:unanswered lawyer"), found(&api, "priority:high")], [vec![1], vec![]]);

    api.call("upkeep.forget", json!({"customer": "customer1@example.com", "rehearse": false}));
    assert_eq!(api.tickets(), [Value::Null; 0]);
}

#[test]
fn a_new_mail_makes_a_ticket_that_is_triaged_when_its_customer_answers() {
    let (shop, api) = Shop::with_desk(None);
    let mail = json!({"id": api.get("sources.list")[0]["id"], "to": "Ann@home.example", "subject": "Your order", "text": "It is out of stock."});
    let [queued, again] = api.twice("outbox.compose", mail).map(Result::unwrap);
    assert_eq!(queued, again);
    let id = &queued["ticket_id"];
    assert_eq!(parts(&api, id, &["state", "assignee", "sender_address"]), json!(["waiting", "Me", "ann@home.example"]));

    api.call("outbox.withdraw", json!({"id": queued["entry_id"]}));
    let text = api.call("drafts.get", json!({"id": id}))["text"].clone();
    let sent = shop.send_now(&api, &api.call("outbox.send", json!({"id": id, "text": text})));
    assert_eq!([header(&sent, "Subject"), header(&sent, "In-Reply-To")], [Some("Your order".into()), None]);

    let answer =
        Mail::new("a", "ann@home.example", "Re: Your order", "Then I want a refund.").answering(&message_id(&sent));
    assert_eq!(receive(&shop, &api, &answer), *id);
    assert_eq!(parts(&api, id, &["state", "category", "body"]), json!(["open", "refund", "Then I want a refund."]));
    assert_eq!(api.call("insights.report", json!({}))["total"]["came_in"]["count"], 0);
}

#[test]
fn one_reply_to_many_leaves_out_whom_it_would_wrong_and_touches_no_draft() {
    let (shop, api) = Shop::with_desk(None);
    let texts =
        [(1, "Order A1001?"), (2, "Order A1002?"), (3, "My parcel?"), (1, "Again: order A1001"), (4, "Order A1004?")];
    let mut ids: Vec<Value> =
        (0..).zip(texts).map(|(at, (who, text))| shop.mail_in(&api, &format!("m{at}"), who, None, text)).collect();
    edit(&api, &ids[4], json!({"type": "spam", "spam": true}));
    api.paste("From a file, order A1005");
    ids.push(api.tickets()[0]["id"].clone());
    api.call("drafts.save", json!({"id": ids[0], "text": "Half a thought"}));

    let replies = api.call("outbox.preview_many", json!({"ids": ids, "text": "{{order_id}} ships today."}));
    let problems: Vec<Value> = items(&replies).iter().map(|reply| reply["problem"]["code"].clone()).collect();
    assert_eq!(
        json!(problems),
        json!([null, null, "placeholder_left", "same_customer", "reply_to_spam", "no_mail_route"])
    );
    shop.mail_in(&api, "late", 2, Some("m1"), "Cancel it!");
    let [sent, again] = api.twice("outbox.send_many", json!({"replies": replies})).map(Result::unwrap);
    assert_eq!(
        json!([sent["entry_ids"], sent["left_out"][4]["problem"]["code"]]),
        json!([again["entry_ids"], "written_since"])
    );
    assert_eq!(found(&api, "is:waiting"), [1]);

    assert!(shop.send_now(&api, &sent["entry_ids"][0]).contains("A1001 ships today."));
    assert_eq!(api.call("outbox.withdraw_many", json!({"ids": sent["entry_ids"]})), 1);
    assert_eq!(api.call("drafts.get", json!({"id": ids[0]}))["text"], "Half a thought");
}

#[test]
fn forgetting_reaches_copies_files_rules_views_and_blocked_senders() {
    let (shop, api) = Shop::with_desk(None);
    let theirs = shop.mail_in(&api, "m1", 1, None, "Where is my parcel?");
    let address = "customer1@example.com";
    attach(&shop, &api, &theirs, "label.txt", "their-street-address");
    let others = receive(
        &shop,
        &api,
        &Mail::new("o", "ann@home.example", "Gift", "For my friend").with(&format!("Cc: {address}")),
    );
    api.call("drafts.enclose", json!({"id": others, "cc": [address]}));
    edit(&api, &others, json!({"type": "tag", "tag": address, "on": true}));
    api.call("desk.block", json!({"sender": address, "blocked": true}));
    api.call("desk.change_view", json!({"after": {"name": "Them", "query": format!("from:{address}")}}));
    super::add_rule(&api, json!({"name": address, "when": {"senders": [address]}, "priority": "high"}));

    api.call("upkeep.forget", json!({"customer": address, "rehearse": false}));
    for text in [address, "their-street-address"] {
        let holding = shop.home.files_holding(text);
        assert!(holding.is_empty(), "{text} in {holding:?}");
    }
    let sent = shop.send_now(&api, &api.call("outbox.send", json!({"id": others, "text": "It is wrapped."})));
    assert_eq!(header(&sent, "Cc"), None);
}
