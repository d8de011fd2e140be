//! Zendesk, against a mock that follows its API reference: cursor paging, 429, `safe_update`, tokens that end
//! or rotate, and deleted tickets.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::support::{
    Api, Bus, Home, ModelServer, Outcome, Reply, Request, Window, http_client, items, triage_model, wait_until,
};

/// The API token `api-token` of agent@example.com.
const AGENT: &str = "Basic YWdlbnRAZXhhbXBsZS5jb20vdG9rZW46YXBpLXRva2Vu";
const CLIENT_SECRET: &str = "zendesk-secret-9921";

#[derive(Default)]
struct Desk {
    tickets: Vec<Value>,
    /// The number in the one access token and the one refresh token that work.
    generation: u32,
    expired: bool,
    /// The token expires after so many more requests.
    requests_left: Option<u32>,
    /// The tickets in the order in which they were last changed, which is the export's.
    changes: Vec<usize>,
    /// An agent may not see this ticket.
    hidden: Option<usize>,
    throttled: bool,
    /// A colleague changes this ticket between Baton's read and its write.
    raced: Option<usize>,
}

impl Desk {
    fn answer(&mut self, request: &Request) -> Reply {
        let ok = |body: Value| Reply::http(200, body);
        if request.path == "/oauth/tokens" {
            return self.grant(&request.body);
        }
        self.expired |= self.requests_left == Some(0);
        self.requests_left = self.requests_left.and_then(|left| left.checked_sub(1));
        let admin = request.headers["authorization"] == format!("Bearer access{}", self.generation);
        if self.expired || !admin && request.headers["authorization"] != AGENT {
            return Reply::http(401, json!({"error": "invalid_token"}));
        }
        if std::mem::take(&mut self.throttled) {
            return Reply::http(429, "").header("retry-after", "0");
        }
        let is_deleted = |id: usize| self.tickets[id - 1]["status"] == "deleted";
        let is_hidden = |id: usize| !admin && self.hidden == Some(id);
        let shown = |ids: Vec<usize>| -> Vec<&Value> {
            ids.into_iter().filter(|id| !is_deleted(*id) && !is_hidden(*id)).map(|id| &self.tickets[id - 1]).collect()
        };
        match request.path.trim_start_matches("/api/v2/").split('/').collect::<Vec<_>>()[..] {
            ["users", "me"] => {
                ok(json!({"user": {"id": 9, "name": "Staff", "role": if admin { "admin" } else { "agent" }}}))
            }
            ["groups"] => ok(json!({"groups": [{"id": 50, "name": "Shipping"}], "meta": {"has_more": false}})),
            ["search", "export"] if request.query.contains("filter%5Btype%5D=ticket") => {
                let from = request.query.split_once("page%5Bafter%5D=").map_or(0, |(_, at)| at.parse().unwrap());
                let to = self.tickets.len().min(from + 2);
                let meta = json!({"after_cursor": to.to_string(), "has_more": to < self.tickets.len()});
                ok(json!({"results": shown((from + 1..=to).collect()), "meta": meta}))
            }
            ["incremental", ..] if !admin => Reply::http(403, json!({"error": "Forbidden"})),
            ["incremental", ..] => {
                let from = request.query.strip_prefix("cursor=").map_or(0, |cursor| cursor.parse().unwrap());
                let to = self.changes.len().min(from + 2);
                let tickets: Vec<_> = self.changes[from..to].iter().map(|id| &self.tickets[id - 1]).collect();
                ok(
                    json!({"tickets": tickets, "after_cursor": to.to_string(), "end_of_stream": to == self.changes.len()}),
                )
            }
            ["tickets", "show_many"] => {
                let ids = request.query.trim_start_matches("ids=").split("%2C").map(|id| id.parse().unwrap());
                ok(json!({"tickets": shown(ids.collect())}))
            }
            ["tickets", id, ..] if is_deleted(id.parse().unwrap()) => {
                Reply::http(404, json!({"error": "RecordNotFound"}))
            }
            ["tickets", id, ..] if is_hidden(id.parse().unwrap()) => Reply::http(403, json!({"error": "Forbidden"})),
            ["tickets", id, "comments"] => ok(json!({
                "comments": [{"id": id.parse::<u64>().unwrap(), "author_id": 7, "public": true, "body": format!("My parcel {id} is late"), "created_at": "2026-03-02T09:00:00Z"}],
                "users": [{"id": 7, "name": "Customer", "email": "customer@example.com", "role": "end-user"}],
                "meta": {"has_more": false},
            })),
            ["tickets", id] if request.method == "GET" => {
                ok(json!({"ticket": self.tickets[id.parse::<usize>().unwrap() - 1]}))
            }
            ["tickets", id] => self.update(id.parse().unwrap(), &request.body["ticket"]),
            _ => Reply::http(404, ""),
        }
    }

