//! What a customer's later message does to its ticket. It raises and fills, and against a person it only suggests.

use baton_engine::team::{Priority, Triage};
use baton_runtime::jobs::Progress;
use baton_store::sources::MessageBody;
use baton_store::tickets::{
    Aside, DecidedBy, FollowUp, FollowUpResult, Handling, PinnedPart, ReviewCause, Suggestion, Ticket, TicketStatus,
};
use futures::{StreamExt, TryStreamExt, stream};

use super::cascade::Triaged;
use super::{Batch, Case, Triager, photos};
use crate::{ErrorKind, Result};

impl Batch {
    /// Triages each follow-up that waits, by its own text. Returns how many they were.
    pub(crate) async fn follow_up(&self, progress: &Progress) -> Result<usize> {
        let waiting = self.session.store.waiting_follow_ups().await?;
        let count = waiting.len();
        if count > 0 {
            let triager = &self.triager().await?;
            progress.expect_more(count);
            let weigh = |follow_up| self.weigh(triager, follow_up, progress);
            stream::iter(waiting).map(Ok).try_for_each_concurrent(self.options.concurrency, weigh).await?;
        }
        Ok(count)
    }

    async fn weigh(
        &self,
        triager: &Triager,
        FollowUp { ticket_id, message }: FollowUp,
        progress: &Progress,
    ) -> Result<()> {
        let store = &self.session.store;
        let triaged = async {
            let case = Case {
                key: format!("follow-up/{}", message.id),
                subject: String::new(),
                body: message.body.text.clone(),
                sender: message.body.address.clone(),
                photos: photos::allowed(triager.runner.as_ref(), &ticket_id, Some(&message.id)).await?,
                ..Case::of(&store.ticket(&ticket_id).await?)
            };
            triager.rehearse(&case, &progress.cancel).await
        };
        let triaged = match triaged.await {
            // Another process has it, or it was cancelled, merged or erased. If it still waits, the next round has it.
            Err(error)
                if error.is_among(&[ErrorKind::Busy, ErrorKind::Cancelled, ErrorKind::Stale, ErrorKind::NotFound]) =>
            {
                return Ok(());
            }
            triaged => triaged?,
        };
        let (summary, rules) = (triaged.outcome.summary.clone(), triaged.outcome.findings.rules.clone());
        let result = FollowUpResult { message_id: message.id, summary, rules };
        store.record_follow_up(result, move |ticket, handling| triaged.apply(&message.body, ticket, handling)).await?;
        progress.advance(1);
        Ok(())
    }
}

impl Triaged {
    fn apply(self, message: &MessageBody, ticket: &Ticket, handling: &mut Handling) {
        let Self { outcome, queue_by_rule, is_sure, .. } = self;
        let is_decided = handling.decided_by == Some(DecidedBy::Person);
        let pinned = handling.pinned.clone();
        let mut suggestion = handling.suggestion.take().unwrap_or_default();

        for (name, value) in outcome.fields.into_iter().filter(|(_, value)| value.is_some()) {
            let field = handling.fields.entry(name).or_default();
            *field = field.take().or(value);
        }

        // With no category to go by, the priority is only the default, unless a rule has set it.
        let is_grounded = outcome.category.is_some() || !outcome.findings.rules.is_empty();
        let is_more_urgent = is_grounded && (outcome.priority as u8) < (handling.priority as u8);
        match (is_more_urgent, pinned.contains(&PinnedPart::Priority)) {
            (true, true) => suggestion.priority = Some(outcome.priority),
            (true, false) => handling.priority = outcome.priority,
            (false, _) => {}
        }

        // "Thanks" and "any news?" are no new subject.
        let is_recognised = outcome.findings.cause != Some(ReviewCause::Unrecognised);
        let category = outcome.category.filter(|id| is_recognised && id != Triage::CATCH_ALL);
        if category.is_some() && category != handling.category && is_more_urgent {
            if is_sure && !is_decided {
                handling.category = category;
                handling.queue =
                    outcome.queue.filter(|_| !pinned.contains(&PinnedPart::Queue)).or(handling.queue.take());
            } else {
                suggestion.category = category;
            }
        }

        // A rule that a person has overruled on this ticket before does not ask again.
        let is_news = outcome.findings.rules.iter().any(|rule| !ticket.findings.rules.contains(rule));
        if let Some(queue) = queue_by_rule {
            if !is_decided && !pinned.contains(&PinnedPart::Queue) {
                (handling.queue, handling.status) = (Some(queue), TicketStatus::Routed);
            } else if is_news && handling.queue.as_ref() != Some(&queue) {
                suggestion.queue = Some(queue);
            }
        }
        let deeds = outcome.findings.deeds;
        if is_news {
            handling.tags.extend(deeds.tags);
            match &handling.assignee_id {
                None => handling.assignee_id = deeds.assignee_id,
                Some(present) => suggestion.assignee_id = deeds.assignee_id.filter(|id| id != present),
            }
        }
        // What lay open and unanswered before this message still needs its answer.
        let was_settled = message.reopens || ticket.findings.deeds.close && !pinned.contains(&PinnedPart::Open);
        // No rule puts an urgent ticket out of sight, whichever mail made it so.
        let is_urgent = handling.priority == Priority::High;
        if deeds.close && !handling.done {
            handling.done = was_settled && !is_urgent;
            suggestion.done = !handling.done;
        }
        handling.aside.take_if(|aside| deeds.raise && *aside == Aside::Flagged);
        if deeds.aside.is_some() && handling.aside.is_none() {
            let is_a_conversation = ticket.times.first_reply_at.is_some() || ticket.times.outbound;
            let is_spared = deeds.aside == Some(Aside::Rule) && (is_urgent || is_a_conversation);
            if is_spared || is_decided || pinned.contains(&PinnedPart::Spam) {
                suggestion.spam |= is_news || deeds.aside == Some(Aside::Blocked);
            } else {
                handling.aside = deeds.aside;
            }
        }
        handling.suggestion = Some(suggestion).filter(|suggestion| *suggestion != Suggestion::default());
    }
}
