//! Variables, typed fields, handoff input, limits on tools, the cache's terms, and the file's own spelling.

use serde_json::{Value, json};

use crate::support::{Api, Home, ModelServer, Reply, items, triage_model};

fn run(server: &ModelServer, home: &Home, team: Value) -> Value {
    home.write("team.yaml", team.to_string());
    home.clone().with_model(server).baton(&["run", "--team", "team.yaml", "--json", "My card is 4111"]).ok().json()
}

#[test]
fn a_handoffs_input_is_checked_and_is_all_that_crosses() {
    let server = ModelServer::scripted([
        Reply::tool("transfer_to_billing", json!({"amount": "much"})),
        Reply::tool("transfer_to_billing", json!({"amount": 12})),
        Reply::text("Refunded."),
    ]);
    let input = json!({"type": "object", "properties": {"amount": {"type": "number"}}, "required": ["amount"]});
    let desk = json!({"instructions": "{{ vars.shop }}: {{ vars.tone }}", "handoffs": [{"to": "billing", "history": "none", "input": input}]});
    let vars = json!({"shop": "Example Shop", "tone": "Be {{ brief }}."});
    let mut team = json!({"version": 1, "entry": "desk", "vars": vars, "agents": {"desk": desk, "billing": {}}});
    let home = Home::new();
    assert_eq!(run(&server, &home, team.clone())["last_agent"], "billing");
    let requests = server.requests();
    assert_eq!(requests[0].instructions(), "Example Shop: Be {{ brief }}.");
    assert_eq!(requests[0].body["tools"][0]["function"]["parameters"]["required"], json!(["amount"]));
    assert!(requests[1].said("tool")[0].contains("arguments are wrong"));
    assert_eq!(requests[2].body["messages"], json!([{"role": "user", "content": r#"{"amount":12}"#}]));

    team["vars"] = json!({"shop": "Example Shop"});
    home.write("team.yaml", team.to_string());
    home.baton(&["team", "check", "team.yaml"]).exits(2, "vars.tone");
}

#[test]
fn a_tool_runs_at_most_max_calls_times_and_a_search_keeps_only_its_least_score() {
    let search = |tool, query: &str| (tool, json!({"query": query}));
    let server = ModelServer::scripted([
        Reply::tools(&[("strict", json!({})), search("strict", "kettle lid"), search("loose", "kettle lid")]),
        Reply::tools(&[search("strict", "lamp"), search("strict", "kettle")]),
        Reply::text("Done."),
    ]);
    let home = Home::new();
    for (name, text) in [
        ("lid", "The kettle lid opens. A kettle lid can be replaced."),
        ("descale", "Descale a kettle monthly."),
        ("lamp", "A lamp takes one bulb."),
    ] {
        home.baton(&["kb", "add", home.write(&format!("{name}.md"), text).to_str().unwrap()]).ok();
    }
    let tools =
        json!({"strict": {"kind": "knowledge", "min_score": 0.3, "max_calls": 2}, "loose": {"kind": "knowledge"}});
    run(
        &server,
        &home,
        json!({"version": 1, "entry": "a", "agents": {"a": {"tools": ["strict", "loose"]}}, "tools": tools}),
    );
    let last = server.requests().pop().unwrap();
    let sources = |result: &&str| match serde_json::from_str::<Value>(result) {
        Ok(hits) => items(&hits).iter().map(|hit| hit["source"].clone()).collect(),
        Err(_) => json!(if result.contains("as often as it may be") { "refused" } else { "wrong" }),
    };
    // The call with wrong arguments does not count.
    let worked = json!(["wrong", ["lid"], ["lid", "descale"], ["lamp"], "refused"]);
    assert_eq!(last.said("tool").iter().map(sources).collect::<Value>(), worked);
}

#[test]
fn a_typed_field_is_described_to_the_extractor_and_printed_as_text() {
    let server = ModelServer::scripted([
        Reply::text(json!({"reason": "", "category": "refund"})),
        Reply::text(json!({"summary": "", "amount": "a lot", "size": "42", "boxed": true})),
        Reply::text(json!({"summary": "", "amount": 120.5, "size": "42", "boxed": true})),
    ]);
    let fields = json!({"amount": {"type": "number", "description": "The sum."}, "size": {"enum": ["S", 42]}, "boxed": {"type": "boolean"}});
    let rules = json!([{"when": {"fields": {"amount": ">=100"}}, "priority": "high"}]);
    let categories = json!({"refund": {"fields": ["amount", "size", "boxed"]}});
    let triage = json!({"categories": categories, "fields": fields, "classify": "a", "extract": "a", "rules": rules});
    let mut team = json!({"version": 1, "agents": {"a": {}}, "triage": triage});
    let home = Home::new().with_model(&server);
    home.write("team.yaml", team.to_string());
    home.write("tickets.csv", "id,body\n1,qxz\n");
    let ticket = home.baton(&["triage", "tickets.csv", "--team", "team.yaml", "--json"]).ok().json();
    assert_eq!(ticket["fields"], json!({"order_id": null, "amount": "120.5", "size": "42", "boxed": "true"}));
    assert_eq!(ticket["priority"], "high");
    let offered = &server.requests()[1].body["response_format"]["json_schema"]["schema"]["properties"];
    assert_eq!(offered["amount"], json!({"type": ["number", "null"], "description": "The sum."}));
    assert_eq!(offered["size"]["enum"], json!(["S", "42", null]));

    team["triage"]["fields"]["amount"]["enum"] = json!(["much"]);
    home.write("team.yaml", team.to_string());
    home.baton(&["team", "check", "team.yaml"]).exits(2, "triage.fields.amount.enum");
}

#[test]
fn the_cache_lasts_as_long_as_the_workspace_says() {
    let server = ModelServer::answering(triage_model);
    let api = Api::open(&Home::new(), Some(&server));
    // Each is a ticket of its own, with the same text but for its punctuation.
    let requests_for = |number: usize, cache: Value| {
        api.call("providers.set_policy", json!({"cache": cache}));
        let before = server.requests().len();
        api.paste(&format!("qxz parcel{}", "!".repeat(number)));
        server.requests().len() - before
    };
    let terms =
        [json!({}), json!({}), json!({"details_hours": 0}), json!({"category_days": 0}), json!({"bypass": true})];
    assert_eq!(Vec::from_iter((1..).zip(terms).map(|(number, cache)| requests_for(number, cache))), [2, 0, 1, 1, 2]);
}

#[test]
fn a_form_and_a_published_setting_change_one_line_of_a_commented_file() {
    let file = "\
# Our desk.
version: 1
agents:
  sorter: &careful
    settings: {temperature: 0}   # never guess
    instructions: |
      Sort the ticket.
      Be careful.
  second: *careful

triage:
  classify: sorter
  auto_route: {precision: 0.98}  # agreed with support
  categories:
    # The busiest first.
    refund: {queue: 'Refunds'}
";
    let api = Api::open(&Home::new(), None);
    api.publish(file);
    let mut draft = api.get("teams.draft");
    draft["team"]["triage"]["categories"]["refund"]["queue"] = json!("Refund");
    let saved = api.call("teams.save", json!({"content": {"team": draft["team"]}, "revision": draft["revision"]}));
    assert_eq!(saved["yaml"], file.replace("'Refunds'", "'Refund'"));

    api.call("learning.set_target", json!({"precision": 0.95}));
    let mut draft = api.get("teams.draft");
    assert_eq!(draft["live_yaml"], file.replace("0.98", "0.95"));

    // A comment that only the draft has outlives a form that takes its other changes back.
    let commented = format!("{}# To do: invoices.\n", draft["yaml"].as_str().unwrap());
    draft = api.save_draft(&commented);
    draft["team"]["triage"]["categories"]["refund"]["queue"] = json!("Refunds");
    let saved = api.call("teams.save", json!({"content": {"team": draft["team"]}, "revision": draft["revision"]}));
    assert_eq!(saved["yaml"], commented.replace("'Refund'", "'Refunds'"));
}

#[test]
fn a_variable_is_its_text_as_written_and_a_rule_that_can_never_apply_is_named() {
    let file = "version: 1\nentry: a\nvars: {zip: 01234, fee: 9.90, phone: +4420}\nagents:\n  a:\n    instructions: '{{ vars.zip }} {{ vars.fee }} {{ vars.phone }}'\n";
    let server = ModelServer::answering(|request| Reply::text(request.instructions()));
    let api = Api::open(&Home::new(), Some(&server));
    api.publish(file);
    assert_eq!(api.say(&Value::Null, "Hi")["exchanges"][0]["lines"][0]["text"], "01234 9.90 +4420");

    let mut draft = api.get("teams.draft");
    let rules = json!([{"when": {"fields": {"amuont": "> 5"}}}, {"when": {"fields": {"amount": "=< 5"}}}, {"when": {"fields": {"amount": "<= 5"}}}]);
    draft["team"]["triage"] =
        json!({"categories": {"refund": {"fields": ["amount"]}}, "fields": {"sum": {}}, "rules": rules});
    let saved = api.call("teams.save", json!({"content": {"team": draft["team"]}, "revision": draft["revision"]}));
    assert!(saved["yaml"].as_str().unwrap().starts_with(file));
    let warnings = items(&saved["warnings"]).iter().map(|one| json!([one["kind"], one["subject"]])).collect::<Value>();
    assert_eq!(warnings, json!([["idle_field", "sum"], ["idle_field", "amuont"], ["no_comparison", "amount"]]));
}
