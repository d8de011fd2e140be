//! One spell of a process's presence in the database: a connection whose locks say that it lives, and which turns it
//! has. PostgreSQL frees them when the process dies, or falls silent.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use baton_engine::fault::Fault;
use futures::{FutureExt, StreamExt, stream};
use tokio::sync::mpsc;
use tokio_postgres::types::Type;
use tokio_postgres::{AsyncMessage, Client, Notification};
use tokio_util::sync::CancellationToken;

use super::address::Address;
use super::{connection_lost, unusable};
use crate::{Result, hash, locked};

/// The first with `idle_session_timeout`.
const OLDEST_VERSION: u32 = 14;
/// After this silence, a process counts as dead.
const SILENCE: Duration = Duration::from_secs(10);
/// It gives itself up a little before the database does.
const TRUSTED: Duration = Duration::from_secs(9);
/// Every process shares this lock.
const PRESENT: &str = "present";

pub(crate) struct Life {
    /// Its name in leases: the process's id, and a count.
    pub name: String,
    pub lost: CancellationToken,
    pub(super) client: Client,
    /// Locks and channels are the whole database's, and another desk may lie in another schema.
    schema: String,
    pub(super) backend_id: i32,
    /// When the last question left that was answered.
    asked_at: Mutex<Instant>,
}

impl Life {
    /// Returns also what other processes say from now on.
    pub(super) async fn begin(
        address: &Address,
        name: String,
    ) -> Result<(Self, mpsc::UnboundedReceiver<Notification>)> {
        let (client, mut wire) = address.connect().await?;
        let version = wire.parameter("server_version").unwrap_or_default().to_owned();
        let major = version.split(|c: char| !c.is_ascii_digit()).next().and_then(|digits| digits.parse().ok());
        if major < Some(OLDEST_VERSION) {
            return Err(unusable(Fault::OldPostgres { version, oldest: OLDEST_VERSION }));
        }
        if let Some(encoding) = wire.parameter("server_encoding").filter(|encoding| *encoding != "UTF8") {
            return Err(unusable(Fault::DatabaseEncoding { encoding: encoding.into() }));
        }
        let lost = CancellationToken::new();
        let (tell, heard) = mpsc::unbounded_channel();
        let ends = lost.clone();
        tokio::spawn(async move {
            let mut messages = stream::poll_fn(move |context| wire.poll_message(context));
            while let Some(Some(Ok(message))) = ends.run_until_cancelled(messages.next()).await {
                if let AsyncMessage::Notification(notification) = message {
                    tell.send(notification).ok();
                }
            }
            ends.cancel();
        });
        let failing = lost.clone().drop_guard();
        let announced = tokio::time::timeout(SILENCE, Self::announce(client, name, lost)).await;
        let life = announced.map_err(|_| connection_lost())??;
        failing.disarm();
        Ok((life, heard))
    }

    async fn announce(client: Client, name: String, lost: CancellationToken) -> Result<Self> {
        let asked_at = Instant::now().into();
        let sql = "SELECT current_schema()::text, pg_backend_pid(), current_setting('transaction_read_only') = 'on'";
        let found = client.query_typed_one(sql, &[]).await?;
        if found.try_get(2)? {
            return Err(unusable(Fault::DatabaseStandby));
        }
        let schema = found.try_get::<_, Option<String>>(0)?.ok_or_else(|| unusable(Fault::NoSchema))?;
        let life = Self { name, lost, client, schema, backend_id: found.try_get(1)?, asked_at };
        let (silence, channel) = (SILENCE.as_millis(), life.channel());
        let (present, own) = (life.key(PRESENT), life.key(&life.name));
        let statements = format!(
            "SET idle_session_timeout = {silence}; SET tcp_user_timeout = {silence}; SET lock_timeout = '3s';
             SELECT pg_advisory_lock_shared({present}), pg_advisory_lock({own}); LISTEN {channel}"
        );
        life.client.batch_execute(&statements).await?;
        Ok(life)
    }

    /// The number of the lock of that name.
    pub(super) fn key(&self, name: &str) -> i64 {
        // Not negative, so that it can stand in a name.
        i128::from_le_bytes(hash(&[b"baton", self.schema.as_bytes(), name.as_bytes()])) as i64 & i64::MAX
    }

    pub(super) fn channel(&self) -> String {
        format!("baton_{}", self.key("channel"))
    }

    async fn ask(&self, question: &str, name: &str) -> Result<bool> {
        let key = self.key(name);
        let answer = self.lost.run_until_cancelled(self.client.query_typed_one(question, &[(&key, Type::INT8)])).await;
        Ok(answer.ok_or_else(connection_lost)??.try_get(0)?)
    }

    /// Tells the database that the process still runs.
    pub(super) async fn beat(&self) -> Option<()> {
        let now = Instant::now();
        let deadline = *locked(&self.asked_at) + TRUSTED;
        tokio::time::timeout_at(deadline.into(), self.client.batch_execute("")).await.ok()?.ok()?;
        *locked(&self.asked_at) = now;
        Some(())
    }

    /// False also for a process that has just woken, and has not yet heard that it was given up.
    pub fn lasts(&self) -> bool {
        !self.lost.is_cancelled() && locked(&self.asked_at).elapsed() < TRUSTED
    }

    pub async fn is_held(&self, name: &str) -> Result<bool> {
        self.ask("SELECT NOT pg_try_advisory_xact_lock_shared($1)", name).await
    }

    pub async fn is_alone(&self) -> Result<bool> {
        self.ask("SELECT pg_try_advisory_xact_lock($1)", PRESENT).await
    }

    pub async fn take(&self, name: &str) -> Result<bool> {
        self.ask("SELECT pg_try_advisory_lock($1)", name).await
    }

    /// The request is queued at once, so no later [`Self::take`] overtakes it.
    pub fn give_back(&self, name: &str) {
        self.client.batch_execute(&format!("SELECT pg_advisory_unlock({})", self.key(name))).now_or_never();
    }

    /// Does `work` while no other process has the database open, or can open it.
    pub(super) fn alone<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let key = self.key(PRESENT);
        // It waits a moment for a command that has just ended.
        let taken = futures::executor::block_on(self.client.batch_execute(&format!("SELECT pg_advisory_lock({key})")));
        taken.map_err(|error| match error.into() {
            crate::Error::Busy(_) => unusable(Fault::DatabaseOpen),
            other => other,
        })?;
        let result = work();
        self.give_back(PRESENT);
        result
    }
}
