//! Reads what is typed into the search: words, and filters such as `assignee:me priority:high,medium -tag:vip`.

use std::ops::Range;
use std::sync::LazyLock;

use baton_engine::team::Priority;
use baton_runtime::teams;
use baton_store::SYSTEM_ID;
use baton_store::tickets::{Condition, Facet, TicketFilter, TicketOrder, TicketState};
use jiff::civil::Date;
use regex::Regex;

use crate::text::{category_ids, tag_name};
use crate::{Error, Fault, Result, Session};

/// Each filter's name, and then what else it may be called.
const KEYS: [&[&str]; 16] = [
    &["is", "state", "状态"],
    &["in", "位于"],
    &["queue", "队列"],
    &["category", "分类"],
    &["assignee", "负责人"],
    &["priority", "优先级"],
    &["tag", "标签"],
    &["from", "发件人"],
    &["created", "创建"],
    &["solved", "解决"],
    &["created_hour"],
    &["solved_hour"],
    &["replier", "回复人"],
    &["solver", "解决人"],
    &["target", "时限"],
    &["sort", "排序"],
];
const STATES: &[(&str, &str, Facet)] = &[
    ("open", "处理中", Facet::State(TicketState::Open)),
    ("waiting", "等待客户", Facet::State(TicketState::Waiting)),
    ("snoozed", "稍后处理", Facet::State(TicketState::Snoozed)),
    ("done", "已完成", Facet::State(TicketState::Done)),
    ("spam", "垃圾邮件", Facet::Spam),
    ("unread", "未读", Facet::Unread),
    ("unanswered", "未回复", Facet::Unanswered),
    ("overdue", "已超时", Facet::Overdue),
    ("replied", "已回复", Facet::Replied),
    ("incoming", "来信", Facet::Incoming),
    ("unconfirmed", "未确认", Facet::Unconfirmed),
];
const PRIORITIES: &[(&str, &str, Priority)] =
    &[("high", "高", Priority::High), ("medium", "中", Priority::Medium), ("low", "低", Priority::Low)];
const VERDICTS: &[(&str, &str, Facet)] =
    &[("met", "达标", Facet::TargetMet), ("missed", "未达标", Facet::TargetMissed)];
const ORDERS: &[(&str, &str, TicketOrder)] = &[
    ("urgent", "紧急", TicketOrder::Urgent),
    ("newest", "最新", TicketOrder::Newest),
    ("oldest", "最早", TicketOrder::Oldest),
    ("due", "到期", TicketOrder::Due),
];
const NOBODY: [&str; 2] = ["none", "无"];

/// A term is a run without spaces, but for those in quotes.
static TERM: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r#"(?:["“][^"”]*["”]?|\S)+"#).ok());
static VALUE: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r#"["“]([^"”]*)["”]?|([^,，]+)"#).ok());

/// A filter as it was typed.
struct Term<'a> {
    key: &'static str,
    negated: bool,
    values: Vec<&'a str>,
}

impl<'a> Term<'a> {
    /// `None` for a word, also one with a colon such as `Re:`.
    fn of(typed: &'a str) -> Option<Self> {
        let (name, values) = typed.split_once([':', '：'])?;
        let key = KEYS.iter().find(|names| names.contains(&name.trim_start_matches('-').to_lowercase().as_str()))?[0];
        let values = VALUE.as_ref()?.captures_iter(values).filter_map(|found| found.get(1).or(found.get(2)));
        Some(Self { key, negated: name.starts_with('-'), values: values.map(|value| value.as_str()).collect() })
    }
}

fn unknown(key: &str, value: &str, choices: impl IntoIterator<Item = impl Into<String>>) -> Error {
    let choices = Vec::<String>::from_iter(choices.into_iter().map(Into::into)).join(", ");
    Error::bad_input(Fault::FilterValue { filter: format!("{key}:{value}"), choices })
}

fn one_of<T: Clone>(key: &str, value: &str, known: &[(&str, &str, T)]) -> Result<T> {
    let found = known.iter().find(|(english, chinese, _)| value.eq_ignore_ascii_case(english) || value == *chinese);
    let choices = known.iter().map(|(english, chinese, _)| if value.is_ascii() { *english } else { *chinese });
    found.map(|(.., meant)| meant.clone()).ok_or_else(|| unknown(key, value, choices))
}

/// From the start of the first day to the end of the last, in the workspace's zone.
pub(super) fn days(session: &Session, first: Date, last: Date) -> Option<Range<i64>> {
    let start = |day: Date| Some(day.to_zoned(session.scope().zone()).ok()?.timestamp().as_millisecond());
    Some(start(first)?..start(last.tomorrow().ok()?)?)
}

