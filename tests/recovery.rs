//! A run that is cut off anywhere ends as it would have, or asks a person, and repeats no effect.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Home, ModelServer, Reply, Request, ticket_file, triage_model, wait_until};

const TEAM: &str = "
version: 1
entry: desk
agents:
  desk: {instructions: Desk, tools: [look, pay, approved_pay, ask], handoffs: [billing], input_guardrails: [cards]}
  billing: {instructions: Billing, tools: [pay], output_guardrails: [cards]}
  helper: {instructions: Helper, tools: [pay]}
tools:
  look: {kind: http, description: Looks, method: GET, url: 'BASE/look', idempotent: true}
  pay: {kind: http, description: Pays, method: POST, url: 'BASE/pay'}
  approved_pay: {kind: http, description: Pays, method: POST, url: 'BASE/pay', needs_approval: true}
  ask: {kind: agent, description: Asks, agent: helper}
guardrails:
  cards: {kind: personal_data, action: mask}
";

/// The message names the desk's calls. The reply depends on the request alone, so a repeated request gets the same.
fn model(request: &Request) -> Reply {
    let results = request.said("tool").len();
    match (request.instructions(), results) {
        (desk, 0) if desk.contains("Desk") => {
            let arguments = |name| if name == "ask" { json!({"input": "Pay"}) } else { json!({}) };
            Reply::tools(
                &request.last_user_message().split(' ').map(|name| (name, arguments(name))).collect::<Vec<_>>(),
            )
        }
        (helper, 0) if helper.contains("Helper") => Reply::tool("pay", json!({})),
        (billing, 1) if billing.contains("Billing") => Reply::tool("pay", json!({})),
        _ => Reply::text(format!("Done after {results} results.")),
    }
}

fn home_for(server: &ModelServer) -> Home {
    let home = Home::new().with_model(server);
    home.write("team.yaml", TEAM.replace("BASE", &server.url("")));
    home
}

/// Approves what the team wants approved, and stops at a question about an unknown outcome.
fn finish(home: &Home, mut result: Value) -> Value {
    while result["pending"][0]["reason"] == "needs_approval" {
        result = home.baton(&["resume", result["run_id"].as_str().unwrap(), "--approve", "--json"]).ok().json();
    }
    result
}

#[test]
fn every_cut_of_every_journal_resumes_safely() {
    for scenario in ["look", "pay", "look pay", "approved_pay", "transfer_to_billing", "ask"] {
        let server = ModelServer::answering(model)
            .route("/look", |_| Reply::http(200, "seen"))
            .route("/pay", |_| Reply::http(200, "paid"));
        let home = home_for(&server);
        let whole = finish(&home, home.baton(&["run", "--team", "team.yaml", "--json", scenario]).ok().json());
        assert_eq!(whole["status"], "completed", "{scenario}: {whole}");
        home.baton(&["backup", "whole.db"]).ok();
        let written = rusqlite::Connection::open(home.path("whole.db")).unwrap();
        let events: i64 = written.query_row("SELECT max(rowid) FROM events", [], |row| row.get(0)).unwrap();
        let started =
            "SELECT min(started.rowid) FROM events started JOIN events asked USING (run_id), json_tree(asked.body) part
            WHERE started.body ->> 'type' = 'tool_started' AND CASE part.type WHEN 'object' THEN
                part.value ->> 'id' = started.body ->> 'call_id' AND part.value ->> 'name' LIKE '%pay' END";
        let first_payment: Option<i64> = written.query_row(started, [], |row| row.get(0)).unwrap();
        assert_eq!(first_payment.is_some(), scenario != "look", "{scenario}");
        for kept in 1..events {
            let cut = Home::on_sqlite().with_model(&server);
            cut.write("data/baton.db", std::fs::read(home.path("whole.db")).unwrap());
            let cutting = format!(
                "DELETE FROM events WHERE rowid > {kept};
                 DELETE FROM runs WHERE id NOT IN (SELECT run_id FROM events);
                 UPDATE runs SET status = 'running', events = (SELECT count(*) FROM events WHERE run_id = id);"
            );
            cut.execute(&cutting);
            let cut = cut.on_database_of_run();
            let before = server.requests_to("/pay").len();
            let resumed = finish(&cut, cut.baton(&["resume", whole["run_id"].as_str().unwrap(), "--json"]).ok().json());
            let place = format!("{scenario}, cut after event {kept}: {resumed}");
            assert!(
                resumed["final_output"] == whole["final_output"]
                    || resumed["pending"][0]["reason"] == "unknown_outcome",
                "{place}"
            );
            let still_to_pay = first_payment.is_some_and(|started| kept < started);
            assert_eq!(server.requests_to("/pay").len() - before, usize::from(still_to_pay), "{place}");
        }
    }
}

