//! An upload to one server, its call on a second, and a download from a third.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::{beside, two_servers};
use crate::support::{Caller, Home, Served, free_port, ticket_file, wait_until};

fn import(caller: &Caller, handle: &Value) -> (u16, Value) {
    caller.try_call("imports.run", json!({"source": {"from": "path", "path": handle}, "options": {}}))
}

/// The route of its download.
fn export(caller: &Caller) -> String {
    let answer = caller.post("/api/call/tickets.export").json(&json!({"path": "download:所有.csv"})).send().unwrap();
    answer.headers()["baton-download"].to_str().unwrap().to_owned()
}

fn scratch_folders(server: &Served) -> usize {
    let entries = std::fs::read_dir(server.home.data().join("transfers")).unwrap();
    entries.filter(|entry| entry.as_ref().unwrap().path().is_dir()).count()
}

#[test]
fn a_file_goes_from_server_to_server_and_stays_its_users() {
    let (a, b) = two_servers(Home::on_postgres());
    let c = beside(&a, &[]);
    let (token, admin) = (a.login("support").token, b.login("admin"));
    let handle = a.holder(&token).upload("工单 1.csv", &ticket_file(["My parcel is late"]));
    assert_eq!(import(&admin, &handle).0, 404);
    assert_eq!(import(&b.holder(&token), &handle).1["added"], 1);
    assert_eq!(admin.call("tickets.get", json!({"id": admin.tickets()[0]["id"]}))["ticket"]["origin"], "工单 1.csv");
    let upload_id = handle.as_str().unwrap().split([':', '/']).nth(1).unwrap();
    assert_eq!(c.holder(&token).fetch(&format!("/api/files/{upload_id}")).status(), 404);

    let route = export(&b.holder(&token));
    assert_eq!(admin.fetch(&route).status(), 404);
    let mut answers = std::thread::scope(|scope| {
        let fetching = [&a, &c].map(|server| server.holder(&token)).map(|caller| {
            let route = &route;
            scope.spawn(move || {
                let answer = caller.fetch(route);
                (answer.status().as_u16(), answer.text().unwrap().contains("My parcel is late"))
            })
        });
        fetching.map(|one| one.join().unwrap())
    });
    answers.sort_unstable();
    assert_eq!(answers, [(200, true), (404, false)]);
    wait_until("the copies to go", || [&a, &b, &c].map(scratch_folders) == [0; 3]);
}

#[test]
fn a_file_of_several_parts_arrives_whole_and_in_order() {
    let (a, b) = two_servers(Home::on_postgres());
    let (on_a, on_b) = (a.login("support"), b.login("support"));
    let text: String = (0..1_000_000).map(|number| format!("{number}\n")).collect();
    let file = &on_b.call("drafts.upload", json!({"paths": [on_a.upload("long.txt", &text)]}))[0];
    let copy = json!({"id": file["id"], "path": "download:long.txt"});
    let saved = on_b.post("/api/call/tickets.save_attachment").json(&copy).send().unwrap();
    assert!(on_a.fetch(saved.headers()["baton-download"].to_str().unwrap()).text().unwrap() == text);
}

#[test]
fn two_servers_on_one_data_folder_fill_one_upload_and_a_failure_takes_all_of_it() {
    let a = Served::start(Home::on_postgres(), &[]);
    let b = Served::launch(free_port(), a.home.clone(), &[]);
    let (on_a, on_b) = (a.login("support"), b.login("support"));
    let add = |by: &Caller, query: &[(&str, &str)]| Caller::read(by.post("/api/files").query(query).body("We refund."));
    let first = add(&on_a, &[("name", "help/Late.md")]).1;
    let more = [("name", "help/more/Refunds.md"), ("into", first["id"].as_str().unwrap())];
    assert_eq!(add(&b.login("admin"), &more).0, 404);
    assert_eq!(add(&on_b, &[("name", "a.md"), ("into", "no/such\0id")]).0, 404);
    assert_eq!(add(&on_b, &more).0, 200);
    let paths = json!({"paths": [first["handle"]]});
    assert_eq!(on_a.call("knowledge.add", paths.clone())["read"], 2);
    assert_eq!([add(&on_a, &more).0, on_b.status("knowledge.add", paths)], [400, 404]);
}

#[test]
fn transfers_go_after_an_hour_and_with_a_forgetting_by_command() {
    let mut a = Served::start(Home::on_postgres(), &[]);
    let admin = a.login("admin");
    let old = admin.upload("old.csv", &ticket_file(["Hello"]));
    a.home.execute("UPDATE shelf SET written_at = written_at - 3600000");
    let new = admin.upload("a.csv", "from,body\nbuyer@example.com,My secretparcel is late\n");
    a.stop();
    a.start_again();
    wait_until("the sweep", || a.home.query("SELECT count(*) FROM shelf WHERE name LIKE '%old.csv'") == ["0"]);
    assert_eq!([import(&admin, &old).0, import(&admin, &new).0], [404, 200]);

    let route = export(&admin);
    a.home.on_another_computer().baton(&["forget", "buyer@example.com", "--yes", "--operator"]).ok();
    assert_eq!([import(&admin, &new).0, admin.fetch(&route).status().as_u16()], [404, 404]);
    assert_eq!(a.home.files_holding("secretparcel"), Vec::<PathBuf>::new());
}
