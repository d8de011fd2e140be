//! Counting what an erasure takes, and finding that out without doing it.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

use crate::query::{Connection, FromRow, Row};
use crate::{Result, Scope};

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS, JsonSchema)]
pub struct Erased {
    pub tickets: usize,
    pub chats: usize,
    pub traces: usize,
    pub examples: usize,
    pub cases: usize,
    pub table_rows: usize,
}

impl FromRow for Erased {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            tickets: row.count("tickets")? as usize,
            chats: row.count("chats")? as usize,
            traces: row.count("traces")? as usize,
            examples: row.count("examples")? as usize,
            cases: row.count("cases")? as usize,
            table_rows: row.count("table_rows")? as usize,
        })
    }
}

impl Erased {
    /// What `erase` takes from the workspace, with all that goes along by itself.
    pub(super) fn counting(tx: &Connection, scope: &Scope, erase: impl FnOnce() -> Result<()>) -> Result<Self> {
        let everything = "SELECT
            (SELECT count(*) FROM tickets WHERE +workspace_id = ?1) AS tickets,
            (SELECT count(*) FROM chats WHERE workspace_id = ?1) AS chats,
            (SELECT count(*) FROM runs WHERE workspace_id = ?1) AS traces,
            (SELECT count(*) FROM examples WHERE workspace_id = ?1) AS examples,
            (SELECT count(*) FROM cases WHERE dataset_id IN (SELECT id FROM datasets WHERE workspace_id = ?1)) AS cases,
            (SELECT count(*) FROM lookup_rows WHERE table_id IN (SELECT id FROM lookup_tables WHERE workspace_id = ?1))
                AS table_rows";
        let before: Self = tx.one(everything, [&scope.workspace_id])?;
        erase()?;
        let after: Self = tx.one(everything, [&scope.workspace_id])?;
        Ok(Self {
            tickets: before.tickets.saturating_sub(after.tickets),
            chats: before.chats.saturating_sub(after.chats),
            traces: before.traces.saturating_sub(after.traces),
            examples: before.examples.saturating_sub(after.examples),
            cases: before.cases.saturating_sub(after.cases),
            table_rows: before.table_rows.saturating_sub(after.table_rows),
        })
    }
}

impl std::ops::AddAssign for Erased {
    fn add_assign(&mut self, more: Self) {
        self.tickets += more.tickets;
        self.chats += more.chats;
        self.traces += more.traces;
        self.examples += more.examples;
        self.cases += more.cases;
        self.table_rows += more.table_rows;
    }
}

/// Does the work, and takes it back.
pub(super) fn rehearsed<T>(tx: &Connection, work: impl FnOnce() -> Result<T>) -> Result<T> {
    tx.run_script("SAVEPOINT rehearsal")?;
    let outcome = work();
    let outcome = tx.catch_up().and(outcome);
    tx.run_script("ROLLBACK TO rehearsal; RELEASE rehearsal")?;
    outcome
}
