//! Rules decide, and a customer's later mail is triaged too.

use serde_json::{Value, json};

use super::mails::Mail;
use super::{add_rule, edit, found, parts, receive};
use crate::support::{Api, Home, ModelServer, Shop, items, ticket_file, triage_model};

const QUESTION: &str = "Does the blue jacket come in a larger size?";
const THREAT: &str = "I want a refund for order A10023, or my lawyer will write.";

#[test]
fn a_threat_on_a_done_question_raises_it_and_shows_in_its_row() {
    let (shop, api) = Shop::with_desk(None);
    let id = shop.mail_in(&api, "m1", 1, None, QUESTION);
    edit(&api, &id, json!({"type": "category", "category": "product_question"}));
    edit(&api, &id, json!({"type": "done", "done": true}));
    shop.mail_in(&api, "m2", 1, Some("m1"), THREAT);

    let ticket = &api.ticket(&id)["ticket"];
    assert_eq!(
        parts(&api, &id, &["state", "priority", "category", "unread"]),
        json!(["open", "high", "product_question", true])
    );
    assert_eq!(json!([ticket["fields"]["order_id"], ticket["findings"]["rules"]]), json!(["A10023", ["Legal threat"]]));
    assert_eq!(api.tickets()[0]["summary"], THREAT);

    let taken = edit(&api, &id, json!({"type": "suggestion", "taken": true}));
    assert_eq!(
        parts(&api, &id, &["category", "queue", "priority", "suggestion"]),
        json!(["refund", "Refunds", "high", null])
    );
    api.call("tickets.undo", json!({"id": taken}));
    assert_eq!(api.ticket(&id)["ticket"]["suggestion"]["category"], "refund");

    shop.mail_in(&api, "m3", 1, Some("m2"), "Thank you, have a nice day");
    assert_eq!(parts(&api, &id, &["priority"]), json!(["high"]));
}

#[test]
fn against_a_persons_decision_it_only_suggests() {
    let (shop, api) = Shop::with_desk(None);
    let colleague = api.call("members.add", json!({"name": "Counsel", "role": "support"}));
    add_rule(
        &api,
        json!({"name": "Law", "when": {"keywords": ["lawyer"]}, "queue": "Legal", "assignee_id": colleague, "tags": ["legal"]}),
    );
    let id = shop.mail_in(&api, "m1", 1, None, QUESTION);
    let me = api.get("session.get")["user"]["id"].clone();
    for change in [
        json!({"type": "priority", "priority": "low"}),
        json!({"type": "queue", "queue": "General"}),
        json!({"type": "assign", "user_id": me}),
        json!({"type": "field", "name": "order_id", "value": "Z9"}),
    ] {
        edit(&api, &id, change);
    }
    shop.mail_in(&api, "m2", 1, Some("m1"), THREAT);
    assert_eq!(
        parts(&api, &id, &["priority", "queue", "assignee_id", "tags"]),
        json!(["low", "General", me, ["legal"]])
    );
    let ticket = api.ticket(&id)["ticket"].clone();
    let suggested = ["priority", "queue", "assignee_id"].map(|part| ticket["suggestion"][part].clone());
    assert_eq!(json!([suggested, ticket["fields"]["order_id"]]), json!([["high", "Legal", colleague], "Z9"]));
    edit(&api, &id, json!({"type": "suggestion", "taken": false}));
    assert_eq!(parts(&api, &id, &["priority", "suggestion"]), json!(["low", null]));
}

#[test]
fn a_model_reads_a_follow_up_once_and_by_itself() {
    let server = ModelServer::answering(triage_model);
    let (shop, api) = Shop::with_desk(Some(&server));
    shop.mail_in(&api, "m1", 1, None, "Where is my parcel?");
    let before = server.requests().len();
    shop.mail_in(&api, "m2", 1, Some("m1"), "Give me my money back.");
    api.get("sources.sync");
    api.wait_for_jobs();
    let read: Vec<String> =
        server.requests()[before..].iter().map(|request| request.last_user_message().into()).collect();
    assert_eq!(read, ["Give me my money back."; 2]);
}

