//! Learning from history and corrections, and the cascade that follows from it.

use serde_json::json;

use crate::support::{Api, Home, ModelServer, items, ticket_file, triage_model};

/// Distinct tickets in two categories that a classifier can tell apart.
pub fn history(count: usize) -> String {
    let things = "lamp kettle chair desk shirt boots phone cable mirror carpet pillow blanket teapot drill guitar helmet wallet camera candle basket";
    let (things, mut random): (Vec<_>, _) = (things.split(' ').collect(), fastrand::Rng::with_seed(3));
    let rows = (0..count).map(|number| {
        let goods = random.choose_multiple(things.iter().copied(), 4).join(" ");
        match number % 2 {
            0 => format!("Send me an invoice for the {goods},invoice\n"),
            _ => format!("The warranty should cover the {goods},warranty\n"),
        }
    });
    format!("text,category\n{}", rows.collect::<String>())
}

#[test]
fn a_proved_classifier_saves_the_classify_call() {
    let server = ModelServer::answering(triage_model);
    let home = Home::new().with_model(&server);
    home.write("history.csv", history(1200));
    home.baton(&["learn", "history.csv", "--add-categories"]).ok();
    home.write("tickets.csv", ticket_file(["Send me an invoice for the drill lamp boots guitar"]));
    let ticket = home.baton(&["triage", "tickets.csv", "--json"]).ok().json();
    assert_eq!(
        [&ticket["category"], &ticket["decided_by"], &ticket["status"]],
        ["invoice", "on_device", "routed"],
        "{ticket}"
    );
    assert!(server.requests().iter().all(|request| !request.asks_for("category")));
    assert_eq!(Api::open(&home, None).get("learning.report")["counts"]["decided_on_device"], 1);
}

#[test]
fn a_correction_is_shown_to_the_model_for_the_next_ticket_like_it() {
    let server = ModelServer::answering(triage_model);
    let api = Api::open(&Home::new(), Some(&server));
    api.paste("The courier threw my parcel over the fence");
    api.call(
        "tickets.edit",
        json!({"ids": [api.tickets()[0]["id"]], "change": {"type": "category", "category": "complaint"}}),
    );
    crate::support::wait_until("the correction to count", || api.get("learning.report")["examples"] == 1);
    api.paste("Your courier threw the parcel over our wall");
    let asked = server.requests().into_iter().rfind(|request| request.asks_for("category")).unwrap();
    assert!(asked.last_user_message().contains("our wall") && asked.body.to_string().contains("over the fence"));
    let newest = api.tickets().into_iter().find(|ticket| ticket["number"] == 2).unwrap();
    assert_eq!(items(&api.call("insights.similar", json!({"id": newest["id"]})))[0]["category"], "complaint");
}

#[test]
fn with_the_embedding_model_english_history_sorts_chinese_tickets() {
    let home = Home::new().with_embedding_model();
    home.write("team.yaml", "{version: 1, triage: {categories: {a: {}, b: {}}}}");
    home.write("history.csv", "text,category\nI forgot my password,a\nI cannot log in,a\nPlease send an invoice,b\nI need a receipt for tax,b\n");
    home.baton(&["learn", "history.csv", "--team", "team.yaml"]).ok();
    home.write("tickets.csv", ticket_file(["密码忘了，登录不上", "请给我开发票"]));
    let tickets =
        home.baton(&["triage", "tickets.csv", "--team", "team.yaml", "--offline", "--json"]).ok().json_lines();
    assert_eq!([&tickets[0]["category"], &tickets[1]["category"]], ["a", "b"]);
}
