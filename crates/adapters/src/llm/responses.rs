//! The Responses API, without state on the server: every request carries the whole history.

use baton_engine::fault::Fault;
use baton_engine::model::{Call, Item, Request};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::dialect::{Adjustment, Dialect, arguments_or_none};
use super::draft::{COMMENTARY, CallDraft, Draft, PhasedText, Tokens, argument_text};
use super::seal::{Fields, SealKind};

pub(super) fn body(request: &Request, model: &str, dialect: &Dialect) -> Value {
    let may_replay = !request.tools.is_empty() && !dialect.has(Adjustment::NoReasoning);
    let format = dialect.format(request, |schema| typed("json_schema", schema));
    json!({
        "model": model,
        "instructions": Some(dialect.instructions(request)).filter(|text| !text.is_empty()),
        "input": input(request, dialect),
        "tools": Vec::from_iter(dialect.functions(request).map(|function| typed("function", function))),
        "tool_choice": dialect.tool_choice(request, |name| json!({"type": "function", "name": name})),
        "parallel_tool_calls": dialect.parallel_tool_calls(request),
        "text": format.map(|format| json!({"format": format})),
        "max_output_tokens": request.settings.max_tokens,
        "reasoning": dialect.reasoning_effort(request).map(|effort| json!({"effort": effort})),
        "temperature": request.settings.temperature,
        "top_p": request.settings.top_p,
        "seed": request.settings.seed,
        "store": false,
        "include": may_replay.then_some(["reasoning.encrypted_content"]),
        "stream": dialect.streams().then_some(true),
    })
}

fn typed(kind: &str, mut fields: Value) -> Value {
    fields["type"] = kind.into();
    fields
}

fn input(request: &Request, dialect: &Dialect) -> Vec<Value> {
    let mut input = Vec::new();
    let mut next_phase = None;
    for (item, seal) in dialect.replayed(request) {
        let phase = std::mem::replace(&mut next_phase, seal.phase);
        let written = match item {
            Item::Photo(photo) => {
                super::photos::add(&mut input, photo, dialect);
                None
            }
            Item::User { text } => Some(json!({"role": "user", "content": text})),
            Item::Assistant { text } => Some(assistant_message(text, phase.as_deref())),
            Item::Reasoning { text, .. } if seal.kind == SealKind::Commentary => {
                Some(assistant_message(text, Some(COMMENTARY)))
            }
            Item::Reasoning { .. } => seal.item,
            Item::Call(Call { id, name, arguments }) => {
                let arguments = arguments_or_none(arguments);
                Some(json!({"type": "function_call", "call_id": id, "name": name, "arguments": arguments}))
            }
            Item::Result { call_id, output } => {
                Some(json!({"type": "function_call_output", "call_id": call_id, "output": output}))
            }
        };
        input.extend(written);
    }
    input
}

fn assistant_message(text: &str, phase: Option<&str>) -> Value {
    let mut message = json!({"role": "assistant", "content": text});
    if let Some(phase) = phase {
        message["phase"] = phase.into();
    }
    message
}

#[derive(Deserialize)]
struct Event {
    #[serde(rename = "type")]
    kind: Option<String>,
    delta: Option<Value>,
    item: Option<Output>,
    response: Option<Response>,
    error: Option<Value>,
}

#[derive(Deserialize)]
struct Response {
    model: Option<String>,
    status: Option<String>,
    output: Option<Vec<Output>>,
    incomplete_details: Option<Value>,
    usage: Option<Tokens>,
    error: Option<Value>,
}

#[derive(Deserialize)]
struct Output {
    #[serde(rename = "type")]
    kind: Option<String>,
    id: Option<String>,
    phase: Option<String>,
    content: Option<Vec<Value>>,
    summary: Option<Vec<Value>>,
    encrypted_content: Option<String>,
    call_id: Option<String>,
    name: Option<String>,
    arguments: Option<Box<RawValue>>,
}

