//! The summary of a long chat.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Value, json};

use crate::support::{Api, Home, ModelServer, Reply, Request, items};

fn is_for_a_summary(request: &Request) -> bool {
    request.instructions().contains("You keep the notes")
}

#[test]
fn old_turns_are_summarised_by_the_chats_model_once_each_and_by_code_when_it_fails() {
    let fails = Arc::new(AtomicBool::new(false));
    let is_failing = fails.clone();
    let server = ModelServer::answering(move |request| match is_for_a_summary(request) {
        true if is_failing.load(Ordering::Relaxed) => Reply::error(401, "no key"),
        true => Reply::text(format!("NOTES({})", request.last_user_message().matches("NOTES").count() + 1)),
        false if request.last_user_message() == "Turn 1" && request.said("tool").is_empty() => {
            Reply::tool("look", json!({}))
        }
        false => Reply::text("Noted."),
    });
    let api = Api::open(&Home::new(), Some(&server));
    let tools = json!({"look": {"kind": "script", "code": "return {source: 'ledger/7'};"}});
    let clerk = json!({"model": "own", "tools": ["look"], "input_guardrails": ["no_secret"]});
    let guardrails = json!({"no_secret": {"kind": "pattern", "deny": "SECRET"}});
    api.publish(
        &json!({"version": 1, "entry": "a", "agents": {"a": clerk}, "tools": tools, "guardrails": guardrails})
            .to_string(),
    );
    let chat = api.say(&Value::Null, "SECRET")["chat"]["id"].clone();
    let summaries = || Vec::from_iter(server.requests().into_iter().filter(is_for_a_summary));
    let sent = || server.requests().last().unwrap().said("user").iter().map(ToString::to_string).collect::<Vec<_>>();
    (1..=11).for_each(|turn| drop(api.say(&chat, &format!("Turn {turn}"))));
    assert_eq!(summaries().len(), 0);

    api.say(&chat, "Turn 12");
    assert_eq!(summaries()[0].body["model"], "own");
    assert!(summaries()[0].last_user_message().starts_with("User: Turn 1\n\nCall: look({})"));
    let heading = "[Summary of the earlier part of this conversation]";
    assert_eq!(
        sent()[..2],
        [format!("{heading}\nNOTES(1)\n- Called: look({{}}) | Sources: ledger/7"), "Turn 2".into()]
    );

    let last = items(&api.say(&chat, "Turn 13")["exchanges"]).pop().unwrap();
    api.say_instead(&chat, &last["id"], "Turn 13, again");
    assert_eq!(summaries().len(), 2);
    assert!(summaries()[1].last_user_message().ends_with("User: Turn 2\n\nAssistant: Noted."));
    assert!(sent()[0].contains("NOTES(2)") && sent().len() == 12);

    fails.store(true, Ordering::Relaxed);
    assert_eq!(items(&api.say(&chat, "Turn 14")["exchanges"]).pop().unwrap()["status"], "completed");
    assert!(sent()[0].contains("The user wrote: Turn 3"));
    assert!(server.requests().iter().all(|request| !request.body.to_string().contains("SECRET")));

    api.call("chats.delete", json!({"id": chat}));
    assert_eq!(api.call("runs.list", json!({"limit": 100})), json!([]));
}
