//! `baton migrate`, and backups between the two databases.

use std::collections::BTreeMap;
use std::fs;

use baton_app::accounts::Credentials;
use baton_app::api::dispatch;
use serde_json::{Value, json};

use super::{assert_refused, found, tickets};
use crate::support::{Api, Database, Home, fixture, items, ticket_file, wait_until};

const LISTS: &str = "tickets.counts tickets.tags members.list teams.versions teams.draft knowledge.list datasets.list
    tools.tables tools.secrets drafts.saved_replies desk.rules desk.targets desk.views desk.blocked experiment.past
    notifications.list rotas.list providers.get";

/// What each workspace answers, by the question.
fn answers(home: &Home) -> BTreeMap<String, Value> {
    // With no client, so that no work in the background changes an answer.
    let (baton, runtime) = (Api::baton(home, None), tokio::runtime::Runtime::new().unwrap());
    let mut answers = BTreeMap::new();
    for workspace in home.query("SELECT name FROM workspaces") {
        let credentials = Credentials { workspace: Some(workspace.clone()), ..Credentials::default() };
        let session = runtime.block_on(baton.enter(credentials)).unwrap();
        let mut ask = |call: &str, input: Value| {
            let answer = runtime.block_on(dispatch(&session, call, input.clone())).unwrap();
            answers.insert(format!("{workspace} {call} {input}"), answer.clone());
            answer
        };
        LISTS.split_whitespace().for_each(|call| _ = ask(call, Value::Null));
        for (list, input, detail, key) in [
            ("tickets.list", json!({"view": {"name": "all"}, "limit": 99}), "tickets.get", "id"),
            ("chats.list", json!({"search": ""}), "chats.get", "id"),
            ("runs.list", json!({}), "runs.trace", "run_id"),
            ("datasets.list", Value::Null, "datasets.cases", "id"),
            ("datasets.list", Value::Null, "evals.list", "id"),
        ] {
            items(&ask(list, input)).iter().for_each(|row| _ = ask(detail, json!({"id": row[key]})));
        }
        ask("tickets.list", json!({"view": {"name": "search", "query": "parcel"}, "limit": 99}));
    }
    answers
}

#[track_caller]
fn assert_same(given: &BTreeMap<String, Value>, expected: &BTreeMap<String, Value>, place: &str) {
    for (question, answer) in expected {
        assert_eq!(given.get(question), Some(answer), "{place}: {question}");
    }
    assert_eq!(given.len(), expected.len(), "{place}");
}

fn stored_formats() -> Vec<String> {
    let names = fs::read_dir(fixture("")).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    let formats: Vec<String> = names.filter(|name| name.starts_with("format-") && name.ends_with(".db")).collect();
    assert!(formats.len() >= 7, "{formats:?}");
    formats
}

#[test]
fn each_stored_format_is_counted_and_its_file_stays_as_it_was() {
    for name in stored_formats() {
        let (home, target) = (Home::stored_on_sqlite(&name), Home::on_postgres());
        let printed =
            home.baton(&["migrate", "--to", target.variable("BATON_DATABASE_URL").unwrap()]).ok().json_lines();
        assert!(fs::read(home.data().join("baton.db")).unwrap() == fs::read(fixture(&name)).unwrap(), "{name}");
        let [counts] = &printed[..] else { panic!("one line was due: {printed:?}") };
        for table in ["tickets", "members", "events", "audit", "outbox"] {
            assert_eq!([&counts[table], &counts[table]], [home.count(table), target.count(table)], "{name}: {table}");
        }
    }
}

#[test]
fn each_stored_format_answers_the_same_on_postgres_and_after_the_way_back() {
    for name in stored_formats() {
        let [file, moving] = [0; 2].map(|_| Home::stored_on_sqlite(&name));
        // So that entering needs no password.
        [&file, &moving].iter().for_each(|home| home.execute("UPDATE users SET password_hash = NULL"));
        let (expected, shared) = (answers(&file), moving.migrated());
        assert_same(&answers(&shared), &expected, &name);

        shared.baton(&["backup", "back.db"]).ok();
        let back = Home::on_sqlite();
        back.write("data/baton.db", fs::read(shared.path("back.db")).unwrap());
        assert_same(&answers(&back), &expected, &format!("{name}, back"));
    }
}

