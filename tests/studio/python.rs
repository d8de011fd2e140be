//! "Export as Python", run on the real Agents SDK.

use serde_json::{Value, json};

use crate::support::{Api, Home, ModelServer, Outcome, Reply, Request, items};

fn python(home: &Home, arguments: &[&str]) -> Outcome {
    Outcome::of(home.program("python3").arg(home.path("team.py")).args(arguments)).ok()
}

/// Calls the first tool once, and answers with its result. Like OpenAI, it refuses a tool choice without tools.
fn model(request: &Request) -> Reply {
    let first = request.body["tools"][0]["function"]["name"].as_str();
    let result = request.said("tool").last().map(ToString::to_string);
    let arguments = json!({"product": "Kettle", "order_id": "1001", "query": "kettle", "name": "Oslo"});
    match (first, result) {
        (None, _) if request.body.get("tool_choice").is_some() => Reply::error(400, "tool_choice needs tools"),
        (Some(tool), None) => Reply::tool(tool, arguments),
        (Some("find_order"), Some(result)) if result.contains("assistant") => Reply::tool("find_order", arguments),
        (_, result) if request.asks_for("answer") => Reply::text(json!({"answer": result})),
        (_, result) => Reply::text(result.unwrap_or_default()),
    }
}

#[test]
fn every_shipped_template_runs_with_its_tools() {
    let server = ModelServer::answering(model).route("/place", |_| Reply::http(200, "59.9 N"));
    let home = Home::new().with_model(&server);
    home.write("articles/Kettles.md", "Descale a kettle monthly.");
    let templates = [
        ("triage.en", "Descale"),
        ("triage.zh-CN", "Descale"),
        ("front_desk", "due tomorrow"),
        ("stock_check", "stock-list/kettle"),
        ("weather", "59.9 N"),
        ("knowledge_assistant", "Descale"),
    ];
    for (name, from_its_tool) in templates {
        let file =
            std::fs::read_to_string(format!("{}/crates/app/assets/teams/{name}.yaml", env!("CARGO_MANIFEST_DIR")));
        home.write(
            "team.yaml",
            file.unwrap().replace("https://geocoding-api.open-meteo.com/v1/search", &server.url("/place")),
        );
        home.baton(&["team", "export", "team.py", "--team", "team.yaml"]).ok();
        let answer = python(&home, &["A kettle?"]).stdout;
        assert!(answer.contains(from_its_tool), "{name}: {answer}");
    }
}

#[test]
fn its_triage_asks_what_baton_asks_and_decides_the_same() {
    let server = ModelServer::answering(|request| match (request.asks_for("category"), request.asks_for("reply")) {
        (true, _) => Reply::text(json!({"reason": "Money.", "category": "refund", "confidence": 0.4})),
        (_, true) => Reply::text(json!({"covered": true, "sources": ["Returns"], "reply": "Within 30 days."})),
        _ => Reply::text(json!({"summary": "A refund.", "order_id": "99999", "reason": "cracked"})),
    });
    let home = Home::new().with_model(&server);
    let api = Api::open(&home, None);
    let mut team = api.get("teams.draft")["team"].clone();
    team["vars"] = json!({"shop": "Example Shop"});
    team["agents"]["extractor"]["instructions"] = json!("{{ vars.shop }} has a ticket about {{ ticket.category }}.");
    team["agents"]["classifier"]["output_schema"] =
        json!({"type": "object", "properties": {"confidence": {"type": "number"}}});
    let unsure = json!({"when": {"fields": {"confidence": "<0.5"}}, "review": true});
    team["triage"]["rules"].as_array_mut().unwrap().push(unsure);
    home.write("team.yaml", team.to_string());
    let text = "Return my money for order A-55501, or my lawyer will write";
    home.write("tickets.csv", format!("id,body\n1,\"{text}\"\n"));
    let by_baton = home.baton(&["triage", "tickets.csv", "--team", "team.yaml", "--json"]).ok().json();

    home.baton(&["team", "export", "team.py", "--team", "team.yaml"])
        .exits(0, "not exported: the on-device classifier");
    home.write("articles/Returns.md", "Return within 30 days for your money.");
    home.write("articles/internal/Margins.md", "We lose money on a return.");
    let by_python = python(&home, &["--draft", text]).json();
    for key in ["category", "queue", "priority", "summary", "fields", "status", "reason"] {
        assert_eq!(by_python[key], by_baton[key], "{key}");
    }
    assert_eq!(json!([by_python["priority"], by_python["fields"]["order_id"]]), json!(["high", "A-55501"]));
    let requests = server.requests();
    let asked = |at: usize| {
        json!([requests[at].body["messages"], requests[at].body["response_format"]["json_schema"]["schema"]])
    };
    assert_eq!([asked(2), asked(3)], [asked(0), asked(1)]);
    assert_eq!(by_python["draft"]["reply"], "Within 30 days.");
    assert!(requests[4].instructions().contains("within 30 days") && !requests[4].instructions().contains("lose"));
}