    /// It reads JSON only. Client credentials need a scope, and give no refresh token.
    fn grant(&mut self, body: &Value) -> Reply {
        let as_app = body["grant_type"] == "client_credentials";
        let life_fits = body["expires_in"].is_null() || body["expires_in"].as_u64().is_some_and(|life| life >= 300);
        if body["client_id"] != "baton" || as_app && body["client_secret"] != CLIENT_SECRET {
            return Reply::http(401, json!({"error": "invalid_client"}));
        } else if !life_fits || as_app && body["scope"] != "read write" {
            return Reply::http(400, json!({"error": "invalid_request"}));
        } else if !as_app && body["refresh_token"] != format!("refresh{}", self.generation) && body["code"] != "c0de" {
            return Reply::http(400, json!({"error": "invalid_grant"}));
        }
        (self.generation, self.expired) = (self.generation + 1, false);
        let refresh_token = (!as_app).then(|| format!("refresh{}", self.generation));
        let access_token = format!("access{}", self.generation);
        Reply::http(
            201,
            json!({"access_token": access_token, "refresh_token": refresh_token, "expires_in": body["expires_in"]}),
        )
    }

    /// The export still lists it, scrubbed.
    fn delete(&mut self, id: usize) {
        self.tickets[id - 1] = json!({"id": id, "subject": "SCRUBBED", "status": "deleted", "tags": []});
        self.changes.push(id);
    }

    fn update(&mut self, id: usize, changes: &Value) -> Reply {
        let ticket = &mut self.tickets[id - 1];
        if self.raced.take_if(|raced| *raced == id).is_some() {
            (ticket["priority"], ticket["updated_at"]) = (json!("urgent"), json!("2026-03-02T10:00:00Z"));
        }
        if changes["safe_update"] == true && changes["updated_stamp"] != ticket["updated_at"] {
            return Reply::http(409, json!({"error": "UpdateConflict"}));
        }
        for key in ["tags", "priority", "group_id", "comment"].into_iter().filter(|key| !changes[key].is_null()) {
            ticket[key] = changes[key].clone();
        }
        ticket["updated_at"] = json!("2026-03-02T11:00:00Z");
        Reply::http(200, json!({"ticket": ticket}))
    }
}

/// A desk with five open tickets.
fn serve(desk: Desk) -> (Arc<Mutex<Desk>>, ModelServer) {
    let ticket = |id| json!({"id": id, "subject": "Late", "status": "open", "requester_id": 7, "tags": ["vip"], "updated_at": "2026-03-02T09:00:00Z"});
    let desk =
        Arc::new(Mutex::new(Desk { tickets: (1..=5).map(ticket).collect(), changes: (1..=5).collect(), ..desk }));
    let per_ticket = (1..=5).flat_map(|id| [format!("tickets/{id}"), format!("tickets/{id}/comments")]);
    let paths = per_ticket
        .chain(
            ["users/me", "groups", "incremental/tickets/cursor", "search/export", "tickets/show_many"]
                .map(String::from),
        )
        .map(|path| format!("/api/v2/{path}"));
    let server = paths.chain(["/oauth/tokens".into()]).fold(ModelServer::answering(triage_model), |server, path| {
        let desk = desk.clone();
        server.route(&path, move |request| desk.lock().unwrap().answer(request))
    });
    (desk, server)
}

#[test]
fn an_agent_with_an_api_token_syncs_by_search() {
    let (desk, server) = serve(Desk::default());
    let home = Home::new().with_model(&server).env("BATON_SOURCE_SECRET", "api-token");
    home.baton(&["source", "add", "zendesk", "desk", "--url", &server.url(""), "--email", "agent@example.com"]).ok();
    home.baton(&["sync"]).ok();
    home.baton(&["sync"]).ok();
    assert_eq!(home.baton(&["tickets", "list", "--json"]).ok().json_lines().len(), 5);
    assert!(desk.lock().unwrap().tickets.iter().all(|ticket| ticket["tags"] == json!(["vip", "baton_logistics"])));
    home.env("BATON_SOURCE_SECRET", "revoked").baton(&["sync"]).exits(1, "401");
}

fn add_as_app(home: &Home, server: &ModelServer) {
    let url = server.url("");
    home.baton(&["source", "add", "zendesk", "desk", "--url", &url, "--client-id", "baton", "--client-credentials"])
        .ok();
}

/// The Zendesk ids of the tickets that are done here.
fn closed(home: &Home) -> Vec<String> {
    home.query("SELECT external_id FROM tickets WHERE done ORDER BY 1")
}

#[test]
fn a_worker_with_client_credentials_renews_its_token_even_in_the_middle_of_a_sync() {
    let (desk, server) = serve(Desk { requests_left: Some(6), ..Desk::default() });
    let home = Home::new().with_model(&server).env("BATON_SOURCE_SECRET", CLIENT_SECRET);
    add_as_app(&home, &server);
    home.clone().env("BATON_SOURCE_SECRET", "wrong").baton(&["sync"]).exits(1, "the app was not accepted");

    let _worker = home.spawn(&["worker", "--interval", "1", "--concurrency", "1"]);
    let is_written = |ticket: &Value| ticket["tags"] == json!(["vip", "baton_logistics"]);
    wait_until("the write-backs", || desk.lock().unwrap().tickets.iter().all(is_written));
    assert_eq!(desk.lock().unwrap().generation, 2);
    desk.lock().unwrap().expired = true;
    wait_until("a third token", || desk.lock().unwrap().generation == 3);
    assert!(!home.read("background.log").contains("error"), "{}", home.read("background.log"));
    assert!(home.files_holding(CLIENT_SECRET).is_empty() && home.files_holding("access2").is_empty());
}

