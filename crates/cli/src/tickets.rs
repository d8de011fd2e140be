//! `baton tickets`, and a ticket's line.

use std::path::PathBuf;

use baton_app::api;
use baton_app::engine::event::output_text;
use baton_app::runtime::input::ByPath;
use baton_app::store::tickets::{Ticket, TicketView};
use baton_app::ticket_line::TicketLine;
use baton_app::tickets::{self, TicketQuery};
use baton_app::{Result, Session};
use clap::Subcommand;
use serde_json::json;

use crate::output;

#[derive(Subcommand)]
pub enum Tickets {
    /// Every ticket, in the order in which they came
    List {
        /// One line of JSON a ticket
        #[arg(long)]
        json: bool,
    },
    /// The tickets that hold every word of the query and meet its filters, such as `is:open priority:high`
    Search {
        #[arg(allow_hyphen_values = true)]
        query: String,
        /// One line of JSON a ticket
        #[arg(long)]
        json: bool,
        #[arg(long, value_name = "N", default_value_t = 100)]
        limit: u32,
    },
    /// Write every ticket to a .csv, .xlsx or .jsonl file
    Export { file: PathBuf },
}

pub async fn tickets(session: &Session, command: Tickets) -> Result<()> {
    match command {
        Tickets::List { json } => {
            let mut last_number = 0;
            loop {
                let page = tickets::after(session, last_number).await?;
                let Some(newest) = page.last() else { break };
                last_number = newest.number;
                page.iter().for_each(|ticket| print_ticket(ticket, json));
            }
        }
        Tickets::Search { query, json, limit } => {
            let rows = api::tickets::list(session, TicketQuery { view: TicketView::Search { query }, limit }).await?;
            let numbers: Vec<i64> = rows.iter().map(|row| row.number).collect();
            tickets::numbered(session, &numbers).await?.iter().for_each(|ticket| print_ticket(ticket, json));
        }
        Tickets::Export { file } => {
            let count = api::tickets::export(session, ByPath { path: file.clone() }).await?;
            output::note(format!("{} written to {}", output::counted(count, "ticket"), file.display()));
        }
    }
    Ok(())
}

pub fn print_ticket(ticket: &Ticket, as_json: bool) {
    let handling = &ticket.handling;
    let line = TicketLine::from(ticket);
    if as_json {
        return output::line(json!(line));
    }
    let status = line.status;
    let category = handling.category.as_deref().unwrap_or("-");
    let priority = output_text(&json!(handling.priority));
    let order = handling.fields.get("order_id").cloned().flatten().unwrap_or_default();
    let gist = output::plain(if ticket.summary.is_empty() { &ticket.body } else { &ticket.summary }, 70);
    output::line(format!(
        "{:>5}  {status:12}  {category:16}  {priority:6}  {:10}  {gist}",
        ticket.number,
        output::plain(&order, 30)
    ));
}
