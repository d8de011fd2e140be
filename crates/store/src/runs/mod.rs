//! Runs and their events. A private run is its user's alone; the others belong to the workspace.

mod accounting;
mod append;
mod journal;

use baton_engine::event::{Entry, FailureKind, Outcome};
use baton_engine::model::Usage;
use baton_engine::run::RunState;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

pub use journal::{NewRun, RunJournal};

use crate::column::Word;
use crate::error::Found;
use crate::query::{Connection, FromRow, Row, named_params};
use crate::{Result, Scope, Store};

/// What a run was started for. A run inside another has its parent's kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RunKind {
    Chat,
    Classify,
    Extract,
    Route,
    Draft,
    Eval,
    Replay,
    /// Of a chat's older exchanges.
    Summary,
}

impl RunKind {
    pub(crate) fn is_of_ticket(self) -> bool {
        matches!(self, Self::Classify | Self::Extract | Self::Route | Self::Draft)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RunStatus {
    Running,
    /// Its process died. Never stored: it is how a running run without a live driver reads.
    Interrupted,
    NeedsApproval,
    Completed,
    Failed,
}

impl RunStatus {
    pub fn of(state: &RunState) -> Self {
        match state.outcome() {
            Some(Outcome::Completed { .. }) => Self::Completed,
            Some(Outcome::Failed(_)) => Self::Failed,
            None if state.pending().is_empty() => Self::Running,
            None => Self::NeedsApproval,
        }
    }
}

#[derive(Clone, Debug, Serialize, TS, JsonSchema)]
pub struct RunSummary {
    pub run_id: String,
    pub status: RunStatus,
    pub kind: RunKind,
    /// The ticket, chat or eval that it belongs to.
    pub subject_id: String,
    pub key: String,
    pub parent_id: Option<String>,
    pub private: bool,
    pub team_id: String,
    /// Absent for a draft or a team file.
    pub version: Option<i64>,
    #[serde(skip)]
    pub options: Value,
    pub agent: String,
    pub error_kind: Option<FailureKind>,
    /// Its own requests, without those of runs inside it.
    pub usage: Usage,
    pub started_at: i64,
    pub updated_at: i64,
}

impl FromRow for RunSummary {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            run_id: row.get("id")?,
            status: row.word("status")?,
            kind: row.word("kind")?,
            subject_id: row.get("subject_id")?,
            key: row.get("key")?,
            parent_id: row.get("parent_id")?,
            private: row.get("private")?,
            team_id: row.get("team_id")?,
            version: row.get("version")?,
            options: row.json("options")?,
            agent: row.get("agent")?,
            error_kind: row.optional_word("error_kind")?,
            usage: Usage::from_row(row)?,
            started_at: row.get("started_at")?,
            updated_at: row.get("updated_at")?,
        })
    }
}

/// A run as it is stored, which is never as interrupted.
struct StoredRun {
    summary: RunSummary,
    /// The process that holds its lease.
    driver: Option<String>,
}

impl FromRow for StoredRun {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { summary: RunSummary::from_row(row)?, driver: row.get("driver")? })
    }
}

impl FromRow for Usage {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            requests: row.count("requests")?,
            input_tokens: row.count("input_tokens")?,
            output_tokens: row.count("output_tokens")?,
            cached_tokens: row.count("cached_tokens")?,
            cost: row.get("cost")?,
        })
    }
}

impl FromRow for Entry {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { at: row.get("at")?, event: row.json("body")? })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
#[ts(optional_fields)]
pub struct RunFilter {
    pub kind: Option<RunKind>,
    pub status: Option<RunStatus>,
    pub agent: Option<String>,
    pub version: Option<i64>,
    pub subject_id: Option<String>,
    pub since: Option<i64>,
    pub limit: Option<u32>,
}

const COLUMNS: &str = "id, status, driver, kind, subject_id, key, parent_id, private, team_id, version, options, agent, \
    error_kind, requests, input_tokens, output_tokens, cached_tokens, cost, started_at, updated_at";
/// Those of the chat `?1` whose place the exchange `?2` has taken.
pub(crate) const REPLACED_RUNS: &str =
    "SELECT r.id FROM exchanges e JOIN runs r ON r.subject_id = e.chat_id AND r.key = e.id
    WHERE chat_id = ?1 AND replaced_by = ?2 ORDER BY position";
const VISIBLE: &str = "workspace_id = :workspace AND (NOT private OR user_id = :user)";

