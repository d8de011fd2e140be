//! Which models answered in a run.

use std::collections::BTreeSet;

use baton_engine::event::{Entry, Event};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS, JsonSchema)]
pub struct Answering {
    pub provider: String,
    pub model: String,
}

impl Answering {
    pub(crate) fn in_journal(entries: &[Entry]) -> BTreeSet<Self> {
        let answering = entries.iter().filter_map(|entry| match &entry.event {
            Event::ModelReplied { reply, .. } => {
                Some(Self { provider: reply.provider.clone(), model: reply.model.clone() })
            }
            _ => None,
        });
        answering.collect()
    }
}
