//! The inbox's lists.

use std::collections::BTreeSet;

use baton_engine::team::Priority;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::clock::Clock;
use super::filter::{Condition, Facet, TicketFilter, TicketOrder};
use super::finding::Finder;
use super::handling::{Aside, DecidedBy, TicketState, TicketStatus, read_priority};
use crate::column::Json;
use crate::query::{Connection, FromRow, Param, Row, params};
use crate::{Result, Scope, Store};

#[derive(Clone, Debug, Deserialize, TS, JsonSchema)]
#[serde(tag = "name", rename_all = "snake_case")]
pub enum TicketView {
    Review,
    Mine,
    Queue { queue: String },
    Overdue,
    Waiting,
    Snoozed,
    Done,
    Spam,
    All,
    SpotChecks,
    Search { query: String },
    Sender { address: String },
    These { ids: Vec<String> },
}

#[derive(Clone, Debug, Serialize, TS, JsonSchema)]
pub struct TicketRow {
    pub id: String,
    pub number: i64,
    /// Its subject, or how its text begins.
    pub title: String,
    pub summary: String,
    pub sender: Option<String>,
    pub created_at: i64,
    pub status: TicketStatus,
    pub category: Option<String>,
    pub priority: Priority,
    pub decided_by: Option<DecidedBy>,
    pub assignee_id: Option<String>,
    pub done: bool,
    pub state: TicketState,
    pub aside: Option<Aside>,
    pub tags: BTreeSet<String>,
    pub unread: bool,
    pub has_suggestion: bool,
    pub snoozed_until: Option<i64>,
    /// When the customer wrote what is still unanswered.
    pub awaiting_since: Option<i64>,
    /// When the reply to that is due, while the ticket is open.
    pub due_at: Option<i64>,
}

impl FromRow for TicketRow {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            number: row.get("number")?,
            title: row.get("title")?,
            summary: row.get("summary")?,
            sender: row.get("sender")?,
            created_at: row.get("created_at")?,
            status: row.word("status")?,
            category: row.get("category")?,
            priority: read_priority(row)?,
            decided_by: row.optional_word("decided_by")?,
            assignee_id: row.get("assignee_id")?,
            done: row.get("done")?,
            state: TicketState::of(row.get("done")?, row.get("snoozed_until")?, row.get("waiting")?),
            aside: row.optional_word("aside")?,
            tags: row.json("tags")?,
            unread: row.get("unread")?,
            has_suggestion: row.get("has_suggestion")?,
            snoozed_until: row.get("snoozed_until")?,
            awaiting_since: row.get("awaiting_since")?,
            due_at: None,
        })
    }
}

const ROW: &str = "SELECT t.id, number, substr(iif(subject = '', body, subject), 1, 160) AS title,
    substr(iif(summary = '' AND subject != '', body, summary), 1, 160) AS summary,
    coalesce(sender_name, sender_address) AS sender, created_at, status, category, priority, decided_by, assignee_id,
    done, waiting, snoozed_until, aside, tags, unread, suggestion IS NOT NULL AS has_suggestion, awaiting_since";
pub(crate) const UNCHECKED: &str = "workspace_id = ?1 AND spot_check AND confirmed_at IS NULL AND aside IS NULL";

impl Store {
    pub async fn ticket_rows(&self, view: TicketView, limit: u32) -> Result<Vec<TicketRow>> {
        self.read(move |db, scope| rows(db, scope, view, limit)).await
    }

    pub async fn filtered_rows(&self, filter: TicketFilter, limit: u32) -> Result<Vec<TicketRow>> {
        self.read(move |db, scope| filtered(db, scope, filter, limit)).await
    }

