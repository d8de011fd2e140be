//! The ticket in one row's cells.

use super::ImportedTicket;
use super::comments::{self, Requester};
use super::mapping::Columns;
use crate::markup;
use crate::pattern::Pattern;
use crate::table::Row;
use crate::text::{non_empty, tidy};

/// `a@mail.example`, or `Customer A <a@mail.example>`.
static ADDRESS: Pattern =
    Pattern::new(r#"^(?:"?([^<>]*?)"?\s*<([^<>\s]+@[^<>\s]+)>|([^<>\s@]+@[^<>\s@]+\.[^<>\s@]+))$"#);
/// The UUID of version 7 that Baton gives a ticket.
static BATON_ID: Pattern = Pattern::new(r"^[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}$");

pub(super) fn cell(row: &Row, column: Option<usize>) -> String {
    column.and_then(|column| row.cells.get(column)).map(|cell| tidy(cell)).unwrap_or_default()
}

pub(super) fn ticket_of(row: &Row, columns: &Columns) -> ImportedTicket {
    let mut ticket = letter_for_letter(row, columns);
    let ids = columns.baton_ids.iter().map(|&column| cell(row, Some(column)));
    ticket.exported_as = ids.take_while(|id| BATON_ID.is_match(id)).collect();
    // Baton's export holds text that has been read already, whatever it looks like.
    if !ticket.exported_as.is_empty() {
        return ticket;
    }
    let has_markup = |text: &String| text.contains(['<', '&', '{']);
    let comments = comments::parse(&cell(row, columns.comments));
    let is_body_the_comments = columns.body == columns.comments && comments.is_some();
    let comments = comments.or_else(|| comments::parse(&cell(row, columns.jira_comments)));
    let is_plain = !has_markup(&ticket.subject) && !has_markup(&ticket.body) && comments.is_none();
    if is_plain && row.replaced.is_empty() && columns.formerly_unknown.is_empty() {
        return ticket;
    }
    if is_body_the_comments {
        ticket.body.clear();
    }
    ticket.subject = markup::as_line(ticket.subject);
    // What has no words, such as a lone picture, is better shown as it is than lost.
    let body = markup::to_text(&ticket.body).filter(|text| !text.is_empty() || !ticket.subject.is_empty());
    ticket.body = body.unwrap_or(ticket.body);
    if let Some(comments) = comments {
        comments::add(&mut ticket, &comments, &requester(row, columns));
    }
    let former = former_reading(row, columns);
    let was_left_out = former.subject.is_empty() && former.body.is_empty();
    let former = if was_left_out { ImportedTicket::default() } else { former };
    ticket.former = (former != ticket).then(|| Box::new(former));
    ticket
}

/// As Baton 0.1.0 read the row. Users' databases know their tickets by this, so nothing here may improve.
fn former_reading(row: &Row, columns: &Columns) -> ImportedTicket {
    let mut row = row.as_written();
    columns.formerly_unknown.iter().for_each(|&column| row.cells[column].clear());
    let mut ticket = letter_for_letter(&row, columns);
    if let Some(comments) = comments::parse_as_formerly(&cell(&row, columns.comments)) {
        if columns.body == columns.comments {
            ticket.body.clear();
        }
        comments::add_as_formerly(&mut ticket, &comments, &requester(&row, columns));
    }
    ticket
}

fn letter_for_letter(row: &Row, columns: &Columns) -> ImportedTicket {
    let text = |column: Option<usize>| cell(row, column);
    let (name, address_in_name) = split_sender(text(columns.sender_name));
    let (name_in_address, address) = split_sender(text(columns.sender_address));
    let mut bodies = columns.body.iter().chain(&columns.other_bodies);
    ImportedTicket {
        row: row.number,
        // Rounding gives different tickets the same id.
        external_id: non_empty(text(columns.id.filter(|id| !row.rounded.contains(id)))),
        subject: text(columns.subject),
        body: bodies.find_map(|&column| non_empty(text(Some(column)))).unwrap_or_default(),
        sender_name: name.or(name_in_address),
        sender_address: address.or(address_in_name),
        category: non_empty(text(columns.category)),
        ..ImportedTicket::default()
    }
}

fn requester(row: &Row, columns: &Columns) -> Requester {
    Requester { id: cell(row, columns.requester_id), person: columns.reporter.map(|column| cell(row, column)) }
}

pub fn split_sender(text: String) -> (Option<String>, Option<String>) {
    let Some(parts) = ADDRESS.captures(&text) else { return (non_empty(text), None) };
    let name = parts.get(1).and_then(|name| non_empty(name.as_str().to_owned()));
    (name, parts.get(2).or(parts.get(3)).map(|address| address.as_str().to_lowercase()))
}
