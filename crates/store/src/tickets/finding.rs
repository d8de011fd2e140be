//! Finds the first tickets of a filtered view without reading the others. SQLite cannot know how many tickets a filter
//! leaves, and the cells do, so the way in is chosen here.

use baton_engine::team::Priority;
use rusqlite::{Connection, params_from_iter};

use super::clock::Clock;
use super::filter::{CELLS_TICKETS, Condition, Facet, Statement, TicketFilter, TicketOrder, UNANSWERED};
use super::handling::{PRIORITIES, read_priority};
use super::search::match_expression;
use crate::query::{FromRow, Row, Sql};
use crate::{Result, Scope};

/// So few tickets of one priority can simply be read.
const FEW: i64 = 2_000;
/// So few numbers can be listed from the index, to sift a search by.
const LISTABLE: i64 = 40_000;

struct Found {
    number: i64,
    priority: Priority,
    /// The time that it is sorted by.
    at: i64,
}

impl FromRow for Found {
    fn from_row(row: &Row) -> Result<Self> {
        Ok(Self { number: row.get("number")?, priority: read_priority(row)?, at: row.get("at")? })
    }
}

pub(super) struct Finder<'a> {
    pub db: &'a Connection,
    pub scope: &'a Scope,
    pub clock: &'a Clock,
    pub filter: TicketFilter,
    pub limit: u32,
}

