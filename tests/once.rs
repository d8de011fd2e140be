//! An effect happens once, whatever is retried, restored, clicked twice or added again.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Api, Home, ModelServer, Reply, Request, Shop, items, triage_model, wait_until};

const TEAM: &str = "
version: 1
entry: desk
agents:
  desk: {instructions: Desk, tools: [refund, approved_refund, keyed_refund, ask]}
  helper: {instructions: Helper, tools: [refund]}
tools:
  refund: {kind: http, description: Refunds, url: 'BASE/refund', parameters: &any {type: object, properties: {why: {type: string}}}}
  approved_refund: {kind: http, description: Refunds, url: 'BASE/refund', needs_approval: true, parameters: *any}
  keyed_refund: {kind: http, description: Refunds, url: 'BASE/refund', idempotent: true, timeout_s: 0.2, parameters: *any}
  ask: {kind: agent, description: Asks, agent: helper}
";

/// It calls the tool that the message begins with, and fails the first time that the desk has a result.
fn refunding(arguments: fn() -> Value) -> ModelServer {
    let has_failed = AtomicBool::new(false);
    let model = move |request: &Request| {
        let (is_helper, tool) =
            (request.instructions().contains("Helper"), request.last_user_message().split(' ').next());
        match (request.said("tool").is_empty(), tool.unwrap()) {
            (true, "ask") => Reply::tool("ask", json!({"input": "refund"})),
            (true, tool) => Reply::tool(tool, arguments()),
            (false, _) if is_helper || has_failed.swap(true, Ordering::SeqCst) => Reply::text("Refunded."),
            (false, _) => Reply::error(400, "the model is away"),
        }
    };
    ModelServer::answering(model).route("/refund", |_| Reply::http(200, "refund 4711 is made"))
}

fn worded_anew() -> Value {
    json!({"why": fastrand::u64(..).to_string()})
}

fn desk_of(home: &Home, server: &ModelServer) -> Api {
    let api = Api::open(home, Some(server));
    api.publish(&TEAM.replace("BASE", &server.url("")));
    api
}

fn again(api: &Api, chat: &Value, text: &str) -> Value {
    api.say_instead(&chat["chat"]["id"], &chat["exchanges"][0]["id"], text)
}

#[test]
fn a_retry_goes_on_from_the_refund_and_shows_it() {
    for tool in ["refund", "approved_refund", "ask"] {
        let server = refunding(worded_anew);
        let api = desk_of(&Home::new(), &server);
        let mut chat = api.say(&Value::Null, tool);
        if tool == "approved_refund" {
            api.call("runs.resume", json!({"id": chat["exchanges"][0]["run_id"], "approve": true}));
        }
        for _ in 0..2 {
            chat = again(&api, &chat, tool);
            assert_eq!(chat["exchanges"][0]["status"], "completed", "{chat}");
            assert!(chat["exchanges"][0]["lines"].to_string().contains("refund 4711"), "{chat}");
        }
        assert_eq!(server.requests_to("/refund").len(), 1, "{tool}");
        assert_eq!(
            api.call("overview.get", json!({"days": 1}))["total"]["tool_calls"],
            if tool == "ask" { 2 } else { 1 }
        );
    }
}

#[test]
fn an_edited_message_repeats_no_refund_and_hides_none() {
    let server = refunding(|| json!({"why": "late"}));
    let api = desk_of(&Home::new(), &server);
    let chat = again(&api, &api.say(&Value::Null, "refund"), "refund please");
    assert_eq!(server.requests_to("/refund").len(), 1);
    let line = again(&api, &chat, "nothing")["exchanges"][0]["lines"][0].clone();
    assert_eq!([&line["type"], &line["output"]], ["earlier", "refund 4711 is made"]);
}

#[test]
fn a_retry_asks_before_it_repeats_a_call_that_was_cut_short_or_uses_its_first_key() {
    let server = refunding(worded_anew).route("/refund", |_| Reply::hang());
    let api = desk_of(&Home::new(), &server);
    again(&api, &api.say(&Value::Null, "keyed_refund"), "keyed_refund");
    let keys: Vec<_> =
        server.requests_to("/refund").iter().map(|call| call.headers["idempotency-key"].clone()).collect();
    assert!(keys.len() == 2 && keys[0] == keys[1], "{keys:?}");

    let id = api.call("chats.send", json!({"draft": false, "text": "refund"}));
    wait_until("the call", || server.requests_to("/refund").len() == 3);
    let chat = || api.call("chats.get", json!({"id": id}));
    api.call("chats.stop", json!({"id": chat()["exchanges"][0]["id"]}));
    wait_until("the stop", || chat()["exchanges"][0]["status"] == "failed");
    let retried = crate::support::wait_for("a retry", || {
        let input = json!({"chat_id": id, "draft": false, "text": "refund", "replaces": chat()["exchanges"][0]["id"]});
        api.try_call("chats.send", input).ok()
    });
    wait_until("the question", || chat()["exchanges"][0]["pending"][0]["reason"] == "unknown_outcome");
    assert_eq!((retried, server.requests_to("/refund").len()), (id.clone(), 3));
}

