//! How a request is written for one server's model.

use std::collections::BTreeSet;

use baton_engine::model::{Item, OfferedSchema, Request, ToolOffer};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use super::Api;
use super::seal::{Seal, SealKind};

/// Kept with each reply. With the run's events it gives the exact body again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct Dialect {
    pub api: Api,
    pub stream: bool,
    /// Personal data was replaced before the request left.
    pub placeholders: bool,
    pub adjustments: BTreeSet<Adjustment>,
    /// The optional fields of the body that were left out, because the server refused them.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub dropped: BTreeSet<String>,
    /// The photos that stayed behind, by id: the workspace sends none, or they could not be read.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub unsent_photos: BTreeSet<String>,
    /// The server, which gets back only what it sealed itself.
    pub origin: String,
}

/// A departure from the plain request, made because the server would not take it or did not follow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Adjustment {
    /// The schema is sent as usual and also written below the instructions.
    SchemaInPrompt,
    /// JSON mode, with the schema below the instructions.
    JsonMode,
    /// Only the instructions ask for JSON.
    NoJsonMode,
    /// `max_completion_tokens` in place of `max_tokens`, which many compatible servers alone know.
    CompletionTokens,
    NoTemperature,
    NoStreamUsage,
    /// Earlier reasoning is not sent back.
    NoReasoning,
    /// The model answers only in a stream.
    AlwaysStream,
    NeverStream,
    /// The instructions ask for the tool call that `tool_choice` may not force.
    AutoToolChoice,
    /// The model takes tools only with `reasoning_effort: none`.
    NoEffortWithTools,
    /// Beside tools the schema is only written below the instructions. A last turn without them enforces it.
    SchemaLast,
    /// A turn that has no reasoning from this server is sent with an empty one.
    EmptyReasoning,
    /// A call that this server did not sign is sent with Google's stand-in for a signature.
    StandInSignature,
    /// The model reasons with no opening tag, so its text is held back until the closing one.
    UnopenedThought,
    /// The model takes no images, and is told where a photo was.
    NoPhotos,
}

impl Dialect {
    pub(super) fn has(&self, adjustment: Adjustment) -> bool {
        self.adjustments.contains(&adjustment)
    }

    pub(super) fn streams(&self) -> bool {
        (self.stream || self.has(Adjustment::AlwaysStream)) && !self.has(Adjustment::NeverStream)
    }

    pub(super) fn is_dropped(&self, field: &str) -> bool {
        self.dropped.contains(field) || Adjustment::dropping(field).is_some_and(|adjustment| self.has(adjustment))
    }

