//! A database that goes away, and a mailbox whose fetcher does.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::password_in;
use crate::support::{Api, Caller, Cluster, Home, Served, Shop, letter, wait_until};

#[test]
fn a_lost_database_gives_503_loses_nothing_acknowledged_and_mends_by_itself() {
    let cluster = Cluster::start(&["fsync=on"]);
    let server = Served::start(Home::on(cluster.database()), &[]);
    let admin = server.login("admin");
    let hand_in = |text: &str| Caller::read(admin.post("/api/tickets").json(&json!({"body": text})));
    let health = || server.stranger().fetch("/healthz").status().as_u16();
    let mut acknowledged = Vec::new();
    for mode in ["fast", "immediate"] {
        for number in 0..10 {
            let (status, answer) = hand_in(&format!("Parcel {number}, before a stop that is {mode}"));
            assert_eq!(status, 202, "{answer}");
            acknowledged.push(answer["id"].clone());
        }
        cluster.stop(mode);
        let login = server.try_login("admin", &Served::password_of("admin"));
        for (status, answer) in [hand_in("Never stored"), admin.try_call("tickets.counts", Value::Null), login] {
            assert_eq!((status, &answer["kind"]), (503, &json!("database_unavailable")), "{answer}");
            assert!(!answer.to_string().contains(password_in(&cluster.admin_url)), "{answer}");
        }
        assert_eq!(health(), 503);

        cluster.start_again();
        wait_until("the server to mend", || health() == 200);
        acknowledged.push(admin.submit(json!({"body": format!("After a stop that is {mode}")})));
    }
    wait_until("triage", || admin.get("tickets.counts")["untriaged"] == 0);
    assert_eq!(Vec::from_iter(admin.tickets().iter().rev().map(|row| row["id"].clone())), acknowledged);
    let password = password_in(&cluster.admin_url);
    assert!(!server.home.read("background.log").contains(password) && server.home.files_holding(password).is_empty());
}

/// A port that leads to `port`, and all that the server has sent through it.
fn tapped(port: u16) -> (u16, Arc<Mutex<Vec<u8>>>) {
    let (listener, heard) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::new(Mutex::new(Vec::new())));
    let tap = (listener.local_addr().unwrap().port(), heard.clone());
    let pass = |mut from: TcpStream, mut to: TcpStream, kept: Arc<Mutex<Vec<u8>>>| {
        std::thread::spawn(move || {
            let mut bytes = [0; 65_536];
            while let Ok(length @ 1..) = from.read(&mut bytes) {
                kept.lock().unwrap().extend(&bytes[..length]);
                to.write_all(&bytes[..length]).ok();
            }
            to.shutdown(Shutdown::Both).ok();
        });
    };
    std::thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let Ok(server) = TcpStream::connect(("127.0.0.1", port)) else { return };
            pass(client.try_clone().unwrap(), server.try_clone().unwrap(), Arc::default());
            pass(server, client, heard.clone());
        }
    });
    tap
}

#[test]
fn a_mailbox_is_fetched_by_one_worker_at_a_time_down_to_the_last() {
    let shop = Shop::start_in(Home::on_postgres());
    let mut source = shop.source();
    let (port, heard) = tapped(source["config"]["imap"]["port"].as_u64().unwrap() as u16);
    source["config"]["imap"]["port"] = json!(port);
    Api::open(&shop.home, None).call("sources.save", source);
    let start = |_| {
        let computer = shop.home.on_another_computer();
        let worker = computer.spawn(&["worker", "--offline", "--interval", "1"]);
        wait_until("the worker", || computer.read("background.log").contains("working"));
        (worker, computer)
    };
    let mut workers = Vec::from([0; 3].map(start));
    let mut delivered = 0;
    while !workers.is_empty() {
        for number in delivered..delivered + 30 {
            shop.mailbox.deliver(&number.to_string(), &letter(&format!("m{number}"), number, None, "It is late."));
        }
        delivered += 30;
        wait_until("the mail", || shop.home.count("tickets") >= delivered as i64);
        let fetched = String::from_utf8_lossy(&heard.lock().unwrap()).matches("It is late.").count();
        assert_eq!([fetched, shop.home.count("messages") as usize], [delivered; 2]);
        // Not killed, since mail that is stored just before a kill may be fetched again.
        let (mut worker, _computer) = workers.remove(0);
        worker.signal("TERM");
        assert_eq!(worker.wait(), Some(0));
    }
}

#[test]
fn a_worker_that_may_reach_less_than_the_servers_is_refused() {
    let served = Served::start(Home::on_postgres(), &["--allow-host", "127.0.0.1:9"]);
    served.login("admin");
    served.home.on_another_computer().baton(&["worker"]).exits(2, "add --allow-host 127.0.0.1:9");
}

#[test]
fn a_process_whose_key_opens_no_secret_is_refused() {
    let served = Served::start(Home::on_postgres(), &[]);
    served.login("admin").call("tools.set_secret", json!({"name": "A", "value": "a", "hold": false}));
    let other_key = Served::MASTER_KEY.replacen('b', "c", 1);
    for (key, words) in [(other_key.as_str(), "under another BATON_MASTER_KEY"), ("", "has no BATON_MASTER_KEY")] {
        let computer = served.home.on_another_computer().env("BATON_MASTER_KEY", key);
        computer.baton(&["worker"]).exits(2, words);
        computer.baton(&["serve", "--listen", "127.0.0.1:0"]).exits(2, words);
    }
}

#[test]
fn a_worker_names_its_database_and_tells_of_an_outage() {
    let cluster = Cluster::start(&[]);
    let home = Home::on(cluster.database());
    let _worker = home.spawn(&["worker"]);
    let says = |words: &str| wait_until(words, || home.read("background.log").contains(words));
    says("the desk is on PostgreSQL at 127.0.0.1:");
    cluster.stop("fast");
    says("the database is lost");
    cluster.start_again();
    says("the database is back");
}
