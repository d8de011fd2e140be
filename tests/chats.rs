//! What a chat sends to the model, and what deleting it erases.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Api, Home, ModelServer, Reply, items};

const TEAM: &str = "{version: 1, entry: desk, agents: {desk: {instructions: Desk}}}";

#[test]
fn two_processes_in_one_chat_take_turns() {
    let server = ModelServer::answering(|request| {
        Reply::text(format!("Re {}", request.last_user_message())).after(Duration::from_millis(300))
    });
    let home = Home::new().with_model(&server);
    home.write("team.yaml", TEAM);
    for mut process in ["A", "B"].map(|text| home.spawn(&["run", "--team", "team.yaml", "--session", "one", text])) {
        assert_eq!(process.wait(), Some(0));
    }
    let [first, second] = &server.requests()[..] else { panic!("two requests were due") };
    assert_eq!(second.said("assistant"), [format!("Re {}", first.last_user_message())]);
}

#[test]
fn ten_exchanges_go_whole_and_older_ones_as_a_summary() {
    let server = ModelServer::answering(|request| {
        Reply::text(format!("Re {}", request.last_user_message().chars().take(12).collect::<String>()))
    });
    let api = Api::open(&Home::new(), Some(&server));
    api.publish(TEAM);
    (1..=14).fold(Value::Null, |chat, number| api.say(&chat, &format!("Message {number}."))["chat"]["id"].clone());
    let last = server.requests().pop().unwrap();
    assert_eq!(last.said("assistant"), (4..=13).map(|number| format!("Re Message {number}.")).collect::<Vec<_>>());
    assert!(last.said("user")[0].starts_with("[Summary of the earlier part of this conversation]\nRe [Summary"));
    let summarised =
        server.requests().into_iter().filter(|request| request.last_user_message().contains("User: Message"));
    assert_eq!(summarised.count(), 3);
}

#[test]
fn a_deleted_chat_takes_its_traces_along() {
    let server = ModelServer::scripted([Reply::text("Noted."), Reply::text("Noted again.")]);
    let home = Home::new();
    let api = Api::open(&home, Some(&server));
    api.publish(TEAM);
    let chat = api.say(&Value::Null, "关于退款的问题");
    let id = &chat["chat"]["id"];
    assert_eq!(items(&api.call("chats.list", json!({"search": "退款"}))).len(), 1);
    api.call(
        "chats.send",
        json!({"chat_id": id, "draft": false, "text": "Edited", "replaces": chat["exchanges"][0]["id"]}),
    );
    crate::support::wait_until("the second answer", || {
        api.call("chats.get", json!({"id": id}))["exchanges"][0]["status"] == "completed"
    });
    assert_eq!(server.requests()[1].said("user"), ["Edited"]);
    api.call("chats.export", json!({"id": id, "path": home.path("chat.md")}));
    assert!(home.read("chat.md").contains("Noted again."));
    api.call("chats.delete", json!({"id": id}));
    assert_eq!(api.call("runs.list", json!({})), json!([]));
}

#[test]
fn a_stream_gives_the_same_text_however_it_is_cut_and_framed() {
    // The message is the seed, and the reply is that message in random pieces.
    let server = ModelServer::answering(|request| {
        let mut rest: Vec<char> = request.last_user_message().chars().collect();
        let mut random = fastrand::Rng::with_seed(rest.iter().map(|letter| u64::from(*letter)).sum());
        let (end, space) = (random.choice(["\n", "\r\n"]).unwrap(), random.choice(["", " "]).unwrap());
        let event =
            |choice: Value| format!(": keep-alive{end}{end}data:{space}{}{end}{end}", json!({"choices": [choice]}));
        let mut body = String::new();
        while !rest.is_empty() {
            body += &event(
                json!({"index": 0, "delta": {"content": String::from_iter(rest.drain(..random.usize(..=rest.len())))}}),
            );
        }
        body += &event(json!({"index": 0, "delta": {}, "finish_reason": "stop"}));
        Reply::http(200, format!("{body}data: [DONE]{end}{end}")).header("content-type", "text/event-stream")
    });
    let api = Api::open(&Home::new(), Some(&server));
    api.publish(TEAM);
    let (pieces, mut random) =
        (["退款", "\n\n", "data: ", "[DONE]", "\"", "\\", "👍", "<", " "], fastrand::Rng::with_seed(4));
    for _ in 0..30 {
        let text = format!("A{}Z", String::from_iter((0..12).map(|_| random.choice(pieces).unwrap())));
        assert_eq!(api.say(&Value::Null, &text)["exchanges"][0]["lines"][0]["text"], text);
    }
}
