//! Filters, sorting and the search.

use serde_json::{Value, json};

use super::{edit, found};
use crate::support::{Api, Home, Shop, items, ticket_file};

#[test]
fn the_search_finds_notes_replies_numbers_and_chinese_with_words_between() {
    let (shop, api) = Shop::with_desk(None);
    let texts =
        ["退款还没到账", "Tracking SF1402938475 stopped", "到账了吗？如果今天没有，我就要退款", "My order #2 is late"];
    let ids: Vec<Value> =
        (1..).zip(texts).map(|(at, text)| shop.mail_in(&api, &format!("m{at}"), at, None, text)).collect();
    let note = api.call("tickets.note", json!({"id": ids[0], "text": "Ask the warehouse"}));
    shop.send_now(&api, &api.call("outbox.send", json!({"id": ids[1], "text": "A voucher is on its way."})));
    let expected: [(&str, &[i64]); 9] = [
        ("warehouse", &[1]),
        ("voucher", &[2]),
        ("1402938475", &[2]),
        ("sf14029", &[2]),
        ("退款到账", &[1]),
        ("退款没到账", &[1]),
        ("#2", &[2, 4]),
        ("Re: nothing", &[]),
        ("from:CUSTOMER3@example.com", &[3]),
    ];
    expected.iter().for_each(|(query, numbers)| assert_eq!(found(&api, query), *numbers, "{query}"));

    api.call("tickets.undo", json!({"id": note}));
    api.call("tickets.merge", json!({"ids": [ids[0], ids[2]]}));
    assert_eq!([found(&api, "warehouse"), found(&api, "#3")], [vec![], vec![1]]);
}

#[test]
fn a_filter_that_is_not_understood_says_what_it_takes() {
    let api = Api::open(&Home::new(), None);
    api.paste("My parcel is late");
    let refusal = |query| {
        api.try_call("tickets.list", json!({"view": {"name": "search", "query": query}, "limit": 9})).unwrap_err()
    };
    assert!(refusal("priority:urgent").ends_with("`priority:urgent` is not known; choose from high, medium, low"));
    assert!(refusal("assignee:zed").ends_with("me, none, Me"));
    assert!(refusal("created:3/4/2026").contains("2026-03-01"));

    let id = &api.tickets()[0]["id"];
    edit(&api, id, json!({"type": "tag", "tag": " #Needs  Photo ", "on": true}));
    edit(&api, id, json!({"type": "tag", "tag": "needs photo", "on": true}));
    assert_eq!(api.get("tickets.tags"), json!(["Needs Photo"]));
    for query in [
        "tag:\"needs photo\"",
        "parcel priority:",
        "优先级：高，中 负责人：无",
        "STATE:Open created:today",
        "queue:shipping",
    ] {
        assert_eq!(found(&api, query), [1], "{query}");
    }
}

/// So many that each way into the tickets is taken, which depends on how many a filter leaves.
#[test]
fn every_filter_lists_what_a_plain_reading_of_all_rows_gives() {
    let home = Home::new();
    home.write(
        "in.csv",
        ticket_file((0..9_000).map(|number| format!("My parcel {number} is {}", ["late", "lost"][number % 2]))),
    );
    home.baton(&["triage", "in.csv", "--offline"]).ok();
    let api = Api::open(&home, None);
    let all = || items(&api.call("tickets.list", json!({"view": {"name": "all"}, "limit": 9000})));
    let (rows, me) = (all(), api.get("session.get")["user"]["id"].clone());
    let changes = [
        (1, json!({"type": "priority", "priority": "medium"})),
        (7, json!({"type": "tag", "tag": "vip", "on": true})),
        (11, json!({"type": "priority", "priority": "high"})),
        (5, json!({"type": "tag", "tag": "gift", "on": true})),
        (3, json!({"type": "assign", "user_id": me})),
        (13, json!({"type": "waiting", "waiting": true})),
        (4, json!({"type": "done", "done": true})),
        (17, json!({"type": "spam", "spam": true})),
    ];
    for (every, change) in changes {
        let ids: Vec<&Value> = rows.iter().step_by(every).map(|row| &row["id"]).collect();
        api.call("tickets.edit", json!({"ids": ids, "change": change}));
    }

    type Holds = fn(&Value) -> bool;
    fn is(row: &Value, state: &str) -> bool {
        row["state"] == state && row["aside"].is_null()
    }
    fn has(row: &Value, tag: &str) -> bool {
        items(&row["tags"]).contains(&json!(tag))
    }
    fn is_lost(row: &Value) -> bool {
        row["title"].as_str().unwrap().ends_with("lost")
    }
    let filters: [(&str, Holds); 10] = [
        ("assignee:me priority:high", |row| row["assignee_id"].is_string() && row["priority"] == "high"),
        ("is:open,waiting -assignee:me", |row| (is(row, "open") || is(row, "waiting")) && row["assignee_id"].is_null()),
        ("tag:vip,gift -is:spam", |row| (has(row, "vip") || has(row, "gift")) && row["aside"].is_null()),
        ("tag:vip tag:gift is:done", |row| has(row, "vip") && has(row, "gift") && is(row, "done")),
        ("-tag:vip", |row| !has(row, "vip")),
        ("is:unanswered", |row| is(row, "open")),
        ("solved:today", |row| row["done"] == true),
        ("lost tag:vip", |row| is_lost(row) && has(row, "vip")),
        ("lost is:waiting", |row| is_lost(row) && is(row, "waiting")),
        ("is:spam", |row| row["aside"].is_string()),
    ];
    let rows = all();
    for (query, holds) in filters {
        let mut expected: Vec<&Value> = rows.iter().filter(|row| holds(row)).collect();
        for order in ["newest", "oldest", "urgent"] {
            expected.sort_by_key(|row| match (order, row["number"].as_i64().unwrap()) {
                ("newest", number) => (false, -number),
                (_, number) => (order == "urgent" && row["priority"] != "high", number),
            });
            for limit in [50, 9000] {
                let view = json!({"name": "search", "query": format!("{query} sort:{order}")});
                let listed = items(&api.call("tickets.list", json!({"view": view, "limit": limit})));
                assert!(listed.iter().eq(expected.iter().copied().take(limit)), "{view} to {limit}");
            }
        }
    }
    let counts = api.get("tickets.counts");
    let count = |holds: Holds| rows.iter().filter(|row| holds(row)).count();
    assert_eq!(counts["mine"], count(|row| is(row, "open") && row["assignee_id"].is_string()));
    assert_eq!(counts["done"], count(|row| is(row, "done")));
}
