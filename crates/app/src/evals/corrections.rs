//! What staff decided of a ticket as a case, and keeping that case true when they decide again.

use std::collections::HashMap;

use baton_engine::event::output_text;
use baton_store::tickets::{HistoryEntry, PinnedPart, Ticket};
use serde_json::json;

use super::checks::{Check, CheckKind};
use super::datasets::new_case;
use super::{CaseBody, EvalCase, Taken};
use crate::text::ticket_text;
use crate::triage::photos;
use crate::{Result, Session};

pub(super) fn is_corrected(ticket: &Ticket) -> bool {
    let handling = &ticket.handling;
    handling.category != ticket.predicted
        || [PinnedPart::Queue, PinnedPart::Priority].iter().any(|part| handling.pinned.contains(part))
}

fn decided_by_staff(Ticket { handling, .. }: &Ticket) -> Vec<Check> {
    let is_set = |part| handling.pinned.contains(&part);
    let placed = [
        (CheckKind::Category, handling.category.clone().filter(|_| handling.confirmed_at.is_some())),
        (CheckKind::Queue, handling.queue.clone().filter(|_| is_set(PinnedPart::Queue))),
        (CheckKind::Priority, is_set(PinnedPart::Priority).then(|| output_text(&json!(handling.priority)))),
    ];
    let is_identifier = |name: &str| name.ends_with("_id") || name.ends_with("_number");
    let edited = handling.fields.iter().filter(|(name, _)| is_set(PinnedPart::Fields) && is_identifier(name));
    let fields = edited.map(|(name, value)| Check {
        name: name.clone(),
        ..Check::new(CheckKind::Field, value.clone().unwrap_or_default())
    });
    placed.into_iter().filter_map(|(kind, value)| Some(Check::new(kind, value?))).chain(fields).collect()
}

/// Of a ticket that nobody has decided on, it pins the category that triage gave.
pub(super) async fn case_of(session: &Session, ticket: &Ticket) -> Result<CaseBody> {
    let history = session.store.ticket_history(ticket.id.clone()).await?;
    let notes = history.into_iter().filter_map(|item| match item.entry {
        HistoryEntry::Note { text } => Some(text),
        _ => None,
    });
    let mut checks = decided_by_staff(ticket);
    let taken = Taken { ticket_id: ticket.id.clone(), checks: checks.clone() };
    if checks.is_empty() {
        checks.extend(ticket.handling.category.iter().map(|id| Check::new(CheckKind::Category, id)));
    }
    Ok(CaseBody {
        text: ticket_text(&ticket.subject, &ticket.body),
        checks,
        note: notes.collect::<Vec<_>>().join("\n"),
        sender: ticket.sender_address.clone(),
        photos: photos::of_ticket(session, &ticket.id, None).await?,
        taken: Some(taken),
        ..CaseBody::default()
    })
}

/// The case as its ticket now has it. `None` if staff have decided nothing new.
fn followed(body: &CaseBody, ticket: &Ticket) -> Option<CaseBody> {
    // After a merge the case hangs on another ticket, whose labels are not about its text.
    let before = &body.taken.as_ref().filter(|taken| taken.ticket_id == ticket.id)?.checks;
    let now = decided_by_staff(ticket);
    if now == *before {
        return None;
    }
    let mut body = body.clone();
    body.checks.retain(|check| now.contains(check) || !before.contains(check));
    body.demand(now.iter().filter(|check| !before.contains(check)).cloned());
    body.taken = Some(Taken { ticket_id: ticket.id.clone(), checks: now });
    Some(body)
}

/// A dataset's cases, with every later correction taken in. One whose correction was undone is removed.
pub(super) async fn current_cases(session: &Session, dataset_id: &str) -> Result<Vec<EvalCase>> {
    let store = &session.store;
    let cases: Vec<EvalCase> = store.cases(dataset_id, None).await?;
    let tickets = store.tickets_of_dataset(dataset_id.to_owned()).await?;
    let tickets: HashMap<&String, &Ticket> = tickets.iter().map(|ticket| (&ticket.id, ticket)).collect();
    let mut has_changed = false;
    for case in &cases {
        let ticket = case.ticket_id.as_ref().and_then(|id| tickets.get(id));
        let Some(body) = ticket.and_then(|ticket| followed(&case.body, ticket)) else { continue };
        let replacement = (!body.checks.is_empty()).then(|| new_case(body, Some(case.split))).transpose()?;
        match store.replace_case(dataset_id.to_owned(), case.id.clone(), replacement).await {
            // Another window was first.
            Ok(()) | Err(baton_store::Error::NotFound(_)) => has_changed = true,
            Err(error) => return Err(error.into()),
        }
    }
    Ok(if has_changed { store.cases(dataset_id, None).await? } else { cases })
}
