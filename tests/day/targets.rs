//! When a reply is due.

use baton_app::engine::team::Priority;
use baton_app::store::tickets::ReplyTargets;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::mails::Mail;
use super::{edit, found, receive};
use crate::support::{Api, Home, Shop, items, wait_until};

#[test]
fn the_clock_runs_only_in_business_hours() {
    let (weekday, saturday) = (json!({"from": 540, "to": 1080}), json!({"from": 600, "to": 720}));
    let week = json!([weekday, weekday, weekday, weekday, weekday, saturday, null]);
    let targets: ReplyTargets =
        serde_json::from_value(json!({"high": 240, "week": week, "holidays": ["2026-03-17"]})).unwrap();
    let zone = TimeZone::get("America/New_York").unwrap();
    let at = |time: &str| zone.to_timestamp(format!("2026-03-{time}").parse().unwrap()).unwrap().as_millisecond();
    let cases = [
        ("02 10:00", "02 14:00"),
        ("02 14:00", "02 18:00"),
        ("02 07:00", "02 13:00"),
        ("02 23:30", "03 13:00"),
        // One hour on Friday, two on Saturday, and one after the clocks have changed.
        ("06 17:00", "09 10:00"),
        // Over the holiday.
        ("16 16:30", "18 11:30"),
    ];
    for (written, due) in cases {
        assert_eq!(targets.due_at(&zone, Priority::High, at(written)), Some(at(due)), "{written}");
    }
    assert_eq!(targets.late_before(&zone, Priority::High, at("09 10:00")), Some(at("06 17:00")));
    assert_eq!(targets.due_at(&zone, Priority::Low, at("02 10:00")), None);
}

#[test]
fn targets_that_cannot_hold_are_refused() {
    let api = Api::open(&Home::new(), None);
    let set = |after: Value| api.try_call("desk.set_targets", json!({"after": after}));
    assert!(set(json!({"high": 0})).unwrap_err().contains("one minute"));
    assert!(
        set(json!({"week": [{"from": 600, "to": 540}, null, null, null, null, null, null]}))
            .unwrap_err()
            .contains("close after")
    );
    assert!(set(json!({"holidays": ["3/4/2026"]})).unwrap_err().contains("`3/4/2026` is not a date"));
    set(json!({"holidays": ["2026年10月1日", "2026/10/1", "2026-01-01"]})).unwrap();
    assert_eq!(api.get("desk.targets")["holidays"], json!(["2026-01-01", "2026-10-01"]));
    assert!(set(json!({"high": 5})).unwrap_err().starts_with("stale"));
}

#[test]
fn a_late_reply_is_listed_and_told_once_and_a_new_message_starts_a_new_clock() {
    let (shop, api) = Shop::with_desk(None);
    let ago = |hours| Timestamp::now() - SignedDuration::from_hours(hours);
    let id = receive(&shop, &api, &Mail::new("a", "ann@home.example", "Parcel", "Where is my parcel?").at(ago(5)));
    edit(&api, &id, json!({"type": "priority", "priority": "low"}));
    api.call("desk.set_targets", json!({"after": {"high": 60, "low": 480}}));
    let row = api.tickets().remove(0);
    assert_eq!(row["due_at"], row["created_at"].as_i64().unwrap() + 8 * 3_600_000);
    assert_eq!(found(&api, "is:overdue"), [0; 0]);

    edit(&api, &id, json!({"type": "priority", "priority": "high"}));
    assert_eq!(api.call("tickets.list", json!({"view": {"name": "overdue"}, "limit": 9}))[0]["id"], id);
    wait_until("the notification", || api.get("notifications.list")[0]["overdue"] == true);
    let closed = edit(&api, &id, json!({"type": "done", "done": true}));
    assert_eq!(json!([api.get("notifications.list"), api.get("tickets.counts")["overdue"]]), json!([[], 0]));
    api.call("tickets.undo", json!({"id": closed}));
    assert_eq!((items(&api.get("notifications.list")).len(), found(&api, "target:missed")), (1, vec![1]));

    edit(&api, &id, json!({"type": "done", "done": true}));
    receive(&shop, &api, &Mail::new("b", "ann@home.example", "Re: Parcel", "One more thing").answering("a"));
    assert_eq!([found(&api, "is:unanswered"), found(&api, "is:overdue")], [vec![1], vec![]]);
}

#[test]
fn a_miss_stays_a_miss_of_its_assignee_in_the_report_and_the_export() {
    let (shop, api) = Shop::with_desk(None);
    api.call("desk.set_targets", json!({"after": {"high": 60, "medium": 60, "low": 480}}));
    let me = api.get("session.get")["user"]["id"].clone();
    let came = Timestamp::now() - SignedDuration::from_hours(2);
    let [closed, lowered, _] = ["a", "b", "c"].map(|name| {
        let mail = Mail::new(name, &format!("{name}@home.example"), "Kettle", "It caught fire").at(came);
        shop.mailbox.deliver(name, &mail.raw());
        api.get("sources.sync");
        wait_until("triage", || api.get("tickets.counts")["untriaged"] == 0);
        let rows = api.tickets();
        let id = rows.iter().max_by_key(|row| row["number"].as_i64()).unwrap()["id"].clone();
        edit(&api, &id, json!({"type": "assign", "user_id": me}));
        id
    });
    edit(&api, &closed, json!({"type": "done", "done": true}));
    edit(&api, &lowered, json!({"type": "priority", "priority": "low"}));
    shop.send_now(&api, &api.call("outbox.send", json!({"id": lowered, "text": "Sorry for the wait."})));

    let report = api.call("insights.report", json!({"first": "2020-01-01"}));
    let missed = &report["people"][me.as_str().unwrap()]["missed"];
    assert_eq!((&missed["count"], found(&api, missed["query"].as_str().unwrap()).len()), (&json!(3), 3));
    let path = shop.home.write("out.jsonl", "");
    api.call("tickets.export", json!({"path": path}));
    assert_eq!(std::fs::read_to_string(path).unwrap().matches(r#""target_met":"false""#).count(), 3);
}

#[test]
fn undoing_a_reopening_keeps_when_and_by_whom_it_was_solved() {
    let api = Api::open(&Home::new(), None);
    api.paste("My parcel is late");
    api.call("members.add", json!({"name": "Colleague", "role": "support"}));
    let id = &api.tickets()[0]["id"];
    let done = json!({"ids": [id], "change": {"type": "done", "done": true}});
    api.try_peek_as(Some("Colleague"), "Default", "tickets.edit", done).unwrap();
    let solved_at = api.ticket(id)["ticket"]["solved_at"].clone();
    api.call("tickets.undo", json!({"id": edit(&api, id, json!({"type": "done", "done": false}))}));
    assert_eq!((&api.ticket(id)["ticket"]["solved_at"], found(&api, "solver:colleague")), (&solved_at, vec![1]));
}

#[test]
fn a_snoozed_ticket_returns_open_and_unread_also_from_waiting() {
    let api = Api::open(&Home::new(), None);
    api.paste("My parcel is late");
    let id = &api.tickets()[0]["id"];
    edit(&api, id, json!({"type": "waiting", "waiting": true}));
    edit(&api, id, json!({"type": "snooze", "until": Timestamp::now().as_millisecond()}));
    wait_until("it to wake", || found(&api, "is:open is:unread") == [1]);
    api.call("tickets.mark_read", json!({"ids": [id], "read": true}));
    assert_eq!(found(&api, "is:unread"), [0; 0]);
}
