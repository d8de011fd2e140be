//! Making datasets from what people have corrected, disliked or traced, and editing them.

use std::path::PathBuf;

use baton_engine::event::{Outcome, output_text};
use baton_engine::model::Item;
use baton_engine::run::RunState;
use baton_engine::{now_ms, personal};
use baton_formats::FileNotice;
use baton_learn::without_numbers;
use baton_runtime::input::ById;
use baton_runtime::runs;
use baton_store::evals::{CasesPut, Dataset, EvalTarget, NewCase, Split};
use baton_store::hash;
use baton_store::runs::RunKind;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::checks::{Check, CheckKind};
use super::corrections::{case_of, current_cases, is_corrected};
use super::{CaseBody, EvalCase, Speaker, Turn, case_file, merging};
use crate::text::text_key;
use crate::{Error, Fault, Result, Session, accounts};

#[derive(Deserialize, TS, JsonSchema)]
pub struct NewDataset {
    pub name: String,
    pub target: EvalTarget,
}

#[derive(Deserialize, TS, JsonSchema)]
#[serde(tag = "from", rename_all = "snake_case")]
pub enum CaseSource {
    /// Tickets whose category, queue or priority a person changed, and with `accepted` those that they confirmed too.
    Tickets {
        accepted: bool,
        days: Option<u32>,
    },
    ThumbsDown,
    Run {
        id: String,
    },
    File {
        path: PathBuf,
    },
    Written {
        body: CaseBody,
    },
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct CaseIntake {
    pub dataset_id: String,
    pub source: CaseSource,
    /// Replace phones, mail addresses and card and ID numbers.
    pub mask: bool,
}

#[derive(Default, Serialize, TS, JsonSchema)]
pub struct CasesAdded {
    pub added: usize,
    /// Cases of the same text that were there, and have gained or changed a check.
    pub updated: usize,
    pub duplicates: usize,
    /// The texts that came twice with checks that contradict each other. The first's were kept.
    pub contradicted: Vec<String>,
    pub notices: Vec<FileNotice>,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct CaseEdit {
    pub dataset_id: String,
    pub id: String,
    /// Absent to remove the case.
    pub body: Option<CaseBody>,
}

pub(crate) async fn list(session: &Session, (): ()) -> Result<Vec<Dataset>> {
    Ok(session.store.datasets().await?)
}

pub(crate) async fn create(session: &Session, NewDataset { name, target }: NewDataset) -> Result<String> {
    Ok(session.store.add_dataset_once(accounts::checked_name(&name)?, target).await?)
}

pub(crate) async fn delete(session: &Session, ById { id }: ById) -> Result<()> {
    Ok(session.store.delete_dataset(id).await?)
}

pub(crate) async fn cases(session: &Session, ById { id }: ById) -> Result<Vec<EvalCase>> {
    current_cases(session, &id).await
}

/// Half go to train and a quarter each to validation and test, by their text alone, so no case ever moves.
pub(super) fn new_case(body: CaseBody, split: Option<Split>) -> Result<NewCase> {
    if body.text.trim().is_empty() || body.checks.is_empty() {
        return Err(Error::bad_input(Fault::CaseIncomplete));
    }
    if let Some(fault) = body.checks.iter().find_map(Check::flaw) {
        return Err(Error::bad_input(fault));
    }
    if body.history.iter().any(|turn| turn.content.trim().is_empty()) {
        return Err(Error::bad_input(Fault::BadHistory));
    }
    // "Yes, please" is another case after other turns, and "Broken" with another photo.
    let context = body.history.iter().map(|turn| &turn.content).chain(body.photos.iter().map(|photo| &photo.id));
    let sender = body.sender.as_ref().filter(|_| body.checks_placement() && body.taken.is_none());
    let whole = Vec::from_iter(context.chain(sender).chain([&body.text]).map(String::as_str)).join("\n");
    let family = hash(&[without_numbers(&body.text).as_bytes()]);
    let split =
        split.unwrap_or([Split::Train, Split::Train, Split::Validation, Split::Test][usize::from(family[0] % 4)]);
    Ok(NewCase { text_key: text_key(&whole), family, split, ticket_id: None, chat_id: None, body: json!(body) })
}

fn masked(mut body: CaseBody) -> CaseBody {
    let recorded =
        body.recordings.iter_mut().flat_map(|recording| recording.arguments.iter_mut().chain([&mut recording.output]));
    for text in [&mut body.text, &mut body.note]
        .into_iter()
        .chain(body.checks.iter_mut().map(|check| &mut check.value))
        .chain(recorded)
        .chain(body.history.iter_mut().map(|turn| &mut turn.content))
    {
        *text = personal::mask(text, &personal::find(text));
    }
    // A rule for a whole domain still applies. Nothing can be masked in a photo.
    let sender = body.sender.as_deref().and_then(|address| Some(address[address.rfind('@')?..].to_owned()));
    CaseBody { sender, photos: Vec::new(), ..body }
}

/// Stores them, each text once.
pub(super) async fn put(session: &Session, dataset_id: String, cases: Vec<NewCase>) -> Result<CasesAdded> {
    let offered = cases.len();
    let (cases, contradicted) = merging::one_a_text(cases);
    let CasesPut { added, updated } = session.store.put_cases(dataset_id, cases, merging::with_newer).await?;
    Ok(CasesAdded { added, updated, duplicates: offered - added - updated, contradicted, notices: Vec::new() })
}

pub(crate) async fn add(session: &Session, CaseIntake { dataset_id, source, mask }: CaseIntake) -> Result<CasesAdded> {
    let store = &session.store;
    current_cases(session, &dataset_id).await?;
    let prepare = |body: CaseBody, split| new_case(if mask { masked(body) } else { body }, split);
    let mut cases = Vec::new();
    let mut notices = Vec::new();
    match source {
        CaseSource::Tickets { accepted, days } => {
            let since = days.map_or(0, |days| now_ms() - i64::from(days) * 86_400_000);
            let mut tickets = store.confirmed_tickets(since).await?;
            tickets.retain(|ticket| accepted || is_corrected(ticket));
            if store.dataset(&dataset_id).await?.target == EvalTarget::Triage {
                tickets.extend(store.moved_tickets(since).await?);
            }
            for ticket in tickets {
                let body = case_of(session, &ticket).await?;
                cases.push(NewCase { ticket_id: Some(ticket.id), ..prepare(body, None)? });
            }
        }
        CaseSource::ThumbsDown => {
            for exchange in store.disliked_exchanges().await? {
                let (body, ticket_id, chat_id) = of_run(session, &exchange.run_id, Some(exchange.note)).await?;
                cases.push(NewCase { ticket_id, chat_id, ..prepare(body, None)? });
            }
        }
        CaseSource::Run { id } => {
            let (body, ticket_id, chat_id) = of_run(session, &id, None).await?;
            cases.push(NewCase { ticket_id, chat_id, ..prepare(body, None)? });
        }
        CaseSource::File { path } => {
            let file = case_file::read(path).await?;
            cases = file.cases.into_iter().map(|(body, split)| prepare(body, split)).collect::<Result<_>>()?;
            notices = file.notices;
        }
        CaseSource::Written { body } => cases.push(prepare(CaseBody { taken: None, ..body }, None)?),
    }
    Ok(CasesAdded { notices, ..put(session, dataset_id, cases).await? })
}

/// The case, with the ticket or chat that it is erased with. A `complaint` says that the run's answer was bad;
/// otherwise the case pins what the run did.
async fn of_run(
    session: &Session,
    id: &str,
    complaint: Option<String>,
) -> Result<(CaseBody, Option<String>, Option<String>)> {
    let (run, entries) = session.store.run(id).await?;
    let recordings = runs::recordings(session, &run).await?;
    let ticket = session.store.ticket(&run.subject_id).await.ok();
    if let Some(ticket) =
        ticket.as_ref().filter(|ticket| run.kind != RunKind::Draft && ticket.handling.category.is_some())
    {
        return Ok((CaseBody { recordings, ..case_of(session, ticket).await? }, Some(run.subject_id), None));
    }
    let state = RunState::fold(&entries);
    let checks = match (&complaint, state.outcome()) {
        (Some(note), _) if !note.trim().is_empty() => {
            vec![Check::new(CheckKind::Judge, format!("It does not have this fault: {note}"))]
        }
        (Some(_), Some(Outcome::Completed { output })) => {
            let rejected = baton_engine::clip(&output_text(output), 500);
            vec![Check::new(CheckKind::Judge, format!("It is more helpful than this rejected answer: {rejected}"))]
        }
        _ => {
            let called = indexmap::IndexSet::<&String>::from_iter(recordings.iter().map(|recording| &recording.tool));
            let tools = called.into_iter().map(|tool| Check::new(CheckKind::ToolCalled, tool));
            [Check::new(CheckKind::LastAgent, state.agent())].into_iter().chain(tools).collect()
        }
    };
    let start = state.start();
    let turns = start.history.iter().cloned().filter_map(|item| match item {
        Item::User { text } => Some(Turn { role: Speaker::User, content: text }),
        Item::Assistant { text } => Some(Turn { role: Speaker::Assistant, content: text }),
        _ => None,
    });
    let body = CaseBody {
        text: start.input.clone(),
        history: turns.filter(|turn| !turn.content.trim().is_empty()).collect(),
        photos: start.photos.clone(),
        checks,
        note: complaint.unwrap_or_default(),
        recordings,
        ..CaseBody::default()
    };
    Ok((body, ticket.map(|ticket| ticket.id), (run.kind == RunKind::Chat).then_some(run.subject_id)))
}

pub(crate) async fn edit(session: &Session, CaseEdit { dataset_id, id, body }: CaseEdit) -> Result<()> {
    let stored: Vec<EvalCase> = session.store.cases(&dataset_id, None).await?;
    let stored = stored.into_iter().find(|case| case.id == id).ok_or(baton_store::Error::NotFound("case"))?;
    let edited = body.map(|body| CaseBody { taken: stored.body.taken, ..body });
    let replacement = edited.map(|body| new_case(body, Some(stored.split))).transpose()?;
    Ok(session.store.replace_case(dataset_id, id, replacement).await?)
}
