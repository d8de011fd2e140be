//! One write to a journal: its events, and their fold in the run's row.

use baton_engine::event::{Entry, FailureKind, Outcome};
use baton_engine::model::Usage;
use baton_engine::now_ms;
use baton_engine::run::RunState;

use super::RunStatus;
use super::accounting::account_for;
use super::journal::NewRun;
use crate::column::{Json, Word};
use crate::query::{Connection, named_params, params};
use crate::{Database, Error, Result, Scope};

pub(super) struct Append {
    pub run_id: String,
    /// The process that must hold the lease, under whichever of its names.
    pub database: Database,
    /// The run, if it has no row yet.
    pub first: Option<NewRun>,
    pub parent_id: Option<String>,
    pub entries: Vec<Entry>,
    /// Otherwise they are counted and audited in the run that they were copied from.
    pub are_new: bool,
    pub progress: Progress,
}

/// Where a run stands after the events.
pub(super) struct Progress {
    agent: String,
    status: RunStatus,
    error_kind: Option<FailureKind>,
    usage: Usage,
}

impl Progress {
    pub fn of(state: &RunState) -> Self {
        let error_kind = match state.outcome() {
            Some(Outcome::Failed(failure)) => Some(failure.kind),
            _ => None,
        };
        Self { agent: state.agent().to_owned(), status: RunStatus::of(state), error_kind, usage: state.own_usage() }
    }
}

impl Append {
    pub fn write(&self, tx: &Connection, scope: &Scope) -> Result<()> {
        if let Some(run) = &self.first {
            self.insert_run(tx, scope, run)?;
        }
        let first_seq = self.update_run(tx)?;
        for (seq, entry) in (first_seq..).zip(&self.entries) {
            let values = params![self.run_id, seq, entry.at, Json(&entry.event)];
            tx.run("INSERT INTO events VALUES (?1, ?2, ?3, ?4)", values)?;
            if self.are_new {
                account_for(tx, scope, &self.run_id, &entry.event)?;
            }
        }
        Ok(())
    }

    fn insert_run(&self, tx: &Connection, scope: &Scope, run: &NewRun) -> Result<()> {
        // A ticket that was forgotten or merged meanwhile must leave no trace behind.
        let ticket_exists = "SELECT EXISTS (SELECT 1 FROM tickets WHERE id = ?1)";
        if run.kind.is_of_ticket() && !tx.value::<bool>(ticket_exists, [&run.subject_id])? {
            return Err(Error::Stale("ticket"));
        }
        let sql = "INSERT INTO runs (id, workspace_id, user_id, private, kind, subject_id, key, parent_id, team_id,
                version, options, driver, started_at)
            VALUES (:id, :workspace, :user, :private, :kind, :subject, :key, :parent, :team,
                :version, :options, :driver, :now)
            ON CONFLICT DO NOTHING";
        let values = named_params! {
            ":id": self.run_id,
            ":workspace": scope.workspace_id,
            ":user": scope.user_id,
            ":private": run.private,
            ":kind": Word(run.kind),
            ":subject": run.subject_id,
            ":key": run.key,
            ":parent": self.parent_id,
            ":team": run.team_id,
            ":version": run.version,
            ":options": Json(&run.options),
            ":driver": self.database.lease_name()?,
            ":now": now_ms(),
        };
        let added = tx.run_counted(sql, values)?;
        if added == 0 { Err(Error::Busy("run")) } else { Ok(()) }
    }

    /// Returns how many events the run had before.
    fn update_run(&self, tx: &Connection) -> Result<i64> {
        let Progress { agent, status, error_kind, usage } = &self.progress;
        let sql = "UPDATE runs SET agent = :agent, status = :status, error_kind = :error_kind, requests = :requests,
                input_tokens = :input_tokens, output_tokens = :output_tokens, cached_tokens = :cached_tokens,
                cost = :cost, events = events + :added, updated_at = :now,
                driver = iif(:status IN ('completed', 'failed'), NULL, :driver)
                   WHERE id = :id AND instr(driver, :process) = 1 RETURNING events - :added";
        let values = named_params! {
            ":id": self.run_id,
            ":process": self.database.process_id(),
        ":driver": self.database.lease_name()?,
        ":agent": agent,
            ":status": Word(status),
            ":error_kind": error_kind.map(Word),
            ":requests": usage.requests.cast_signed(),
            ":input_tokens": usage.input_tokens.cast_signed(),
            ":output_tokens": usage.output_tokens.cast_signed(),
            ":cached_tokens": usage.cached_tokens.cast_signed(),
            ":cost": usage.cost,
            ":added": self.entries.len() as i64,
            ":now": now_ms(),
        };
        // No row: the run was erased, or its lease was taken.
        tx.find_value(sql, values)?.ok_or(Error::Stale("run"))
    }
}
