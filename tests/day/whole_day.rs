//! Two people work a day of 40 mails on a server, through Dovecot and SMTP. The report's figures follow from the list of mails.
//!
//! The workspace's zone is chosen so that the test runs between 18:00 and shortly after 19:00 there. Replies are due
//! after 2, 4 and 8 hours, and no mail's target ends within that hour.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::mails::{Mail, PHOTO};
use super::{header, message_id};
use crate::support::{Caller, ModelServer, Reply, Request, Served, Shop, items, wait_for, wait_until};

const HOUR_S: i64 = 3600;

fn by_its_words(request: &Request) -> Reply {
    let text = request.last_user_message().to_lowercase();
    let words = [
        ("disgrace", "complaint"),
        ("refund", "refund"),
        ("退款", "refund"),
        ("parcel", "logistics"),
        ("快递", "logistics"),
        ("size", "product_question"),
    ];
    let category = words.iter().find(|(word, _)| text.contains(word)).map_or("other", |(_, category)| category);
    match request.asks_for("category") {
        true => Reply::text(json!({"reason": "It says so.", "category": category})),
        false => Reply::text(json!({"summary": text.chars().take(60).collect::<String>()})),
    }
}

struct Day {
    evening: Timestamp,
    shop: Shop,
    lead: Caller,
    delivered: usize,
}

impl Day {
    fn clock(&self, hour: i64, minute: i64) -> Timestamp {
        self.evening + SignedDuration::from_mins((hour - 18) * 60 + minute)
    }

    fn receive(&mut self, mails: Vec<Mail>) {
        for mail in mails {
            self.delivered += 1;
            self.shop.mailbox.deliver(&format!("{}.day", 1_000 + self.delivered), &mail.raw());
            self.lead.get("sources.sync");
        }
        wait_until("triage", || self.lead.get("tickets.counts")["untriaged"] == 0);
    }

    /// By the id of their first mail.
    fn tickets(&self) -> BTreeMap<String, Value> {
        let whole = self.lead.tickets().into_iter().map(|row| self.lead.call("tickets.get", json!({"id": row["id"]})));
        let first_mail =
            |ticket: &Value| ticket["ticket"]["external_id"].as_str().unwrap().replace("@mail.example", "");
        whole.map(|ticket| (first_mail(&ticket), ticket)).collect()
    }

    /// Cuts short every wait for an undo.
    fn let_all_go(&self) {
        let unsent = || items(&self.lead.get("outbox.list")).into_iter().filter(|entry| entry["state"] != "sent");
        unsent().for_each(|entry| _ = self.lead.status("outbox.decide", json!({"id": entry["id"], "again": true})));
        wait_until("the outbox to empty", || unsent().count() == 0);
    }

    fn sent_to(&self, address: &str) -> String {
        let mut mails = self.shop.smtp.received();
        mails.retain(|mail| header(mail, "To").unwrap() == address);
        assert_eq!(mails.len(), 1, "{address}: {mails:?}");
        mails.remove(0)
    }

