//! What becomes of each mail that is fetched from Dovecot.

use serde_json::{Value, json};

use crate::support::{Api, Dovecot, Home, Smtp, items, letter, wait_until};

const SYNC: [&str; 2] = ["sync", "--offline"];
const THROUGH_GROUP: &str = "From: \"'Customer 1' via Help\" <help@shop.example>\nTo: help@shop.example\n\
    Reply-To: help@shop.example\nX-Original-Sender: customer1@example.com\nList-Id: <help.shop.example>\n\
    Message-ID: <group@example.com>\nIn-Reply-To: <shipped@shop.example>\nSubject: Re: Shipped\n\nIt has not come.\n";

fn connected() -> Dovecot {
    let mailbox = Dovecot::start(Home::new());
    mailbox.connect(&[]).ok();
    mailbox
}

/// Fetches each mail before the next is delivered, so that their order is certain.
fn fetch(mailbox: &Dovecot, mails: &[&str]) {
    for mail in mails {
        mailbox.deliver(&fastrand::u64(..).to_string(), mail);
        mailbox.home.baton(&SYNC).ok();
    }
}

/// Each ticket's customer, and its messages with a mark for who wrote them.
fn conversations(home: &Home) -> Vec<(String, Vec<String>)> {
    let api = Api::open(home, None);
    let line = |message: &Value| {
        let body = &message["body"];
        let mark = match (body["outgoing"] == true, body["automatic"] == true) {
            (true, _) => "team: ",
            (false, true) => "automatic: ",
            (false, false) => "",
        };
        format!("{mark}{}", body["text"].as_str().unwrap())
    };
    let mut tickets = api.tickets();
    tickets.sort_by_key(|ticket| ticket["number"].as_i64());
    let details = tickets.iter().map(|ticket| api.call("tickets.get", json!({"id": ticket["id"]})));
    let conversation = |detail: Value| {
        let customer = detail["ticket"]["sender_address"].as_str().unwrap_or_default().to_owned();
        (customer, items(&detail["messages"]).iter().map(line).collect())
    };
    details.map(conversation).collect()
}

fn with(customer: &str, messages: &[&str]) -> (String, Vec<String>) {
    (customer.to_owned(), messages.iter().map(ToString::to_string).collect())
}

#[test]
fn the_reply_to_mail_through_a_group_or_a_form_goes_to_the_customer() {
    let mailbox = Dovecot::start(Home::new());
    let (home, smtp) = (&mailbox.home, Smtp::start(&mailbox));
    let port = smtp.port.to_string();
    mailbox.connect(&["--smtp-host", "127.0.0.1", "--smtp-port", &port, "--smtp-tls", "starttls"]).ok();
    let form = "From: help@shop.example\nTo: help@shop.example\nCc: customer2@example.com\n\
                Reply-To: customer2@example.com\nAuto-Submitted: auto-generated\nSubject: Form\n\nIt flickers.\n";
    fetch(&mailbox, &[THROUGH_GROUP, form]);
    {
        let api = Api::open(home, None);
        for ticket in api.tickets() {
            api.call("outbox.send", json!({"id": ticket["id"], "text": "We are on it."}));
        }
    }
    let _worker = home.spawn(&["worker", "--offline"]);
    wait_until("both replies", || smtp.received().len() == 2);
    for (to, subject) in [("To: customer1@example.com", "Re: Shipped"), ("To: customer2@example.com", "Re: Form")] {
        assert!(smtp.received().iter().any(|reply| reply.contains(to) && reply.contains(subject)), "{to}");
    }
}

#[test]
fn the_desk_is_not_its_own_customer() {
    let mailbox = connected();
    let hidden = "From: Customer A via Help <help@shop.example>\nTo: help@shop.example\nSubject: Group\n\nIt broke.\n";
    let form = "From: help@shop.example\nTo: help@shop.example\nSubject: Form\n\nEmail: customer2@example.com\nHi\n";
    fetch(&mailbox, &[hidden, form]);
    let api = Api::open(&mailbox.home, None);
    let about = |subject: &str| {
        let row = api.tickets().into_iter().find(|row| row["title"] == subject).unwrap();
        api.ticket(&row["id"])["ticket"].clone()
    };
    assert_eq!(about("Form")["sender_address"], "customer2@example.com");
    assert_eq!(about("Group")["sender_name"], "Customer A via Help");
    assert!(about("Group")["sender_address"].is_null());
}

