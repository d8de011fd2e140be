//! What tools keep: consents, the names of their secrets, and imported tables.

use baton_engine::now_ms;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

use crate::audit::{Action, record};
use crate::column::Json;
use crate::error::Found;
use crate::query::{FromRow, Row, named_params, params};
use crate::{Error, Result, Store};

const TOPICS: &[&str] = &["tools"];
const TABLES: &str = "SELECT name, columns, row_count, imported_at FROM lookup_tables WHERE workspace_id = ?1";

#[derive(Clone, Debug, Serialize, TS, JsonSchema)]
pub struct LookupTable {
    pub name: String,
    pub columns: Vec<String>,
    pub rows: i64,
    pub imported_at: i64,
}

impl FromRow for LookupTable {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            name: row.get("name")?,
            columns: row.json("columns")?,
            rows: row.get("row_count")?,
            imported_at: row.get("imported_at")?,
        })
    }
}

/// The rows whose cell in `column` is one of `values`, whatever the case of its ASCII letters.
pub struct RowFilter {
    pub column: usize,
    pub values: Vec<String>,
}

impl Store {
    pub async fn tool_consents(&self) -> Result<Vec<String>> {
        let sql = "SELECT fingerprint FROM tool_consents WHERE workspace_id = ?1";
        self.read(|db, scope| db.values(sql, [&scope.workspace_id])).await
    }

    /// Each consent is a tool's id with its fingerprint.
    pub async fn add_tool_consents(&self, consents: Vec<(String, String)>) -> Result<()> {
        self.write(TOPICS, move |tx, scope| {
            for (tool, fingerprint) in &consents {
                let sql = "INSERT INTO tool_consents VALUES (?1, ?2) ON CONFLICT DO NOTHING";
                if tx.run_counted(sql, [&scope.workspace_id, fingerprint])? > 0 {
                    record(tx, scope, Action::Trusted, "tool", json!({"tool": tool, "fingerprint": fingerprint}))?;
                }
            }
            Ok(())
        })
        .await
    }

    pub async fn withdraw_tool_consents(&self) -> Result<()> {
        self.write(TOPICS, |tx, scope| {
            let count = tx.run_counted("DELETE FROM tool_consents WHERE workspace_id = ?1", [&scope.workspace_id])?;
            record(tx, scope, Action::Deleted, "consent", json!({"count": count}))
        })
        .await
    }

    pub async fn tool_secret_names(&self) -> Result<Vec<String>> {
        let sql = "SELECT name FROM tool_secrets WHERE workspace_id = ?1 ORDER BY name";
        self.read(|db, scope| db.values(sql, [&scope.workspace_id])).await
    }

    pub async fn add_tool_secret_name(&self, name: String) -> Result<()> {
        self.write(TOPICS, move |tx, scope| {
            tx.run("INSERT INTO tool_secrets VALUES (?1, ?2) ON CONFLICT DO NOTHING", [&scope.workspace_id, &name])?;
            record(tx, scope, Action::SettingChanged, "secret", json!({"name": name}))
        })
        .await
    }

    pub async fn remove_tool_secret_name(&self, name: String) -> Result<()> {
        self.write(TOPICS, move |tx, scope| {
            let sql = "DELETE FROM tool_secrets WHERE workspace_id = ?1 AND name = ?2";
            if tx.run_counted(sql, [&scope.workspace_id, &name])? == 0 {
                return Err(Error::NotFound("secret"));
            }
            record(tx, scope, Action::Deleted, "secret", json!({"name": name}))
        })
        .await
    }

    pub async fn lookup_tables(&self) -> Result<Vec<LookupTable>> {
        self.read(|db, scope| db.all(&format!("{TABLES} ORDER BY name"), [&scope.workspace_id])).await
    }

    pub async fn lookup_table(&self, name: String) -> Result<LookupTable> {
        let sql = format!("{TABLES} AND name = ?2");
        self.read(move |db, scope| db.find(&sql, [&scope.workspace_id, &name]).found("table")).await
    }

    /// Replaces any table of that name, in one step.
    pub async fn save_lookup_table(&self, name: String, columns: Vec<String>, rows: Vec<Vec<String>>) -> Result<()> {
        self.write(TOPICS, move |tx, scope| {
            tx.run("DELETE FROM lookup_tables WHERE workspace_id = ?1 AND name = ?2", [&scope.workspace_id, &name])?;
            let sql = "INSERT INTO lookup_tables (workspace_id, name, columns, row_count, imported_at)
                VALUES (:workspace, :name, :columns, :row_count, :now) RETURNING id";
            let values = named_params! {
                ":workspace": scope.workspace_id,
                ":name": name,
                ":columns": Json(columns),
                ":row_count": rows.len() as i64,
                ":now": now_ms(),
            };
            let id: i64 = tx.value(sql, values)?;
            for (number, cells) in (0_i64..).zip(rows) {
                tx.run("INSERT INTO lookup_rows VALUES (?1, ?2, ?3)", params![id, number, Json(cells)])?;
            }
            Ok(())
        })
        .await
    }

    pub async fn delete_lookup_table(&self, name: String) -> Result<()> {
        self.write(TOPICS, move |tx, scope| {
            let sql = "DELETE FROM lookup_tables WHERE workspace_id = ?1 AND name = ?2";
            if tx.run_counted(sql, [&scope.workspace_id, &name])? == 0 {
                return Err(Error::NotFound("table"));
            }
            record(tx, scope, Action::Deleted, "table", json!({"name": name}))
        })
        .await
    }

    /// In the file's order.
    pub async fn lookup_rows(&self, name: String, filter: Option<RowFilter>, limit: u32) -> Result<Vec<Vec<String>>> {
        self.read(move |db, scope| {
            let sql = "SELECT cells FROM lookup_rows
                WHERE table_id = (SELECT id FROM lookup_tables WHERE workspace_id = :workspace AND name = :name)
                AND (:column IS NULL OR lower(cells ->> :column) IN (SELECT value FROM json_each(:wanted)))
                ORDER BY number LIMIT :limit";
            let values = named_params! {
                ":workspace": scope.workspace_id,
                ":name": name,
                ":column": filter.as_ref().map(|filter| filter.column as i64),
                ":wanted": filter.as_ref().map(|filter| Json(Vec::from_iter(filter.values.iter().map(|value| value.to_ascii_lowercase())))),
                ":limit": limit,
            };
            let rows = db.values(sql, values)?;
            Ok(rows.into_iter().map(|Json(cells)| cells).collect())
        })
        .await
    }
}
