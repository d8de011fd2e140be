//! Mail in from Dovecot, and out through aiosmtpd.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::support::{Api, Dovecot, Home, Smtp, items, letter, wait_for, wait_until};

const SYNC: [&str; 2] = ["sync", "--offline"];

fn tickets(home: &Home) -> Vec<Value> {
    home.baton(&["tickets", "list", "--json"]).ok().json_lines()
}

#[test]
fn a_thousand_mails_arrive_once_and_stay_unread() {
    let mailbox = Dovecot::start(Home::new());
    let home = &mailbox.home;
    for number in 0..900 {
        mailbox.deliver(
            &format!("1{number:04}"),
            &letter(&format!("m{number}"), number, None, &format!("Parcel {number} is late.")),
        );
    }
    for number in 0..100 {
        mailbox.deliver(
            &format!("2{number:04}"),
            &letter(&format!("r{number}"), number, Some(&format!("m{number}")), "Any news?"),
        );
    }
    mailbox.connect(&[]).ok();
    let messages = || home.count("messages");
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..6 {
        let enough = (messages() + random.i64(1..150)).min(1000);
        let _killed = home.spawn(&SYNC);
        wait_until("more mail", || messages() >= enough);
    }
    let expected: Vec<_> = (0..900).map(|number| format!("Parcel {number} is late.")).collect();
    let sync_and_check = || {
        home.baton(&SYNC).ok();
        let tickets = tickets(home);
        assert_eq!((tickets.len(), messages(), mailbox.marked_read()), (900, 1000, 0));
        assert!(
            expected.iter().all(|text| tickets.iter().any(|ticket| ticket["body"].as_str().unwrap().starts_with(text)))
        );
        assert!(tickets.iter().all(|ticket| ticket["status"] == "needs_review"));
    };
    sync_and_check();
    sync_and_check();
    let validity = mailbox.uid_validity();
    mailbox.lose_index();
    sync_and_check();
    assert_ne!(mailbox.uid_validity(), validity);
    assert!(home.files_holding(Api::SOURCE_SECRET).is_empty());
}

#[test]
fn a_wrong_password_and_an_unknown_certificate_are_named() {
    let mailbox = Dovecot::start(Home::new());
    mailbox.connect(&[]).ok();
    let refused = "the login was refused; check the name and the password or authorisation code (the server said:";
    let wrong = mailbox.home.clone().env("BATON_SOURCE_SECRET", "wrong");
    wrong.baton(&SYNC).exits(1, &format!("IMAP: {refused} [AUTHENTICATIONFAILED] Authentication failed.)\n"));
    mailbox
        .home
        .clone()
        .env("SSL_CERT_FILE", "/etc/ssl/certs/ca-certificates.crt")
        .baton(&SYNC)
        .exits(1, "certificate");
}

#[test]
fn a_reply_whose_fate_is_unknown_is_never_sent_again_and_a_customer_reopens_the_ticket() {
    let mailbox = Dovecot::start(Home::new());
    let (home, smtp) = (&mailbox.home, Smtp::start(&mailbox));
    mailbox
        .connect(&["--smtp-host", "127.0.0.1", "--smtp-port", &smtp.port.to_string(), "--smtp-tls", "starttls"])
        .ok();
    mailbox.deliver("1", &letter("first", 1, None, "Where is my parcel?"));
    home.baton(&SYNC).ok();
    let id = tickets(home)[0]["id"].clone();
    {
        let api = Api::open(home, None);
        let withdrawn = api.call("outbox.send", json!({"id": id, "text": "Sent by mistake"}));
        api.call("outbox.withdraw", json!({"id": withdrawn}));
        api.call("outbox.send", json!({"id": id, "text": "STALL"}));
        api.call("tickets.edit", json!({"ids": [id], "change": {"type": "done", "done": true}}));
    }
    let worker = home.spawn(&["worker", "--offline"]);
    wait_until("the reply", || smtp.received().len() == 1);
    drop(worker);
    mailbox.deliver("2", &letter("second", 1, Some("first"), "Still nothing."));
    home.baton(&SYNC);
    let api = Api::open(home, None);
    assert_eq!(items(&api.get("outbox.list")).iter().map(|entry| &entry["state"]).collect::<Vec<_>>(), ["uncertain"]);
    assert_eq!(smtp.received().len(), 1);
    assert_eq!(api.tickets().iter().map(|ticket| &ticket["done"]).collect::<Vec<_>>(), [false]);
}

/// Connects the mailbox, and answers a mail with each text.
fn queue_replies(mailbox: &Dovecot, smtp: &Smtp, texts: &[&str]) {
    let port = smtp.port.to_string();
    mailbox.connect(&["--smtp-host", "127.0.0.1", "--smtp-port", &port, "--smtp-tls", "starttls"]).ok();
    mailbox.deliver("1", &letter("first", 1, None, "Where is my parcel?"));
    mailbox.home.baton(&SYNC).ok();
    let id = tickets(&mailbox.home)[0]["id"].clone();
    let api = Api::open(&mailbox.home, None);
    for text in texts {
        api.call("outbox.send", json!({"id": id, "text": text}));
    }
}

