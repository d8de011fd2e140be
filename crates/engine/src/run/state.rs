//! The fold: everything that is known about a run, from its events alone.

use std::collections::HashMap;

use serde_json::Value;

use super::turn::{CallProgress, Phase, Turn, WINNING_HANDOFF_ROUND};
use crate::event::{Entry, Event, FailureKind, Outcome, Pending, RunStart, Screening, ToolResult, ToolStatus};
use crate::model::{Item, Reply, Usage};
use crate::team::HistoryFilter;

const WITHHELD: &str = "This result was withheld by a guardrail.";

#[derive(Clone, Debug, Default)]
pub struct RunState {
    pub(super) start: RunStart,
    pub(super) agent: String,
    pub(super) input_screening: Option<Screening>,
    pub(super) output_screening: Option<Screening>,
    /// What the model sees, before the open turn.
    seen: Vec<Item>,
    /// What a chat keeps, before the open turn. Handoff filters never erase from it.
    kept: Vec<Item>,
    pub(super) turn: Option<Turn>,
    /// Agents that have called a tool or handoff, and so are no longer forced to.
    pub(super) agents_that_called: Vec<String>,
    calls_made: Vec<(String, Value)>,
    pub(super) call_ids: Vec<String>,
    /// The tool of each call that was started or put before a person, by the call's id.
    pub(super) admitted: HashMap<String, String>,
    /// Each successful result with its tool's name.
    pub(super) results: Vec<(String, String)>,
    /// An invalid answer has been sent back, which happens only once.
    pub(super) repaired: bool,
    /// Agents that were told once that they must call a tool.
    pub(super) agents_reminded: Vec<String>,
    /// Decisions that follow each other directly are one round.
    decision_rounds: u32,
    /// The last event was a decision.
    deciding: bool,
    own_usage: Usage,
    inner_usage: Usage,
    outcome: Option<Outcome>,
}

impl RunState {
    pub fn fold(entries: &[Entry]) -> Self {
        let mut state = Self::default();
        entries.iter().for_each(|entry| state.apply(&entry.event));
        state
    }

    pub fn apply(&mut self, event: &Event) {
        let deciding = matches!(event, Event::ApprovalDecided(_));
        if deciding && !self.deciding {
            self.decision_rounds += 1;
        }
        self.deciding = deciding;
        match event {
            Event::RunStarted(start) => {
                self.start = (**start).clone();
                self.agent = start.agent.clone();
                self.set_input(start.input.clone());
            }
            Event::InputChecked(screening) => {
                self.set_input(screening.masked.clone().unwrap_or_else(|| self.start.input.clone()));
                self.inner_usage += screening.usage;
                self.input_screening = Some(screening.clone());
            }
            Event::AttemptFailed { .. } => {}
            Event::ModelReplied { reply, .. } => self.open_turn(reply),
            Event::ApprovalRequested(pending) => self.admit(&pending.call_id, |call| {
                call.questions += 1;
                call.phase = Phase::Asked;
                call.pending = vec![pending.clone()];
            }),
            Event::ApprovalDecided(decision) => {
                for call in self.turn.iter_mut().flat_map(|turn| &mut turn.calls) {
                    call.decide(decision, self.decision_rounds);
                }
            }
            Event::ToolStarted { call_id } => self.admit(call_id, |call| {
                call.phase = Phase::Started;
                call.pending.clear();
            }),
            Event::ToolWaiting { call_id, pending, usage } => self.update(call_id, |call| {
                call.phase = Phase::Asked;
                call.pending = pending.clone();
                call.inner_usage = *usage;
            }),
            Event::ToolFinished(result) => self.finish_call(result),
            Event::HandedOff { call_id, to, output, history, message } => {
                self.update(call_id, |call| {
                    call.phase = Phase::Finished(ToolResult::new(call_id, ToolStatus::Ok, output));
                    call.round = WINNING_HANDOFF_ROUND;
                });
                self.hand_off(to, *history, message.as_deref());
            }
            Event::OutputRejected { message } => self.send_back(message),
            Event::OutputChecked(screening) => {
                self.inner_usage += screening.usage;
                self.output_screening = Some(screening.clone());
            }
            Event::RunFinished { outcome } => self.outcome = Some(outcome.clone()),
        }
    }

    fn set_input(&mut self, text: String) {
        self.kept = vec![Item::User { text }];
        self.kept.extend(self.start.photos.iter().cloned().map(Item::Photo));
        self.seen = [self.start.history.as_slice(), &self.kept].concat();
    }

    fn open_turn(&mut self, reply: &Reply) {
        let closed = self.turn.take().map(|turn| turn.items()).unwrap_or_default();
        self.kept.extend(closed.iter().cloned());
        self.seen.extend(closed);
        self.own_usage += Usage { requests: 1, ..reply.usage };
        let mut calls = Vec::new();
        for call in reply.calls() {
            let arguments =
                serde_json::from_str(&call.arguments).unwrap_or_else(|_| Value::from(call.arguments.as_str()));
            let made = (call.name.clone(), arguments);
            let repeats = self.calls_made.iter().filter(|other| **other == made).count();
            calls.push(CallProgress::new(call.clone(), repeats));
            self.calls_made.push(made);
            self.call_ids.push(call.id.clone());
        }
        if !calls.is_empty() {
            self.agents_that_called.push(self.agent.clone());
        }
        self.turn = Some(Turn { reply: reply.clone(), calls });
    }