#[test]
fn a_deleted_ticket_closes_keeps_its_triage_and_reopens_when_it_is_restored() {
    let (desk, server) = serve(Desk::default());
    let home = Home::new().with_model(&server).env("BATON_SOURCE_SECRET", CLIENT_SECRET);
    add_as_app(&home, &server);
    home.baton(&["sync"]).ok();
    let before = desk.lock().unwrap().tickets[1].clone();
    desk.lock().unwrap().delete(2);
    home.baton(&["sync"]).ok();
    assert_eq!(closed(&home), ["2"]);
    let tickets = Api::open(&home, None).tickets();
    assert_eq!(Vec::from_iter(tickets.iter().map(|ticket| &ticket["category"])), ["logistics"; 5]);

    desk.lock().unwrap().tickets[1] = before;
    desk.lock().unwrap().changes.push(2);
    home.baton(&["sync"]).ok();
    assert!(closed(&home).is_empty());
}

#[test]
fn for_an_agent_a_deleted_ticket_closes_and_a_hidden_one_does_not() {
    let (desk, server) = serve(Desk::default());
    let home = Home::new().with_model(&server).env("BATON_SOURCE_SECRET", "api-token");
    home.baton(&["source", "add", "zendesk", "desk", "--url", &server.url(""), "--email", "agent@example.com"]).ok();
    home.baton(&["sync"]).ok();
    desk.lock().unwrap().delete(2);
    desk.lock().unwrap().hidden = Some(4);
    home.baton(&["sync"]).ok();
    assert_eq!(closed(&home), ["2"]);
}

/// The test plays the browser.
#[test]
fn signing_in_proves_its_code_and_ignores_a_stranger() {
    let ((_desk, server), home) = (serve(Desk::default()), Home::new());
    let window = Window::open(&home);
    let config = json!({"kind": "zendesk", "url": server.url(""), "client_id": "baton", "write_back": false});
    let id = window.call("sources.save", json!({"name": "desk", "config": config, "hold": false}));
    let page = reqwest::Url::parse(window.call("sources.authorise", json!({"id": id})).as_str().unwrap()).unwrap();
    let asked = |name: &str| page.query_pairs().find(|(key, _)| key == name).unwrap().1.into_owned();
    let come_back = |code: &str, state: &str| {
        http_client().get(asked("redirect_uri")).query(&[("code", code), ("state", state)]).send().ok();
    };
    come_back("forged", "another state");
    come_back("c0de", &asked("state"));
    wait_until("the tickets", || window.call("tickets.counts", Value::Null)["all"] == 5);

    let [grant] = &server.requests_to("/oauth/tokens")[..] else { panic!("one grant was due") };
    home.write("verifier", grant.body["code_verifier"].as_str().unwrap());
    let digest = "openssl dgst -sha256 -binary verifier | basenc --base64url";
    let challenge = Outcome::of(home.program("sh").args(["-c", digest])).ok().stdout;
    assert_eq!(challenge.trim_end_matches(['=', '\n']), asked("code_challenge"));
    assert_eq!(grant.body["redirect_uri"], asked("redirect_uri"));
    assert!(home.files_holding("access1").is_empty());
}

#[test]
fn sync_pages_waits_renews_its_token_and_yields_to_a_colleague() {
    let (desk, server) = serve(Desk { throttled: true, raced: Some(3), ..Desk::default() });
    let home = Home::new().with_model(&server);
    let _keyring = Bus::with_keyring(&home);
    let tokens = json!({"access_token": "access0", "refresh_token": "refresh0"}).to_string();
    home.baton_with_input(
        &["source", "add", "zendesk", "desk", "--url", &server.url(""), "--client-id", "baton"],
        &tokens,
    )
    .ok();

    for _ in 0..2 {
        desk.lock().unwrap().expired = true;
        home.baton(&["sync"]).ok();
    }

    {
        let desk = desk.lock().unwrap();
        assert_eq!(desk.generation, 2);
        let (written, raced) = (&desk.tickets[0], &desk.tickets[2]);
        assert_eq!(
            json!([written["tags"], written["priority"], written["group_id"]]),
            json!([["vip", "baton_logistics"], "normal", 50])
        );
        assert_ne!(written["comment"]["public"], true);
        assert_eq!(json!([raced["tags"], raced["priority"]]), json!([["vip"], "urgent"]));
    }
    assert!(home.files_holding("refresh2").is_empty());
    let api = Api::open(&home, None);
    assert_eq!(api.tickets().len(), 5);
    assert_eq!(items(&api.get("outbox.list")).iter().filter(|entry| entry["state"] == "clash").count(), 1);
}
