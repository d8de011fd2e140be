//! Slows guessing from one address. The store slows guessing at one name.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use axum::extract::ConnectInfo;
use axum::http::request::Parts;
use baton_app::runtime::locked;
use baton_app::store::{Database, PeerMessage};
use baton_app::{ErrorKind, Result, store};
use serde::{Deserialize, Serialize};
use tokio::sync::Semaphore;

use crate::Server;

const MOST_FAILURES: u32 = 20;
const PERIOD: Duration = Duration::from_secs(60);
/// Checking a password takes 19 MB.
const AT_A_TIME: usize = 2;

pub struct Attempts {
    database: Database,
    failures: Arc<Failures>,
    pub checking: Semaphore,
}

/// How many, and since when.
#[derive(Default)]
struct Failures(Mutex<HashMap<IpAddr, (u32, Instant)>>);

impl Failures {
    fn recent(&self) -> MutexGuard<'_, HashMap<IpAddr, (u32, Instant)>> {
        let mut failures = locked(&self.0);
        failures.retain(|_, (_, since)| since.elapsed() < PERIOD);
        failures
    }

    fn count(&self, address: IpAddr) {
        self.recent().entry(address).or_insert((0, Instant::now())).0 += 1;
    }
}

/// Every server on a shared database counts it, or each would allow as many again.
#[derive(Serialize, Deserialize)]
struct Failed(IpAddr);

impl PeerMessage for Failed {
    const SUBJECT: &'static str = "failed";
}

impl Server {
    pub fn address_of(&self, request: &Parts) -> IpAddr {
        // The last entry is the proxy's own. Those before it are the client's word.
        let forwarded = request.headers.get_all("x-forwarded-for").iter().next_back().filter(|_| self.is_behind_proxy);
        let forwarded = forwarded.and_then(|list| list.to_str().ok()?.rsplit(',').next()?.trim().parse().ok());
        let peer = request.extensions.get::<ConnectInfo<SocketAddr>>().map(|peer| peer.ip());
        match forwarded.or(peer).unwrap_or(Ipv6Addr::UNSPECIFIED.into()).to_canonical() {
            // One line has a whole /64.
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        }
    }
}

impl Attempts {
    pub fn new(database: Database) -> Self {
        let failures = Arc::<Failures>::default();
        let heard = failures.clone();
        database.hear_peers(move |Failed(address)| heard.count(address));
        Self { database, failures, checking: Semaphore::new(AT_A_TIME) }
    }

    pub fn allow(&self, address: IpAddr) -> Result<()> {
        match self.failures.recent().get(&address) {
            Some((MOST_FAILURES.., since)) => {
                let seconds = PERIOD.saturating_sub(since.elapsed()).as_secs().cast_signed() + 1;
                Err(store::Error::Wait { seconds }.into())
            }
            _ => Ok(()),
        }
    }

    pub fn count_failure(&self, address: IpAddr) {
        self.failures.count(address);
        self.database.tell_peers(|| Failed(address));
    }

    /// Only failures count, so a whole office can sign in at nine.
    pub async fn make<T>(&self, address: IpAddr, attempt: impl Future<Output = Result<T>>) -> Result<T> {
        let _turn = self.checking.acquire().await;
        self.allow(address)?;
        let guessed_wrong = [ErrorKind::WrongPassword, ErrorKind::LinkUsed];
        attempt.await.inspect_err(|error| {
            if error.is_among(&guessed_wrong) {
                self.count_failure(address);
            }
        })
    }
}
