//! The newest tickets as texts with their embeddings, for what is learned without labels.

use crate::column::Json;
use crate::query::{FromRow, Row, params};
use crate::{Result, Store};

/// So many of a workspace's tickets keep their embedding.
pub const RECENT_TICKETS: u32 = 10_000;
/// The request of a long thread stands in its first mails.
const WORDS: &str = "SELECT t.number, id, created_at, sender_address, subject, substr(body, 1, 6000) AS body, vector,
    tray NOT IN ('waiting', 'snoozed', 'done') AS is_open FROM";
const CUSTOMERS: &str = "+t.workspace_id = ?1 AND aside IS NULL AND NOT outbound";

pub struct TicketWords {
    pub number: i64,
    pub id: String,
    pub created_at: i64,
    pub sender_address: Option<String>,
    pub is_open: bool,
    pub subject: String,
    pub body: String,
    pub vector: Option<Vec<u8>>,
}

impl FromRow for TicketWords {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            number: row.get("number")?,
            id: row.get("id")?,
            created_at: row.get("created_at")?,
            sender_address: row.get("sender_address")?,
            is_open: row.get("is_open")?,
            subject: row.get("subject")?,
            body: row.get("body")?,
            vector: row.get("vector")?,
        })
    }
}

impl Store {
    /// Of the recent tickets that customers wrote in this period, the newest `limit`, newest first.
    pub async fn ticket_words(&self, period: std::ops::Range<i64>, limit: usize) -> Result<Vec<TicketWords>> {
        let sql = format!(
            "{WORDS} (SELECT number AS chosen FROM (
                SELECT number, created_at FROM tickets t WHERE {CUSTOMERS} ORDER BY number DESC LIMIT {RECENT_TICKETS}) recent
                WHERE created_at >= ?2 AND created_at < ?3 ORDER BY created_at DESC, number DESC LIMIT ?4) newest
            CROSS JOIN tickets t ON t.number = chosen LEFT JOIN ticket_vectors USING (number)
            ORDER BY created_at DESC, t.number DESC"
        );
        self.read(move |db, scope| db.all(&sql, params![scope.workspace_id, period.start, period.end, limit as i64]))
            .await
    }

    /// In the order given, without those that have since been erased, merged or set aside.
    pub async fn words_of_tickets(&self, ids: Vec<String>) -> Result<Vec<TicketWords>> {
        let sql = format!(
            "{WORDS} (SELECT key, value FROM json_each(?2)) wanted CROSS JOIN tickets t ON id = wanted.value
            LEFT JOIN ticket_vectors USING (number) WHERE {CUSTOMERS} ORDER BY wanted.key"
        );
        self.read(move |db, scope| db.all(&sql, params![scope.workspace_id, Json(ids)])).await
    }

    /// The newest `limit` that have an embedding, up to the number `through`, oldest first.
    pub async fn embedded_tickets(&self, through: i64, limit: usize) -> Result<Vec<TicketWords>> {
        let sql = format!(
            "SELECT * FROM ({WORDS} ticket_vectors v CROSS JOIN tickets t USING (number)
            WHERE v.workspace_id = ?1 AND v.number <= ?2 AND {CUSTOMERS} ORDER BY v.number DESC LIMIT ?3) newest
             ORDER BY number"
        );
        self.read(move |db, scope| db.all(&sql, params![scope.workspace_id, through, limit as i64])).await
    }

    /// 0 without any.
    pub async fn newest_embedded_ticket(&self) -> Result<i64> {
        let sql = "SELECT coalesce(max(number), 0) FROM ticket_vectors WHERE workspace_id = ?1";
        self.read(|db, scope| db.value(sql, [&scope.workspace_id])).await
    }

    /// By ticket number. The oldest beyond [`RECENT_TICKETS`] go.
    pub async fn save_ticket_vectors(&self, vectors: Vec<(i64, Vec<u8>)>) -> Result<()> {
        self.write(&[], move |tx, scope| {
            let sql = "INSERT INTO ticket_vectors
                SELECT number, workspace_id, ?3 FROM tickets WHERE +workspace_id = ?1 AND number = ?2
                       ON CONFLICT (number) DO UPDATE SET vector = ?3";
            for (number, vector) in vectors {
                tx.run(sql, params![scope.workspace_id, number, vector])?;
            }
            let sql = "DELETE FROM ticket_vectors WHERE workspace_id = ?1 AND number <= (
                SELECT number FROM ticket_vectors WHERE workspace_id = ?1 ORDER BY number DESC LIMIT 1 OFFSET ?2)";
            tx.run(sql, params![scope.workspace_id, RECENT_TICKETS])
        })
        .await
    }
}
