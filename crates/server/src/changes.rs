//! Finds once, for all sockets, which topics have changed in which workspace.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use baton_app::colleagues::presence;
use baton_app::{Baton, store};
use tokio::sync::broadcast;

const GAP: Duration = Duration::from_millis(40);
const MOST_UNREAD: usize = 256;

#[derive(Clone)]
pub enum Changed {
    /// By workspace id.
    Topics(Arc<HashMap<String, Vec<String>>>),
    DatabaseLost,
    DatabaseBack,
}

pub struct Changes(broadcast::Sender<Changed>);

impl Default for Changes {
    fn default() -> Self {
        Self(broadcast::Sender::new(MOST_UNREAD))
    }
}

impl Changes {
    pub fn subscribe(&self) -> broadcast::Receiver<Changed> {
        self.0.subscribe()
    }

    /// It asks the database, so that what an operator's command writes is seen too.
    pub async fn watch(&self, baton: &Baton) {
        let mut known = HashMap::new();
        let mut is_lost = false;
        loop {
            tokio::time::sleep(GAP).await;
            if self.0.receiver_count() == 0 {
                continue;
            }
            let now = match baton.database.revisions().await {
                Ok(now) => now,
                Err(store::Error::Unavailable(_)) if !is_lost => {
                    is_lost = true;
                    self.0.send(Changed::DatabaseLost).ok();
                    continue;
                }
                Err(_) => continue,
            };
            if std::mem::take(&mut is_lost) {
                self.0.send(Changed::DatabaseBack).ok();
            }
            let written = now.iter().filter(|(key, revision)| known.get(*key) != Some(*revision));
            let moved = presence::take_changes(baton).into_iter().map(|id| (id, "presence".to_owned()));
            let mut changed: HashMap<String, Vec<String>> = HashMap::new();
            for (workspace_id, topic) in written.map(|(key, _)| key.clone()).chain(moved) {
                changed.entry(workspace_id).or_default().push(topic);
            }
            known = now;
            if !changed.is_empty() {
                self.0.send(Changed::Topics(changed.into())).ok();
            }
        }
    }
}
