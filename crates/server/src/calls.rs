//! `POST /api/call/NAME`.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::{FromRequestParts, State};
use axum::http::request::Parts;
use axum::response::IntoResponse;
use baton_app::api::remote::{self, DOWNLOAD_HEADER, FileUse, MOST_CALL_BYTES};
use baton_app::api::{dispatch_json, require_role_of};
use baton_app::{Error, Fault, Result, Session};
use serde_json::{Value, json};

use crate::caller::{Caller, json_of};
use crate::failure::Answer;
use crate::routes::last_part;
use crate::transfers::{Handle, Placed, without_folders};
use crate::{Server, door};

pub async fn call(State(server): State<Arc<Server>>, mut request: Parts, body: Body) -> Answer {
    let name = last_part(&request.uri).to_owned();
    if name.starts_with("door.") {
        return door::call(&server, &name, request, body).await;
    }
    let Caller { session, .. } = Caller::from_request_parts(&mut request, &server).await?;
    require_role_of(&session, &name)?;
    if remote::is_operators(&name) {
        return Err(remote::operator_only().into());
    }
    let input = remote::normalised(&name, json_of(&request.headers, body, MOST_CALL_BYTES).await?)?;
    // A call that has begun is finished, also when its connection breaks.
    let work = server.work.clone();
    work.spawn(async move { carry_out(&server, &session, &name, input).await }).await?
}

async fn carry_out(server: &Server, session: &Session, name: &str, mut input: Value) -> Answer {
    let files = place_files(server, session, name, &mut input).await?;
    let is_forgetting = name == "upkeep.forget" && input["rehearse"] != true;
    let _turn = match name {
        "members.set_password" => server.attempts.checking.acquire().await.ok(),
        _ => None,
    };
    let output = dispatch_json(session, name, input).await.map_err(|error| {
        tracing::info!(call = name, kind = error.kind, "call failed");
        without_paths(error, &files)
    })?;
    if is_forgetting {
        server.transfers.clear_local(|workspace_id| workspace_id == session.scope().workspace_id);
    }
    if files.is_empty() {
        return Ok(Json(output).into_response());
    }
    let mut output = json!(output);
    change_texts(&mut output, &files);
    let mut download = None;
    for placed in &files {
        download = download.or(server.transfers.offer(session, placed).await?.map(|route| [(DOWNLOAD_HEADER, route)]));
    }
    Ok((download, Json(output)).into_response())
}

/// Puts a path of the server's choosing in the place of each handle.
async fn place_files(server: &Server, session: &Session, name: &str, input: &mut Value) -> Result<Vec<Placed>> {
    let slots = remote::files_in(name, input);
    let handle_in = |(slot, file_use): &(&mut Value, FileUse)| {
        Handle::parse(slot.as_str().ok_or_else(|| Error::bad_input(Fault::PathOnServer))?, *file_use)
    };
    let handles = slots.iter().map(handle_in).collect::<Result<_>>()?;
    let files = server.transfers.place(session, handles).await?;
    slots.into_iter().zip(&files).for_each(|((slot, _), placed)| *slot = json!(placed.path));
    Ok(files)
}

fn without_paths(mut error: Error, files: &[Placed]) -> Error {
    if files.is_empty() {
        return error;
    }
    error.fields.values_mut().for_each(|value| change_texts(value, files));
    let fault = error.fault.map_texts(|text| without_folders(text, files));
    error.saying(fault)
}

fn change_texts(value: &mut Value, files: &[Placed]) {
    baton_app::engine::fault::change_texts(value, &|text| without_folders(text, files));
}
