//! `GET /api/openapi.json`, made from the table of calls.

use std::sync::LazyLock;

use axum::http::header;
use axum::response::IntoResponse;
use baton_app::Error;
use baton_app::api::remote::{self, CommandOutput, FILE_INPUTS, FileUse, RemoteCommand};
use baton_app::api::{self, CALLS, CallVisitor};
use baton_app::ticket_line::TicketLine;
use baton_app::tickets::submit::Submission;
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, SchemaGenerator};
use serde_json::{Map, Value, json};

use crate::door::{LoggedIn, Login};
use crate::files::Uploaded;
use crate::tickets::Accepted;

const SCHEMAS: &str = "/components/schemas";
/// What is optional differs between a type as it is read and as it is written, so each has a name of its own.
const INPUT_PREFIX: &str = "Input.";

pub async fn document() -> impl IntoResponse {
    static DOCUMENT: LazyLock<String> = LazyLock::new(write);
    ([(header::CONTENT_TYPE, "application/json")], DOCUMENT.as_str())
}

struct Paths {
    inputs: SchemaGenerator,
    outputs: SchemaGenerator,
    all: Map<String, Value>,
}

impl Paths {
    fn new() -> Self {
        let at = |path: String| {
            SchemaSettings::draft2020_12().with(|settings| settings.definitions_path = path.clone().into())
        };
        Self {
            inputs: at(format!("{SCHEMAS}/{INPUT_PREFIX}")).for_deserialize().into_generator(),
            outputs: at(SCHEMAS.into()).for_serialize().into_generator(),
            all: Map::new(),
        }
    }

    fn takes<Input: JsonSchema>(&mut self) -> Value {
        json!({"content": {"application/json": {"schema": self.inputs.subschema_for::<Input>()}}})
    }

    fn gives<Output: JsonSchema>(&mut self) -> Value {
        json!({"application/json": {"schema": self.outputs.subschema_for::<Output>()}})
    }

    /// Returns the operation, for what else it has.
    fn add(
        &mut self,
        method: &str,
        path: &str,
        id: &str,
        summary: &str,
        (status, content): (&str, Value),
    ) -> &mut Value {
        let responses = json!({
            status: {"description": "Done", "content": content},
            "default": {"description": "Refused or failed", "content": self.gives::<Error>()},
        });
        let operation = json!({"operationId": id, "summary": summary, "responses": responses});
        &mut self.all.entry(path).or_insert(json!({method: operation}))[method]
    }

    fn add_routes(&mut self) {
        let parameter = |name, place, required| json!({"name": name, "in": place, "required": required, "schema": {"type": "string"}});
        let by_id = json!([parameter("id", "path", true)]);
        let bytes = json!({"application/octet-stream": {}});

        self.add("get", "/healthz", "health", "Whether the database answers", ("200", json!({"text/plain": {}})))["security"] =
            json!([]);

        let (input, output) = (self.takes::<Login>(), self.gives::<LoggedIn>());
        let login = self.add("post", "/api/login", "login", "Open a session", ("200", output));
        (login["requestBody"], login["security"]) = (input, json!([]));

        let (input, output) = (self.takes::<Submission>(), self.gives::<Accepted>());
        self.add("post", "/api/tickets", "submit_ticket", "Hand in a ticket", ("202", output))["requestBody"] = input;

        let output = self.gives::<TicketLine>();
        self.add("get", "/api/tickets/{id}", "get_ticket", "Read a ticket", ("200", output))["parameters"] =
            by_id.clone();

        let output = self.gives::<Uploaded>();
        let upload =
            self.add("post", "/api/files", "upload", "Upload a file, for a call that reads one", ("200", output));
        upload["requestBody"] = json!({"content": bytes});
        upload["parameters"] = json!([parameter("name", "query", true), parameter("into", "query", false)]);

        self.add("get", "/api/files/{id}", "download", "Fetch what a call wrote, once", ("200", bytes))["parameters"] =
            by_id;

        let lines = json!({"application/x-ndjson": {"schema": self.outputs.subschema_for::<CommandOutput>()}});
        let input = self.takes::<RemoteCommand>();
        self.add("post", "/api/command", "command", "Run a line of the command line", ("200", lines))["requestBody"] =
            input;
    }
}

impl CallVisitor for Paths {
    fn call<Input: JsonSchema, Output: JsonSchema>(&mut self, name: &'static str) {
        if remote::is_operators(name) {
            return;
        }
        let (input, output) = (self.takes::<Input>(), self.gives::<Output>());
        let operation = self.add("post", &format!("/api/call/{name}"), name, name, ("200", output));
        operation["requestBody"] = input;
        operation["tags"] = json!([name.split('.').next()]);
        match CALLS.iter().find(|(call, _)| *call == name) {
            Some((_, role)) => operation["x-least-role"] = json!(role),
            None => operation["security"] = json!([{}, {"token": []}]),
        }
        if let Some((_, place, file_use)) = FILE_INPUTS.iter().find(|(call, ..)| *call == name) {
            operation["description"] = json!(match file_use {
                FileUse::Read => format!("`{place}` takes a handle from `POST /api/files`."),
                FileUse::Write =>
                    format!("`{place}` is `download:NAME`. The header `Baton-Download` says where the file is."),
                FileUse::Operator => format!("`{place}` is refused."),
            });
        }
    }
}

fn write() -> String {
    let mut paths = Paths::new();
    paths.add_routes();
    api::door::visit_calls(&mut paths);
    api::visit_calls(&mut paths);
    let triaged = json!({"type": "object", "properties": {
        "type": {"const": "ticket.triaged"},
        "timestamp": {"type": "string", "format": "date-time"},
        "data": paths.outputs.subschema_for::<TicketLine>(),
    }});
    let mut schemas = paths.outputs.take_definitions(true);
    let inputs = paths.inputs.take_definitions(true).into_iter();
    schemas.extend(inputs.map(|(name, schema)| (format!("{INPUT_PREFIX}{name}"), schema)));
    let document = json!({
        "openapi": "3.1.0",
        "info": {"title": "Baton", "version": env!("CARGO_PKG_VERSION")},
        "security": [{"token": []}],
        "paths": paths.all,
        "webhooks": {"ticket.triaged": {"post": {
            "summary": "Signed as Standard Webhooks describes",
            "requestBody": {"content": {"application/json": {"schema": triaged}}},
            "responses": {"2XX": {"description": "Anything else is tried again"}},
        }}},
        "components": {"schemas": schemas, "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    });
    document.to_string().replace(&format!("{SCHEMAS}/{INPUT_PREFIX}/"), &format!("{SCHEMAS}/{INPUT_PREFIX}"))
}
