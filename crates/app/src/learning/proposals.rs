//! Proposes categories for tickets that nobody has labelled. It changes nothing.

use std::collections::HashSet;

use baton_engine::clip;
use baton_formats::ReadReport;
use baton_learn::{Example, Keywords, Query, gist, groups, normalise, usual_group_count};
use baton_runtime::jobs::{self, Progress};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::naming::name_by_model;
pub use super::sample::TicketSample;
use crate::embeddings::compute;
use crate::{Error, Fault, Result, Session};

const LEAST_TICKETS: usize = 20;
const MOST_GROUPS: usize = 200;
const EXAMPLES_SHOWN: usize = 5;
const EXAMPLE_CHARS: usize = 240;

#[derive(Deserialize, TS, JsonSchema)]
pub struct CategorySearch {
    pub source: TicketSample,
    /// How many to propose. By default that grows with the tickets.
    pub count: Option<usize>,
    /// Name them by their words, even if there is a provider.
    #[serde(default)]
    pub offline: bool,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct ProposedCategories {
    /// Related ones stand together.
    pub categories: Vec<ProposedCategory>,
    pub by_meaning: bool,
    /// Why the model named none or only some.
    pub naming_fault: Option<Fault>,
    pub report: ReadReport,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct ProposedCategory {
    pub name: String,
    /// Only a model writes one.
    pub definition: Option<String>,
    pub words: Vec<String>,
    pub size: usize,
    pub examples: Vec<String>,
    /// Ticket ids, or keys of a file's rows, the most typical first.
    pub members: Vec<String>,
}

pub(crate) async fn propose(session: &Session, search: CategorySearch) -> Result<ProposedCategories> {
    jobs::run(session, "categories", async move |session, progress| find(&session, search, &progress).await).await
}

pub async fn find(session: &Session, search: CategorySearch, progress: &Progress) -> Result<ProposedCategories> {
    let (texts, report) = search.source.texts(session, progress).await?;
    if texts.len() < LEAST_TICKETS {
        return Err(Error::bad_input(Fault::TooFewToGroup { found: texts.len(), least: LEAST_TICKETS }));
    }
    let count = search.count.unwrap_or_else(|| usual_group_count(texts.len()));
    let most = MOST_GROUPS.min(texts.len() / 2);
    if !(2..=most).contains(&count) {
        return Err(Error::bad_input(Fault::GroupCount { most }));
    }
    let by_meaning = texts.iter().all(|text| text.vector.is_some());
    let mut categories = compute(move || grouped(&texts, count)).await?;
    let naming_fault = if search.offline { None } else { name_by_model(session, &mut categories, progress).await? };
    let mut taken = HashSet::new();
    for category in &mut categories {
        let numbered = (2..).map(|number| format!("{} {number}", category.name));
        let free = [category.name.clone()].into_iter().chain(numbered).find(|name| taken.insert(normalise(name)));
        category.name = free.unwrap_or_default();
    }
    Ok(ProposedCategories { categories, by_meaning, naming_fault, report })
}

fn grouped(texts: &[Example], count: usize) -> Vec<ProposedCategory> {
    let keywords = Keywords::among(texts.iter().map(|text| text.text.as_str()));
    let proposal = |members: Vec<usize>| {
        let their_texts = || members.iter().map(|&at| texts[at].text.as_str());
        let (words, examples) = (keywords.of(their_texts()), typical(their_texts()));
        ProposedCategory {
            name: name_of(&words, &examples),
            definition: None,
            size: members.len(),
            members: members.iter().map(|&at| texts[at].id.clone()).collect(),
            words,
            examples,
        }
    };
    groups(&Vec::from_iter(texts.iter().map(Query::from)), count).into_iter().map(proposal).collect()
}

/// The first few that differ.
pub(super) fn typical<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut seen = HashSet::new();
    let distinct = texts.map(gist).filter(|text| seen.insert(baton_learn::without_numbers(text)));
    distinct.take(EXAMPLES_SHOWN).map(|text| clip(text.trim(), EXAMPLE_CHARS)).collect()
}

/// By its words, or where its tickets share none, by how the first begins.
pub(super) fn name_of(words: &[String], examples: &[String]) -> String {
    let name = match words {
        [] => clip(examples.first().map_or("?", String::as_str), 30),
        _ => words.join(if words.concat().is_ascii() { ", " } else { "、" }),
    };
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