#[test]
fn triaging_a_ticket_again_repeats_no_call() {
    let model = |request: &Request| match request.said("tool").is_empty() {
        true => Reply::tool("refund", json!({})),
        false => Reply::text(json!({"reason": "It says so.", "category": "refund"})),
    };
    let server = ModelServer::answering(model).route("/refund", |_| Reply::http(200, "made"));
    let api = Api::open(&Home::new(), Some(&server));
    api.publish(&format!(
        "{{version: 1, agents: {{sorter: {{instructions: Sort, tools: [refund]}}}}, triage: {{classify: sorter, categories: {{refund: {{}}}}}},
          tools: {{refund: {{kind: http, description: Refunds, url: '{}'}}}}}}",
        server.url("/refund")
    ));
    api.paste("I want my money back");
    let asked = server.requests().len();
    api.call("tickets.retry", json!({"ids": [api.tickets()[0]["id"]]}));
    wait_until("triage", || api.get("tickets.counts")["untriaged"] == 0);
    assert_eq!((server.requests().len(), server.requests_to("/refund").len()), (2 * asked, 1));
}

#[test]
fn a_call_approved_after_a_backup_is_not_offered_again_by_a_restore() {
    let (home, server) = (Home::new(), refunding(worded_anew));
    let api = desk_of(&home, &server);
    let approval = json!({"id": api.say(&Value::Null, "approved_refund")["exchanges"][0]["run_id"], "approve": true});
    api.call("upkeep.back_up", json!({"path": home.path("copy.db")}));
    api.call("runs.resume", approval.clone());
    drop(api);
    home.baton(&["restore", "copy.db"]).ok();
    assert_eq!(Api::open(&home, Some(&server)).refusal("runs.resume", approval), "already_decided");
    assert_eq!(server.requests_to("/refund").len(), 1);
}

#[test]
fn a_restore_sends_no_reply_again_and_keeps_those_sent_since() {
    let (shop, api) = Shop::with_desk(None);
    let ids = [1, 2].map(|number| shop.mail_in(&api, &format!("m{number}"), number, None, "Where is my parcel?"));
    let waiting = api.call("outbox.send", json!({"id": ids[0], "text": "It is on its way."}));
    api.call("upkeep.back_up", json!({"path": shop.home.path("copy.db")}));
    shop.send_now(&api, &waiting);
    let later = json!({"id": ids[1], "text": "Yours too."});
    shop.send_now(&api, &api.call("outbox.send", later.clone()));
    drop(api);
    shop.home.baton(&["restore", "copy.db"]).ok();
    shop.home.baton(&["sync", "--offline"]);

    let api = Api::open(&shop.home, None);
    let states: Vec<_> = items(&api.get("outbox.list")).iter().map(|entry| entry["state"].clone()).collect();
    assert_eq!(states, ["uncertain", "sent"]);
    assert_eq!(api.ticket(&ids[1])["messages"][1]["body"]["text"], "Yours too.");
    assert_eq!(api.refusal("outbox.send", later), "repeated_reply");
    assert_eq!(shop.smtp.received().len(), 2);
}

#[test]
fn a_ticket_that_came_and_was_answered_after_a_backup_is_not_answered_again() {
    let (shop, api) = Shop::with_desk(None);
    api.call("upkeep.back_up", json!({"path": shop.home.path("copy.db")}));
    let reply = json!({"id": shop.mail_in(&api, "m1", 1, None, "Where is my parcel?"), "text": "It is on its way."});
    shop.send_now(&api, &api.call("outbox.send", reply.clone()));
    drop(api);
    shop.home.baton(&["restore", "copy.db"]).ok();
    shop.home.baton(&["sync", "--offline"]).ok();

    let api = Api::open(&shop.home, None);
    let found = api.call("tickets.list", json!({"view": {"name": "search", "query": "parcel"}, "limit": 9}));
    assert_eq!((api.tickets().len(), &found[0]["id"]), (1, &reply["id"]));
    assert_eq!(items(&api.ticket(&reply["id"])["messages"]).len(), 2);
    assert_eq!(api.refusal("outbox.send", reply), "repeated_reply");
}

