//! Writing to a Zendesk ticket. It is read first and given only what it lacks, so that sending again does no harm.

use baton_adapters::zendesk::{Ticket, ZendeskError};
use baton_engine::team::Priority;
use baton_store::sources::{OutboxEntry, OutboxItem, RemoteState};
use serde_json::{Value, json};

use super::{Answer, Link, TAG, state_of, tag_of};
use crate::{Fault, Result};

/// A ticket as Zendesk has it after a write.
struct Written {
    ticket: Ticket,
    /// Its triage is Baton's, and no colleague's.
    own: bool,
}

impl Link {
    pub async fn deliver(&self, entry: &OutboxEntry) -> Result<Answer<()>> {
        let store = &self.session.store;
        let external_id = store.ticket(&entry.ticket_id).await?.external_id;
        let id = external_id.and_then(|id| id.parse().ok()).unwrap_or_default();
        let known = store.remote_state(entry.ticket_id.clone()).await?;
        let written = match self.write(id, &entry.item, &known).await {
            // Changed since it was read: reading again shows whether that touched the triage.
            Err(ZendeskError { status: Some(409), .. }) => self.write(id, &entry.item, &known).await,
            outcome => outcome,
        };
        match written {
            Ok(Written { ticket, own }) => {
                store.note_remote(entry.source_id.clone(), self.sighting(&ticket, own)).await?;
                Ok(Ok(()))
            }
            Err(ZendeskError { status: status @ Some(404), .. }) => {
                self.note_deleted(&entry.source_id, id).await?;
                Ok(Err(ZendeskError::new(status, Fault::DeletedInZendesk)))
            }
            Err(error) => Ok(Err(error)),
        }
    }

    /// `known` is the ticket's state as Baton last saw it.
    async fn write(&self, id: u64, item: &OutboxItem, known: &RemoteState) -> Answer<Written> {
        let ticket = self.ticket(id).await?;
        match item {
            OutboxItem::Triage { category, queue, priority, note } => {
                let present = state_of(&ticket);
                let wanted = RemoteState {
                    priority: Some(*priority),
                    group_id: queue.as_deref().and_then(|queue| self.group_id_of(queue)).or(present.group_id),
                    tag: Some(tag_of(category)),
                    solved: present.solved,
                };
                if present.same_triage(&wanted) {
                    return Ok(Written { ticket, own: true });
                }
                let colleague_changed_it = !present.same_triage(known);
                if colleague_changed_it {
                    return Ok(Written { ticket, own: false });
                }
                let ticket = self.update(&ticket, &changes(&ticket, &wanted), note.as_deref()).await?;
                Ok(Written { ticket, own: true })
            }
            OutboxItem::Note { text } => {
                let (comments, _) = self.comments(id).await?;
                let has_it = comments.iter().any(|comment| !comment.public && comment.body.trim() == text.trim());
                let ticket = if has_it { ticket } else { self.update(&ticket, &json!({}), Some(text)).await? };
                Ok(Written { ticket, own: false })
            }
            OutboxItem::Mail { .. } | OutboxItem::Webhook => Ok(Written { ticket, own: false }),
        }
    }

    async fn update(&self, ticket: &Ticket, changes: &Value, note: Option<&str>) -> Answer<Ticket> {
        self.ask(|api| async move { api.update(ticket, changes.clone(), note).await }).await
    }

    fn group_id_of(&self, queue: &str) -> Option<u64> {
        let group = self.groups.iter().find(|group| queue.eq_ignore_ascii_case(&group.name))?;
        group.id.map(i64::cast_unsigned)
    }
}

fn changes(ticket: &Ticket, wanted: &RemoteState) -> Value {
    // Sending `tags` replaces them all, so the others go along.
    let other_tags = ticket.tags.iter().filter(|tag| !tag.starts_with(TAG));
    let tags: Vec<&String> = other_tags.chain(&wanted.tag).collect();
    let priority = match wanted.priority {
        // Zendesk's "urgent" is high too, and stays.
        same if same == state_of(ticket).priority => json!(ticket.priority),
        Some(Priority::Medium) => json!("normal"),
        other => json!(other),
    };
    json!({"tags": tags, "priority": priority, "group_id": wanted.group_id})
}
