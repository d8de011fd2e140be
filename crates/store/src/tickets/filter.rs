//! What tickets can be filtered by, and each filter as a condition in SQL.

use std::ops::Range;

use baton_engine::team::Priority;

use super::clock::Clock;
use super::handling::{PRIORITIES, TicketState};
use crate::Scope;
use crate::query::{Boxed, Param};

/// A ticket that its customer waits on, spelt as in the index `tickets_awaiting`.
pub(super) const UNANSWERED: &str =
    "t.awaiting_since IS NOT NULL AND t.aside IS NULL AND NOT t.done AND t.snoozed_until IS NULL AND NOT t.waiting";

/// Something that a ticket has or lacks. An empty id or name stands for none, and times are milliseconds.
#[derive(Clone, Debug, PartialEq)]
pub enum Facet {
    State(TicketState),
    Spam,
    InReview,
    /// Open, and routed there.
    InQueue(String),
    Queue(String),
    Category(String),
    Assignee(String),
    Priority(Priority),
    Unread,
    Tag(String),
    Sender(String),
    Unanswered,
    Overdue,
    /// Its customer wrote first.
    Incoming,
    Replied,
    Created(Range<i64>),
    Solved(Range<i64>),
    CreatedInHour(u8),
    SolvedInHour(u8),
    /// Who sent the first reply, or has missed it.
    Replier(String),
    Solver(String),
    TargetMet,
    TargetMissed,
    /// It has a category that nobody has accepted or corrected.
    Unconfirmed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub any_of: Vec<Facet>,
    pub negated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TicketOrder {
    /// By priority, and then the oldest first.
    Urgent,
    Newest,
    Oldest,
    /// Only the unanswered, by when their reply is due.
    Due,
}

/// The tickets that hold every word and meet every condition.
#[derive(Clone, Debug)]
pub struct TicketFilter {
    pub words: String,
    pub conditions: Vec<Condition>,
    pub order: TicketOrder,
}

impl From<Facet> for Condition {
    fn from(facet: Facet) -> Self {
        Self { any_of: vec![facet], negated: false }
    }
}

impl Condition {
    pub fn not(facet: Facet) -> Self {
        Self { negated: true, ..facet.into() }
    }

    /// Whether all the tickets of a cell meet it alike.
    pub(super) fn is_of_cells(&self) -> bool {
        use Facet::{Assignee, Category, InQueue, InReview, Priority, Queue, Spam, State, Unread};
        self.any_of.iter().all(|facet| {
            let is_of_tray = matches!(facet, State(_) | Spam | InReview | InQueue(_));
            is_of_tray || matches!(facet, Queue(_) | Category(_) | Assignee(_) | Priority(_) | Unread)
        })
    }
}

macro_rules! in_cell {
    () => {
        "t.workspace_id = c.workspace_id AND t.priority = c.priority AND t.tray = c.tray
         AND coalesce(t.queue, '') = +c.queue AND coalesce(t.category, '') = +c.category
         AND coalesce(t.assignee_id, '') = +c.assignee_id AND t.unread = c.unread"
    };
}

/// The ticket `t` lies in the cell `c`.
pub(super) const IN_CELL: &str = in_cell!();
/// Joins the cells `c` to their tickets `t`.
pub(crate) const CELLS_TICKETS: &str =
    concat!("ticket_cells c CROSS JOIN tickets t INDEXED BY tickets_by_cell ON ", in_cell!(), " AND c.count > 0");

/// Writes one statement. Whatever a person typed goes in as a parameter.
pub(super) struct Statement<'a> {
    scope: &'a Scope,
    clock: &'a Clock,
    pub values: Vec<Boxed>,
}

impl<'a> Statement<'a> {
    /// `?1` is the workspace.
    pub fn new(scope: &'a Scope, clock: &'a Clock) -> Self {
        Self { scope, clock, values: vec![Boxed(Box::new(scope.workspace_id.clone()))] }
    }

    pub fn bind(&mut self, value: impl Param + 'static) -> String {
        self.values.push(Boxed(Box::new(value)));
        format!("?{}", self.values.len())
    }

