//! A process's place among those on one database. A thread of its own keeps it, and wins it back after a loss.

use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender};
use tokio_postgres::Notification;
use tokio_util::sync::CancellationToken;

use super::address::Address;
use super::life::Life;
use super::peers::{Listeners, pass_on};
use super::session::{Purpose, Session};
use super::{connection_lost, own_runtime};
use crate::query::Connection;
use crate::{Error, Result, locked, new_id};

/// The subject on which a process hears its own heartbeat.
pub(crate) const BEAT: &str = "beat";
const BEAT_EVERY: Duration = Duration::from_secs(1);
const RETRY_EVERY: Duration = Duration::from_millis(500);

struct Standing {
    id: String,
    address: Address,
    listeners: Listeners,
    /// Otherwise why there is none.
    life: Mutex<Result<Arc<Life>>>,
}

pub(crate) struct Membership {
    standing: Arc<Standing>,
    outgoing: Option<UnboundedSender<String>>,
    leaving: CancellationToken,
    thread: Option<JoinHandle<()>>,
}

impl Membership {
    pub fn join(url: &str) -> Result<Self> {
        let (address, life) = (Address::parse(url)?, Mutex::new(Err(connection_lost())));
        let standing = Arc::new(Standing { id: new_id(), address, listeners: Listeners::default(), life });
        let (outgoing, mut waiting) = mpsc::unbounded_channel();
        let (report, reported) = std::sync::mpsc::channel();
        let leaving = CancellationToken::new();
        let (kept, left) = (standing.clone(), leaving.clone());
        let thread = std::thread::Builder::new().name("store-presence".into()).spawn(move || {
            let first = own_runtime().and_then(|runtime| Ok((runtime.block_on(kept.begin(0))?, runtime)));
            report.send(first.as_ref().map(drop).map_err(Error::clone)).ok();
            if let Ok((first, runtime)) = first {
                let last_words = async {
                    left.cancelled().await;
                    tokio::time::sleep(RETRY_EVERY).await;
                };
                runtime.block_on(async {
                    tokio::select! {
                        () = kept.keep(first, &mut waiting) => {}
                        () = last_words => {}
                    }
                });
                runtime.shutdown_background();
            }
        })?;
        reported.recv().map_err(|_| connection_lost())??;
        Ok(Self { standing, outgoing: Some(outgoing), leaving, thread: Some(thread) })
    }

    pub fn id(&self) -> &str {
        &self.standing.id
    }

    /// Without the user and the password.
    pub fn address(&self) -> &str {
        &self.standing.address.shown
    }

    pub fn life(&self) -> Result<Arc<Life>> {
        let life = locked(&self.standing.life).clone()?;
        if life.lost.is_cancelled() { Err(connection_lost()) } else { Ok(life) }
    }

    /// Not from a thread of another runtime's.
    pub fn connect(&self, purpose: Purpose) -> Result<Connection> {
        let life = self.life()?;
        let session = Session::open(&self.standing.address, purpose, life.key("write"), life.lost.clone());
        if session.is_err() && purpose == Purpose::Writing {
            life.lost.cancel();
        }
        Ok(Connection::Postgres(session?.into()))
    }

    /// Does `work` while no other process has the database open, or can open it.
    pub fn alone<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.life()?.alone(work)
    }

    pub fn listeners(&self) -> &Listeners {
        &self.standing.listeners
    }

    /// `message` is one line.
    pub fn tell_others(&self, subject: &str, message: &str) {
        self.outgoing.as_ref().and_then(|outgoing| outgoing.send(format!("{subject} {message}")).ok());
    }
}

type Begun = (Arc<Life>, UnboundedReceiver<Notification>);

impl Standing {
    /// Under a new name each time, so that the leases of a spell that has ended are anyone's to take.
    async fn begin(&self, spell: u64) -> Result<Begun> {
        let begun = Life::begin(&self.address, format!("{}.{spell}", self.id)).await;
        let begun = begun.map(|(life, heard)| (Arc::new(life), heard));
        *locked(&self.life) = match &begun {
            Ok((life, _)) => Ok(life.clone()),
            Err(error) => Err(Error::Unavailable(error.fault().into())),
        };
        begun
    }

    /// Until all is said that this process has to say.
    async fn keep(&self, mut begun: Begun, waiting: &mut UnboundedReceiver<String>) {
        for spell in 1.. {
            let (life, heard) = begun;
            let _ends_with_this = life.lost.drop_guard_ref();
            tokio::select! {
                () = pass_on(&life, waiting) => return,
                () = self.listeners.hear(&life, heard) => {}
                _ = self.beat(&life) => {}
                () = life.lost.cancelled() => {}
            }
            life.lost.cancel();
            tracing::warn!("the database is lost");
            let mut said = String::new();
            begun = loop {
                while waiting.try_recv().is_ok() {}
                match self.begin(spell).await {
                    Ok(begun) => break begun,
                    Err(error) if error.to_string() == said => {}
                    Err(error) => {
                        tracing::warn!(%error, "the database is still away");
                        said = error.to_string();
                    }
                }
                tokio::time::sleep(RETRY_EVERY).await;
            };
            tracing::info!("the database is back");
        }
    }

    async fn beat(&self, life: &Life) -> Option<()> {
        loop {
            tokio::time::sleep(BEAT_EVERY).await;
            life.beat().await?;
            self.listeners.tell(BEAT, "null");
        }
    }
}

impl Drop for Membership {
    fn drop(&mut self) {
        self.outgoing = None;
        self.leaving.cancel();
        crate::join_unless_own(self.thread.take());
    }
}
