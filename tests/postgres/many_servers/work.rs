//! Work on one server is followed and stopped from another.

use serde_json::{Value, json};

use super::{beside, hear, two_servers};
use crate::support::{Caller, Home, ModelServer, Reply, Served, free_port, items, triage_model, wait_until};

fn endless_answer() -> Reply {
    let word = json!({"choices": [{"index": 0, "delta": {"content": "and "}}]});
    Reply::events([word.clone()]).then_for_ever(&format!("data: {word}\n\n"))
}

/// Starts a job that ends only when it is cancelled.
fn start_job(admin: &Caller, issuer: &ModelServer) -> Value {
    let app = json!({"provider": "other", "flow": "browser", "client_id": "desk", "auth_url": issuer.url("/authorize"), "token_url": issuer.url("/token"), "scope": "mail"});
    let imap = json!({"host": "127.0.0.1", "port": free_port(), "tls": "implicit"});
    let config = json!({"kind": "imap", "imap": imap, "login": "help@shop.example", "folder": "INBOX", "oauth": app});
    let id = admin.call("sources.save", json!({"name": "mail", "config": config, "hold": false}));
    admin.call("sources.sign_in", json!({"id": id}))["job_id"].clone()
}

fn is_listed(caller: &Caller, id: &Value) -> bool {
    items(&caller.get("jobs.list")).iter().any(|job| job["id"] == *id)
}

#[test]
fn an_answer_streams_to_another_server_and_is_stopped_from_there() {
    let models = ModelServer::answering(|_| endless_answer());
    let (a, b) = two_servers(Home::on_postgres().with_model(&models));
    let (on_a, on_b, colleague) = (a.login("support"), b.login("support"), b.login("engineer"));
    let (mut socket, mut colleagues) = (on_b.socket(), colleague.socket());
    let mut earlier_run = Value::Null;
    for way in ["chats.stop", "runs.cancel"] {
        let id = on_a.call("chats.send", json!({"draft": false, "text": "Hello"}));
        let delta = hear(&mut socket, |notice| notice["type"] == "delta" && notice["run_id"] != earlier_run);
        assert!(delta["text"].as_str().unwrap().starts_with("and"), "{delta}");
        earlier_run = delta["run_id"].clone();
        let exchange = || on_b.call("chats.get", json!({"id": id}))["exchanges"][0].clone();
        on_b.call(way, json!({"id": if way == "chats.stop" { exchange()["id"].clone() } else { earlier_run.clone() }}));
        assert_eq!(exchange()["status"], "failed", "{way}");
    }
    colleague.call("presence.report", json!({"window": "w", "typing": false}));
    assert!(colleagues.until_changed("presence").iter().all(|notice| notice["type"] != "delta"));
}

#[test]
fn a_draft_is_replaced_and_cancelled_from_another_server() {
    let models =
        ModelServer::answering(
            |request| {
                if request.asks_for("sources") { Reply::hang() } else { triage_model(request) }
            },
        );
    let (a, b) = two_servers(Home::on_postgres().with_model(&models));
    let (on_a, on_b) = (a.login("support"), b.login("support"));
    on_a.call("knowledge.add", json!({"paths": [on_a.upload("Late.md", "A late parcel arrives within three days.")]}));
    let ticket = json!({"id": on_a.submit(json!({"body": "My parcel is late"}))});
    std::thread::scope(|scope| {
        let [first, second] = [&on_a, &on_b].map(|caller| {
            let (asked, ticket) = (models.requests().len(), ticket.clone());
            let writing = scope.spawn(move || caller.try_call("drafts.write", ticket).1["kind"].clone());
            wait_until("the drafter", || models.requests().len() > asked);
            writing
        });
        assert_eq!(first.join().unwrap(), "cancelled");
        assert!(!second.is_finished());
        on_a.call("drafts.cancel", ticket.clone());
        assert_eq!(second.join().unwrap(), "cancelled");
    });
}

#[test]
fn a_job_is_listed_and_cancelled_on_a_server_that_began_after_it_and_only_by_its_user() {
    let flags = ["--allow-host", "127.0.0.1"];
    let (a, issuer) = (Served::start(Home::on_postgres(), &flags), ModelServer::scripted([]));
    let id = start_job(&a.login("admin"), &issuer);
    let b = beside(&a, &flags);
    let (admin, colleague) = (b.login("admin"), b.login("engineer"));
    let mut socket = admin.socket();
    wait_until("the job", || is_listed(&admin, &id));
    assert!(!is_listed(&colleague, &id));
    assert_eq!([&colleague, &admin].map(|caller| caller.status("jobs.cancel", json!({"id": id}))), [404, 200]);
    hear(&mut socket, |notice| notice["job"]["id"] == id && notice["job"]["state"] == "cancelled");
    assert!(!is_listed(&admin, &id));
}

#[test]
fn the_job_of_a_server_that_has_died_fails() {
    let flags = ["--allow-host", "127.0.0.1"];
    let (a, issuer) = (Served::start(Home::on_postgres(), &flags), ModelServer::scripted([]));
    let b = beside(&a, &flags);
    let admin = b.login("admin");
    let mut socket = admin.socket();
    let id = start_job(&a.login("admin"), &issuer);
    hear(&mut socket, |notice| notice["job"]["id"] == id);
    a.process.signal("KILL");
    let job = &hear(&mut socket, |notice| notice["job"]["id"] == id)["job"];
    assert_eq!([&job["state"], &job["error"]["fault"]["code"]], ["failed", "process_gone"]);
    assert!(!is_listed(&admin, &id));
}
