//! Finds the first tickets of a filtered view without reading the others. A planner cannot know how many tickets a filter
//! leaves, and the cells do, so the way in is chosen here.

use baton_engine::team::Priority;

use super::clock::Clock;
use super::filter::{CELLS_TICKETS, Condition, Facet, IN_CELL, Statement, TicketFilter, TicketOrder, UNANSWERED};
use super::handling::{PRIORITIES, read_priority};
use super::search::{Search, terms_of};
use crate::query::{Connection, FromRow, Row, params};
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
                    found.extend(self.of_priority(priority, self.last_that_counts(&found))?);
                }
            }
        } else {
            found = self.by_words()?;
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

    /// Once there are enough, no ticket that is sorted after this time can be among the first.
    fn last_that_counts(&self, found: &[Found]) -> Option<i64> {
        let mut times = Vec::from_iter(found.iter().map(|one| one.at));
        times.sort_unstable();
        if self.filter.order == TicketOrder::Newest {
            times.reverse();
        }
        times.get((self.limit as usize).checked_sub(1)?).copied()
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
        self.db.value(&sql, statement.values)
    }

    /// The condition that a row `g` of `ticket_tags` has a wanted tag, and how many tags those are.
    fn wanted_tags(&self, statement: &mut Statement) -> Option<(String, u32)> {
        let facets = &self.asking_for(|facet| matches!(facet, Facet::Tag(_)))?.any_of;
        let names = facets.iter().filter_map(|facet| if let Facet::Tag(tag) = facet { Some(tag) } else { None });
        let names: Vec<String> = names.map(|tag| statement.bind(tag.clone())).collect();
        Some((format!("g.workspace_id = ?1 AND g.tag IN ({})", names.join(", ")), names.len() as u32))
    }

    /// The condition that the ticket of a row `g` has each further tag that is asked for by itself. The index tells
    /// that sooner than the ticket does.
    fn further_tags(&self, statement: &mut Statement) -> String {
        let asked = self.filter.conditions.iter().filter(|one| !one.negated).filter_map(|one| match &one.any_of[..] {
            [Facet::Tag(tag)] => Some(tag.clone()),
            _ => None,
        });
        let also_listed = |tag| {
            format!(
                " AND EXISTS (SELECT 1 FROM ticket_tags o WHERE o.workspace_id = g.workspace_id AND o.tag = {}
                    AND o.priority = g.priority AND o.created_at = g.created_at AND o.number = g.number)",
                statement.bind(tag)
            )
        };
        asked.skip(1).map(also_listed).collect()
    }

    fn of_priority(&self, priority: Priority, last: Option<i64>) -> Result<Vec<Found>> {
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
            let wanted = wanted + &self.further_tags(&mut statement);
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
        if from.is_none() && in_cells > FEW && self.db.is_postgres() && !is_by_due {
            return self.first_of_each_cell(rank, last);
        }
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
        self.db.all(&sql, statement.values)
    }

    /// Otherwise a walk through the cells soon meets enough of them.
    fn are_few_waiting(&self, priority: Priority, overdue: bool) -> Result<bool> {
        let before = if overdue { self.clock.late_before(priority) } else { Some(i64::MAX) };
        Ok(count_waiting(self.db, self.scope, priority, before, FEW * 2)? < FEW * 2)
    }

    /// SQLite leaves a cell by itself once its tickets come too late, and PostgreSQL has to be told to. No ticket after
    /// the first one of the last cell that can count is read.
    fn first_of_each_cell(&self, rank: u8, last: Option<i64>) -> Result<Vec<Found>> {
        let mut statement = self.statement();
        let of_cells = statement.all_of(self.of_cells(), "c");
        let of_tickets = statement.all_of(self.filter.conditions.iter().filter(|one| !one.is_of_cells()), "c");
        let (way, up_to, no_end) = if self.filter.order == TicketOrder::Newest {
            ("DESC", ">=", i64::MIN + 1)
        } else {
            ("ASC", "<=", i64::MAX)
        };
        let order = format!("ORDER BY at {way}, number {way}");
        let last = statement.bind(last.unwrap_or(no_end));
        let tickets = format!(
            "SELECT number, created_at AS at FROM tickets t WHERE {IN_CELL} AND {of_tickets} AND created_at {up_to} {last}"
        );
        let limit = statement.bind(self.limit);
        let sql = format!(
            "WITH firsts AS (SELECT c.*, at FROM ticket_cells c, LATERAL ({tickets} {order} LIMIT 1) first
                 WHERE c.workspace_id = ?1 AND c.priority = {rank} AND c.count > 0 AND {of_cells} {order} LIMIT {limit})
             SELECT number, {rank} AS priority, found.at AS at FROM firsts c, LATERAL ({tickets} AND created_at {up_to}
                 coalesce((SELECT at FROM firsts ORDER BY at {way} OFFSET greatest({limit} - 1, 0)), {no_end})
                 {order} LIMIT {limit}) found {order} LIMIT {limit}"
        );
        self.db.all(&sql, statement.values)
    }

    /// A query for the numbers of the tickets that can meet the conditions, where those can be listed.
    fn sieve(&self, statement: &mut Statement) -> Result<Option<String>> {
        let tagged = |wanted: String| format!("SELECT number FROM ticket_tags g WHERE {wanted}");
        let mut counting = self.statement();
        if let Some((wanted, _)) = self.wanted_tags(&mut counting) {
            let sql = format!("SELECT count(*) FROM ({} LIMIT {LISTABLE}) listed", tagged(wanted));
            if self.db.value::<i64>(&sql, counting.values)? < LISTABLE {
                return Ok(self.wanted_tags(statement).map(|(wanted, _)| tagged(wanted)));
            }
        }
        if let Some(of_sender) = self.asking_for(|facet| matches!(facet, Facet::Sender(_))) {
            return Ok(Some(format!("SELECT number FROM tickets t WHERE {}", statement.all_of([of_sender], "t"))));
        }
        if self.of_cells().next().is_none() || self.in_cells(None)? > LISTABLE {
            return Ok(None);
        }
        let of_cells = statement.all_of(self.of_cells(), "c");
        Ok(Some(format!("SELECT t.number FROM {CELLS_TICKETS} WHERE c.workspace_id = ?1 AND {of_cells}")))
    }

    fn by_words(&self) -> Result<Vec<Found>> {
        let (terms, order) = (terms_of(&self.filter.words), self.filter.order);
        if terms.is_empty() {
            return Ok(Vec::new());
        }
        let at = match order {
            TicketOrder::Newest | TicketOrder::Oldest => "t.number",
            TicketOrder::Urgent => "t.created_at",
            TicketOrder::Due => "t.awaiting_since",
        };
        let mut statement = self.statement();
        let sieve = self.sieve(&mut statement)?;
        let conditions = statement.all_of(&self.filter.conditions, "t");
        let search = Search { terms, columns: format!("t.number, t.priority, {at} AS at"), conditions, sieve, order };
        // Which of them is due first is not known here.
        let limit = if order == TicketOrder::Due { u32::MAX } else { self.limit };
        let sql = format!("{} LIMIT {}", search.select(self.db, &mut statement), statement.bind(limit));
        self.db.all(&sql, statement.values)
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
        WHERE workspace_id = ?1 AND priority = ?2 AND awaiting_since < ?3 AND {UNANSWERED} LIMIT ?4) waiting"
    );
    db.value(&sql, params![scope.workspace_id, priority as u8, before, most])
}
