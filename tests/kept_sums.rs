//! What is kept to answer quickly follows each change: the overview's days, the knowledge index and the classifier.

use serde_json::{Value, json};

use crate::learning::history;
use crate::support::{Api, Home, ModelServer, items, triage_model, wait_until};

const DAY_MS: i64 = 86_400_000;

#[test]
fn a_past_day_of_the_overview_follows_a_correction_and_an_erasure() {
    let (server, home) = (ModelServer::answering(|request| triage_model(request).usage(100, 10)), Home::new());
    let api = Api::open(&home, Some(&server));
    api.paste("My parcel is late\nI want a refund for this order");
    let overview = || api.call("overview.get", json!({"days": 30}));
    let today = overview()["total"].clone();
    assert_eq!(today["tickets"], 2);

    let shift = 3 * DAY_MS;
    home.execute(&format!("UPDATE runs SET started_at = started_at - {shift}, updated_at = updated_at - {shift}"));
    home.execute(&format!("UPDATE tickets SET triaged_at = triaged_at - {shift}"));
    for _ in 0..2 {
        let now = overview();
        let last_day = now["days"].as_object().unwrap().values().next_back().unwrap();
        assert_eq!([&now["total"], &last_day["tickets"]], [&today, &json!(0)]);
    }
    assert!(home.count("day_figures WHERE figures IS NOT NULL") >= 29);

    let change = json!({"type": "category", "category": "complaint"});
    let edit = api.call("tickets.edit", json!({"ids": [api.tickets()[0]["id"]], "change": change}));
    assert_eq!(overview()["total"]["corrections"]["count"], 1);
    api.call("tickets.undo", json!({"id": edit}));
    assert_eq!(overview()["total"], today);

    home.execute("DELETE FROM runs");
    assert_eq!(overview()["total"]["success"]["of"], 0);
}

fn titles_found(api: &Api, query: &str) -> Vec<Value> {
    let hits = api.call("knowledge.search", json!({"query": query, "top_k": 3, "internal": false}));
    items(&hits).iter().map(|hit| hit["title"].clone()).collect()
}

#[test]
fn a_search_follows_a_colleagues_edit_withdrawal_and_deletion() {
    let home = Home::new();
    let (api, colleague) = (Api::open(&home, None), Api::open(&home, None));
    let rows: String = (0..120).map(|number| format!("Shop {number},It opens at nine in town{number}\n")).collect();
    api.call("knowledge.add", json!({"paths": [home.write("shops.csv", format!("title,body\n{rows}"))]}));
    assert_eq!(titles_found(&api, "town7"), ["Shop 7"]);

    let id = items(&api.get("knowledge.list")).into_iter().find(|one| one["title"] == "Shop 7").unwrap()["id"].clone();
    let save = |key: &str, value: Value| {
        let mut article = colleague.call("knowledge.get", json!({"id": id}));
        article[key] = value;
        colleague.call("knowledge.save", article);
    };
    save("text", json!("It has moved to the harbour"));
    assert_eq!([titles_found(&api, "harbour"), titles_found(&api, "town7")], [vec![json!("Shop 7")], vec![]]);
    save("internal", json!(true));
    assert!(titles_found(&api, "harbour").is_empty());
    save("internal", json!(false));
    assert_eq!(titles_found(&api, "harbour"), ["Shop 7"]);
    colleague.call("knowledge.delete", json!({"ids": [id]}));
    assert!(titles_found(&api, "harbour").is_empty());
}

#[test]
fn a_suggestion_never_shows_what_was_withdrawn_and_lists_no_gap_while_articles_are_missing() {
    let home = Home::new();
    let (api, colleague) = (Api::open(&home, None), Api::open(&home, None));
    api.paste("Where is the harbour branch?");
    let suggested = || items(&api.call("insights.articles", json!({"id": api.tickets()[0]["id"]})));
    let add = |internal: bool| {
        let rows: String = (0..300).map(|number| format!("Shop {number},It opens at nine\n")).collect();
        let file = home.write("shops.csv", format!("title,body\n{rows}Harbour,The harbour branch is on the quay"));
        colleague.call("knowledge.add", json!({"paths": [file], "internal": internal}));
    };
    add(false);
    assert_eq!(suggested().len(), 1);
    add(true);
    add(false);
    wait_until("the index", || suggested().len() == 1);
    assert!(items(&api.get("drafts.gaps")).is_empty());
    add(true);
    assert!(suggested().is_empty());
}

#[test]
fn an_edit_embeds_only_the_chunks_that_changed() {
    let home = Home::new().with_embedding_model();
    let text: String =
        (0..30).map(|number| format!("Parcel {number} leaves our warehouse on a working day.\n\n")).collect();
    home.write("Shipping.md", &text);
    home.baton(&["kb", "add", "Shipping.md"]).ok();
    let (api, chunks) = (Api::open(&home, None), home.count("passages WHERE vector IS NOT NULL"));
    let mut article = api.call("knowledge.get", json!({"id": api.get("knowledge.list")[0]["id"]}));
    article["text"] = json!(format!("{text}Never on a Sunday."));
    api.call("knowledge.save", article);
    assert!(chunks > 4 && home.count("passages WHERE vector IS NOT NULL") >= chunks - 1);
    assert_eq!(home.count("passages WHERE vector IS NULL"), 1);
}

#[test]
fn a_persons_search_leaves_what_was_never_embedded_to_the_background() {
    let home = Home::new();
    let rows: String = (0..400).map(|number| format!("Shop {number},It opens at nine in town{number}\n")).collect();
    home.write("shops.csv", format!("title,body\n{rows}Tyres,Pump your bicycle up once a week"));
    home.baton(&["kb", "add", "shops.csv"]).ok();
    std::os::unix::fs::symlink(std::env::var("BATON_MODELS").unwrap(), home.data().join("models")).unwrap();
    let api = Api::open(&home, None);
    let first_for = |query: &str| {
        api.call("knowledge.search_at_once", json!({"query": query, "top_k": 1, "internal": false}))[0]["title"].clone()
    };
    assert_eq!(first_for("town399"), "Shop 399");
    assert!(home.count("passages WHERE vector IS NULL") > 0);
    wait_until("the embeddings", || first_for("自行车多久打一次气") == "Tyres");
}

#[test]
fn similar_tickets_are_shown_all_through_a_learning() {
    let home = Home::new();
    let api = Api::open(&home, None);
    api.paste("The courier threw my parcel over the fence\nYour courier threw the parcel over our wall");
    let [first, second] = [0, 1].map(|at| api.tickets()[at]["id"].clone());
    api.call("tickets.edit", json!({"ids": [first], "change": {"type": "category", "category": "complaint"}}));
    let similar = || api.call("insights.similar", json!({"id": second}))[0]["category"].clone();
    wait_until("the correction to be learned", || similar() == "complaint");
    let file = json!({"path": home.write("history.csv", history(2_500)), "options": {}, "add_categories": true});
    std::thread::scope(|scope| {
        let learning = scope.spawn(|| api.call("learning.learn", file));
        while !learning.is_finished() {
            assert_eq!(similar(), "complaint");
        }
    });
    assert_eq!(similar(), "complaint");
    assert!(api.get("learning.report")["examples"].as_i64() > Some(2_000));
}
