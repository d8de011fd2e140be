//! Values and calls as Python source.

use serde::Serialize;
use serde_json::{Value, json};

/// Every text reaches the program as a JSON string, which Python reads the same way.
pub(super) fn literal(value: impl Serialize) -> String {
    match json!(value) {
        Value::Null => "None".into(),
        Value::Bool(true) => "True".into(),
        Value::Bool(false) => "False".into(),
        Value::Array(items) => format!("[{}]", joined(items.iter().map(literal))),
        Value::Object(fields) => {
            format!("{{{}}}", joined(fields.iter().map(|(k, v)| format!("{}: {}", json!(k), literal(v)))))
        }
        scalar => scalar.to_string(),
    }
}

pub(super) fn joined(parts: impl Iterator<Item = String>) -> String {
    parts.collect::<Vec<_>>().join(", ")
}

/// A call with one keyword a line, without those that say nothing.
pub(super) fn call(function: &str, arguments: &[(&str, String)]) -> String {
    let given = arguments.iter().filter(|(_, value)| !["None", "[]", "ModelSettings()"].contains(&value.as_str()));
    format!(
        "{function}(\n{})",
        given.map(|(name, value)| format!("    {name}={},\n", value.replace('\n', "\n    "))).collect::<String>()
    )
}

pub(super) fn json_output(schema: &Value) -> String {
    let offered = baton_engine::schema::offer(schema);
    format!("JsonOutput({}, strict={})", literal(offered.schema), literal(offered.strict))
}
