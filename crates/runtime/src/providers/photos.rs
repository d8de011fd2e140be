//! Puts the photos that a request names into it.

use std::borrow::Cow;
use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use baton_engine::model::{Item, Request};

use crate::Session;

/// The request as it is to be sent, and the ids of the photos that stay behind.
pub(super) async fn loaded<'a>(
    session: &Session,
    request: &'a Request,
    is_allowed: bool,
) -> (Cow<'a, Request>, BTreeSet<String>) {
    let mut request = Cow::Borrowed(request);
    if is_allowed && request.photos().next().is_some() {
        for item in &mut request.to_mut().items {
            if let Item::Photo(photo) = item {
                let jpeg = jpeg_of(session, &photo.id).await;
                photo.url = jpeg.map(|bytes| format!("data:image/jpeg;base64,{}", BASE64_STANDARD.encode(bytes)));
            }
        }
    }
    let unsent = request.photos().filter(|photo| photo.url.is_none()).map(|photo| photo.id.clone()).collect();
    (request, unsent)
}

/// A chat's photo is stored as it is sent, and a ticket's as it came.
async fn jpeg_of(session: &Session, id: &str) -> Option<Vec<u8>> {
    if let Ok(jpeg) = session.store.chat_photo(id.to_owned()).await {
        return Some(jpeg);
    }
    let bytes = session.store.attachment_bytes(id.to_owned()).await.ok()?;
    tokio::task::spawn_blocking(move || baton_formats::photo_for_model(&bytes)).await.ok()?
}