    fn daytime(&self) -> Vec<Mail> {
        let mail = |(hour, minute), id, from: &str, subject, text| {
            Mail::new(id, from, subject, text).at(self.clock(hour, minute))
        };
        let long = |time, id: &'static str, subject, text| {
            mail(time, id, &format!("Customer {id} <{id}@home.example>"), subject, text).rambling()
        };
        let by_team = |time, id, to: &str| {
            mail(time, id, "help@shop.example", "Re: your mail", "We are on it.")
                .to(&format!("{to}@home.example"))
                .answering(to)
        };
        vec![
            long((9, 5), "r1", "Coat", "The coat does not fit and I would like a refund.").photo(),
            mail((9, 10), "x1", "win@prize.example", "You have won", "Claim your refund now").with("X-Spam-Flag: YES"),
            mail(
                (9, 20),
                "r2",
                "王芳 <r2@home.example>",
                "售后",
                "你好，退款还没到账，已经五天了。订单号：２０２６００１２",
            )
            .html(),
            by_team((9, 35), "t1", "r1"),
            long((9, 40), "p1", "(no subject)", "Which size is the blue jacket?"),
            long((9, 45), "s1", "Kettle", "The kettle smoked and burned my\r\ndaughter's hand.")
                .photo()
                .with("Cc: Tom <tom@home.example>"),
            by_team((10, 0), "t2", "p1"),
            mail((10, 5), "x2", "news@vendor.example", "Winter sale", "All parcels free")
                .html()
                .with("List-Unsubscribe: <https://vendor.example/u>"),
            mail((10, 15), "n1", "status@carrier.example", "Collection confirmed", "Your collection is booked."),
            mail((10, 30), "f1", "r2@home.example", "Re: 售后", "请问有消息吗？").answering("r2").quoting("你好"),
            mail((10, 40), "f2", "Tom <tom@home.example>", "Re: Kettle", "I am her father. Please ring me.")
                .answering("s1")
                .with("Cc: s1@home.example"),
            long((11, 0), "l1", "Where is it", "My parcel has not come. Order B1001."),
            long((11, 10), "l2", "FW: Your order", "No parcel yet for order B1002!!").html(),
            mail((11, 10), "f3", "r1@home.example", "Re: your mail", "The order number is A10023.")
                .answering("t1")
                .quoting("We are on it."),
            mail((11, 20), "l3", "'Lena Berg' via Help <help@shop.example>", "Late", "Is my parcel lost? Order B1003")
                .rambling()
                .with(
                    "X-Original-From: Lena Berg <l3@home.example>\r\nList-Id: <help.shop.example>\r\nPrecedence: list",
                )
                .with("List-Unsubscribe: <mailto:leave@shop.example>\r\nList-Post: <mailto:help@shop.example>"),
            long((11, 30), "l4", "URGENT", "the parcel shows delivered but is not here, order B1004").photo(),
            mail((11, 35), "x3", "seo@pest.example", "Your ranking", "We can improve your site.").rambling(),
            long((11, 40), "l5", "物流", "快递一直没有更新，订单 B1005"),
            long((11, 50), "l6", "tracking", "Tracking SF1402938475 for my parcel has stopped. Order B1006").html(),
            long((12, 0), "p4", "Boots", "Do the boots run true to size?"),
            mail((12, 10), "i1", "billing@supplier.example", "Invoice 2211", "Please find our invoice.").rambling(),
            mail((12, 30), "f4", "l1@home.example", "Re: Where is it", "Hello??").answering("l1").quoting("My parcel"),
            mail((12, 45), "x4", "a@casino.example", "Bonus", "Free spins").with("X-Spam-Status: Yes, score=9.1"),
            long((13, 30), "c1", "Never again", "Your service is a disgrace."),
            mail((13, 40), "x5", "digest@trade.example", "Weekly digest", "Ten trends").with("Precedence: bulk"),
            long((14, 0), "o1", "Hello", "I only wanted to say that the shop looks lovely."),
            mail((14, 20), "x6", "sales@pest.example", "Following up", "Did you see my mail?"),
            mail((14, 50), "x7", "away@office.example", "Automatic reply: Newsletter", "I am away.")
                .with("Auto-Submitted: auto-replied"),
            mail((15, 10), "x8", "MAILER-DAEMON@relay.example", "Undeliverable: Newsletter", "550 no such mailbox"),
            long((15, 30), "r3", "Lamp", "Please refund the lamp.").html(),
            long((15, 40), "r4", "Mug", "The mug came chipped, refund please.").photo(),
            long((16, 0), "p2", "Hat", "Is there a size chart?"),
            long((16, 10), "p3", "Gloves", "What size fits a child?"),
            long((16, 20), "l7", "Address", "Can the parcel go to my office?"),
            long((17, 20), "c2", "Driver", "The driver was a disgrace.").with("Cc: wife@home.example"),
            long((17, 30), "r5", "Return", "I will post it back on Friday for a refund."),
        ]
    }
}

fn set_up(lead: &Caller, colleague: &Caller) {
    let source = &lead.get("sources.list")[0]["id"];
    lead.call("desk.set_targets", json!({"after": {"high": 120, "medium": 240, "low": 480}}));
    lead.call(
        "desk.set_letterhead",
        json!({"id": source, "from_name": "Example Shop", "signature": "{{me}} at the shop"}),
    );
    lead.call("desk.block", json!({"sender": "pest.example", "blocked": true}));
    let rules = [
        json!({"name": "Invoices", "when": {"senders": ["@supplier.example"]}, "queue": "Finance", "assignee_id": colleague.id(), "tags": ["invoice"]}),
        json!({"name": "Carrier", "when": {"senders": ["status@carrier.example"]}, "close": true}),
        json!({"name": "Thanks", "when": {"keywords": ["that has solved it"]}, "close": true}),
    ];
    rules.iter().for_each(|rule| _ = lead.call("desk.change_rule", json!({"after": rule})));
}