    /// The ticket of that number, or the one that it has been merged into.
    pub async fn row_numbered(&self, number: i64) -> Result<Option<TicketRow>> {
        self.read(move |db, scope| {
            let sql = "SELECT number FROM tickets WHERE +workspace_id = ?1 AND number = coalesce(
                (SELECT number FROM tickets WHERE number = ?2),
                (SELECT t.number FROM merges CROSS JOIN tickets t ON t.id = ticket_id WHERE
                        CAST(absorbed ->> '$.row.number' AS BIGINT) = ?2))";
            let numbers = db.values(sql, params![scope.workspace_id, number])?;
            Ok(numbered(db, &Clock::of(db, scope)?, numbers)?.pop())
        })
        .await
    }
}

fn rows(db: &Connection, scope: &Scope, view: TicketView, limit: u32) -> Result<Vec<TicketRow>> {
    let with = |facets: Vec<Facet>, order| {
        let conditions = facets.into_iter().map(Condition::from).collect();
        filtered(db, scope, TicketFilter { words: String::new(), conditions, order }, limit)
    };
    let newest = |condition: &str, value: &dyn Param| {
        let sql = format!("SELECT number FROM tickets WHERE {condition} ORDER BY number DESC LIMIT ?3");
        numbered(db, &Clock::of(db, scope)?, db.values(&sql, &[&scope.workspace_id, value, &limit] as &[&dyn Param])?)
    };
    match view {
        TicketView::Review => with(vec![Facet::InReview], TicketOrder::Urgent),
        TicketView::Queue { queue } => with(vec![Facet::InQueue(queue)], TicketOrder::Urgent),
        TicketView::Mine => {
            with(vec![Facet::State(TicketState::Open), Facet::Assignee(scope.user_id.clone())], TicketOrder::Urgent)
        }
        TicketView::Overdue => with(vec![Facet::Overdue], TicketOrder::Due),
        TicketView::Waiting => with(vec![Facet::State(TicketState::Waiting)], TicketOrder::Newest),
        TicketView::Snoozed => with(vec![Facet::State(TicketState::Snoozed)], TicketOrder::Urgent),
        TicketView::Spam => with(vec![Facet::Spam], TicketOrder::Newest),
        TicketView::Search { query } if query.trim().is_empty() => Ok(Vec::new()),
        TicketView::Search { query } => filtered(
            db,
            scope,
            TicketFilter { words: query, conditions: Vec::new(), order: TicketOrder::Newest },
            limit,
        ),
        TicketView::Done => {
            let sql = "SELECT number FROM tickets INDEXED BY tickets_done
                WHERE workspace_id = ?1 AND done AND aside IS NULL ORDER BY number DESC LIMIT ?2";
            numbered(db, &Clock::of(db, scope)?, db.values(sql, params![scope.workspace_id, limit])?)
        }
        TicketView::All => newest("+workspace_id = ?1 AND ?2", &true),
        TicketView::SpotChecks => newest(&format!("{UNCHECKED} AND ?2"), &true),
        TicketView::Sender { address } => newest("+workspace_id = ?1 AND sender_address = ?2 COLLATE NOCASE", &address),
        TicketView::These { ids } => {
            newest("+workspace_id = ?1 AND id IN (SELECT value FROM json_each(?2))", &Json(ids))
        }
    }
}

fn filtered(db: &Connection, scope: &Scope, filter: TicketFilter, limit: u32) -> Result<Vec<TicketRow>> {
    let clock = &Clock::of(db, scope)?;
    numbered(db, clock, Finder { db, scope, clock, filter, limit }.numbers()?)
}

/// In the order given.
fn numbered(db: &Connection, clock: &Clock, numbers: Vec<i64>) -> Result<Vec<TicketRow>> {
    let sql = format!(
        "{ROW} FROM json_each(?1) wanted CROSS JOIN tickets t ON number = CAST(wanted.value AS BIGINT)
          ORDER BY wanted.key"
    );
    let mut rows: Vec<TicketRow> = db.all(&sql, [Json(numbers)])?;
    for row in rows.iter_mut().filter(|row| row.state == TicketState::Open && row.aside.is_none()) {
        row.due_at = row.awaiting_since.and_then(|since| clock.due_at(row.priority, since));
    }
    Ok(rows)
}
