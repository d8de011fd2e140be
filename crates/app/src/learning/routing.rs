//! The way to routing without a person: what is still needed, how probation goes, and the tickets that waited for it.

use std::collections::BTreeSet;

use baton_runtime::teams::{self, FrozenTeam};
use baton_store::learning::RECENT_TICKETS;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::classifier::{first_estimate, shown_classifier};
use crate::embeddings::has_model;
use crate::rate::Rate;
use crate::{Result, Session, triage};

#[derive(Default, Serialize, TS, JsonSchema)]
pub struct Routing {
    pub has_model: bool,
    pub is_proved: bool,
    /// An estimate. Absent once it is proved, and where the tickets so far say that the target is out of reach.
    pub confirmations_needed: Option<usize>,
    /// During probation, the share of routed tickets that is flagged for a spot check.
    pub probation_share: Option<f64>,
    pub stopped: Vec<StoppedCategory>,
    /// The tickets that went to review before the proof, among the first 10,000 there.
    pub waiting: usize,
    /// Those in review, up to 10,000, whose suggested category the team no longer has.
    pub stranded: usize,
}

/// Its spot checks have disproved the target.
#[derive(Serialize, TS, JsonSchema)]
pub struct StoppedCategory {
    pub id: String,
    pub right: Rate,
}

pub(crate) async fn get(session: &Session, (): ()) -> Result<Routing> {
    routing_of(session, &teams::published(session).await?).await
}

pub async fn routing_of(session: &Session, team: &FrozenTeam) -> Result<Routing> {
    let has_model = has_model(session);
    let stranded = stranded(session, team, RECENT_TICKETS).await?.len();
    // Spares loading the classifier, and the embedding model with it.
    if !session.store.has_examples().await? {
        return Ok(Routing {
            has_model,
            stranded,
            confirmations_needed: first_estimate(&team.team),
            ..Routing::default()
        });
    }
    let on_device = shown_classifier(session, team).await?;
    let (probation, is_proved) = (&on_device.probation, on_device.is_proved);
    let stopped = (probation.stopped().iter())
        .map(|(id, record)| StoppedCategory { id: id.clone(), right: Rate::new(record.right, record.checked) });
    Ok(Routing {
        has_model,
        stranded,
        is_proved,
        confirmations_needed: on_device.classifier.calibration().confirmations_needed(on_device.precision),
        probation_share: (is_proved && probation.is_under_way()).then(|| probation.usual_share()),
        stopped: stopped.collect(),
        waiting: if is_proved { session.store.tickets_awaiting_proof(RECENT_TICKETS).await?.len() } else { 0 },
    })
}

async fn stranded(session: &Session, team: &FrozenTeam, limit: u32) -> Result<Vec<i64>> {
    let Some(triage) = &team.team.triage else { return Ok(Vec::new()) };
    Ok(session.store.tickets_of_lost_categories(triage.categories.keys().cloned().collect(), limit).await?)
}

/// Returns how many tickets are triaged again, in the background.
pub(crate) async fn triage_waiting(session: &Session, (): ()) -> Result<usize> {
    let team = teams::published(session).await?;
    let mut numbers = BTreeSet::from_iter(stranded(session, &team, u32::MAX).await?);
    if routing_of(session, &team).await?.is_proved {
        numbers.extend(session.store.tickets_awaiting_proof(u32::MAX).await?);
    }
    let count = numbers.len();
    triage_again(session, Vec::from_iter(numbers)).await?;
    Ok(count)
}

pub(super) async fn triage_again(session: &Session, numbers: Vec<i64>) -> Result<()> {
    session.store.requeue_tickets(numbers, true).await?;
    session.store.announce_learning().await?;
    triage::start_waiting(session).await
}