#[test]
fn a_kill_during_a_payment_asks_a_person() {
    let server = ModelServer::answering(model).route("/pay", |_| Reply::hang());
    let home = home_for(&server);
    let run = home.spawn(&["run", "--team", "team.yaml", "pay"]);
    wait_until("the payment", || server.requests_to("/pay").len() == 1);
    drop(run);
    let stored = home.baton(&["runs", "--json"]).ok().json();
    let id = stored["run_id"].as_str().unwrap();
    assert_eq!(home.baton(&["resume", id, "--json"]).ok().json()["pending"][0]["reason"], "unknown_outcome");
    assert_eq!(home.baton(&["resume", id, "--reject", "--json"]).ok().json()["status"], "completed");
    assert_eq!(server.requests_to("/pay").len(), 1);
}

/// Also when it is asked again after nonsense, where the last message is no longer the ticket.
fn logistics_model(request: &Request) -> Reply {
    match request.asks_for("category") {
        true => Reply::text(json!({"reason": "It is late.", "category": "logistics"})),
        false => triage_model(request),
    }
}

/// `BATON_SOAK=5000` runs it at full size.
#[test]
fn every_ticket_ends_once_despite_a_bad_server_and_kills() {
    let size = std::env::var("BATON_SOAK").map_or(200, |size| size.parse().unwrap());
    let random = std::sync::Mutex::new(fastrand::Rng::with_seed(7));
    let server = ModelServer::answering(move |request| match random.lock().unwrap().u8(..40) {
        0..3 => Reply::error(500, "broken").header("retry-after", "0"),
        3..6 => logistics_model(request).after(Duration::from_millis(500)),
        6..9 => logistics_model(request).cut(),
        9..12 => Reply::text("<nonsense"),
        _ => logistics_model(request),
    });
    let home = Home::new().with_model(&server);
    home.write("tickets.csv", ticket_file((0..size).map(|number| format!("My parcel {number} is late"))));
    let (window, mut random) = (crate::support::Window::open(&home), fastrand::Rng::with_seed(8));
    for _ in 0..10 {
        let enough = server.requests().len() + random.usize(1..size / 12);
        let _killed_in_pairs = (home.spawn(&["triage", "tickets.csv"]), home.spawn(&["worker"]));
        wait_until("some progress", || {
            let counts = window.call("tickets.counts", Value::Null);
            server.requests().len() >= enough || (counts["all"] == size && counts["untriaged"] == 0)
        });
    }
    let tickets = home.baton(&["triage", "tickets.csv", "--json"]).ok().json_lines();
    assert_eq!(tickets.len(), size);
    let (answered, failed): (Vec<&Value>, Vec<&Value>) = tickets.iter().partition(|ticket| ticket["error"].is_null());
    // A step fails only where the server fails it again and again, as for a few tickets in a hundred.
    assert!(failed.len() <= size / 10, "{} failed, such as {}", failed.len(), failed[0]);
    for ticket in answered {
        let result = [&ticket["status"], &ticket["category"], &ticket["summary"]];
        assert_eq!(result, ["routed", "logistics", "A short summary."], "{ticket}");
    }
    let counts = window.call("tickets.counts", Value::Null);
    assert_eq!([&counts["all"], &counts["untriaged"]], [size, 0]);
}
