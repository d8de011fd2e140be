//! What released versions offered under other names. Baton itself uses none of it.

use baton_engine::fault::Fault;
use regex::Regex;
use serde_json::json;

use crate::accounts::SignInOptions;
use crate::audit::{Action, AuditEntry};
use crate::evals::Placement;
use crate::knowledge::Chunk;
use crate::monitoring::{TicketFigures, tickets_triaged};
use crate::sources::OutboxState;
use crate::teams::{TeamText, VersionNote};
use crate::upkeep::{Erased, Forgetting, Mentions};
use crate::{Database, Result, Store};

#[deprecated = "use `SignInOptions`"]
pub type Lobby = SignInOptions;

#[deprecated = "use `Chunk`"]
pub type Passage = Chunk;

impl Database {
    #[deprecated = "use `sign_in_options`"]
    pub async fn lobby(&self) -> Result<SignInOptions> {
        self.sign_in_options().await
    }
}

/// What `experiment_tickets` gives. It knows categories only.
pub struct ExperimentTicket {
    pub team_id: String,
    pub corrected: Option<bool>,
    pub shadowed: bool,
    pub shadow_corrected: Option<bool>,
}

impl Store {
    #[deprecated = "use `record_decisions`"]
    pub async fn record_shadow(
        &self,
        ticket_id: String,
        experiment_id: String,
        category: Option<String>,
    ) -> Result<()> {
        let placement = Placement { category, ..Placement::default() };
        self.record_decisions(experiment_id, true, vec![(ticket_id, Some(placement))]).await
    }

    #[deprecated = "use `experiment_decisions`"]
    pub async fn experiment_tickets(&self, experiment_id: String, since: i64) -> Result<Vec<ExperimentTicket>> {
        let decisions = self.experiment_decisions(experiment_id).await?;
        let mut tickets = Vec::new();
        for sides in decisions.chunk_by(|a, b| a.ticket_id == b.ticket_id) {
            let ticket = self.ticket(&sides[0].ticket_id).await?;
            let differs = |category| ticket.handling.confirmed_at.map(|_| ticket.handling.category != category);
            let shadow = sides.get(1).and_then(|side| side.placement.clone());
            tickets.extend(ticket.triaged_at.filter(|at| *at >= since).map(|_| ExperimentTicket {
                team_id: ticket.team_id.clone().unwrap_or_default(),
                corrected: differs(ticket.predicted.clone()),
                shadowed: shadow.is_some(),
                shadow_corrected: shadow.and_then(|shadow| differs(shadow.category)),
            }));
        }
        Ok(tickets)
    }

    #[deprecated = "use `day_figures`"]
    pub async fn ticket_figures(&self, since: i64) -> Result<Vec<TicketFigures>> {
        self.read(move |db, scope| tickets_triaged(db, scope, since..i64::MAX)).await
    }

    #[deprecated = "use `note_fetch`"]
    pub async fn note_sync(&self, id: String, error: Option<String>) -> Result<()> {
        self.note_fetch(id, error.map(Fault::verbatim)).await
    }

    #[deprecated = "use `settle_delivery`"]
    pub async fn settle_outgoing(
        &self,
        id: String,
        state: OutboxState,
        error: Option<String>,
        due_at: i64,
    ) -> Result<()> {
        self.settle_delivery(id, state, error.map(Fault::verbatim), due_at).await
    }

    #[deprecated = "use `publish_version`"]
    pub async fn publish_team(&self, text: TeamText, note: String, after: i64) -> Result<i64> {
        self.publish_version(text, VersionNote::written(&note), after).await
    }

    #[deprecated = "use `chunks_revision`"]
    pub async fn passages_revision(&self) -> Result<i64> {
        self.chunks_revision().await
    }

    #[deprecated = "use `fold_chunks`"]
    pub async fn fold_passages<T: Send + 'static>(&self, start: T, add: fn(&mut T, Chunk)) -> Result<T> {
        self.fold_chunks(start, add).await
    }

    #[deprecated = "use `unembedded_chunks`"]
    pub async fn unembedded_passages(&self) -> Result<Vec<Chunk>> {
        self.unembedded_chunks().await
    }

    #[deprecated = "use `save_chunk_vectors`"]
    pub async fn save_passage_vectors(&self, vectors: Vec<(i64, Vec<u8>)>) -> Result<()> {
        self.save_chunk_vectors(vectors).await
    }

    #[deprecated = "use `find_audit_entries`"]
    pub async fn audit_entries(&self, search: String, action: Option<Action>, limit: u32) -> Result<Vec<AuditEntry>> {
        let search = search.to_lowercase();
        let holds_search = move |entry: &AuditEntry| {
            let action = json!(entry.action);
            let parts = [&entry.user_name, action.as_str().unwrap_or_default(), &entry.subject, &entry.details];
            parts.join(" ").to_lowercase().contains(&search)
        };
        self.find_audit_entries(action, limit, holds_search).await
    }

    #[deprecated = "use `mentioning_tickets`"]
    pub async fn tickets_mentioning(&self, pattern: Regex) -> Result<Vec<(Option<String>, String)>> {
        let tickets = self.mentioning_tickets(Mentions(pattern)).await?;
        Ok(tickets.into_iter().map(|ticket| (ticket.sender, ticket.text)).collect())
    }

    #[deprecated = "use `forget_customer`, which can mask a mention and keep the ticket"]
    pub async fn forget(&self, pattern: Regex, rehearse: bool) -> Result<Erased> {
        let mentions = Mentions(pattern);
        let tickets = self.mentioning_tickets(mentions.clone()).await?;
        let erase = Some(tickets.into_iter().map(|ticket| ticket.id).collect());
        let (erased, _) = self.forget_customer(Forgetting { mentions, erase, rehearse }).await?;
        if !rehearse {
            self.database().wipe_remains().await?;
        }
        Ok(erased)
    }
}
