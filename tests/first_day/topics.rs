use jiff::{Timestamp, ToSpan};
use serde_json::json;

use super::{asking, found, ids};
use crate::support::{Api, Home, Window, items};

const USUAL: [&str; 4] = [
    "Where is my parcel with the",
    "I want a refund for the",
    "Which sizes do you stock of the",
    "Your courier damaged the",
];
const COUPON: [&str; 12] = [
    "The coupon from your newsletter is rejected at checkout",
    "SPRING code says invalid, what now?",
    "I typed the discount code and nothing came off the price",
    "Your voucher does not work",
    "Checkout will not accept my promo code",
    "Why is the coupon already expired? It came today",
    "Tried the discount coupon three times, always an error",
    "promo code not applying to my basket",
    "The voucher code you mailed me gives an error",
    "No discount after entering the code",
    "Is the SPRING coupon broken?",
    "My coupon code is refused",
];

/// Three days of usual tickets, and a usual day with twelve about one coupon.
fn desk(home: Home) -> Home {
    let rows = asking(&USUAL, 400, 1).into_iter().enumerate().map(|(at, text)| (text, 2 + at as i64 % 4 * 24));
    let rows = rows.chain(COUPON.map(|text| (text.to_owned(), 1))).enumerate();
    let rows =
        rows.map(|(at, (text, hours))| format!("\"{text}\",{},c{at}@example.com\n", Timestamp::now() - hours.hours()));
    home.write("days.csv", format!("text,created_at,from\n{}", String::from_iter(rows)));
    home.baton(&["triage", "days.csv"]).ok();
    home
}

#[test]
fn twelve_wordings_of_one_fault_are_one_new_topic_and_usual_tickets_are_none() {
    let home = desk(Home::new().with_embedding_model());
    let topic = home.baton(&["topics", "--json"]).ok().json();
    let mut numbers = items(&topic["numbers"]);
    numbers.sort_by_key(|number| number.as_i64());
    assert_eq!(json!([numbers, topic["before"]]), json!([Vec::from_iter(401..=412), 0]), "{topic}");
    assert!(topic["name"].as_str().unwrap().to_lowercase().contains("coupon"), "{topic}");

    let api = Api::open(&home, None);
    let day = api.get("insights.topics");
    assert_eq!(json!([day["today"], day["past"], day["past_days"]]), json!([112, 300, 3]));
    api.call("tickets.edit", json!({"ids": ids(&found(&api, "voucher")), "change": {"type": "done", "done": true}}));
    api.call("upkeep.forget", json!({"customer": "c400@example.com", "rehearse": false}));
    let topic = &api.get("insights.topics")["topics"][0];
    assert_eq!([items(&topic["ids"]).len(), items(&topic["open"]).len()], [11, 9]);
    assert!(!topic.to_string().contains("newsletter"));
}

#[test]
fn two_new_faults_are_two_topics_and_one_insistent_customer_is_none() {
    let texts = asking(&["My gift card balance vanished after I bought the"], 6, 2);
    for (senders, sizes) in [(1, vec![12]), (6, vec![6, 12])] {
        let home = desk(Home::new().with_embedding_model());
        let rows = texts.iter().enumerate().map(|(at, text)| format!("{text},g{}@example.com\n", at % senders));
        home.write("cards.csv", format!("text,from\n{}", String::from_iter(rows)));
        home.baton(&["triage", "cards.csv"]).ok();
        let topics = home.baton(&["topics", "--json"]).ok().json_lines();
        let of_coupons = |topic: &serde_json::Value| {
            items(&topic["numbers"]).iter().filter(|number| number.as_i64() <= Some(412)).count()
        };
        let mut counts = Vec::from_iter(topics.iter().map(|topic| (items(&topic["ids"]).len(), of_coupons(topic))));
        counts.sort_unstable();
        assert_eq!(counts, Vec::from_iter(sizes.into_iter().map(|size| (size, size / 12 * 12))));
    }
}

#[test]
fn in_the_window_a_topic_leads_to_its_tickets_an_article_and_a_category() {
    let home = desk(Home::new().with_embedding_model());
    let window = Window::open(&home);
    window.wait_for_text("12 today").click("Look").wait_for_text("0 like them in the 3 days before");
    window.click("Show tickets").wait_for_text("Your voucher does not work").wait_for_no_text("Where is my parcel");
    window.go("/topics").click("Write an article").wait_for_css("main input[value*=oupon]");
    window
        .go("/topics")
        .click("Make a category")
        .fill("Name", "Coupons")
        .click("Publish")
        .wait_for_text("Published the category");
    let query = json!({"view": {"name": "search", "query": "category:Coupons"}, "limit": 50});
    crate::support::wait_until("their triage", || items(&window.call("tickets.list", query.clone())).len() == 12);
}
