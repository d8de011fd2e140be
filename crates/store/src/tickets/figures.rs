//! What the day's report counts. It picks its tickets by the conditions of a filtered view, so the two agree.

use std::ops::Range;

use super::clock::Clock;
use super::filter::{CELLS_TICKETS, Condition, Facet, Statement};
use crate::query::{FromRow, Row};
use crate::{Result, Store};

/// Ids are empty where there is none.
pub struct CameIn {
    pub category: String,
    pub assignee_id: String,
    pub at: i64,
    pub first_reply_at: Option<i64>,
    pub replier_id: String,
    pub met_target: bool,
    pub missed_target: bool,
}

pub struct Solved {
    pub category: String,
    pub solver_id: String,
    pub created_at: i64,
    pub at: i64,
}

impl FromRow for CameIn {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            category: row.get("category")?,
            assignee_id: row.get("assignee_id")?,
            at: row.get("created_at")?,
            first_reply_at: row.get("first_reply_at")?,
            replier_id: row.get("replier_id")?,
            met_target: row.get("met")?,
            missed_target: row.get("missed")?,
        })
    }
}

impl FromRow for Solved {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            category: row.get("category")?,
            solver_id: row.get("solver_id")?,
            created_at: row.get("created_at")?,
            at: row.get("solved_at")?,
        })
    }
}

impl Store {
    /// The tickets that customers began in the period, and those that were solved in it. Spam is in neither.
    pub async fn tickets_of_period(&self, period: Range<i64>) -> Result<(Vec<CameIn>, Vec<Solved>)> {
        self.read(move |db, scope| {
            let clock = Clock::of(db, scope)?;
            let no_spam = Condition::not(Facet::Spam);

            let mut statement = Statement::new(scope, &clock);
            let chosen = [Facet::Created(period.clone()).into(), Facet::Incoming.into(), no_spam.clone()];
            let sql = format!(
                "SELECT c.category, c.assignee_id, created_at, first_reply_at, coalesce({}, '') AS replier_id,
                    ({}) IS TRUE AS met, ({}) IS TRUE AS missed
                FROM {CELLS_TICKETS} WHERE c.workspace_id = ?1 AND {}",
                statement.replier(),
                statement.facet(&Facet::TargetMet, "t"),
                statement.facet(&Facet::TargetMissed, "t"),
                statement.all_of(&chosen, "c"),
            );
            let came_in = db.all(&sql, statement.values)?;

            let mut statement = Statement::new(scope, &clock);
            let sql = format!(
                "SELECT coalesce(category, '') AS category, coalesce(solved_by, '') AS solver_id, created_at, solved_at
                FROM tickets t INDEXED BY tickets_solved WHERE workspace_id = ?1 AND priority IN (0, 1, 2) AND {}",
                statement.all_of(&[Facet::Solved(period).into(), no_spam], "t"),
            );
            Ok((came_in, db.all(&sql, statement.values)?))
        })
        .await
    }
}
