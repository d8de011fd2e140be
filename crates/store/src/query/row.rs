//! Reading a row by column name.

use rusqlite::types::FromSql;
use serde::de::DeserializeOwned;

use crate::column::{Json, Word};
use crate::{Error, Result, postgres};

/// A type's one mapping from a row.
pub(crate) trait FromRow: Sized {
    fn from_row(row: &Row) -> Result<Self>;
}

pub(crate) enum Cells<'a> {
    Sqlite(&'a rusqlite::Row<'a>),
    Postgres(&'a tokio_postgres::Row),
}

/// A row whose columns can be reached only by name.
pub(crate) struct Row<'a> {
    pub cells: Cells<'a>,
    /// Fetched once a query. rusqlite's own lookup asks SQLite for the names again at every cell.
    pub names: &'a [String],
}

impl Row<'_> {
    pub fn get<T: FromSql>(&self, column: &str) -> Result<T> {
        let position = self.names.iter().position(|name| name == column);
        self.at(position.ok_or_else(|| rusqlite::Error::InvalidColumnName(column.into()))?)
    }

    fn at<T: FromSql>(&self, position: usize) -> Result<T> {
        match self.cells {
            Cells::Sqlite(row) => Ok(row.get(position)?),
            Cells::Postgres(row) => T::column_result(postgres::cell(row, position)?)
                .map_err(|error| Error::Other(format!("column {}: {error}", self.names[position]))),
        }
    }

    /// An unsigned number, which the database holds as a signed one.
    pub fn count(&self, column: &str) -> Result<u64> {
        self.get(column).map(i64::unsigned_abs)
    }

    pub fn json<T: DeserializeOwned>(&self, column: &str) -> Result<T> {
        self.get(column).map(|Json(value)| value)
    }

    pub fn optional_json<T: DeserializeOwned>(&self, column: &str) -> Result<Option<T>> {
        let stored: Option<Json<T>> = self.get(column)?;
        Ok(stored.map(|Json(value)| value))
    }

    pub fn word<T: DeserializeOwned>(&self, column: &str) -> Result<T> {
        self.get(column).map(|Word(value)| value)
    }

    pub fn optional_word<T: DeserializeOwned>(&self, column: &str) -> Result<Option<T>> {
        let stored: Option<Word<T>> = self.get(column)?;
        Ok(stored.map(|Word(value)| value))
    }
}

/// What a query that selects a single value gives in a row.
pub(super) struct Single<T>(pub T);

impl<T: FromSql> FromRow for Single<T> {
    fn from_row(row: &Row) -> Result<Self> {
        row.at(0).map(Self)
    }
}

/// What a query that selects two values gives in a row.
impl<A: FromSql, B: FromSql> FromRow for (A, B) {
    fn from_row(row: &Row) -> Result<Self> {
        Ok((row.at(0)?, row.at(1)?))
    }
}

impl<A: FromSql, B: FromSql, C: FromSql> FromRow for (A, B, C) {
    fn from_row(row: &Row) -> Result<Self> {
        Ok((row.at(0)?, row.at(1)?, row.at(2)?))
    }
}
