//! The stored format on PostgreSQL, which began at 18. Its numbers are SQLite's, and a released step is never edited.

use baton_engine::fault::Fault;

use super::unusable;
use crate::query::Connection;
use crate::sqlite::migrations::FORMAT;
use crate::{Error, Result};

/// Each with the format that it belongs to.
const STEPS: &[(usize, &str)] = &[
    (18, include_str!("../../migrations/postgres/18_tables.sql")),
    (18, include_str!("../../migrations/postgres/18_functions.sql")),
    (18, include_str!("../../migrations/postgres/18_triggers.sql")),
    (19, include_str!("../../migrations/postgres/19_day_figures.sql")),
];

const _: () = assert!(STEPS[STEPS.len() - 1].0 == FORMAT, "a new format needs a step for each database");

/// Of processes that start together, the first does it and the others wait. A failed step changes nothing.
pub(crate) fn migrate(db: &Connection) -> Result<()> {
    if readable_format(db)? == FORMAT {
        return Ok(());
    }
    let migrated = db.transaction(|| {
        let found = readable_format(db)?;
        STEPS.iter().filter(|(format, _)| *format > found).try_for_each(|(_, step)| db.run_script(step))?;
        db.run("UPDATE baton_format SET number = ?1", [FORMAT as i64])
    });
    migrated.map_err(|error| match error {
        Error::Other(cause) => unusable(Fault::NoTablesMade { cause }),
        other => other,
    })
}

fn readable_format(db: &Connection) -> Result<usize> {
    let sql =
        "SELECT EXISTS (SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'baton_format')";
    let found = if db.value(sql, [])? { db.value::<u32>("SELECT number FROM baton_format", [])? as usize } else { 0 };
    if found > FORMAT { Err(Error::Newer { found, known: FORMAT }) } else { Ok(found) }
}
