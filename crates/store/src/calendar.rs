//! Days and months, in a workspace's time zone.

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use rusqlite::Connection;
use rusqlite::functions::{Context, FunctionFlags};

use crate::{Result, Scope, Store};

fn zone_named(name: Option<&str>) -> TimeZone {
    name.and_then(|name| TimeZone::get(name).ok()).unwrap_or_else(TimeZone::system)
}

impl Scope {
    pub fn zone(&self) -> TimeZone {
        zone_named(self.time_zone.as_deref())
    }

    pub fn now(&self) -> jiff::Zoned {
        Timestamp::now().to_zoned(self.zone())
    }
}

impl Store {
    /// `None` follows the computer's.
    pub async fn set_time_zone(&self, name: Option<String>) -> Result<()> {
        let sql = "UPDATE workspaces SET time_zone = ?2 WHERE id = ?1";
        self.write(&["session", "overview", "tickets"], move |tx, scope| tx.run(sql, (&scope.workspace_id, name))).await
    }
}

/// `day_in(zone, milliseconds)` gives the date there, as `2026-03-01`, and `hour_in` the hour.
pub(crate) fn register(connection: &Connection) -> rusqlite::Result<()> {
    let flags = FunctionFlags::SQLITE_UTF8;
    connection.create_scalar_function(
        "day_in",
        2,
        flags,
        |call| Ok(clock_of(call)?.map(|at| at.date().to_string())),
    )?;
    connection.create_scalar_function("hour_in", 2, flags, |call| Ok(clock_of(call)?.map(|at| at.hour())))
}

fn clock_of(call: &Context) -> rusqlite::Result<Option<DateTime>> {
    let zone = call.get_or_create_aux(0, |name| Ok::<_, rusqlite::Error>(zone_named(name.as_str().ok())))?;
    let at = call.get::<Option<i64>>(1)?.and_then(|at| Timestamp::from_millisecond(at).ok());
    Ok(at.map(|at| zone.to_datetime(at)))
}
