//! Running a statement on either database. Each is written once, in the SQL that both read: `postgres/dialect.rs`
//! says what little is translated.

mod params;
mod row;

use std::ops::ControlFlow;

use rusqlite::types::FromSql;

pub(crate) use params::{Boxed, Kind, Param, Params, Values, named_params, params};
use row::Single;
pub(crate) use row::{Cells, FromRow, Row};

use crate::{Result, postgres, sqlite};

pub(crate) enum Connection {
    Sqlite(rusqlite::Connection),
    Postgres(Box<postgres::Session>),
}

/// Is given each row, and says whether it wants another.
pub(crate) type Visitor<'a> = &'a mut dyn FnMut(&Row) -> Result<ControlFlow<()>>;

impl Connection {
    pub fn is_postgres(&self) -> bool {
        matches!(self, Self::Postgres(_))
    }

    /// Whether it may be used for another transaction.
    pub fn is_sound(&self) -> bool {
        match self {
            Self::Sqlite(_) => true,
            Self::Postgres(session) => session.is_open(),
        }
    }

    /// PostgreSQL's answer is not waited for. If it fails, so does the next statement that is.
    pub fn run(&self, sql: &str, params: impl Params) -> Result<()> {
        params.lend(|values| match self {
            Self::Sqlite(db) => sqlite::execute(db, sql, values).map(drop),
            Self::Postgres(session) => session.send(sql, values),
        })
    }

    /// Fails if a statement has that [`Self::run`] did not wait for.
    pub fn catch_up(&self) -> Result<()> {
        match self {
            Self::Sqlite(_) => Ok(()),
            Self::Postgres(session) => session.catch_up(),
        }
    }

    /// Returns how many rows it changed.
    pub fn run_counted(&self, sql: &str, params: impl Params) -> Result<usize> {
        params.lend(|values| match self {
            Self::Sqlite(db) => sqlite::execute(db, sql, values),
            Self::Postgres(session) => session.execute(sql, values),
        })
    }

    /// Any number of statements, as they are written.
    pub fn run_script(&self, statements: &str) -> Result<()> {
        match self {
            Self::Sqlite(db) => Ok(db.execute_batch(statements)?),
            Self::Postgres(session) => session.run_script(statements),
        }
    }

    /// Every statement in `query` sees the same moment.
    pub fn at_one_moment<T>(&self, query: impl FnOnce() -> Result<T>) -> Result<T> {
        self.run(if self.is_postgres() { "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" } else { "BEGIN" }, [])?;
        let result = query();
        let ended = self.run_script("ROLLBACK");
        result.and_then(|value| ended.map(|()| value))
    }

    /// Waits until no other process writes.
    pub fn begin_writing(&self) -> Result<()> {
        match self {
            Self::Sqlite(_) => self.run("BEGIN IMMEDIATE", []),
            Self::Postgres(session) => session.begin_writing(),
        }
    }

    /// Ends the transaction: by a commit if `outcome` is good.
    pub fn end_writing<T>(&self, outcome: Result<T>) -> Result<T> {
        // PostgreSQL answers the COMMIT of a transaction that has failed with a rollback, and no error.
        let commit = || if self.is_postgres() { self.run_script("SELECT 1; COMMIT") } else { self.run("COMMIT", []) };
        outcome.and_then(|value| self.catch_up().and_then(|()| commit()).map(|()| value)).inspect_err(|_| {
            self.run_script("ROLLBACK").ok();
        })
    }

    pub fn transaction<T>(&self, change: impl FnOnce() -> Result<T>) -> Result<T> {
        self.end_writing(self.begin_writing().and_then(|()| change()))
    }

    pub fn visit(&self, sql: &str, params: impl Params, visitor: Visitor) -> Result<()> {
        params.lend(|values| match self {
            Self::Sqlite(db) => sqlite::query(db, sql, values, visitor),
            Self::Postgres(session) => session.query(sql, values, visitor),
        })
    }

    /// Hands over one row after the other, until `visit` has had enough. It must not use this connection.
    pub fn each<T: FromRow>(
        &self,
        sql: &str,
        params: impl Params,
        mut visit: impl FnMut(T) -> ControlFlow<()>,
    ) -> Result<()> {
        self.visit(sql, params, &mut |row| T::from_row(row).map(&mut visit))
    }

    pub fn all<T: FromRow>(&self, sql: &str, params: impl Params) -> Result<Vec<T>> {
        let mut all = Vec::new();
        self.each(sql, params, |item| {
            all.push(item);
            ControlFlow::Continue(())
        })?;
        Ok(all)
    }

    /// The first row, if there is one.
    pub fn find<T: FromRow>(&self, sql: &str, params: impl Params) -> Result<Option<T>> {
        let mut first = None;
        self.each(sql, params, |item| {
            first = Some(item);
            ControlFlow::Break(())
        })?;
        Ok(first)
    }

    /// For a query that always has a row.
    pub fn one<T: FromRow>(&self, sql: &str, params: impl Params) -> Result<T> {
        let first = self.find(sql, params)?;
        Ok(first.ok_or(rusqlite::Error::QueryReturnedNoRows)?)
    }

    /// As [`Self::all`], for a query of one column.
    pub fn values<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<Vec<T>> {
        let rows = self.all(sql, params)?;
        Ok(rows.into_iter().map(|Single(value)| value).collect())
    }

    /// As [`Self::find`], for a query of one column.
    pub fn find_value<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<Option<T>> {
        let first = self.find(sql, params)?;
        Ok(first.map(|Single(value)| value))
    }

    /// As [`Self::one`], for a query of one column.
    pub fn value<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<T> {
        self.one(sql, params).map(|Single(value)| value)
    }
}
