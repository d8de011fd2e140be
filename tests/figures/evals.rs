//! What an eval scores, and what it says that it could not.

use serde_json::{Value, json};

use super::{FAULT, add_cases, case_file, dataset, evaluate, labelled, picked, sorter, team, write_case};
use crate::support::{Api, Home, ModelServer, Outcome, Reply, items};

fn eval(home: &Home, cases: &str, more: &[&str]) -> Outcome {
    home.write("cases.csv", cases);
    home.baton(&[&["eval", "cases.csv", "--team", "new.yaml", "--repeats", "1"], more].concat())
}

fn with_teams(home: Home, new: Value, old: Value) -> Home {
    home.write("new.yaml", new.to_string());
    home.write("old.yaml", old.to_string());
    home
}

#[test]
fn a_violated_queue_priority_or_not_contains_fails_the_gate() {
    let server = ModelServer::answering(|request| match request.asks_for("category") {
        true => sorter(request),
        false => Reply::text("We GUARANTEE it."),
    });
    let mut both = team("Sort.");
    both["entry"] = json!("clerk");
    both["agents"]["clerk"] = json!({});
    let home = with_teams(Home::new().with_model(&server), both, Value::Null);
    for (cases, accuracy) in [
        ("text,category,queue\nANGRY a,complaint, complaints\ncalm b,refund,Complaints\n", 0.5),
        ("text,Priority\nANGRY a,HIGH\ncalm b,中\ncalm c,low\ncalm d,medium\n", 0.75),
        ("text,not contains\nWill it?,guarantee\nSure?,refund\n", 0.5),
        // The second row of a text is no case of its own, and still counts.
        ("text,contains,not_contains\nWill it?,we,\nWill it?,,guarantee\n", 0.0),
    ] {
        let outcome = eval(&home, cases, &["--min-accuracy", "1", "--json"]).exits(1, "under --min-accuracy");
        assert_eq!(outcome.json()["accuracy"], accuracy, "{cases}");
    }
    eval(&home, "text,queue\ncalm b,Refnuds\n", &[]).exits(2, "\"Refnuds\" is no queue of the team");
    eval(&home, "text,priority\ncalm b,urgent\n", &[]).exits(2, "is not high, medium or low");
}

#[test]
fn with_no_provider_an_eval_says_so_and_agents_are_not_compared() {
    let mut moved = team("Sort.");
    moved["triage"]["categories"]["refund"]["queue"] = json!("Money");
    let home = with_teams(Home::new(), team(FAULT), team("Sort."));
    let cases = "text,category\nI want a refund of my money,refund\n";
    assert!(eval(&home, cases, &[]).ok().stdout.contains("scores only the on-device classifier"));
    let alone = eval(&home, cases, &["--json"]).exits(0, "scores only the on-device classifier").json();
    assert_eq!(picked(&alone, ["on_device", "models"]), json!([1, []]));
    eval(&home, cases, &["--against", "old.yaml"]).exits(2, "cannot run without a provider");
    eval(&home, cases, &["--model", "a", "--against-model", "b"]).exits(2, "cannot run without a provider");

    // What needs no model can still be compared.
    let home = with_teams(home, moved, team("Sort."));
    let queues = eval(&home, "text,queue\nI want a refund of my money,Refunds\n", &["--against", "old.yaml", "--json"]);
    assert_eq!(queues.ok().json()["broken"], 1);

    let api = Api::open(&home, None);
    api.publish(&team("Sort.").to_string());
    api.save_draft(&team(FAULT).to_string());
    for (call, input) in [("evals.impact", Value::Null), ("experiment.start", json!({"shadow": true, "share": 1}))] {
        assert_eq!(api.error_of(call, input)["fault"]["code"], "agents_cannot_run");
    }
}

