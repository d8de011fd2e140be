//! Tickets, which belong to a workspace.

mod attachments;
mod attention;
mod cache;
mod clock;
mod counts;
mod figures;
mod filter;
mod finding;
mod follow_ups;
mod handling;
mod history;
mod intake;
mod merge;
mod merged;
mod notifications;
mod results;
mod rota;
mod search;
mod split;
mod submissions;
mod unmerge;
mod views;

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

pub(crate) use attachments::insert_attachments;
pub use attachments::{Attachment, NewAttachment};
pub use cache::CacheEntry;
pub use clock::TARGETS;
pub(crate) use clock::{reopen_unanswered, settle_times, wait_if_answered, wind_clock};
pub use counts::TicketCounts;
pub use figures::{CameIn, Solved};
pub(crate) use filter::CELLS_TICKETS;
pub use filter::{Condition, Facet, TicketFilter, TicketOrder};
pub use follow_ups::{FollowUp, FollowUpResult};
pub(crate) use follow_ups::{follow_summary, triage_later};
pub use handling::{Aside, DecidedBy, Fields, Handling, PinnedPart, Suggestion, TicketState, TicketStatus};
pub use history::{HistoryEntry, HistoryItem};
pub(crate) use history::{add_history, change_handling, revert_what_stands};
pub(crate) use intake::insert_ticket;
pub use intake::{Candidate, Hash, NewTicket};
pub use merge::{MergePreview, MergedPart};
pub use notifications::Notification;
pub use results::{Deeds, Findings, ReviewCause, TriageOutcome, TriageResult};
pub use rota::Rota;
pub(crate) use search::{index_again, index_all, purge_search_index, register_search};
pub(crate) use split::hand_over_mail;
pub(crate) use unmerge::undo_merges_of;
pub(crate) use views::UNCHECKED;
pub use views::{TicketRow, TicketView};

use crate::error::Found;
use crate::query::{Connection, FromRow, Params, Row, params};
pub use crate::rules::targets::{OpenHours, ReplyTargets};
use crate::{Result, Scope, Store};
pub(crate) use handling::HANDLING;

#[derive(Clone, Debug, Serialize, TS, JsonSchema)]
pub struct Ticket {
    pub id: String,
    pub number: i64,
    pub origin: String,
    pub source_id: Option<String>,
    pub external_id: Option<String>,
    pub subject: String,
    pub body: String,
    pub quoted: String,
    pub sender_name: Option<String>,
    pub sender_address: Option<String>,
    pub created_at: i64,
    /// A bounce or an auto-reply.
    pub automatic: bool,
    #[serde(flatten)]
    pub handling: Handling,
    #[serde(skip)]
    pub text_key: Hash,
    #[serde(skip)]
    pub attempt: i64,
    pub predicted: Option<String>,
    pub predicted_by: Option<DecidedBy>,
    pub spot_check: bool,
    pub team_id: Option<String>,
    pub version: Option<i64>,
    pub triaged_at: Option<i64>,
    pub summary: String,
    pub reason: String,
    pub findings: Findings,
    pub state: TicketState,
    /// The assignee's name.
    pub assignee: Option<String>,
    /// Nobody has opened it since its customer last wrote.
    pub unread: bool,
    #[serde(flatten)]
    pub times: TicketTimes,
}

#[derive(Clone, Debug, Serialize, TS, JsonSchema)]
pub struct TicketTimes {
    /// The team wrote first.
    pub outbound: bool,
    /// When the customer wrote what is still unanswered.
    pub awaiting_since: Option<i64>,
    pub first_reply_at: Option<i64>,
    /// When that reply was due. Without a reply it is set only once that time has been missed.
    pub first_due_at: Option<i64>,
    pub solved_at: Option<i64>,
}

impl FromRow for Ticket {
    fn from_row(row: &Row) -> Result<Self> {
        let handling = Handling::from_row(row)?;
        Ok(Self {
            id: row.get("id")?,
            number: row.get("number")?,
            origin: row.get("origin")?,
            source_id: row.get("source_id")?,
            external_id: row.get("external_id")?,
            subject: row.get("subject")?,
            body: row.get("body")?,
            quoted: row.get("quoted")?,
            sender_name: row.get("sender_name")?,
            sender_address: row.get("sender_address")?,
            created_at: row.get("created_at")?,
            automatic: row.get("automatic")?,
            text_key: row.get("text_key")?,
            attempt: row.get("attempt")?,
            predicted: row.get("predicted")?,
            predicted_by: row.optional_word("predicted_by")?,
            spot_check: row.get("spot_check")?,
            team_id: row.get("team_id")?,
            version: row.get("version")?,
            triaged_at: row.get("triaged_at")?,
            summary: row.get("summary")?,
            reason: row.get("reason")?,
            findings: row.json("findings")?,
            state: handling.state(),
            assignee: row.get("assignee")?,
            unread: row.get("unread")?,
            times: TicketTimes {
                outbound: row.get("outbound")?,
                awaiting_since: row.get("awaiting_since")?,
                first_reply_at: row.get("first_reply_at")?,
                first_due_at: row.get("first_due_at")?,
                solved_at: row.get::<Option<i64>>("solved_at")?.filter(|_| handling.done),
            },
            handling,
        })
    }
}

