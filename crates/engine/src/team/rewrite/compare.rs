//! What differs between two values, and which old item a new one came from.

use serde_json::Value;

use super::Path;

/// Where two values first differ. Unlike `==`, this minds the order of keys.
pub fn first_difference(left: &Value, right: &Value) -> Option<Path> {
    let below = |step: String, left, right| Some([vec![step], first_difference(left, right)?].concat());
    match (left, right) {
        (Value::Object(left), Value::Object(right)) if left.keys().eq(right.keys()) => {
            left.iter().zip(right.values()).find_map(|((key, left), right)| below(key.clone(), left, right))
        }
        (Value::Array(left), Value::Array(right)) if left.len() == right.len() => {
            left.iter().zip(right).enumerate().find_map(|(index, (left, right))| below(index.to_string(), left, right))
        }
        (Value::Object(_), _) => Some(Path::new()),
        _ => (left != right).then(Path::new),
    }
}

pub fn same(left: &Value, right: &Value) -> bool {
    first_difference(left, right).is_none()
}

/// For each new value, the position of the old one that it equals or most resembles.
pub fn origins(old: &[&Value], new: &[&Value]) -> Vec<Option<usize>> {
    let mut candidates = Vec::new();
    for (to, after) in new.iter().enumerate() {
        let scored = old.iter().enumerate().map(|(from, before)| (likeness(before, after), from, to));
        candidates.extend(scored.filter(|(likeness, ..)| *likeness >= 0.5));
    }
    candidates.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.abs_diff(a.2).cmp(&b.1.abs_diff(b.2))));
    let mut origins = vec![None; new.len()];
    for (_, from, to) in candidates {
        if origins[to].is_none() && !origins.contains(&Some(from)) {
            origins[to] = Some(from);
        }
    }
    origins
}

/// Like [`origins`], but an item that took the place of another counts as that one, edited.
pub fn list_origins(old: &[Value], new: &[Value]) -> Vec<Option<usize>> {
    let mut origins = origins(&Vec::from_iter(old), &Vec::from_iter(new));
    let mut place = 0;
    for to in 0..new.len() {
        if origins[to].is_none() && place < old.len() && !origins.contains(&Some(place)) {
            origins[to] = Some(place);
        }
        place = origins[to].map_or(place, |from| from + 1);
    }
    origins
}

/// From 0 for nothing in common to 1 for equal.
fn likeness(left: &Value, right: &Value) -> f64 {
    match (left, right) {
        _ if left == right => 1.0,
        (Value::String(left), Value::String(right)) => {
            let prefix = left.bytes().zip(right.bytes()).take_while(|(a, b)| a == b).count();
            let from_end = left.bytes().skip(prefix).rev().zip(right.bytes().skip(prefix).rev());
            (prefix + from_end.take_while(|(a, b)| a == b).count()) as f64 / left.len().max(right.len()) as f64
        }
        (Value::Object(left), Value::Object(right)) => {
            let shared: f64 = left.iter().filter_map(|(key, value)| Some(likeness(value, right.get(key)?))).sum();
            shared / left.len().max(right.len()) as f64
        }
        (Value::Array(left), Value::Array(right)) => {
            left.iter().filter(|item| right.contains(item)).count() as f64 / (left.len().max(right.len()) + 1) as f64
        }
        _ => 0.0,
    }
}
