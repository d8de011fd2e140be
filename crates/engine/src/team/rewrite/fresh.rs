//! Writes values that the file has no spelling for, indented as the file is.

use serde_json::Value;

use super::outline::{Kind, Node, column};
use super::scalar;

/// Longer collections are easier to read and to compare with one entry a line.
const LONGEST_FLOW: usize = 60;

pub fn inline(value: &Value, in_flow: bool) -> String {
    match value {
        Value::String(text) => scalar::one_line(text, in_flow),
        Value::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(|item| inline(item, true))).join(", ")),
        Value::Object(map) => {
            let pairs = map.iter().map(|(key, value)| flow_entry(Some(key), value));
            format!("{{{}}}", Vec::from_iter(pairs).join(", "))
        }
        _ => value.to_string(),
    }
}

pub fn flow_entry(key: Option<&str>, value: &Value) -> String {
    let key = key.map(|key| scalar::one_line(key, true) + ": ");
    key.unwrap_or_default() + &inline(value, true)
}

pub fn is_short(value: &Value) -> bool {
    let text = inline(value, true);
    text.len() <= LONGEST_FLOW && !text.contains("\\n")
}

/// How far the file indents a mapping and a list under their key.
#[derive(Clone, Copy)]
pub struct Writer {
    mapping_step: usize,
    list_step: usize,
    pub may_use_literals: bool,
}

impl Writer {
    pub fn like(source: &str, root: &Node) -> Self {
        let mapping_step = first_step(source, root, true).unwrap_or(2);
        Self {
            mapping_step,
            list_step: first_step(source, root, false).unwrap_or(mapping_step),
            may_use_literals: true,
        }
    }

    /// Whole lines.
    pub fn entry(&self, key: Option<&str>, value: &Value, indent: usize) -> String {
        let indicator = key.map_or("-".to_owned(), |key| scalar::one_line(key, false) + ":");
        format!("{:indent$}{indicator}{}", "", self.slot(value, indent, key.is_none()))
    }

    /// What follows the `:` or the bare `-` of an entry at `indent`, with the last line's end.
    pub fn slot(&self, value: &Value, indent: usize, is_after_dash: bool) -> String {
        let deeper = |step| indent + if is_after_dash { 2 } else { step };
        let is_flat = |items: &[Value]| !items.iter().any(|item| item.is_object() || item.is_array());
        let lines: String = match value {
            Value::Object(map) if !map.is_empty() => {
                map.iter().map(|(key, value)| self.entry(Some(key), value, deeper(self.mapping_step))).collect()
            }
            Value::Array(items) if !(is_flat(items) && is_short(value)) => {
                items.iter().map(|item| self.entry(None, item, deeper(self.list_step))).collect()
            }
            _ => {
                let text = value.as_str().filter(|text| self.may_use_literals && text.contains('\n'));
                let literal = text.and_then(|text| scalar::literal(text, indent, deeper(self.mapping_step)));
                return format!(" {}\n", literal.unwrap_or_else(|| inline(value, false)));
            }
        };
        if is_after_dash { format!(" {}", lines.trim_start_matches(' ')) } else { format!("\n{lines}") }
    }
}

fn first_step(source: &str, parent: &Node, of_mapping: bool) -> Option<usize> {
    parent.entries().iter().find_map(|entry| match entry.node.kind {
        Kind::Block(_) if entry.key.is_some() && entry.node.value.is_object() == of_mapping => {
            column(source, entry.node.span.start).checked_sub(column(source, entry.start))
        }
        _ => first_step(source, &entry.node, of_mapping),
    })
}