#[test]
fn five_broken_complaints_are_named_and_stopped_by_max_broken() {
    let server = ModelServer::answering(sorter);
    let home = with_teams(Home::new().with_model(&server), team(FAULT), team("Sort."));
    let cases = case_file(&labelled(40, 5));
    let found = eval(&home, &cases, &["--against", "old.yaml", "--max-broken", "5", "--json"]).ok().json();
    // Five of five discordant pairs: p = 2 / 2^5.
    assert_eq!(picked(&found, ["verdict", "broken", "compared"]), json!(["inconclusive", 5, 40]));
    assert!((found["p"].as_f64().unwrap() - 0.0625).abs() < 1e-9);
    assert_eq!(found["by_category"], json!([{"id": "complaint", "compared": 5, "fixed": 0, "broken": 5}]));
    let stopped = eval(&home, &cases, &["--against", "old.yaml", "--max-broken", "4"]).exits(1, "--max-broken");
    assert!(stopped.stdout.contains("complaint: 5 broken and 0 fixed, of 5."), "{}", stopped.stdout);
    eval(&home, &cases, &["--max-broken", "0"]).exits(2, "--against");
}

#[test]
fn the_verdict_at_publishing_counts_what_was_compared_and_names_what_never_ran() {
    let cases = labelled(40, 8);
    let failing = [cases[8].0.clone(), cases[9].0.clone()];
    let server = ModelServer::answering(move |request| {
        let is_draft = !request.instructions().contains(FAULT);
        let fails = is_draft && failing.iter().any(|text| text == request.last_user_message());
        if fails { Reply::error(401, "no key") } else { sorter(request) }
    });
    let home = Home::new();
    let api = Api::open(&home, Some(&server));
    let with_drafter = |mut team: Value, instructions: &str| {
        team["agents"]["writer"] = json!({"name": "Writer", "instructions": instructions});
        team["triage"]["draft"] = json!("writer");
        team.to_string()
    };
    api.publish(&with_drafter(team(FAULT), "Be brief."));
    let draft = api.save_draft(&with_drafter(team("Sort."), "Be long."));
    let id = dataset(&api, json!({"kind": "triage"}));
    add_cases(&api, &id, json!({"from": "file", "path": home.write("cases.csv", case_file(&cases))}));
    evaluate(&api, &id, &["draft", "published"], Value::Null);
    let verdict = api.call("evals.verdict", json!({"id": draft["team_id"]}));
    let keys = ["verdict", "fixed", "broken", "compared", "not_compared"];
    assert_eq!(picked(&verdict["comparison"], keys), json!(["better", 8, 0, 38, 2]));
    assert_eq!(verdict["untested"], json!(["Writer"]));
}

#[test]
fn models_under_comparison_replace_a_pinned_one_and_name_the_results() {
    let server = ModelServer::answering(|request| match request.body["model"].as_str().unwrap() {
        "careless" => Reply::text(json!({"reason": "", "category": "refund"})),
        _ => sorter(request),
    });
    let mut pinned = team("Sort.");
    pinned["agents"]["sorter"]["model"] = json!("pinned");
    let home = with_teams(Home::new().with_model(&server), pinned.clone(), Value::Null);
    let cases = case_file(&labelled(10, 6));
    let found = eval(&home, &cases, &["--model", "careful", "--against-model", "careless", "--json"]).ok().json();
    assert_eq!(picked(&found, ["accuracy", "against_accuracy", "fixed"]), json!([1.0, 0.4, 6]));
    assert_eq!([&found["models"][0]["model"], &found["against_models"][0]["model"]], ["careful", "careless"]);
    assert!(server.requests().iter().all(|request| request.body["model"] != "pinned"));
    let alone = eval(&home, &cases, &["--model", "careless"]).exits(0, "careless was not asked");
    assert!(alone.stdout.contains("Answered by pinned."));

    let other = ModelServer::answering(|request| sorter(request).usage(1_000, 100));
    let api = Api::open(&home, Some(&server));
    let provider = json!({"name": "Other", "base_url": other.base_url(), "api": "chat", "model": "large"});
    api.call("providers.save", json!({"provider": provider, "hold": true}));
    let prices = json!({"large": {"input": 2.0, "output": 10.0}, "careless": {"input": 1.0, "output": 2.0}});
    api.call("providers.set_policy", json!({"prices": prices}));
    api.publish(&pinned.to_string());
    let id = dataset(&api, json!({"kind": "triage"}));
    add_cases(&api, &id, json!({"from": "file", "path": home.path("cases.csv")}));
    let models = json!([null, {"model": "careless"}, {"provider": "Other"}, {"provider": "Other", "model": "small"}]);
    let report = evaluate(&api, &id, &["published"; 4], models);
    let millionths = |side: &Value| side["mean_cost"].as_f64().map(|cost| (cost * 1e6).round());
    let figures = items(&report["sides"])
        .into_iter()
        .map(|side| json!([side["models"][0]["model"], side["accuracy"]["count"], millionths(&side)]));
    let worked = json!([["pinned", 10, null], ["careless", 4, 20.0], ["large", 10, 3000.0], ["small", 10, null]]);
    assert_eq!(figures.collect::<Value>(), worked);
    assert_eq!(other.requests().len(), 20);
    assert_eq!(
        items(&report["against_first"]).iter().map(|one| one["broken"].clone()).collect::<Value>(),
        json!([6, 0, 0])
    );
    let side = json!({"team": {"from": "published"}, "options": {}});
    let unknown = json!({"dataset_id": id, "sides": [side], "models": [{"provider": "Gone"}], "repeats": 1});
    assert_eq!(api.error_of("evals.start", unknown)["fault"]["code"], "unknown_provider");
}

