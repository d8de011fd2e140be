//! Uploads and downloads.

use serde_json::{Value, json};

use crate::support::{Caller, Home, Served, items, ticket_file};

fn import(caller: &Caller, handle: &Value) -> (u16, Value) {
    caller.try_call("imports.run", json!({"source": {"from": "path", "path": handle}, "options": {}}))
}

#[test]
fn an_upload_and_a_download_are_their_users_alone_and_no_download_is_a_page() {
    let server = Served::start(Home::new(), &[]);
    let (support, admin) = (server.login("support"), server.login("admin"));
    let handle = support.upload("工单 1.csv", &ticket_file(["<script>alert(1)</script> My parcel is late"]));
    assert_eq!(import(&admin, &handle).0, 404);
    assert_eq!(import(&support, &handle).1["added"], 1);
    assert_eq!(
        support.call("tickets.get", json!({"id": support.tickets()[0]["id"]}))["ticket"]["origin"],
        "工单 1.csv"
    );
    let upload_id = handle.as_str().unwrap().split([':', '/']).nth(1).unwrap();
    assert_eq!(support.fetch(&format!("/api/files/{upload_id}")).status(), 404);

    let answer =
        support.post("/api/call/tickets.export").json(&json!({"path": "download:所有 \"工单\".csv"})).send().unwrap();
    let route = answer.headers()["baton-download"].to_str().unwrap();
    assert_eq!(admin.fetch(route).status(), 404);
    let file = support.fetch(route);
    let header = |name: &str| file.headers()[name].to_str().unwrap().to_owned();
    assert_eq!([header("content-type"), header("x-content-type-options")], ["application/octet-stream", "nosniff"]);
    assert!(header("content-disposition").starts_with("attachment; filename*=UTF-8''%E6%89%80%E6%9C%89%20%22"));
    assert!(header("content-security-policy").contains("sandbox"));
    assert!(file.text().unwrap().contains("My parcel is late"));
    assert_eq!(support.fetch(route).status(), 404);
    let audit = admin.call("audit.list", json!({"search": "", "action": "exported", "limit": 9}));
    assert_eq!(
        serde_json::from_str::<Value>(audit[0]["details"].as_str().unwrap()).unwrap()["path"],
        "所有 \"工单\".csv"
    );
}

#[test]
fn an_uploaded_folder_replaces_its_articles_and_errors_name_files_as_their_user_does() {
    let server = Served::start(Home::new(), &[]);
    let support = server.login("support");
    for days in ["three", "four"] {
        let add =
            |query: &[(&str, &str)], text: String| Caller::read(support.post("/api/files").query(query).body(text)).1;
        let first = add(&[("name", "help/Late.md")], format!("A parcel takes {days} days."));
        add(&[("name", "help/more/Refunds.md"), ("into", first["id"].as_str().unwrap())], "We refund.".into());
        assert_eq!(support.call("knowledge.add", json!({"paths": [first["handle"]]}))["read"], 2);
    }
    let mut articles = Vec::from_iter(
        items(&support.get("knowledge.list")).iter().map(|one| json!([one["path"], one["text"]]).to_string()),
    );
    articles.sort();
    assert_eq!(
        articles,
        [r#"["help/Late.md","A parcel takes four days."]"#, r#"["help/more/Refunds.md","We refund."]"#]
    );

    let engineer = server.login("engineer");
    let missing = engineer.upload("a/b.yaml", "").as_str().unwrap().to_owned() + "/gone.yaml";
    let (status, said) = engineer.try_call("teams.import", json!({"path": missing}));
    assert!(status == 400 && said["message"].as_str().unwrap().starts_with("a/gone.yaml: "), "{said}");
    for name in ["", "../a", "/tmp/a", "a/../../b", "a\0b", &"a".repeat(256)] {
        assert_eq!(Caller::read(support.post("/api/files").query(&[("name", name)]).body("a")).0, 400, "{name}");
    }
}

#[test]
fn forgetting_a_customer_takes_the_uploads_along() {
    let server = Served::start(Home::new(), &[]);
    let admin = server.login("admin");
    import(&admin, &admin.upload("a.csv", "from,body\nbuyer@example.com,My secretparcel is late\n"));
    admin.call("upkeep.forget", json!({"customer": "buyer@example.com", "rehearse": false}));
    assert_eq!(server.home.files_holding("secretparcel"), Vec::<std::path::PathBuf>::new());

    admin.submit(json!({"body": "Hello", "sender": "other@example.com"}));
    server.home.baton(&["forget", "other@example.com", "--yes", "--operator"]).ok();
    assert!(admin.tickets().is_empty());
}
