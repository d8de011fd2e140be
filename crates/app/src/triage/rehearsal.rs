//! Triage that changes no ticket.

use baton_runtime::jobs::Progress;
use baton_runtime::runs::Runner;
use baton_runtime::teams::FrozenTeam;
use baton_store::new_id;
use baton_store::tickets::{Ticket, TriageOutcome};
use futures::{StreamExt, TryStreamExt, stream};

use super::{BatchOptions, Case, TriageRules, Triager};
use crate::classifier::{classifier, classifier_without};
use crate::text::ticket_text;
use crate::{Result, Session};

/// What `team` would make of these tickets. Nothing about them changes, and its classifier has seen none of them.
pub(crate) async fn rehearse(
    session: &Session,
    team: FrozenTeam,
    tickets: Vec<Ticket>,
    options: &BatchOptions,
    progress: &Progress,
) -> Result<Vec<(Ticket, TriageOutcome)>> {
    let confirmed = tickets.iter().filter(|ticket| ticket.handling.confirmed_at.is_some());
    let seen: Vec<String> = confirmed.map(|ticket| ticket_text(&ticket.subject, &ticket.body)).collect();
    let on_device = if seen.is_empty() {
        classifier(session, &team).await?
    } else {
        classifier_without(session, &team, &seen).await?
    };
    let rules = TriageRules::at_desk(session, &team).await?;
    let runner = Runner::rehearsing(session, team, options.model.clone()).await?;
    let asks_models = runner.models.has_provider() && !options.offline;
    let runner = asks_models.then_some(runner);
    let triager = &Triager { rules, on_device, runner, language: session.scope().language };
    let key = &new_id();

    progress.expect_more(tickets.len());
    let rehearsals = stream::iter(tickets).map(|ticket| async move {
        let case = Case { key: key.clone(), rehearsal: true, ..Case::of(&ticket) };
        let triaged = triager.rehearse(&case, &progress.cancel).await?;
        progress.advance(1);
        Ok((ticket, triaged.outcome))
    });
    rehearsals.buffered(options.concurrency).try_collect().await
}
