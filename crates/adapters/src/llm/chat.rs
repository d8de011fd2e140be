//! The Chat Completions API. A whole answer is read as a stream of one chunk.

use baton_engine::fault::Fault;
use baton_engine::model::{Call, Item, Request};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::dialect::{Adjustment, Dialect, arguments_or_none};
use super::draft::{CallDraft, Draft, Tokens, argument_text};
use super::seal::{self, DETAILS, Fields, Seal};

const REASONING: &str = "reasoning_content";
/// What Gemini takes in place of a signature, for a call that another model made.
const STAND_IN_SIGNATURE: &str = "skip_thought_signature_validator";
/// Fields of an answer that no request takes.
const ANSWER_ONLY: [&str; 7] = ["role", "name", "index", "annotations", "audio", "function_call", "type"];

pub(super) fn body(request: &Request, model: &str, dialect: &Dialect) -> Value {
    let limit = if dialect.has(Adjustment::CompletionTokens) { "max_completion_tokens" } else { "max_tokens" };
    // `json!` would copy the whole conversation and every schema.
    Value::from_iter([
        ("model", Value::from(model)),
        ("messages", messages(request, dialect).into()),
        ("tools", dialect.functions(request).map(|function| typed("function", function)).collect()),
        ("tool_choice", dialect.tool_choice(request, |name| typed("function", json!({"name": name}))).into()),
        ("parallel_tool_calls", dialect.parallel_tool_calls(request).into()),
        ("response_format", dialect.format(request, |schema| typed("json_schema", schema)).into()),
        (limit, request.settings.max_tokens.into()),
        ("reasoning_effort", dialect.reasoning_effort(request).into()),
        ("temperature", request.settings.temperature.into()),
        ("top_p", request.settings.top_p.into()),
        ("seed", request.settings.seed.into()),
        ("stream", dialect.streams().then_some(true).into()),
        ("stream_options", dialect.streams().then(|| json!({"include_usage": true})).into()),
    ])
}

fn typed(kind: &str, content: Value) -> Value {
    Value::from_iter([("type", kind.into()), (kind, content)])
}

fn messages(request: &Request, dialect: &Dialect) -> Vec<Value> {
    let mut messages = Vec::new();
    let instructions = dialect.instructions(request);
    if !instructions.is_empty() {
        messages.push(json!({"role": "system", "content": instructions}));
    }
    let mut opaque_of_calls = Vec::new().into_iter();
    for (item, mut seal) in dialect.replayed(request) {
        match item {
            Item::User { text } => messages.push(json!({"role": "user", "content": text})),
            Item::Photo(photo) => super::photos::add(&mut messages, photo, dialect),
            Item::Result { call_id, output } => {
                messages.push(json!({"role": "tool", "tool_call_id": call_id, "content": output}));
            }
            Item::Reasoning { text, .. } => {
                opaque_of_calls = std::mem::take(&mut seal.calls).into_iter();
                for (field, value) in reasoning_fields(text, seal) {
                    assistant_turn(&mut messages, &field)[&field] = value;
                }
            }
            Item::Assistant { text } => assistant_turn(&mut messages, "content")["content"] = json!(text),
            Item::Call(Call { id, name, arguments }) => {
                let function = json!({"name": name, "arguments": arguments_or_none(arguments)});
                let mut call = json!({"id": id, "type": "function", "function": function});
                for (field, value) in opaque_of_calls.next().unwrap_or_default() {
                    call[field] = value;
                }
                push(&mut assistant_turn(&mut messages, "")["tool_calls"], call);
            }
        }
    }
    for turn in messages.iter_mut().filter(|message| message["role"] == "assistant") {
        fill_gaps(turn, dialect);
    }
    messages
}

/// What a reasoning item adds to its message. OpenRouter's details hold the text too.
fn reasoning_fields(text: &str, seal: Seal) -> Fields {
    let mut fields = seal.message;
    if !text.is_empty() && !fields.contains_key(DETAILS) {
        fields.insert(seal.text_field.unwrap_or_else(|| REASONING.into()), text.into());
    }
    fields
}

/// Gives a turn that another provider wrote, or that a handoff filtered, what this server demands of its own.
fn fill_gaps(turn: &mut Value, dialect: &Dialect) {
    if dialect.has(Adjustment::EmptyReasoning) && turn[REASONING].is_null() {
        turn[REASONING] = "".into();
    }
    if dialect.has(Adjustment::StandInSignature)
        && let Some(first_call) = turn.pointer_mut("/tool_calls/0")
        && first_call["extra_content"].is_null()
    {
        first_call["extra_content"] = json!({"google": {"thought_signature": STAND_IN_SIGNATURE}});
    }
}

/// The assistant's message under way, or a new one if that has `field` already.
fn assistant_turn<'a>(messages: &'a mut Vec<Value>, field: &str) -> &'a mut Value {
    let can_take_field = messages.last().is_some_and(|last| last["role"] == "assistant" && last[field].is_null());
    if !can_take_field {
        messages.push(json!({"role": "assistant", "content": null}));
    }
    let last = messages.len() - 1;
    &mut messages[last]
}

fn push(list: &mut Value, value: Value) {
    match list {
        Value::Array(values) => values.push(value),
        _ => *list = json!([value]),
    }
}

#[derive(Deserialize)]
struct Chunk {
    model: Option<String>,
    system_fingerprint: Option<String>,
    choices: Option<Vec<Choice>>,
    usage: Option<Tokens>,
    error: Option<Value>,
}

