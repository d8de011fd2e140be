//! What a reply shows that the server did without a word: it ignored the schema, hid the tools or cut the prompt.

use baton_engine::model::{Item, Reply, Request};
use baton_engine::schema;

use super::seal::{Seal, SealKind};
use super::{Adjustment, Dialect};

/// No model's context is smaller, so a lower count is a server that does not really count.
const SMALLEST_CONTEXT: u64 = 500;

/// Marks a reply that is not to be taken as it stands, and gives the adjustment that the next request needs.
/// `hides_tools` is for a server whose schema is known to keep a model from calling any.
pub(super) fn review(reply: &mut Reply, request: &Request, dialect: &Dialect, hides_tools: bool) -> Option<Adjustment> {
    reply.prompt_cut = is_prompt_cut(request, reply.usage.input_tokens);
    reply.choice_relaxed = dialect.relaxes_choice(request);
    let is_answer = !reply.truncated && !reply.unfinished && reply.refusal.is_none() && reply.calls().next().is_none();
    let output = request.output.as_ref().filter(|_| is_answer)?;
    let enforced = dialect.enforced_schema(request).is_some();
    let could_call = !request.tools.is_empty() && request.settings.tool_choice.as_deref() != Some("none");
    let call_was_due = request.settings.forces_call() && !reply.choice_relaxed;
    let schema_was_beside_tools = enforced && could_call && !dialect.has(Adjustment::SchemaLast);
    if schema_was_beside_tools && (hides_tools || call_was_due) {
        set_aside(reply, SealKind::WithoutTools, dialect);
        return Some(Adjustment::SchemaLast);
    }
    if reply.choice_relaxed || schema::find_output(&reply.text(), &output.schema).is_ok() {
        return None;
    }
    if dialect.puts_schema_last(request) && !dialect.is_schema_turn(request) {
        set_aside(reply, SealKind::BeforeSchema, dialect);
        return None;
    }
    // A server that enforced a strict schema could not have given this answer.
    (!dialect.has(Adjustment::JsonMode)).then_some(Adjustment::SchemaInPrompt)
}

/// The text stays in the trace, and the model is asked again.
fn set_aside(reply: &mut Reply, kind: SealKind, dialect: &Dialect) {
    reply.items = vec![Seal { kind, ..Seal::default() }.into_item(reply.text(), &dialect.origin)];
    reply.unfinished = true;
}

/// Whether the server reports fewer tokens than any tokeniser would make of the request, or exactly a context's worth
/// where a usual one would make more.
fn is_prompt_cut(request: &Request, reported: u64) -> bool {
    if reported < SMALLEST_CONTEXT {
        return false;
    }
    let texts = request.items.iter().filter_map(|item| match item {
        Item::User { text } | Item::Assistant { text } | Item::Result { output: text, .. } => Some(text),
        Item::Photo(_) | Item::Call(_) | Item::Reasoning { .. } => None,
    });
    let fewest: f64 = texts.chain([&request.instructions]).map(|text| fewest_tokens(text)).sum();
    let fills_context = reported >= 2_040 && (reported - 8..=reported + 8).any(u64::is_power_of_two);
    let allowance = if fills_context { 1.25 } else { 1.0 };
    fewest * allowance > reported as f64
}

/// A token holds a word or up to about ten of its letters, and at best a little over two Chinese characters.
fn fewest_tokens(text: &str) -> f64 {
    let is_ideographic = |c: char| c >= '\u{2E80}' && c.is_alphabetic();
    let words = text.split(|c: char| !c.is_alphanumeric() || is_ideographic(c));
    let of_words: usize = words.map(|word| word.chars().count().div_ceil(10)).sum();
    let ideographs = text.chars().filter(|&c| is_ideographic(c)).count();
    of_words as f64 * 0.9 + ideographs as f64 * 0.45
}
