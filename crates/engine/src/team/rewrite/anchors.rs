//! What each anchor stands for in the text written so far.

use std::collections::HashMap;

use serde_json::Value;

use super::compare::same;
use super::outline::{Kind, Node};

struct Anchor {
    /// Where the file has it. A name can be defined twice.
    origin: usize,
    /// What it stands for now.
    value: Value,
    is_changed: bool,
}

pub struct Anchors<'a> {
    source: &'a str,
    by_name: HashMap<&'a str, Anchor>,
}

impl<'a> Anchors<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, by_name: HashMap::new() }
    }

    fn of(&self, node: &Node) -> Option<&Anchor> {
        let span = node.anchor.clone()?;
        self.by_name.get(&self.source[span.clone()]).filter(|anchor| anchor.origin == span.start)
    }

    pub fn value_of(&self, node: &Node) -> Option<&Value> {
        self.of(node).map(|anchor| &anchor.value)
    }

    /// Notes the anchor that this place defines, and gives it with a space in front. The first alias of a node that
    /// was removed or moved down takes over its anchor.
    pub fn define(&mut self, node: &Node, old: &Value, new: &Value) -> Option<String> {
        let owner = if let Kind::Alias(target) = &node.kind { target } else { node };
        let span = owner.anchor.clone().filter(|_| self.of(owner).is_none())?;
        let anchor = Anchor { origin: span.start, value: new.clone(), is_changed: !same(old, new) };
        let name = &self.source[span];
        self.by_name.insert(name, anchor);
        Some(format!(" {name}"))
    }

    /// The text from `start` to `end` that leads up to a node, without an anchor that an alias has taken over.
    pub fn lead_up(&self, start: usize, end: usize, node: &Node) -> String {
        match node.anchor.as_ref().filter(|anchor| anchor.end <= end && self.of(node).is_some()) {
            Some(anchor) => {
                format!("{}{}", self.source[start..anchor.start].trim_end_matches(' '), &self.source[anchor.end..end])
            }
            None => self.source[start..end].to_owned(),
        }
    }

    /// Whether an alias of `target` that read as `old` now reads as `new`.
    pub fn alias_fits(&self, target: &Node, old: &Value, new: &Value) -> bool {
        self.of(target).is_some_and(|anchor| same(&anchor.value, new) || (!anchor.is_changed && same(old, new)))
    }
}
