//! The stored format in SQLite, one numbered step at a time. A released step is never edited.

use std::path::Path;

use rusqlite_migration::{M, Migrations};

use crate::query::Connection;
use crate::{Error, Result};

const STEPS: &[&str] = &[
    include_str!("../../migrations/01_workspaces.sql"),
    include_str!("../../migrations/02_teams.sql"),
    include_str!("../../migrations/03_runs.sql"),
    include_str!("../../migrations/04_audit.sql"),
    include_str!("../../migrations/05_tools.sql"),
    include_str!("../../migrations/06_tickets.sql"),
    include_str!("../../migrations/07_chats.sql"),
    include_str!("../../migrations/08_learning.sql"),
    include_str!("../../migrations/09_knowledge.sql"),
    include_str!("../../migrations/10_evals.sql"),
    include_str!("../../migrations/11_sources.sql"),
    include_str!("../../migrations/12_sent_copies.sql"),
    include_str!("../../migrations/13_meetings.sql"),
    include_str!("../../migrations/14_faults.sql"),
    include_str!("../../migrations/15_server.sql"),
    include_str!("../../migrations/16_team_day.sql"),
    include_str!("../../migrations/17_true_figures.sql"),
    include_str!("../../migrations/18_first_day.sql"),
    include_str!("../../migrations/19_day_figures.sql"),
];

pub(crate) const FORMAT: usize = STEPS.len();

/// Brings a database to today's format, after copying an older one aside. A failed step changes nothing.
pub(crate) fn migrate(connection: &mut Connection, path: &Path) -> Result<()> {
    let found = readable_format(connection)?;
    if found == FORMAT {
        return Ok(());
    }
    if found > 0 {
        let partial = path.with_extension("copying");
        std::fs::write(&partial, [])?;
        connection.run("VACUUM INTO ?1", [&*partial.to_string_lossy()])?;
        std::fs::rename(partial, path.with_extension(format!("format-{found}.db")))?;
    }
    to_latest(connection)
}

/// The number of a database's format. A newer one than this build knows is refused.
pub(crate) fn readable_format(db: &Connection) -> Result<usize> {
    let found = db.value::<u32>("PRAGMA user_version", [])? as usize;
    if found > FORMAT {
        return Err(Error::Newer { found, known: FORMAT });
    }
    Ok(found)
}

pub(crate) fn to_latest(connection: &mut Connection) -> Result<()> {
    let Connection::Sqlite(connection) = connection else { return Err(Error::Other("it is no SQLite file".into())) };
    let migrations = Migrations::new(STEPS.iter().map(|sql| M::up(sql)).collect());
    migrations.to_latest(connection).map_err(|error| match error {
        rusqlite_migration::Error::RusqliteError { err, .. } => err.into(),
        other => Error::Other(other.to_string()),
    })
}
