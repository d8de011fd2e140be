//! "What would this have changed?": the draft and the live version, both replayed on last week's tickets.

use baton_engine::fault::Remark;
use baton_engine::now_ms;
use baton_runtime::jobs;
use baton_runtime::teams::{self, TeamChoice};
use baton_store::evals::Placement;
use baton_store::tickets::DecidedBy;
use futures::{StreamExt, TryStreamExt, stream};
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::changes::{PlacementChange, staffs};
use crate::triage::{BatchOptions, Rehearsal, require_comparable};
use crate::{Error, Result, Session};

const WEEK_MS: i64 = 7 * 86_400_000;
const MOST_TICKETS: u32 = 500;

#[derive(Default, Serialize, TS, JsonSchema)]
pub struct Impact {
    pub replayed: usize,
    /// The week had more tickets than the newest that were replayed.
    pub is_cut: bool,
    /// Those for which a provider failed, and of which nothing is known.
    pub failed: usize,
    /// Those whose category the draft decided with no model.
    pub on_device: usize,
    /// Where the draft differs from the live version in category, queue, priority or the need for review.
    pub changes: Vec<PlacementChange>,
    /// Those of them that change the queue.
    pub moves: Vec<QueueMove>,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct QueueMove {
    pub ticket_id: String,
    pub text: String,
    /// The live version's queue.
    pub from: Option<String>,
    pub to: Option<String>,
    /// A person had confirmed where it is.
    pub confirmed: bool,
    pub reason: String,
    /// The reason as a code with values, unless a model wrote it.
    pub remark: Option<Remark>,
}

pub(crate) async fn replay_last_week(session: &Session, (): ()) -> Result<Impact> {
    let draft = teams::freeze(session, &TeamChoice::Draft).await?;
    let live = teams::published(session).await?;
    require_comparable(session, &draft.team, &live.team).await?;
    let mut tickets = session.store.tickets_since(now_ms() - WEEK_MS, MOST_TICKETS + 1).await?;
    let mut impact = Impact { is_cut: tickets.len() > MOST_TICKETS as usize, ..Impact::default() };
    tickets.truncate(MOST_TICKETS as usize);
    tickets.retain(|ticket| ticket.triaged_at.is_some());
    let concurrency = BatchOptions::at_a_time(session, None).await?.concurrency;
    jobs::run(session, "replay", async move |session, progress| {
        let (rehearsal, progress) = (&Rehearsal::of(&session, live, draft, &tickets).await?, &progress);
        progress.expect_more(tickets.len());
        let replayed = stream::iter(tickets).map(|ticket| async move {
            let case = rehearsal.case_of(&ticket).await?;
            let live = rehearsal.live.rehearse(&case, &progress.cancel).await?.outcome;
            let draft = rehearsal.draft.rehearse(&case, &progress.cancel).await?.outcome;
            progress.advance(1);
            Ok::<_, Error>((ticket, live, draft))
        });
        for (ticket, live, outcome) in replayed.buffered(concurrency).try_collect::<Vec<_>>().await? {
            impact.replayed += 1;
            let Some((live, draft)) = Placement::of(&live).zip(Placement::of(&outcome)) else {
                impact.failed += 1;
                continue;
            };
            let failure = outcome.findings.failure;
            impact.on_device += usize::from(outcome.decided_by == DecidedBy::OnDevice && failure.is_none());
            if live != draft {
                let change = PlacementChange {
                    remark: outcome.findings.reason.filter(|_| failure.is_none()),
                    reason: failure.map_or(outcome.reason, |failure| failure.message),
                    ..PlacementChange::between(&ticket, live, draft, staffs(&ticket.handling, None))
                };
                impact.moves.extend(QueueMove::of(&change, ticket.handling.confirmed_at.is_some()));
                impact.changes.push(change);
            }
        }
        Ok(impact)
    })
    .await
}

impl QueueMove {
    fn of(change: &PlacementChange, confirmed: bool) -> Option<Self> {
        (change.live.queue != change.draft.queue).then(|| Self {
            ticket_id: change.ticket_id.clone(),
            text: change.text.clone(),
            from: change.live.queue.clone(),
            to: change.draft.queue.clone(),
            confirmed,
            reason: change.reason.clone(),
            remark: change.remark.clone(),
        })
    }
}
