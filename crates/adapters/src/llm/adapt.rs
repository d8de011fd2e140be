//! Another way to write a request that a server refused or did not follow, and the memory of what worked.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use baton_engine::model::{Item, Request};
use serde_json::Value;

use super::complaint::Complaint;
use super::seal::Fields;
use super::{Adjustment, Api, Dialect};

/// Without these there is no request, or they have adjustments of their own.
const NEVER_DROPPED: [&str; 8] =
    ["model", "messages", "input", "instructions", "tools", "response_format", "text", "stream"];
const EVERYDAY_WORDS: [&str; 4] = ["include", "store", "user", "stop"];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Change {
    Adjust(Adjustment),
    /// A field is left out while it has this value, since another agent's value may be welcome.
    Drop {
        field: String,
        value: Value,
        only_beside_tools: bool,
    },
}

impl Change {
    pub fn apply(&self, dialect: &mut Dialect) {
        match self {
            Self::Adjust(adjustment) => dialect.adjustments.insert(*adjustment),
            Self::Drop { field, .. } => match Adjustment::dropping(field) {
                Some(adjustment) => dialect.adjustments.insert(adjustment),
                None => dialect.dropped.insert(field.clone()),
            },
        };
    }

    /// Whether it makes a difference to this request, so that a trace notes only what was done.
    pub fn bears_on(&self, request: &Request, body: &Fields) -> bool {
        let has_tools = !request.tools.is_empty();
        match self {
            Self::Drop { field, value, only_beside_tools } => {
                body.get(field) == Some(value) && (has_tools || !only_beside_tools)
            }
            Self::Adjust(Adjustment::AutoToolChoice) => request.settings.forces_call(),
            Self::Adjust(Adjustment::NoPhotos) => request.photos().next().is_some(),
            Self::Adjust(Adjustment::NoEffortWithTools) => has_tools,
            Self::Adjust(Adjustment::SchemaLast) => has_tools && request.output.is_some(),
            Self::Adjust(Adjustment::SchemaInPrompt | Adjustment::JsonMode | Adjustment::NoJsonMode) => {
                request.output.is_some()
            }
            Self::Adjust(_) => true,
        }
    }
}

/// The next change that answers the complaint about `body`. Each is made once, so the tries come to an end.
pub(super) fn way_around(complaint: &Complaint, request: &Request, body: &Fields, dialect: &Dialect) -> Option<Change> {
    let first_untried = |ways: &[(Adjustment, bool)]| {
        let mut untried = ways.iter().filter(|&&(way, fits)| fits && !dialect.has(way));
        untried.next().map(|&(way, _)| Change::Adjust(way))
    };
    let is_chat = dialect.api == Api::Chat;
    let names_tools = body.contains_key("tools") && complaint.names_any(&["tool", "tools", "function", "functions"]);
    let names_format = request.output.is_some()
        && complaint.names_any(&["response_format", "json_schema", "json_object", "json mode", "text.format"]);
    let names_constraint = names_format || complaint.names_any(&["mime type", "grammar"]);
    let names_stream = complaint.names_any(&["stream", "streaming", "nonstreaming"]);
    let names_history = !dialect.has(Adjustment::NoReasoning) && names_what_was_sent_back(complaint, request, dialect);
    let has_turns = request.items.iter().any(|item| matches!(item, Item::Assistant { .. } | Item::Call(_)));

    let rewordings = [
        (Adjustment::NoPhotos, dialect.sends_photos(request) && complaint.is_about_images()),
        (Adjustment::CompletionTokens, body.contains_key("max_tokens") && asks_for_completion_tokens(complaint)),
        (Adjustment::AlwaysStream, !dialect.stream && names_stream),
        (Adjustment::AutoToolChoice, request.settings.forces_call() && complaint.names("tool_choice")),
        (Adjustment::StandInSignature, is_chat && has_turns && complaint.names("thought_signature")),
        (Adjustment::EmptyReasoning, is_chat && has_turns && asks_for_reasoning(complaint)),
    ];
    let names_effort_beside_tools = names_tools && complaint.names("reasoning_effort");
    let concessions = [
        (Adjustment::NoEffortWithTools, names_effort_beside_tools),
        (Adjustment::NoReasoning, names_history || complaint.names("encrypted")),
        (Adjustment::SchemaLast, request.output.is_some() && names_tools && names_constraint),
        (Adjustment::JsonMode, names_format),
        (Adjustment::NoJsonMode, names_format),
        (Adjustment::NeverStream, dialect.stream && names_stream),
    ];
    let effort_is_barred =
        names_effort_beside_tools && complaint.names("none") && !dialect.has(Adjustment::NoEffortWithTools);
    let dropped = || {
        if effort_is_barred {
            return None;
        }
        let field = named_field(complaint, body)?;
        Some(Change::Drop { field: field.clone(), value: body[field].clone(), only_beside_tools: names_tools })
    };
    // From what costs the request least to what costs it most.
    first_untried(&rewordings).or_else(dropped).or_else(|| first_untried(&concessions))
}

