//! Sharing a batch among the processes on one database. Each takes the next block of ticket numbers that no other has,
//! and a block whose process dies is free again.

use std::sync::{Arc, Mutex};

use baton_runtime::locked;
use baton_runtime::locks::{self, Turn};

use crate::{Result, Session};

/// Without a model, tickets are assessed and stored this many at a time.
const OFFLINE_CHUNK: usize = 500;
const MODEL_CHUNK: usize = 32;
/// Small, so that a few tickets keep every process busy.
const SHARED_MODEL_CHUNK: usize = 8;

/// What a batch does about the tickets that another process has.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OthersTickets {
    WaitFor,
    /// For a worker, whose next round finds what is left of them.
    Leave,
}

/// The right to a chunk's tickets, until its last clone is dropped.
#[derive(Clone)]
pub(super) struct Claim {
    _turn: Option<Arc<Turn>>,
}

/// One pass over a batch.
pub(super) struct Round<'a> {
    session: &'a Session,
    is_shared: bool,
    size: usize,
    passed_over: Mutex<Vec<i64>>,
}

impl<'a> Round<'a> {
    pub fn new(session: &'a Session, uses_models: bool) -> Self {
        let is_shared = session.store.database().is_shared();
        let size = match (uses_models, is_shared) {
            (false, _) => OFFLINE_CHUNK,
            (true, false) => MODEL_CHUNK,
            (true, true) => SHARED_MODEL_CHUNK,
        };
        Self { session, is_shared, size, passed_over: Mutex::default() }
    }

    fn block_of(&self, number: i64) -> i64 {
        number / self.size as i64
    }

    pub fn chunks(&self, numbers: &[i64]) -> Vec<Vec<i64>> {
        if self.is_shared {
            numbers.chunk_by(|a, b| self.block_of(*a) == self.block_of(*b)).map(<[i64]>::to_vec).collect()
        } else {
            numbers.chunks(self.size).map(<[i64]>::to_vec).collect()
        }
    }

    /// `None` if another process has it.
    pub async fn claim(&self, chunk: &[i64]) -> Result<Option<Claim>> {
        let Some(first) = chunk.first().filter(|_| self.is_shared) else { return Ok(Some(Claim { _turn: None })) };
        let job = format!("triage-{}-{}", self.size, self.block_of(*first));
        let turn = locks::try_turn(self.session, &self.session.scope().workspace_id, &job).await?;
        if turn.is_none() {
            locked(&self.passed_over).extend(chunk);
        }
        Ok(turn.map(|turn| Claim { _turn: Some(turn.into()) }))
    }

    pub fn passed_over(&self) -> Vec<i64> {
        locked(&self.passed_over).clone()
    }
}
