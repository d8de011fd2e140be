//! Whole rows as JSON, for putting one back exactly as it was.

use std::collections::BTreeMap;

use rusqlite::types::Value;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::query::{Connection, FromRow, Row};

/// By column name, so that a column which a later format adds gets its default.
pub(crate) type StoredRow = BTreeMap<String, Cell>;

#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Cell {
    Null,
    Integer(i64),
    Real(f64),
    Text(String),
    Blob(Vec<u8>),
}

impl From<Value> for Cell {
    fn from(value: Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Integer(number) => Self::Integer(number),
            Value::Real(number) => Self::Real(number),
            Value::Text(text) => Self::Text(text),
            Value::Blob(bytes) => Self::Blob(bytes),
        }
    }
}

impl From<Cell> for Value {
    fn from(cell: Cell) -> Self {
        match cell {
            Cell::Null => Self::Null,
            Cell::Integer(number) => Self::Integer(number),
            Cell::Real(number) => Self::Real(number),
            Cell::Text(text) => Self::Text(text),
            Cell::Blob(bytes) => Self::Blob(bytes),
        }
    }
}

impl FromRow for StoredRow {
    fn from_row(row: &Row) -> Result<Self> {
        let mut cells = Self::new();
        for name in row.names {
            let value: Value = row.get(name)?;
            cells.insert(name.clone(), value.into());
        }
        Ok(cells)
    }
}

/// Without the generated ones.
pub(crate) fn columns(db: &Connection, table: &str) -> Result<Vec<String>> {
    let of_postgres = "SELECT attname FROM pg_attribute
                       WHERE attrelid = to_regclass(?1) AND attnum > 0 AND NOT attisdropped AND attgenerated = ''";
    db.values(if db.is_postgres() { of_postgres } else { "SELECT name FROM pragma_table_info(?1)" }, [table])
}

pub(crate) fn insert_statement(table: &str, names: &[String]) -> String {
    let placeholders: Vec<String> = (1..=names.len()).map(|number| format!("?{number}")).collect();
    format!("INSERT INTO {table} ({}) VALUES ({})", names.join(", "), placeholders.join(", "))
}

/// The row of `table` that has this id.
pub(crate) fn copy_row(db: &Connection, table: &'static str, id: &str) -> Result<StoredRow> {
    let names = columns(db, table)?.join(", ");
    db.one(&format!("SELECT {names} FROM {table} WHERE id = ?1"), [id])
}

pub(crate) fn put_row(tx: &Connection, table: &'static str, mut row: StoredRow) -> Result<()> {
    let present = columns(tx, table)?.into_iter().filter_map(|name| row.remove_entry(&name));
    let (names, cells): (Vec<String>, Vec<Cell>) = present.unzip();
    tx.run(&insert_statement(table, &names), Vec::from_iter(cells.into_iter().map(Value::from)))
}
