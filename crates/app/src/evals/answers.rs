//! Giving a case to a team just as production would give it a ticket or a message.

use std::sync::Arc;

use baton_engine::event::{Failure, FailureKind, Outcome, RunStart, output_text};
use baton_engine::now_ms;
use baton_engine::run::RunState;
use baton_engine::team::{Team, Triage};
use baton_learn::Verdict;
use baton_runtime::runs::{Driven, Place, Runner};
use baton_store::evals::{EvalTarget, Placement};
use baton_store::runs::RunKind;
use baton_store::tickets::DecidedBy;
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use super::checks::{CheckKind, Observed};
use super::{CaseBody, EvalCase};
use crate::classifier::OnDevice;
use crate::knowledge::drafter;
use crate::text::category_ids;
use crate::triage::{Answers, Case, TriageRules, Triager};
use crate::{Error, ErrorKind, Fault, Result};

/// What a dataset's target is in one team.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Task<'a> {
    Triage,
    /// One step of triage, by its agent.
    Step(RunKind, &'a str),
    Draft(&'a str),
    Chat(&'a str),
}

impl<'a> Task<'a> {
    pub fn of(team: &'a Team, target: &'a EvalTarget) -> Result<Self> {
        let id = match target {
            EvalTarget::Triage => return Ok(Self::Triage),
            EvalTarget::Team => team.entry.as_ref(),
            EvalTarget::Agent { id } => Some(id),
        };
        let id = id.filter(|id| team.agents.contains_key(*id));
        let id = id.ok_or_else(|| Error::new(ErrorKind::NoEntry, Fault::NoAgentForCases))?;
        let Some(triage) = team.triage.as_ref().filter(|_| *target != EvalTarget::Team) else {
            return Ok(Self::Chat(id));
        };
        let duties = [
            (&triage.draft, Self::Draft(id)),
            (&triage.classify, Self::Step(RunKind::Classify, id)),
            (&triage.extract, Self::Step(RunKind::Extract, id)),
            (&triage.route, Self::Step(RunKind::Route, id)),
        ];
        Ok(duties.into_iter().find(|(agent, _)| agent.as_ref() == Some(id)).map_or(Self::Chat(id), |(_, task)| task))
    }

    pub fn agent(self) -> Option<&'a str> {
        match self {
            Self::Triage => None,
            Self::Step(_, id) | Self::Draft(id) | Self::Chat(id) => Some(id),
        }
    }
}

/// Leaves out the steps that cannot change what a case checks. With `step`, that one is the last.
pub(super) fn needed_for(mut rules: TriageRules, body: &CaseBody, step: Option<RunKind>) -> TriageRules {
    let only_placed = body.checks.iter().all(|check| check.kind.is_of_triage());
    let is_idle = body.is_only_about_category() || only_placed && !rules.routes_by_fields();
    let last = step.unwrap_or(if is_idle { RunKind::Classify } else { RunKind::Route });
    let triage = Arc::make_mut(&mut rules.triage);
    triage.extract.take_if(|_| last == RunKind::Classify);
    triage.route.take_if(|_| last != RunKind::Route);
    rules
}

pub(super) struct Answered {
    pub seen: Observed,
    pub run_ids: Vec<String>,
    pub failure: Option<Failure>,
}

/// One try at one case.
pub(super) struct Asking<'a> {
    pub runner: Runner,
    pub case: &'a EvalCase,
    pub key: &'a str,
    pub cancel: &'a CancellationToken,
}

