//! Two servers and a worker, under kills, a freeze and restarts of the database, with a provider that often fails.
//!
//! `BATON_SOAK=5000` runs it with that many tickets, a tenth as many replies and 20 kills.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use reqwest::blocking::Client;
use serde_json::{Value, json};

use crate::support::{
    Caller, Cluster, Home, ModelServer, Process, Reply, Request, Served, Shop, free_port, http_client, items, letter,
    wait_for, wait_until,
};

const TEAM: &str = "
version: 1
agents:
  sorter: {instructions: Sort, tools: [book]}
tools:
  book: {kind: http, description: Books, url: 'URL', parameters: {type: object, properties: {case: {type: integer}}}}
triage: {classify: sorter, categories: {refund: {}, logistics: {}, account: {}}}
";
const CATEGORIES: [&str; 3] = ["refund", "logistics", "account"];
const FENCE: [&str; 2] = ["--allow-host", "127.0.0.1"];
const WORKER: [&str; 5] = ["worker", "--interval", "5", FENCE[0], FENCE[1]];
/// Longer than the silence after which a process is given up.
const FREEZE: Duration = Duration::from_secs(13);
const MAIL_EVERY: usize = 5;
const REPLY_EVERY: usize = 10;

#[derive(Clone, Copy)]
enum Blow {
    Kill,
    Freeze,
    Restart(&'static str),
}

/// Only the model can tell the category from it.
fn text_of(case: usize) -> String {
    format!("Please look into case-{case}.")
}

fn case_in(text: &str) -> usize {
    text.rsplit_once("case-").and_then(|(_, rest)| rest.split('.').next()?.parse().ok()).unwrap()
}

/// It books each case once, and fails three requests in ten.
fn model(request: &Request) -> Reply {
    if fastrand::u8(..10) < 3 {
        return Reply::error(500, "broken").header("retry-after", "0");
    }
    let case = case_in(request.last_user_message());
    match request.said("tool").is_empty() {
        true => Reply::tool("book", json!({"case": case})),
        false => Reply::text(json!({"reason": "It is booked.", "category": CATEGORIES[case % 3]})),
    }
}

/// Someone who turns to another server when one fails.
struct Customer {
    ports: Mutex<[u16; 2]>,
    token: String,
    client: Client,
}

impl Customer {
    /// `None` if it was not acknowledged.
    fn try_post(&self, route: &str, input: &Value) -> Option<Value> {
        let port = self.ports.lock().unwrap()[fastrand::usize(..2)];
        let request = self.client.post(format!("http://127.0.0.1:{port}{route}")).bearer_auth(&self.token).json(input);
        let response = request.timeout(2 * FREEZE).send().ok()?;
        let (status, answer): (_, Value) = (response.status(), response.json().ok()?);
        assert!(status.is_success() || status == 503, "{route}: {status} {answer}");
        status.is_success().then_some(answer)
    }

    /// Gives each case's id, if it came over HTTP.
    fn hand_in(&self, shop: &Shop, cases: impl Iterator<Item = usize>) -> Vec<(usize, Value)> {
        let one = |case: usize| {
            if case.is_multiple_of(MAIL_EVERY) {
                shop.mailbox.deliver(&case.to_string(), &letter(&format!("m{case}"), case, None, &text_of(case)));
                return None;
            }
            let ticket = json!({"body": text_of(case), "external_id": case.to_string()});
            Some((
                case,
                wait_for("a server to take the ticket", || self.try_post("/api/tickets", &ticket))["id"].clone(),
            ))
        };
        cases.filter_map(one).collect()
    }

    /// Gives the acknowledged texts. Each try has its own, since one that got no answer may be sent all the same.
    fn reply(&self, cases: Range<usize>) -> Vec<String> {
        let one = |case: usize| {
            let search =
                json!({"view": {"name": "search", "query": format!("from:customer{case}@example.com")}, "limit": 1});
            let ticket = wait_for("the mail", || items(&self.try_post("/api/call/tickets.list", &search)?).pop());
            wait_for("a server to take the reply", || {
                let text = format!("reply-{case}-{:08x}", fastrand::u32(..));
                self.try_post("/api/call/outbox.send", &json!({"id": ticket["id"], "text": text})).map(|_| text)
            })
        };
        cases.filter(|case| case.is_multiple_of(REPLY_EVERY)).map(one).collect()
    }
}

struct Fleet {
    servers: [Served; 2],
    worker: Process,
    workers_home: Home,
}

impl Fleet {
    fn process(&mut self, which: usize) -> &mut Process {
        self.servers.get_mut(which).map_or(&mut self.worker, |server| &mut server.process)
    }

