use serde_json::{Value, json};

use super::{asking, found, ids};
use crate::support::{Api, Home, ModelServer, Reply, Window, items, ticket_file, triage_model};

const KINDS: [&str; 3] = [
    "Please send the tax invoice for the",
    "Does the warranty cover repairing the",
    "Wholesale pricing wanted on a pallet of",
];

fn export() -> Vec<String> {
    asking(&KINDS, 60, 1)
}

fn propose(api: &Api, source: &Value) -> Vec<Value> {
    items(&api.call("learning.propose_categories", json!({"source": source, "count": 3}))["categories"])
}

fn about<'a>(groups: &'a [Value], word: &str) -> &'a Value {
    groups.iter().find(|group| group["examples"][0].as_str().unwrap().contains(word)).unwrap()
}

#[test]
fn a_new_category_wins_its_tickets_from_the_shipped_examples() {
    let own = "  categories:\n    invoice: {name: Invoice, definition: The customer needs an invoice. 开发票。, examples: \
        [Please send me an invoice, I need a VAT receipt, 请开发票, 发票抬头写错了]}\n";
    for home in [Home::new(), Home::new().with_embedding_model()] {
        home.baton(&["team", "export", "team.yaml"]).ok();
        home.write("team.yaml", home.read("team.yaml").replacen("  categories:\n", own, 1));
        let tickets = ["can i get an invoice for my order", "能开发票吗", "where is my parcel", "我要退款"];
        home.write("tickets.csv", ticket_file(tickets));
        let triaged = home.baton(&["triage", "tickets.csv", "--team", "team.yaml", "--json"]).ok().json_lines();
        let categories = Vec::from_iter(triaged.iter().map(|ticket| &ticket["category"]));
        assert_eq!(categories, ["invoice", "invoice", "logistics", "refund"]);
    }
}

#[test]
fn an_export_becomes_categories_that_sort_the_next_ticket_and_prove_nothing() {
    let home = Home::new();
    let path = home.write("export.csv", ticket_file(export().iter().map(String::as_str)));
    let (api, source) = (Api::open(&home, None), json!({"from": "path", "path": path, "options": {}}));
    let groups = propose(&api, &source);
    assert_eq!(Vec::from_iter(groups.iter().map(|group| &group["size"])), [20, 20, 20]);
    assert!(about(&groups, "invoice")["name"].as_str().unwrap().to_lowercase().contains("tax invoice"), "{groups:?}");

    let named = |word, name| json!({"name": name, "members": about(&groups, word)["members"]});
    let categories = [named("invoice", "Trade & tax"), named("pallet", "trade tax"), named("warranty", "保修")];
    let adoption = json!({"source": source, "categories": categories, "replace_starters": true});
    let blank = json!({"source": source, "categories": [named("invoice", " - ")]});
    assert!(api.refusal("learning.adopt_categories", blank).contains("invalid_input"));
    api.call("learning.adopt_categories", adoption.clone());
    assert_eq!(api.call("learning.adopt_categories", adoption.clone())["new_categories"], json!([]));
    assert_eq!(api.get("teams.live")["queues"], json!(["General", "Trade & tax", "保修"]));
    assert_eq!(api.get("tickets.counts")["all"], 0);

    api.paste("Is repairing my bicycle covered by warranty?");
    assert_eq!([&api.tickets()[0]["category"], &api.tickets()[0]["status"]], ["保修", "needs_review"]);
    let report = api.get("learning.report");
    assert_eq!(
        json!([report["examples"], report["accuracy"]["of"], report["files"][0]["examples"]]),
        json!([0, 0, 60])
    );

    home.write("export.csv", ticket_file(["Something else"]));
    assert!(api.try_call("learning.adopt_categories", adoption).unwrap_err().contains("has changed since"));
    let too_few = api.try_call("learning.propose_categories", json!({"source": source}));
    assert!(too_few.unwrap_err().contains("at least 20 different tickets, and there are 1"));
}