impl Asking<'_> {
    fn as_ticket(&self) -> Case {
        Case {
            subject_id: self.case.id.clone(),
            key: self.key.into(),
            rehearsal: true,
            body: self.case.body.ticket_text(),
            sender: self.case.body.sender.clone(),
            photos: if self.runner.models.policy().photos { self.case.body.photos.clone() } else { Vec::new() },
            ..Case::default()
        }
    }

    /// For a step that comes after the category is known.
    fn given_category(&self, triage: &Triage) -> Option<String> {
        self.case.body.wanted(CheckKind::Category).and_then(category_ids(triage))
    }

    pub async fn chat(&self, agent: &str) -> Result<Answered> {
        let body = &self.case.body;
        let start = RunStart {
            history: body.earlier_items(),
            photos: body.photos.clone(),
            ..self.runner.start(agent, body.text.clone())
        };
        answer(&self.runner, start, &self.case.id, self.key, self.cancel).await
    }

    /// The output is the reply that a person would be given.
    pub async fn draft(&self) -> Result<Answered> {
        let rules = TriageRules::of(&self.runner.team)?;
        let ticket = self.as_ticket();
        let category = self.given_category(&rules.triage);
        let fields = rules.fields(&ticket.body, category.as_deref(), &Value::Null);
        let facts = ticket.facts(category.as_deref().unwrap_or_default(), &fields);
        let briefed = drafter::brief(&self.runner, facts, ticket.photos).await?;
        let (driven, written) = briefed.rehearse(&self.runner, &self.case.id, self.key, self.cancel).await?;
        let unasked = || {
            // No draft would meet every demand of what a draft must not say.
            let is_expected = self.case.body.checks.iter().any(|check| check.name == "covered");
            let failure = (!is_expected).then(|| Failure::new(FailureKind::InvalidOutput, Fault::NothingToDraftFrom));
            let seen = Observed { fields: json!({"covered": false}), on_device: true, ..Observed::default() };
            Answered { seen, run_ids: Vec::new(), failure }
        };
        let mut answered = driven.map_or_else(unasked, Answered::of);
        answered.seen.category = category;
        match written {
            Ok(draft) => answered.seen.output = draft.text,
            Err(void) if answered.failure.is_none() => {
                answered.failure = Some(Failure::new(FailureKind::InvalidOutput, void.to_fault()));
            }
            Err(_) => {}
        }
        Ok(answered)
    }

    /// With `step`, that step's agent is asked whatever the on-device classifier has proved, and no later one.
    pub async fn triage(&self, on_device: OnDevice, step: Option<RunKind>) -> Result<Answered> {
        let Self { runner, case, cancel, .. } = self;
        let rules = match step.is_none() && !case.body.is_only_about_category() {
            true => TriageRules::at_desk(&runner.session, &runner.team).await?,
            false => TriageRules::of(&runner.team)?,
        };
        let rules = needed_for(rules, &case.body, step);
        let given = self.given_category(&rules.triage).filter(|_| step.is_some_and(|step| step != RunKind::Classify));
        let known =
            given.map(|category| Answers { category, reason: Some((String::new(), now_ms())), ..Answers::default() });

        let language = runner.session.scope().language;
        let asks = Some(runner.clone()).filter(|_| step.is_some() || runner.models.has_provider());
        let triager = Triager { rules, on_device, language, runner: asks };
        let ticket = self.as_ticket();
        let mut assessed = triager.assess_one(&ticket).await?;
        if step.is_some() {
            assessed.verdict = Verdict::Unproved;
        }
        let triaged = triager.decide(&ticket, assessed, known.unwrap_or_default(), cancel).await?;

        let outcome = triaged.outcome;
        let mut fields = json!(outcome.fields);
        fields["queue"] = json!(outcome.queue);
        fields["priority"] = json!(outcome.priority);
        fields["summary"] = json!(outcome.summary);
        let mut seen = Observed {
            placement: Placement::of(&outcome).filter(|_| step.is_none()),
            output: outcome.reason,
            remark: outcome.findings.reason,
            // After a failed step the category is only the on-device stand-in, which is not what is being tested.
            category: outcome.category.filter(|_| outcome.findings.failure.is_none()),
            fields,
            usage: triaged.usage,
            on_device: step.is_none()
                && outcome.decided_by == DecidedBy::OnDevice
                && outcome.findings.failure.is_none(),
            ..Observed::default()
        };
        if let Some((_, run_id)) = triaged.runs.iter().find(|(kind, _)| Some(*kind) == step) {
            let state = RunState::fold(&runner.session.store.run(run_id).await?.1);
            let own = Answered::of(Driven { run_id: run_id.clone(), state }).seen;
            (seen.output, seen.last_agent, seen.remark) = (own.output, own.last_agent, None);
        }
        let run_ids = triaged.runs.into_iter().map(|(_, id)| id).collect();
        Ok(Answered { seen, run_ids, failure: outcome.findings.failure })
    }
}

impl Answered {
    fn of(Driven { run_id, state }: Driven) -> Self {
        let (output, failure) = match state.outcome().cloned() {
            Some(Outcome::Completed { output }) => (output, None),
            Some(Outcome::Failed(failure)) => (Value::from(""), Some(failure)),
            None => (Value::from(""), None),
        };
        let seen = Observed {
            output: output_text(&output),
            category: output["category"].as_str().map(str::to_owned),
            // An agent with no schema may still answer in JSON.
            fields: output.as_str().and_then(|text| serde_json::from_str(text).ok()).unwrap_or(output),
            last_agent: state.agent().to_owned(),
            usage: state.usage(),
            ..Observed::default()
        };
        Self { seen, run_ids: vec![run_id], failure }
    }
}

pub(super) async fn answer(
    runner: &Runner,
    start: RunStart,
    subject_id: &str,
    key: &str,
    cancel: &CancellationToken,
) -> Result<Answered> {
    let place = Place { kind: RunKind::Eval, subject_id: subject_id.to_owned(), key: key.to_owned() };
    Ok(Answered::of(runner.run_step(place, start, cancel).await?))
}
