//! What triage may overwrite. It never overrules a person.

use crate::tickets::{Aside, DecidedBy, Deeds, Handling, PinnedPart, TicketStatus, TriageOutcome};

pub(crate) struct TriageState {
    pub handling: Handling,
    /// Counts the triages asked for, so that a late result is told from a current one.
    pub attempt: i64,
    pub triaged_at: Option<i64>,
}

impl TriageState {
    pub fn may_requeue(&self) -> bool {
        self.handling.status != TicketStatus::New && self.handling.decided_by != Some(DecidedBy::Person)
    }

    /// The handling with a result taken in. `None` for one of an earlier attempt, or of one that has its result.
    pub fn with_result(self, attempt: i64, outcome: &TriageOutcome) -> Option<Handling> {
        let mut handling = self.handling;
        let awaits_a_result = handling.status == TicketStatus::New || self.triaged_at.is_none();
        if attempt != self.attempt || !awaits_a_result {
            return None;
        }
        if !handling.pinned.contains(&PinnedPart::Fields) {
            handling.fields.clone_from(&outcome.fields);
        }
        // A person who decided while the model worked has the last word. The result stays beside it, as a suggestion.
        if handling.decided_by == Some(DecidedBy::Person) {
            handling.category = handling.category.or_else(|| outcome.category.clone());
            return Some(handling);
        }
        handling.status =
            if outcome.findings.cause.is_some() { TicketStatus::NeedsReview } else { TicketStatus::Routed };
        handling.category.clone_from(&outcome.category);
        handling.decided_by = Some(outcome.decided_by);
        if !handling.pinned.contains(&PinnedPart::Queue) {
            handling.queue.clone_from(&outcome.queue);
        }
        if !handling.pinned.contains(&PinnedPart::Priority) {
            handling.priority = outcome.priority;
        }
        Some(handling)
    }
}

/// An answer that a person has corrected must not come from the cache.
pub(crate) fn may_be_served_again(predicted: Option<&str>, handling: &Handling) -> bool {
    handling.category.as_deref() == predicted
}

/// Rules fill what is empty, and never close or set aside what a person has brought back or decided.
pub(crate) fn with_deeds(handling: &Handling, deeds: &Deeds) -> Handling {
    let is_free = |part| !handling.pinned.contains(&part) && handling.decided_by != Some(DecidedBy::Person);
    let aside = handling.aside.filter(|aside| !(deeds.raise && *aside == Aside::Flagged));
    let mut handling = Handling {
        assignee_id: handling.assignee_id.clone().or_else(|| deeds.assignee_id.clone()),
        done: handling.done || deeds.close && is_free(PinnedPart::Open),
        aside: aside.or(deeds.aside.filter(|_| is_free(PinnedPart::Spam))),
        ..handling.clone()
    };
    handling.tags.extend(deeds.tags.iter().cloned());
    handling
}
