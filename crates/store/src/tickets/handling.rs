//! The part of a ticket that people and triage change.

use std::collections::BTreeSet;

use baton_engine::team::Priority;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Result;
use crate::column::{Json, Word};
use crate::query::{Connection, FromRow, Row, named_params};

pub(crate) const HANDLING: &str = "status, category, queue, priority, fields, decided_by, confirmed_at, pinned, done, \
    assignee_id, snoozed_until, waiting, aside, tags, suggestion";
/// By rank.
pub(super) const PRIORITIES: [Priority; 3] = [Priority::High, Priority::Medium, Priority::Low];

pub type Fields = IndexMap<String, Option<String>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TicketStatus {
    /// Waits to be triaged.
    New,
    NeedsReview,
    Routed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DecidedBy {
    Model,
    OnDevice,
    Cache,
    Person,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PinnedPart {
    Queue,
    Priority,
    Fields,
    /// A person has reopened it.
    Open,
    /// A person has said whether it is spam.
    Spam,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TicketState {
    Open,
    /// For the customer.
    Waiting,
    Snoozed,
    Done,
}

impl TicketState {
    pub(super) fn of(done: bool, snoozed_until: Option<i64>, waiting: bool) -> Self {
        match (done, snoozed_until, waiting) {
            (true, ..) => Self::Done,
            (_, Some(_), _) => Self::Snoozed,
            (.., true) => Self::Waiting,
            _ => Self::Open,
        }
    }
}

/// Why a ticket lies with the spam, out of the queues and out of learning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Aside {
    /// A bounce or an auto-reply, which is no spam.
    Automatic,
    /// By the mail server.
    Flagged,
    Bulk,
    Blocked,
    Rule,
    Person,
}

/// What a follow-up would have changed, had a person not decided it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct Suggestion {
    pub category: Option<String>,
    pub queue: Option<String>,
    pub priority: Option<Priority>,
    pub assignee_id: Option<String>,
    pub done: bool,
    pub spam: bool,
}

/// All that a person can change about a ticket.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct Handling {
    pub status: TicketStatus,
    pub category: Option<String>,
    pub queue: Option<String>,
    pub priority: Priority,
    pub fields: Fields,
    pub decided_by: Option<DecidedBy>,
    /// When a person accepted or corrected the category.
    pub confirmed_at: Option<i64>,
    pub pinned: BTreeSet<PinnedPart>,
    pub done: bool,
    pub assignee_id: Option<String>,
    pub snoozed_until: Option<i64>,
    /// For the customer.
    #[serde(default)]
    pub waiting: bool,
    pub aside: Option<Aside>,
    #[serde(default)]
    pub tags: BTreeSet<String>,
    pub suggestion: Option<Suggestion>,
}

impl Handling {
    pub fn state(&self) -> TicketState {
        TicketState::of(self.done, self.snoozed_until, self.waiting)
    }

    pub fn is_spam(&self) -> bool {
        self.aside.is_some_and(|aside| aside != Aside::Automatic)
    }
}

impl FromRow for Handling {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self {
            status: row.word("status")?,
            category: row.get("category")?,
            queue: row.get("queue")?,
            priority: read_priority(row)?,
            fields: row.json("fields")?,
            decided_by: row.optional_word("decided_by")?,
            confirmed_at: row.get("confirmed_at")?,
            pinned: row.json("pinned")?,
            done: row.get("done")?,
            assignee_id: row.get("assignee_id")?,
            snoozed_until: row.get("snoozed_until")?,
            waiting: row.get("waiting")?,
            aside: row.optional_word("aside")?,
            tags: row.json("tags")?,
            suggestion: row.optional_json("suggestion")?,
        })
    }
}

/// It is stored as its rank, so that the most urgent sort first.
pub(super) fn read_priority(row: &Row) -> Result<Priority> {
    let rank: u8 = row.get("priority")?;
    Ok(PRIORITIES.get(usize::from(rank)).copied().unwrap_or_default())
}

pub(super) fn save_handling(tx: &Connection, number: i64, handling: &Handling) -> Result<()> {
    let sql = "UPDATE tickets SET status = :status, category = :category, queue = :queue, priority = :priority,
            fields = :fields, decided_by = :decided_by, confirmed_at = :confirmed_at, pinned = :pinned, done = :done,
            assignee_id = :assignee_id, snoozed_until = :snoozed_until, waiting = :waiting, aside = :aside,
            tags = :tags, suggestion = :suggestion
        WHERE number = :number";
    let values = named_params! {
        ":number": number,
        ":status": Word(handling.status),
        ":category": handling.category,
        ":queue": handling.queue,
        ":priority": handling.priority as u8,
        ":fields": Json(&handling.fields),
        ":decided_by": handling.decided_by.map(Word),
        ":confirmed_at": handling.confirmed_at,
        ":pinned": Json(&handling.pinned),
        ":done": handling.done,
        ":assignee_id": handling.assignee_id,
        ":snoozed_until": handling.snoozed_until,
        ":waiting": handling.waiting,
        ":aside": handling.aside.map(Word),
        ":tags": Json(&handling.tags),
        ":suggestion": handling.suggestion.as_ref().map(Json),
    };
    tx.run(sql, values)
}
