//! axe-core on every screen, with something on it, in both themes and languages.

use serde_json::{Value, json};

use crate::support::{Home, ModelServer, Reply, Window, items, triage_model, wait_until};

const AUDIT: &str = "return axe.run().then(({ violations }) => violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${location.hash} ${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`))";

#[test]
fn no_screen_has_a_serious_fault() {
    let server = ModelServer::answering(|request| {
        if request.body["response_format"].is_null() { Reply::text("Noted.") } else { triage_model(request) }
    });
    let home = Home::new().with_model(&server);
    let window = Window::open(&home);
    window.call("imports.run", json!({"source": {"from": "samples"}, "options": {}}));
    wait_until("triage", || window.call("tickets.counts", Value::Null)["untriaged"] == 0);
    let tickets = items(&window.call("tickets.list", json!({"view": {"name": "all"}, "limit": 5})));
    window.call(
        "tickets.edit",
        json!({"ids": Vec::from_iter(tickets.iter().map(|ticket| &ticket["id"])), "change": {"type": "accept"}}),
    );
    window.call("knowledge.add", json!({"paths": [home.write("Late.md", "A late parcel arrives within three days.")]}));
    let chat = window.call("chats.send", json!({"draft": false, "text": "Hello"}));
    let dataset = window.call("datasets.create", json!({"name": "Accepted", "target": {"kind": "triage"}}));
    window.call(
        "datasets.add",
        json!({"dataset_id": dataset, "source": {"from": "tickets", "accepted": true}, "mask": false}),
    );
    let side = json!({"team": {"from": "published"}, "options": {"stream": false}});
    let eval = window.call("evals.start", json!({"dataset_id": dataset, "sides": [side, side], "repeats": 1}));
    wait_until("the eval", || window.call("evals.get", json!({"id": eval}))["left"] == 0);
    let run = window.call("runs.list", json!({}))[0]["run_id"].clone();

    let screens = "inbox?view=all knowledge learning learning/categories topics outbox overview studio studio?view=yaml studio?view=versions runs evals";
    let settings = "general models sources tools people monitoring privacy audit backups";
    let paths: Vec<String> = (screens.split(' ').map(|screen| format!("/{screen}")))
        .chain(settings.split(' ').map(|page| format!("/settings/{page}")))
        .chain(
            [("/chat?id=", chat), ("/evals/", eval), ("/runs/", run)]
                .map(|(path, id)| format!("{path}{}", id.as_str().unwrap())),
        )
        .collect();
    let axe =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/ui/node_modules/axe-core/axe.min.js")).unwrap();
    let mut faults = Vec::new();
    for (theme, language) in [("light", "en"), ("dark", "zh-CN")] {
        window.js(&format!("localStorage['baton.theme'] = '{theme}'"));
        window.speak(language).wait_for_text(if language == "en" { "Settings" } else { "设置" }).js(&axe);
        for path in &paths {
            window.go(path).wait_for_css("main h1");
            wait_until("the screen to settle", || window.js("return document.getAnimations().length") == 0);
            faults.extend(items(&window.js(AUDIT)));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
