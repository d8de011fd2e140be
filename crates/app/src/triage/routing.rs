//! From a category to a queue and a priority: the category's table or the router's answer, then the team's rules in
//! order, then the desk's.

use std::cmp::Ordering;

use baton_engine::team::{Priority, RuleCondition, Triage};
use baton_store::tickets::{Aside, Deeds, Fields};
use regex::Regex;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use unicode_normalization::UnicodeNormalization;

use super::TriageRules;
use crate::desk::rules::DeskRule;

/// A rule of the team's or the desk's, ready to be asked.
#[derive(Clone)]
pub(super) struct Compiled {
    rule: DeskRule,
    review: bool,
    is_the_desks: bool,
    keywords: Vec<String>,
    patterns: Vec<(String, Regex)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Destination {
    pub queue: Option<String>,
    pub priority: Priority,
    /// What a router's own schema asked for besides.
    #[serde(flatten)]
    pub own_keys: Map<String, Value>,
}

pub(crate) struct Route {
    pub to: Destination,
    /// The rules that applied, by name or number.
    pub rules: Vec<String>,
    pub review: bool,
    /// A rule has named the queue whatever the category, so a doubt about that needs no person.
    pub is_decided: bool,
    pub deeds: Deeds,
}

/// What rules can ask about.
pub(crate) struct Routed<'a> {
    pub text: &'a str,
    pub sender: Option<&'a str>,
    pub category: Option<&'a str>,
    pub fields: &'a Fields,
}

impl Compiled {
    fn new(rule: DeskRule, review: bool, is_the_desks: bool) -> Self {
        let RuleCondition { keywords, fields, .. } = &rule.when;
        let patterns = fields.iter().filter_map(|(field, source)| Some((field.clone(), Regex::new(source).ok()?)));
        let (keywords, patterns) = (keywords.iter().map(|word| folded(word)).collect(), patterns.collect());
        Self { rule, review, is_the_desks, keywords, patterns }
    }

    pub fn of_desk(rule: DeskRule) -> Self {
        Self::new(rule, false, true)
    }

    pub fn reads_fields(&self) -> bool {
        !self.patterns.is_empty()
    }

    pub fn queue(&self) -> Option<&str> {
        self.rule.queue.as_deref()
    }
}

pub(super) fn compile(triage: &Triage) -> Vec<Compiled> {
    let compiled = (1..).zip(triage.rules.clone()).map(|(number, rule)| {
        let name = rule.name.unwrap_or_else(|| format!("#{number}"));
        let as_desks =
            DeskRule { name, when: rule.when, queue: rule.queue, priority: rule.priority, ..DeskRule::default() };
        Compiled::new(as_desks, rule.review, false)
    });
    compiled.collect()
}

/// A mail's lines may break anywhere in a phrase.
fn folded(text: &str) -> String {
    Vec::from_iter(text.nfkc().collect::<String>().to_lowercase().split_whitespace()).join(" ")
}

/// "sue" is not in "issue", but Chinese has no edges between its words.
fn mentions(text: &str, keyword: &str) -> bool {
    let in_word = |c: char| c.is_ascii_alphanumeric();
    text.contains(keyword)
        && text.match_indices(keyword).any(|(at, _)| !(keyword.starts_with(in_word) && text[..at].ends_with(in_word)))
}

type Relation = fn(Ordering) -> bool;

/// The number in a pattern such as `< 0.7`, and how a value may stand to it.
pub(crate) fn comparison(pattern: &str) -> Option<(f64, Relation)> {
    let written = pattern.trim();
    let (sign, bound) = written.split_at(written.find(|c| !"<>=".contains(c))?);
    let holds = match sign {
        "<" => Ordering::is_lt,
        "<=" => Ordering::is_le,
        ">" => Ordering::is_gt,
        ">=" => Ordering::is_ge,
        _ => return None,
    };
    Some((bound.trim().parse().ok()?, holds))
}

fn meets(value: &str, pattern: &Regex) -> bool {
    match comparison(pattern.as_str()).zip(value.trim().parse::<f64>().ok()) {
        Some(((bound, holds), number)) => holds(number.total_cmp(&bound)),
        None => pattern.is_match(value),
    }
}

fn any_or_none(wanted: &[String], holds: impl Fn(&String) -> bool) -> bool {
    wanted.is_empty() || wanted.iter().any(holds)
}

/// `who` is an address or `@domain`.
fn is_from(sender: &str, who: &str) -> bool {
    sender == folded(who) || who.starts_with('@') && sender.ends_with(&folded(who))
}

impl TriageRules {
    pub fn route(&self, ticket: &Routed, by_router: Option<Destination>) -> Route {
        let by_table = || Destination {
            queue: ticket.category.map(|id| self.triage.queue_of(id).to_owned()),
            priority: ticket.category.and_then(|id| self.triage.categories.get(id)?.priority).unwrap_or_default(),
            own_keys: Map::new(),
        };
        let to = by_router.unwrap_or_else(by_table);
        let mut route = Route { to, rules: Vec::new(), review: false, is_decided: false, deeds: Deeds::default() };
        let text = std::cell::LazyCell::new(|| folded(ticket.text));
        let sender = folded(ticket.sender.unwrap_or_default());
        // Once a rule has called it urgent, none of the desk's lowers it or puts it out of sight.
        let mut is_raised = false;
        for Compiled { rule, review, is_the_desks, keywords, patterns } in self.routing.iter() {
            let field = |name: &String| ticket.fields.get(name)?.as_deref();
            let applies = any_or_none(&rule.when.categories, |id| Some(id.as_str()) == ticket.category)
                && any_or_none(&rule.when.senders, |who| is_from(&sender, who))
                && any_or_none(keywords, |word| mentions(&text, word))
                && patterns.iter().all(|(name, pattern)| field(name).is_some_and(|value| meets(value, pattern)));
            if !applies {
                continue;
            }
            if let Some(priority) = rule.priority.filter(|_| !(is_raised && *is_the_desks)) {
                route.to.priority = priority;
                is_raised = priority == Priority::High;
            }
            route.to.queue = rule.queue.clone().or(route.to.queue);
            route.is_decided |= rule.queue.is_some() && rule.when.categories.is_empty();
            route.review |= review;
            route.rules.push(rule.name.clone());
            route.deeds.assignee_id = rule.assignee_id.clone().or(route.deeds.assignee_id);
            route.deeds.tags.extend(rule.tags.iter().cloned());
            route.deeds.close |= rule.close;
            route.deeds.aside = route.deeds.aside.or(rule.spam.then_some(Aside::Rule));
        }
        if is_raised {
            (route.deeds.close, route.deeds.aside, route.deeds.raise) = (false, None, true);
        }
        if self.blocked.iter().any(|who| is_from(&sender, who)) {
            (route.deeds.aside, route.deeds.raise) = (Some(Aside::Blocked), false);
        }
        route
    }
}