/// `today`, `yesterday`, `7d`, a date, or two dates with `..` between them, of which one may be left out.
fn period(session: &Session, value: &str) -> Option<Range<i64>> {
    let today = session.scope().now().date();
    let day = |text: &str, open_end: i16| match text {
        "" => Date::new(open_end, 1, 1).ok(),
        "today" | "今天" => Some(today),
        "yesterday" | "昨天" => today.yesterday().ok(),
        date => Date::strptime("%Y-%m-%d", date.replace('/', "-")).ok(),
    };
    if let Some(count) = value.strip_suffix('d').and_then(|count| count.parse::<i64>().ok()) {
        return days(session, today.checked_sub(jiff::Span::new().try_days(count - 1).ok()?).ok()?, today);
    }
    let (first, last) = value.split_once("..").unwrap_or((value, value));
    days(session, day(first, 1900)?, day(last, 9000)?)
}

async fn person(session: &Session, key: &str, name: &str) -> Result<String> {
    let members = session.store.members().await?;
    let name = name.trim_start_matches('@');
    let lower = name.to_lowercase();
    let member = members.iter().find(|member| member.name.to_lowercase() == lower || member.id == name);
    match member {
        _ if name == "me" || name == "我" => Ok(session.scope().user_id.clone()),
        Some(member) => Ok(member.id.clone()),
        None if NOBODY.contains(&lower.as_str()) => Ok(String::new()),
        None if lower == "baton" => Ok(SYSTEM_ID.into()),
        // The report names someone who has left by their id.
        None if name.len() == baton_store::new_id().len() && name.contains('-') => Ok(name.into()),
        None => Err(unknown(key, name, ["me", "none"].into_iter().chain(members.iter().map(|one| one.name.as_str())))),
    }
}

async fn queue(session: &Session, key: &str, name: &str) -> Result<String> {
    let mut known = crate::studio::versions::queues(session, &teams::published(session).await?).await?;
    known.extend(session.store.queues_in_use().await?);
    let found = known.get(name).or_else(|| known.iter().find(|queue| queue.to_lowercase() == name.to_lowercase()));
    found.cloned().or_else(|| NOBODY.contains(&name).then(String::new)).ok_or_else(|| unknown(key, name, &known))
}

async fn facet(session: &Session, key: &str, value: &str) -> Result<Facet> {
    let period =
        || period(session, value).ok_or_else(|| unknown(key, value, ["today", "7d", "2026-03-01..2026-03-31"]));
    let hour = || value.parse().ok().filter(|hour| *hour < 24).ok_or_else(|| unknown(key, value, ["0 … 23"]));
    Ok(match key {
        "is" => one_of(key, value, STATES)?,
        "in" if ["review", "待审核"].contains(&value) => Facet::InReview,
        "in" => Facet::InQueue(queue(session, key, value).await?),
        "queue" => Facet::Queue(queue(session, key, value).await?),
        "category" => {
            // One that the team no longer has may still be on tickets.
            let triage = teams::published(session).await?.team.triage.clone().unwrap_or_default();
            let known = category_ids(&triage)(value).or_else(|| NOBODY.contains(&value).then(String::new));
            Facet::Category(known.unwrap_or_else(|| value.into()))
        }
        "assignee" => Facet::Assignee(person(session, key, value).await?),
        "replier" => Facet::Replier(person(session, key, value).await?),
        "solver" => Facet::Solver(person(session, key, value).await?),
        "priority" => Facet::Priority(one_of(key, value, PRIORITIES)?),
        "tag" => Facet::Tag(tag_name(value, &session.store.ticket_tags().await?)?),
        "from" => Facet::Sender(value.to_lowercase()),
        "created" => Facet::Created(period()?),
        "solved" => Facet::Solved(period()?),
        "created_hour" => Facet::CreatedInHour(hour()?),
        "solved_hour" => Facet::SolvedInHour(hour()?),
        _ => one_of(key, value, VERDICTS)?,
    })
}

/// A filter that has no value yet is left out, since it is still being typed.
pub(super) async fn read(session: &Session, query: &str) -> Result<TicketFilter> {
    let (mut words, mut conditions, mut order) = (Vec::new(), Vec::new(), None);
    let terms: Vec<&str> = TERM.iter().flat_map(|term| term.find_iter(query)).map(|term| term.as_str()).collect();
    for typed in terms {
        match Term::of(typed) {
            None => words.push(typed),
            Some(Term { values, .. }) if values.is_empty() => {}
            Some(Term { key: "sort", values, .. }) => order = Some(one_of("sort", values[0], ORDERS)?),
            // Any part of a name or an address is found as a word.
            Some(Term { key: "from", negated: false, values }) if values[0].find('@').is_none_or(|at| at == 0) => {
                words.extend(values);
            }
            Some(Term { key, negated, values }) => {
                let mut any_of = Vec::new();
                for value in values {
                    any_of.push(facet(session, key, value).await?);
                }
                conditions.push(Condition { any_of, negated });
            }
        }
    }
    let is_open = |facet: &Facet| {
        matches!(
            facet,
            Facet::State(TicketState::Open) | Facet::InReview | Facet::InQueue(_) | Facet::Overdue | Facet::Unanswered
        )
    };
    let is_work = words.is_empty() && conditions.iter().any(|one| !one.negated && one.any_of.iter().all(is_open));
    let order = order.unwrap_or(if is_work { TicketOrder::Urgent } else { TicketOrder::Newest });
    Ok(TicketFilter { words: words.join(" "), conditions, order })
}