#[test]
fn a_wrong_password_for_smtp_is_a_sentence() {
    let mailbox = Dovecot::start(Home::new());
    let smtp = Smtp::start(&mailbox);
    queue_replies(&mailbox, &smtp, &["On its way."]);
    let wrong = mailbox.home.clone().env("BATON_SOURCE_SECRET", "wrong");
    let told = wait_for("a try", || Some(wrong.baton(&SYNC).stderr).filter(|told| told.contains("the outbox")));
    assert!(told.contains("SMTP: the login was refused; check the name and the password"), "{told}");
    assert!(told.contains("(the server said: 535 5.7.8 Authentication credentials invalid)"), "{told}");
}

#[test]
fn each_reply_lies_in_sent_once_whoever_files_it() {
    let mailbox = Dovecot::start(Home::new());
    let (home, smtp) = (&mailbox.home, Smtp::start(&mailbox));
    mailbox.make_folder("Sent");
    queue_replies(&mailbox, &smtp, &["Left to Baton.", "FILE IT"]);
    let _workers = [0; 2].map(|_| home.spawn(&["worker", "--offline"]));
    wait_until("both", || home.count("outbox WHERE state = 'sent'") == 2 && home.count("sent_copies") == 0);
    let copies = mailbox.filed_in("Sent");
    let holding = |text: &str| copies.iter().filter(|copy| copy.contains(text)).count();
    assert_eq!((holding("Left to Baton."), holding("FILE IT"), smtp.received().len()), (1, 1, 2));
}

#[test]
fn the_folder_marked_as_sent_wins_over_a_usual_name() {
    let mut mailbox = Dovecot::start(Home::new());
    mailbox.restart("namespace inbox {\n inbox = yes\n mailbox Outgoing {\n special_use = \\Sent\n }\n}\n");
    let smtp = Smtp::start(&mailbox);
    mailbox.make_folder("Sent");
    mailbox.make_folder("Outgoing");
    queue_replies(&mailbox, &smtp, &["On its way."]);
    wait_until("the reply", || mailbox.home.baton(&SYNC).ok().code == Some(0) && smtp.received().len() == 1);
    assert_eq!([mailbox.filed_in("Outgoing").len(), mailbox.filed_in("Sent").len()], [1, 0]);
}

#[test]
fn a_copy_that_fails_is_filed_later_and_the_reply_stays_sent() {
    // 已发送, as QQ and 163 name it.
    const FOLDER: &str = "&XfJT0ZAB-";
    let mailbox = Dovecot::start(Home::new());
    let (home, smtp) = (&mailbox.home, Smtp::start(&mailbox));
    mailbox.make_folder(FOLDER);
    let set_mode = |mode| fs::set_permissions(home.path(&format!("mail/.{FOLDER}/tmp")), Permissions::from_mode(mode));
    set_mode(0o555).unwrap();
    queue_replies(&mailbox, &smtp, &["On its way."]);
    wait_until("the reply", || home.baton(&SYNC).ok().code == Some(0) && smtp.received().len() == 1);
    let entry = Api::open(home, None).get("outbox.list")[0].clone();
    assert_eq!([&entry["state"], &entry["error"]], [&json!("sent"), &Value::Null]);
    assert!(entry["copy_error"].is_string(), "{entry}");

    set_mode(0o777).unwrap();
    wait_until("the copy", || home.baton(&SYNC).ok().code == Some(0) && home.count("sent_copies") == 0);
    assert_eq!([mailbox.filed_in(FOLDER).len(), smtp.received().len()], [1, 1]);
}

#[test]
fn the_worker_hears_of_mail_without_polling_also_after_the_server_restarts() {
    let mut mailbox = Dovecot::start(Home::new());
    let home = mailbox.home.clone();
    mailbox.connect(&[]).ok();
    let _worker = home.spawn(&["worker", "--offline", "--interval", "3600"]);
    for number in 1..=6 {
        mailbox.deliver(&number.to_string(), &letter(&format!("m{number}"), number, None, "Where is my parcel?"));
        wait_until("the mail", || tickets(&home).len() == number);
        if number == 3 {
            mailbox.restart("");
        }
    }
}

#[test]
fn a_watched_folder_is_read_once() {
    let home = Home::new();
    home.write("exports/monday.csv", "body\nMy parcel is late\n");
    home.baton(&["source", "add", "folder", "exports", "exports"]).ok();
    wait_until("the file to settle", || home.baton(&SYNC).ok().code == Some(0) && !tickets(&home).is_empty());
    home.baton(&SYNC).ok();
    assert_eq!(tickets(&home).len(), 1);
}