impl Store {
    /// Newest first, without the runs inside other runs.
    pub async fn runs(&self, filter: RunFilter) -> Result<Vec<RunSummary>> {
        let store = self.clone();
        self.read(move |db, scope| {
            // Only a plain comparison can use the index.
            let of_subject = if filter.subject_id.is_some() { "subject_id = :subject" } else { ":subject IS NULL" };
            let sql = format!(
                "SELECT {COLUMNS} FROM runs WHERE {VISIBLE} AND parent_id IS NULL AND started_at >= :since
                 AND (:kind IS NULL OR kind = :kind) AND (:status IS NULL OR status = :status)
                 AND (:agent IS NULL OR agent = :agent) AND (:version IS NULL OR version = :version) AND {of_subject}
                 ORDER BY started_at DESC, id DESC LIMIT :limit"
            );
            let stored_status = match filter.status {
                Some(RunStatus::Interrupted) => Some(RunStatus::Running),
                other => other,
            };
            let values = named_params! {
                ":workspace": scope.workspace_id,
                ":user": scope.user_id,
                ":since": filter.since.unwrap_or(0),
                ":kind": filter.kind.map(Word),
                ":status": stored_status.map(Word),
                ":agent": filter.agent,
                ":version": filter.version,
                ":subject": filter.subject_id,
                ":limit": filter.limit.map_or(i64::MAX, i64::from),
            };
            let stored = db.all(&sql, values)?;
            let runs = stored.into_iter().map(|run| store.as_it_stands(run));
            Ok(runs.filter(|run| filter.status.is_none_or(|status| run.status == status)).collect())
        })
        .await
    }

    /// The first characters of each run's input.
    pub async fn run_openings(&self, runs: &[RunSummary]) -> Result<Vec<String>> {
        let ids: Vec<String> = runs.iter().map(|run| run.run_id.clone()).collect();
        self.read(move |db, _| {
            let sql = "SELECT substr(body ->> 'input', 1, 120) FROM events WHERE run_id = ?1 AND seq = 0";
            let opening = |id| db.find_value(sql, [id]).map(Option::unwrap_or_default);
            ids.iter().map(opening).collect()
        })
        .await
    }

    /// A run with its events.
    pub async fn run(&self, id: &str) -> Result<(RunSummary, Vec<Entry>)> {
        let store = self.clone();
        let id = id.to_owned();
        self.read(move |db, scope| store.run_with_entries(db, scope, &id)).await
    }

    /// The ids of the other runs that tried the same work, oldest first: the exchanges that a chat message has taken
    /// the place of, or a ticket's other runs.
    pub async fn other_attempts(&self, run: NewRun) -> Result<Vec<String>> {
        let sql = match run.kind {
            RunKind::Chat => REPLACED_RUNS,
            RunKind::Eval | RunKind::Replay | RunKind::Summary => return Ok(Vec::new()),
            _ => {
                "SELECT id FROM runs WHERE subject_id = ?1 AND key != ?2 AND parent_id IS NULL
                AND kind NOT IN ('eval', 'replay') ORDER BY id"
            }
        };
        self.read(move |db, _| db.values(sql, [run.subject_id, run.key])).await
    }

    /// The runs directly inside a run.
    pub async fn inner_runs(&self, run: &RunSummary) -> Result<Vec<RunSummary>> {
        let store = self.clone();
        let subject = run.subject_id.clone();
        let parent = run.run_id.clone();
        let sql = format!(
            "SELECT {COLUMNS} FROM runs WHERE {VISIBLE} AND subject_id = :subject AND parent_id = :parent ORDER BY key"
        );
        self.read(move |db, scope| {
            let values = named_params! {
                ":workspace": scope.workspace_id,
                ":user": scope.user_id,
                ":subject": subject,
                ":parent": parent,
            };
            let stored = db.all(&sql, values)?;
            Ok(stored.into_iter().map(|run| store.as_it_stands(run)).collect())
        })
        .await
    }

    pub(crate) fn visible_run(&self, db: &Connection, scope: &Scope, id: &str) -> Result<RunSummary> {
        let sql = format!("SELECT {COLUMNS} FROM runs WHERE id = :id AND {VISIBLE}");
        let params = named_params! {":id": id, ":workspace": scope.workspace_id, ":user": scope.user_id};
        let stored = db.find(&sql, params).found("run")?;
        Ok(self.as_it_stands(stored))
    }

    pub(crate) fn run_with_entries(
        &self,
        db: &Connection,
        scope: &Scope,
        id: &str,
    ) -> Result<(RunSummary, Vec<Entry>)> {
        let run = self.visible_run(db, scope, id)?;
        Ok((run, entries(db, id)?))
    }

    /// A running run that no live process drives reads as interrupted.
    fn as_it_stands(&self, stored: StoredRun) -> RunSummary {
        let StoredRun { mut summary, driver } = stored;
        if summary.status == RunStatus::Running && !self.is_driven(&summary.run_id, driver.as_deref()) {
            summary.status = RunStatus::Interrupted;
        }
        summary
    }

    /// Whether the process that holds a run or an exchange is still at it.
    pub(crate) fn is_driven(&self, id: &str, driver: Option<&str>) -> bool {
        let database = self.database();
        match driver {
            Some(process) if process.starts_with(database.process_id()) => database.driving().contains(id),
            Some(process) => database.is_alive(process),
            None => false,
        }
    }
}

fn entries(db: &Connection, run_id: &str) -> Result<Vec<Entry>> {
    let sql = "SELECT at, body FROM events WHERE run_id = ?1 ORDER BY seq";
    db.all(sql, [run_id])
}