/// A server that finds the limit too large may give both of its names, and would ignore the other one.
fn asks_for_completion_tokens(complaint: &Complaint) -> bool {
    complaint.names("max_completion_tokens") && !complaint.is_about_content()
}

/// The same field is named by servers that miss it and by those that do not know it.
fn asks_for_reasoning(complaint: &Complaint) -> bool {
    complaint.names("reasoning_content") && complaint.names_any(&["thinking", "missing", "required"])
}

fn names_what_was_sent_back(complaint: &Complaint, request: &Request, dialect: &Dialect) -> bool {
    let mut reasoning = dialect.replayed(request).filter(|(item, _)| matches!(item, Item::Reasoning { .. }));
    reasoning.any(|(_, seal)| {
        complaint.names_any(&["reasoning", "signature", "phase"])
            || seal.field_names().any(|field| complaint.names(field))
    })
}

/// The optional field that the complaint names. Of several, the `param`, or else the last, which matters least.
fn named_field<'a>(complaint: &Complaint, body: &'a Fields) -> Option<&'a String> {
    let is_named = |field: &str, value: &Value| match (field, value) {
        (field, _) if EVERYDAY_WORDS.contains(&field) => complaint.quotes(field),
        // The word alone is as often about the reasoning that was sent back.
        ("reasoning", _) => complaint.quotes(field) || complaint.names("effort"),
        (_, Value::Object(inner)) => {
            complaint.names(field) || inner.keys().any(|key| key.contains('_') && complaint.names(key))
        }
        _ => complaint.names(field),
    };
    let named = optional_fields(body).filter(|(field, value)| is_named(field, value)).map(|(field, _)| field);
    named.max_by_key(|field| complaint.has_param(field))
}

pub(super) fn optional_fields(body: &Fields) -> impl Iterator<Item = (&String, &Value)> {
    body.iter().filter(|(field, _)| !NEVER_DROPPED.contains(&field.as_str()))
}

/// One model of one server, in one API.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct ModelKey {
    pub origin: String,
    pub api: Api,
    pub model: String,
}

/// The changes that each model has needed in this process.
#[derive(Default)]
pub(super) struct Memory(Mutex<HashMap<ModelKey, Vec<Change>>>);

impl Memory {
    pub fn recall(&self, model: &ModelKey) -> Vec<Change> {
        self.all().get(model).cloned().unwrap_or_default()
    }

    pub fn remember(&self, model: ModelKey, changes: Vec<Change>) {
        let mut all = self.all();
        let known = all.entry(model).or_default();
        for change in changes {
            if !known.contains(&change) {
                known.push(change);
            }
        }
    }

    pub fn forget(&self, origin: &str) {
        self.all().retain(|model, _| model.origin != origin);
    }

    fn all(&self) -> MutexGuard<'_, HashMap<ModelKey, Vec<Change>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
