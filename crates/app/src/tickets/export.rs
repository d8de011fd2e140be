//! Tickets as a table for a spreadsheet or another program.

use std::path::Path;

use baton_engine::event::output_text;
use baton_engine::now_ms;
use baton_engine::team::{Priority, Team};
use baton_formats::{ExportFormat, TableWriter};
use baton_runtime::input::ByPath;
use baton_runtime::teams;
use baton_store::audit::Action;
use baton_store::tickets::Ticket;
use indexmap::IndexSet;
use jiff::Timestamp;
use serde_json::json;

use crate::{Error, Result, Session};

const COLUMNS: [&str; 15] = [
    "id",
    "external_id",
    "created_at",
    "sender_name",
    "sender_address",
    "subject",
    "body",
    "category",
    "queue",
    "priority",
    "summary",
    "status",
    "decided_by",
    "reason",
    "done",
];

/// These follow the fields, whose places a program may rely on.
const LATER_COLUMNS: [&str; 10] = [
    "number",
    "state",
    "assignee",
    "tags",
    "spam",
    "first_reply_at",
    "first_reply_minutes",
    "target_met",
    "solved_at",
    "resolution_minutes",
];

/// A file that appears, whole, on `finish`.
pub struct TicketFile {
    writer: TableWriter,
    fields: IndexSet<String>,
    details: serde_json::Value,
    /// By priority: whoever has waited since before this is overdue.
    late_before: [Option<i64>; 3],
}

impl TicketFile {
    /// It has a column for each field of the team's categories.
    pub fn create(path: &Path, team: &Team) -> Result<Self> {
        let categories = team.triage.iter().flat_map(|triage| triage.categories.values());
        let fields: IndexSet<String> =
            ["order_id".to_owned()].into_iter().chain(categories.flat_map(|c| c.fields.clone())).collect();
        let header =
            |name: &String| if COLUMNS.contains(&name.as_str()) { format!("field_{name}") } else { name.clone() };
        let later =
            LATER_COLUMNS.map(|name| if fields.contains(name) { format!("ticket_{name}") } else { name.into() });
        let headers: Vec<String> =
            COLUMNS.map(str::to_owned).into_iter().chain(fields.iter().map(header)).chain(later).collect();
        Ok(Self {
            writer: TableWriter::create(path, ExportFormat::of(path)?, &headers)?,
            fields,
            late_before: [None; 3],
            details: json!({"path": std::path::absolute(path).map_err(|error| Error::io(path, &error))?}),
        })
    }

    pub fn add(&mut self, ticket: &Ticket) -> Result<()> {
        let mut values = json!(ticket);
        let times = &ticket.times;
        let time =
            |at: Option<i64>| json!(at.and_then(|at| Timestamp::from_millisecond(at).ok()).map(|at| at.to_string()));
        let minutes_to =
            |at: Option<i64>| json!(at.map(|at| ((at - ticket.created_at).max(0) as f64 / 6_000.0).round() / 10.0));
        values["created_at"] = time(Some(ticket.created_at));
        values["tags"] = json!(Vec::from_iter(ticket.handling.tags.clone()).join(", "));
        values["spam"] = json!(ticket.handling.is_spam());
        values["first_reply_at"] = time(times.first_reply_at);
        values["first_reply_minutes"] = minutes_to(times.first_reply_at);
        values["target_met"] = json!(self.met_target(ticket));
        values["solved_at"] = time(times.solved_at);
        values["resolution_minutes"] = minutes_to(times.solved_at);
        let of_fields = self.fields.iter().map(|name| &values["fields"][name]);
        let cells = COLUMNS
            .iter()
            .map(|name| &values[name])
            .chain(of_fields)
            .chain(LATER_COLUMNS.iter().map(|name| &values[name]));
        let cells: Vec<String> =
            cells.map(|value| if value.is_null() { String::new() } else { output_text(value) }).collect();
        Ok(self.writer.write_row(&cells)?)
    }

    /// As the report counts it.
    fn met_target(&self, Ticket { times, handling, .. }: &Ticket) -> Option<bool> {
        if let Some(at) = times.first_reply_at {
            return times.first_due_at.map(|due| at <= due);
        }
        let waited = times.awaiting_since.zip(self.late_before[handling.priority as usize]);
        let is_late = waited.is_some_and(|(since, limit)| since < limit) && !handling.done && !handling.waiting;
        let is_missed = times.first_due_at.is_some() || is_late && !times.outbound;
        (is_missed && handling.aside.is_none()).then_some(false)
    }

    /// How many tickets it holds.
    pub async fn finish(mut self, session: &Session) -> Result<u32> {
        let count = tokio::task::spawn_blocking(move || self.writer.finish()).await??;
        self.details["count"] = count.into();
        session.audit(Action::Exported, "tickets", self.details).await?;
        Ok(count)
    }
}

pub(crate) async fn export(session: &Session, ByPath { path }: ByPath) -> Result<u32> {
    let mut file = TicketFile::create(&path, &teams::published(session).await?.team)?;
    let (targets, zone) = (crate::desk::targets::get(session, ()).await?, session.scope().zone());
    file.late_before = [Priority::High, Priority::Medium, Priority::Low]
        .map(|priority| targets.late_before(&zone, priority, now_ms()));
    let mut last = 0;
    loop {
        let page = super::after(session, last).await?;
        let Some(newest) = page.last() else { break };
        last = newest.number;
        page.iter().try_for_each(|ticket| file.add(ticket))?;
    }
    file.finish(session).await
}
