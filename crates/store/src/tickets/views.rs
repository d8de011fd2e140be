//! The inbox's lists and their counts.

use baton_engine::now_ms;
use baton_engine::team::Priority;
use indexmap::IndexMap;
use rusqlite::{Connection, ToSql, params};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::handling::{DecidedBy, TicketStatus, read_priority};
use super::search::match_expression;
use crate::column::Json;
use crate::query::{FromRow, Row, Sql};
use crate::{Result, Scope, Store};

#[derive(Clone, Debug, Deserialize, TS, JsonSchema)]
#[serde(tag = "name", rename_all = "snake_case")]
pub enum TicketView {
    Review,
    Mine,
    Queue { queue: String },
    Snoozed,
    Done,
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
        })
    }
}

#[derive(Debug, Default, Serialize, TS, JsonSchema)]
pub struct TicketCounts {
    pub all: i64,
    pub review: i64,
    /// Those among them that wait to be triaged, counted up to 10,000.
    pub untriaged: i64,
    pub mine: i64,
    pub snoozed: i64,
    pub done: i64,
    pub spot_checks: i64,
    pub queues: IndexMap<String, i64>,
    /// The numbers of the open high-priority tickets among the newest that a source brought.
    pub urgent: Vec<i64>,
}

/// How many tickets one view lists.
struct TrayCount {
    tray: String,
    count: i64,
}

impl FromRow for TrayCount {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { tray: row.get("tray")?, count: row.get("count")? })
    }
}

const ROW: &str = "SELECT id, number, substr(iif(subject = '', body, subject), 1, 160) AS title,
    substr(iif(summary = '' AND subject != '', body, summary), 1, 160) AS summary,
    coalesce(sender_name, sender_address) AS sender,
    created_at, status, category, priority, decided_by, assignee_id, done FROM tickets";
const URGENT_FIRST: &str = "ORDER BY priority, created_at, number";
const NEWEST_FIRST: &str = "ORDER BY number DESC";
pub(super) const MINE: &str = "workspace_id = ?1 AND assignee_id = ?2 AND NOT done AND snoozed_until IS NULL";
const URGENT: &str = "SELECT number FROM tickets WHERE number > (SELECT max(number) FROM tickets) - 100
    AND +workspace_id = ?1 AND source_id IS NOT NULL AND priority = 0 AND NOT +done AND decided_by != 'person'";
const UNCHECKED: &str = "workspace_id = ?1 AND spot_check AND confirmed_at IS NULL";

impl Store {
    pub async fn ticket_rows(&self, view: TicketView, limit: u32) -> Result<Vec<TicketRow>> {
        self.read(move |db, scope| rows(db, scope, view, limit)).await
    }

    pub async fn ticket_counts(&self) -> Result<TicketCounts> {
        self.read(|db, scope| {
            let count = |rest: &str, values: &[&dyn ToSql]| {
                db.value(&format!("SELECT count(*) FROM (SELECT 1 FROM tickets WHERE {rest})"), values)
            };
            let mut counts = TicketCounts {
                untriaged: count("workspace_id = ?1 AND status = 'new' LIMIT 10000", &[&scope.workspace_id])?,
                mine: count(MINE, &[&scope.workspace_id, &scope.user_id])?,
                spot_checks: count(UNCHECKED, &[&scope.workspace_id])?,
                urgent: db.values(URGENT, [&scope.workspace_id])?,
                ..TicketCounts::default()
            };
            let sql = "SELECT tray, count FROM tray_counts WHERE workspace_id = ?1 AND count > 0";
            for TrayCount { tray, count } in db.all(sql, [&scope.workspace_id])? {
                counts.all += count;
                match tray.as_str() {
                    "review" => counts.review = count,
                    "snoozed" => counts.snoozed = count,
                    "done" => counts.done = count,
                    of_queue => {
                        let queue = of_queue.strip_prefix("queue:").unwrap_or(of_queue);
                        counts.queues.insert(queue.into(), count);
                    }
                }
            }
            Ok(counts)
        })
        .await
    }

    /// Brings back the snoozed tickets whose time has come.
    pub async fn wake_tickets(&self) -> Result<()> {
        const DUE: &str = "+workspace_id = ?1 AND snoozed_until <= ?2";
        let any_due = self.read(|db, scope| -> Result<bool> {
            let sql = format!("SELECT EXISTS (SELECT 1 FROM tickets WHERE {DUE})");
            db.value(&sql, params![scope.workspace_id, now_ms()])
        });
        if any_due.await? {
            let sql = format!("UPDATE tickets SET snoozed_until = NULL WHERE {DUE}");
            self.write(&["tickets"], move |tx, scope| tx.run(&sql, params![scope.workspace_id, now_ms()])).await?;
        }
        Ok(())
    }
}

fn rows(db: &Connection, scope: &Scope, view: TicketView, limit: u32) -> Result<Vec<TicketRow>> {
    let in_tray = || format!("WHERE workspace_id = ?1 AND tray = ?2 AND NOT done {URGENT_FIRST}");
    let newest = |condition: &str| format!("WHERE {condition} {NEWEST_FIRST}");
    let (rest, value): (String, Box<dyn ToSql>) = match view {
        TicketView::Review => (in_tray(), Box::new("review")),
        TicketView::Snoozed => (in_tray(), Box::new("snoozed")),
        TicketView::Queue { queue } => (in_tray(), Box::new(format!("queue:{queue}"))),
        TicketView::Mine => (format!("WHERE {MINE} {URGENT_FIRST}"), Box::new(&scope.user_id)),
        TicketView::Done => (newest("workspace_id = ?1 AND done AND ?2"), Box::new(true)),
        TicketView::All => (newest("+workspace_id = ?1 AND ?2"), Box::new(true)),
        TicketView::SpotChecks => (newest(&format!("{UNCHECKED} AND ?2")), Box::new(true)),
        TicketView::Sender { address } => (newest("+workspace_id = ?1 AND sender_address = ?2"), Box::new(address)),
        TicketView::These { ids } => {
            (newest("+workspace_id = ?1 AND id IN (SELECT value FROM json_each(?2))"), Box::new(Json(ids)))
        }
        TicketView::Search { query } => {
            let Some(expression) = match_expression(&query) else { return Ok(Vec::new()) };
            let found = "number IN (SELECT s.rowid FROM ticket_search s CROSS JOIN tickets t ON t.number = s.rowid
                WHERE ticket_search MATCH ?2 AND t.workspace_id = ?1 ORDER BY s.rowid DESC LIMIT ?3)";
            (newest(found), Box::new(expression))
        }
    };
    db.all(&format!("{ROW} {rest} LIMIT ?3"), params![scope.workspace_id, value, limit])
}