#[test]
fn groups_of_the_inbox_leave_a_persons_label_and_go_with_a_forgotten_customer() {
    let home = Home::new().with_embedding_model();
    let rows = export().into_iter().enumerate().map(|(at, text)| format!("{text} mark{at}x,c{at}@example.com\n"));
    home.write("export.csv", format!("text,from\n{}", String::from_iter(rows)));
    home.baton(&["triage", "export.csv"]).ok();
    let api = Api::open(&home, None);
    let decided = ids(&found(&api, "mark0x"));
    api.call("tickets.edit", json!({"ids": decided, "change": {"type": "category", "category": "complaint"}}));
    home.baton(&["categories", "--count", "3", "--accept"]).ok();
    assert_eq!(api.ticket(&decided[0])["ticket"]["category"], "complaint");
    let of_warranty = Vec::from_iter(found(&api, "warranty is:unconfirmed").iter().map(|row| row["category"].clone()));
    assert!(of_warranty.len() == 19 && of_warranty.iter().all(|id| *id == of_warranty[0] && id != "product_question"));
    assert_eq!(api.get("learning.report")["files"][0]["examples"], 59);

    home.baton(&["forget", "c7@example.com", "--yes"]).ok();
    assert_eq!(api.get("learning.report")["files"][0]["examples"], 58);
    drop(api);
    assert!(home.files_holding("mark7x").is_empty());
}

#[test]
fn a_model_names_groups_from_masked_examples_and_its_failure_leaves_their_words() {
    let names = json!({"names": [{"group": 0, "name": "Named", "definition": "What they want."}, {"group": 1, "name": "named", "definition": ""}]});
    let server =
        ModelServer::answering(
            move |request| if request.asks_for("names") { Reply::text(&names) } else { triage_model(request) },
        );
    let home = Home::new();
    let texts = Vec::from_iter(export().into_iter().map(|text| format!("{text} buyer@example.com")));
    let path = home.write("export.csv", ticket_file(texts.iter().map(String::as_str)));
    let (api, source) = (Api::open(&home, Some(&server)), json!({"from": "path", "path": path, "options": {}}));
    let groups = propose(&api, &source);
    assert_eq!(
        json!([groups[0]["name"], groups[0]["definition"], groups[1]["name"]]),
        json!(["Named", "What they want.", "named 2"])
    );
    assert!(!server.requests()[0].last_user_message().contains("buyer"));

    let failing = ModelServer::answering(|_| Reply::text("No."));
    let proposed =
        Api::open(&home, Some(&failing)).call("learning.propose_categories", json!({"source": source, "count": 3}));
    assert!(
        proposed["naming_fault"].is_object() && proposed["categories"][2]["name"] == groups[2]["name"],
        "{proposed}"
    );
}

#[test]
fn in_the_window_a_new_shop_gets_from_its_export_to_its_queues() {
    let home = Home::new();
    let path = home.write("export.csv", ticket_file(export().iter().map(String::as_str)));
    let window = Window::open(&home);
    window.wait_for_text("Get the embedding model").click("Find your own categories");
    window.wait_for_text("Choose an export").drop_file(&path).wait_for_text("The first row is a ticket");
    window.click("Find").wait_for_text("Accept 6 categories");
    window.type_into("li input[aria-label=Name]", "Typed here").reload().wait_for_text("Accept 6 categories");
    window.click("Merge into…").wait_for_css("[role=option]").click_css("[role=option]:last-child");
    window.click("Accept 5 categories").click("Publish").wait_for_text("Published 5 new categories");
    assert_eq!(items(&window.call("teams.live", Value::Null)["queues"]).len(), 10);
}

#[test]
fn after_a_rollback_the_tickets_of_lost_categories_can_be_triaged_again() {
    let api = Api::open(&Home::new(), None);
    api.paste(&export().join("\n"));
    let (source, before) = (json!({"from": "inbox"}), found(&api, "is:unconfirmed"));
    api.call("learning.adopt_categories", json!({"source": source, "categories": propose(&api, &source)}));
    api.wait_for_jobs();
    api.call("teams.roll_back", json!({"number": 1}));
    assert_eq!(api.get("learning.routing")["stranded"], 60);
    assert_eq!(api.get("learning.triage_waiting"), 60);
    api.wait_for_jobs();
    let categories = |rows: Vec<Value>| Vec::from_iter(rows.into_iter().map(|row| row["category"].clone()));
    assert_eq!(categories(found(&api, "is:unconfirmed")), categories(before));
}