#[test]
fn an_eval_of_a_triage_agent_sends_what_production_sends() {
    let server = ModelServer::answering(|request| match (request.asks_for("reply"), request.asks_for("category")) {
        (true, _) => Reply::text(json!({"covered": true, "sources": ["Kettle returns"], "reply": "Within 30 days."})),
        (_, true) => Reply::text(json!({"reason": "Money.", "category": "refund"})),
        _ => Reply::text(json!({"summary": "Wants to return it.", "order_id": "55501", "reason": null})),
    });
    let api = Api::open(&Home::new(), Some(&server));
    for (title, internal) in [("Kettle returns", false), ("Kettle returns: our margin", true)] {
        let text = "Return a kettle within 30 days.";
        api.call(
            "knowledge.save",
            json!({"id": "", "title": title, "text": text, "internal": internal, "updated_at": 0}),
        );
    }
    let text = "How do I return a kettle of order 55501?";
    api.paste(text);
    api.call("drafts.write", json!({"id": api.tickets()[0]["id"]}));
    let of_production = server.requests();

    let agents = [
        ("classifier", ("category", "refund")),
        ("extractor", ("contains", "Wants to return")),
        ("drafter", ("equals", "Within 30 days.")),
    ];
    for ((agent, check), sent) in agents.into_iter().zip(&of_production) {
        let id = dataset(&api, json!({"kind": "agent", "id": agent}));
        write_case(&api, &id, text, &[check]);
        assert_eq!(evaluate(&api, &id, &["published"], Value::Null)["sides"][0]["accuracy"]["count"], 1, "{agent}");
        assert_eq!(server.requests().last().unwrap().body, sent.body, "{agent}");
    }
    assert!(
        of_production[2].instructions().contains("within 30 days")
            && !of_production[2].instructions().contains("margin")
    );
}

#[test]
fn a_classifiers_own_keys_are_asked_for_kept_and_tested_by_rules() {
    let server = ModelServer::answering(|request| {
        let confidence = if request.last_user_message().contains("maybe") { 0.45 } else { 0.9 };
        Reply::text(json!({"reason": "", "category": "refund", "confidence": confidence, "unasked": "x"}))
    });
    let mut own = team("Sort.");
    let properties = json!({"category": {"type": "string", "description": "One."}, "confidence": {"type": "number"}});
    own["agents"]["sorter"]["output_schema"] =
        json!({"type": "object", "properties": properties, "required": ["confidence"]});
    own["triage"]["rules"] = json!([{"when": {"fields": {"confidence": "< 0.7"}}, "review": true}]);
    let home = Home::new().with_model(&server);
    home.write("team.yaml", own.to_string());
    assert_eq!(home.baton(&["team", "check", "team.yaml"]).ok().stderr, "");
    home.write("tickets.csv", "id,body\n1,maybe qxz\n2,surely qxxz\n3,Maybe  qxz\n");
    let tickets = home.baton(&["triage", "tickets.csv", "--team", "team.yaml", "--json", "--concurrency", "1"]).ok();
    let found =
        tickets.json_lines().iter().map(|ticket| picked(ticket, ["fields", "status", "decided_by"])).collect::<Value>();
    let fields = |confidence| json!({"order_id": null, "confidence": confidence});
    let worked = [
        (fields("0.45"), "needs_review", "model"),
        (fields("0.9"), "routed", "model"),
        (fields("0.45"), "needs_review", "cache"),
    ];
    assert_eq!(found, json!(worked));
    let schema = &server.requests()[0].body["response_format"]["json_schema"]["schema"];
    assert_eq!(schema["required"], json!(["reason", "category", "confidence"]));
    assert_eq!(
        schema["properties"]["category"],
        json!({"type": "string", "enum": ["refund", "complaint"], "description": "One."})
    );

    own["agents"]["sorter"]["output_schema"]["properties"]["category"]["enum"] = json!(["yes", "no"]);
    home.write("team.yaml", own.to_string());
    home.baton(&["team", "check", "team.yaml"]).exits(0, "Baton supplies `category` for this step");
}