#[test]
fn two_people_work_a_day_and_the_report_adds_up() {
    let model = ModelServer::answering(by_its_words);
    let shop = Shop::start();
    let server = Served::start(shop.home.clone().with_model(&model), &["--allow-host", "127.0.0.1"]);
    let (lead, colleague) = (server.login("admin"), server.login("support"));
    let hours = Timestamp::now().as_second() / HOUR_S;
    // These zones count their hours westwards.
    let zone = format!("Etc/GMT{:+}", (hours - 18 + 12).rem_euclid(24) - 12);
    lead.call("session.set_time_zone", json!({"name": zone}));
    lead.call("sources.save", shop.source());
    set_up(&lead, &colleague);
    let evening = Timestamp::from_second(hours * HOUR_S).unwrap();
    let mut day = Day { evening, shop, lead: server.login("admin"), delivered: 0 };

    day.receive(day.daytime());
    let tickets = day.tickets();
    let id = |name: &str| tickets[name]["ticket"]["id"].clone();
    let counts = lead.get("tickets.counts");
    assert_eq!(
        json!([counts["all"], counts["spam"], counts["done"], counts["queues"]["Finance"]]),
        json!([30, 8, 1, 1])
    );
    assert!(
        model.requests().iter().all(|request| !["spins", "improve your site"]
            .iter()
            .any(|spam| request.last_user_message().contains(spam)))
    );
    assert_eq!(
        json!([tickets["s1"]["ticket"]["priority"], items(&tickets["s1"]["messages"]).len()]),
        json!(["high", 2])
    );
    assert_eq!(tickets["r1"]["ticket"]["fields"]["order_id"], "A10023");
    assert_eq!(tickets["l3"]["reply_route"]["to"], "l3@home.example");
    assert_eq!(lead.call("insights.photo", json!({"id": tickets["s1"]["attachments"][0]["id"]})), PHOTO);
    // r1, r2, s1, c1 and the six parcels of the morning.
    assert_eq!(counts["overdue"], 10);
    let told = || items(&colleague.get("notifications.list")).iter().filter(|one| one["overdue"] == true).count();
    wait_until("word of each late reply", || told() == 10);

    let began = Timestamp::now();
    let reply = |who: &Caller, name: &str, more: Value| {
        let mut reply =
            json!({"id": id(name), "text": format!("Our answer to {name}."), "seen": tickets[name]["last_word"]});
        reply.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        who.call("outbox.send", reply);
    };
    let edit = |who: &Caller, name: &str, change: Value| {
        who.call("tickets.edit", json!({"ids": [id(name)], "change": change}))
    };
    let label = lead.call("drafts.upload", json!({"paths": [lead.upload("label.txt", "Return label")]}));
    reply(&lead, "s1", json!({"to": "s1@home.example", "cc": ["tom@home.example"], "files": [label[0]["id"]]}));
    let photo = &tickets["s1"]["attachments"][0]["id"];
    lead.call("outbox.forward", json!({"id": id("s1"), "to": "depot@maker.example", "subject": "Fwd: Kettle", "text": "Which batch?", "files": [photo]}));
    ["r1", "r2"].iter().for_each(|name| reply(&lead, name, json!({"afterwards": "done"})));
    reply(&lead, "c2", json!({}));
    edit(&lead, "p1", json!({"type": "accept"}));
    edit(&lead, "p1", json!({"type": "done", "done": true}));

    let parcels = ["l1", "l2", "l3", "l4", "l5", "l6"].map(id);
    let send_to_all = |text: &str| {
        let replies = colleague.call("outbox.preview_many", json!({"ids": parcels, "text": text}));
        colleague.call("outbox.send_many", json!({"replies": replies, "afterwards": "done"}))["entry_ids"].clone()
    };
    assert_eq!(colleague.call("outbox.withdraw_many", json!({"ids": send_to_all("A slip of the hand")})), 0);
    assert_eq!(items(&send_to_all("Dear {{first_name}}, {{order_id}} comes tomorrow.")).len(), 6);
    ["r3", "r4"].iter().for_each(|name| reply(&colleague, name, json!({})));
    ["p2", "p3"].iter().for_each(|name| reply(&colleague, name, json!({"afterwards": "done"})));
    edit(&colleague, "o1", json!({"type": "done", "done": true}));
    edit(&colleague, "r5", json!({"type": "snooze", "until": day.clock(40, 0).as_millisecond()}));
    day.let_all_go();
    let ended = Timestamp::now();

    assert_eq!(day.shop.smtp.received().len(), 15);
    let to_parents = day.sent_to("s1@home.example");
    assert_eq!(header(&to_parents, "From").unwrap(), "\"Example Shop\" <help@shop.example>");
    assert_eq!(header(&to_parents, "Cc").unwrap(), "tom@home.example");
    assert!(to_parents.contains("admin at the shop") && to_parents.contains("label.txt"), "{to_parents}");
    let to_lena = day.sent_to("l3@home.example");
    assert!(to_lena.contains("Dear Lena, B1003 comes tomorrow.\r\n\r\nsupport at the shop"), "{to_lena}");
    assert_eq!(header(&day.sent_to("c2@home.example"), "Cc"), None);
    let to_depot = day.sent_to("depot@maker.example");
    assert!(to_depot.contains("I am her father") && to_depot.contains("IMG_0042.png"), "{to_depot}");

    let answer_to = |address: &str| message_id(&day.sent_to(address));
    day.receive(vec![
        Mail::new("f5", "p1@home.example", "Re: your mail", "It fell apart. I want a refund, or my lawyer will write.")
            .answering("t2"),
        Mail::new("f6", "r3@home.example", "Re: Lamp", "Lovely, that has solved it.")
            .answering(&answer_to("r3@home.example")),
        Mail::new("f7", "depot@maker.example", "Re: Fwd: Kettle", "Batch 7.")
            .answering(&answer_to("depot@maker.example")),
        Mail::new("f8", "l2@home.example", "Out of office", "Back on Monday.")
            .with("Auto-Submitted: auto-replied")
            .answering(&answer_to("l2@home.example")),
    ]);
    assert_eq!(day.delivered, 40);
    let now = day.tickets();
    let states = ["p1", "r3", "s1", "l2", "r4", "r5"].map(|name| now[name]["ticket"]["state"].clone());
    assert_eq!(states, ["open", "done", "open", "done", "waiting", "snoozed"]);
    assert_eq!(
        json!([now["p1"]["ticket"]["priority"], now["p1"]["ticket"]["suggestion"]["category"]]),
        json!(["high", "refund"])
    );
    assert_eq!(now["s1"]["reply_route"]["to"], "s1@home.example");
    wait_for("the notices of what was answered to go", || (told() == 1).then_some(()));

    let report = colleague.call("insights.report", json!({}));
    // Came in, first replies, met, missed, solved.
    let line = |figures: &Value| {
        ["came_in", "replied", "met", "missed", "solved"].map(|name| figures[name]["count"].as_u64().unwrap())
    };
    let of_person = |id: Value| line(&report["people"][id.as_str().unwrap()]);
    assert_eq!(line(&report["total"]), [22, 15, 7, 9, 13]);
    assert_eq!(of_person(lead.id()), [0, 3, 1, 2, 2]);
    assert_eq!(of_person(colleague.id()), [1, 10, 4, 6, 9]);
    assert_eq!([json!(""), json!("system")].map(of_person), [[21, 2, 2, 1, 0], [0, 0, 0, 0, 2]]);
    let categories =
        ["refund", "logistics", "product_question", "complaint", "other"].map(|id| line(&report["categories"][id]));
    assert_eq!(categories, [[5, 4, 3, 1, 3], [7, 6, 0, 6, 6], [4, 3, 3, 0, 2], [2, 1, 1, 1, 0], [4, 1, 0, 1, 2]]);
    let by_hour: Vec<u64> = items(&report["hours"]).iter().map(|hour| line(hour)[0]).collect();
    assert_eq!(by_hour[9..18], [4, 1, 6, 2, 1, 1, 2, 3, 2]);

    // The two answers from the mail program took 30 and 20 minutes.
    assert_eq!(report["people"][""]["first_reply_ms"], 25 * 60_000);
    // The eighth of the 15 first replies is l6's, and the sixth of the 11 that people solved is l4.
    for (figure, came) in [("first_reply_ms", day.clock(11, 50)), ("resolution_ms", day.clock(11, 30))] {
        let at = came.as_millisecond() + report["total"][figure].as_i64().unwrap();
        assert!((began.as_millisecond()..=ended.as_millisecond()).contains(&at), "{figure}");
    }
    let groups = [&report["people"], &report["categories"]].map(|group| group.as_object().unwrap().values().cloned());
    for figures in groups.into_iter().flatten().chain(items(&report["hours"])).chain([report["total"].clone()]) {
        for figure in figures.as_object().unwrap().values().filter(|figure| figure.is_object()) {
            let listed =
                lead.call("tickets.list", json!({"view": {"name": "search", "query": figure["query"]}, "limit": 99}));
            assert_eq!(json!(items(&listed).len()), figure["count"], "{figure}");
        }
    }

    day.shop.home.baton(&["tickets", "export", "day.jsonl", "--operator"]).ok();
    let rows: Vec<Value> =
        day.shop.home.read("day.jsonl").lines().map(|row| serde_json::from_str(row).unwrap()).collect();
    let exported = |name: &str, columns: [&str; 3]| {
        let row = rows.iter().find(|row| row["id"] == id(name)).unwrap();
        columns.map(|column| row[column].clone())
    };
    assert_eq!(exported("r1", ["number", "first_reply_minutes", "target_met"]), ["1", "30.0", "true"]);
    assert_eq!(exported("i1", ["assignee", "tags", "state"]), ["support", "invoice", "open"]);
}
