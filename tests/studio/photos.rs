//! Photos reach a model only where the workspace allows it and the model takes them.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::support::{Api, Home, ModelServer, Reply, Request, items, triage_model, wait_for, wait_until};

pub fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let stripes = image::RgbImage::from_fn(width, height, |x, _| image::Rgb([(x / 8) as u8, 90, 200]));
    stripes.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// The width and height of each JPEG in a request.
fn photos_in(request: &Request) -> Vec<(u32, u32)> {
    let body = request.body.to_string();
    let size = |rest: &str| {
        let jpeg = BASE64_STANDARD.decode(rest.split('"').next().unwrap()).unwrap();
        let photo = image::load_from_memory_with_format(&jpeg, image::ImageFormat::Jpeg).unwrap();
        (photo.width(), photo.height())
    };
    body.split("data:image/jpeg;base64,").skip(1).map(size).collect()
}

fn allow(api: &Api, photos: bool) {
    api.call("providers.set_policy", json!({"photos": photos}));
}

fn send(api: &Api, message: Value) -> Value {
    let id = api.call("chats.send", message);
    wait_for("the answer", || {
        let mut last = items(&api.call("chats.get", json!({"id": id}))["exchanges"]).pop()?;
        last["chat"] = id.clone();
        (last["status"] != "running").then_some(last)
    })
}

#[test]
fn a_tickets_photo_goes_to_triage_once_it_is_allowed_and_privacy_lists_it() {
    let server = ModelServer::answering(triage_model);
    let home = Home::new();
    let api = Api::open(&home, Some(&server));
    let mail_in = |number: u32, photo: &[u8]| {
        let part = format!(
            "Content-Type: image/png; name=crack.png\nContent-Transfer-Encoding: base64\n\n{}",
            BASE64_STANDARD.encode(photo)
        );
        let head = format!(
            "From: c{number}@example.com\nMessage-ID: <{number}@example.com>\nSubject: qxz\nContent-Type: multipart/mixed; boundary=b"
        );
        let path =
            home.write(&format!("{number}.eml"), format!("{head}\n\n--b\n\nqxz, see the photo\n--b\n{part}\n--b--\n"));
        let before = server.requests().len();
        api.call("imports.run", json!({"source": {"from": "path", "path": path}, "options": {}}));
        wait_until("triage", || api.get("tickets.counts")["untriaged"] == 0);
        Vec::from_iter(server.requests()[before..].iter().map(photos_in))
    };
    let is_listed = || items(&api.get("upkeep.flows")).iter().any(|flow| flow["data"] == "photos");
    assert_eq!((mail_in(1, &png(40, 30)), is_listed()), (vec![vec![], vec![]], false));
    allow(&api, true);
    // The same words as before, which the cache would have answered.
    assert_eq!((mail_in(2, &png(3_136, 100)), is_listed()), (vec![vec![(1_568, 50)]; 2], true));
    assert_eq!(mail_in(3, b"no picture"), [[], []]);
    assert!(server.requests().last().unwrap().last_user_message().ends_with("which you cannot see.]"));
    assert!(server.requests().iter().all(|request| !request.body.to_string().contains("crack.png")));
}

#[test]
fn a_chats_photo_outlasts_a_retry_and_stays_behind_for_a_model_without_eyes() {
    let server =
        ModelServer::answering(|request| match (request.body["model"].as_str().unwrap(), photos_in(request).len()) {
            ("blind", 1..) => {
                Reply::error(500, "image input is not supported - hint: you may need to provide the mmproj")
            }
            _ => Reply::text("A crack."),
        });
    let home = Home::new();
    let api = Api::open(&home, Some(&server));
    let team = |model: &str| json!({"version": 1, "entry": "a", "agents": {"a": {"model": model}}}).to_string();
    api.publish(&team("seeing"));
    let message = json!({"draft": false, "text": "What is this?", "photos": [home.write("crack.png", png(40, 30))]});
    assert_eq!(api.error_of("chats.send", message.clone())["fault"]["code"], "photos_not_allowed");
    allow(&api, true);
    let wrong = json!({"draft": false, "text": "This?", "photos": [home.write("notes.png", "words")]});
    assert!(api.try_call("chats.send", wrong).unwrap_err().contains("notes.png"));

    let first = send(&api, message);
    let last_sent = || photos_in(server.requests().last().unwrap());
    assert_eq!((last_sent(), &first["photos_unseen"]), (vec![(40, 30)], &json!(false)));
    let trace = api.call("runs.trace", json!({"id": first["run_id"]})).to_string();
    assert!(trace.contains("data:image/jpeg;base64,…") && trace.contains("crack.png"));
    let again = |of: &Value| {
        send(&api, json!({"chat_id": of["chat"], "draft": false, "text": "What is it?", "replaces": of["id"]}))
    };
    let retried = again(&first);
    api.say(&first["chat"], "And its colour?");
    assert_eq!(last_sent(), [(40, 30)]);
    let photo = json!({"id": retried["photos"][0]["id"]});
    assert!(api.call("chats.photo", photo.clone()).as_str().unwrap().starts_with("/9j/"));
    let workspace = api.get("session.get")["workspace"]["name"].as_str().unwrap().to_owned();
    assert!(
        api.try_peek_as(Some("colleague"), &workspace, "chats.photo", photo.clone())
            .unwrap_err()
            .starts_with("not_found")
    );

    allow(&api, false);
    api.say(&first["chat"], "And its size?");
    assert_eq!(last_sent(), []);

    allow(&api, true);
    api.publish(&team("blind"));
    let before = server.requests().len();
    let unseen = again(&again(&retried));
    assert_eq!(json!([unseen["status"], unseen["photos_unseen"]]), json!(["completed", true]));
    // One refusal, which is remembered.
    assert_eq!(server.requests().len() - before, 3);
    api.call("chats.delete", json!({"id": first["chat"]}));
    assert_eq!(api.refusal("chats.photo", photo), "not_found");
}

#[test]
fn the_responses_api_gets_a_photo_in_its_own_form() {
    let server = ModelServer::scripted([]).route("/v1/responses", |request| {
        let text = json!({"type": "output_text", "text": "A crack."});
        Reply::output(request, json!([{"type": "message", "role": "assistant", "content": [text]}]))
    });
    let home = Home::new();
    let api = Api::open(&home, None);
    let provider = json!({"base_url": server.base_url(), "api": "responses", "model": ModelServer::MODEL});
    api.call("providers.save", json!({"provider": provider, "hold": true}));
    allow(&api, true);
    send(&api, json!({"draft": false, "text": "This?", "photos": [home.write("crack.png", png(40, 30))]}));
    let request = &server.requests_to("/v1/responses")[0];
    let parts = &request.body["input"][0]["content"];
    assert_eq!(json!([parts[0], parts[1]["type"]]), json!([{"type": "input_text", "text": "This?"}, "input_image"]));
    assert_eq!(photos_in(request), [(40, 30)]);
}
