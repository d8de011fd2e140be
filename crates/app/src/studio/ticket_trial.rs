//! One ticket through the live version and the draft, step by step. Nothing about the ticket changes.

use baton_engine::event::{Failure, Outcome};
use baton_engine::fault::Remark;
use baton_engine::model::Usage;
use baton_engine::run::RunState;
use baton_learn::Verdict;
use baton_runtime::teams::{self, TeamChoice};
use baton_store::evals::Placement;
use baton_store::knowledge::ReplyDraft;
use baton_store::runs::RunKind;
use baton_store::tickets::{DecidedBy, Fields, ReviewCause};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

use crate::knowledge::drafter;
use crate::traces::Answering;
use crate::triage::{Answers, Case, Rehearsal, Triaged, Triager};
use crate::{Error, Fault, Result, Session};

/// What the runs of a typed ticket belong to.
const TYPED: &str = "typed";

#[derive(Deserialize, TS, JsonSchema)]
#[serde(tag = "from", rename_all = "snake_case")]
pub enum TriedTicket {
    Inbox { id: String },
    Typed { text: String, sender: Option<String> },
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct TicketTrialRequest {
    pub ticket: TriedTicket,
    /// Also where the on-device classifier would decide alone.
    pub ask_classifier: bool,
    pub draft_reply: bool,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct TicketTrial {
    pub live: TrialSide,
    pub draft: TrialSide,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct TrialSide {
    /// The on-device classifier's guess, and whether it has proved that it may decide alone.
    pub guess: Option<String>,
    pub is_proved: bool,
    /// Those that a model was asked. Both sides name the same run where they would have asked the same.
    pub steps: Vec<TrialStep>,
    pub decided_by: DecidedBy,
    pub reason: String,
    pub remark: Option<Remark>,
    pub summary: String,
    pub fields: Fields,
    pub rules: Vec<String>,
    /// Absent after a provider's failure.
    pub placement: Option<Placement>,
    pub cause: Option<ReviewCause>,
    pub reply: Option<ReplyDraft>,
    /// Why the drafter's answer was no draft.
    pub reply_fault: Option<Fault>,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct TrialStep {
    pub kind: RunKind,
    pub run_id: String,
    pub models: Vec<String>,
    pub output: Option<Value>,
    pub failure: Option<Failure>,
    pub latency_ms: i64,
    pub usage: Usage,
}

pub(crate) async fn run(session: &Session, request: TicketTrialRequest) -> Result<TicketTrial> {
    let draft = teams::freeze(session, &TeamChoice::Draft).await?;
    let live = teams::published(session).await?;
    let (rehearsal, case) = match &request.ticket {
        TriedTicket::Inbox { id } => {
            let ticket = session.store.ticket(id).await?;
            let rehearsal = Rehearsal::of(session, live, draft, std::slice::from_ref(&ticket)).await?;
            let case = rehearsal.case_of(&ticket).await?;
            (rehearsal, case)
        }
        TriedTicket::Typed { text, .. } if text.trim().is_empty() => return Err(Error::bad_input(Fault::MessageEmpty)),
        TriedTicket::Typed { text, sender } => {
            let rehearsal = Rehearsal::of(session, live, draft, &[]).await?;
            let sender = sender.as_ref().map(|address| address.trim().to_owned()).filter(|address| !address.is_empty());
            let typed = Case { subject_id: TYPED.into(), body: text.trim().to_owned(), sender, ..Case::default() };
            let case = rehearsal.rehearsed(typed);
            (rehearsal, case)
        }
    };
    let (live, draft) = futures::try_join!(
        side(session, &rehearsal.live, &case, &request),
        side(session, &rehearsal.draft, &case, &request)
    )?;
    Ok(TicketTrial { live, draft })
}

async fn side(session: &Session, triager: &Triager, case: &Case, request: &TicketTrialRequest) -> Result<TrialSide> {
    let cancel = &CancellationToken::new();
    let mut seen = triager.assess_one(case).await?;
    let (guess, is_proved) = (seen.category.clone(), seen.verdict == Verdict::Proved);
    if is_proved && request.ask_classifier && triager.runner.is_some() && triager.rules.triage.classify.is_some() {
        seen.verdict = Verdict::Unproved;
    }
    let Triaged { outcome, mut runs, .. } = triager.decide(case, seen, Answers::default(), cancel).await?;

    let mut written = None;
    if let Some(runner) =
        triager.runner.as_ref().filter(|_| request.draft_reply && triager.rules.triage.draft.is_some())
    {
        let runner = runner.rehearsing_for_customer();
        let facts = case.facts(outcome.category.as_deref().unwrap_or_default(), &outcome.fields);
        let briefed = drafter::brief(&runner, facts, case.photos.clone()).await?;
        let (driven, reply) = briefed.rehearse(&runner, &case.subject_id, &case.key, cancel).await?;
        runs.extend(driven.map(|driven| (RunKind::Draft, driven.run_id)));
        written = Some(reply);
    }
    let mut steps = Vec::new();
    for (kind, run_id) in runs {
        steps.push(step(session, kind, run_id).await?);
    }
    Ok(TrialSide {
        guess,
        is_proved,
        steps,
        placement: Placement::of(&outcome),
        decided_by: outcome.decided_by,
        reason: outcome.reason,
        remark: outcome.findings.reason,
        summary: outcome.summary,
        fields: outcome.fields,
        rules: outcome.findings.rules,
        cause: outcome.findings.cause,
        reply_fault: written.as_ref().and_then(|reply| Some(reply.as_ref().err()?.to_fault())),
        reply: written.and_then(Result::ok),
    })
}

async fn step(session: &Session, kind: RunKind, run_id: String) -> Result<TrialStep> {
    let (run, entries) = session.store.run(&run_id).await?;
    let state = RunState::fold(&entries);
    let (output, failure) = match state.outcome().cloned() {
        Some(Outcome::Completed { output }) => (Some(output), None),
        Some(Outcome::Failed(failure)) => (None, Some(failure)),
        None => (None, None),
    };
    let models = Answering::in_journal(&entries).into_iter().map(|answering| answering.model).collect();
    Ok(TrialStep {
        kind,
        run_id,
        models,
        output,
        failure,
        latency_ms: run.updated_at - run.started_at,
        usage: state.usage(),
    })
}
