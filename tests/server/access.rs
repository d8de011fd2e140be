//! Every call over HTTP: as a stranger, as another workspace's admin and as each role. None takes a path.

use baton_app::api::CALLS;
use baton_app::api::remote::{FILE_INPUTS, takes_path};
use baton_app::engine::team::Role;
use serde_json::{Value, json};

use super::token_in;
use crate::access::{PRIVATE, SHARED, furnish, input_for, model};
use crate::call_roles::expected_roles;
use crate::support::{Api, Caller, Home, ModelServer, Served};

const ON_DISK: &str = "diskmark";
const OPERATORS: [&str; 4] = ["upkeep.backups", "upkeep.back_up", "upkeep.restore", "upkeep.cancel_restore"];

/// A desk that began in a window, whose owner is the user `owner`.
fn furnished(models: &ModelServer) -> (Served, Vec<Value>) {
    let home = Home::new().with_model(models);
    let api = Api::open(&home, Some(models));
    api.call("session.rename_user", json!({"name": "owner"}));
    let ids = furnish(&api, &home);
    drop(api);
    let server = Served::start(home, &[]);
    server.home.baton_with_input(&["user", "add", "owner", "--operator"], &Served::password_of("owner")).ok();
    (server, ids)
}

/// The input that the call takes, with a download in place of a path to write.
fn remote_input(call: &str, id: &Value, home: &Home) -> Value {
    let mut input = input_for(call, id, home);
    let ending = input["path"].as_str().and_then(|path| path.rsplit('/').next()).map(str::to_owned);
    if let Some(name) = ending {
        input["path"] = json!(format!("download:{name}"));
        input["config"] = json!({"kind": "webhook", "url": "not an address"});
        // The model itself is not fetched here.
        (input["folder"], input["mirror"]) = (Value::Null, json!("not an address"));
    }
    input
}