const REST: &str = "id, number, origin, source_id, external_id, subject, body, quoted, sender_name, sender_address, \
    created_at, automatic, text_key, attempt, predicted, predicted_by, spot_check, team_id, version, triaged_at, \
    summary, reason, findings, unread, outbound, awaiting_since, first_reply_at, first_due_at, solved_at, \
    (SELECT name FROM users WHERE users.id = assignee_id) AS assignee";

impl Store {
    pub async fn ticket(&self, id: &str) -> Result<Ticket> {
        let id = id.to_owned();
        self.read(move |db, scope| own_ticket(db, scope, &id)).await
    }

    /// In the order asked for, without any that were erased meanwhile.
    pub async fn tickets_numbered(&self, numbers: Vec<i64>) -> Result<Vec<Ticket>> {
        self.read(move |db, scope| {
            let mut tickets = Vec::new();
            for number in numbers {
                tickets.extend(select(db, "number = ?2", params![scope.workspace_id, number])?);
            }
            Ok(tickets)
        })
        .await
    }

    /// The next page of all tickets, in the order in which they came.
    pub async fn tickets_after(&self, number: i64, limit: u32) -> Result<Vec<Ticket>> {
        let rest = "number > ?2 ORDER BY number LIMIT ?3";
        self.read(move |db, scope| select(db, rest, params![scope.workspace_id, number, limit])).await
    }

    /// The newest of those that came in since then, without spam.
    pub async fn tickets_since(&self, since: i64, limit: u32) -> Result<Vec<Ticket>> {
        let rest = "number IN (SELECT number FROM tickets WHERE +workspace_id = ?1 ORDER BY number DESC LIMIT ?3)
            AND imported_at >= ?2 AND aside IS NULL AND NOT outbound ORDER BY number DESC";
        self.read(move |db, scope| select(db, rest, params![scope.workspace_id, since, limit])).await
    }

    /// Those whose queue or priority a person has set, and whose category nobody has confirmed, oldest first.
    pub async fn moved_tickets(&self, since: i64) -> Result<Vec<Ticket>> {
        let rest = "confirmed_at IS NULL AND aside IS NULL AND pinned != '[]'
            AND EXISTS (SELECT 1 FROM json_each(pinned) WHERE value IN ('queue', 'priority'))
            AND EXISTS (SELECT 1 FROM ticket_history WHERE ticket_id = tickets.id AND at >= ?2) ORDER BY number";
        self.read(move |db, scope| select(db, rest, params![scope.workspace_id, since])).await
    }

    /// Those that a dataset's present cases were made from.
    pub async fn tickets_of_dataset(&self, dataset_id: String) -> Result<Vec<Ticket>> {
        let rest = "id IN (SELECT ticket_id FROM cases WHERE dataset_id = ?2 AND NOT retired) ORDER BY number";
        self.read(move |db, scope| select(db, rest, [&scope.workspace_id, &dataset_id])).await
    }

    /// Those that a person accepted or corrected since then, oldest first.
    pub async fn confirmed_tickets(&self, since: i64) -> Result<Vec<Ticket>> {
        let rest = "number IN (SELECT number FROM tickets WHERE workspace_id = ?1 AND confirmed_at >= ?2)
            AND aside IS NULL ORDER BY number";
        self.read(move |db, scope| select(db, rest, params![scope.workspace_id, since])).await
    }
}

pub(crate) fn own_ticket(db: &Connection, scope: &Scope, id: &str) -> Result<Ticket> {
    let sql = format!("SELECT {HANDLING}, {REST} FROM tickets WHERE workspace_id = ?1 AND id = ?2");
    db.find(&sql, [&scope.workspace_id, id]).found("ticket")
}

/// The plus keeps the planner on the table's own order, away from the workspace's indexes.
fn select(db: &Connection, rest: &str, values: impl Params) -> Result<Vec<Ticket>> {
    let sql = format!("SELECT {HANDLING}, {REST} FROM tickets WHERE +workspace_id = ?1 AND {rest}");
    db.all(&sql, values)
}
