//! Decides which entries a collection keeps, gains and loses, and in what order.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::compare::{list_origins, origins, same};
use super::edit::Editor;
use super::outline::{Entry, Kind, Node};
use super::{Bluntness, Team};

/// An entry of the collection as it will be.
pub struct Planned {
    /// Its position in the file, if it is there.
    pub origin: Option<usize>,
    pub key: Option<String>,
    pub old: Value,
    pub new: Value,
}

impl Planned {
    fn added(key: &str, new: &Value) -> Self {
        Self { origin: None, key: Some(key.to_owned()), old: Value::Null, new: new.clone() }
    }
}

impl Editor<'_> {
    /// `None` where the node is not a collection of the new value's kind.
    pub fn plan(&self, node: &Node, old: &Value, new: &Value) -> Option<Vec<Planned>> {
        match (&node.value, old, new) {
            (Value::Object(_), Value::Object(old), Value::Object(new)) => {
                Some(self.plan_mapping(node.entries(), old, new))
            }
            (Value::Array(spelled), Value::Array(old), Value::Array(new)) if spelled.len() == old.len() => {
                let plan = list_origins(old, new).into_iter().zip(new).map(|(origin, new)| {
                    let old = origin.map_or(Value::Null, |origin| old[origin].clone());
                    Planned { origin, key: None, old, new: new.clone() }
                });
                Some(plan.collect())
            }
            _ => None,
        }
    }

    fn plan_mapping(&self, entries: &[Entry], old: &Map<String, Value>, new: &Map<String, Value>) -> Vec<Planned> {
        let is_own = |key: &str| entries.iter().any(|entry| entry.name() == Some(key));
        let merge = entries.iter().find(|entry| entry.is_merge());
        let inherited = merge.and_then(|merge| self.inherited(&merge.node)).filter(|inherited| {
            let can_be_undone = |key: &String| new.contains_key(key) || self.spelled_default(key).is_some();
            self.bluntness() == Bluntness::Fine
                && inherited.keys().all(|key| can_be_undone(key) || (is_own(key) && !old.contains_key(key)))
        });
        let is_unmerged = merge.is_some() && inherited.is_none();
        let inherited = inherited.unwrap_or_default();

        let mut plan = Vec::new();
        let mut removed = Vec::new();
        for (origin, entry) in entries.iter().enumerate().filter(|(_, entry)| !(is_unmerged && entry.is_merge())) {
            let key = entry.name().unwrap_or_default();
            let before = old.get(key).unwrap_or(&entry.node.value);
            let after = match new.get(key) {
                Some(after) => Some(after.clone()),
                // The merge key, or a default that the file spells out.
                None if !old.contains_key(key) => Some(before.clone()),
                None if before.is_boolean() || inherited.contains_key(key) => self.spelled_default(key),
                None => None,
            };
            match after {
                Some(new) => {
                    plan.push(Planned { origin: Some(origin), key: Some(key.to_owned()), old: before.clone(), new })
                }
                None => removed.push((origin, before)),
            }
        }

        let is_implied = |key: &str, value: &Value| {
            let implied = if merge.is_some() { inherited.get(key) } else { old.get(key) };
            implied.is_some_and(|implied| same(implied, value))
        };
        let added: Vec<_> = new.iter().filter(|(key, value)| !is_own(key) && !is_implied(key, value)).collect();
        let removed_values = Vec::from_iter(removed.iter().map(|(_, value)| *value));
        let renamed = origins(&removed_values, &Vec::from_iter(added.iter().map(|(_, value)| *value)));
        let mut unplaced = Vec::new();
        for ((key, value), renamed) in added.into_iter().zip(renamed) {
            let Some((origin, before)) = renamed.map(|index| removed[index]) else {
                unplaced.push(Planned::added(key, value));
                continue;
            };
            plan.push(Planned { origin: Some(origin), old: before.clone(), ..Planned::added(key, value) });
        }
        plan.sort_by_key(|planned| planned.origin);
        reorder(&mut plan, entries, old, new);

        let undone = inherited.keys().filter(|key| !new.contains_key(*key) && !is_own(key));
        unplaced.extend(undone.filter_map(|key| Some(Planned::added(key, &self.spelled_default(key)?))));
        for planned in unplaced {
            let place = rank(new, planned.key.as_deref()).unwrap_or(new.len());
            let before = plan.iter().enumerate().filter_map(|(index, other)| match other.key.as_deref() {
                Some("<<") => Some((None, index)),
                key => rank(new, key).filter(|rank| *rank < place).map(|rank| (Some(rank), index)),
            });
            plan.insert(before.max().map_or(0, |(_, index)| index + 1), planned);
        }
        plan
    }

    /// What a merge key gives once its sources are edited. `None` where one of them no longer comes before it.
    fn inherited(&self, source: &Node) -> Option<Map<String, Value>> {
        match &source.kind {
            Kind::Alias(target) => self.anchors.value_of(target)?.as_object().cloned(),
            _ if source.value.is_object() => source.value.as_object().cloned(),
            _ => source.entries().iter().rev().try_fold(Map::new(), |mut all, entry| {
                all.extend(self.inherited(&entry.node)?);
                Some(all)
            }),
        }
    }

    /// A value for a key of the current mapping that means the same as leaving the key out.
    fn spelled_default(&self, key: &str) -> Option<Value> {
        let pointer: String =
            self.path.iter().map(|step| format!("/{}", step.replace('~', "~0").replace('/', "~1"))).collect();
        let read_with = |blank: &Value| {
            let mut team = self.team.clone();
            team.pointer_mut(&pointer)?.as_object_mut()?.insert(key.to_owned(), blank.clone());
            serde_json::to_value(Team::deserialize(team).ok()?).ok()
        };
        // `{}` comes before `[]`, which JSON takes for an empty struct and YAML does not.
        let blanks = [json!(false), json!({}), json!([]), json!(null), json!("")];
        blanks.into_iter().find(|blank| read_with(blank).as_ref() == Some(self.team))
    }
}

fn rank(map: &Map<String, Value>, key: Option<&str>) -> Option<usize> {
    map.keys().position(|other| Some(other.as_str()) == key)
}

/// A struct's fields serialise in one order whatever the file's, so entries move only if the two teams disagree.
fn reorder(plan: &mut [Planned], entries: &[Entry], old: &Map<String, Value>, new: &Map<String, Value>) {
    let old_rank = |planned: &Planned| rank(old, entries[planned.origin?].name());
    let new_rank = |planned: &Planned| rank(new, planned.key.as_deref());
    let mut ranks: Vec<_> = plan.iter().filter_map(|planned| old_rank(planned).zip(new_rank(planned))).collect();
    ranks.sort_unstable();
    if !ranks.is_sorted_by_key(|(_, new_rank)| *new_rank) {
        plan.sort_by_key(new_rank);
    }
}
