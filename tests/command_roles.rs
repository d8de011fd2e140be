//! Each command refuses a user below its role, and nobody else.

use std::collections::BTreeSet;

use serde_json::json;

use crate::support::{Api, Home, ModelServer, Reply, free_port, ticket_file, triage_model, wait_for};

/// From least to most rights. Each is also the name of a user.
const ROLES: [&str; 3] = ["support", "engineer", "admin"];

/// A command, its arguments and its least role. Where a file or a name is `missing`, the role must be checked first.
const COMMANDS: &[(&str, &str, &str)] = &[
    ("triage", "tickets.csv", "support"),
    ("triage", "tickets.csv --team team.yaml", "engineer"),
    ("triage", "tickets.csv --trust", "engineer"),
    ("tickets list", "", "support"),
    ("tickets search", "parcel", "support"),
    ("tickets export", "out.csv", "support"),
    ("run", "Hello", "support"),
    ("run", "Hello --team team.yaml", "engineer"),
    ("resume", "missing", "support"),
    ("runs", "", "support"),
    ("eval", "missing.csv", "engineer"),
    ("team check", "missing.yaml", "engineer"),
    ("team publish", "missing.yaml", "engineer"),
    ("team export", "out.yaml", "engineer"),
    ("team versions", "", "engineer"),
    ("team rollback", "99", "engineer"),
    ("learn", "missing.csv", "engineer"),
    ("categories", "missing.csv", "engineer"),
    ("topics", "", "support"),
    ("model download", "--from missing", "engineer"),
    ("kb add", "article.md", "support"),
    ("kb search", "parcel", "support"),
    ("source add imap", "mail --host 127.0.0.1 --login help@shop.example", "admin"),
    ("source add zendesk", "desk --url http://127.0.0.1", "admin"),
    ("source add folder", "watched missing", "admin"),
    ("source add webhook", "shop --url http://127.0.0.1", "admin"),
    ("source list", "", "support"),
    ("source sign-in", "missing", "admin"),
    ("source remove", "missing", "admin"),
    ("sync", "", "support"),
    ("worker", "", "support"),
    ("worker", "--metrics 127.0.0.1:PORT", "engineer"),
    ("serve", "--listen 127.0.0.1:PORT", "support"),
    ("user add", "someone", "admin"),
    ("user invite", "someone", "admin"),
    ("user link", "missing", "admin"),
    ("user list", "", "support"),
    ("stats", "", "engineer"),
    ("backup", "out.db", "admin"),
    ("restore", "missing.db", "admin"),
    ("migrate", "--to missing", "support"),
    ("doctor", "", "admin"),
    ("forget", "nobody@example.com", "admin"),
    ("audit", "", "admin"),
    ("audit", "--out audit.csv", "admin"),
    ("completions", "bash", "support"),
];

/// The commands that `--help` leads to from `parent`.
fn commands_under(home: &Home, parent: &[&str]) -> Vec<String> {
    let help = home.baton(&[parent, &["--help"]].concat()).ok().stdout;
    let Some((_, listing)) = help.split_once("Commands:\n") else { return vec![parent.join(" ")] };
    let names = listing.lines().map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    names.flat_map(|name| commands_under(home, &[parent, &[name]].concat())).collect()
}

/// The exit code and all that was printed. A worker that has begun is stopped.
fn run_as(home: &Home, user: &str, line: &str) -> (Option<i32>, String) {
    home.write("background.log", "");
    let line = line.replace("PORT", &free_port().to_string());
    let arguments: Vec<&str> = line.split_whitespace().chain(["--user", user]).collect();
    let mut process = home.spawn(&arguments);
    let code = wait_for("the command", || match process.0.try_wait().unwrap() {
        Some(status) => Some(status.code()),
        None => home.read("background.log").contains("working; stop with").then_some(None),
    });
    (code, home.read("background.log"))
}

#[test]
fn every_command_has_its_role_listed_here() {
    let listed: BTreeSet<String> = COMMANDS.iter().map(|(command, ..)| command.to_string()).collect();
    assert_eq!(BTreeSet::from_iter(commands_under(&Home::new(), &[])), listed);
}

#[test]
fn a_command_refuses_only_those_below_its_role() {
    let server = ModelServer::answering(|request| {
        if request.body["response_format"].is_null() { Reply::text("Noted.") } else { triage_model(request) }
    });
    let home = Home::new().with_model(&server);
    home.write("tickets.csv", ticket_file(["My parcel is late"]));
    home.write("article.md", "A late parcel arrives within three days.");
    home.baton(&["team", "export", "team.yaml"]).ok();
    let api = Api::open(&home, None);
    for role in ROLES {
        api.call("members.add", json!({"name": role, "role": role}));
    }
    drop(api);

    for (command, arguments, least) in COMMANDS {
        let line = format!("{command} {arguments}");
        for user in ROLES.iter().take_while(|role| *role != least) {
            let refusal = format!("error: this needs the {least} role\n");
            assert_eq!(run_as(&home, user, &line), (Some(2), refusal), "`{line}` as {user}");
        }
        let (_, printed) = run_as(&home, least, &line);
        let is_turned_away = ["this needs the", "there is no call", "Usage:"].iter().any(|sign| printed.contains(sign));
        assert!(!is_turned_away, "`{line}` as {least}: {printed}");
    }
}