    fn admit(&mut self, call_id: &str, change: impl FnOnce(&mut CallProgress)) {
        if let Some(call) = self.turn.as_mut().and_then(|turn| turn.call_mut(call_id)) {
            self.admitted.insert(call_id.to_owned(), call.call.name.clone());
            change(call);
        }
    }

    fn update(&mut self, call_id: &str, change: impl FnOnce(&mut CallProgress)) {
        if let Some(call) = self.turn.as_mut().and_then(|turn| turn.call_mut(call_id)) {
            change(call);
        }
    }

    fn finish_call(&mut self, result: &ToolResult) {
        let Some(call) = self.turn.as_mut().and_then(|turn| turn.call_mut(&result.call_id)) else { return };
        call.phase = Phase::Finished(result.clone());
        call.pending.clear();
        call.inner_usage = Usage::default();
        self.inner_usage += result.usage;
        if result.status == ToolStatus::Ok {
            self.results.push((call.call.name.clone(), result.output.clone()));
        }
    }

    fn send_back(&mut self, message: &str) {
        let turn = self.turn.take();
        let call_was_due = turn.as_ref().is_some_and(|turn| turn.reply.choice_relaxed);
        if call_was_due {
            self.agents_reminded.push(self.agent.clone());
        } else {
            self.repaired = true;
        }
        self.seen.extend(turn.iter().flat_map(Turn::items));
        self.seen.push(Item::User { text: message.to_owned() });
    }

    fn hand_off(&mut self, to: &str, filter: HistoryFilter, message: Option<&str>) {
        let passes = |item: &Item| match filter {
            HistoryFilter::All => true,
            HistoryFilter::NoTools => matches!(item, Item::User { .. } | Item::Photo(_) | Item::Assistant { .. }),
            HistoryFilter::None => false,
        };
        let crossing: Vec<Item> = self.turn.take().iter().flat_map(Turn::items).filter(passes).collect();
        self.kept.extend(crossing.iter().cloned());
        self.seen.retain(passes);
        self.seen.extend(crossing);
        self.seen.extend(message.map(|text| Item::User { text: text.to_owned() }));
        self.agent = to.to_owned();
    }

    pub fn start(&self) -> &RunStart {
        &self.start
    }

    /// The id of the agent in charge.
    pub fn agent(&self) -> &str {
        &self.agent
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// The questions that a person has yet to answer.
    pub fn pending(&self) -> Vec<Pending> {
        self.open_calls().flat_map(|call| call.pending.iter().cloned()).collect()
    }

    /// What this run's own requests used.
    pub fn own_usage(&self) -> Usage {
        self.own_usage
    }

    /// What it used together with the runs inside it.
    pub fn usage(&self) -> Usage {
        let mut total = self.own_usage;
        total += self.inner_usage;
        self.open_calls().for_each(|call| total += call.inner_usage);
        total
    }

    pub(super) fn open_calls(&self) -> impl Iterator<Item = &CallProgress> {
        self.turn.iter().flat_map(|turn| &turn.calls).filter(|call| call.result().is_none())
    }

    /// The conversation as the next request carries it.
    pub fn history(&self) -> Vec<Item> {
        self.seen.iter().cloned().chain(self.turn.iter().flat_map(Turn::items)).collect()
    }

    /// What a chat remembers of this run. Blocked input and blocked or invalid output are left out for good.
    pub fn chat_items(&self) -> Vec<Item> {
        let failure = match &self.outcome {
            Some(Outcome::Failed(failure)) => Some(failure.kind),
            _ => None,
        };
        // Input counts only once its guardrails have passed it, so a run cut off before that leaves nothing.
        if self.input_screening.as_ref().is_none_or(|screening| screening.objection().is_some()) {
            return Vec::new();
        }
        let mut items = self.kept.clone();
        let Some(turn) = &self.turn else { return items };
        let masked = self.output_screening.as_ref().and_then(|screening| screening.masked.clone());
        if !turn.calls.is_empty() {
            // Output guardrails ran on a turn with calls only if a stop tool's result was the output.
            let withheld = masked.is_some() || failure == Some(FailureKind::OutputGuardrail);
            items.extend(turn.items().into_iter().map(|item| match item {
                Item::Result { call_id, .. } if withheld => Item::Result { call_id, output: WITHHELD.into() },
                other => other,
            }));
        } else if matches!(self.outcome, Some(Outcome::Completed { .. })) {
            items.extend(masked.map_or_else(|| turn.items(), |text| vec![Item::Assistant { text }]));
        }
        items
    }
}
