//! What differs in spelling between a statement as it is written and as PostgreSQL reads it. The functions that it
//! lacks come with its migrations.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::{Error, Result};

const RESPELT: [(&str, &str); 5] = [
    (r"\?(\d)", "$$$1"),
    // These three steer SQLite's planner, which keeps no statistics.
    (r"\sINDEXED BY \w+", ""),
    (r"([\s(])\+([a-z])", "$1$2"),
    (r"\bCROSS JOIN\b", "JOIN"),
    (r"([\w.]+) = ([$:]\w+) COLLATE NOCASE", r#"lower($1) = lower($2 COLLATE "C")"#),
];
const NAMED: &str = r"([\s(]):([a-z_]+)";

struct Patterns {
    respelt: Vec<Regex>,
    named: Regex,
}

static PATTERNS: LazyLock<std::result::Result<Patterns, regex::Error>> = LazyLock::new(|| {
    let respelt = RESPELT.iter().map(|(pattern, _)| Regex::new(pattern)).collect::<std::result::Result<_, _>>()?;
    Ok(Patterns { respelt, named: Regex::new(NAMED)? })
});

/// Returns also the names of its parameters, if they have any, in the order of their numbers.
pub(super) fn translate(written: &str) -> Result<(String, Vec<String>)> {
    let patterns = PATTERNS.as_ref().map_err(|error| Error::Other(error.to_string()))?;
    let mut sql = written.to_owned();
    for (pattern, (_, spelling)) in patterns.respelt.iter().zip(RESPELT) {
        sql = pattern.replace_all(&sql, spelling).into_owned();
    }
    let mut names = indexmap::IndexSet::new();
    let numbered = |found: &Captures| format!("{}${}", &found[1], names.insert_full(format!(":{}", &found[2])).0 + 1);
    let sql = patterns.named.replace_all(&sql, numbered).into_owned();
    Ok((sql, names.into_iter().collect()))
}
