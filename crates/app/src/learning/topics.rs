//! What customers ask today that they did not ask, or seldom did, in the past weeks.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use baton_engine::now_ms;
use baton_learn::{Example, Keywords, Query, new_topics};
use baton_runtime::{locked, locks, teams};
use baton_store::learning::TicketWords;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::proposals::{name_of, typical};
use crate::classifier::shown_classifier;
use crate::classifier::unlabelled::{as_example, embed_tickets};
use crate::embeddings::compute;
use crate::text::ticket_text;
use crate::{Result, Session};

const DAY_MS: i64 = 24 * 60 * 60 * 1000;
const PAST_DAYS: i64 = 28;
const MOST_TODAY: usize = 2_000;
const MOST_PAST: usize = 5_000;
/// With fewer past tickets, today is held against the classifier's examples.
const LEAST_PAST: usize = 100;
const MOST_TOPICS: usize = 8;
const LEAST_TICKETS: usize = 5;
/// An address that sends more in a day is a web form or a marketplace, with many customers behind it.
const MOST_BY_A_PERSON: usize = 10;
/// After new tickets, the processor rests this many times as long as the last search took.
const REST: u32 = 10;
/// Without new tickets, time alone changes what today is.
const FRESH_FOR: Duration = Duration::from_secs(600);

