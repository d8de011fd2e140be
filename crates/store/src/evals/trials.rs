//! Evals and their trials. Every trial is written down first, so what is left to do is whatever has no result.

use baton_engine::now_ms;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::own_dataset;
use crate::column::Json;
use crate::error::Found;
use crate::query::{Connection, FromRow, Row, params};
use crate::{Error, Result, Scope, Store, new_id};

const TOPICS: &[&str] = &["evals"];
const SELECT: &str = "SELECT e.id, dataset_id, plan, created_at
    FROM evals e JOIN datasets d ON d.id = dataset_id WHERE workspace_id = ?1";
const OWN: &str = "eval_id IN (SELECT e.id FROM evals e JOIN datasets d ON d.id = dataset_id WHERE workspace_id = ?2)";

pub struct StoredEval<Plan> {
    pub id: String,
    pub dataset_id: String,
    pub plan: Plan,
    pub created_at: i64,
}

impl<Plan: DeserializeOwned> FromRow for StoredEval<Plan> {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            dataset_id: row.get("dataset_id")?,
            plan: row.json("plan")?,
            created_at: row.get("created_at")?,
        })
    }
}

#[derive(Clone)]
pub struct Trial<Outcome> {
    pub id: i64,
    pub case_id: String,
    pub side: u8,
    pub tries: i64,
    pub result: Option<Outcome>,
    pub staff_label: Option<bool>,
}

impl<Outcome: DeserializeOwned> FromRow for Trial<Outcome> {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            case_id: row.get("case_id")?,
            side: row.get("side")?,
            tries: row.get("tries")?,
            result: row.optional_json("result")?,
            staff_label: row.get("staff_label")?,
        })
    }
}

impl Store {
    /// Each of `trials` is a case's id and a side.
    pub async fn add_eval(&self, dataset_id: String, plan: Value, trials: Vec<(String, u8)>) -> Result<String> {
        self.write(TOPICS, move |tx, scope| {
            let id = new_id();
            own_dataset(tx, scope, &dataset_id)?;
            tx.run("INSERT INTO evals VALUES (?1, ?2, ?3, ?4)", params![id, dataset_id, Json(plan), now_ms()])?;
            for (case_id, side) in trials {
                tx.run("INSERT INTO trials (eval_id, case_id, side) VALUES (?1, ?2, ?3)", params![id, case_id, side])?;
            }
            Ok(id)
        })
        .await
    }

    /// Newest first.
    pub async fn evals<Plan: DeserializeOwned + Send + 'static>(&self) -> Result<Vec<StoredEval<Plan>>> {
        self.read(|db, scope| db.all(&format!("{SELECT} ORDER BY e.id DESC"), [&scope.workspace_id])).await
    }

    pub async fn eval<Plan, Outcome>(&self, id: &str) -> Result<(StoredEval<Plan>, Vec<Trial<Outcome>>)>
    where
        Plan: DeserializeOwned + Send + 'static,
        Outcome: DeserializeOwned + Send + 'static,
    {
        let id = id.to_owned();
        self.read(move |db, scope| {
            let sql = "SELECT id, case_id, side, tries, result, staff_label FROM trials WHERE eval_id = ?1 ORDER BY id";
            let eval = own_eval(db, scope, &id)?;
            let trials = db.all(sql, [&id])?;
            Ok((eval, trials))
        })
        .await
    }

    pub async fn record_trial(&self, id: i64, result: impl Serialize + Send + 'static) -> Result<()> {
        let sql = format!("UPDATE trials SET result = ?3 WHERE id = ?1 AND {OWN}");
        self.write(TOPICS, move |tx, scope| tx.run(&sql, params![id, scope.workspace_id, Json(result)])).await
    }

    pub async fn label_trial(&self, id: i64, good: Option<bool>) -> Result<()> {
        let sql = format!("UPDATE trials SET staff_label = ?3 WHERE id = ?1 AND {OWN}");
        self.write(TOPICS, move |tx, scope| {
            let labelled = tx.run_counted(&sql, params![id, scope.workspace_id, good])?;
            if labelled == 0 { Err(Error::NotFound("trial")) } else { Ok(()) }
        })
        .await
    }

    /// Gives it a changed plan, and with `errors` puts the trials that ended in one back among those to do.
    pub async fn reopen_eval(&self, id: String, plan: Value, errors: bool) -> Result<()> {
        self.write(TOPICS, move |tx, scope| {
            own_eval::<Value>(tx, scope, &id)?;
            tx.run("UPDATE evals SET plan = ?2 WHERE id = ?1", params![id, Json(plan)])?;
            let sql = "UPDATE trials SET result = NULL, tries = tries + 1
                WHERE eval_id = ?1 AND result ->> 'error' IS NOT NULL";
            if errors { tx.run(sql, [&id]) } else { Ok(()) }
        })
        .await
    }

    /// Which snapshot last answered for this model, among the newest replies.
    pub async fn latest_snapshot(&self, model: String) -> Result<Option<String>> {
        self.read(move |db, scope| {
            let sql = "SELECT body ->> '$.reply.snapshot'
                FROM (SELECT rowid AS place, run_id, body FROM events ORDER BY rowid DESC LIMIT 2000) newest
                CROSS JOIN runs ON id = run_id
                WHERE workspace_id = ?1 AND body ->> '$.reply.model' = ?2 AND body ->> '$.reply.dialect' IS NOT NULL
                ORDER BY place DESC LIMIT 1";
            Ok(db.find_value(sql, [&scope.workspace_id, &model])?.flatten())
        })
        .await
    }
}

fn own_eval<Plan: DeserializeOwned>(db: &Connection, scope: &Scope, id: &str) -> Result<StoredEval<Plan>> {
    db.find(&format!("{SELECT} AND e.id = ?2"), [&scope.workspace_id, id]).found("eval")
}
