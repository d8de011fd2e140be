//! Writing to the audit log.

use baton_store::audit::Action;
use serde::Serialize;
use serde_json::{Value, json};

use crate::{Result, Session};

impl Session {
    /// Adds to the audit log. `subject` is the kind of thing acted on; `details` says which, and holds no customer's text.
    pub async fn audit(&self, action: Action, subject: &'static str, mut details: Value) -> Result<()> {
        if let Some(path) = details["path"].as_str() {
            details["path"] = json!(self.shown_path(path.as_ref()));
        }
        Ok(self.store.audit(action, subject, details).await?)
    }
}

/// The details for a change of settings: the parts of `after` that differ from `before`.
pub fn changed_parts<T: Serialize>(before: &T, after: &T) -> Value {
    let before = json!(before);
    let mut after = json!(after);
    if let Some(parts) = after.as_object_mut() {
        parts.retain(|name, value| before[name] != *value);
    }
    after
}
