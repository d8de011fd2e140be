//! Proposes a better instruction or better category definitions, after GEPA (arXiv 2507.19457). It never publishes.

mod budget;
mod leaks;
mod search;

use baton_engine::now_ms;
use baton_engine::team::Team;
use baton_runtime::input::ById;
use baton_runtime::jobs::{self, Job, Progress};
use baton_runtime::teams::{self, TeamChoice};
use baton_store::evals::Split;
use baton_store::new_id;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::budget::Budget;
use super::EvalCase;
use super::run::{self, EvalRequest, SideChoice};
use super::subject::Subject;
use crate::rate::Rate;
use crate::studio::draft;
use crate::{Error, ErrorKind, Fault, Result, Session};

/// The texts that may be rewritten: one agent's instructions under its id, or each definition under its category's.
type Texts = IndexMap<String, String>;

#[derive(Clone, Deserialize, TS, JsonSchema)]
pub struct ProposalRequest {
    pub dataset_id: String,
    /// Whose instructions to improve. Absent for the category definitions.
    pub agent: Option<String>,
    /// The most model requests, those of the final test included.
    pub budget: u64,
}

#[derive(Clone, Serialize, Deserialize, TS, JsonSchema)]
pub struct Proposal {
    pub id: String,
    pub created_at: i64,
    pub agent: Option<String>,
    pub before: Texts,
    /// Absent if nothing beat the draft on the validation cases.
    pub after: Option<Texts>,
    /// The draft's and the best candidate's.
    pub validation: (Rate, Rate),
    /// The one comparison on the test cases, which the search never saw.
    pub eval_id: Option<String>,
    pub tried: usize,
    /// Candidates that were thrown out for copying a customer's text.
    pub refused: usize,
    pub requests: u64,
    pub accepted: Option<bool>,
    /// The draft holds its texts now. Found when it is listed.
    #[serde(default)]
    pub in_draft: bool,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct ProposalDecision {
    pub dataset_id: String,
    pub id: String,
    pub accept: bool,
}

fn texts_of(team: &Team, agent: Option<&str>) -> Texts {
    match agent {
        Some(id) => team.agents.get(id).map(|agent| (id.to_owned(), agent.instructions.clone())).into_iter().collect(),
        None => team
            .triage
            .iter()
            .flat_map(|triage| &triage.categories)
            .map(|(id, category)| (id.clone(), category.definition.clone().unwrap_or_default()))
            .collect(),
    }
}

fn rewrite(team: &mut Team, agent: Option<&str>, texts: &Texts) {
    for (id, text) in texts {
        if let Some(agent) = agent.and_then(|id| team.agents.get_mut(id)) {
            agent.instructions.clone_from(text);
        } else if let Some(category) = team.triage.as_mut().and_then(|triage| triage.categories.get_mut(id)) {
            category.definition = Some(text.clone()).filter(|text| !text.is_empty());
        }
    }
}

pub(crate) async fn start(session: &Session, request: ProposalRequest) -> Result<Job> {
    let cases = super::corrections::current_cases(session, &request.dataset_id).await?;
    let draft = teams::freeze(session, &TeamChoice::Draft).await?;
    let size = |split| cases.iter().filter(|case| case.split == split).count() as u64;
    if [Split::Train, Split::Validation, Split::Test].map(size).contains(&0) {
        return Err(Error::new(ErrorKind::TooFewCases, Fault::SplitsIncomplete));
    }
    let least = 2 * (size(Split::Validation) + size(Split::Test) + size(Split::Train).min(search::BATCH as u64)) + 1;
    if request.budget < least {
        return Err(Error::new(ErrorKind::SmallBudget, Fault::SmallBudget { least }).with("least", least));
    }
    if texts_of(&draft.team, request.agent.as_deref()).is_empty() {
        return Err(baton_store::Error::NotFound("agent").into());
    }
    Ok(jobs::start(session, "propose", async move |session, progress| {
        propose(&session, request, draft, cases, &progress).await
    }))
}

async fn propose(
    session: &Session,
    request: ProposalRequest,
    draft: teams::FrozenTeam,
    cases: Vec<EvalCase>,
    progress: &Progress,
) -> Result<()> {
    let agent = request.agent.as_deref();
    let target = session.store.dataset(&request.dataset_id).await?.target;
    let budget = Budget::new(request.budget, progress.clone());
    let mut subject = Subject::new(session, draft.clone(), Default::default(), target, &cases).await?;
    subject.wrap_models(|model| budget.guard(model));
    let of = |split| cases.iter().filter(|case| case.split == split).cloned().collect::<Vec<_>>();
    let search = search::Search {
        dataset_id: &request.dataset_id,
        subject,
        agent,
        budget: &budget,
        cancel: &progress.cancel,
        train: of(Split::Train),
        validation: of(Split::Validation),
        test_size: of(Split::Test).len(),
    };
    let found = search.run().await?;
    let mut eval_id = None;
    if let Some(texts) = &found.best {
        let mut team = Team::clone(&draft.team);
        rewrite(&mut team, agent, texts);
        let side = |yaml| SideChoice { team: TeamChoice::Text { yaml }, options: Default::default() };
        let written = session.store.team_yaml(draft.id).await?;
        let sides = vec![side(team.to_yaml_over(&written)?), side(written)];
        let test = EvalRequest {
            dataset_id: request.dataset_id.clone(),
            sides,
            split: Some(Split::Test),
            repeats: 1,
            max_cost: None,
            concurrency: None,
        };
        let id = eval_id.insert(run::plan(session, test).await?);
        let unreported = jobs::track(session, "eval", progress.cancel.clone()).silent();
        run::carry_out_with(session, id, &unreported, |subject| subject.wrap_models(|model| budget.guard(model)))
            .await?;
    }
    let proposal = Proposal {
        id: new_id(),
        created_at: now_ms(),
        before: texts_of(&draft.team, agent),
        agent: request.agent.clone(),
        after: found.best,
        validation: found.validation,
        eval_id,
        tried: found.tried,
        refused: found.refused,
        requests: budget.used(),
        accepted: None,
        in_draft: false,
    };
    Ok(session.store.save_proposal(request.dataset_id.clone(), proposal.id.clone(), proposal).await?)
}

pub(crate) async fn list(session: &Session, ById { id }: ById) -> Result<Vec<Proposal>> {
    let mut proposals: Vec<Proposal> = session.store.proposals(id).await?;
    let draft = draft::get(session, ()).await?.team;
    for proposal in &mut proposals {
        let present = draft.as_ref().map(|team| texts_of(team, proposal.agent.as_deref()));
        proposal.in_draft = proposal.after.is_some() && present == proposal.after;
    }
    Ok(proposals)
}

/// Accepting writes it into the draft.
pub(crate) async fn decide(
    session: &Session,
    ProposalDecision { dataset_id, id, accept }: ProposalDecision,
) -> Result<()> {
    let found = list(session, ById { id: dataset_id.clone() }).await?.into_iter().find(|proposal| proposal.id == id);
    let proposal = found.ok_or(baton_store::Error::NotFound("proposal"))?;
    if let Some(texts) = proposal.after.as_ref().filter(|_| accept) {
        let agent = proposal.agent.as_deref();
        if texts_of(&teams::freeze(session, &TeamChoice::Draft).await?.team, agent) != proposal.before {
            return Err(baton_store::Error::Stale("draft").into());
        }
        draft::change(session, |team| rewrite(team, agent, texts)).await?;
    }
    Ok(session.store.save_proposal(dataset_id, id, Proposal { accepted: Some(accept), ..proposal }).await?)
}
