//! How a ticket follows its helpdesk. The helpdesk is the shared record, so a colleague's change there wins.

use crate::sources::{RemoteSighting, RemoteState};
use crate::tickets::{DecidedBy, Handling, PinnedPart, TicketStatus};

/// A helpdesk's ticket as Baton last saw it.
#[derive(Default)]
pub(crate) struct KnownRemote {
    pub state: RemoteState,
    /// Its triage has changed here since it was last written back.
    pub unwritten: bool,
}

pub(crate) struct Followed {
    pub handling: Handling,
    /// A colleague has changed the triage, so Baton's own must not be written any more.
    pub is_overruled: bool,
    /// Baton had such a triage, which had not reached the outbox yet.
    pub loses_unwritten_triage: bool,
    /// Baton's triage has still to be written back.
    pub unwritten: bool,
}

pub(crate) fn follow_helpdesk(here: &Handling, known: Option<KnownRemote>, seen: &RemoteSighting) -> Followed {
    // On first sight, only a ticket that another Baton has tagged counts as triaged.
    let counts_as_triaged = known.is_some() || seen.state.tag.is_some();
    let KnownRemote { state: before, unwritten } = known.unwrap_or_default();
    let is_overruled = counts_as_triaged && !seen.own && !seen.state.same_triage(&before);

    let mut handling = here.clone();
    if seen.state.solved != before.solved {
        (handling.done, handling.waiting) = (seen.state.solved, false);
    }
    if is_overruled {
        take_over_triage(&mut handling, &before, seen);
    }
    Followed {
        handling,
        is_overruled,
        loses_unwritten_triage: is_overruled && unwritten && here.status == TicketStatus::Routed,
        unwritten: unwritten && !is_overruled,
    }
}

/// Only the parts that the colleague changed.
fn take_over_triage(handling: &mut Handling, before: &RemoteState, seen: &RemoteSighting) {
    let now = &seen.state;
    if let Some(priority) = now.priority
        && now.priority != before.priority
    {
        handling.priority = priority;
        handling.pinned.insert(PinnedPart::Priority);
    }
    if seen.queue.is_some() && now.group_id != before.group_id {
        handling.queue.clone_from(&seen.queue);
        handling.pinned.insert(PinnedPart::Queue);
    }
    if seen.category.is_some() && now.tag != before.tag {
        handling.category.clone_from(&seen.category);
        handling.confirmed_at = None;
        handling.status = TicketStatus::Routed;
        handling.decided_by = Some(DecidedBy::Person);
    }
}
