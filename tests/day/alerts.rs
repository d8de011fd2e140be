//! Alerts by mail and to bots. The four services cannot be reached from a test, so their bots are scripted: each
//! refuses a wrong body or signature as its documentation says, the last three with status 200.

use std::process::Command;

use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::header;
use super::mails::Mail;
use crate::support::{Api, Home, ModelServer, Outcome, Reply, Request, Shop, items, wait_for, wait_until};

const KEY: &str = "botkey-5521-9087";
const SECRET: &str = "SEC-signing-4410";

/// By another implementation than Baton's.
fn signature(key: &str, message: &str) -> String {
    let program = "import base64, hmac, sys\n\
        print(base64.b64encode(hmac.digest(sys.argv[1].encode(), sys.argv[2].encode(), 'sha256')).decode())";
    Outcome::of(Command::new("python3").args(["-c", program, key, message])).ok().stdout.trim().into()
}

fn in_query(request: &Request, name: &str) -> String {
    let url = reqwest::Url::parse(&format!("http://bot.invalid/?{}", request.query)).unwrap();
    url.query_pairs().find(|(key, _)| key == name).map(|(_, value)| value.into()).unwrap_or_default()
}

fn is_fresh(stamp: &str, per_second: i64) -> bool {
    stamp.parse().is_ok_and(|stamp: i64| (stamp / per_second - Timestamp::now().as_second()).abs() < 3600)
}

fn bots() -> ModelServer {
    let is_text = |body: &Value| {
        body["msgtype"] == "text" && body["text"]["content"].as_str().is_some_and(|text| text.len() <= 2048)
    };
    ModelServer::scripted([])
        .route("/slack", |request| match request.body["text"].is_string() {
            true => Reply::http(200, "ok"),
            false => Reply::http(400, "no_text"),
        })
        .route("/wecom", move |request| match (in_query(request, "key"), is_text(&request.body)) {
            (key, true) if key == KEY => Reply::http(200, json!({"errcode": 0})),
            (key, _) => Reply::http(200, json!({"errcode": 93000, "errmsg": format!("invalid webhook url {key}")})),
        })
        .route("/dingtalk", move |request| {
            let stamp = in_query(request, "timestamp");
            let is_signed =
                is_fresh(&stamp, 1000) && in_query(request, "sign") == signature(SECRET, &format!("{stamp}\n{SECRET}"));
            Reply::http(200, json!({"errcode": if is_signed && is_text(&request.body) { 0 } else { 310_000 }}))
        })
        .route("/feishu", |Request { body, .. }| {
            let stamp = body["timestamp"].as_str().unwrap_or_default();
            let is_signed = is_fresh(stamp, 1) && body["sign"] == signature(&format!("{stamp}\n{SECRET}"), "");
            let is_text = body["msg_type"] == "text" && body["content"]["text"].is_string();
            Reply::http(200, json!({"code": if is_signed && is_text { 0 } else { 19_021 }}))
        })
}

fn add_bot(api: &Api, bots: &ModelServer, service: &str, events: &[&str], [key, secret]: [&str; 2]) -> Value {
    let channel = json!({"id": "", "name": format!("{service} {}", items(&api.get("alerts.list")).len()), "service": service, "events": events, "to": []});
    let url = bots.url(&format!("/{service}?key={key}"));
    api.call("alerts.save", json!({"channel": channel, "url": url, "signing_secret": secret, "hold": true}))
}

#[test]
fn each_bot_takes_a_test_and_a_refusal_with_status_200_is_a_failure() {
    let (bots, home) = (bots(), Home::new());
    let api = Api::open(&home, None);
    let test = |service, secrets| {
        api.try_call("alerts.test", json!({"id": add_bot(&api, &bots, service, &["budget"], secrets)}))
    };
    for service in ["slack", "wecom", "dingtalk", "feishu"] {
        assert_eq!(test(service, [KEY, SECRET]), Ok(Value::Null), "{service}");
    }
    assert!(test("dingtalk", [KEY, "wrong"]).unwrap_err().contains("310000"));
    assert!(test("feishu", [KEY, ""]).unwrap_err().contains("19021"));
    let refusal = test("wecom", ["another-key-1234", ""]).unwrap_err();
    assert!(refusal.contains("93000") && !refusal.contains("another-key"), "{refusal}");

    let shown = json!([api.get("alerts.list"), api.get("upkeep.flows")]).to_string();
    assert!(shown.contains(r#""data":"alert""#) && !shown.contains(KEY), "{shown}");
    assert!(home.files_holding(KEY).is_empty() && home.files_holding(SECRET).is_empty());
}

#[test]
fn each_channel_is_told_of_its_own_events_in_one_message() {
    let bots = bots();
    let (shop, api) = Shop::with_desk(None);
    api.call("desk.set_targets", json!({"after": {"high": 60, "medium": 60, "low": 60}}));
    api.call("providers.set_policy", json!({"placeholders": false, "prices": {}, "monthly_budget": 0}));
    let late = Mail::new("a", "ann@home.example", "Secret plans", "My sofa is torn")
        .at(Timestamp::now() - SignedDuration::from_hours(2));
    super::receive(&shop, &api, &late);
    api.paste(
        &Vec::from_iter((1..=5).map(|number| format!("The coupon WINTER does not work at the checkout {number}")))
            .join("\n"),
    );
    std::fs::create_dir(shop.home.path("exports")).unwrap();
    shop.home.write("exports/bad.xlsx", "no workbook");
    api.call(
        "sources.save",
        json!({"name": "<!channel>", "config": {"kind": "folder", "path": shop.home.path("exports")}, "hold": true}),
    );
    api.get("sources.sync");
    wait_until("the notice", || api.get("notifications.list")[0]["overdue"] == true);

    add_bot(&api, &bots, "slack", &["overdue", "surge", "budget", "source"], [KEY, ""]);
    add_bot(&api, &bots, "wecom", &["budget"], ["wrong-key-0000", ""]);
    let channel = json!({"id": "", "name": "Leads", "service": "mail", "events": ["overdue"], "source_id": api.get("sources.list")[0]["id"], "to": ["lead@shop.example"]});
    api.call("alerts.save", json!({"channel": channel, "hold": false}));

    let mail = wait_for("the mail", || shop.smtp.received().pop());
    assert_eq!(header(&mail, "Auto-Submitted").unwrap(), "auto-generated");
    assert!(mail.ends_with("A reply is overdue: #1\r\n"), "{mail}");
    wait_until("the states", || api.get("alerts.list")[2]["sent_at"].is_number());
    assert!(api.get("alerts.list")[1]["fault"].to_string().contains("93000"));
    let told = bots.requests_to("/slack");
    let lines: Vec<&str> = told[0].body["text"].as_str().unwrap().lines().collect();
    assert_eq!((told.len(), lines.len()), (1, 5), "{lines:?}");
    assert_eq!([lines[1], lines[3]], ["A reply is overdue: #1", "100% of this month's model budget is spent."]);
    assert!(
        lines[2].starts_with("5 alike tickets") && lines[4].starts_with("The source “&lt;!channel&gt;”"),
        "{lines:?}"
    );
}