#[test]
fn a_conversation_through_a_group_is_one_ticket() {
    let mailbox = connected();
    let colleague = "From: \"'Agent' via Help\" <help@shop.example>\nX-Original-Sender: agent@shop.example\n\
                     To: customer1@example.com\nCc: help@shop.example\nIn-Reply-To: <group@example.com>\n\nIt left today.\n";
    let away = "From: customer1@example.com\nTo: help@shop.example\nReply-To: stand-in@example.com\n\
                Auto-Submitted: auto-replied\nIn-Reply-To: <group@example.com>\n\nI am away.\n";
    let bounce = "From: MAILER-DAEMON\nTo: help@shop.example\nContent-Type: multipart/mixed; boundary=b\n\n\
                  --b\n\nThe mailbox is full.\n--b\nContent-Type: text/rfc822-headers\n\n\
                  Message-ID: <group@example.com>\n\n--b--\n";
    fetch(&mailbox, &[THROUGH_GROUP, colleague, away, bounce]);
    let messages =
        ["It has not come.", "team: It left today.", "automatic: I am away.", "automatic: The mailbox is full."];
    assert_eq!(conversations(&mailbox.home), [with("customer1@example.com", &messages)]);
}

#[test]
fn no_fetched_mail_vanishes() {
    let mailbox = connected();
    let answer = "In-Reply-To: <unknown@example.com>";
    let undated = |hop: u8| format!("Received: by mx{hop}\nFrom: customer5@example.com\n\nCall me.\n");
    fetch(
        &mailbox,
        &[
            &format!("From: help@shop.example\nTo: help@shop.example\n{answer}\n\nFrom a nameless member.\n"),
            &format!("From: help@shop.example\n{answer}\n\nTo nobody.\n"),
            &format!(
                "From: customer2@example.com\nTo: info@shop.example\nReply-To: help@shop.example\n{answer}\n\nHello?\n"
            ),
            "From: help@shop.example\nTo: customer3@example.com\nIn-Reply-To: <call@example.com>\n\
             Date: Sun, 1 Mar 2026 09:00:00 +0000\n\nAs promised.\n",
            &letter("thanks", 3, Some("call"), "Thank you."),
            "Not a mail at all\n",
            &undated(1),
            &undated(2),
        ],
    );
    let expected = [
        with("help@shop.example", &["From a nameless member.", "To nobody."]),
        with("customer2@example.com", &["Hello?"]),
        with("customer3@example.com", &["team: As promised.", "Thank you."]),
        with("", &[""]),
        with("customer5@example.com", &["Call me."]),
        with("customer5@example.com", &["Call me."]),
    ];
    assert_eq!(conversations(&mailbox.home), expected);
    mailbox.lose_index();
    mailbox.home.baton(&SYNC).ok();
    assert_eq!(conversations(&mailbox.home), expected);
}

/// Its customer, subject and text all read differently since 0.1.0, which made the hashes below from it.
const READ_BETTER: &str = "From: \"Customer 1 via Help\" <help@shop.example>\nX-Original-Sender: customer1@example.com\n\
    To: help@shop.example\nMessage-ID: <old@example.com>\nSubject: WG: Nuts &amp; bolts\nContent-Type: text/html\n\n\
    <p>See <a href=\"https://example.com/film\">the film</a>.</p><blockquote>It flickers.</blockquote>\n";

fn bytes_in_sql(home: &Home, hex: &str) -> String {
    if home.is_on_postgres() { format!("decode('{hex}', 'hex')") } else { format!("x'{hex}'") }
}

#[test]
fn what_the_first_release_fetched_does_not_come_again() {
    let mailbox = connected();
    let key = bytes_in_sql(&mailbox.home, "17E06BA3E7464B8E0758AA74623735CF");
    mailbox
        .home
        .execute(&format!("UPDATE sources SET id = 'mailbox'; INSERT INTO delivered VALUES ('mailbox', {key})"));
    fetch(&mailbox, &[READ_BETTER, &letter("new", 2, None, "It is late.")]);
    assert_eq!(conversations(&mailbox.home), [with("customer2@example.com", &["It is late."])]);
}

#[test]
fn what_the_first_release_imported_does_not_come_again() {
    let home = Home::new();
    home.write("old.eml", READ_BETTER);
    let import = ["triage", "old.eml", "--offline", "--json"];
    let body = home.baton(&import).ok().json()["body"].clone();
    assert_eq!(body, "See the film (https://example.com/film).\n\n> It flickers.");
    let fingerprint = bytes_in_sql(&home, "247DD692BC87DA6FE5EF54A02C27E3ED");
    home.execute(&format!("UPDATE tickets SET fingerprint = {fingerprint}"));
    home.baton(&import).ok();
    assert_eq!(conversations(&home).len(), 1);
}