pub(super) fn read_whole(data: &str, draft: &mut Draft) -> serde_json::Result<()> {
    let response: Response = serde_json::from_str(data)?;
    let answered = response.output.is_some();
    conclude(draft, response);
    draft.finished = answered;
    draft.progressed = answered;
    Ok(())
}

pub(super) fn read_event(data: &str, draft: &mut Draft) -> serde_json::Result<()> {
    if data == "[DONE]" {
        draft.closed = true;
        return Ok(());
    }
    let event: Event = serde_json::from_str(data)?;
    let delta = event.delta.as_ref().and_then(Value::as_str).unwrap_or_default();
    draft.note_output(delta);
    match (event.kind.as_deref().unwrap_or_default(), event.item, event.response) {
        ("response.output_text.delta", ..) if !draft.in_commentary => draft.add_text(delta),
        ("response.output_item.added", Some(item), _) => {
            draft.thinking = item.kind.as_deref() == Some("reasoning");
            draft.in_commentary = item.phase.as_deref() == Some(COMMENTARY);
            draft.progressed = true;
        }
        ("response.output_item.done", Some(item), _) => {
            add_output(draft, &item);
            draft.thinking = false;
            draft.in_commentary = false;
            draft.progressed = true;
        }
        ("response.completed" | "response.incomplete" | "response.failed", _, Some(response)) => {
            conclude(draft, response);
            draft.close();
        }
        ("error", ..) if event.error.is_none() => draft.fail(&serde_json::from_str(data)?),
        _ => {
            if let Some(error) = &event.error {
                draft.fail(error);
            }
        }
    }
    Ok(())
}

/// The last event repeats the items, though not from every server, and not always with their encrypted content.
fn conclude(draft: &mut Draft, response: Response) {
    let output = response.output.unwrap_or_default();
    if !output.is_empty() {
        let sealed = std::mem::take(&mut draft.sealed_items);
        draft.calls.clear();
        draft.messages.clear();
        draft.reasoning.clear();
        draft.refusal.clear();
        output.iter().for_each(|item| add_output(draft, item));
        if !sealed.is_empty() {
            draft.sealed_items = sealed;
        }
    }
    draft.settle_messages();
    draft.snapshot = response.model;
    draft.usage = response.usage.unwrap_or_default();
    match (response.error, response.status.as_deref()) {
        (Some(error), _) => draft.fail(&error),
        (None, Some(status @ ("failed" | "cancelled"))) => {
            draft.fail_unexplained(Fault::ResponseStatus { status: status.to_owned() })
        }
        (None, Some("incomplete")) => match response.incomplete_details {
            Some(details) if details["reason"] == "content_filter" => draft.filtered(),
            _ => draft.truncated = true,
        },
        _ => {}
    }
}

fn add_output(draft: &mut Draft, item: &Output) {
    match item.kind.as_deref().unwrap_or_default() {
        "message" => {
            draft.refusal.extend(texts(&item.content, "refusal"));
            draft.messages.push(PhasedText { phase: item.phase.clone(), text: texts(&item.content, "text").collect() });
        }
        "reasoning" => {
            draft.reasoning.extend(texts(&item.content, "text").chain(texts(&item.summary, "text")));
            // Without its encrypted content an item cannot be sent back to a server that stores nothing.
            if let Some(content) = item.encrypted_content.as_ref().filter(|content| !content.is_empty()) {
                let summary = item.summary.as_deref().unwrap_or_default();
                let sealed =
                    json!({"type": "reasoning", "id": item.id, "summary": summary, "encrypted_content": content});
                draft.sealed_items.push(sealed);
            }
        }
        "function_call" => {
            let id = item.call_id.clone().unwrap_or_default();
            let name = item.name.clone().unwrap_or_default();
            let call = Call { id, name, arguments: argument_text(item.arguments.as_deref()) };
            draft.calls.push(CallDraft { index: None, call, opaque: Fields::new() });
        }
        _ => {}
    }
}

fn texts<'a>(parts: &'a Option<Vec<Value>>, field: &'a str) -> impl Iterator<Item = &'a str> {
    parts.iter().flatten().filter_map(move |part| part[field].as_str())
}
