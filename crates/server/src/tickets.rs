//! `POST /api/tickets` and `GET /api/tickets/ID`, for shops and helpdesks.

use axum::Json;
use axum::body::Body;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::IntoResponse;
use baton_app::api::read_input;
use baton_app::ticket_line::TicketLine;
use baton_app::tickets::submit;
use schemars::JsonSchema;
use serde::Serialize;

use crate::caller::{AnyCaller, json_of};
use crate::failure::Answer;
use crate::routes::last_part;

const MOST_BYTES: u64 = 1 << 20;

#[derive(Serialize, JsonSchema)]
pub struct Accepted {
    id: String,
}

pub async fn submit(AnyCaller(caller): AnyCaller, headers: HeaderMap, body: Body) -> Answer {
    let ticket = read_input("ticket", json_of(&headers, body, MOST_BYTES).await?)?;
    let id = submit::submit(&caller.session, ticket).await?;
    Ok((StatusCode::ACCEPTED, Json(Accepted { id })).into_response())
}

pub async fn get(AnyCaller(caller): AnyCaller, uri: Uri) -> Answer {
    let ticket = caller.session.store.ticket_or_holder(last_part(&uri).to_owned()).await?;
    Ok(Json(TicketLine::from(&ticket)).into_response())
}
