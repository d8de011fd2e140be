//! Deciding what a run does next. No I/O: starting and resuming ask the same question of the same state.

use serde_json::{Value, json};

use super::turn::{CallProgress, Phase, Turn};
use super::{RunState, output};
use crate::event::{Decision, Event, FailureKind, Pending, PendingReason, ToolResult, ToolStatus};
use crate::fault::Fault;
use crate::model::Call;
use crate::schema;
use crate::team::{Agent, Handoff, HistoryFilter, Role, Team, Tool};

pub(super) enum Step<'t> {
    /// The run is over, or waits for a person.
    Stop,
    Record(Vec<Event>),
    CheckInput(&'t Agent),
    AskModel(&'t Agent),
    RunTools(Vec<ToolJob<'t>>),
    CheckOutput(&'t Agent, Value),
}

pub(super) struct ToolJob<'t> {
    pub call: Call,
    pub tool: &'t Tool,
    pub arguments: Value,
    pub inner_decisions: Vec<Decision>,
}

impl Step<'_> {
    pub fn fail(kind: FailureKind, fault: Fault) -> Self {
        Self::Record(vec![Event::failed(kind, fault)])
    }
}

pub(super) fn next_step<'t>(team: &'t Team, state: &RunState, role: Role) -> Step<'t> {
    if state.outcome().is_some() {
        return Step::Stop;
    }
    let Some(agent) = team.agents.get(&state.agent) else {
        return Step::fail(FailureKind::ModelBehavior, Fault::NoSuchAgent { agent: state.agent.clone() });
    };
    let Some(screening) = &state.input_screening else { return Step::CheckInput(agent) };
    if let Some(why) = screening.objection() {
        return Step::fail(FailureKind::InputGuardrail, Fault::InputBlocked { why: why.into() });
    }
    match &state.turn {
        None => ask_model(agent, state),
        Some(turn) if turn.reply.unfinished => ask_model(agent, state),
        Some(turn) if turn.calls.is_empty() => output::after_answer(agent, state, &turn.reply),
        Some(turn) => after_calls(team, agent, state, turn, role),
    }
}

fn ask_model<'t>(agent: &'t Agent, state: &RunState) -> Step<'t> {
    if has_turns_left(state) {
        return Step::AskModel(agent);
    }
    Step::fail(FailureKind::MaxTurns, Fault::MaxTurns { most: state.start.max_turns })
}

pub(super) fn has_turns_left(state: &RunState) -> bool {
    state.own_usage().requests < u64::from(state.start.max_turns)
}

fn after_calls<'t>(team: &'t Team, agent: &'t Agent, state: &RunState, turn: &Turn, role: Role) -> Step<'t> {
    let handoff_tools = team.handoff_tools(agent);
    let mut answers = Vec::new();
    let mut jobs = Vec::new();
    let mut questions = Vec::new();
    let mut handoffs = Vec::new();
    let mut admitted = Vec::from_iter(state.admitted.values());
    for progress in state.open_calls() {
        let call = &progress.call;
        let plan = match handoff_tools.iter().find(|(name, _)| *name == call.name) {
            Some((_, handoff)) => match handoff.input().map(|schema| conformed(&call.arguments, schema)).transpose() {
                Ok(input) => {
                    handoffs.push(Transfer { call, handoff, input });
                    continue;
                }
                Err(cause) => wrong_arguments(&call.name, &cause),
            },
            None => plan_call(team, agent, progress, role, admitted.iter().filter(|tool| ***tool == call.name).count()),
        };
        if progress.phase == Phase::New && matches!(plan, Plan::Run(_) | Plan::Ask(_)) {
            admitted.push(&call.name);
        }
        match plan {
            Plan::Answer(status, text) => {
                answers.push(Event::ToolFinished(ToolResult::new(&progress.call.id, status, text)))
            }
            Plan::Run(job) => jobs.push(job),
            Plan::Ask(reason) => questions.push(Event::ApprovalRequested(question(progress, reason))),
            Plan::Wait => {}
        }
    }
    if !answers.is_empty() {
        Step::Record(answers)
    } else if !jobs.is_empty() {
        Step::RunTools(jobs)
    } else if !questions.is_empty() {
        Step::Record(questions)
    } else if !state.pending().is_empty() {
        Step::Stop
    } else if let Some((winner, losers)) = handoffs.split_first() {
        Step::Record(hand_off(team, winner, losers))
    } else {
        let stop = turn.calls.iter().find(|progress| agent.stop_on_tools.contains(&progress.call.name));
        match stop.and_then(CallProgress::result) {
            Some(result) => output::finish(agent, state, result.output.clone().into()),
            None => ask_model(agent, state),
        }
    }
}

enum Plan<'t> {
    Answer(ToolStatus, String),
    Run(ToolJob<'t>),
    Ask(PendingReason),
    Wait,
}