#[test]
fn a_ticket_that_was_answered_and_solved_after_a_backup_stays_in_the_report() {
    let (shop, api) = Shop::with_desk(None);
    api.call("upkeep.back_up", json!({"path": shop.home.path("copy.db")}));
    let id = shop.mail_in(&api, "m1", 1, None, "Where is my parcel?");
    shop.send_now(&api, &api.call("outbox.send", json!({"id": id, "text": "It is on its way."})));
    api.call("tickets.edit", json!({"ids": [id], "change": {"type": "done", "done": true}}));
    let solved_at = api.ticket(&id)["ticket"]["solved_at"].as_i64().unwrap();
    drop(api);
    shop.home.baton(&["restore", "copy.db"]).ok();

    let api = Api::open(&shop.home, None);
    let solved = api.call("tickets.list", json!({"view": {"name": "search", "query": "solver:me"}, "limit": 9}));
    assert_eq!([&solved[0]["id"], &api.ticket(&id)["ticket"]["solved_at"]], [&id, &json!(solved_at)]);
}

#[test]
fn two_windows_send_one_reply_once_until_the_customer_writes_again() {
    let (shop, api) = Shop::with_desk(None);
    let id = shop.mail_in(&api, "m1", 1, None, "Where is my parcel?");
    let reply = json!({"id": id, "text": "It is on its way."});
    let [first, second] = api.twice("outbox.send", reply.clone()).map(Result::unwrap);
    assert_eq!(first, second);
    shop.send_now(&api, &first);
    assert_eq!(api.refusal("outbox.send", reply.clone()), "repeated_reply");
    shop.mail_in(&api, "m2", 1, Some("m1"), "And now?");
    assert_ne!(api.call("outbox.send", reply), first);
}

#[test]
fn a_double_click_makes_one_note_one_dataset_and_one_article() {
    let api = Api::open(&Home::new(), None);
    api.paste("My parcel is late");
    let id = api.tickets()[0]["id"].clone();
    for (call, input) in [
        ("tickets.note", json!({"id": id, "text": "Call them"})),
        ("datasets.create", json!({"name": "Corrections", "target": {"kind": "triage"}})),
        ("knowledge.save", json!({"title": "Late", "text": "Wait a day."})),
    ] {
        let [first, second] = api.twice(call, input);
        assert_eq!(first.unwrap(), second.unwrap(), "{call}");
    }
    let made = [api.ticket(&id)["history"].clone(), api.get("datasets.list"), api.get("knowledge.list")];
    assert_eq!(made.map(|list| items(&list).len()), [1; 3]);
}

#[test]
fn a_mailbox_that_is_added_again_doubles_nothing_and_brings_back_nobody() {
    let (shop, api) = Shop::with_desk(None);
    let id = shop.mail_in(&api, "m1", 1, None, "Where is my parcel?");
    shop.mail_in(&api, "m2", 2, None, "Forget me.");
    shop.send_now(&api, &api.call("outbox.send", json!({"id": id, "text": "It is on its way."})));
    api.call("upkeep.forget", json!({"customer": "customer2@example.com", "rehearse": false}));
    let mut source = shop.source();
    source["name"] = json!("again");
    assert_eq!(api.refusal("sources.save", source.clone()), "same_mailbox");

    // The second time under another login, as with an alias.
    for (round, login) in ["help@shop.example", "desk@shop.example"].into_iter().enumerate() {
        api.call("sources.delete", json!({"id": api.get("sources.list")[0]["id"]}));
        source["config"]["login"] = json!(login);
        api.call("sources.save", source.clone());
        shop.mail_in(&api, &format!("r{round}"), 1, Some("m1"), &format!("Any news {round}?"));
        assert_eq!((api.tickets().len(), items(&api.get("outbox.list")).len()), (1, 1), "{login}");
        let ticket = api.ticket(&id);
        assert_eq!(items(&ticket["messages"]).len(), 3 + round);
        assert_eq!(ticket["reply_route"]["to"], "customer1@example.com");
    }
}

#[test]
fn many_calls_at_once_do_not_pass_the_budget() {
    let server =
        ModelServer::answering(|request| triage_model(request).usage(20_000, 0).after(Duration::from_millis(50)));
    for (spent_before, budget) in [(0, 0.07), (15, 0.34)] {
        let api = Api::open(&Home::new(), Some(&server));
        let prices = json!({ModelServer::MODEL: {"input": 1, "output": 1}});
        api.publish("{version: 1, agents: {sorter: {instructions: Sort}}, triage: {classify: sorter, categories: {refund: {}}}}");
        let tickets =
            |count: usize, word: &str| (0..count).map(|number| format!("{word} {number}\n")).collect::<String>();
        api.call("providers.set_policy", json!({"prices": prices}));
        if spent_before > 0 {
            api.paste(&tickets(spent_before, "Earlier"));
        }
        api.call("providers.set_policy", json!({"prices": prices, "monthly_budget": budget}));
        api.paste(&tickets(40, "Later"));
        let spent = api.get("providers.get")["spent_this_month"].as_f64().unwrap();
        assert!(spent <= budget + 1e-9 && spent > budget - 0.02, "{spent} of {budget}");
    }
}
