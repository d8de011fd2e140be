//! The photos that a person adds to a message.

use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
use baton_runtime::input::ById;
use baton_runtime::runs::Runner;
use baton_store::tickets::NewAttachment;

use crate::{Error, ErrorKind, Fault, Result, Session};

const MOST_PHOTOS: usize = 4;
const MOST_BYTES: u64 = 50_000_000;

/// As a model is sent them.
pub(super) async fn read(runner: &Runner, paths: Vec<PathBuf>) -> Result<Vec<NewAttachment>> {
    if !paths.is_empty() && !runner.models.policy().photos {
        return Err(Error::new(ErrorKind::Forbidden, Fault::PhotosNotAllowed));
    }
    if paths.len() > MOST_PHOTOS {
        return Err(Error::bad_input(Fault::TooManyPhotos { most: MOST_PHOTOS }));
    }
    let mut photos = Vec::new();
    for path in paths {
        let unreadable = |error| Error::io(&path, &error);
        let about = tokio::fs::metadata(&path).await.map_err(unreadable)?;
        if !about.is_file() || about.len() > MOST_BYTES {
            return Err(Error::in_file(&path, Fault::NotAPhoto));
        }
        let original = tokio::fs::read(&path).await.map_err(unreadable)?;
        let jpeg = tokio::task::spawn_blocking(move || baton_formats::photo_for_model(&original)).await?;
        let bytes = jpeg.ok_or_else(|| Error::in_file(&path, Fault::NotAPhoto))?;
        photos.push(NewAttachment { name: path.file_name().unwrap_or_default().to_string_lossy().into(), bytes });
    }
    Ok(photos)
}

/// A JPEG, in base64.
pub(crate) async fn photo(session: &Session, ById { id }: ById) -> Result<String> {
    Ok(BASE64_STANDARD.encode(session.store.chat_photo(id).await?))
}
