//! Finds once, for all sockets, which topics have changed in which workspace.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use baton_app::Baton;
use baton_app::colleagues::presence;
use tokio::sync::broadcast;

const GAP: Duration = Duration::from_millis(40);
const MOST_UNREAD: usize = 256;

/// Topics by workspace id.
pub type Changed = Arc<HashMap<String, Vec<String>>>;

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
        loop {
            tokio::time::sleep(GAP).await;
            if self.0.receiver_count() == 0 {
                continue;
            }
            let Ok(now) = baton.database.revisions().await else { continue };
            let written = now.iter().filter(|(key, revision)| known.get(*key) != Some(*revision));
            let moved = presence::take_changes(baton).into_iter().map(|id| (id, "presence".to_owned()));
            let mut changed: HashMap<String, Vec<String>> = HashMap::new();
            for (workspace_id, topic) in written.map(|(key, _)| key.clone()).chain(moved) {
                changed.entry(workspace_id).or_default().push(topic);
            }
            known = now;
            if !changed.is_empty() {
                self.0.send(changed.into()).ok();
            }
        }
    }
}
