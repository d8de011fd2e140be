//! The desk's own rules and its blocked senders. They follow the team's rules, whichever version is live.

use std::collections::BTreeSet;

use baton_engine::team::{Priority, RuleCondition};
use baton_store::audit::Action;
use regex::Regex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::Replacement;
use crate::text::tag_name;
use crate::{Error, Fault, Result, Session};

const RULES: &str = "desk_rules";
const BLOCKED: &str = "blocked_senders";
const TOPICS: &[&str] = &["desk", "teams"];
/// One word or phrase a line.
const SAFETY_WORDS: &str = include_str!("../../assets/safety_words.txt");

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct DeskRule {
    pub name: String,
    pub when: RuleCondition,
    pub queue: Option<String>,
    pub priority: Option<Priority>,
    pub assignee_id: Option<String>,
    pub tags: BTreeSet<String>,
    pub close: bool,
    pub spam: bool,
}

/// Until someone changes the list, it holds what Baton ships.
#[derive(Serialize, Deserialize)]
struct Stored(Vec<DeskRule>);

impl Default for Stored {
    fn default() -> Self {
        Self(vec![DeskRule {
            name: "Injury or safety".into(),
            when: RuleCondition {
                keywords: SAFETY_WORDS.lines().map(Into::into).collect(),
                ..RuleCondition::default()
            },
            priority: Some(Priority::High),
            ..DeskRule::default()
        }])
    }
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct SenderBlock {
    /// An address, or `@domain`.
    pub sender: String,
    pub blocked: bool,
}

/// An address or `@domain` in lower case. A bare domain means all of it.
fn sender_pattern(typed: &str) -> Result<String> {
    let sender = baton_formats::split_sender(typed.trim().to_owned()).1.unwrap_or_else(|| typed.trim().to_owned());
    let sender = sender.trim_start_matches('*').replace('＠', "@").to_lowercase();
    let sender = if sender.contains('@') { sender } else { format!("@{sender}") };
    match sender.rsplit_once('@') {
        Some((_, domain)) if domain.contains('.') && !sender.contains(char::is_whitespace) => Ok(sender),
        _ => Err(Error::bad_input(Fault::NotASender { sender: typed.into() })),
    }
}

impl DeskRule {
    fn checked(mut self, known_tags: &[String]) -> Result<Self> {
        self.name = self.name.trim().to_owned();
        self.queue = self.queue.map(|queue| queue.trim().to_owned()).filter(|queue| !queue.is_empty());
        self.tags = self.tags.iter().map(|tag| tag_name(tag, known_tags)).collect::<Result<_>>()?;
        self.when.keywords.retain(|word| !word.trim().is_empty());
        self.when.senders = self.when.senders.iter().map(|sender| sender_pattern(sender)).collect::<Result<_>>()?;
        for (field, pattern) in &self.when.fields {
            Regex::new(pattern).map_err(|cause| Error::bad_input(Fault::of_cause(&cause).about(field)))?;
        }
        let does_nothing = self == Self { name: self.name.clone(), when: self.when.clone(), ..Self::default() };
        if self.name.is_empty() || self.when == RuleCondition::default() || does_nothing {
            return Err(Error::bad_input(Fault::RuleIncomplete));
        }
        Ok(self)
    }
}

pub(crate) async fn list(session: &Session, (): ()) -> Result<Vec<DeskRule>> {
    Ok(session.store.setting::<Stored>(RULES).await?.0)
}

/// As they apply: someone who has left is assigned nothing.
pub(crate) async fn in_force(session: &Session) -> Result<Vec<DeskRule>> {
    let mut rules = list(session, ()).await?;
    if rules.iter().any(|rule| rule.assignee_id.is_some()) {
        let members = session.store.members().await?;
        for rule in &mut rules {
            rule.assignee_id.take_if(|id| members.iter().all(|member| member.id != *id));
        }
    }
    Ok(rules)
}

pub(crate) async fn change(session: &Session, Replacement { before, after }: Replacement<DeskRule>) -> Result<()> {
    let tags = session.store.ticket_tags().await?;
    let after = after.map(|rule| rule.checked(&tags)).transpose()?;
    let action = if after.is_some() { Action::SettingChanged } else { Action::Deleted };
    let change = move |Stored(rules): &mut Stored| {
        Replacement { before, after }.make_in(rules, "rule")?;
        let names: BTreeSet<&String> = rules.iter().map(|rule| &rule.name).collect();
        if names.len() < rules.len() { Err(baton_store::Error::Taken("rule")) } else { Ok(rules.len()) }
    };
    let count = session.store.change_setting(TOPICS, RULES, change).await?;
    // A rule's name may hold a customer's address, which the audit log could never forget.
    session.audit(action, "rule", json!({"count": count})).await
}

pub(crate) async fn blocked(session: &Session, (): ()) -> Result<BTreeSet<String>> {
    Ok(session.store.setting(BLOCKED).await?)
}

pub(crate) async fn block(session: &Session, SenderBlock { sender, blocked }: SenderBlock) -> Result<()> {
    let sender = if blocked { sender_pattern(&sender)? } else { sender_pattern(&sender).unwrap_or(sender) };
    let change = move |senders: &mut BTreeSet<String>| {
        _ = if blocked { senders.insert(sender) } else { senders.remove(&sender) };
        Ok(senders.len())
    };
    let count = session.store.change_setting(&["desk"], BLOCKED, change).await?;
    session.audit(Action::SettingChanged, "blocked_senders", json!({"count": count})).await
}