#[derive(Serialize, TS, JsonSchema)]
pub struct Topics {
    /// The most striking first.
    pub topics: Vec<Topic>,
    /// The tickets of the last 24 hours that were looked at.
    pub today: usize,
    /// What they were held against. Both are 0 where the desk has too short a past.
    pub past: usize,
    pub past_days: i64,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct Topic {
    pub name: String,
    pub words: Vec<String>,
    pub examples: Vec<String>,
    /// The most typical first.
    pub ids: Vec<String>,
    pub numbers: Vec<i64>,
    /// The ids of those that are still open.
    pub open: Vec<String>,
    /// How many past tickets are as near to its middle as its own. Absent without a past.
    pub before: Option<usize>,
}

#[derive(Clone)]
struct Group {
    ids: Vec<String>,
    words: Vec<String>,
    before: usize,
}

#[derive(Clone, Default)]
struct Search {
    groups: Vec<Group>,
    today: usize,
    past: usize,
    past_days: i64,
}

struct Kept {
    search: Search,
    tickets: i64,
    at: Instant,
    took: Duration,
}

/// By workspace id.
#[derive(Default)]
struct Searches(Mutex<HashMap<String, Kept>>);

/// The search is shared for a while, but what it shows is read anew, so that nothing erased is shown.
pub async fn topics(session: &Session, (): ()) -> Result<Topics> {
    let Search { groups, today, past, past_days } = recent_search(session).await?;
    let mut topics = Vec::new();
    for Group { ids, mut words, before } in groups {
        let tickets = session.store.words_of_tickets(ids).await?;
        if tickets.len() < LEAST_TICKETS {
            continue;
        }
        let texts: Vec<String> = tickets.iter().map(|ticket| ticket_text(&ticket.subject, &ticket.body)).collect();
        let keys: Vec<String> = texts.iter().map(|text| baton_learn::normalise(text)).collect();
        words.retain(|word| keys.iter().any(|key| key.contains(&baton_learn::normalise(word))));
        let examples = typical(texts.iter().map(String::as_str));
        topics.push(Topic {
            name: name_of(&words, &examples),
            ids: tickets.iter().map(|ticket| ticket.id.clone()).collect(),
            numbers: tickets.iter().map(|ticket| ticket.number).collect(),
            open: tickets.into_iter().filter(|ticket| ticket.is_open).map(|ticket| ticket.id).collect(),
            before: (past > 0).then_some(before),
            words,
            examples,
        });
    }
    Ok(Topics { topics, today, past, past_days })
}

async fn recent_search(session: &Session) -> Result<Search> {
    let workspace_id = &session.scope().workspace_id;
    let _turn = locks::in_process(session, baton_store::hash(&[b"topics", workspace_id.as_bytes()])).await;
    let counts = session.store.ticket_counts().await?;
    let tickets = counts.all - counts.spam;
    let searches = session.shared::<Searches>();
    let is_current = |kept: &&Kept| {
        // A batch is under way, which embeds its tickets anyway.
        let may_wait = kept.tickets == tickets || counts.untriaged > LEAST_PAST as i64;
        kept.at.elapsed() < if may_wait { FRESH_FOR } else { kept.took * REST }
    };
    if let Some(kept) = locked(&searches.0).get(workspace_id).filter(is_current) {
        return Ok(kept.search.clone());
    }
    let (search, took) = search(session).await?;
    locked(&searches.0)
        .insert(workspace_id.clone(), Kept { search: search.clone(), tickets, at: Instant::now(), took });
    Ok(search)
}

/// With how long it took, not counting the embedding that is done only once.
async fn search(session: &Session) -> Result<(Search, Duration)> {
    let start = now_ms() - DAY_MS;
    let mut today = session.store.ticket_words(start..i64::MAX, MOST_TODAY).await?;
    if today.len() < LEAST_TICKETS {
        return Ok((Search { today: today.len(), ..Search::default() }, Duration::ZERO));
    }
    let mut past = session.store.ticket_words(start - PAST_DAYS * DAY_MS..start, MOST_PAST).await?;
    if past.len() < LEAST_PAST {
        past.clear();
    }
    embed_tickets(session, &mut today, None).await?;
    embed_tickets(session, &mut past, None).await?;
    let past_days = past.last().map_or(0, |oldest| (start - oldest.created_at + DAY_MS - 1) / DAY_MS);
    let search = Search { groups: Vec::new(), today: today.len(), past: past.len(), past_days };
    let today = once_a_customer(&today);
    let usual = if past.is_empty() { examples_beside(session, &today).await? } else { once_a_customer(&past) };
    let started = Instant::now();
    let groups = compute(move || groups(&today, &usual)).await?;
    Ok((Search { groups, ..search }, started.elapsed()))
}

/// Each customer's newest ticket of each day, so that one who writes again and again is no topic.
fn once_a_customer(tickets: &[TicketWords]) -> Vec<Example> {
    let newest = tickets.first().map_or(0, |ticket| ticket.created_at);
    let key = |ticket: &TicketWords| {
        Some((ticket.sender_address.as_ref()?.to_lowercase(), (newest - ticket.created_at) / DAY_MS))
    };
    let mut counts = HashMap::<_, usize>::new();
    tickets.iter().filter_map(key).for_each(|key| *counts.entry(key).or_default() += 1);
    let mut seen = HashSet::new();
    let counts_apart =
        |ticket: &&TicketWords| key(ticket).is_none_or(|key| counts[&key] > MOST_BY_A_PERSON || seen.insert(key));
    tickets.iter().filter(counts_apart).map(as_example).collect()
}

/// What the classifier knows, but for today's tickets.
async fn examples_beside(session: &Session, today: &[Example]) -> Result<Vec<Example>> {
    let on_device = shown_classifier(session, &teams::published(session).await?).await?;
    let todays: HashSet<&String> = today.iter().map(|ticket| &ticket.id).collect();
    let newest = on_device.classifier.examples().iter().rev().filter(|example| !todays.contains(&example.id));
    Ok(newest.take(MOST_PAST).cloned().collect())
}

fn groups(today: &[Example], usual: &[Example]) -> Vec<Group> {
    let [todays, past] = [today, usual].map(|texts| Vec::from_iter(texts.iter().map(Query::from)));
    let keywords = std::cell::LazyCell::new(|| Keywords::among(today.iter().chain(usual).map(|one| one.text.as_str())));
    let described = |topic: baton_learn::Topic| {
        let members = || topic.members.iter().map(|&at| &today[at]);
        let words = keywords.of(members().map(|ticket| ticket.text.as_str()));
        Group { ids: members().map(|ticket| ticket.id.clone()).collect(), words, before: topic.before }
    };
    new_topics(&todays, &past).into_iter().take(MOST_TOPICS).map(described).collect()
}
