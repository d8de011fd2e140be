//! Flattens a JSON record. Numbers keep the digits they were written with.

use serde_json::value::RawValue;

use super::Purpose;
use super::envelope::{Object, Record};
use crate::{FileProblem, jira, limits};

/// In a case, these columns take JSON as their value.
const JSON_CHECKS: [&str; 3] = ["equals", "schema", "history"];
/// In a case, a list under one of these is that many checks.
const REPEATED_CHECKS: [&str; 6] = ["contains", "not_contains", "pattern", "tool_called", "tool_not_called", "judge"];

pub(super) struct Field {
    /// Such as `requester.name`.
    pub path: String,
    pub text: String,
    /// The text was made from Jira's document tree.
    pub is_rendered: bool,
}

pub(super) fn flatten(record: Record, purpose: Purpose) -> Result<Vec<Field>, FileProblem> {
    let mut flat = Flat { purpose, fields: Vec::new() };
    match record.value.get().as_bytes().first() {
        Some(b'{') => flat.add(String::new(), record.value, 0)?,
        Some(b'"') => flat.add("text".to_owned(), record.value, 0)?,
        _ => return Err(FileProblem::NotAnObject),
    }
    if record.is_withheld && purpose == Purpose::Messages {
        flat.push("envelope.internal".to_owned(), "true".to_owned())?;
    }
    Ok(flat.fields)
}

struct Flat {
    purpose: Purpose,
    fields: Vec<Field>,
}

impl Flat {
    fn add(&mut self, path: String, value: &RawValue, depth: usize) -> Result<(), FileProblem> {
        if depth > limits::NESTING {
            return Err(FileProblem::too_deep());
        }
        let json = value.get();
        let is_check = |checks: &[&str]| self.purpose == Purpose::Cases && checks.contains(&path.trim());
        let text = match json.as_bytes().first() {
            Some(b'{' | b'[') if is_check(&JSON_CHECKS) => json.to_owned(),
            Some(b'{') => return self.add_object(path, json, depth),
            Some(b'"') => serde_json::from_str(json).map_err(FileProblem::damaged)?,
            Some(b'[') => match serde_json::from_str::<Vec<String>>(json) {
                Ok(texts) if is_check(&REPEATED_CHECKS) => {
                    for (copy, text) in (1..).zip(texts) {
                        self.push(format!("{path}#{copy}"), text)?;
                    }
                    return Ok(());
                }
                Ok(texts) => texts.join(", "),
                // A list of anything but texts, such as a ticket's comments, stays JSON.
                Err(_) => json.to_owned(),
            },
            Some(b'n') => String::new(),
            _ => json.to_owned(),
        };
        self.push(path, text)
    }

    fn add_object(&mut self, path: String, json: &str, depth: usize) -> Result<(), FileProblem> {
        let may_be_document = depth > 0 && self.purpose == Purpose::Messages;
        if may_be_document && let Some(text) = jira::json_text(json) {
            return self.push_field(Field { path, text, is_rendered: true });
        }
        for (key, inner) in serde_json::from_str::<Object>(json).map_err(FileProblem::damaged)? {
            let inner_path = if depth == 0 { key } else { format!("{path}.{key}") };
            self.add(inner_path, inner, depth + 1)?;
        }
        Ok(())
    }

    fn push(&mut self, path: String, text: String) -> Result<(), FileProblem> {
        self.push_field(Field { path, text, is_rendered: false })
    }

    fn push_field(&mut self, field: Field) -> Result<(), FileProblem> {
        if field.text.len() > limits::TEXT_BYTES {
            return Err(FileProblem::text_too_long());
        }
        self.fields.push(field);
        Ok(())
    }
}
