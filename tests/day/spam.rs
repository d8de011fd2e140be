//! Spam and automatic mail stay out of the queues and out of learning, and no customer's mail is taken for them.

use serde_json::json;

use super::mails::Mail;
use super::{add_rule, edit, parts, receive};
use crate::support::{Home, ModelServer, Shop, items, triage_model, wait_until};

#[test]
fn the_servers_verdict_and_bulk_mail_are_spam_but_a_group_or_a_form_is_not() {
    let unsubscribe = "List-Unsubscribe: <https://list.example/u>";
    let cases = [
        (true, "X-Spam-Flag: YES".to_owned()),
        (true, "X-Spam-Flag: YES\r\nX-Spam-Flag: NO".into()),
        (true, "x-spam-status: Yes, score=7.2 required=5.0".into()),
        (true, "X-MS-Exchange-Organization-SCL: 6".into()),
        (true, "Precedence: bulk".into()),
        (true, format!("{unsubscribe}\r\nList-Id: <news.vendor.example>\r\nList-Post: NO")),
        (false, "X-Spam-Status: No, score=0.1 tests=BAYES_00\r\nX-Spam-Flag: NO".into()),
        (false, "X-MS-Exchange-Organization-SCL: -1".into()),
        (false, format!("{unsubscribe}\r\nPrecedence: list\r\nList-Post: <mailto:help@groups.example>")),
        (false, format!("{unsubscribe}\r\nPrecedence: bulk\r\nList-Id: Help <help.shop.example>")),
        (false, format!("{unsubscribe}\r\nReply-To: Ann <ann@home.example>")),
        (false, format!("{unsubscribe}\r\nIn-Reply-To: <ours@shop.example>")),
    ];
    let home = Home::new();
    for (number, (_, headers)) in (10..).zip(&cases) {
        let mail =
            Mail::new("m", &format!("writer{number}@vendor.example"), "Hello", "Where is my parcel?").with(headers);
        home.write(&format!("saved/{number}.eml"), mail.raw());
    }
    let lines = home.baton(&["triage", "saved", "--offline", "--json"]).ok().json_lines();
    assert_eq!(Vec::from_iter(lines.iter().map(|line| line["spam"] == true)), cases.map(|(is_spam, _)| is_spam));
}

#[test]
fn spam_costs_no_model_call_until_a_person_says_that_it_is_none() {
    let server = ModelServer::answering(triage_model);
    let (shop, api) = Shop::with_desk(Some(&server));
    api.call("desk.block", json!({"sender": "Pest <SEO@pest.example>", "blocked": true}));
    add_rule(&api, json!({"name": "Casino", "when": {"keywords": ["free spins"]}, "spam": true}));
    let mails = [
        Mail::new("a", "ann@home.example", "Parcel", "Where is my parcel?").with("X-Spam-Flag: YES"),
        Mail::new("b", "seo@pest.example", "Parcel", "A parcel of links"),
        Mail::new("c", "c@casino.example", "Win", "Free spins"),
        Mail::new("d", "d@office.example", "Out of office", "Away").with("Auto-Submitted: auto-replied"),
    ];
    let ids = mails.each_ref().map(|mail| receive(&shop, &api, mail));
    assert_eq!(
        ids.each_ref().map(|id| parts(&api, id, &["aside"])[0].clone()),
        ["flagged", "blocked", "rule", "automatic"]
    );
    let counts = api.get("tickets.counts");
    assert_eq!(
        json!([counts["spam"], counts["review"], counts["queues"], server.requests().len()]),
        json!([4, 0, {}, 0])
    );

    api.call("tickets.edit", json!({"ids": ids[..2], "change": {"type": "spam", "spam": false}}));
    api.wait_for_jobs();
    for id in &ids[..2] {
        assert_eq!(parts(&api, id, &["aside", "category", "decided_by"]), json!([null, "logistics", "model"]));
    }
    receive(
        &shop,
        &api,
        &Mail::new("e", "d@office.example", "Re: Out of office", "Back now: my parcel?").answering("d"),
    );
    assert_eq!(items(&api.call("tickets.list", json!({"view": {"name": "spam"}, "limit": 9}))).len(), 1);
}

#[test]
fn what_is_marked_as_spam_teaches_nothing() {
    let (shop, api) = Shop::with_desk(None);
    let id = shop.mail_in(&api, "m1", 1, None, "Claim your refund now");
    let wait_for_examples = |count| wait_until("the examples", || api.get("learning.report")["examples"] == count);
    edit(&api, &id, json!({"type": "accept"}));
    wait_for_examples(1);
    let marked = edit(&api, &id, json!({"type": "spam", "spam": true}));
    wait_for_examples(0);
    api.call("tickets.undo", json!({"id": marked}));
    wait_for_examples(1);
}
