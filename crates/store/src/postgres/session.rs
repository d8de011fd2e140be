//! One connection, for a thread that may block. What needs no answer is sent without waiting for one, so that a write
//! takes few round trips while it holds the lock.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::pin::pin;
use std::sync::Arc;

use futures::future::{BoxFuture, join};
use futures::{FutureExt, TryStreamExt};
use tokio::runtime::Runtime;
use tokio_postgres::{Client, Statement};
use tokio_util::sync::CancellationToken;

use super::address::Address;
use super::dialect::translate;
use super::values::{Sent, type_of};
use super::{connection_lost, own_runtime};
use crate::query::{Cells, Kind, Param, Row, Values, Visitor};
use crate::{Error, Result};

const MOST_STATEMENTS: usize = 256;
const MOST_UNANSWERED: usize = 128;
/// A plan that was made for a table of ten rows must not last through an import of a million.
const PLANS_LAST: u32 = 4_000;

const SETTINGS: &str = "SET lock_timeout = '30s'; SET statement_timeout = 0; SET idle_session_timeout = 0;
    SET jit = off; SET random_page_cost = 1.1; SET work_mem = '32MB'; SET max_parallel_workers_per_gather = 0";
/// A process that freezes in a write must not keep the others from theirs.
const OF_WRITER: &str = "SET idle_in_transaction_session_timeout = '10s'; SET tcp_user_timeout = '10s';
    SELECT set_config('synchronous_commit', 'on', FALSE) WHERE current_setting('synchronous_commit') = 'off'";
/// The best way to a view's tickets depends on whose they are, and on how many are wanted.
const OF_READER: &str = "SET idle_in_transaction_session_timeout = '10min'; SET plan_cache_mode = force_custom_plan";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Writing,
    Reading,
}

struct Prepared {
    statement: Statement,
    kinds: Vec<Kind>,
    /// Empty where they are numbered.
    parameters: Vec<String>,
    columns: Vec<String>,
}

pub(crate) struct Session {
    pub(super) client: Arc<Client>,
    /// Moves the bytes, and only while an answer is waited for.
    runtime: Option<Runtime>,
    purpose: Purpose,
    write_lock: i64,
    /// Cancelled when this process is no longer among the living, which also ends every wait.
    lost: CancellationToken,
    statements: RefCell<HashMap<String, Arc<Prepared>>>,
    unanswered: RefCell<Vec<BoxFuture<'static, Result<()>>>>,
    sent: Cell<u32>,
}

impl Session {
    pub(super) fn open(address: &Address, purpose: Purpose, write_lock: i64, lost: CancellationToken) -> Result<Self> {
        let runtime = own_runtime()?;
        let (client, connection) = runtime.block_on(address.connect())?;
        runtime.spawn(connection);
        let session = Self {
            client: client.into(),
            runtime: Some(runtime),
            purpose,
            write_lock,
            lost,
            statements: RefCell::default(),
            unanswered: RefCell::default(),
            sent: Cell::new(0),
        };
        let zone = jiff::tz::TimeZone::system();
        let zone = zone.iana_name().unwrap_or("UTC");
        session.send("SELECT set_config('baton.zone', ?1, FALSE)", Values::Numbered(&[&zone]))?;
        session.run_script(&[SETTINGS, if purpose == Purpose::Writing { OF_WRITER } else { OF_READER }].join(";"))?;
        Ok(session)
    }

    pub fn is_open(&self) -> bool {
        // The first lets the system tell of a close, and the second lets the connection hear of it.
        let listen = async {
            tokio::task::yield_now().await;
            tokio::task::yield_now().await;
        };
        self.runtime.as_ref().inspect(|runtime| runtime.block_on(listen));
        !self.lost.is_cancelled() && !self.client.is_closed()
    }

    /// Waits for every statement that was sent, and then for `last`.
    pub(super) fn wait<T>(&self, last: impl Future<Output = Result<T>>) -> Result<T> {
        let unanswered = self.unanswered.take();
        let earlier = async {
            for answer in unanswered {
                answer.await?;
            }
            Ok(())
        };
        let answers = self.lost.run_until_cancelled(join(earlier, last));
        let answers = self.runtime.as_ref().and_then(|runtime| runtime.block_on(answers));
        let result = answers.ok_or_else(connection_lost).and_then(|(earlier, last): (Result<()>, _)| earlier.and(last));
        // Leases that could not be given back must not look alive.
        if self.purpose == Purpose::Writing && matches!(result, Err(Error::Unavailable(_))) {
            self.lost.cancel();
        }
        result
    }

