//! Shadow and A/B tests, and what each side made of the tickets that came during one.

use baton_engine::now_ms;
use baton_engine::team::Priority;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use crate::audit::{Action, record};
use crate::column::Json;
use crate::query::{Connection, FromRow, Row, params};
use crate::tickets::{HANDLING, Handling, TriageOutcome};
use crate::{Result, Scope, Store, settings};

/// The setting that holds the test which runs.
pub const RUNNING_EXPERIMENT: &str = "experiment";
const TOPICS: &[&str] = &[RUNNING_EXPERIMENT];

/// Where triage put a ticket.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct Placement {
    pub category: Option<String>,
    pub queue: Option<String>,
    /// Absent where only the category is known.
    pub priority: Option<Priority>,
    pub needs_review: bool,
}

impl Placement {
    /// `None` after a provider's failure, which says nothing about the team.
    pub fn of(outcome: &TriageOutcome) -> Option<Self> {
        let is_outage = outcome.findings.failure.as_ref().is_some_and(|failure| failure.kind.is_outage());
        (!is_outage).then(|| Self {
            category: outcome.category.clone(),
            queue: outcome.queue.clone(),
            priority: Some(outcome.priority),
            needs_review: outcome.findings.cause.is_some(),
        })
    }
}

pub struct StoredExperiment<Body> {
    pub body: Body,
    pub ended_at: Option<i64>,
}

impl<Body: DeserializeOwned> FromRow for StoredExperiment<Body> {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { body: row.json("body")?, ended_at: row.get("ended_at")? })
    }
}

/// One side's answer for one ticket, beside the ticket as it is now.
pub struct ExperimentDecision {
    pub ticket_id: String,
    pub is_candidate: bool,
    pub placement: Option<Placement>,
    pub handling: Handling,
}

impl FromRow for ExperimentDecision {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            ticket_id: row.get("ticket_id")?,
            is_candidate: row.get("is_candidate")?,
            placement: row.optional_json("decision")?,
            handling: Handling::from_row(row)?,
        })
    }
}

impl Store {
    /// It ends the one that runs. `details` are for the audit log.
    pub async fn start_experiment(&self, id: String, body: Value, details: Value) -> Result<()> {
        self.write(TOPICS, move |tx, scope| {
            end_experiment(tx, scope)?;
            tx.run("INSERT INTO experiments VALUES (?1, ?2, ?3, NULL)", params![id, scope.workspace_id, Json(&body)])?;
            settings::save(tx, scope, RUNNING_EXPERIMENT, &body)?;
            record(tx, scope, Action::SettingChanged, "experiment", details)
        })
        .await
    }

    pub async fn stop_experiment(&self) -> Result<()> {
        self.write(TOPICS, end_experiment).await
    }

    /// Newest first.
    pub async fn experiments<Body: DeserializeOwned + Send + 'static>(&self) -> Result<Vec<StoredExperiment<Body>>> {
        let sql = "SELECT body, ended_at FROM experiments WHERE workspace_id = ?1 ORDER BY id DESC";
        self.read(|db, scope| db.all(sql, [&scope.workspace_id])).await
    }

    /// Each of `placements` is by its ticket's id.
    pub async fn record_decisions(
        &self,
        experiment_id: String,
        is_candidate: bool,
        placements: Vec<(String, Option<Placement>)>,
    ) -> Result<()> {
        self.write(TOPICS, move |tx, scope| {
            let sql = "INSERT INTO experiment_decisions
                SELECT ?3, id, ?4, ?5 FROM tickets WHERE id = ?1 AND workspace_id = ?2
                       ON CONFLICT (experiment_id, ticket_id, is_candidate) DO UPDATE SET decision = ?5";
            for (id, placement) in placements {
                tx.run(sql, params![id, scope.workspace_id, experiment_id, is_candidate, placement.map(Json)])?;
            }
            Ok(())
        })
        .await
    }

    /// Without spam. The newest ticket comes first, and of one ticket the live side.
    pub async fn experiment_decisions(&self, experiment_id: String) -> Result<Vec<ExperimentDecision>> {
        self.read(move |db, scope| {
            let sql = format!(
                "SELECT ticket_id, is_candidate, decision, {HANDLING}
                FROM experiment_decisions CROSS JOIN tickets ON id = ticket_id
                WHERE experiment_id = ?2 AND workspace_id = ?1 AND aside IS NULL ORDER BY number DESC, is_candidate"
            );
            db.all(&sql, [&scope.workspace_id, &experiment_id])
        })
        .await
    }
}

pub(crate) fn end_experiment(tx: &Connection, scope: &Scope) -> Result<()> {
    let sql = "UPDATE experiments SET ended_at = ?2 WHERE workspace_id = ?1 AND ended_at IS NULL";
    tx.run(sql, params![scope.workspace_id, now_ms()])?;
    let sql = "DELETE FROM settings WHERE workspace_id = ?1 AND key = ?2 AND value != 'null'";
    if tx.run_counted(sql, [&scope.workspace_id, RUNNING_EXPERIMENT])? > 0 {
        record(tx, scope, Action::SettingChanged, "experiment", json!({"change": "stopped"}))?;
    }
    Ok(())
}
