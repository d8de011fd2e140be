//! The command line with `BATON_SERVER`.

use serde_json::json;

use crate::support::{Caller, Home, ModelServer, Reply, Served, ticket_file, triage_model};

fn laptop(server: &Served, user: &str) -> Home {
    let token = server.login(user).call("access.add_token", json!({"name": "laptop"}));
    Home::on_sqlite().env("BATON_SERVER", &server.url).env("BATON_TOKEN", token.as_str().unwrap())
}

#[test]
fn commands_work_on_the_server_with_this_computers_files() {
    let models = ModelServer::answering(|request| {
        if request.body["response_format"].is_null() { Reply::text("Noted.") } else { triage_model(request) }
    });
    let server = Served::start(Home::new().with_model(&models), &[]);
    let home = laptop(&server, "engineer");
    home.write("in/tickets.csv", ticket_file(["My parcel is late", "退款"]));
    let triaged = home.baton(&["triage", "in", "--json", "--out=out.csv"]).exits(0, "2 tickets (2 new)").json_lines();
    assert_eq!([&triaged[0]["category"], &triaged[1]["body"]], ["logistics", "退款"]);
    assert!(home.read("out.csv").contains("My parcel is late"));
    assert_eq!(home.baton(&["tickets", "list", "--json"]).ok().json_lines(), triaged);

    home.baton(&["team", "export", "team.yaml"]).ok();
    home.write("cases.csv", "text,category\nMy parcel is lost,refund\n");
    let line = ["eval", "cases.csv", "--team", "team.yaml", "--min-accuracy", "1", "--junit", "junit.xml", "--json"];
    assert_eq!(home.baton(&line).exits(1, "under --min-accuracy").json()["accuracy"], 0.0);
    assert!(home.read("junit.xml").contains("<failure"));
    assert_eq!(home.baton(&["team", "check", "team.yaml"]).ok().stdout, "team.yaml is valid\n");
    assert_eq!(home.baton(&["run", "--stream", "Hello"]).ok().stdout, "Noted.\n");
    home.write("Late.md", "A late parcel arrives within three days.");
    home.baton(&["kb", "add", "Late.md"]).ok();
    assert_eq!(
        home.baton_with_input(&["kb", "search", "-", "--json"], "late parcel\n").ok().json()["hits"][0]["title"],
        "Late"
    );
    assert!(!home.data().exists());

    home.baton(&["triage", "missing.csv"]).exits(2, "missing.csv");
    home.baton(&["audit"]).exits(2, "admin role");
    home.baton(&["runs", "--user", "admin"]).exits(2, "BATON_TOKEN");
    home.baton(&["runs", "--workspace", "Elsewhere"]).exits(2, "no such workspace");
    home.clone().env("BATON_TOKEN", "old").baton(&["runs"]).exits(2, "BATON_TOKEN");
    home.clone().env("BATON_SERVER", "http://desk.example").baton(&["runs"]).exits(2, "https://");
}

#[test]
fn the_server_itself_refuses_a_path_and_the_operators_commands() {
    let server = Served::start(Home::new(), &[]);
    let admin = server.login("admin");
    server.home.write("private.csv", ticket_file(["diskmark"]));
    let run = |line: &str, files| {
        let command = json!({"arguments": Vec::from_iter(line.split(' ')), "files": files, "stdin": "long enough"});
        admin.post("/api/command").json(&command).send().unwrap().text().unwrap()
    };
    for line in [
        "triage private.csv",
        "kb add private.csv",
        "tickets export written.csv",
        "audit --out written.csv",
        "run --team private.csv a",
    ] {
        let said = run(line, json!({}));
        assert!(said.contains("takes no path") && said.ends_with("{\"exit\":2}\n"), "{line}: {said}");
    }
    let files = json!({"a": admin.upload("a/b", ""), "out": "download:out"});
    let operators = [
        "backup out",
        "restore a",
        "migrate --to a",
        "worker",
        "serve",
        "user add x",
        "user link support",
        "runs --operator",
        "source add folder x a",
        "model download --from a",
        "source sign-in x --print-secret",
    ];
    for line in operators {
        assert!(run(line, files.clone()).contains("only the operator"), "{line}");
    }
    let by_path = json!({"arguments": ["triage", "a"], "files": {"a": "private.csv"}});
    assert_eq!(Caller::read(admin.post("/api/command").json(&by_path)).0, 400);
    assert!(admin.tickets().is_empty() && !server.home.path("written.csv").exists());
}