fn wrong_arguments<'t>(name: &str, cause: &str) -> Plan<'t> {
    let text =
        format!("`{name}` was not run, because its arguments are wrong: {cause}. Correct them and call it again.");
    Plan::Answer(ToolStatus::Error, text)
}

/// `admitted` counts the run's calls of this tool that count against its `max_calls`.
fn plan_call<'t>(team: &'t Team, agent: &Agent, progress: &CallProgress, role: Role, admitted: usize) -> Plan<'t> {
    let name = &progress.call.name;
    let Some(tool) = team.tools.get(name).filter(|_| agent.tools.contains(name)) else {
        let advice = advice_on_tools(team, agent);
        return Plan::Answer(ToolStatus::Error, format!("There is no tool named `{name}`. {advice}"));
    };
    let arguments = match read_arguments(tool, &progress.call.arguments) {
        Ok(arguments) => arguments,
        Err(cause) => return wrong_arguments(name, &cause),
    };
    let answer = |status, text: &str| Plan::Answer(status, text.to_owned());
    // Any question beyond the one for approval was about an unknown outcome.
    let was_interrupted = progress.questions > u32::from(tool.needs_approval);
    match progress.phase {
        Phase::Asked | Phase::Finished(_) => Plan::Wait,
        Phase::Rejected if was_interrupted => answer(
            ToolStatus::Rejected,
            "This call was interrupted, and a person chose not to repeat it. Whether it took effect is not known.",
        ),
        Phase::Rejected => {
            answer(ToolStatus::Rejected, "A person rejected this call, so it was not run. Do not try it again.")
        }
        // The driver waits for the tools it starts, so one that is found started belonged to a process that died.
        Phase::Started if tool.has_effects() && !tool.idempotent => Plan::Ask(PendingReason::UnknownOutcome),
        _ if !tool.allows(role) => answer(
            ToolStatus::Forbidden,
            "The signed-in user's role may not use this tool, so it was not run. Tell the user.",
        ),
        Phase::New if progress.repeats >= 2 => answer(
            ToolStatus::Error,
            "This exact call was already made twice, so it was not run again. Use the earlier results, or change the arguments.",
        ),
        Phase::New if tool.max_calls.is_some_and(|most| admitted >= most as usize) => answer(
            ToolStatus::Error,
            "This tool has been called as often as it may be, so it was not run. Go on with the results that you have.",
        ),
        Phase::New if tool.needs_approval => Plan::Ask(PendingReason::NeedsApproval),
        Phase::New | Phase::Approved | Phase::Started => Plan::Run(ToolJob {
            call: progress.call.clone(),
            tool,
            arguments,
            inner_decisions: progress.inner_decisions.clone(),
        }),
    }
}

fn advice_on_tools(team: &Team, agent: &Agent) -> String {
    let mut known = agent.tools.clone();
    known.extend(team.handoff_tools(agent).into_iter().map(|(name, _)| name));
    if known.is_empty() { "Answer without tools.".into() } else { format!("Use one of: {}.", known.join(", ")) }
}

/// A call's arguments as the tool receives them, or what is wrong with them.
pub fn read_arguments(tool: &Tool, text: &str) -> Result<Value, String> {
    conformed(text, &tool.argument_schema())
}

fn conformed(text: &str, schema: &Value) -> Result<Value, String> {
    let text = if text.trim().is_empty() { "{}" } else { text };
    let value = serde_json::from_str(text).map_err(|error| format!("they are not valid JSON ({error})"))?;
    schema::conform(value, schema)
}

fn question(progress: &CallProgress, reason: PendingReason) -> Pending {
    let Call { id: call_id, name, arguments } = progress.call.clone();
    let id = if progress.questions == 0 { call_id.clone() } else { format!("{call_id}#{}", progress.questions + 1) };
    Pending { id, call_id, tool: name, arguments, reason }
}

struct Transfer<'a> {
    call: &'a Call,
    handoff: &'a Handoff,
    input: Option<Value>,
}

fn hand_off(team: &Team, Transfer { call, handoff, input }: &Transfer, losers: &[Transfer]) -> Vec<Event> {
    // With the whole history the target reads the input in the call itself.
    let input = input.as_ref().filter(|_| handoff.history() != HistoryFilter::All).map(Value::to_string);
    let told = Vec::from_iter(handoff.message().into_iter().chain(input.as_deref()));
    let ignored = "Only the first handoff of a turn is carried out, so this one was ignored.";
    let losers =
        losers.iter().map(|lost| Event::ToolFinished(ToolResult::new(&lost.call.id, ToolStatus::Ignored, ignored)));
    let winner = Event::HandedOff {
        call_id: call.id.clone(),
        to: handoff.target().to_owned(),
        output: json!({"assistant": team.agent_name(handoff.target())}).to_string(),
        history: handoff.history(),
        message: (!told.is_empty()).then(|| told.join("\n\n")),
    };
    losers.chain([winner]).collect()
}
