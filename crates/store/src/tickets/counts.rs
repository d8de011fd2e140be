//! How many tickets each view lists, and which tags are in use.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use super::clock::Clock;
use super::finding::count_waiting;
use super::follow_ups::FOLLOW_UPS;
use super::handling::PRIORITIES;
use super::views::UNCHECKED;
use crate::query::{Connection, FromRow, Row};
use crate::{Result, Scope, Store};

const MOST_COUNTED: i64 = 10_000;
const URGENT: &str = "SELECT number FROM tickets WHERE number > (SELECT max(number) FROM tickets) - 100
    AND +workspace_id = ?1 AND source_id IS NOT NULL AND +priority = 0 AND NOT +done AND aside IS NULL
    AND decided_by != 'person' ORDER BY number";

#[derive(Debug, Default, Serialize, TS, JsonSchema)]
pub struct TicketCounts {
    pub all: i64,
    pub review: i64,
    /// The tickets and follow-ups that wait to be triaged, each counted up to 10,000.
    pub untriaged: i64,
    pub mine: i64,
    /// Counted up to 10,000.
    pub overdue: i64,
    pub waiting: i64,
    pub snoozed: i64,
    pub done: i64,
    /// With the automatic mail.
    pub spam: i64,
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

impl Store {
    pub async fn ticket_counts(&self) -> Result<TicketCounts> {
        self.read(|db, scope| {
            let count = |rows: &str| -> Result<i64> {
                db.value(&format!("SELECT count(*) FROM (SELECT 1 FROM {rows}) counted"), [&scope.workspace_id])
            };
            let mut counts = TicketCounts {
                untriaged: count(&format!("tickets WHERE workspace_id = ?1 AND status = 'new' LIMIT {MOST_COUNTED}"))?
                    + count(&format!("{FOLLOW_UPS} LIMIT {MOST_COUNTED}"))?,
                mine: open_tickets_of(db, scope, &scope.user_id)?.into(),
                overdue: count_overdue(db, scope)?,
                spot_checks: count(&format!("tickets WHERE {UNCHECKED}"))?,
                urgent: db.values(URGENT, [&scope.workspace_id])?,
                ..TicketCounts::default()
            };
            let sql = "SELECT tray, sum(count) AS count FROM ticket_cells WHERE workspace_id = ?1 AND count > 0
                       GROUP BY tray ORDER BY tray";
            for TrayCount { tray, count } in db.all(sql, [&scope.workspace_id])? {
                counts.all += count;
                match tray.as_str() {
                    "review" => counts.review = count,
                    "waiting" => counts.waiting = count,
                    "snoozed" => counts.snoozed = count,
                    "done" => counts.done = count,
                    "spam" => counts.spam = count,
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

    /// In the order of the alphabet. It steps from tag to tag, past each one's tickets.
    pub async fn ticket_tags(&self) -> Result<Vec<String>> {
        let sql = "WITH RECURSIVE found (name) AS (
                SELECT min(tag) FROM ticket_tags WHERE workspace_id = ?1
                UNION ALL SELECT (SELECT min(tag) FROM ticket_tags WHERE workspace_id = ?1 AND tag > name)
                FROM found WHERE name IS NOT NULL)
            SELECT name FROM found WHERE name IS NOT NULL";
        self.read(|db, scope| db.values(sql, [&scope.workspace_id])).await
    }

    /// Every queue that a ticket names, whatever its state.
    pub async fn queues_in_use(&self) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT queue FROM ticket_cells WHERE workspace_id = ?1 AND count > 0 AND queue != ''
                   ORDER BY queue";
        self.read(|db, scope| db.values(sql, [&scope.workspace_id])).await
    }
}

pub(super) fn open_tickets_of(db: &Connection, scope: &Scope, user_id: &str) -> Result<u32> {
    let sql = "SELECT coalesce(sum(count), 0) FROM ticket_cells
        WHERE workspace_id = ?1 AND assignee_id = ?2 AND tray NOT IN ('waiting', 'snoozed', 'done', 'spam')";
    db.value(sql, [&scope.workspace_id, user_id])
}

fn count_overdue(db: &Connection, scope: &Scope) -> Result<i64> {
    let clock = Clock::of(db, scope)?;
    let mut count = 0;
    for priority in PRIORITIES {
        count += count_waiting(db, scope, priority, clock.late_before(priority), MOST_COUNTED - count)?;
    }
    Ok(count)
}