fn import(home: &Home, texts: &[&str]) {
    home.write("tickets.csv", format!("from,body\n{}\n", texts.join("\n")));
    home.baton(&["triage", "tickets.csv", "--offline"]).ok();
}

#[test]
fn numbers_go_on_past_an_erased_ticket_and_chinese_is_found_both_ways() {
    let home = Home::on_sqlite();
    import(&home, &["a@example.com,退款还没到账", "gone@example.com,My parcel is late"]);
    home.baton(&["forget", "gone@example.com", "--yes"]).ok();
    let shared = home.migrated();
    import(&shared, &["a@example.com,退款还没到账", "b@example.com,我要退款", "later@example.com,Hello"]);
    assert_eq!(found(&Api::open(&shared, None), "退款", 9), [3, 1]);
    let last = tickets(&shared).iter().map(|ticket| ticket["number"].as_i64().unwrap()).max().unwrap();

    shared.baton(&["forget", "later@example.com", "--yes"]).ok();
    shared.baton(&["backup", "back.db"]).ok();
    let back = Home::on_sqlite();
    back.baton(&["restore", shared.path("back.db").to_str().unwrap()]).ok();
    import(&back, &["c@example.com,退款到账了"]);
    assert_eq!(found(&Api::open(&back, None), "退款到账", 9), [last + 1, 1]);
}

#[test]
fn it_refuses_a_missing_file_a_desk_in_use_and_a_target_that_holds_one() {
    let (home, target) = (Home::on_sqlite(), Database::create(""));
    let migrate = || home.baton(&["migrate", "--to", &target.url]);
    assert_refused(migrate(), &target.url, "holds no baton.db");
    assert!(!home.data().join("baton.db").exists());

    import(&home, &["a@example.com,My parcel is late"]);
    let worker = home.spawn(&["worker", "--offline"]);
    wait_until("the worker", || home.read("background.log").contains("working"));
    assert_refused(migrate(), &target.url, "has the database open");
    drop(worker);

    let present = baton_app::store::Database::connect(&target.url).unwrap();
    assert_refused(migrate(), &target.url, "has the database open");
    drop(present);

    assert_eq!(migrate().ok().json()["tickets"], 1);
    import(&home, &["b@example.com,I want a refund"]);
    assert_refused(migrate(), &target.url, "holds a desk already");
    assert_eq!(target.sql("SELECT body FROM tickets"), ["My parcel is late"]);
}

#[test]
fn a_restore_is_a_command_that_needs_the_database_alone_and_keeps_what_it_replaces() {
    let home = Home::on_postgres();
    let url = home.variable("BATON_DATABASE_URL").unwrap();
    import(&home, &["a@example.com,My parcel is late"]);
    home.baton(&["backup", "copy.db"]).ok();
    import(&home, &["b@example.com,I want a refund"]);

    let api = Api::open(&home.on_another_computer(), None);
    assert_eq!(
        api.error_of("upkeep.restore", json!({"path": home.path("copy.db")}))["fault"]["code"],
        "restore_by_command"
    );
    assert_refused(home.baton(&["restore", "copy.db"]), url, "has the database open");
    drop(api);
    home.write("false.db", ticket_file(["No backup"]));
    assert_refused(home.baton(&["restore", "false.db"]), url, "not a backup");
    assert_eq!(tickets(&home).len(), 2);

    home.baton(&["restore", "copy.db"]).ok();
    assert_eq!(tickets(&home).len(), 1);
    let aside = fs::read_dir(home.data().join("backups")).unwrap().next().unwrap().unwrap().path();
    home.baton(&["restore", aside.to_str().unwrap()]).ok();
    assert_eq!(tickets(&home).len(), 2);
}

#[test]
fn an_operator_restores_into_an_empty_database() {
    let (lost, empty) = (Home::stored_on_sqlite("format-13.db"), Home::on_postgres());
    let copy = empty.path("copy.db");
    lost.baton(&["backup", copy.to_str().unwrap()]).ok();
    empty.baton(&["restore", "copy.db", "--operator"]).ok();
    assert_eq!(tickets(&empty), tickets(&lost));
}