    /// Those that cells decide are asked of the table named `cells`, which may also be the tickets `t`.
    pub fn all_of<'c>(&mut self, conditions: impl IntoIterator<Item = &'c Condition>, cells: &str) -> String {
        let mut sql = "TRUE".to_owned();
        for condition in conditions {
            let table = if condition.is_of_cells() { cells } else { "t" };
            let any: Vec<String> = condition.any_of.iter().map(|facet| self.facet(facet, table)).collect();
            let any = format!("({})", any.join(") OR ("));
            sql += &if condition.negated { format!(" AND ({any}) IS NOT TRUE") } else { format!(" AND ({any})") };
        }
        sql
    }

    pub fn facet(&mut self, facet: &Facet, of: &str) -> String {
        match facet.clone() {
            Facet::State(TicketState::Open) => format!("{of}.tray NOT IN ('waiting', 'snoozed', 'done', 'spam')"),
            Facet::State(TicketState::Waiting) => format!("{of}.tray = 'waiting'"),
            Facet::State(TicketState::Snoozed) => format!("{of}.tray = 'snoozed'"),
            Facet::State(TicketState::Done) => format!("{of}.tray = 'done'"),
            Facet::Spam => format!("{of}.tray = 'spam'"),
            Facet::InReview => format!("{of}.tray = 'review'"),
            Facet::InQueue(queue) => format!("{of}.tray = {}", self.bind(format!("queue:{queue}"))),
            Facet::Queue(queue) => self.equal(&format!("{of}.queue"), queue),
            Facet::Category(id) => self.equal(&format!("{of}.category"), id),
            Facet::Assignee(id) => self.equal(&format!("{of}.assignee_id"), id),
            Facet::Priority(priority) => format!("+{of}.priority = {}", priority as u8),
            Facet::Unread => format!("{of}.unread"),
            Facet::Tag(tag) => {
                // Looking for its spelling spares parsing most lists.
                let spelt = self.bind(serde_json::json!(tag).to_string());
                format!("instr(t.tags, {spelt}) > 0 AND {} IN (SELECT value FROM json_each(t.tags))", self.bind(tag))
            }
            Facet::Sender(address) => format!("t.sender_address = {} COLLATE NOCASE", self.bind(address)),
            Facet::Unanswered => UNANSWERED.into(),
            Facet::Overdue => format!("{UNANSWERED} AND {}", self.is_late()),
            Facet::Unconfirmed => "t.confirmed_at IS NULL AND t.category IS NOT NULL AND t.aside IS NULL".into(),
            Facet::Incoming => "NOT t.outbound".into(),
            Facet::Replied => "t.first_reply_at IS NOT NULL".into(),
            Facet::Created(period) => self.within("t.created_at", period),
            Facet::Solved(period) => format!("t.done AND {}", self.within("t.solved_at", period)),
            Facet::CreatedInHour(hour) => self.in_hour("t.created_at", hour),
            Facet::SolvedInHour(hour) => format!("t.done AND {}", self.in_hour("t.solved_at", hour)),
            Facet::Replier(id) => {
                let replier = self.replier();
                self.equal(&replier, id)
            }
            Facet::Solver(id) => format!("t.done AND {}", self.equal("t.solved_by", id)),
            Facet::TargetMet => "t.first_reply_at <= t.first_due_at".into(),
            Facet::TargetMissed => format!(
                "t.first_reply_at > t.first_due_at OR t.first_reply_at IS NULL
                AND (t.first_due_at IS NOT NULL OR NOT t.outbound AND NOT t.done AND NOT t.waiting AND {})",
                self.is_late()
            ),
        }
    }

    /// A first reply that was missed and never sent counts for the assignee.
    pub fn replier(&mut self) -> String {
        let missed = self.facet(&Facet::TargetMissed, "t");
        format!("iif(t.first_reply_at IS NULL AND ({missed}), t.assignee_id, t.first_reply_by)")
    }

    fn equal(&mut self, column: &str, text: String) -> String {
        format!("coalesce(+{column}, '') = {}", self.bind(text))
    }

    fn within(&mut self, column: &str, period: Range<i64>) -> String {
        format!("{column} >= {} AND {column} < {}", self.bind(period.start), self.bind(period.end))
    }

    fn in_hour(&mut self, column: &str, hour: u8) -> String {
        format!("hour_in({}, {column}) = {hour}", self.bind(self.scope.time_zone.clone()))
    }

    fn is_late(&mut self) -> String {
        let [high, medium, low] = PRIORITIES.map(|priority| self.bind(self.clock.late_before(priority)));
        format!("t.awaiting_since < CASE t.priority WHEN 0 THEN {high} WHEN 1 THEN {medium} ELSE {low} END")
    }
}
