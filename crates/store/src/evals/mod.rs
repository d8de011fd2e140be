//! Datasets, the evals that ran on them, the optimiser's proposals, and experiments on live tickets.

mod cases;
mod experiments;
mod trials;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

pub use cases::{CasesPut, NewCase, Split, StoredCase};
pub(crate) use experiments::end_experiment;
pub use experiments::{ExperimentDecision, Placement, RUNNING_EXPERIMENT, StoredExperiment};
pub use trials::{StoredEval, Trial};

use crate::audit::{Action, record};
use crate::column::Json;
use crate::error::Found;
use crate::query::{Connection, FromRow, Row, params};
pub use crate::released::ExperimentTicket;
use crate::{Result, Scope, Store, id_a_moment_ago, new_id};

const TOPICS: &[&str] = &["datasets", "evals"];

/// What a dataset's texts are given to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum EvalTarget {
    Triage,
    Team,
    Agent { id: String },
}

#[derive(Clone, Debug, Serialize, TS, JsonSchema)]
pub struct Dataset {
    pub id: String,
    pub name: String,
    pub target: EvalTarget,
    pub cases: i64,
}

impl FromRow for Dataset {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { id: row.get("id")?, name: row.get("name")?, target: row.json("target")?, cases: row.get("cases")? })
    }
}

const SELECT: &str =
    "SELECT id, name, target, (SELECT count(*) FROM cases WHERE dataset_id = datasets.id AND NOT retired) AS cases
    FROM datasets WHERE workspace_id = ?1";

impl Store {
    pub async fn datasets(&self) -> Result<Vec<Dataset>> {
        self.read(|db, scope| db.all(&format!("{SELECT} ORDER BY id DESC"), [&scope.workspace_id])).await
    }

    pub async fn dataset(&self, id: &str) -> Result<Dataset> {
        let id = id.to_owned();
        self.read(move |db, scope| own_dataset(db, scope, &id)).await
    }

    pub async fn add_dataset(&self, name: String, target: EvalTarget) -> Result<String> {
        self.write(TOPICS, move |tx, scope| insert_dataset(tx, scope, &name, &target)).await
    }

    /// For a person's click: an empty one that was made the same way a moment ago is returned in its place.
    pub async fn add_dataset_once(&self, name: String, target: EvalTarget) -> Result<String> {
        self.write(TOPICS, move |tx, scope| {
            let sql = format!("{SELECT} AND id > ?2");
            let recent: Vec<Dataset> = tx.all(&sql, [&scope.workspace_id, &id_a_moment_ago()])?;
            match recent.into_iter().find(|other| other.name == name && other.target == target && other.cases == 0) {
                Some(same) => Ok(same.id),
                None => insert_dataset(tx, scope, &name, &target),
            }
        })
        .await
    }

    /// With its evals, proposals and their traces.
    pub async fn delete_dataset(&self, id: String) -> Result<()> {
        self.write(TOPICS, move |tx, scope| {
            let name = own_dataset(tx, scope, &id)?.name;
            tx.run("DELETE FROM datasets WHERE id = ?1", [&id])?;
            tx.run("DELETE FROM runs WHERE subject_id = ?1", [&id])?;
            record(tx, scope, Action::Deleted, "dataset", json!({"name": name, "id": id}))
        })
        .await
    }

    /// Newest first.
    pub async fn proposals<T: DeserializeOwned + Send + 'static>(&self, dataset_id: String) -> Result<Vec<T>> {
        self.read(move |db, scope| {
            let sql = "SELECT body FROM proposals WHERE dataset_id = ?1 ORDER BY id DESC";
            own_dataset(db, scope, &dataset_id)?;
            let proposals = db.values(sql, [&dataset_id])?;
            Ok(proposals.into_iter().map(|Json(body)| body).collect())
        })
        .await
    }

    pub async fn save_proposal(
        &self,
        dataset_id: String,
        id: String,
        body: impl Serialize + Send + 'static,
    ) -> Result<()> {
        self.write(TOPICS, move |tx, scope| {
            own_dataset(tx, scope, &dataset_id)?;
            let values = params![id, dataset_id, Json(body)];
            tx.run("INSERT INTO proposals VALUES (?1, ?2, ?3) ON CONFLICT (id) DO UPDATE SET body = ?3", values)
        })
        .await
    }
}

fn insert_dataset(tx: &Connection, scope: &Scope, name: &str, target: &EvalTarget) -> Result<String> {
    let id = new_id();
    tx.run("INSERT INTO datasets VALUES (?1, ?2, ?3, ?4)", params![id, scope.workspace_id, name, Json(target)])?;
    Ok(id)
}

fn own_dataset(db: &Connection, scope: &Scope, id: &str) -> Result<Dataset> {
    db.find(&format!("{SELECT} AND id = ?2"), [&scope.workspace_id, id]).found("dataset")
}