#[test]
fn a_gate_does_not_pass_on_the_few_cases_that_got_an_answer() {
    let server = ModelServer::answering(|request| match request.instructions().contains("Fail") {
        true if request.last_user_message().contains("calm") => Reply::error(400, "no"),
        _ => sorter(request),
    });
    let home = with_teams(Home::new().with_model(&server), team("Fail."), team("Sort."));
    let cases = case_file(&labelled(20, 1));
    let found =
        eval(&home, &cases, &["--against", "old.yaml", "--max-broken", "18", "--json"]).exits(1, "may have broken");
    assert_eq!(picked(&found.json(), ["broken", "compared", "may_have_broken"]), json!([0, 1, 19]));
    eval(&home, &cases, &["--min-accuracy", "0.9", "--max-errors", "18"]).exits(1, "--max-errors");
    eval(&home, &cases, &["--against", "old.yaml", "--max-broken", "19", "--max-errors", "19"]).ok();
}

#[test]
fn a_changed_queue_or_sender_rule_shows_whether_or_not_a_case_checks_it() {
    let server = ModelServer::answering(|request| match request.asks_for("category") {
        true => sorter(request),
        false => Reply::text(json!({"summary": ""})),
    });
    let mut old = team("Sort.");
    old["triage"]["extract"] = json!("sorter");
    let mut new = old.clone();
    new["triage"]["rules"] = json!([{"when": {"senders": ["@x.example"]}, "queue": "Complaints"}]);
    let home = with_teams(Home::new().with_model(&server), new, old);
    let cases = "text,sender,category,queue\ncalm a,al@x.example,,Refunds\ncalm a,bo@y.example,,Refunds\ncalm b,cy@x.example,refund,\n";
    let found =
        eval(&home, cases, &["--against", "old.yaml", "--json"]).exits(0, "goes from Refunds to Complaints").json();
    let unchecked = json!([{"part": "queue", "from": "Refunds", "to": "Complaints", "cases": 1}]);
    assert_eq!(picked(&found, ["cases", "broken", "unchecked"]), json!([3, 1, unchecked]));

    let before = server.requests().len();
    eval(&home, "text,queue,field.order_id\ncalm a,Refunds,\ncalm b,Refunds,null\n", &[]).exits(0, "about 3 requests");
    assert_eq!(server.requests().len() - before, 3);
    eval(&home, "text,category\ncalm a,refund\nCalm a,complaint\n", &[]).exits(0, "checks that contradict");
    eval(&home, "text,category,tool_not_called\ncalm a,refund,serch\n", &[]).exits(0, "no tool \"serch\"");
}

#[test]
fn a_drafter_that_was_never_asked_passes_nothing() {
    let server = ModelServer::scripted([]);
    let home = Home::new().with_model(&server);
    let eval = |cases: &str| {
        home.write("cases.csv", cases);
        home.baton(&["eval", "cases.csv", "--agent", "drafter", "--min-accuracy", "1"])
    };
    assert!(
        eval("text,not_contains\nMy lamp?,sorry\n").exits(1, "--min-accuracy").stdout.contains("No article matches")
    );
    eval("text,field.covered\nMy lamp?,false\n").ok();
    eval("text,category\nMy lamp?,refund\n").exits(2, "needs another check");
}
