//! Backups, checks of the database, and erasing.

mod backup;
mod carry_over;
mod copy;
mod erase;
mod forget;
mod forgotten;
mod mask;
mod mentions;
mod restore;
mod retention;
mod separate;
mod shared;
mod tally;

pub use copy::RowCounts;
pub use forget::{Forgetting, MentioningTicket};
pub(crate) use forgotten::{example_key, exported_key, has_forgotten, is_forgotten, mail_key, message_key};
pub use mentions::Mentions;
pub(crate) use restore::apply_staged;
pub use restore::{PendingRestore, cancel_restore, pending_restore, stage_restore, stage_restore_by};
pub use retention::Retention;
pub use shared::SharedDatabase;
pub use tally::Erased;

/// All that erasing can make stale.
const TOPICS: &[&str] = &[
    "desk",
    "tickets",
    "chats",
    "runs",
    "learning",
    "datasets",
    "evals",
    "outbox",
    "drafts",
    "tools",
    "notifications",
];