impl Finder<'_> {
    /// In the filter's order.
    pub fn numbers(mut self) -> Result<Vec<i64>> {
        let order = self.filter.order;
        if order == TicketOrder::Due {
            self.filter.conditions.push(Facet::Unanswered.into());
        }
        let mut found = Vec::new();
        if self.filter.words.trim().is_empty() {
            for priority in PRIORITIES {
                if order != TicketOrder::Urgent || found.len() < self.limit as usize {
                    found.extend(self.of_priority(priority)?);
                }
            }
        } else if let Some(expression) = match_expression(&self.filter.words) {
            found = self.by_words(&expression)?;
        }
        found.sort_by_cached_key(|&Found { number, priority, at }| match order {
            TicketOrder::Urgent => (priority as i64, at, number),
            TicketOrder::Newest => (0, -at, -number),
            TicketOrder::Oldest => (0, at, number),
            TicketOrder::Due => (self.clock.due_at(priority, at).unwrap_or(i64::MAX), at, number),
        });
        found.dedup_by_key(|one| one.number);
        Ok(found.into_iter().map(|one| one.number).take(self.limit as usize).collect())
    }

    fn statement(&self) -> Statement<'_> {
        Statement::new(self.scope, self.clock)
    }

    fn of_cells(&self) -> impl Iterator<Item = &Condition> {
        self.filter.conditions.iter().filter(|condition| condition.is_of_cells())
    }

    /// The first condition that only facets of this kind meet.
    fn asking_for(&self, kind: impl Fn(&Facet) -> bool) -> Option<&Condition> {
        self.filter.conditions.iter().find(|condition| !condition.negated && condition.any_of.iter().all(&kind))
    }

    /// How many tickets the matching cells hold, of one priority or of all.
    fn in_cells(&self, priority: Option<Priority>) -> Result<i64> {
        let mut statement = self.statement();
        let conditions = statement.all_of(self.of_cells(), "c");
        let of_priority = priority.map(|priority| format!("AND priority = {}", priority as u8)).unwrap_or_default();
        let sql = format!(
            "SELECT coalesce(sum(count), 0) FROM ticket_cells c WHERE workspace_id = ?1 {of_priority} AND {conditions}"
        );
        self.db.value(&sql, params_from_iter(statement.values))
    }

    /// The condition that a row `g` of `ticket_tags` has a wanted tag, and how many tags those are.
    fn wanted_tags(&self, statement: &mut Statement) -> Option<(String, u32)> {
        let facets = &self.asking_for(|facet| matches!(facet, Facet::Tag(_)))?.any_of;
        let names = facets.iter().filter_map(|facet| if let Facet::Tag(tag) = facet { Some(tag) } else { None });
        let names: Vec<String> = names.map(|tag| statement.bind(tag.clone())).collect();
        Some((format!("g.workspace_id = ?1 AND g.tag IN ({})", names.join(", ")), names.len() as u32))
    }

    fn of_priority(&self, priority: Priority) -> Result<Vec<Found>> {
        let in_cells = self.in_cells(Some(priority))?;
        if in_cells == 0 {
            return Ok(Vec::new());
        }
        let mut statement = self.statement();
        let rank = priority as u8;
        let by_index =
            |name: &str| format!("tickets t INDEXED BY {name} WHERE t.workspace_id = ?1 AND t.priority = {rank}");
        let has_one = |kind: fn(&Facet) -> bool| self.asking_for(kind).is_some_and(|one| one.any_of.len() == 1);
        let is_by_due = self.filter.order == TicketOrder::Due;
        let mut sorted = if is_by_due { "t.awaiting_since" } else { "t.created_at" };
        let (mut number, mut cells, mut limit) = ("t.number", "t", self.limit);

        let from = if in_cells <= FEW {
            None
        } else if self.asking_for(|facet| matches!(facet, Facet::Sender(_))).is_some() {
            Some(format!("tickets t WHERE +t.workspace_id = ?1 AND +t.priority = {rank}"))
        } else if let Some((wanted, count)) = self.wanted_tags(&mut statement) {
            // A ticket comes once for each of its tags.
            limit = limit.saturating_mul(count);
            if !is_by_due {
                (sorted, number) = ("g.created_at", "g.number");
            }
            Some(format!("ticket_tags g CROSS JOIN tickets t USING (number) WHERE {wanted} AND g.priority = {rank}"))
        } else if has_one(|facet| matches!(facet, Facet::Solved(_))) {
            Some(by_index("tickets_solved"))
        } else if has_one(|facet| *facet == Facet::Overdue) && (is_by_due || self.are_few_waiting(priority, true)?) {
            let late = statement.bind(self.clock.late_before(priority));
            Some(format!("{} AND t.awaiting_since < {late}", by_index("tickets_awaiting")))
        } else if has_one(|facet| *facet == Facet::Unanswered)
            && (is_by_due || self.are_few_waiting(priority, false)?)
        {
            Some(by_index("tickets_awaiting"))
        } else {
            None
        };
        let from = from.unwrap_or_else(|| {
            cells = "c";
            format!("{CELLS_TICKETS} WHERE c.workspace_id = ?1 AND c.priority = {rank}")
        });
        let conditions = statement.all_of(&self.filter.conditions, cells);
        let way = if self.filter.order == TicketOrder::Newest { "DESC" } else { "ASC" };
        let sql = format!(
            "SELECT {number} AS number, {rank} AS priority, {sorted} AS at FROM {from} AND {conditions}
            ORDER BY {sorted} {way}, {number} {way} LIMIT {}",
            statement.bind(limit)
        );
        self.db.all(&sql, params_from_iter(statement.values))
    }

    /// Otherwise a walk through the cells soon meets enough of them.
    fn are_few_waiting(&self, priority: Priority, overdue: bool) -> Result<bool> {
        let before = if overdue { self.clock.late_before(priority) } else { Some(i64::MAX) };
        Ok(count_waiting(self.db, self.scope, priority, before, FEW * 2)? < FEW * 2)
    }

    fn by_words(&self, expression: &str) -> Result<Vec<Found>> {
        let mut statement = self.statement();
        let sieve = if let Some((wanted, _)) = self.wanted_tags(&mut statement) {
            format!("+s.rowid IN (SELECT number FROM ticket_tags g WHERE {wanted})")
        } else if self.of_cells().next().is_some() && self.in_cells(None)? <= LISTABLE {
            let of_cells = statement.all_of(self.of_cells(), "c");
            format!("+s.rowid IN (SELECT t.number FROM {CELLS_TICKETS} WHERE c.workspace_id = ?1 AND {of_cells})")
        } else {
            "TRUE".into()
        };
        let (at, order) = match self.filter.order {
            TicketOrder::Newest => ("t.number", "s.rowid DESC"),
            TicketOrder::Oldest => ("t.number", "s.rowid"),
            TicketOrder::Urgent => ("t.created_at", "t.priority, t.created_at"),
            TicketOrder::Due => ("t.awaiting_since", "t.awaiting_since"),
        };
        let conditions = statement.all_of(&self.filter.conditions, "t");
        // Which of them is due first is not known here.
        let limit = if self.filter.order == TicketOrder::Due { u32::MAX } else { self.limit };
        let sql = format!(
            "SELECT t.number, t.priority, {at} AS at FROM ticket_search s CROSS JOIN tickets t ON t.number = s.rowid
            WHERE ticket_search MATCH {} AND {sieve} AND t.workspace_id = ?1 AND {conditions} ORDER BY {order} LIMIT {}",
            statement.bind(expression.to_owned()),
            statement.bind(limit)
        );
        self.db.all(&sql, params_from_iter(statement.values))
    }
}

/// How many unanswered tickets have waited since `before`, counted up to `most`.
pub(super) fn count_waiting(
    db: &Connection,
    scope: &Scope,
    priority: Priority,
    before: Option<i64>,
    most: i64,
) -> Result<i64> {
    let sql = format!(
        "SELECT count(*) FROM (SELECT 1 FROM tickets t INDEXED BY tickets_awaiting
        WHERE workspace_id = ?1 AND priority = ?2 AND awaiting_since < ?3 AND {UNANSWERED} LIMIT ?4)"
    );
    db.value(&sql, (&scope.workspace_id, priority as u8, before, most))
}
