//! Files that every process on a shared database has to reach. Beside a SQLite file, the data folder holds them.

use baton_engine::now_ms;

use crate::query::{FromRow, Row, params};
use crate::{Database, Result};

/// The rows whose name begins with `?1`.
const UNDER: &str = "name >= ?1 AND name < ?1 || chr(1114111)";

pub struct ShelvedFile {
    pub name: String,
    pub size: u64,
    pub parts: i64,
    pub written_at: i64,
}

impl FromRow for ShelvedFile {
    fn from_row(row: &Row) -> Result<Self> {
        let (size, written_at) = (row.count("size")?, row.get("written_at")?);
        Ok(Self { name: row.get("name")?, size, parts: row.get("parts")?, written_at })
    }
}

/// Only for a database that [is shared](Database::is_shared).
impl Database {
    /// A large file is kept in parts, which count from 0.
    pub async fn shelve(&self, name: String, part: i64, bytes: Vec<u8>) -> Result<()> {
        let sql = "INSERT INTO shelf VALUES (?1, ?2, ?3, ?4)
                   ON CONFLICT (name, part) DO UPDATE SET written_at = ?3, bytes = ?4";
        self.write(move |tx| tx.run(sql, params![name, part, now_ms(), bytes])).await
    }

    pub async fn shelved(&self, name: String, part: i64) -> Result<Option<Vec<u8>>> {
        self.read(move |db| db.find_value("SELECT bytes FROM shelf WHERE name = ?1 AND part = ?2", (name, part))).await
    }

    /// The files whose name has this beginning, oldest first.
    pub async fn shelved_under(&self, beginning: String) -> Result<Vec<ShelvedFile>> {
        let sql = format!(
            "SELECT name, sum(length(bytes)) AS size, count(*) AS parts, max(written_at) AS written_at FROM shelf
             WHERE {UNDER} GROUP BY name ORDER BY written_at"
        );
        self.read(move |db| db.all(&sql, [beginning])).await
    }

    /// Removes the files whose name has this beginning. Whether there were any.
    pub async fn clear_shelf(&self, beginning: String) -> Result<bool> {
        self.write(move |tx| Ok(tx.run_counted(&format!("DELETE FROM shelf WHERE {UNDER}"), [beginning])? > 0)).await
    }
}
