//! A photo as a part of its user's message, or a line in its place.

use baton_engine::model::{Photo, Request};
use serde_json::{Value, json};

use super::{Adjustment, Api, Dialect};

const UNSEEN: &str = "[A photo is attached here, which you cannot see.]";
/// What a trace shows for the bytes.
const ELIDED: &str = "data:image/jpeg;base64,…";

impl Dialect {
    pub fn sends(&self, photo: &Photo) -> bool {
        !self.has(Adjustment::NoPhotos) && !self.unsent_photos.contains(&photo.id)
    }

    pub(super) fn sends_photos(&self, request: &Request) -> bool {
        request.photos().any(|photo| self.sends(photo))
    }
}

/// A server that takes no photos may take no list of parts either, so plain text stays plain.
pub(super) fn add(messages: &mut [Value], photo: &Photo, dialect: &Dialect) {
    let Some(content) = messages.last_mut().map(|message| &mut message["content"]) else { return };
    let text_part = |text: &str| match dialect.api {
        Api::Chat => json!({"type": "text", "text": text}),
        Api::Responses => json!({"type": "input_text", "text": text}),
    };
    let url = photo.url.as_deref().unwrap_or(ELIDED);
    let part = match (dialect.sends(photo), dialect.api) {
        (true, Api::Chat) => json!({"type": "image_url", "image_url": {"url": url}}),
        (true, Api::Responses) => json!({"type": "input_image", "image_url": url, "detail": "auto"}),
        (false, _) => text_part(UNSEEN),
    };
    match content {
        Value::Array(parts) => parts.push(part),
        Value::String(text) if dialect.sends(photo) => *content = json!([text_part(text), part]),
        Value::String(text) => *text += &format!("\n{UNSEEN}"),
        _ => {}
    }
}
