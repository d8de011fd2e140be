//! axe-core on every screen, with something on it, in both themes and languages.

use serde_json::{Value, json};

use crate::support::{Home, ModelServer, Reply, Window, items, triage_model, wait_until};

const AUDIT: &str = "return axe.run().then(({ violations }) => violations
    .map(({ id, nodes }) => `${location.hash} ${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`))";

const IS_SETTLED: &str = "return window.__TSR_ROUTER__.state.status === 'idle'
    && document.querySelector('main h1') !== null && document.getAnimations().length === 0";

/// What a route shows only when its address asks for it.
const VIEWS: &[&str] = &[
    "/inbox?view=all",
    "/knowledge?tab=replies",
    "/knowledge?tab=gaps",
    "/studio?part=agents/classifier",
    "/studio?part=triage",
    "/studio?view=yaml",
    "/studio?view=versions",
    "/evals?dataset=real",
];

/// On a ticket: the palette, the sheet of keys, the filters and a picker.
const LAYER_KEYS: &[&str] = &["Control+k", "?", "f", "h"];

fn audit(window: &Window) -> Vec<Value> {
    wait_until("the screen to settle", || window.js(IS_SETTLED) == true);
    items(&window.js(AUDIT))
}

#[test]
fn no_screen_has_a_fault() {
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

    let routes = items(&window.js("return Object.keys(window.__TSR_ROUTER__.routesByPath)"));
    let routes = routes.iter().map(|route| route.as_str().unwrap()).filter(|route| !route.contains('$'));
    let paths: Vec<String> = (routes.chain(VIEWS.iter().copied()).map(str::to_owned))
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
            faults.extend(audit(window.go(path)));
        }
        window.go("/inbox?view=all").wait_for_css("main article");
        for keys in LAYER_KEYS {
            window.wait_for_css("[data-focus-start]:focus").press(keys).wait_for_css(".floating:focus-within");
            faults.extend(audit(&window));
            window.press("Escape");
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
