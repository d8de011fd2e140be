//! The draft, versions and templates.

use serde_json::{Value, json};

use crate::support::{Api, Home, ModelServer, Reply, items, wait_until};

fn team(instructions: &str) -> String {
    format!("version: 1\nentry: desk\nagents:\n  desk:\n    instructions: {instructions}\n")
}

#[test]
fn running_work_stays_on_its_version_and_a_rollback_is_a_new_one() {
    let server = ModelServer::answering(|request| Reply::text(request.instructions()));
    let api = Api::open(&Home::new(), Some(&server));
    let old = api.publish(&team("Old"));
    let chat = api.say(&Value::Null, "One")["chat"]["id"].clone();
    let new = api.publish(&team("New"));
    api.say(&chat, "Two");
    let restored = api.call("teams.roll_back", json!({"number": old}));
    let exchanges = items(&api.say(&chat, "Three")["exchanges"]);
    let said: Vec<_> =
        exchanges.iter().map(|exchange| json!([exchange["version"], exchange["lines"][0]["text"]])).collect();
    assert_eq!(said, [json!([old, "Old"]), json!([new, "New"]), json!([restored, "Old"])]);
}

#[test]
fn a_faulty_draft_is_kept_located_and_not_published() {
    let api = Api::open(&Home::new(), None);
    let draft = api.save_draft(&format!("{}    tools: [missing]\n  alone: {{}}\n", team("Help")));
    assert_eq!(json!([draft["problems"][0]["kind"], draft["problems"][0]["line"]]), json!(["unknown_tool", 6]));
    assert!(
        api.try_call("teams.publish", json!({"note": "", "revision": draft["revision"]}))
            .unwrap_err()
            .contains("missing")
    );
    assert_eq!(api.save_draft(&format!("{}  alone: {{}}\n", team("Help")))["warnings"][0]["kind"], "unreachable");
    assert_eq!(api.refusal("teams.save", json!({"content": {"yaml": ""}, "revision": draft["revision"]})), "stale");
}

#[test]
fn any_text_survives_the_forms_and_the_team_file() {
    let api = Api::open(&Home::new(), None);
    let pieces =
        ["no", "1.0", ": ", " #", "\n", "  ", "\t", "- ", "\"", "'", "\\", "退款", "null", "*a", "|", "---", "~", "\r"];
    let (mut random, mut draft) = (fastrand::Rng::with_seed(1), api.save_draft(&team("Help")));
    for _ in 0..200 {
        let text: String = (0..random.usize(1..6)).map(|_| random.choice(pieces).unwrap()).collect();
        draft["team"]["agents"]["desk"]["instructions"] = json!(text);
        let saved = api.call("teams.save", json!({"content": {"team": draft["team"]}, "revision": draft["revision"]}));
        draft = api.save_draft(saved["yaml"].as_str().unwrap());
        assert_eq!(draft["team"]["agents"]["desk"]["instructions"], text);
    }
}

#[test]
fn a_first_edit_in_a_form_changes_only_its_own_line_of_the_default_team() {
    for language in ["en", "zh-CN"] {
        let api = Api::open(&Home::new(), None);
        api.call("session.set_language", json!({"language": language}));
        let mut draft = api.call("teams.draft", Value::Null);
        draft["team"]["agents"]["drafter"]["name"] = json!("Writer");
        let saved = api.call("teams.save", json!({"content": {"team": draft["team"]}, "revision": draft["revision"]}));
        let lines = |draft: &Value| Vec::from_iter(draft["yaml"].as_str().unwrap().lines().map(str::to_owned));
        let changed = lines(&saved).into_iter().zip(lines(&draft)).filter(|(after, before)| after != before);
        assert_eq!(Vec::from_iter(changed.map(|(after, _)| after)), ["    name: Writer"]);
    }
}

#[test]
fn every_template_is_faultless_and_the_stock_check_demands_real_evidence() {
    let answer = |source| Reply::text(json!({"answer": "Yes", "in_stock": true, "source": source}));
    let server = ModelServer::scripted([
        Reply::tool("check_stock", json!({"product": "Kettle"})),
        answer("my memory"),
        answer("stock-list/kettle"),
    ]);
    let api = Api::open(&Home::new(), Some(&server));
    for template in ["triage", "front_desk", "weather", "knowledge_assistant", "stock_check"] {
        api.save_draft(&team("Help"));
        assert_eq!(
            api.call("teams.apply_template", json!({"template": template}))["problems"],
            json!([]),
            "{template}"
        );
    }
    let chat = api.call("chats.send", json!({"draft": true, "text": "Any kettles?"}));
    wait_until("the answer", || api.call("chats.get", json!({"id": chat}))["exchanges"][0]["status"] == "completed");
    assert!(server.requests()[1].said("tool")[0].contains("14"));
}
