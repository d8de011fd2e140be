//! How a team's lead sets up its desk, apart from the agents: rules, reply targets, signatures, views and order lookup.

pub mod letterheads;
pub mod lookup;
pub mod rules;
pub mod targets;
pub mod views;

use baton_store::Error::Stale;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Result, Session};

/// A change to a setting, or to one entry of a list. It is stale if `before` is no longer there.
#[derive(Deserialize, TS, JsonSchema)]
pub struct Replacement<T> {
    /// As it was seen. Absent to add one.
    pub before: Option<T>,
    /// Absent to remove it.
    pub after: Option<T>,
}

impl<T: PartialEq> Replacement<T> {
    /// Leaves all the other entries as they are by then. `what` names an entry, for the error.
    pub(crate) fn make_in(self, list: &mut Vec<T>, what: &'static str) -> baton_store::Result<()> {
        let place = match &self.before {
            Some(seen) => list.iter().position(|entry| entry == seen).ok_or(Stale(what))?,
            None => list.len(),
        };
        if self.before.is_some() {
            list.remove(place);
        }
        if let Some(entry) = self.after.filter(|entry| !list.contains(entry)) {
            list.insert(place, entry);
        }
        Ok(())
    }

    /// For a setting that is one value, of which the absent one is the default.
    async fn save(self, session: &Session, topics: &'static [&'static str], key: &'static str) -> Result<()>
    where
        T: Default + Serialize + DeserializeOwned + Send + 'static,
    {
        let (before, after) = (self.before.unwrap_or_default(), self.after.unwrap_or_default());
        let change = move |stored: &mut T| {
            if *stored != before && *stored != after {
                return Err(Stale("setting"));
            }
            *stored = after;
            Ok(())
        };
        Ok(session.store.change_setting(topics, key, change).await?)
    }
}
