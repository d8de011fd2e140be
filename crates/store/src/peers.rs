//! Telling the other processes on a shared database what is not stored, such as streamed text. On SQLite nobody hears.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Database;
use crate::postgres::BEAT;

/// Something that processes tell each other. It may be lost.
pub trait PeerMessage: Serialize + DeserializeOwned {
    /// One word.
    const SUBJECT: &'static str;
}

impl Database {
    /// Whether this is a shared database that cannot be reached now.
    pub fn is_lost(&self) -> bool {
        self.membership().is_some_and(|membership| membership.life().is_err())
    }

    pub fn tell_peers<Message: PeerMessage>(&self, message: impl FnOnce() -> Message) {
        if let Some(membership) = self.membership()
            && let Ok(text) = serde_json::to_string(&message())
        {
            membership.tell_others(Message::SUBJECT, &text);
        }
    }

    /// `hear` runs beside the heartbeat, so it must not wait for anything.
    pub fn hear_peers<Message: PeerMessage>(&self, hear: impl Fn(Message) + Send + Sync + 'static) {
        let Some(membership) = self.membership() else { return };
        membership
            .listeners()
            .add(Message::SUBJECT, move |text| serde_json::from_str(text).into_iter().for_each(&hear));
    }

    /// Every second in which a shared database answers. As with [`Self::hear_peers`], `tend` must not wait.
    pub fn on_heartbeat(&self, tend: impl Fn() + Send + Sync + 'static) {
        self.membership().inspect(|membership| membership.listeners().add(BEAT, move |_| tend()));
    }
}
