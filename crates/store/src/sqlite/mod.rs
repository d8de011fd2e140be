//! The SQLite file in a data folder.

pub(crate) mod migrations;
mod presence;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{CachedStatement, OpenFlags, ToSql};

use crate::query::{Cells, Connection, Row, Values, Visitor};
use crate::{Result, calendar};
pub(crate) use presence::Presence;

pub(crate) const FILE: &str = "baton.db";

pub(crate) struct Folder {
    pub path: PathBuf,
    pub presence: Presence,
}

impl Folder {
    /// Makes and migrates the file as needed. Returns also the connection to write by.
    pub fn open(path: &Path) -> Result<(Self, Connection)> {
        let (folder, _opening) = Self::enter(path)?;
        let file = path.join(FILE);
        if folder.presence.is_alone() {
            crate::upkeep::apply_staged(path, &file)?;
        }
        let mut connection = folder.connect()?;
        connection.run_script("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")?;
        migrations::migrate(&mut connection, &file)?;
        Ok((folder, connection))
    }

    /// No other process opens it until the lock that comes with it is dropped, so no two migrate.
    pub fn enter(path: &Path) -> Result<(Self, File)> {
        std::fs::create_dir_all(path)?;
        let opening = File::create(path.join("opening.lock"))?;
        opening.lock()?;
        Ok((Self { path: path.to_owned(), presence: Presence::announce(&path.join("processes"))? }, opening))
    }

    pub fn connect(&self) -> Result<Connection> {
        connect(&self.path.join(FILE), OpenFlags::default())
    }
}

pub(crate) fn connect(path: &Path, flags: OpenFlags) -> Result<Connection> {
    let connection = rusqlite::Connection::open_with_flags(path, flags)?;
    connection.busy_timeout(Duration::from_secs(30))?;
    connection.pragma_update(None, "foreign_keys", true)?;
    connection.set_prepared_statement_cache_capacity(128);
    calendar::register(&connection)?;
    crate::tickets::register_search(&connection)?;
    Ok(Connection::Sqlite(connection))
}

fn bound<'a>(db: &'a rusqlite::Connection, sql: &str, values: Values) -> Result<CachedStatement<'a>> {
    let mut statement = db.prepare_cached(sql)?;
    match values {
        Values::Numbered(values) => {
            (1..).zip(values).try_for_each(|(at, value)| statement.raw_bind_parameter(at, *value as &dyn ToSql))?;
        }
        Values::Named(values) => {
            values.iter().try_for_each(|(name, value)| statement.raw_bind_parameter(*name, *value as &dyn ToSql))?;
        }
    }
    Ok(statement)
}

pub(crate) fn execute(db: &rusqlite::Connection, sql: &str, values: Values) -> Result<usize> {
    Ok(bound(db, sql, values)?.raw_execute()?)
}

pub(crate) fn query(db: &rusqlite::Connection, sql: &str, values: Values, visit: Visitor) -> Result<()> {
    let mut statement = bound(db, sql, values)?;
    let mut rows = statement.raw_query();
    let mut names = None;
    while let Some(row) = rows.next()? {
        let names = names.get_or_insert_with(|| Vec::from_iter(row.as_ref().column_names().map(String::from)));
        if visit(&Row { cells: Cells::Sqlite(row), names })?.is_break() {
            break;
        }
    }
    Ok(())
}