#[test]
fn a_team_files_rule_decides_unless_it_rests_on_a_guess() {
    let home = Home::new();
    home.write(
        "team.yaml",
        "version: 1\ntriage:\n  categories: {refund: {examples: [I want a refund]}, other: {}}\n  rules:\n\
         \x20 - {when: {categories: [refund]}, queue: Money}\n\
         \x20 - {when: {senders: ['@supplier.example']}, queue: Finance}\n\
         \x20 - {when: {keywords: [audit]}, review: true}\n",
    );
    home.write(
        "in.csv",
        "from,body\na@supplier.example,Our invoice\nb@home.example,I want a refund\nc@supplier.example,The audit\n",
    );
    let lines = home.baton(&["triage", "in.csv", "--team", "team.yaml", "--offline", "--json"]).ok().json_lines();
    let outcomes: Vec<Value> = lines.iter().map(|line| json!([line["queue"], line["status"]])).collect();
    assert_eq!(json!(outcomes), json!([["Finance", "routed"], ["Money", "needs_review"], ["Finance", "needs_review"]]));
    let added = ["sender", "state", "tags", "automatic", "spam"].map(|key| lines[0][key].clone());
    assert_eq!(json!(added), json!(["a@supplier.example", "open", [], false, false]));
}

#[test]
fn a_rule_closes_nothing_that_is_urgent_reopened_or_still_unanswered() {
    let (shop, api) = Shop::with_desk(None);
    add_rule(&api, json!({"name": "Thanks", "when": {"keywords": ["thanks"]}, "close": true, "priority": "low"}));
    let closed = shop.mail_in(&api, "m1", 1, None, "Thanks for the lovely coat");
    let urgent = shop.mail_in(&api, "m2", 2, None, "Thanks for nothing, my lawyer will write");
    let open = shop.mail_in(&api, "m3", 3, None, QUESTION);
    shop.mail_in(&api, "m4", 3, Some("m3"), "And in red? Thanks");
    assert_eq!([&closed, &urgent, &open].map(|id| parts(&api, id, &["state"])[0].clone()), ["done", "open", "open"]);
    assert_eq!(
        json!([api.ticket(&urgent)["ticket"]["priority"], api.ticket(&open)["ticket"]["suggestion"]["done"]]),
        json!(["high", true])
    );

    edit(&api, &closed, json!({"type": "done", "done": false}));
    api.call("tickets.retry", json!({"ids": [closed]}));
    api.wait_for_jobs();
    assert_eq!(found(&api, "is:done"), [0; 0]);
}

#[test]
fn no_rule_hides_an_injury_or_a_conversation_on_a_follow_up() {
    let (shop, api) = Shop::with_desk(None);
    add_rule(&api, json!({"name": "Thanks", "when": {"keywords": ["thanks"]}, "close": true}));
    add_rule(&api, json!({"name": "Junk", "when": {"keywords": ["unsubscribe"]}, "spam": true}));
    let after = |customer: usize, first: &str, second: &str| {
        let id = shop.mail_in(&api, &format!("a{customer}"), customer, None, first);
        shop.send_now(&api, &api.call("outbox.send", json!({"id": id, "text": "We are on it."})));
        shop.mail_in(&api, &format!("b{customer}"), customer, Some(&format!("a{customer}")), second);
        parts(&api, &id, &["state", "aside"])
    };
    assert_eq!(after(1, "The lid shattered and I cut my finger", "Thanks"), json!(["open", null]));
    assert_eq!(after(2, QUESTION, "And unsubscribe me"), json!(["open", null]));
    assert_eq!(after(3, QUESTION, "Thanks"), json!(["done", null]));

    let flagged = Mail::new("f", "ann@home.example", "Power bank", "It caught fire.").with("X-Spam-Flag: YES");
    let id = receive(&shop, &api, &flagged);
    assert_eq!(parts(&api, &id, &["status", "priority", "aside"]), json!(["needs_review", "high", null]));
}

#[test]
fn a_rule_that_cannot_work_is_refused_and_a_colleagues_change_is_not_overwritten() {
    let api = Api::open(&Home::new(), None);
    let refusal = |rule: Value| api.try_call("desk.change_rule", json!({"after": rule})).unwrap_err();
    assert!(
        refusal(json!({"name": "All", "when": {"keywords": [" "]}, "close": true})).contains("something to look for")
    );
    assert!(
        refusal(json!({"name": "Who", "when": {"senders": ["finance"]}, "spam": true}))
            .contains("`finance` is neither")
    );
    assert!(refusal(json!({"name": "Id", "when": {"fields": {"order_id": "("}}, "spam": true})).contains("order_id"));
    let seen = api.get("desk.rules")[0].clone();
    let renamed =
        |name: &str| json!({"before": seen, "after": {"name": name, "when": seen["when"], "priority": "high"}});
    api.call("desk.change_rule", renamed("Mine"));
    assert_eq!(api.refusal("desk.change_rule", renamed("Theirs")), "stale");
}

