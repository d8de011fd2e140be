//! The report of a day or a period. Each figure comes with the search that lists its tickets.

use std::collections::BTreeMap;

use baton_store::SYSTEM_ID;
use baton_store::tickets::{CameIn, Solved};
use jiff::Timestamp;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Error, Fault, Result, Session};

/// Days of the workspace, as `2026-03-01`.
#[derive(Deserialize, TS, JsonSchema)]
#[ts(optional_fields)]
pub struct ReportDays {
    /// Today, when absent.
    pub first: Option<String>,
    pub last: Option<String>,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct Counted {
    pub count: usize,
    /// The search that lists them.
    pub query: String,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct DeskFigures {
    /// The tickets that customers began in the period. The next four are about these.
    pub came_in: Counted,
    pub replied: Counted,
    /// The median, on the clock.
    pub first_reply_ms: Option<i64>,
    pub met: Counted,
    /// With those that are late and still have no reply.
    pub missed: Counted,
    /// The tickets that were marked done in the period and still are, whenever they came.
    pub solved: Counted,
    /// The median, without those that a rule closed.
    pub resolution_ms: Option<i64>,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct DeskReport {
    pub first: String,
    pub last: String,
    pub today: String,
    pub total: DeskFigures,
    /// By user id, which is empty for nobody. What came in counts for its assignee, and the rest for whoever did it.
    pub people: BTreeMap<String, DeskFigures>,
    /// By id, which is empty for none.
    pub categories: BTreeMap<String, DeskFigures>,
    /// From midnight on.
    pub hours: Vec<DeskFigures>,
}

/// The tickets behind one line of the report, and the filters that leave them.
#[derive(Default)]
struct Line<'a> {
    came_in: Vec<&'a CameIn>,
    for_replies: Vec<&'a CameIn>,
    solved: Vec<&'a Solved>,
}

fn median(times: impl Iterator<Item = i64>) -> Option<i64> {
    // A customer's clock may run ahead of the desk's.
    let mut times: Vec<i64> = times.map(|time| time.max(0)).collect();
    times.sort_unstable();
    Some(times.get(times.len() / 2)?.midpoint(times[(times.len() - 1) / 2]))
}

impl Line<'_> {
    /// `filters` are for what came in, for its replies, and for what was solved.
    fn figures(&self, days: &str, filters: [String; 3]) -> DeskFigures {
        let [of_arrivals, of_replies, of_solved] = filters;
        let counted = |count, query: String| Counted { count, query: query.trim().to_owned() };
        let came_in = format!("created:{days} is:incoming -is:spam");
        let of_first_replies = |filter: &str, holds: fn(&CameIn) -> bool| {
            let count = self.for_replies.iter().filter(|ticket| holds(ticket)).count();
            counted(count, format!("{came_in} {filter} {of_replies}"))
        };
        let by_people = self.solved.iter().filter(|ticket| ticket.solver_id != SYSTEM_ID);
        DeskFigures {
            came_in: counted(self.came_in.len(), format!("{came_in} {of_arrivals}")),
            replied: of_first_replies("is:replied", |ticket| ticket.first_reply_at.is_some()),
            first_reply_ms: median(
                self.for_replies.iter().filter_map(|ticket| Some(ticket.first_reply_at? - ticket.at)),
            ),
            met: of_first_replies("target:met", |ticket| ticket.met_target),
            missed: of_first_replies("target:missed", |ticket| ticket.missed_target),
            solved: counted(self.solved.len(), format!("solved:{days} {of_solved}")),
            resolution_ms: median(by_people.map(|ticket| ticket.at - ticket.created_at)),
        }
    }
}

pub(crate) async fn report(session: &Session, ReportDays { first, last }: ReportDays) -> Result<DeskReport> {
    let today = session.scope().now().date();
    let day = |text: Option<String>| match text {
        Some(text) => Date::strptime("%Y-%m-%d", &text).map_err(|_| Error::bad_input(Fault::NotADate { text })),
        None => Ok(today),
    };
    let (first, last) = (day(first)?, day(last)?);
    let period = super::query::days(session, first, last).filter(|period| !period.is_empty());
    let period = period.ok_or_else(|| Error::bad_input(Fault::PeriodBackwards))?;
    let (came_in, solved) = session.store.tickets_of_period(period).await?;

    let zone = session.scope().zone();
    let hour_of =
        |at| Timestamp::from_millisecond(at).map_or(0, |at| zone.to_datetime(at).hour().unsigned_abs().into());
    let (mut total, mut hours) = (Line::default(), <[Line; 24]>::default());
    let (mut people, mut categories) = (BTreeMap::<&str, Line>::new(), BTreeMap::<&str, Line>::new());
    for ticket in &came_in {
        for line in [&mut total, &mut hours[hour_of(ticket.at)], categories.entry(&ticket.category).or_default()] {
            line.came_in.push(ticket);
            line.for_replies.push(ticket);
        }
        people.entry(&ticket.assignee_id).or_default().came_in.push(ticket);
        people.entry(&ticket.replier_id).or_default().for_replies.push(ticket);
    }
    for ticket in &solved {
        let of_category = categories.entry(&ticket.category).or_default();
        for line in
            [&mut total, &mut hours[hour_of(ticket.at)], of_category, people.entry(&ticket.solver_id).or_default()]
        {
            line.solved.push(ticket);
        }
    }

    let days = if first == last { first.to_string() } else { format!("{first}..{last}") };
    let members = session.store.members().await?;
    let of_person = |(id, line): (&str, Line)| {
        // A name that would be read as something else is given by its id.
        let is_plain = |name: &&str| !["me", "我", "none", "无"].contains(name) && !name.contains(['"', '“', '”', '@']);
        let name = members.iter().find(|member| member.id == id).map(|member| member.name.as_str()).filter(is_plain);
        let name = quoted(name.unwrap_or(if id == SYSTEM_ID { "Baton" } else { id }));
        (id.to_owned(), line.figures(&days, ["assignee", "replier", "solver"].map(|key| format!("{key}:{name}"))))
    };
    let of_category = |(id, line): (&str, Line)| {
        (id.to_owned(), line.figures(&days, [(); 3].map(|()| format!("category:{}", quoted(id)))))
    };
    let of_hour = |(hour, line): (usize, &Line)| {
        line.figures(&days, ["created_hour", "created_hour", "solved_hour"].map(|key| format!("{key}:{hour}")))
    };
    Ok(DeskReport {
        first: first.to_string(),
        last: last.to_string(),
        today: today.to_string(),
        total: total.figures(&days, Default::default()),
        people: people.into_iter().map(of_person).collect(),
        categories: categories.into_iter().map(of_category).collect(),
        hours: hours.iter().enumerate().map(of_hour).collect(),
    })
}

/// As a filter's value.
fn quoted(value: &str) -> String {
    match value {
        "" => "none".into(),
        _ if value.contains([' ', ',', '，']) => format!("\"{value}\""),
        _ => value.into(),
    }
}
