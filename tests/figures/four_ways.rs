//! One draft in an eval, a replay, a shadow and an A/B test.

use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use super::{FAULT, add_cases, dataset, edit, evaluate, labelled, picked, sorter, team};
use crate::support::{Api, Home, ModelServer, Reply, items};

const TICKETS: usize = 40;
const COMPLAINTS: usize = 16;

fn desk(server: &ModelServer, draft: &str) -> Api {
    let api = Api::open(&Home::new(), Some(server));
    api.publish(&team("Sort.").to_string());
    api.save_draft(draft);
    api
}

/// The tickets come, and staff give each its true category.
fn work(api: &Api) {
    let texts = labelled(TICKETS, COMPLAINTS);
    api.paste(&Vec::from_iter(texts.iter().map(|(text, _)| text.as_str())).join("\n"));
    api.wait_for_jobs();
    for ticket in api.tickets() {
        let is_complaint = ticket["title"].as_str().unwrap().contains("ANGRY");
        edit(api, &ticket, json!({"type": "category", "category": if is_complaint { "complaint" } else { "refund" }}));
    }
}

/// The reports of a shadow, a replay and an eval, on the same tickets.
fn three_ways(server: &ModelServer, draft: &str) -> [Value; 3] {
    let api = desk(server, draft);
    api.call("experiment.start", json!({"shadow": true, "share": 1.0}));
    work(&api);
    let id = dataset(&api, json!({"kind": "triage"}));
    add_cases(&api, &id, json!({"from": "tickets", "accepted": true}));
    [api.get("experiment.get"), api.get("evals.impact"), evaluate(&api, &id, &["draft", "published"], Value::Null)]
}

/// The report, and how many complaints fell to the candidate.
fn split(server: &ModelServer, draft: &str) -> (Value, usize) {
    let api = desk(server, draft);
    api.call("experiment.start", json!({"shadow": false, "share": 0.5}));
    work(&api);
    let tickets = api.tickets().into_iter().map(|row| api.ticket(&row["id"])["ticket"].clone());
    let drawn = tickets.filter(|ticket| ticket["version"].is_null() && ticket["category"] == "complaint").count();
    (api.get("experiment.get"), drawn)
}

/// A side's tickets, those that staff decided, and those that they corrected.
fn tally(side: &Value) -> [u64; 3] {
    [&side[0], &side[1]["of"], &side[1]["count"]].map(|count| count.as_u64().unwrap())
}

#[test]
fn a_draft_equal_to_live_shows_no_change_even_with_a_model_that_never_answers_alike() {
    let asked = AtomicUsize::new(0);
    let fickle = ModelServer::answering(move |_| {
        let category = ["refund", "complaint"][asked.fetch_add(1, Ordering::Relaxed) % 2];
        Reply::text(json!({"reason": "", "category": category}))
    });
    let same = format!("# Only a comment.\n{}", team("Sort."));
    let [shadow, replay, eval] = three_ways(&fickle, &same);
    // Half of its answers are `complaint`, so staff have corrected at least four.
    assert!(tally(&shadow["live"])[2] >= 4);
    assert_eq!(tally(&shadow["candidate"]), tally(&shadow["live"]));
    assert_eq!(picked(&shadow, ["changed", "verdict"]), json!([0, "inconclusive"]));
    assert_eq!(picked(&replay, ["replayed", "changes", "moves"]), json!([TICKETS, [], []]));
    assert_eq!(picked(&eval["comparison"], ["compared", "fixed", "broken"]), json!([TICKETS, 0, 0]));
    // Once for the tickets, the replay and the eval: never a second time for the draft.
    assert_eq!(fickle.requests().len(), 3 * TICKETS);

    let (report, _) = split(&ModelServer::answering(sorter), &same);
    let ([tickets, decided, corrected], live) = (tally(&report["candidate"]), tally(&report["live"]));
    assert_eq!([tickets + live[0], decided + live[1], corrected + live[2]], [40, 40, 0]);
    assert_eq!(picked(&report, ["corrections", "verdict"]), json!([[], "inconclusive"]));
}

