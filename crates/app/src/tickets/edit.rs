//! Accepting, correcting and handling tickets. Every action can be undone.

use baton_engine::now_ms;
use baton_engine::team::Priority;
use baton_runtime::input::{ById, ByIds};
use baton_runtime::teams;
use baton_store::tickets::{Aside, DecidedBy, Handling, PinnedPart, ReviewCause, Suggestion, Ticket, TicketStatus};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use ts_rs::TS;

use crate::text::{tag_name, ticket_text};
use crate::triage::{self, Routed, TriageRules};
use crate::{Error, Fault, Result, Session};

pub use crate::released::edit::TicketText;

#[derive(Clone, Deserialize, TS, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum TicketChange {
    Accept,
    Category {
        category: String,
    },
    Queue {
        queue: String,
    },
    Priority {
        priority: Priority,
    },
    Field {
        name: String,
        value: Option<String>,
    },
    Assign {
        user_id: Option<String>,
    },
    Snooze {
        until: Option<i64>,
    },
    Done {
        done: bool,
    },
    /// For the customer.
    Waiting {
        waiting: bool,
    },
    Tag {
        tag: String,
        on: bool,
    },
    Spam {
        spam: bool,
    },
    /// Takes or dismisses what a follow-up suggests.
    Suggestion {
        taken: bool,
    },
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct TicketEdit {
    pub ids: Vec<String>,
    pub change: TicketChange,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct TicketsRead {
    pub ids: Vec<String>,
    pub read: bool,
}

/// The id by which it is undone.
pub(crate) async fn edit(session: &Session, TicketEdit { ids, mut change }: TicketEdit) -> Result<String> {
    let rules = TriageRules::at_desk(session, &teams::published(session).await?).await?;
    if let TicketChange::Tag { tag, on: true } = &mut change {
        *tag = tag_name(tag, &session.store.ticket_tags().await?)?;
    }
    let unknown = match &change {
        TicketChange::Category { category } if !rules.triage.categories.contains_key(category) => Some("category"),
        TicketChange::Queue { queue } if !rules.queues().contains(queue) => Some("queue"),
        TicketChange::Assign { user_id: Some(id) } => {
            session.store.members().await?.iter().all(|member| member.id != *id).then_some("user")
        }
        _ => None,
    };
    if let Some(what) = unknown {
        return Err(baton_store::Error::NotFound(what).into());
    }
    let mut rescued = Vec::new();
    if let TicketChange::Spam { spam: false } = change {
        for id in &ids {
            let ticket = session.store.ticket(id).await?;
            rescued.extend(ticket.handling.aside.map(|_| ticket.number));
        }
    }
    let edit = move |ticket: &Ticket, handling: &mut Handling| {
        apply(&rules, change.clone(), ticket, handling);
        handling.suggestion = handling.suggestion.take().and_then(|suggestion| still_open(suggestion, handling));
    };
    let action = session.store.edit_tickets(ids, edit).await?;
    if !rescued.is_empty() {
        // As spam they were not worth a model's time, and no rule routed them.
        session.store.requeue_tickets(rescued, true).await?;
        triage::start_waiting(session).await?;
    }
    Ok(action)
}

/// The parts of a suggestion that a person has not made true by hand.
fn still_open(suggestion: Suggestion, handling: &Handling) -> Option<Suggestion> {
    let open = Suggestion {
        category: suggestion.category.filter(|id| handling.category.as_ref() != Some(id)),
        queue: suggestion.queue.filter(|queue| handling.queue.as_ref() != Some(queue)),
        priority: suggestion.priority.filter(|priority| *priority != handling.priority),
        assignee_id: suggestion.assignee_id.filter(|id| handling.assignee_id.as_ref() != Some(id)),
        ..suggestion
    };
    Some(open).filter(|open| *open != Suggestion::default() && !handling.done && handling.aside.is_none())
}

fn changes_of(suggestion: Suggestion) -> impl Iterator<Item = TicketChange> {
    let changes = [
        suggestion.category.map(|category| TicketChange::Category { category }),
        suggestion.queue.map(|queue| TicketChange::Queue { queue }),
        suggestion.priority.map(|priority| TicketChange::Priority { priority }),
        suggestion.assignee_id.map(|id| TicketChange::Assign { user_id: Some(id) }),
        suggestion.done.then_some(TicketChange::Done { done: true }),
        suggestion.spam.then_some(TicketChange::Spam { spam: true }),
    ];
    changes.into_iter().flatten()
}

fn apply(rules: &TriageRules, change: TicketChange, ticket: &Ticket, handling: &mut Handling) {
    match change {
        TicketChange::Accept if handling.category.is_none() || handling.confirmed_at.is_some() => {}
        TicketChange::Accept => confirm(handling),
        TicketChange::Category { category } => {
            if handling.category.as_ref() != Some(&category) {
                recategorise(rules, ticket, handling, category);
            }
            confirm(handling);
        }
        TicketChange::Queue { queue } => {
            handling.queue = Some(queue);
            handling.status = TicketStatus::Routed;
            handling.decided_by = Some(DecidedBy::Person);
            handling.pinned.insert(PinnedPart::Queue);
        }
        TicketChange::Priority { priority } => {
            handling.priority = priority;
            handling.pinned.insert(PinnedPart::Priority);
        }
        TicketChange::Field { name, value } => {
            handling.fields.insert(name, value.map(|value| value.trim().to_owned()).filter(|value| !value.is_empty()));
            handling.pinned.insert(PinnedPart::Fields);
        }
        TicketChange::Assign { user_id } => handling.assignee_id = user_id,
        // It returns as open, also if its customer has still not written.
        TicketChange::Snooze { until: Some(until) } => {
            (handling.snoozed_until, handling.waiting, handling.done) = (Some(until), false, false);
        }
        TicketChange::Snooze { until: None } => handling.snoozed_until = None,
        TicketChange::Done { done } => {
            if handling.done && !done {
                handling.pinned.insert(PinnedPart::Open);
            }
            (handling.done, handling.waiting, handling.snoozed_until) = (done, false, None);
        }
        TicketChange::Waiting { waiting: true } => {
            (handling.waiting, handling.done, handling.snoozed_until) = (true, false, None)
        }
        TicketChange::Waiting { waiting: false } => handling.waiting = false,
        TicketChange::Tag { tag, on: true } => drop(handling.tags.insert(tag)),
        TicketChange::Tag { tag, on: false } => drop(handling.tags.remove(&tag)),
        TicketChange::Spam { spam } if spam == handling.aside.is_some() => {}
        TicketChange::Spam { spam } => {
            handling.aside = spam.then_some(Aside::Person);
            handling.pinned.insert(PinnedPart::Spam);
        }
        TicketChange::Suggestion { taken } => {
            let changes = handling.suggestion.take().filter(|_| taken).into_iter().flat_map(changes_of);
            changes.for_each(|change| apply(rules, change, ticket, handling));
        }
    }
}

fn confirm(handling: &mut Handling) {
    handling.status = TicketStatus::Routed;
    handling.decided_by = Some(DecidedBy::Person);
    handling.confirmed_at = Some(now_ms());
}

/// The queue, the priority and the list of fields follow the category, except where a person has set them.
fn recategorise(rules: &TriageRules, ticket: &Ticket, handling: &mut Handling, category: String) {
    let text = ticket_text(&ticket.subject, &ticket.body);
    let mut fields = rules.fields(&text, Some(&category), &Value::Null);
    fields.extend(std::mem::take(&mut handling.fields).into_iter().filter(|(_, value)| value.is_some()));
    let routed =
        Routed { text: &text, sender: ticket.sender_address.as_deref(), category: Some(&category), fields: &fields };
    let to = rules.route(&routed, None).to;
    if !handling.pinned.contains(&PinnedPart::Queue) {
        handling.queue = to.queue;
    }
    if !handling.pinned.contains(&PinnedPart::Priority) {
        handling.priority = to.priority;
    }
    handling.category = Some(category);
    handling.fields = fields;
}

pub(crate) async fn mark_read(session: &Session, TicketsRead { ids, read }: TicketsRead) -> Result<()> {
    Ok(session.store.mark_tickets_read(ids, read).await?)
}

pub(crate) async fn undo(session: &Session, ById { id }: ById) -> Result<()> {
    Ok(session.store.undo_ticket_action(id).await?)
}

pub(crate) async fn note(session: &Session, TicketText { id, text }: TicketText) -> Result<String> {
    if text.trim().is_empty() {
        return Err(Error::bad_input(Fault::NoteEmpty));
    }
    crate::text::check_typed_length(&text)?;
    Ok(session.store.add_ticket_note(id, text.trim().to_owned()).await?)
}

/// Triages these again, and with them all that wait.
pub(crate) async fn retry(session: &Session, ByIds { ids }: ByIds) -> Result<()> {
    let mut numbers = Vec::new();
    for id in ids {
        numbers.push(session.store.ticket(&id).await?.number);
    }
    session.store.requeue_tickets(numbers, true).await?;
    triage::start_waiting(session).await
}

/// Puts back in line the tickets that a model has yet to decide: it failed, or there was none. With `all`, every one
/// that no person has decided.
pub async fn requeue_unfinished(session: &Session, numbers: &[i64], all: bool) -> Result<()> {
    for chunk in numbers.chunks(1_000) {
        let tickets = session.store.tickets_numbered(chunk.to_vec()).await?;
        let chosen = tickets.iter().filter(|ticket| all || awaits_model(ticket)).map(|ticket| ticket.number);
        session.store.requeue_tickets(chosen.collect(), true).await?;
    }
    Ok(())
}

fn awaits_model(ticket: &Ticket) -> bool {
    let only_guessed =
        ticket.handling.status == TicketStatus::NeedsReview && ticket.predicted_by == Some(DecidedBy::OnDevice);
    match ticket.findings.cause {
        Some(ReviewCause::Failed) => true,
        Some(ReviewCause::Approval) => false,
        _ => only_guessed && ticket.handling.aside.is_none(),
    }
}
