//! Whom a ticket's draft is for, and what becomes of it when another returns.

use indexmap::IndexSet;

use super::arrivals::customers_of;
use crate::knowledge::ReplyDraft;
use crate::sources::{Message, Recipients};
use crate::tickets::Ticket;

/// The customer of the draft, else the one who wrote last since any merge, else the ticket's own. `last_merge` is the id
/// of the ticket's latest merge, or empty.
pub(crate) fn recipients_of(ticket: &Ticket, messages: &[Message], draft: &ReplyDraft, last_merge: &str) -> Recipients {
    let written_to = ticket.sender_address.iter().filter(|_| ticket.times.outbound);
    let all: IndexSet<&String> = written_to.chain(messages.iter().filter_map(Message::answerable_at)).collect();
    let of_draft = draft.to.as_ref().filter(|_| draft.is_begun());
    let since_merge = messages.iter().filter(|message| message.id.as_str() > last_merge && !message.body.side);
    let customers = customers_of(messages);
    let latest = since_merge.rev().filter_map(Message::answerable_at).find(|address| customers.contains(address));
    let own = ticket.sender_address.as_ref().filter(|address| all.contains(address));
    let to = of_draft.or(latest).or(own).or(all.last().copied()).cloned();
    Recipients { to, all: all.into_iter().cloned().collect() }
}

/// A draft that returns, put before the one that is there. `None` if they are for two customers, whose texts are never
/// joined.
pub(crate) fn joined_drafts(returning: &ReplyDraft, present: ReplyDraft) -> Option<ReplyDraft> {
    if present.is_begun() && present.to.is_some() && present.to != returning.to {
        return None;
    }
    let mut joined = ReplyDraft { uncovered: present.uncovered, ..returning.clone() };
    if present.has_text() && present.text != returning.text {
        joined.text =
            if returning.has_text() { format!("{}\n\n{}", returning.text, present.text) } else { present.text };
        joined.sources.extend(present.sources);
        joined.source_ids.extend(present.source_ids);
    }
    joined.files.extend(present.files.into_iter().filter(|file| !returning.files.contains(file)));
    joined.cc.extend(present.cc.into_iter().filter(|address| !returning.cc.contains(address)));
    Some(joined)
}