#[derive(Deserialize)]
struct Choice {
    delta: Option<Message>,
    message: Option<Message>,
    finish_reason: Option<String>,
}

#[derive(Deserialize)]
struct Message {
    /// Text, or a list of parts.
    content: Option<Value>,
    refusal: Option<String>,
    reasoning_content: Option<String>,
    reasoning: Option<String>,
    tool_calls: Option<Vec<CallPiece>>,
    #[serde(flatten)]
    opaque: Fields,
}

#[derive(Deserialize)]
struct CallPiece {
    index: Option<u64>,
    id: Option<String>,
    function: Option<Function>,
    #[serde(flatten)]
    opaque: Fields,
}

#[derive(Default, Deserialize)]
struct Function {
    name: Option<String>,
    arguments: Option<Box<RawValue>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Delivery {
    Whole,
    InPieces,
}

pub(super) fn read(data: &str, draft: &mut Draft) -> serde_json::Result<()> {
    if data == "[DONE]" {
        draft.close();
        return Ok(());
    }
    let chunk: Chunk = serde_json::from_str(data)?;
    if let Some(error) = chunk.error {
        draft.fail(&error);
        return Ok(());
    }
    draft.snapshot = chunk.model.filter(|model| !model.is_empty()).or(draft.snapshot.take());
    draft.fingerprint = chunk.system_fingerprint.or(draft.fingerprint.take());
    if let Some(usage) = chunk.usage {
        draft.usage = usage;
    }
    let Some(choice) = chunk.choices.into_iter().flatten().next() else { return Ok(()) };
    let is_whole = choice.delta.is_none() && choice.message.is_some();
    let delivery = if is_whole { Delivery::Whole } else { Delivery::InPieces };
    if let Some(message) = choice.delta.or(choice.message) {
        add_message(draft, message, delivery);
    }
    let reason = choice.finish_reason.unwrap_or_default();
    let ends = is_whole || !reason.is_empty();
    draft.progressed |= ends && !draft.finished;
    draft.finished |= ends;
    match reason.as_str() {
        "length" => draft.truncated = true,
        "content_filter" => draft.filtered(),
        "error" | "insufficient_system_resource" => draft.fail_unexplained(Fault::AnswerEnded { reason }),
        _ => {}
    }
    Ok(())
}

fn add_message(draft: &mut Draft, message: Message, delivery: Delivery) {
    let thoughts = [(REASONING, message.reasoning_content), ("reasoning", message.reasoning)];
    let thought = thoughts.into_iter().find_map(|(field, text)| Some((field, text.filter(|text| !text.is_empty())?)));
    if let Some((field, thought)) = thought {
        draft.note_output(&thought);
        draft.reasoning.push_str(&thought);
        draft.seal.text_field.get_or_insert_with(|| field.to_owned());
    }
    if let Some(refusal) = message.refusal {
        draft.note_output(&refusal);
        draft.refusal.push_str(&refusal);
    }
    draft.progressed |= message.opaque.get(DETAILS).and_then(Value::as_array).is_some_and(|list| !list.is_empty());
    seal::gather(&mut draft.seal.message, to_send_back(message.opaque));
    match message.content {
        Some(Value::String(text)) => draft.add_text(&text),
        Some(Value::Array(parts)) => {
            for text in parts.iter().filter_map(|part| part["text"].as_str()) {
                draft.add_text(text);
            }
        }
        _ => {}
    }
    for piece in message.tool_calls.into_iter().flatten() {
        add_call_piece(draft, piece, delivery);
    }
}

fn to_send_back(mut fields: Fields) -> Fields {
    fields.retain(|name, _| !ANSWER_ONLY.contains(&name.as_str()));
    fields
}

fn add_call_piece(draft: &mut Draft, piece: CallPiece, delivery: Delivery) {
    let function = piece.function.unwrap_or_default();
    let id = piece.id.unwrap_or_default();
    let name = function.name.unwrap_or_default();
    let arguments = argument_text(function.arguments.as_deref());
    draft.note_output(&arguments);
    let continued = match delivery {
        Delivery::Whole => None,
        Delivery::InPieces => continued_call(&draft.calls, piece.index, &id, &name),
    };
    let at = continued.unwrap_or(draft.calls.len());
    if continued.is_none() {
        let call = Call { id: String::new(), name: String::new(), arguments: String::new() };
        draft.calls.push(CallDraft { index: piece.index, call, opaque: Fields::new() });
        draft.progressed = true;
    }
    let CallDraft { call, opaque, .. } = &mut draft.calls[at];
    call.arguments.push_str(&arguments);
    if call.id.is_empty() {
        call.id = id;
    }
    if call.name.is_empty() {
        call.name = name;
    }
    seal::gather(opaque, to_send_back(piece.opaque));
}

/// The position of the call that a piece goes on with. Servers leave out the index or the id, give every call index 0,
/// or repeat the id and name in each piece.
fn continued_call(calls: &[CallDraft], index: Option<u64>, id: &str, name: &str) -> Option<usize> {
    let last_where =
        |fits: &dyn Fn(&Call) -> bool| calls.iter().rposition(|known| known.index == index && fits(&known.call));
    if name.is_empty() {
        return last_where(&|call| !id.is_empty() && call.id == id).or_else(|| last_where(&|_| true));
    }
    let can_tell_apart = index.is_some() || !id.is_empty();
    let is_repeated = |call: &Call| can_tell_apart && call.name == name && (id.is_empty() || call.id == id);
    last_where(&|call| call.name.is_empty() || is_repeated(call))
}