#[test]
fn a_draft_that_misses_complaints_shows_just_that_in_all_four() {
    let server = ModelServer::answering(sorter);
    let faulty = team(FAULT).to_string();
    let [shadow, replay, eval] = three_ways(&server, &faulty);
    let broken = json!([{"id": "complaint", "compared": COMPLAINTS, "fixed": 0, "broken": COMPLAINTS}]);
    for comparison in [&shadow["comparison"], &eval["comparison"]] {
        assert_eq!(picked(comparison, ["verdict", "compared", "by_category"]), json!(["worse", TICKETS, broken]));
    }
    let place = |side: &Value| picked(side, ["category", "queue", "priority"]);
    let the_fault = json!([["complaint", "Complaints", "high"], ["refund", "Refunds", "medium"], "live"]);
    for report in [&shadow, &replay] {
        let changes = items(&report["changes"]).into_iter();
        let changes =
            changes.map(|change| json!([place(&change["live"]), place(&change["draft"]), change["staff_side"]]));
        assert_eq!(Vec::from_iter(changes), vec![the_fault.clone(); COMPLAINTS]);
    }
    assert_eq!(items(&replay["moves"]).len(), COMPLAINTS);

    let (report, drawn) = split(&server, &faulty);
    assert_eq!([tally(&report["candidate"])[2], tally(&report["live"])[2]], [drawn as u64, 0]);
    let corrections = items(&report["corrections"])
        .iter()
        .map(|one| picked(one, ["from", "to", "candidate", "live"]))
        .collect::<Value>();
    let worked = [("refund", "complaint", drawn, 0), ("Refunds", "Complaints", drawn, 0), ("medium", "high", drawn, 0)];
    assert_eq!(corrections, if drawn > 0 { json!(worked) } else { json!([]) });
}

#[test]
fn a_move_or_a_new_priority_is_a_correction_and_a_test_that_has_ended_keeps_counting() {
    let server = ModelServer::answering(sorter);
    let api = desk(&server, &team("Sort well.").to_string());
    api.call("experiment.start", json!({"shadow": false, "share": 1.0}));
    api.paste(&Vec::from_iter(labelled(10, 0).into_iter().map(|(text, _)| text)).join("\n"));
    api.wait_for_jobs();
    let tickets = api.tickets();
    for ticket in &tickets[..8] {
        edit(&api, ticket, json!({"type": "queue", "queue": "Complaints"}));
    }
    assert_eq!(tally(&api.get("experiment.get")["candidate"]), [10, 8, 8]);

    api.get("experiment.stop");
    assert_eq!(api.get("experiment.get"), Value::Null);
    let stopped = api.get("experiment.past")[0]["experiment"]["id"].clone();
    let figures = || tally(&api.call("experiment.report", json!({"id": stopped}))["candidate"]);
    let lowered = edit(&api, &tickets[8], json!({"type": "priority", "priority": "low"}));
    edit(&api, &tickets[9], json!({"type": "accept"}));
    api.paste("calm and later");
    assert_eq!(figures(), [10, 10, 9]);
    api.call("tickets.undo", json!({"id": lowered}));
    api.call("experiment.start", json!({"shadow": true, "share": 1.0}));
    api.get("experiment.promote");
    assert_eq!((items(&api.get("experiment.past")).len(), figures()), (2, [10, 9, 8]));
}

#[test]
fn a_test_that_was_under_way_in_an_older_format_goes_on() {
    let home = Home::stored_on_sqlite("format-14.db");
    let start = "INSERT OR REPLACE INTO settings SELECT workspace_id, 'experiment',
            json_object('id', 'old', 'team_id', team_id, 'against', team_id, 'shadow', json('true'), 'share', 1, 'started_at', 0)
            FROM tickets WHERE confirmed_at IS NOT NULL AND team_id IS NOT NULL ORDER BY number LIMIT 1;
        INSERT OR REPLACE INTO shadow_results SELECT id, 'old', 'never right'
            FROM tickets WHERE confirmed_at IS NOT NULL AND team_id IS NOT NULL ORDER BY number LIMIT 1;";
    home.execute(start);
    let report = Api::open(&home.on_database_of_run(), None).call("experiment.report", json!({"id": "old"}));
    assert_eq!(tally(&report["candidate"]), [1, 1, 1]);
    assert_eq!(items(&report["corrections"]).iter().filter(|one| one["part"] != "category").count(), 0);
}

/// The third workspace holds what format 17 added.
#[test]
fn a_stored_desk_keeps_its_ended_test_its_turns_and_its_photo() {
    let api = Api::open(&Home::stored("format-17.db"), None);
    api.call("door.switch_workspace", json!({"name": "Trials"}));
    let report = api.call("experiment.report", json!({"id": api.get("experiment.past")[0]["experiment"]["id"]}));
    assert_eq!([tally(&report["candidate"]), tally(&report["live"])], [[1, 1, 1], [1, 1, 0]]);
    let dataset = json!({"id": api.get("datasets.list")[0]["id"]});
    assert_eq!(api.call("datasets.cases", dataset.clone())[0]["body"]["history"][0]["content"], "It fell");
    assert_eq!(api.call("evals.list", dataset)[0]["sides"][0]["models"][0]["model"], "small");
    let chat = api.call("chats.get", json!({"id": api.call("chats.list", json!({"search": ""}))[0]["id"]}));
    let photo = api.call("chats.photo", json!({"id": chat["exchanges"][0]["photos"][0]["id"]}));
    assert!(photo.as_str().unwrap().starts_with("/9j/"));
}