    pub(super) fn reasoning_effort<'a>(&self, request: &'a Request) -> Option<&'a str> {
        let barred = self.has(Adjustment::NoEffortWithTools) && !request.tools.is_empty();
        if barred { Some("none") } else { request.settings.reasoning_effort.as_deref() }
    }

    pub(super) fn instructions(&self, request: &Request) -> String {
        let mut paragraphs = vec![request.instructions.clone()];
        if self.relaxes_choice(request) {
            paragraphs.push("Call a tool before you answer.".into());
        }
        let unenforced = [Adjustment::SchemaInPrompt, Adjustment::JsonMode, Adjustment::NoJsonMode];
        let spelled_out = unenforced.into_iter().any(|way| self.has(way)) || self.puts_schema_last(request);
        if spelled_out && let Some(output) = &request.output {
            let demand = "Give your final answer as one JSON object that follows this JSON Schema, and nothing else:";
            paragraphs.push(format!("{demand}\n{}", output.schema));
        }
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        paragraphs.join("\n\n")
    }

    /// The output format, in which `with_schema` gives the API's own shape to the name, schema and strictness.
    pub(super) fn format(&self, request: &Request, with_schema: fn(Value) -> Value) -> Option<Value> {
        let output = self.enforced_schema(request)?;
        Some(if self.has(Adjustment::JsonMode) {
            json!({"type": "json_object"})
        } else {
            with_schema(json!({"name": "final_output", "strict": output.strict, "schema": output.schema}))
        })
    }

    pub(super) fn enforced_schema<'a>(&self, request: &'a Request) -> Option<&'a OfferedSchema> {
        let waits = self.puts_schema_last(request) && !self.is_schema_turn(request);
        request.output.as_ref().filter(|_| !self.has(Adjustment::NoJsonMode) && !waits)
    }

    pub(super) fn puts_schema_last(&self, request: &Request) -> bool {
        self.has(Adjustment::SchemaLast) && request.output.is_some() && !request.tools.is_empty()
    }

    /// Whether the model is done with its tools, and is now asked for the answer in its schema.
    pub(super) fn is_schema_turn(&self, request: &Request) -> bool {
        let last = request.items.last().and_then(Seal::of);
        self.puts_schema_last(request) && last.is_some_and(|seal| seal.kind == SealKind::BeforeSchema)
    }

    /// Whether the agent must call a tool, and the server cannot be counted on to see to it.
    pub(super) fn relaxes_choice(&self, request: &Request) -> bool {
        let unenforced =
            self.has(Adjustment::AutoToolChoice) || self.is_dropped("tool_choice") || self.puts_schema_last(request);
        unenforced && request.settings.forces_call()
    }

    /// `tool_choice` is one of three words, or a tool's name in the shape that `named` gives it.
    pub(super) fn tool_choice(&self, request: &Request, named: fn(&str) -> Value) -> Option<Value> {
        if !self.offers_tools(request) {
            return None;
        }
        if request.settings.forces_call() && self.has(Adjustment::AutoToolChoice) {
            return Some("auto".into());
        }
        request.settings.forced_tool().map(named).or_else(|| request.settings.tool_choice.clone().map(Value::from))
    }

    pub(super) fn parallel_tool_calls(&self, request: &Request) -> Option<bool> {
        if self.offers_tools(request) { request.settings.parallel_tool_calls } else { None }
    }

    fn offers_tools(&self, request: &Request) -> bool {
        self.tools(request).next().is_some()
    }

    /// A choice that the server does not enforce is kept by offering nothing else.
    fn tools<'a>(&self, request: &'a Request) -> impl Iterator<Item = &'a ToolOffer> + use<'a> {
        let barred = request.settings.tool_choice.as_deref() == Some("none") && self.is_dropped("tool_choice");
        let offered = !barred && !self.is_schema_turn(request);
        let only = request.settings.forced_tool().filter(|_| self.relaxes_choice(request));
        request.tools.iter().filter(move |tool| offered && only.is_none_or(|name| name == tool.name))
    }

    /// Each tool's name, description, parameters and strictness.
    pub(super) fn functions(&self, request: &Request) -> impl Iterator<Item = Value> {
        self.tools(request).map(|tool| {
            let OfferedSchema { schema, strict } = &tool.parameters;
            json!({"name": tool.name, "description": tool.description, "parameters": schema, "strict": strict})
        })
    }

    /// The items to send, each reasoning item with its seal.
    pub(super) fn replayed<'a>(&self, request: &'a Request) -> impl Iterator<Item = (&'a Item, Seal)> {
        request.items.iter().enumerate().filter_map(move |(at, item)| match Seal::of(item) {
            Some(seal) => self.sends_back(&seal, &request.items[at..]).then_some((item, seal)),
            None => Some((item, Seal::default())),
        })
    }

    fn sends_back(&self, seal: &Seal, from_it_on: &[Item]) -> bool {
        let foreign = seal.origin.as_ref().is_some_and(|origin| *origin != self.origin);
        if foreign || self.has(Adjustment::NoReasoning) {
            return false;
        }
        let mut followers = from_it_on.iter().filter(|item| !matches!(item, Item::Reasoning { .. })).peekable();
        let led_to_text = matches!(followers.peek(), Some(Item::Assistant { .. }));
        let led_to_call = matches!(followers.find(|item| !matches!(item, Item::Assistant { .. })), Some(Item::Call(_)));
        match seal.kind {
            SealKind::Reasoning => led_to_call || (led_to_text && seal.is_providers_own()),
            SealKind::Commentary => self.api == Api::Responses,
            SealKind::WithoutTools | SealKind::BeforeSchema => false,
        }
    }
}

impl Adjustment {
    /// Two fields have an adjustment of their own, by which stored traces and their readers know them.
    pub(super) fn dropping(field: &str) -> Option<Self> {
        match field {
            "temperature" => Some(Self::NoTemperature),
            "stream_options" => Some(Self::NoStreamUsage),
            _ => None,
        }
    }
}

pub(super) fn arguments_or_none(arguments: &str) -> &str {
    if arguments.trim().is_empty() { "{}" } else { arguments }
}
