//! Tickets as texts to learn from without their labels, and embedding many texts in turn.

use baton_learn::{Example, floats};
use baton_runtime::jobs::Progress;
use baton_store::learning::TicketWords;

use crate::embeddings::{Embeddings, usable_embedder};
use crate::text::ticket_text;
use crate::{Error, ErrorKind, Fault, Result, Session};

pub(crate) const EMBED_CHUNK: usize = 256;
/// Unlabelled tickets are taken in by this many, so that one new ticket calls for no training.
const INTAKE: i64 = 100;

pub(crate) fn as_example(ticket: &TicketWords) -> Example {
    let vector = ticket.vector.as_deref().map(floats::from_bytes);
    Example { id: ticket.id.clone(), text: ticket_text(&ticket.subject, &ticket.body), vector, ..Example::default() }
}

/// The number of the last ticket that a training would take in now.
pub(super) async fn intake_mark(session: &Session) -> Result<i64> {
    Ok(session.store.newest_embedded_ticket().await? / INTAKE * INTAKE)
}

/// One step of a long job, which is counted and can be cancelled.
pub(crate) async fn embed_chunk(
    embeddings: &Embeddings,
    texts: Vec<String>,
    progress: Option<&Progress>,
) -> Result<Vec<Vec<f32>>> {
    if progress.is_some_and(|progress| progress.cancel.is_cancelled()) {
        return Err(Error::new(ErrorKind::Cancelled, Fault::LearningCancelled));
    }
    let vectors = embeddings.embed_requests(texts).await?;
    progress.inspect(|progress| progress.advance(vectors.len() as u64));
    Ok(vectors)
}

/// Gives each ticket an embedding, which is kept, if the model is there.
pub(crate) async fn embed_tickets(
    session: &Session,
    tickets: &mut [TicketWords],
    progress: Option<&Progress>,
) -> Result<()> {
    let mut missing: Vec<&mut TicketWords> = tickets.iter_mut().filter(|ticket| ticket.vector.is_none()).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let Some(embeddings) = usable_embedder(session).await else { return Ok(()) };
    progress.inspect(|progress| progress.expect_more(missing.len()));
    for chunk in missing.chunks_mut(EMBED_CHUNK) {
        let texts = chunk.iter().map(|ticket| ticket_text(&ticket.subject, &ticket.body)).collect();
        let mut stored = Vec::new();
        for (vector, ticket) in embed_chunk(&embeddings, texts, progress).await?.iter().zip(chunk) {
            stored.push((ticket.number, ticket.vector.insert(floats::to_bytes(vector)).clone()));
        }
        session.store.save_ticket_vectors(stored).await?;
    }
    Ok(())
}
