//! The count behind the limit on requests, shared by every process.

use baton_engine::now_ms;

use crate::query::{FromRow, Row, params};
use crate::{Result, Store};

const MINUTE_MS: i64 = 60_000;

/// A user's requests of the last minute.
struct RecentRequests {
    count: u32,
    oldest_at: i64,
}

impl FromRow for RecentRequests {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { count: row.get("count")?, oldest_at: row.get("oldest_at")? })
    }
}

impl Store {
    /// Counts a request of this user's, or else returns the milliseconds until there is room for one.
    pub async fn take_request(&self, per_minute: u32) -> Result<Option<i64>> {
        self.write(&[], move |tx, scope| {
            let now = now_ms();
            tx.run("DELETE FROM recent_requests WHERE at <= ?1", [now - MINUTE_MS])?;
            let sql =
                "SELECT count(*) AS count, coalesce(min(at), 0) AS oldest_at FROM recent_requests WHERE user_id = ?1";
            let recent: RecentRequests = tx.one(sql, [&scope.user_id])?;
            if recent.count >= per_minute {
                return Ok(Some(recent.oldest_at + MINUTE_MS - now));
            }
            tx.run("INSERT INTO recent_requests VALUES (?1, ?2)", params![scope.user_id, now])?;
            Ok(None)
        })
        .await
    }
}
