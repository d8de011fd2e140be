//! What there is to tell, in the workspace's language. It names tickets by number, and holds nothing that customers wrote.

use std::collections::BTreeSet;

use baton_engine::now_ms;
use baton_store::Language;

use super::AlertEvent;
use crate::learning::topics::topics;
use crate::monitoring::overview;
use crate::{Result, Session, sources, tickets};

const NUMBERS_SHOWN: usize = 15;
/// A source that was read less than this ago may only have stumbled.
const FAILING_AFTER_MS: i64 = 5 * 60 * 1000;

/// Something that holds now. It is news to a channel that has been told of none of its keys.
pub(super) struct State {
    pub event: AlertEvent,
    pub keys: Vec<String>,
    pub line: String,
}

fn listed(numbers: &[i64]) -> String {
    let shown: Vec<String> = numbers.iter().take(NUMBERS_SHOWN).map(|number| format!("#{number}")).collect();
    format!("{}{}", shown.join(" "), if numbers.len() > NUMBERS_SHOWN { " …" } else { "" })
}

pub(super) fn trial(language: Language) -> String {
    match language {
        Language::English => "This is a test. Alerts will arrive here.".into(),
        Language::Chinese => "这是一条测试消息，告警将发送到这里。".into(),
    }
}

pub(super) fn overdue(language: Language, numbers: &[i64]) -> String {
    match (language, numbers.len(), listed(numbers)) {
        (Language::English, 1, number) => format!("A reply is overdue: {number}"),
        (Language::English, count, numbers) => format!("{count} replies are overdue: {numbers}"),
        (Language::Chinese, count, numbers) => format!("{count} 个工单回复超时：{numbers}"),
    }
}

/// Only for the events that some channel wants.
pub(super) async fn states(session: &Session, wanted: &BTreeSet<AlertEvent>) -> Result<Vec<State>> {
    let is_english = session.scope().language == Language::English;
    let mut states = Vec::new();
    let mut add = |event, keys, english, chinese| {
        states.push(State { event, keys, line: if is_english { english } else { chinese } })
    };
    if wanted.contains(&AlertEvent::Surge) {
        for surge in tickets::surges(session, ()).await? {
            let (count, numbers) = (surge.ids.len(), listed(&surge.numbers));
            let english = format!("{count} alike tickets have come in: {numbers}");
            add(AlertEvent::Surge, surge.ids, english, format!("收到 {count} 个相似工单：{numbers}"));
        }
        for topic in
            topics(session, ()).await?.topics.into_iter().filter(|one| one.before.is_some() && !one.open.is_empty())
        {
            let (count, numbers) = (topic.ids.len(), listed(&topic.numbers));
            let english = format!("{count} tickets are about something new or growing: {numbers}");
            add(AlertEvent::Surge, topic.ids, english, format!("{count} 个工单涉及新出现或增多的话题：{numbers}"));
        }
    }
    if wanted.contains(&AlertEvent::Budget)
        && let Some(share) = overview::budget_alert(session).await?
    {
        let percent = (share * 100.0).floor();
        let key = format!("budget/{}/{}", session.scope().now().strftime("%Y-%m"), share >= 1.0);
        let english = format!("{percent}% of this month's model budget is spent.");
        add(AlertEvent::Budget, vec![key], english, format!("本月模型预算已用 {percent}%。"));
    }
    for source in sources::list(session, ()).await? {
        let is_failing = source.synced_at.is_none_or(|at| now_ms() - at > FAILING_AFTER_MS);
        if let Some(cause) = source.error.filter(|_| is_failing) {
            let name = source.name;
            let english = format!("The source “{name}” cannot be read: {cause}");
            add(AlertEvent::Source, vec![source.id], english, format!("无法读取来源“{name}”，原因见“设置 > 来源”。"));
        }
    }
    Ok(states)
}
