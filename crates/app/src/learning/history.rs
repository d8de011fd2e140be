//! Learning from a file of tickets that people have already labelled.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use baton_engine::fault::Remark;
use baton_engine::team::Category;
use baton_formats::{ReadOptions, ReadReport};
use baton_learn::normalise;
use baton_runtime::input::ByName;
use baton_runtime::jobs::{self, Progress};
use baton_runtime::teams::{self, FrozenTeam, TeamChoice, digest};
use baton_store::learning::NewExample;
use indexmap::IndexSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::classifier::{begin_learning, retrain};
use crate::imports::{ImportRequest, ImportSource};
use crate::studio::versions::publish_change;
use crate::{Error, ErrorKind, Fault, Result, Session};

pub use crate::released::history::category_ids;

const CHUNK: usize = 2_000;
/// More distinct labels than this means that the wrong column was taken for the category.
const MOST_CATEGORIES: usize = 1_000;

#[derive(Deserialize, TS, JsonSchema)]
pub struct HistoryFile {
    pub path: PathBuf,
    pub options: ReadOptions,
    /// Publish the labels that the team lacks as new categories.
    pub add_categories: bool,
}

#[derive(Default, Serialize, TS, JsonSchema)]
pub struct Learned {
    pub report: ReadReport,
    pub added: usize,
    /// The rows that have no label.
    pub unlabelled: Vec<u32>,
    /// How many rows were left out for each label that the team lacks.
    pub unknown: BTreeMap<String, usize>,
    pub new_categories: Vec<String>,
}

pub(crate) async fn learn(session: &Session, file: HistoryFile) -> Result<Learned> {
    jobs::run(session, "learn", async move |session, progress| {
        learn_file(&session, file, &TeamChoice::Published, &progress).await
    })
    .await
}

pub async fn learn_file(
    session: &Session,
    file: HistoryFile,
    choice: &TeamChoice,
    progress: &Progress,
) -> Result<Learned> {
    let mut team = teams::freeze(session, choice).await?;
    let (mut examples, mut learned) = read(&file).await?;
    let learning = begin_learning(session);
    let id_of = category_ids(&team.team.triage.clone().unwrap_or_default());
    let mut spellings = BTreeSet::new();
    let labels: IndexSet<&String> = examples.iter().map(|example| &example.category).collect();
    let missing = labels.into_iter().filter(|label| id_of(label).is_none() && spellings.insert(normalise(label)));
    let missing: Vec<String> = missing.cloned().collect();
    if file.add_categories && !missing.is_empty() {
        team = with_categories(session, team, &missing).await?;
        learned.new_categories = missing;
    }

    let id_of = category_ids(&team.team.triage.clone().unwrap_or_default());
    examples.retain_mut(|example| match id_of(&example.category) {
        Some(id) => {
            example.id = digest(&format!("{id}\n{}", example.id));
            example.category = id;
            true
        }
        None => {
            *learned.unknown.entry(example.category.clone()).or_default() += 1;
            false
        }
    });
    if examples.is_empty() {
        let labels = baton_engine::clip(&learned.unknown.into_keys().collect::<Vec<_>>().join(", "), 200);
        let fault = Fault::UnknownLabels { labels: labels.clone() };
        return Err(Error::new(ErrorKind::UnknownCategories, fault).with("labels", labels));
    }
    while !examples.is_empty() {
        let rest = examples.split_off(CHUNK.min(examples.len()));
        learned.added += session.store.add_examples(std::mem::replace(&mut examples, rest)).await?;
    }
    drop(learning);
    retrain(session, &team, progress).await?;
    Ok(learned)
}

/// Each example's `id` is still the wording that it is known by, since its category's id is not yet settled.
async fn read(file: &HistoryFile) -> Result<(Vec<NewExample>, Learned)> {
    let (mut chunks, reading) =
        ImportRequest { source: ImportSource::Path { path: file.path.clone() }, options: file.options.clone() }.read();
    let mut examples = Vec::new();
    let mut learned = Learned::default();
    while let Some(chunk) = chunks.recv().await {
        for ticket in chunk {
            // Mail and plain text have no columns: in a folder, the subfolder's name is their label.
            let folder = || ticket.file.split_once('/').map(|(folder, _)| folder.to_owned());
            // As it was first read, so that a file learned by an older version is not learned twice.
            let former = ticket.former.as_deref().filter(|former| !former.body.is_empty());
            let known_by = former.unwrap_or(&ticket);
            let wording = format!("{}\n{}", known_by.subject, known_by.body);
            match ticket.category.or_else(folder) {
                Some(category) => examples.push(NewExample {
                    id: wording,
                    file: ticket.file,
                    sender_address: ticket.sender_address,
                    category,
                    subject: ticket.subject,
                    body: ticket.body,
                }),
                None => learned.unlabelled.push(ticket.row),
            }
        }
    }
    learned.report = reading.await??;
    if examples.is_empty() {
        return Err(Error::in_file(&file.path, Fault::NoLabels));
    }
    Ok((examples, learned))
}

/// The live team gains them as a new version. A team from a file is published with them.
async fn with_categories(session: &Session, team: FrozenTeam, labels: &[String]) -> Result<FrozenTeam> {
    if labels.len() > MOST_CATEGORIES {
        return Err(Error::bad_input(Fault::TooManyLabels { labels: labels.len(), most: MOST_CATEGORIES }));
    }
    let note = Remark::CategoriesLearned { categories: labels.len() };
    publish_change(session, note, |changed| {
        if team.version.is_none() {
            changed.clone_from(&team.team);
        }
        let categories = &mut changed.triage.get_or_insert_default().categories;
        for label in labels {
            categories.entry(label.clone()).or_insert_with(Category::default);
        }
    })
    .await?;
    teams::published(session).await
}

pub(crate) async fn unlearn(session: &Session, ByName { name }: ByName) -> Result<()> {
    Ok(session.store.unlearn_file(name).await?)
}
