//! An error as a status and a body.

use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use baton_app::{Error, ErrorKind, Fault};

pub type Answer<T = Response> = Result<T, Failure>;

pub struct Failure(pub Error);

impl<Cause: Into<Error>> From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self(cause.into())
    }
}

/// Any other kind is 400: also the failure of a provider or a mailbox, which its settings have to mend.
const STATUSES: [(StatusCode, &[ErrorKind]); 8] = {
    use ErrorKind::*;
    [
        (StatusCode::UNAUTHORIZED, &[SignedOut, WrongPassword]),
        (StatusCode::FORBIDDEN, &[Forbidden, ToolRoles]),
        (StatusCode::NOT_FOUND, &[NotFound, UnknownCall, LinkUsed]),
        (StatusCode::CONFLICT, &[Stale, Taken, Busy, AlreadySent, AlreadyDecided, RepeatedReply]),
        (StatusCode::PAYLOAD_TOO_LARGE, &[TooLarge]),
        (StatusCode::TOO_MANY_REQUESTS, &[Wait, TooMany]),
        (StatusCode::SERVICE_UNAVAILABLE, &[DatabaseUnavailable]),
        (StatusCode::INTERNAL_SERVER_ERROR, &[Internal, Database, Damaged, Disk, DiskFull, ReadOnly, ModelDamaged]),
    ]
};

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let Self(mut error) = self;
        if error.is(ErrorKind::DatabaseUnavailable) {
            // Its address is for the operator, who finds it in the log.
            error = error.saying(Fault::DatabaseLost);
        }
        let listed = STATUSES.iter().find(|(_, kinds)| error.is_among(kinds));
        let status = listed.map_or(StatusCode::BAD_REQUEST, |(status, _)| *status);
        // A lost database is logged once, where it is noticed.
        if status == StatusCode::INTERNAL_SERVER_ERROR {
            tracing::error!(%error, "a request failed");
        }
        let wait = error.fields.get("seconds").map(|seconds| [(header::RETRY_AFTER, seconds.to_string())]);
        (status, wait, Json(error)).into_response()
    }
}
