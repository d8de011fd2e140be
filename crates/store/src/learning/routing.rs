//! What the inbox says about routing: how spot checks went, and which tickets wait for a proof.

use crate::column::Json;
use crate::query::{FromRow, Row, params};
use crate::tickets::{CELLS_TICKETS, UNCHECKED};
use crate::{Result, Store};

const NEWEST_CHECKS: u32 = 1_000;
const IN_REVIEW: &str = "SELECT number, findings, decided_by FROM tickets INDEXED BY tickets_by_cell
    WHERE workspace_id = ?1 AND priority IN (0, 1, 2) AND tray = 'review' LIMIT ?2";

#[derive(Default)]
pub struct SpotChecks {
    /// The newest, in the order of their answers: the category that the classifier was sure of, and whether a person agreed.
    pub answered: Vec<(String, bool)>,
    pub open: usize,
}

struct Answer(String, bool);

impl FromRow for Answer {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self(row.get("sure_of")?, row.get("agreed")?))
    }
}

impl Store {
    /// A ticket that a person has called spam was routed wrongly.
    pub async fn spot_checks(&self) -> Result<SpotChecks> {
        self.read(|db, scope| {
            let sql = "SELECT sure_of, aside IS NULL AND category IS NOT DISTINCT FROM sure_of AS agreed FROM (
                SELECT aside, category, coalesce(findings ->> 'sure_of', predicted, '') AS sure_of,
                    coalesce(confirmed_at, triaged_at) AS answered_at
                FROM tickets WHERE workspace_id = ?1 AND spot_check AND (confirmed_at IS NOT NULL OR aside IS NOT NULL)
                ORDER BY number DESC LIMIT ?2) newest ORDER BY answered_at, agreed DESC";
            let answers: Vec<Answer> = db.all(sql, params![scope.workspace_id, NEWEST_CHECKS])?;
            let sql = format!("SELECT count(*) FROM (SELECT 1 FROM tickets WHERE {UNCHECKED} LIMIT ?2) unchecked");
            let open: u32 = db.value(&sql, params![scope.workspace_id, NEWEST_CHECKS])?;
            let answered = answers.into_iter().map(|Answer(category, agreed)| (category, agreed)).collect();
            Ok(SpotChecks { answered, open: open as usize })
        })
        .await
    }

    /// Of the first `among` tickets in review, the numbers of those that are there because nothing was proved yet.
    pub async fn tickets_awaiting_proof(&self, among: u32) -> Result<Vec<i64>> {
        let sql = format!(
            "SELECT number FROM ({IN_REVIEW}) waiting WHERE decided_by = 'on_device' AND findings ->> 'cause' = 'unproved'
            AND findings ->> 'since_proof' IS NULL"
        );
        self.read(move |db, scope| db.values(&sql, params![scope.workspace_id, among])).await
    }

    /// Up to `limit` of those in review whose suggested category is none of `known`, as after a rollback.
    pub async fn tickets_of_lost_categories(&self, known: Vec<String>, limit: u32) -> Result<Vec<i64>> {
        let sql = format!(
            "SELECT t.number FROM {CELLS_TICKETS} WHERE c.workspace_id = ?1 AND c.tray = 'review' AND c.category != ''
            AND c.category NOT IN (SELECT value FROM json_each(?2)) AND status != 'new' AND decided_by != 'person' LIMIT ?3"
        );
        self.read(move |db, scope| db.values(&sql, params![scope.workspace_id, Json(known), limit])).await
    }

    pub async fn tickets_in_review(&self) -> Result<Vec<i64>> {
        let sql = format!("SELECT number FROM ({IN_REVIEW}) waiting");
        self.read(move |db, scope| db.values(&sql, params![scope.workspace_id, u32::MAX])).await
    }
}
