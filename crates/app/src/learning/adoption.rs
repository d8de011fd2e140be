//! Makes categories of groups of tickets: a published version, with the groups' members as its first examples.

use baton_engine::fault::Remark;
use baton_engine::team::{Category, Team, Triage};
use baton_learn::{floats, normalise};
use baton_runtime::jobs::{self, Progress};
use baton_runtime::teams;
use baton_store::learning::{ExampleVector, NewExample};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::routing::triage_again;
use super::sample::{self, TicketSample};
use crate::classifier::{is_starter, retrain};
use crate::studio::versions::publish_change;
use crate::text::category_ids;
use crate::{Error, Fault, Result, Session};

const NAME_CHARS: usize = 80;

#[derive(Deserialize, TS, JsonSchema)]
pub struct Adoption {
    /// Where the members are from.
    pub source: TicketSample,
    /// Those of one name become one category. One with the name of a category of the team's adds to that.
    pub categories: Vec<AcceptedCategory>,
    /// Remove the categories that came with Baton, but for Other and those that a rule names.
    #[serde(default)]
    pub replace_starters: bool,
    /// Beside the open members, triage again all that waits in review.
    #[serde(default)]
    pub triage_review: bool,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct AcceptedCategory {
    pub name: String,
    pub definition: Option<String>,
    /// As proposed.
    pub members: Vec<String>,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct Adopted {
    pub new_categories: Vec<String>,
    pub examples: usize,
    /// The numbers of the tickets to triage again.
    #[serde(skip)]
    pub affected: Vec<i64>,
}

pub(crate) async fn adopt(session: &Session, adoption: Adoption) -> Result<Adopted> {
    let work = async move |session, progress| adopt_now(&session, adoption, &progress).await;
    let adopted = jobs::run(session, "learn", work).await?;
    triage_again(session, adopted.affected.clone()).await?;
    Ok(adopted)
}

/// Leaves the triage of the affected tickets to the caller.
pub async fn adopt_now(session: &Session, adoption: Adoption, progress: &Progress) -> Result<Adopted> {
    let Adoption { source, categories, replace_starters, triage_review } = adoption;
    let is_name = |name: &str| name.contains(char::is_alphanumeric) && name.chars().count() <= NAME_CHARS;
    if categories.is_empty() || !categories.iter().all(|category| is_name(&category.name)) {
        return Err(Error::bad_input(Fault::CategoryName { most: NAME_CHARS }));
    }
    let (ids, new) = identified(&teams::published(session).await?.team, &categories);
    // The least typical first, since those are the first to make way for confirmed tickets.
    let members =
        categories.iter().zip(&ids).flat_map(|(one, id)| one.members.iter().rev().map(|key| (key.clone(), id.clone())));
    let members = Vec::from_iter(members);
    let of_tickets = matches!(source, TicketSample::Inbox);
    let guesses = guesses(source, members).await?;

    let note = Remark::CategoriesFound { categories: new.len() };
    publish_change(session, note, |team| add(team.triage.get_or_insert_default(), &new, &ids, replace_starters))
        .await?;
    let keys: Vec<String> = guesses.iter().map(|guess| guess.id.clone()).collect();
    let examples = session.store.add_guesses(guesses, of_tickets).await?;
    let mut affected = if triage_review { session.store.tickets_in_review().await? } else { Vec::new() };
    if of_tickets {
        let tickets = session.store.words_of_tickets(keys).await?;
        affected.extend(tickets.iter().filter(|ticket| ticket.is_open).map(|ticket| ticket.number));
    } else {
        let vectors = sample::take_file_vectors(session).into_iter();
        let stored =
            vectors.map(|(id, vector)| ExampleVector { id, confirmed: true, vector: floats::to_bytes(&vector) });
        session.store.save_example_vectors(stored.collect()).await?;
    }
    affected.sort_unstable();
    affected.dedup();
    retrain(session, &teams::published(session).await?, progress).await?;
    Ok(Adopted { new_categories: new.into_keys().collect(), examples, affected })
}

/// The id of each, and the categories that the team lacks.
fn identified(team: &Team, accepted: &[AcceptedCategory]) -> (Vec<String>, IndexMap<String, Category>) {
    let known = category_ids(&team.triage.clone().unwrap_or_default());
    let mut new = IndexMap::<String, Category>::new();
    let mut ids = Vec::new();
    for AcceptedCategory { name, definition, .. } in accepted {
        let name = Vec::from_iter(name.split_whitespace()).join(" ");
        let earlier = || new.keys().find(|id| normalise(id) == normalise(&name)).cloned();
        let id = known(&name).or_else(earlier).unwrap_or_else(|| {
            let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            let id = Vec::from_iter(words).join("_").to_lowercase();
            let definition = definition.as_deref().map(str::trim).filter(|text| !text.is_empty()).map(str::to_owned);
            new.entry(id.clone()).or_insert(Category { name: Some(name.clone()), definition, ..Category::default() });
            id
        });
        ids.push(id);
    }
    (ids, new)
}

fn add(triage: &mut Triage, new: &IndexMap<String, Category>, accepted: &[String], replace_starters: bool) {
    let named: Vec<String> = triage.rules.iter().flat_map(|rule| rule.when.categories.clone()).collect();
    let stays = |id: &String| id == Triage::CATCH_ALL || !is_starter(id) || named.contains(id) || accepted.contains(id);
    triage.categories.retain(|id, _| !replace_starters || stays(id));
    for (id, category) in new {
        triage.categories.entry(id.clone()).or_insert_with(|| category.clone());
    }
}

/// From each member's key and its category's id.
async fn guesses(source: TicketSample, members: Vec<(String, String)>) -> Result<Vec<NewExample>> {
    let TicketSample::Path { path, options } = source else {
        return Ok(members
            .into_iter()
            .map(|(id, category)| NewExample { id, category, ..NewExample::default() })
            .collect());
    };
    let (rows, _) = sample::rows(path.clone(), *options).await?;
    let guess = |(key, category)| Some(NewExample { category, ..rows.get(&key)?.clone() });
    members
        .into_iter()
        .map(guess)
        .collect::<Option<_>>()
        .ok_or_else(|| Error::in_file(&path, Fault::ChangedSinceGrouped))
}
