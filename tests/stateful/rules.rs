//! The rules, as checks of what the desk shows and of what has left it.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::desk::Desk;
use super::model::{WORKSPACES, marks_in};
use super::proving::figures_stay_true;
use crate::support::{items, wait_until};

pub fn check(desk: &mut Desk) {
    nothing_left_twice_or_went_astray(desk);
    for workspace in 0..WORKSPACES.len() {
        work_goes_on(desk, workspace);
        let tickets = desk.tickets_of(workspace);
        no_triage_has_failed(&tickets);
        each_mail_and_row_is_there_once(desk, workspace, &tickets);
        drafts_and_articles_keep_their_audience(desk, workspace, &tickets);
        each_note_has_told_its_colleague_once(desk, workspace, &tickets);
        each_ticket_is_found_where_it_lies(desk, workspace);
        times_and_files_follow_the_conversation(desk, workspace, &tickets);
        figures_stay_true(desk, workspace, &tickets);
        kept_sums_follow_each_change(desk, workspace);
        nothing_written_is_lost(desk, workspace, &tickets);
    }
}

fn text_of(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn assert_each_once(what: &str, marks: &[String]) {
    assert_eq!(BTreeSet::from_iter(marks).len(), marks.len(), "{what} twice: {marks:?}");
}

fn nothing_left_twice_or_went_astray(desk: &Desk) {
    let mut replies = Vec::new();
    for mail in desk.shop.smtp.received() {
        let (head, body) = mail.split_once("\r\n\r\n").unwrap();
        // Below it stands what customers wrote.
        let body = body.split("Forwarded message").next().unwrap();
        for mark in &marks_in(body) {
            assert!(head.contains(&format!("To: {}", desk.model.meant_for[mark])), "{mark} went astray: {mail}");
        }
        // A reply that is taken back and sent anew gets one more mark.
        replies.extend(marks_in(body.split("Content-Disposition").next().unwrap()).pop());
    }
    assert_each_once("a reply was sent", &replies);
    let refunds = desk.server.requests_to("/refund");
    assert_each_once("a refund was made", &Vec::from_iter(refunds.iter().map(|call| call.body.to_string())));
}

fn work_goes_on(desk: &Desk, workspace: usize) {
    let peek = |call, input| desk.api().peek(WORKSPACES[workspace], call, input);
    wait_until("triage", || peek("tickets.counts", Value::Null)["untriaged"] == 0);
    let sent = items(&peek("audit.list", json!({"search": "", "action": "sent", "limit": 999})));
    assert!(sent.iter().all(|entry| entry["user_name"] == "Me"), "{sent:?}");
}

/// A ticket that fails into review no longer waits either.
fn no_triage_has_failed(tickets: &[Value]) {
    for ticket in tickets {
        assert_eq!(ticket["ticket"]["findings"]["failure"], Value::Null, "{ticket}");
    }
}

fn each_mail_and_row_is_there_once(desk: &Desk, workspace: usize, tickets: &[Value]) {
    let mut found = Vec::new();
    for ticket in tickets {
        let incoming = items(&ticket["messages"]).into_iter().filter(|message| message["body"]["outgoing"] == false);
        found.extend(incoming.flat_map(|message| marks_in(text_of(&message["body"]["text"]))));
        if ticket["ticket"]["source_id"].is_null() {
            found.extend(marks_in(text_of(&ticket["ticket"]["body"])));
        }
        let readable = json!([ticket["ticket"]["body"], ticket["ticket"]["summary"]]).to_string();
        let kept: Vec<_> =
            marks_in(&readable).into_iter().filter(|mark| desk.model.forgotten[workspace].contains(mark)).collect();
        assert!(kept.is_empty(), "{kept:?} is forgotten, but in {ticket}");
    }
    found.sort();
    assert_eq!(found, desk.model.due_in(workspace), "in {}", WORKSPACES[workspace]);
}

fn drafts_and_articles_keep_their_audience(desk: &Desk, workspace: usize, tickets: &[Value]) {
    for ticket in tickets.iter().filter(|ticket| ticket["reply_route"].is_object()) {
        for mark in marks_in(text_of(&ticket["draft"]["text"])) {
            assert_eq!(ticket["reply_route"]["to"], desk.model.meant_for[&mark], "{mark} in {ticket}");
        }
    }
    let articles = items(&desk.api().peek(WORKSPACES[workspace], "knowledge.list", Value::Null));
    assert!(articles.len() <= 1 && articles.iter().all(|article| article["internal"] == true), "{articles:?}");
}

/// And of the ticket where it now lies. One that is undone or erased tells of nothing.
fn each_note_has_told_its_colleague_once(desk: &Desk, workspace: usize, tickets: &[Value]) {
    let mut due = Vec::new();
    for ticket in tickets {
        let notes = items(&ticket["history"]).into_iter().filter(|item| item["entry"]["type"] == "note");
        due.extend(notes.map(|note| json!([ticket["ticket"]["id"], note["entry"]["text"]]).to_string()));
    }
    let told = items(&desk.as_colleague(workspace, "notifications.list", Value::Null));
    let mut told = Vec::from_iter(told.iter().map(|one| json!([one["ticket_id"], one["note"]]).to_string()));
    due.sort();
    told.sort();
    assert_eq!(told, due);
}

/// The views, their counts, the tags and the report come from indexes, which every change has to keep.
fn each_ticket_is_found_where_it_lies(desk: &Desk, workspace: usize) {
    let peek = |call, input| desk.api().peek(WORKSPACES[workspace], call, input);
    let list = |view: Value| items(&peek("tickets.list", json!({"view": view, "limit": 999})));
    // A triage may still move a ticket between two of these calls.
    wait_until("the views to agree with the tickets", || {
        let rows = list(json!({"name": "all"}));
        let count = |holds: &dyn Fn(&Value) -> bool| rows.iter().filter(|row| holds(row)).count();
        let in_state = |state: &str| count(&|row| row["state"] == state && row["aside"].is_null());
        let found = |query: &str| list(json!({"name": "search", "query": query})).len();
        let (counts, report) =
            (peek("tickets.counts", Value::Null), peek("insights.report", json!({"first": "2020-01-01"})));
        let is_tagged =
            |tag: &str| found(&format!("tag:{tag}")) == count(&|row| items(&row["tags"]).contains(&json!(tag)));
        ["waiting", "done"]
            .iter()
            .all(|state| counts[state] == in_state(state) && found(&format!("is:{state}")) == in_state(state))
            && found("is:open") == in_state("open")
            && counts["spam"] == count(&|row| row["aside"].is_string())
            && report["total"]["solved"]["count"] == in_state("done")
            && ["vip", "ruled"].into_iter().all(is_tagged)
    });
}

/// The overview's past days and the knowledge index are kept from one step to the next.
fn kept_sums_follow_each_change(desk: &Desk, workspace: usize) {
    let name = WORKSPACES[workspace];
    let peek = |call, input| desk.api().peek(name, call, input);
    let own = format!("tickets WHERE workspace_id = (SELECT id FROM workspaces WHERE name = '{name}')");
    let count = |condition: &str| desk.shop.home.count(&format!("{own} AND triaged_at > 0 AND {condition}"));
    wait_until("the overview to agree with the tickets", || {
        let total = &peek("overview.get", json!({"days": 4}))["total"];
        total["tickets"] == count("TRUE")
            && total["corrections"]["of"] == count("confirmed_at > 0")
            && total["corrections"]["count"] == count("confirmed_at > 0 AND category IS DISTINCT FROM predicted")
    });

    let titles = |rows: Value| Vec::from_iter(items(&rows).iter().map(|row| row["title"].clone()));
    let found =
        |internal| titles(peek("knowledge.search", json!({"query": "margin", "top_k": 3, "internal": internal})));
    assert_eq!([found(true), found(false)], [titles(peek("knowledge.list", Value::Null)), Vec::new()]);
}

fn times_and_files_follow_the_conversation(desk: &Desk, workspace: usize, tickets: &[Value]) {
    let peek = |call, input| desk.api().peek(WORKSPACES[workspace], call, input);
    for ticket in tickets {
        let bodies: Vec<Value> = items(&ticket["messages"]).iter().map(|message| message["body"].clone()).collect();
        let is_replied = bodies.iter().any(|body| body["outgoing"] == true && body["side"] != true);
        let has_first_reply = ticket["ticket"]["first_reply_at"].is_number();
        if has_first_reply != (is_replied && bodies[0]["outgoing"] == false) {
            // A reply has left between the reading of the ticket and that of its messages.
            let now = peek("tickets.get", json!({"id": ticket["ticket"]["id"]}));
            assert!(!has_first_reply && now["ticket"]["first_reply_at"].is_number(), "{ticket}");
        }
        for holder in bodies.iter().chain([&ticket["draft"]]) {
            holder["files"]
                .as_array()
                .into_iter()
                .flatten()
                .for_each(|file| _ = peek("insights.photo", json!({"id": file["id"]})));
        }
        for note in items(&ticket["history"]).iter().filter(|item| item["entry"]["type"] == "note") {
            let view = json!({"name": "search", "query": marks_in(text_of(&note["entry"]["text"]))[0]});
            assert_eq!(peek("tickets.list", json!({"view": view, "limit": 9}))[0]["id"], ticket["ticket"]["id"]);
        }
    }
}

fn nothing_written_is_lost(desk: &mut Desk, workspace: usize, tickets: &[Value]) {
    let peek = |call| desk.api().peek(WORKSPACES[workspace], call, Value::Null);
    let stored = &desk.model.stored[workspace];
    assert_eq!(items(&peek("drafts.saved_replies")).len(), stored.saved_replies);
    assert_eq!(items(&peek("desk.views")).len(), stored.saved_views);
    assert_eq!(peek("teams.live")["version"], stored.version);

    let mut missing: BTreeSet<String> = stored.written.keys().cloned().collect();
    for ticket in tickets {
        let notes = items(&ticket["history"]).into_iter().filter(|item| item["entry"]["type"] == "note");
        let notes: Vec<String> = notes.flat_map(|item| marks_in(text_of(&item["entry"]["text"]))).collect();
        assert_each_once("a note was added", &notes);
        for mark in &notes {
            // A note goes with the ticket that it was written on, or has come to lie on.
            if let Some(owners) = desk.model.stored[workspace].written.get_mut(mark) {
                owners.insert(text_of(&ticket["ticket"]["sender_address"]).into());
            }
        }
        let written = json!([ticket["history"], ticket["draft"], ticket["outbox"]]).to_string();
        missing.retain(|mark| !written.contains(mark.as_str()));
    }
    missing.retain(|mark| !desk.model.released.contains(mark));
    assert!(missing.is_empty(), "{missing:?} is lost in {}: {}", WORKSPACES[workspace], json!(tickets));
}
