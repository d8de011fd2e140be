//! Team texts: the frozen ones that runs name, the published versions, and the draft.

use baton_engine::fault::Remark;
use baton_engine::now_ms;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::json;
use ts_rs::TS;

use crate::audit::{Action, record};
use crate::column::Json;
use crate::error::Found;
use crate::query::{Connection, FromRow, Row, named_params, params};
use crate::{Error, Result, Scope, Store};

/// A team's text with its hash.
#[derive(Clone, Debug)]
pub struct TeamText {
    pub id: String,
    pub yaml: String,
}

#[derive(Clone, Debug)]
pub struct Draft {
    pub yaml: String,
    pub revision: i64,
}

impl FromRow for Draft {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { yaml: row.get("yaml")?, revision: row.get("revision")? })
    }
}

/// Why a version was published, in a person's words or Baton's.
#[derive(Default)]
pub struct VersionNote {
    text: String,
    remark: Option<Remark>,
}

impl VersionNote {
    pub fn written(text: &str) -> Self {
        Self { text: text.to_owned(), remark: None }
    }
}

impl From<Remark> for VersionNote {
    fn from(remark: Remark) -> Self {
        Self { text: remark.to_string(), remark: Some(remark) }
    }
}

#[derive(Debug, Serialize, TS, JsonSchema)]
pub struct TeamVersion {
    pub number: i64,
    pub team_id: String,
    pub note: String,
    /// The note as a code with values, where Baton wrote it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub remark: Option<Remark>,
    pub user_name: String,
    pub created_at: i64,
}

impl FromRow for TeamVersion {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            number: row.get("number")?,
            team_id: row.get("team_id")?,
            note: row.get("note")?,
            remark: row.optional_json("remark")?,
            user_name: row.get("user_name")?,
            created_at: row.get("created_at")?,
        })
    }
}

const VERSIONS: &str = "SELECT number, team_id, note, remark, rtrim(u.name) AS user_name, v.created_at
    FROM team_versions v JOIN users u ON u.id = user_id WHERE workspace_id = ?1";

impl Store {
    /// Newest first.
    pub async fn team_versions(&self) -> Result<Vec<TeamVersion>> {
        self.read(|db, scope| db.all(&format!("{VERSIONS} ORDER BY number DESC"), [&scope.workspace_id])).await
    }

    /// Returns the new revision. `revision` is the one that was edited, 0 where there was no draft.
    pub async fn save_team_draft(&self, yaml: String, revision: i64) -> Result<i64> {
        self.write(&["teams", "evals"], move |tx, scope| {
            let sql = "INSERT INTO team_drafts VALUES (?1, ?2, ?3 + 1)
                ON CONFLICT (workspace_id) DO UPDATE SET yaml = ?2, revision = ?3 + 1
                       WHERE team_drafts.revision = ?3";
            match tx.run_counted(sql, params![scope.workspace_id, yaml, revision])? {
                0 => Err(Error::Stale("draft")),
                _ => Ok(revision + 1),
            }
        })
        .await
    }

    /// Keeps a text, so that runs which name it can be resumed and traced.
    pub async fn freeze_team(&self, text: TeamText) -> Result<()> {
        self.write(&[], move |tx, scope| insert_text(tx, scope, &text)).await
    }

    pub async fn team_yaml(&self, id: String) -> Result<String> {
        self.read(move |db, scope| {
            let sql = "SELECT yaml FROM teams WHERE workspace_id = ?1 AND id = ?2";
            db.find_value(sql, [&scope.workspace_id, &id]).found("team")
        })
        .await
    }

    /// The number and team id of that version, or of the live one.
    pub async fn team_version(&self, number: Option<i64>) -> Result<Option<(i64, String)>> {
        self.read(move |db, scope| {
            let sql = format!("{VERSIONS} AND (?2 IS NULL OR number = ?2) ORDER BY number DESC LIMIT 1");
            let version: Option<TeamVersion> = db.find(&sql, params![scope.workspace_id, number])?;
            Ok(version.map(|version| (version.number, version.team_id)))
        })
        .await
    }

    /// Makes a text the live version and returns its number. `after` is the version that the caller took to be live,
    /// 0 for none: if another was published since, this one is stale. It ends an experiment for good.
    pub async fn publish_version(&self, text: TeamText, note: VersionNote, after: i64) -> Result<i64> {
        self.write(&["teams", "tickets", "learning", "evals", "experiment"], move |tx, scope| {
            insert_text(tx, scope, &text)?;
            // A draft that nobody has changed follows the live version.
            let sql = "UPDATE team_drafts SET yaml = ?2, revision = revision + 1 WHERE workspace_id = ?1 AND yaml = (
                SELECT yaml FROM team_versions v JOIN teams t ON t.workspace_id = ?1 AND t.id = v.team_id
                WHERE v.workspace_id = ?1 AND number = ?3)";
            tx.run(sql, params![scope.workspace_id, text.yaml, after])?;
            let number = after + 1;
            let sql = "INSERT INTO team_versions
                    (workspace_id, number, team_id, note, remark, user_id, created_at)
                VALUES (:workspace, :number, :team, :note, :remark, :user, :now)
                       ON CONFLICT DO NOTHING";
            let values = named_params! {
                ":workspace": scope.workspace_id,
                ":number": number,
                ":team": text.id,
                ":note": note.text,
            ":remark": note.remark.as_ref().map(Json),
                ":user": scope.user_id,
                ":now": now_ms(),
            };
            if tx.run_counted(sql, values)? == 0 {
                return Err(Error::Stale("team"));
            }
            let mut details = json!({"version": number, "note": note.text});
            if let Some(remark) = note.remark {
                details["remark"] = json!(remark);
            }
            record(tx, scope, Action::Published, "team", details)?;
            crate::evals::end_experiment(tx, scope)?;
            Ok(number)
        })
        .await
    }

    pub async fn team_draft(&self) -> Result<Option<Draft>> {
        self.read(|db, scope| {
            db.find("SELECT yaml, revision FROM team_drafts WHERE workspace_id = ?1", [&scope.workspace_id])
        })
        .await
    }
}

fn insert_text(tx: &Connection, scope: &Scope, text: &TeamText) -> Result<()> {
    tx.run("INSERT INTO teams VALUES (?1, ?2, ?3) ON CONFLICT DO NOTHING", [&scope.workspace_id, &text.id, &text.yaml])
}