    fn kill_and_replace(&mut self, which: usize) {
        self.assert_all_run();
        self.process(which).signal("KILL");
        self.process(which).wait();
        match self.servers.get_mut(which) {
            Some(server) => *server = Served::launch(free_port(), server.home.clone(), &FENCE),
            None => self.worker = self.workers_home.spawn(&WORKER),
        }
    }

    fn assert_all_run(&mut self) {
        for which in 0..3 {
            assert_eq!(self.process(which).0.try_wait().unwrap(), None, "process {which} has ended");
        }
    }

    fn ports(&self) -> [u16; 2] {
        self.servers.each_ref().map(|server| server.port)
    }
}

impl Drop for Fleet {
    fn drop(&mut self) {
        if std::thread::panicking() {
            for home in [&self.servers[0].home, &self.servers[1].home, &self.workers_home] {
                eprintln!("--- output ---\n{}", home.read("background.log"));
            }
        }
    }
}

/// Waits for as long as `left` keeps changing.
#[track_caller]
fn drain(what: &str, left: impl Fn() -> i64) {
    let mut last = left();
    while last != 0 {
        last = wait_for(what, || Some(left()).filter(|now| *now != last));
    }
}

fn sent_replies(shop: &Shop) -> Vec<String> {
    let text_in = |mail: &String| mail.split_whitespace().find(|word| word.starts_with("reply-")).unwrap().to_owned();
    shop.smtp.received().iter().map(text_in).collect()
}

/// Does what staff would until every ticket is triaged. Gives the number of questions, and the retried cases.
fn finish_triage(admin: &Caller, home: &Home, booked: &Mutex<Vec<usize>>) -> (usize, BTreeSet<usize>) {
    let (mut asked, mut retried) = (0, BTreeSet::new());
    for _ in 0..10 {
        drain("triage", || admin.get("tickets.counts")["untriaged"].as_i64().unwrap());
        let lines = home.baton(&["tickets", "list", "--json", "--operator"]).ok().json_lines();
        let open: Vec<_> = lines.iter().filter(|line| line["decided_by"] != "model").collect();
        if open.is_empty() {
            return (asked, retried);
        }
        for line in open {
            let case = case_in(line["body"].as_str().unwrap());
            match items(&admin.call("runs.list", json!({"subject_id": line["id"], "status": "needs_approval"}))).pop() {
                Some(run) => {
                    let is_missing = !booked.lock().unwrap().contains(&case);
                    admin.call("runs.resume", json!({"id": run["run_id"], "approve": is_missing}));
                    asked += 1;
                }
                None => {
                    assert!(line["error"].to_string().contains("broken"), "only the provider may fail it: {line}");
                    admin.call("tickets.retry", json!({"ids": [line["id"]]}));
                    retried.insert(case);
                }
            }
        }
    }
    panic!("tickets are still open after ten rounds")
}

/// Settles each uncertain reply by what the mail server has, and gives their number.
fn finish_replies(admin: &Caller, shop: &Shop) -> usize {
    let under_way = || shop.home.count("outbox WHERE state IN ('waiting', 'sending')");
    drain("the replies", under_way);
    let (arrived, mut open) = (sent_replies(shop), items(&admin.get("outbox.list")));
    open.retain(|entry| entry["state"] != "sent");
    for entry in &open {
        assert_eq!(entry["state"], "uncertain", "{entry}");
        let is_missing = !arrived.iter().any(|text| entry["item"]["text"].as_str().unwrap().contains(text));
        admin.call("outbox.decide", json!({"id": entry["id"], "again": is_missing}));
    }
    drain("the replies that are sent again", under_way);
    open.len()
}

/// Those that occur more than once, and the expected ones that never do.
fn twice_and_missing<T: Ord + Clone>(all: &[T], expected: impl IntoIterator<Item = T>) -> [Vec<T>; 2] {
    let mut seen = BTreeSet::new();
    let twice = all.iter().filter(|one| !seen.insert(*one)).cloned().collect();
    [twice, expected.into_iter().filter(|one| !seen.contains(one)).collect()]
}

#[test]
fn nothing_acknowledged_is_lost_and_nothing_happens_twice() {
    let (size, kills) = std::env::var("BATON_SOAK").map_or((120, 3), |size| (size.parse().unwrap(), 20));
    let mut blows = vec![Blow::Kill; kills];
    for (quarter, blow) in [(3, Blow::Restart("immediate")), (2, Blow::Freeze), (1, Blow::Restart("fast"))] {
        blows.insert(kills * quarter / 4, blow);
    }

    let booked = Arc::new(Mutex::new(Vec::new()));
    let ledger = booked.clone();
    let outside = ModelServer::answering(model).route("/book", move |request| {
        ledger.lock().unwrap().push(request.body["case"].as_u64().unwrap() as usize);
        Reply::http(200, "booked").after(Duration::from_millis(50))
    });
    let cluster = Cluster::start(&["fsync=on"]);
    let shop = Shop::start_in(Home::on(cluster.database()).with_model(&outside));
    let first = Served::start(shop.home.on_another_computer(), &FENCE);
    let admin = first.login("admin");
    let draft = json!({"content": {"yaml": TEAM.replace("URL", &outside.url("/book"))}, "revision": admin.get("teams.draft")["revision"]});
    admin.call("teams.publish", json!({"note": "", "revision": admin.call("teams.save", draft)["revision"]}));
    admin.call("sources.save", shop.source());
    let workers_home = shop.home.on_another_computer();
    let second = Served::launch(free_port(), shop.home.on_another_computer(), &FENCE);
    let mut fleet = Fleet { servers: [first, second], worker: workers_home.spawn(&WORKER), workers_home };
    wait_until("the worker", || fleet.workers_home.read("background.log").contains("working"));
    let customer = Customer { ports: fleet.ports().into(), token: admin.token, client: http_client() };

    // Each blow falls while a share of the tickets and replies is under way.
    let (mut ids, mut replies, mut victims) = (BTreeMap::new(), Vec::new(), (0..3).cycle());
    for (round, blow) in blows.iter().enumerate() {
        let cases = size * round / blows.len()..size * (round + 1) / blows.len();
        let due = booked.lock().unwrap().len() + fastrand::usize(1..=cases.len().div_ceil(3));
        std::thread::scope(|scope| {
            let (customer, shop, cases) = (&customer, &shop, &cases);
            let handing =
                [0, 1, 2].map(|lane| scope.spawn(move || customer.hand_in(shop, cases.clone().skip(lane).step_by(3))));
            let replying = scope.spawn(|| customer.reply(cases.clone()));
            wait_until("triage to go on", || booked.lock().unwrap().len() >= due);
            match blow {
                Blow::Kill => {
                    fleet.kill_and_replace(victims.next().unwrap());
                    *customer.ports.lock().unwrap() = fleet.ports();
                }
                Blow::Freeze => {
                    let process = fleet.process(fastrand::usize(..3));
                    process.signal("STOP");
                    std::thread::sleep(FREEZE);
                    process.signal("CONT");
                }
                Blow::Restart(mode) => {
                    cluster.stop(mode);
                    cluster.start_again();
                }
            }
            ids.extend(handing.into_iter().flat_map(|lane| lane.join().unwrap()));
            replies.extend(replying.join().unwrap());
        });
    }

    let admin = fleet.servers[0].holder(&customer.token);
    wait_until("the server to mend", || admin.fetch("/healthz").status() == 200);
    drain("the mail", || (size as i64 - shop.home.count("tickets")).max(0));
    let (asked, retried) = finish_triage(&admin, &shop.home, &booked);
    let uncertain = finish_replies(&admin, &shop);
    fleet.assert_all_run();
    println!(
        "{size} tickets, {} replies, {kills} kills, 1 freeze, 2 restarts of PostgreSQL; {uncertain} uncertain replies, \
         {asked} steps asked a person, {} tickets were retried after the provider's retries ran out",
        replies.len(),
        retried.len()
    );

    let mut stored = Vec::new();
    for line in shop.home.baton(&["tickets", "list", "--json", "--operator"]).ok().json_lines() {
        let case = case_in(line["body"].as_str().unwrap());
        assert_eq!([&line["category"], &line["status"]], [CATEGORIES[case % 3], "routed"], "{line}");
        assert!(ids.get(&case).is_none_or(|id| *id == line["id"]), "{line}");
        stored.push(case);
    }
    assert_eq!(twice_and_missing(&stored, 0..size), [[0; 0]; 2], "tickets: twice, missing");
    let requests = outside.requests();
    let told = BTreeSet::from_iter(requests.iter().flat_map(|request| request.said("tool")));
    let effects = twice_and_missing(&booked.lock().unwrap(), 0..size);
    assert_eq!(effects, [[0; 0]; 2], "tool effects: twice, missing; the model was told {told:?}");
    assert_eq!(replies.len(), size.div_ceil(REPLY_EVERY));
    assert_eq!(twice_and_missing(&sent_replies(&shop), replies), [[""; 0]; 2], "replies: twice, missing");
    assert_eq!(shop.home.count("messages WHERE body -> 'outgoing' = 'false'") as usize, size.div_ceil(MAIL_EVERY));
}
