//! Signing in and out. Before that, no answer names a user or a workspace, except to the holder of a link.

use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::{FromRequestParts, State};
use axum::http::request::Parts;
use axum::http::{HeaderName, header};
use axum::response::IntoResponse;
use baton_app::access::links::{self, LinkToken};
use baton_app::accounts::Credentials;
use baton_app::adapters::Secret;
use baton_app::api::door::{Place, SignInState};
use baton_app::api::read_input;
use baton_app::runtime::input::ByName;
use baton_app::store::accounts::SignInOptions;
use baton_app::{Error, ErrorKind, Fault, Result, Session, access};
use cookie::time::Duration;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::caller::{Caller, SESSION_COOKIE, json_of, text_of};
use crate::failure::{Answer, Failure};
use crate::{Server, single_sign_on};

const MOST_BYTES: u64 = 16 << 10;
/// The most that browsers allow. The session itself ends sooner if it is not used.
const COOKIE_LIFE: Duration = Duration::days(400);

pub type SetCookie = [(HeaderName, String); 1];

#[derive(Deserialize, JsonSchema)]
pub struct Login {
    user: String,
    password: Secret,
    workspace: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct LoggedIn {
    token: String,
}

pub async fn login(State(server): State<Arc<Server>>, request: Parts, body: Body) -> Answer {
    server.attempts.allow(server.address_of(&request))?;
    let Login { user, password, workspace } = read_input("login", json_of(&request.headers, body, MOST_BYTES).await?)?;
    let credentials = Credentials { user: Some(user), password: Some(password), workspace };
    let (cookie, token) = enter(&server, &request, Entry::Password(credentials)).await?;
    Ok((cookie, Json(LoggedIn { token: token.expose().to_owned() })).into_response())
}

pub async fn call(server: &Arc<Server>, name: &str, mut request: Parts, body: Body) -> Answer {
    if ["door.enter", "door.accept", "door.link", "door.single_sign_on"].contains(&name) {
        server.attempts.allow(server.address_of(&request))?;
    }
    let input = json_of(&request.headers, body, MOST_BYTES).await?;
    let caller = Caller::from_request_parts(&mut request, server).await;
    let done = Json(Value::Null);
    Ok(match name {
        "door.state" => {
            let entered = match caller {
                Err(Failure(error)) if !error.refused => return Err(error.into()),
                caller => caller.is_ok(),
            };
            let options = SignInOptions { sign_in: true, users: Vec::new() };
            Json(SignInState { options, entered, single_sign_on: server.single_sign_on.is_some() }).into_response()
        }
        "door.place" => Json(Place { server: Some(server.public_url.clone()), on_server: true }).into_response(),
        "door.enter" | "door.accept" => {
            let entry = match name {
                "door.enter" => Entry::Password(read_input(name, input)?),
                _ => Entry::Link(read_input(name, input)?),
            };
            let (cookie, _) = enter(server, &request, entry).await?;
            // The cookie takes the place of this one's, which must not live on unseen.
            if let Ok(earlier) = caller {
                access::close_session(&earlier.session).await.ok();
            }
            (cookie, done).into_response()
        }
        "door.link" => {
            let LinkToken { token } = read_input(name, input)?;
            Json(server.attempts.make(server.address_of(&request), links::read(&server.baton, &token)).await?)
                .into_response()
        }
        "door.single_sign_on" => single_sign_on::begin(server, &request, read_input(name, input)?, caller.ok()).await?,
        "door.switch_workspace" => {
            access::switch_workspace(&caller?.session, read_input::<ByName>(name, input)?.name).await?;
            done.into_response()
        }
        "door.lock" => {
            access::close_session(&caller?.session).await?;
            ([(header::SET_COOKIE, server.cookie(SESSION_COOKIE, "").removal().to_string())], done).into_response()
        }
        _ => return Err(Error::new(ErrorKind::UnknownCall, Fault::UnknownCall { name: name.into() }).into()),
    })
}

enum Entry {
    Password(Credentials),
    Link(links::Acceptance),
}

async fn enter(server: &Arc<Server>, request: &Parts, entry: Entry) -> Result<(SetCookie, Secret)> {
    let address = server.address_of(request);
    let checker = server.clone();
    // A task of its own, so that a guess counts although its sender hangs up.
    let checking = server.work.spawn(async move {
        let check = async {
            match entry {
                Entry::Password(credentials) => access::sign_in(&checker.baton, credentials).await,
                Entry::Link(acceptance) => links::accept(&checker.baton, acceptance).await,
            }
        };
        checker.attempts.make(address, check).await
    });
    open_session(server, request, &checking.await??).await
}

pub async fn open_session(server: &Server, request: &Parts, session: &Session) -> Result<(SetCookie, Secret)> {
    let token =
        access::open_session(session, text_of(&request.headers, header::USER_AGENT).unwrap_or_default()).await?;
    let cookie = server.cookie(SESSION_COOKIE, token.expose()).max_age(COOKIE_LIFE);
    Ok(([(header::SET_COOKIE, cookie.to_string())], token))
}
