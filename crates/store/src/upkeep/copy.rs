//! Copying a whole desk between a SQLite file and PostgreSQL. Both are in today's format, and so have the same tables.

use std::ops::ControlFlow;
use std::path::Path;

use baton_engine::fault::Fault;
use indexmap::IndexMap;
use rusqlite::OpenFlags;
use rusqlite::types::Value;

use crate::Result;
use crate::postgres::{Session, unusable};
use crate::query::Connection;
use crate::rows::{columns, insert_statement};
use crate::sqlite::{self, migrations::to_latest};
use crate::tickets::index_all;

/// How many rows each table has.
pub type RowCounts = IndexMap<String, i64>;

/// In the order of their making, in which none refers to a later one. The search index is made anew.
fn tables(file: &Connection) -> Result<Vec<String>> {
    let sql = "SELECT name FROM sqlite_schema
               WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name NOT LIKE 'ticket_search%' ORDER BY rowid";
    file.values(sql, [])
}

fn count_rows(db: &Connection, tables: &[String]) -> Result<RowCounts> {
    tables.iter().map(|table| Ok((table.clone(), db.value(&format!("SELECT count(*) FROM {table}"), [])?))).collect()
}

fn require_same_counts(source: &Connection, target: &Connection, tables: &[String]) -> Result<RowCounts> {
    let (read, written) = (count_rows(source, tables)?, count_rows(target, tables)?);
    match read.iter().zip(written.values()).find(|((_, read), written)| read != written) {
        Some(((table, &read), &written)) => Err(unusable(Fault::CountsDiffer { table: table.clone(), read, written })),
        None => Ok(read),
    }
}

/// The columns that PostgreSQL numbers by itself, each with its table.
fn numbered_columns(shared: &Connection) -> Result<Vec<(String, String)>> {
    let sql = "SELECT table_name, column_name FROM information_schema.columns
               WHERE table_schema = current_schema() AND is_identity = 'YES'";
    shared.all(sql, [])
}

/// The columns that a table has in the file, and its `rowid` where the order of its rows counts.
fn copied_columns(file: &Connection, table: &str, numbered: &[(String, String)]) -> Result<Vec<String>> {
    let mut names = columns(file, table)?;
    names.extend(numbered.iter().filter(|(of, name)| of == table && name == "rowid").map(|(_, name)| name.clone()));
    Ok(names)
}

/// Writes the desk as it is at one moment to a new SQLite file.
pub(super) fn copy_to_file(shared: &Connection, path: &Path) -> Result<()> {
    let mut file = sqlite::connect(path, OpenFlags::default())?;
    to_latest(&mut file)?;
    let (tables, numbered) = (tables(&file)?, numbered_columns(shared)?);
    let copy_table = |table: &String| {
        let names = copied_columns(&file, table, &numbered)?;
        let insert = insert_statement(table, &names);
        // What a migration or a trigger has put there comes with the copy too.
        file.run(&format!("DELETE FROM {table}"), [])?;
        shared.visit(&format!("SELECT {} FROM {table}", names.join(", ")), [], &mut |row| {
            let cells = names.iter().map(|name| row.get::<Value>(name)).collect::<Result<Vec<_>>>()?;
            file.run(&insert, cells).map(ControlFlow::Continue)
        })
    };
    file.transaction(|| {
        shared.at_one_moment(|| {
            tables.iter().try_for_each(copy_table)?;
            require_same_counts(shared, &file, &tables)
        })?;
        // The number of an erased ticket is not given again.
        for (table, column) in &numbered {
            let sql = "SELECT coalesce(pg_sequence_last_value(CAST(pg_get_serial_sequence(?1, ?2) AS regclass)), 0)";
            let last: i64 = shared.value(sql, [table, column])?;
            file.run("UPDATE sqlite_sequence SET seq = max(seq, ?2) WHERE name = ?1", (table, last))?;
        }
        index_all(&file, &file)
    })
}

/// Puts the file's desk in the place of PostgreSQL's, whole or not at all.
pub(super) fn copy_from_file(file: &Connection, shared: &Connection, session: &Session) -> Result<RowCounts> {
    let (tables, numbered) = (tables(file)?, numbered_columns(shared)?);
    let triggers = |how: &str| {
        ["tickets", "runs", "audit"]
            .iter()
            .try_for_each(|table| shared.run_script(&format!("ALTER TABLE {table} {how} TRIGGER USER")))
    };
    let counts = shared.transaction(|| {
        triggers("DISABLE")?;
        shared.run_script(&format!("TRUNCATE {}, ticket_search", tables.join(", ")))?;
        shared.run("DELETE FROM shelf WHERE name LIKE '%/%'", [])?;
        // An index is built many times faster than it grows.
        let sql = "SELECT indexname, indexdef FROM pg_indexes WHERE schemaname = current_schema()
                   AND tablename IN ('tickets', 'ticket_search') AND indexdef NOT LIKE 'CREATE UNIQUE%'";
        let indexes: Vec<(String, String)> = shared.all(sql, [])?;
        indexes.iter().try_for_each(|(name, _)| shared.run_script(&format!("DROP INDEX \"{name}\"")))?;
        for table in &tables {
            let names = copied_columns(file, table, &numbered)?;
            let named: Vec<String> = names.iter().map(|name| format!("{name} AS {name}")).collect();
            session.load(table, &names, file, &format!("SELECT {} FROM {table}", named.join(", ")))?;
        }
        index_all(file, shared)?;
        shared.run_script("SET LOCAL maintenance_work_mem = '256MB'")?;
        indexes.iter().try_for_each(|(_, definition)| shared.run_script(definition))?;
        for (table, column) in &numbered {
            let given: Option<i64> = file.find_value("SELECT seq FROM sqlite_sequence WHERE name = ?1", [table])?;
            let sql = format!(
                "SELECT setval(pg_get_serial_sequence(?1, ?2), greatest(max({column}), ?3, 0) + 1, FALSE) FROM {table}"
            );
            shared.run(&sql, crate::query::params![table, column, given])?;
        }
        triggers("ENABLE")?;
        require_same_counts(file, shared, &tables)
    })?;
    vacuum(shared)?;
    Ok(counts)
}

/// Frees the room of deleted rows, and renews the statistics, which quote common values.
pub(super) fn vacuum(shared: &Connection) -> Result<()> {
    let sql = "SELECT format('%I', tablename) FROM pg_tables WHERE schemaname = current_schema()
               AND tableowner = (SELECT tableowner FROM pg_tables
                                 WHERE schemaname = current_schema() AND tablename = 'baton_format')";
    shared.run_script(&format!("VACUUM (ANALYZE) {}", shared.values::<String>(sql, [])?.join(", ")))
}
