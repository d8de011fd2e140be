//! The knowledge base: adding, searching, and what reaches a draft.

use serde_json::{Value, json};

use crate::support::{Api, Home, ModelServer, Reply, items, triage_model};

#[test]
fn search_crosses_languages_and_a_changed_file_replaces_its_text() {
    let home = Home::new().with_embedding_model();
    home.write("kb/Returns.md", "You can return goods within 30 days and get your money back.");
    home.write("kb/Shipping.md", "Parcels leave our warehouse within two working days.");
    home.write("kb/Broken.pdf", "not a PDF");
    let added = home.baton(&["kb", "add", "kb"]);
    assert!(added.stderr.contains("Broken.pdf"), "{}", added.stderr);
    assert_eq!(
        home.baton(&["kb", "search", "多少天内可以退货退款", "--json"]).ok().json()["hits"][0]["title"],
        "Returns"
    );
    home.write("kb/Returns.md", "You can return goods within 60 days and get your money back.");
    home.baton(&["kb", "add", "kb/Returns.md"]).ok();
    let hits = home.baton(&["kb", "search", "return goods", "--json"]).ok().stdout;
    assert!(hits.contains("60 days") && !hits.contains("30 days"), "{hits}");
}

#[test]
fn an_internal_article_reaches_a_colleague_and_never_a_draft() {
    let server = ModelServer::answering(|request| match request.body["response_format"].is_null() {
        true if request.said("tool").is_empty() => Reply::tool("search_knowledge", json!({"query": "late parcel"})),
        true => Reply::text("See the articles."),
        false if request.asks_for("sources") => {
            Reply::text(json!({"covered": true, "reply": "It takes three days.", "sources": ["Late"]}))
        }
        false => triage_model(request),
    });
    let home = Home::new();
    let api = Api::open(&home, Some(&server));
    api.call("knowledge.add", json!({"paths": [home.write("Late.md", "A late parcel arrives within three days.")]}));
    api.call(
        "knowledge.add",
        json!({"paths": [home.write("Goodwill.md", "For a late parcel we may give a voucher.")], "internal": true}),
    );
    api.paste("My parcel is late");
    let draft = api.call("drafts.write", json!({"id": api.tickets()[0]["id"]}));
    assert_eq!(items(&draft["sources"]), ["Late"]);
    assert!(server.requests().iter().all(|request| !request.body.to_string().contains("voucher")));
    api.say(&Value::Null, "What do we do about a late parcel?");
    assert!(server.requests().pop().unwrap().said("tool")[0].contains("voucher"));
}

#[test]
fn a_question_that_no_article_covers_is_listed() {
    let server = ModelServer::answering(|request| match request.asks_for("sources") {
        true => Reply::text(json!({"covered": false, "reply": "", "sources": []})),
        false => triage_model(request),
    });
    let api = Api::open(&Home::new(), Some(&server));
    api.paste("Can I pay for my parcel in gold?");
    assert_eq!(api.call("drafts.write", json!({"id": api.tickets()[0]["id"]}))["uncovered"], true);
    assert_eq!(items(&api.get("drafts.gaps")).len(), 1);
}

#[test]
fn a_draft_is_never_public_and_an_article_that_is_withdrawn_becomes_internal() {
    let home = Home::new();
    let api = Api::open(&home, None);
    let public_titles = |statuses: [&str; 2]| {
        let table =
            format!("title,body,status\nFees,The fee is 5,{}\nPlans,The fee will rise,{}", statuses[0], statuses[1]);
        api.call("knowledge.add", json!({"paths": [home.write("faq.csv", table)], "internal": false}));
        let hits = api.call("knowledge.search", json!({"query": "fee", "top_k": 5, "internal": false}));
        items(&hits).iter().map(|hit| hit["title"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(public_titles(["published", "draft"]), ["Fees"]);
    assert_eq!(public_titles(["archived", "published"]), ["Plans"]);
}

#[test]
fn a_hit_from_a_long_table_has_its_row_and_the_header() {
    let home = Home::new();
    let rows: String = (100..200).map(|model| format!("<tr><td>K{model}<td>{model}0")).collect();
    home.write("Kettles.html", format!("<table><tr><th>Model<th>Watts{rows}</table>"));
    home.baton(&["kb", "add", "Kettles.html"]).ok();
    let hits = home.baton(&["kb", "search", "watts of K170", "--json"]).ok().json();
    let snippet = hits["hits"][0]["snippet"].as_str().unwrap();
    assert!(snippet.starts_with("Model | Watts\n") && snippet.contains("K170 | 1700"), "{snippet}");
}

#[test]
fn the_drafter_gets_both_ends_of_a_very_long_ticket() {
    let server = ModelServer::answering(|request| match request.asks_for("sources") {
        true => Reply::text(json!({"covered": true, "reply": "It takes three days.", "sources": ["Late"]})),
        false => triage_model(request),
    });
    let home = Home::new();
    let api = Api::open(&home, Some(&server));
    api.call("knowledge.add", json!({"paths": [home.write("Late.md", "A late parcel arrives within three days.")]}));
    api.paste(&format!("My parcel is late. {} Where is it?", "I have waited. ".repeat(4_000)));
    api.call("drafts.write", json!({"id": api.tickets()[0]["id"]}));
    let asked = server.requests().pop().unwrap().last_user_message().to_owned();
    assert!(asked.len() < 13_000 && asked.contains("My parcel is late") && asked.contains("Where is it?"), "{asked}");
}
