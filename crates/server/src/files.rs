//! `POST /api/files` and `GET /api/files/ID`.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::State;
use axum::http::request::Parts;
use axum::http::{Uri, header};
use axum::response::IntoResponse;
use baton_app::Error;
use baton_app::api::remote::{MOST_UPLOAD_BYTES, UPLOAD};
use futures::StreamExt;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio_util::io::ReaderStream;

use crate::Server;
use crate::caller::{Caller, pieces_of, query_of};
use crate::failure::Answer;
use crate::routes::last_part;
use crate::transfers::relative;

#[derive(Deserialize)]
struct NewFile {
    name: String,
    into: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Uploaded {
    /// For `into`, to add more files to the same folder.
    id: String,
    /// Stands for the file, or for the first folder in its name, wherever a call takes a path.
    handle: String,
}

pub async fn upload(State(server): State<Arc<Server>>, caller: Caller, request: Parts, body: Body) -> Answer {
    let session = &caller.session;
    let NewFile { name, into } = query_of(&request)?;
    let name = relative(&name)?;
    let pieces = pieces_of(&request.headers, body, MOST_UPLOAD_BYTES)?;
    let id = server.transfers.upload(session, into, name, pieces).await?;
    let top = name.iter().next().unwrap_or_default();
    Ok(Json(Uploaded { handle: format!("{UPLOAD}{id}/{}", top.display()), id }).into_response())
}

/// Whatever it holds, a browser saves it and never shows it.
pub async fn download(State(server): State<Arc<Server>>, caller: Caller, uri: Uri) -> Answer {
    let (name, folder) = server.transfers.take_download(&caller.session, last_part(&uri)).await?;
    let unreadable = |error| Error::io(&name, &error);
    let file = tokio::fs::File::open(folder.path().join(&name)).await.map_err(unreadable)?;
    let name = name.to_string_lossy();
    let headers = [
        (header::CONTENT_TYPE, "application/octet-stream".to_owned()),
        (header::CONTENT_LENGTH, file.metadata().await.map_err(unreadable)?.len().to_string()),
        (
            header::CONTENT_DISPOSITION,
            format!("attachment; filename*=UTF-8''{}", utf8_percent_encode(&name, NON_ALPHANUMERIC)),
        ),
    ];
    let pieces = ReaderStream::new(file).inspect(move |_| {
        let _kept_until_the_end = &folder;
    });
    Ok((headers, Body::from_stream(pieces)).into_response())
}
