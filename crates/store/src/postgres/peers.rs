//! What the processes on one database tell each other in passing, by `NOTIFY`. Nothing of it is stored, and a process
//! that is cut off misses it.

use std::sync::{Arc, Mutex};

use tokio::sync::mpsc::UnboundedReceiver;
use tokio_postgres::Notification;
use tokio_postgres::types::Type;

use super::life::Life;
use crate::locked;

/// A notification holds fewer than 8,000.
const PART_BYTES: usize = 7_900;

type Listener = Arc<dyn Fn(&str) + Send + Sync>;

#[derive(Default)]
pub(crate) struct Listeners(Mutex<Vec<(&'static str, Listener)>>);

impl Listeners {
    pub fn add(&self, subject: &'static str, listener: impl Fn(&str) + Send + Sync + 'static) {
        locked(&self.0).push((subject, Arc::new(listener)));
    }

    pub(super) fn tell(&self, subject: &str, message: &str) {
        let all = locked(&self.0).clone();
        all.iter().filter(|(wanted, _)| *wanted == subject).for_each(|(_, listener)| listener(message));
    }

    /// Each line is a subject, a space and a message.
    pub(super) async fn hear(&self, life: &Life, mut heard: UnboundedReceiver<Notification>) {
        let mut lines = String::new();
        while let Some(notification) = heard.recv().await {
            let part = notification.payload().split_once(' ').filter(|_| notification.process_id() != life.backend_id);
            let Some((still_to_come, part)) = part else { continue };
            lines += part;
            if still_to_come == "0" {
                let whole = std::mem::take(&mut lines);
                whole
                    .lines()
                    .filter_map(|line| line.split_once(' '))
                    .for_each(|(subject, said)| self.tell(subject, said));
            }
        }
    }
}

/// Sends all that waits together, until no more can come. The parts of one transaction arrive in a row.
pub(super) async fn pass_on(life: &Life, waiting: &mut UnboundedReceiver<String>) {
    let mut lines = Vec::new();
    while waiting.recv_many(&mut lines, 1_000).await > 0 {
        let text = std::mem::take(&mut lines).join("\n");
        let (mut rest, mut parts) = (text.as_str(), Vec::new());
        while !rest.is_empty() {
            let end = (0..=PART_BYTES.min(rest.len())).rfind(|at| rest.is_char_boundary(*at)).unwrap_or_default();
            let (part, later) = rest.split_at(end);
            parts.push(part);
            rest = later;
        }
        let numbered: Vec<String> =
            (0..parts.len()).rev().zip(parts).map(|(left, part)| format!("{left} {part}")).collect();
        let sql = "SELECT pg_notify($1, part) FROM unnest($2) part";
        let sent = life.client.query_typed(sql, &[(&life.channel(), Type::TEXT), (&numbered, Type::TEXT_ARRAY)]).await;
        sent.map(drop).unwrap_or_else(|error| tracing::debug!(%error, "the other processes were not told"));
    }
}