    pub fn catch_up(&self) -> Result<()> {
        self.wait(async { Ok(()) })
    }

    pub fn run_script(&self, statements: &str) -> Result<()> {
        self.wait(async { Ok(self.client.batch_execute(statements).await?) })
    }

    /// The statements of a write rely on being alone, as in SQLite.
    pub fn begin_writing(&self) -> Result<()> {
        let lock = self.write_lock;
        self.run_script(&format!("BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock({lock})"))
    }

    pub fn send(&self, sql: &str, values: Values) -> Result<()> {
        let (prepared, values) = self.bind(sql, values)?;
        let client = self.client.clone();
        let mut answer = async move { Ok(client.execute_raw(&prepared.statement, values).await.map(drop)?) }.boxed();
        // The first poll queues the request, which keeps the order.
        if let Some(answered) = (&mut answer).now_or_never() {
            return self.wait(async { answered });
        }
        self.unanswered.borrow_mut().push(answer);
        if self.unanswered.borrow().len() < MOST_UNANSWERED { Ok(()) } else { self.catch_up() }
    }

    pub fn execute(&self, sql: &str, values: Values) -> Result<usize> {
        let (prepared, values) = self.bind(sql, values)?;
        self.wait(async { Ok(self.client.execute_raw(&prepared.statement, values).await? as usize) })
    }

    pub fn query(&self, sql: &str, values: Values, visit: Visitor) -> Result<()> {
        let (prepared, values) = self.bind(sql, values)?;
        self.wait(async {
            let mut rows = pin!(self.client.query_raw(&prepared.statement, values).await?);
            let mut wants_more = true;
            // To the end, where the statement may still fail.
            while let Some(row) = rows.try_next().await? {
                let row = Row { cells: Cells::Postgres(&row), names: &prepared.columns };
                wants_more = wants_more && visit(&row)?.is_continue();
            }
            Ok(())
        })
    }

    fn bind(&self, sql: &str, values: Values) -> Result<(Arc<Prepared>, Vec<Sent>)> {
        self.sent.set((self.sent.get() + 1) % PLANS_LAST);
        if self.sent.get() == 0 && self.purpose == Purpose::Writing {
            self.send("DISCARD PLANS", Values::Numbered(&[]))?;
        }
        let known = self.statements.borrow().get(sql).cloned();
        let fits = |prepared: &Arc<Prepared>| {
            let params = in_order(values, &prepared.parameters);
            params.iter().map(|param| param.kind()).eq(prepared.kinds.iter().copied())
        };
        let prepared = known.filter(fits).map_or_else(|| self.prepare(sql, values), Ok)?;
        let values = in_order(values, &prepared.parameters).into_iter().map(Sent::of).collect::<Result<_>>()?;
        Ok((prepared, values))
    }

    fn prepare(&self, sql: &str, values: Values) -> Result<Arc<Prepared>> {
        let (translated, parameters) = translate(sql)?;
        let kinds: Vec<Kind> = in_order(values, &parameters).iter().map(|param| param.kind()).collect();
        let types: Vec<_> = kinds.iter().copied().map(type_of).collect();
        let statement = self.wait(async { Ok(self.client.prepare_typed(&translated, &types).await?) })?;
        let columns = statement.columns().iter().map(|column| column.name().to_owned()).collect();
        let prepared = Arc::new(Prepared { statement, kinds, parameters, columns });
        let mut statements = self.statements.borrow_mut();
        if statements.len() >= MOST_STATEMENTS {
            statements.clear();
        }
        statements.insert(sql.to_owned(), prepared.clone());
        Ok(prepared)
    }
}

fn in_order<'a>(values: Values<'a>, names: &[String]) -> Vec<&'a dyn Param> {
    match values {
        Values::Numbered(values) => values.to_vec(),
        Values::Named(values) => {
            names.iter().filter_map(|name| values.iter().find(|value| value.0 == name)).map(|value| value.1).collect()
        }
    }
}

impl Drop for Session {
    /// A plain drop of a runtime panics inside another.
    fn drop(&mut self) {
        self.runtime.take().into_iter().for_each(Runtime::shutdown_background);
    }
}