#[test]
fn handoff_input_max_calls_and_a_missing_tool_are_carried_over() {
    let count = || Reply::tool("count", json!({}));
    let steps = [count(), count(), Reply::tool("transfer_to_billing", json!({"amount": 12})), Reply::text("Paid.")];
    let server = ModelServer::scripted(steps);
    let home = Home::new().with_model(&server);
    let input = json!({"type": "object", "properties": {"amount": {"type": "number"}}});
    let desk = json!({"tools": ["count"], "handoffs": [{"to": "billing", "history": "none", "input": input}]});
    let billing = json!({"tools": ["ledger"], "settings": {"tool_choice": "required"}});
    let tools = json!({"count": {"kind": "script", "code": "return 7;", "max_calls": 1}, "ledger": {"kind": "mcp", "url": server.url("/mcp")}});
    home.write(
        "team.yaml",
        json!({"version": 1, "entry": "desk", "agents": {"desk": desk, "billing": billing}, "tools": tools})
            .to_string(),
    );
    home.baton(&["team", "export", "team.py", "--team", "team.yaml"]).exits(0, "ledger: this kind of tool");
    assert_eq!(python(&home, &["Pay"]).stdout.trim(), "Paid.");
    let requests = server.requests();
    assert!(matches!(requests[2].said("tool")[..], ["7", refused] if refused.contains("as often as it may be")));
    assert_eq!(items(&requests[3].body["messages"]), [json!({"role": "user", "content": r#"{"amount":12}"#})]);
    assert_eq!(requests[3].body["tool_choice"], Value::Null);
}

#[test]
fn the_python_export_runs_on_the_agents_sdk() {
    let steps = [
        Reply::tool("transfer_to_shipping", json!({})),
        Reply::tool("look", json!({"order": "A 1", "shop": "2"})),
        Reply::text("It has shipped."),
    ];
    let server = ModelServer::scripted(steps).route("/look", |request| Reply::http(200, &request.query));
    let home = Home::new().with_model(&server);
    let api = Api::open(&home, None);
    let order = json!({"type": "object", "properties": {"order": {"type": "string"}, "shop": {"type": "string"}}, "required": ["order"]});
    let settings =
        json!({"reasoning_effort": "low", "top_p": 0.5, "seed": 7, "extra_body": {"enable_thinking": false}});
    let team = json!({"version": 1, "entry": "desk",
        "agents": {"desk": {"instructions": "Say \"\"\" and \\n", "handoffs": ["shipping"]}, "shipping": {"tools": ["look", "sum"], "settings": settings}},
        "tools": {"look": {"kind": "http", "method": "GET", "url": server.url("/look?order={{order}}&shop=1"), "parameters": order},
                  "sum": {"kind": "mcp", "url": server.url("/mcp")}}});
    api.save_draft(&team.to_string());
    assert!(api.call("teams.export", json!({"path": home.path("team.py")})).to_string().contains("sum"));
    assert_eq!(api.get("teams.omissions"), json!([{"remark": "omitted_tool", "id": "sum"}]));
    let output = python(&home, &["Where is A 1?"]).stdout;
    assert_eq!(output.trim(), "It has shipped.");
    assert!(server.requests()[0].instructions().contains("Say \"\"\" and \\n"));
    assert_eq!(server.requests_to("/look")[0].query, "order=A%201&shop=1");
    let sent = &server.requests()[1].body;
    let sent = ["reasoning_effort", "top_p", "seed", "enable_thinking"].map(|field| &sent[field]);
    assert_eq!(json!(sent), json!(["low", 0.5, 7, false]));
}

#[test]
fn the_python_export_speaks_the_api_of_the_default_provider() {
    let server = ModelServer::scripted([]).route("/v1/responses", |request| {
        let text = json!({"type": "output_text", "text": "Hello.", "annotations": []});
        Reply::output(
            request,
            json!([{"type": "message", "id": "m1", "role": "assistant", "status": "completed", "content": [text]}]),
        )
    });
    let home = Home::new().with_model(&server);
    let api = Api::open(&home, None);
    let provider = json!({"base_url": server.base_url(), "api": "responses", "model": ModelServer::MODEL});
    api.call("providers.save", json!({"provider": provider, "hold": true}));
    api.save_draft("version: 1\nentry: desk\nagents:\n  desk: {}\n");
    api.call("teams.export", json!({"path": home.path("team.py")}));
    let output = python(&home, &["Hi"]).stdout;
    assert_eq!(output.trim(), "Hello.");
}
