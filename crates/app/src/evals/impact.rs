//! "What would this have changed?": the draft replayed on last week's tickets.

use baton_engine::fault::Remark;
use baton_engine::{clip, now_ms};
use baton_runtime::jobs;
use baton_runtime::teams::{self, TeamChoice};
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::text::ticket_text;
use crate::triage::{BatchOptions, rehearse};
use crate::{Result, Session};

const WEEK_MS: i64 = 7 * 86_400_000;
const MOST_TICKETS: u32 = 500;

#[derive(Default, Serialize, TS, JsonSchema)]
pub struct Impact {
    pub replayed: usize,
    /// Those for which a model step failed, and of which nothing is known.
    pub failed: usize,
    pub moves: Vec<QueueMove>,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct QueueMove {
    pub ticket_id: String,
    pub text: String,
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
    let mut tickets = session.store.tickets_since(now_ms() - WEEK_MS, MOST_TICKETS).await?;
    tickets.retain(|ticket| ticket.triaged_at.is_some());
    jobs::run(session, "replay", async move |session, progress| {
        let mut impact = Impact::default();
        for (ticket, outcome) in rehearse(&session, draft, tickets, &BatchOptions::default(), &progress).await? {
            impact.replayed += 1;
            if outcome.findings.failure.is_some() {
                impact.failed += 1;
            } else if outcome.queue != ticket.handling.queue {
                impact.moves.push(QueueMove {
                    text: clip(&ticket_text(&ticket.subject, &ticket.body), 160),
                    ticket_id: ticket.id,
                    from: ticket.handling.queue,
                    to: outcome.queue,
                    confirmed: ticket.handling.confirmed_at.is_some(),
                    reason: outcome.reason,
                    remark: outcome.findings.reason,
                });
            }
        }
        Ok(impact)
    })
    .await
}