/// The status, and all that came back: the answer and the file that it offers.
fn attempt(caller: &Caller, call: &str, input: Value) -> (u16, String) {
    let send = |input: &Value| {
        let response = caller.post(&format!("/api/call/{call}")).json(input).send().unwrap();
        let file = response.headers().get("baton-download").map(|route| caller.fetch(route.to_str().unwrap()));
        let file = file.map(|file| file.text().unwrap()).unwrap_or_default();
        (response.status().as_u16(), response.text().unwrap() + &file)
    };
    let is_malformed = |(_, said): &(u16, String)| said.contains(&format!(r#""message":"{call}: "#));
    let answer = Some(send(&input)).filter(|answer| !is_malformed(answer)).unwrap_or_else(|| send(&Value::Null));
    assert!(!is_malformed(&answer) && answer.0 < 500, "{call}: {answer:?}");
    answer
}

fn walk(caller: &Caller, home: &Home, ids: &[Value], role: Role, marks: &[&str]) {
    let roles = expected_roles();
    let folder = home.data().display().to_string();
    for (call, _) in CALLS {
        for id in ids {
            let (status, said) = attempt(caller, call, remote_input(call, id, home));
            if roles[call] > role || OPERATORS.contains(call) {
                assert_eq!(status, 403, "{call}: {said}");
            } else {
                // Anyone may set a password, but only their own.
                assert!(!said.contains("role_needed") || *call == "members.set_password", "{call}: {said}");
            }
            assert!(!marks.iter().chain([&folder.as_str()]).any(|mark| said.contains(mark)), "{call} showed {said}");
        }
    }
    // Someone who was signed out on the way would have been shown nothing.
    assert_eq!(caller.get("session.get")["user"]["role"], json!(role));
}

#[test]
fn a_stranger_reaches_no_call_and_learns_no_name() {
    let models = model();
    let (server, ids) = furnished(&models);
    for stranger in [server.stranger(), server.holder("baton_made-up")] {
        for (call, _) in CALLS {
            assert_eq!(stranger.status(call, input_for(call, &ids[0], &server.home)), 401, "{call}");
        }
        for route in ["/api/tickets", "/api/files?name=a", "/api/command", "/api/call/door.lock"] {
            assert_eq!(Caller::read(stranger.post(route).json(&json!({}))).0, 401, "{route}");
        }
        for route in [&format!("/api/tickets/{}", ids[0].as_str().unwrap()), "/api/files/a"] {
            assert_eq!(stranger.fetch(route).status(), 401, "{route}");
        }
        assert_eq!(stranger.try_socket().err(), Some(401));
        let state = json!({"sign_in": true, "users": [], "entered": false, "single_sign_on": false});
        assert_eq!(stranger.get("door.state"), state);
        assert_eq!(stranger.status("door.enter", json!({})), 401);
    }
}

#[test]
fn an_admin_of_another_workspace_reaches_nothing() {
    let models = model();
    let (server, ids) = furnished(&models);
    let line = ["user", "add", "other", "--role", "admin", "--workspace", "Elsewhere", "--operator"];
    server.home.baton_with_input(&line, &Served::password_of("other")).ok();
    let (owner, other) = (server.login("owner"), server.login("other"));
    let state = || {
        let lists =
            ["knowledge.list", "datasets.list", "tools.tables", "teams.versions", "members.list", "access.links"];
        json!([lists.map(|list| owner.get(list)), owner.call("tickets.get", json!({"id": ids[0]}))])
    };
    let invitation = owner.call("access.invite", json!({"name": SHARED, "role": "admin"}));
    let own_ids = [owner.get("access.passes")[0]["id"].clone(), owner.get("access.links")[0]["id"].clone()];
    let before = state();
    assert!(before.to_string().contains(SHARED), "nothing to keep: {before}");

    walk(&other, &server.home, &[ids.as_slice(), &own_ids].concat(), Role::Admin, &[PRIVATE, SHARED]);
    assert_eq!(other.fetch(&format!("/api/tickets/{}", ids[0].as_str().unwrap())).status(), 404);
    assert_eq!(other.status("tickets.get", json!({"id": ids[0]})), 404);
    assert_eq!(other.status("tickets.counts?workspace=Default", Value::Null), 404);
    assert_eq!(other.status("members.add", json!({"name": "owner", "role": "support"})), 403);
    assert_eq!(state(), before);
    assert_eq!(server.stranger().status("door.link", json!({"token": token_in(&invitation)})), 200);
}

#[test]
fn each_role_reaches_its_own_calls_and_no_colleagues_chat() {
    let models = model();
    let (server, mut ids) = furnished(&models);
    // An admin may set a member's role and password, which would end the owner's session here.
    ids.pop();
    let owner = server.login("owner");
    let chat = || owner.call("chats.get", json!({"id": ids[4]}));
    let before = chat();
    assert!(before.to_string().contains(PRIVATE), "there is nothing to keep from a colleague: {before}");
    for (user, role) in [("support", Role::Support), ("engineer", Role::Engineer), ("admin", Role::Admin)] {
        walk(&server.login(user), &server.home, &ids, role, &[PRIVATE]);
    }
    assert_eq!(chat(), before);
}

/// An input that names `path` wherever any call has a place for one.
fn naming_path(call: &str, ids: &[Value], path: &str, home: &Home) -> Value {
    let mut input = input_for(call, &ids[0], home);
    let from = if call == "datasets.add" { "file" } else { "path" };
    input["source"] = json!({"from": from, "path": path});
    input["config"] = json!({"kind": "folder", "path": path});
    (input["path"], input["paths"], input["folder"]) = (json!(path), json!([path]), json!(path));
    input["photos"] = json!([path]);
    input
}

#[test]
fn no_call_takes_a_path() {
    let models = model();
    let (server, ids) = furnished(&models);
    let (home, admin) = (&server.home, server.login("admin"));
    let with_paths: Vec<&str> = CALLS.iter().map(|(call, _)| *call).filter(|call| takes_path(call)).collect();
    let mut listed: Vec<&str> = FILE_INPUTS.iter().map(|(call, ..)| *call).collect();
    listed.extend(["upkeep.back_up", "upkeep.restore"]);
    assert_eq!(std::collections::BTreeSet::from_iter(&with_paths), listed.iter().collect(), "each needs its line");

    let contents = format!("text,category\n{ON_DISK},refund\n");
    let file = home.write("private/file.csv", &contents).display().to_string();
    let upload = admin.upload("own.csv", "text\nown\n").as_str().unwrap().replace("own.csv", "");
    let paths = [
        file.clone(),
        "private/file.csv".into(),
        home.path("private").display().to_string(),
        format!("{upload}{file}"),
        format!("{upload}../../../private/file.csv"),
        format!("download:{file}"),
        "download:../../../private/file.csv".into(),
    ];
    for call in with_paths {
        for path in &paths {
            let (status, said) = admin.try_call(call, naming_path(call, &ids, path, home));
            let code = said["fault"]["code"].as_str().unwrap_or_default();
            assert!(
                ["path_on_server", "file_name", "operator_only"].contains(&code),
                "{call} at {path}: {status} {said}"
            );
        }
    }
    // Serde reads a struct from a list too.
    for (call, input) in [
        ("teams.import", json!([file])),
        ("imports.preview", json!({"source": ["path", file], "options": {}})),
        ("sources.test", json!({"name": "a", "hold": false, "config": ["folder", home.path("private")]})),
    ] {
        assert_eq!(admin.try_call(call, input).1["fault"]["code"], "path_on_server", "{call}");
    }
    assert_eq!(home.read("private/file.csv"), contents);
    assert_eq!(home.files_holding(ON_DISK), Vec::<std::path::PathBuf>::new());
}

#[test]
fn the_open_api_file_is_valid_and_has_every_call_with_its_role() {
    let server = Served::start(Home::new(), &[]);
    let text = server.stranger().fetch("/api/openapi.json").text().unwrap();
    server.home.write("openapi.json", &text);
    crate::support::Outcome::of(server.home.program("openapi-spec-validator").arg("openapi.json")).ok();
    let document: Value = serde_json::from_str(&text).unwrap();
    for (call, role) in expected_roles() {
        let expected = if OPERATORS.contains(&call) { Value::Null } else { json!(role) };
        assert_eq!(document["paths"][format!("/api/call/{call}")]["post"]["x-least-role"], expected, "{call}");
    }
    for reference in text.split(r##""$ref":"#"##).skip(1).map(|rest| rest.split('"').next().unwrap()) {
        assert!(document.pointer(reference).is_some(), "{reference} leads nowhere");
    }
    assert_eq!(document["components"]["schemas"]["Input.Submission"]["required"], json!(["body"]));
}
