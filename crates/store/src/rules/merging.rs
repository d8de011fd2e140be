//! What a merge keeps of each ticket, and what goes along when it is taken apart.

use baton_engine::team::Priority;

use crate::knowledge::ReplyDraft;
use crate::tickets::{Fields, Handling, PinnedPart};

/// The higher priority holds, and the other's assignee and fields fill what is empty. It is open if either was.
pub(crate) fn join_handling(kept: &mut Handling, other: &Handling) {
    let other_is_more_urgent = (other.priority as u8) < (kept.priority as u8);
    if other_is_more_urgent {
        kept.priority = other.priority;
        kept.pinned.extend(other.pinned.get(&PinnedPart::Priority));
    }
    if kept.assignee_id.is_none() {
        kept.assignee_id.clone_from(&other.assignee_id);
    }
    for (name, value) in other.fields.iter().filter(|(_, value)| value.is_some()) {
        if kept.fields.get(name).is_none_or(Option::is_none) {
            kept.fields.insert(name.clone(), value.clone());
        }
    }
    let was_done = kept.done;
    if !other.done && other.aside.is_none() {
        kept.done = false;
        kept.waiting = other.waiting && (kept.waiting || was_done);
        kept.snoozed_until = None;
    }
    if other.aside.is_none() {
        kept.aside = None;
    }
    kept.tags.extend(other.tags.iter().cloned());
}

/// A ticket's handling when one that was split off returns to it. Only an assignee and a priority that a person gave
/// that one count, since its own triage was never meant to be.
pub(crate) fn with_split_returned(original: &Handling, split: &Handling) -> Handling {
    let priority = if split.pinned.contains(&PinnedPart::Priority) { split.priority } else { Priority::Low };
    let what_counts = Handling { priority, fields: Fields::new(), done: true, aside: original.aside, ..split.clone() };
    let mut handling = original.clone();
    join_handling(&mut handling, &what_counts);
    handling
}

/// After a split, a draft goes along with its customer, unless they have other mail on the ticket.
pub(crate) fn draft_follows_split(draft: &ReplyDraft, customers_staying: &[String]) -> bool {
    draft.to.as_ref().is_some_and(|customer| !customers_staying.contains(customer))
}

/// Whether the draft on a merged ticket belongs to the one that leaves it. `other_customer` is that one's customer, if
/// it is not the merged ticket's own. `brought` is the draft that it gave to the merged ticket, if it did.
pub(crate) fn draft_follows_unmerge(
    present: &ReplyDraft,
    other_customer: Option<&str>,
    brought: Option<&ReplyDraft>,
) -> bool {
    let is_to_their_customer = other_customer.is_some() && present.to.as_deref() == other_customer;
    let came_with_them = brought.is_some_and(|brought| brought.to == present.to);
    present.is_begun() && (is_to_their_customer || came_with_them)
}