#[test]
fn injury_and_safety_are_urgent_and_their_lookalikes_are_not() {
    let harmed = [
        "The kettle smoked and burned my daughter's hand",
        "The charger caught fire",
        "水壶冒烟，把孩子的手烫伤了",
        "插头漏电",
        "The charger melted and there were sparks",
        "用了面霜之后过敏，脸都肿了",
    ];
    let harmless = [
        "Do you have it in burnt orange?",
        "Is the smoked paprika in stock?",
        "Does it work in Firefox?",
        "这个有大号的吗",
        "Is the sparkling water glass or plastic?",
        "敏感肌用了会过敏吗",
    ];
    let home = Home::new();
    home.write("in.csv", ticket_file(harmed.iter().chain(&harmless)));
    home.baton(&["triage", "in.csv", "--offline"]).ok();
    let api = Api::open(&home, None);
    let raised = api.tickets().into_iter().rev().map(|row| {
        row["priority"] == "high"
            && api.ticket(&row["id"])["ticket"]["findings"]["rules"] == json!(["Injury or safety"])
    });
    assert_eq!(Vec::from_iter(raised), [[true; 6], [false; 6]].concat());
}

#[test]
fn only_someone_who_had_a_copy_joins_a_ticket() {
    let mails = [
        Mail::new("a", "ann@home.example", "Sofa", "The sofa is torn.").with("Cc: Tom <TOM@home.example>"),
        Mail::new("b", "tom@home.example", "Re: Sofa", "And it squeaks.").answering("a"),
        Mail::new("c", "stranger@else.example", "Re: Sofa", "Mine too.").answering("a"),
    ];
    let (shop, api) = Shop::with_desk(None);
    let [first, second, third] = mails.each_ref().map(|mail| receive(&shop, &api, mail));
    assert!(first == second && first != third);
    assert_eq!(items(&api.ticket(&first)["messages"]).len(), 2);

    let home = Home::new();
    mails.iter().for_each(|mail| _ = home.write(&format!("saved/{}.eml", mail.id), mail.raw()));
    let lines = home.baton(&["triage", "saved", "--offline", "--json"]).ok().json_lines();
    assert_eq!(
        Vec::from_iter(lines.iter().map(|line| &line["body"])),
        ["The sofa is torn.\n\nAnd it squeaks.", "Mine too."]
    );
}

#[test]
fn an_order_shows_its_row_from_a_table_or_a_tool_that_only_reads() {
    let server = ModelServer::scripted([]).route("/order", |request| {
        crate::support::Reply::http(200, json!({"asked": request.query, "parcel": {"carrier": "SF"}}))
    });
    let home = Home::new();
    let api = Api::open(&home, None);
    let order = |id: &str| api.call("insights.order", json!({"order_id": id}));
    api.call(
        "tools.import_table",
        json!({"path": home.write("orders.csv", "Item;Order no\nKettle;A10023\nMug;A10024\n")}),
    );
    let table = json!({"from": "table", "table": "orders", "column": "Order no"});
    api.call("desk.set_lookup", json!({"after": table}));
    assert_eq!([order("a10023"), order("A9")], [json!([[["Item", "Kettle"], ["Order no", "A10023"]]]), json!([])]);

    let tool = |method: &str| {
        let parameters = json!({"type": "object", "properties": {"id": {"type": "string"}}});
        json!({"kind": "http", "method": method, "description": "An order", "url": server.url("/order"), "parameters": parameters})
    };
    api.publish(&json!({"version": 1, "tools": {"look": tool("GET"), "cancel": tool("POST")}, "triage": {"categories": {"other": {}}}}).to_string());
    assert_eq!(api.get("desk.lookup_choices")["tools"], json!(["look"]));
    let choice = |tool: &str| json!({"before": table, "after": {"from": "tool", "tool": tool}});
    assert_eq!(api.refusal("desk.set_lookup", choice("cancel")), "invalid_input");
    api.call("desk.set_lookup", choice("look"));
    assert_eq!(order("A1&x=1"), json!([[["asked", "id=A1%26x%3D1"], ["parcel.carrier", "SF"]]]));
}
