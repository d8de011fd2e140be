//! Queues the triage that a helpdesk lacks.

use baton_engine::now_ms;
use baton_runtime::input::ById;
use baton_runtime::locks;
use baton_store::sources::OutboxItem;
use tokio_util::sync::CancellationToken;

use super::{SourceConfig, ZendeskConfig};
use crate::knowledge::drafts;
use crate::studio::versions;
use crate::{Result, Session};

pub(crate) async fn queue_all(session: &Session, offline: bool, cancel: &CancellationToken) -> Result<()> {
    for source in super::list(session, ()).await? {
        let SourceConfig::Zendesk(ZendeskConfig { write_back: true, .. }) = source.config else { continue };
        let Some(_turn) = locks::try_turn(session, &source.id, "write-back").await? else { continue };
        for id in session.store.unwritten_tickets(source.id).await? {
            let is_first = is_untouched(session, &id).await?;
            if is_first && !offline && lacks_draft(session, &id).await? {
                let drafting = drafts::write(session, ById { id: id.clone() });
                match cancel.run_until_cancelled(drafting).await {
                    None => break,
                    Some(Err(error)) => tracing::warn!(kind = error.kind, "no draft for a write-back"),
                    Some(Ok(_)) => {}
                }
            }
            let note = if is_first { Some(first_note(session, &id).await?) } else { None };
            queue(session, id, note).await?;
        }
    }
    Ok(())
}

/// Nothing has been written back to this ticket yet.
async fn is_untouched(session: &Session, id: &str) -> Result<bool> {
    let store = &session.store;
    Ok(store.outbox(Some(id.into())).await?.is_empty() && store.remote_state(id.into()).await?.tag.is_none())
}

async fn lacks_draft(session: &Session, id: &str) -> Result<bool> {
    let draft = session.store.reply_draft(id.into()).await?;
    Ok(draft.text.is_empty() && versions::live(session, ()).await?.drafts_replies)
}

/// The summary, and the draft if a model wrote it.
async fn first_note(session: &Session, id: &str) -> Result<String> {
    let mut note = format!("Baton (AI): {}", session.store.ticket(id).await?.summary);
    let draft = session.store.reply_draft(id.into()).await?;
    if draft.run_id.is_some() && !draft.text.is_empty() {
        note += &format!("\n\n---\n{}\n\n[{}]", draft.text, draft.sources.join("; "));
    }
    Ok(note)
}

async fn queue(session: &Session, id: String, note: Option<String>) -> Result<()> {
    let handling = session.store.ticket(&id).await?.handling;
    let Some(category) = handling.category else { return Ok(()) };
    let item = OutboxItem::Triage { category, queue: handling.queue, priority: handling.priority, note };
    session.store.enqueue_outgoing(id, item, now_ms()).await?;
    Ok(())
}
