//! Which column of a table holds which part of a ticket.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::comments::PERSON_KEYS;
use crate::FileProblem;
use crate::table::columns::{self, Role};

/// Columns by their names in [`SourcePreview::headers`](crate::SourcePreview). It needs `body` or `subject`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct ColumnMapping {
    pub id: Option<String>,
    pub subject: Option<String>,
    pub body: Option<String>,
    pub sender_name: Option<String>,
    pub sender_address: Option<String>,
    pub created_at: Option<String>,
    pub category: Option<String>,
    /// The table has no header: the row that was taken for one is a ticket too.
    pub header_is_data: bool,
}

impl ColumnMapping {
    pub(super) fn guess(headers: &[String]) -> Self {
        let name = |role: Role| columns::find(headers, role).map(|column| headers[column].clone());
        Self {
            id: name(Role::Id),
            subject: name(Role::Subject),
            body: name(Role::Body),
            sender_name: name(Role::SenderName),
            sender_address: name(Role::SenderAddress),
            created_at: name(Role::CreatedAt),
            category: name(Role::Category),
            header_is_data: false,
        }
    }

    pub(super) fn locate(&self, headers: &[String]) -> Result<Columns, FileProblem> {
        if self.body.is_none() && self.subject.is_none() {
            return Err(FileProblem::NoTextColumn { headers: headers.to_vec() });
        }
        let position = |name: &String| {
            let missing = || FileProblem::MissingColumn { column: name.clone() };
            headers.iter().position(|header| header == name).ok_or_else(missing)
        };
        let locate = |name: &Option<String>| name.as_ref().map(position).transpose();
        Ok(Columns {
            id: locate(&self.id)?,
            subject: locate(&self.subject)?,
            body: locate(&self.body)?,
            other_bodies: Vec::new(),
            sender_name: locate(&self.sender_name)?,
            sender_address: locate(&self.sender_address)?,
            created_at: locate(&self.created_at)?,
            category: locate(&self.category)?,
            status: columns::find(headers, Role::Status),
            comments: columns::find_named(headers, "comments"),
            requester_id: columns::find_named(headers, "requesterid"),
            jira_comments: columns::find_named(headers, "commentcomments"),
            reporter: PERSON_KEYS.map(|key| columns::find_named(headers, &format!("reporter{}", key.to_lowercase()))),
            baton_ids: baton_ids(headers).unwrap_or_default(),
            formerly_unknown: Vec::new(),
            header_is_data: self.header_is_data,
        })
    }
}

/// The columns `id` and `external_id`, if the table is Baton's own export.
fn baton_ids(headers: &[String]) -> Option<Vec<usize>> {
    let position = |name: &str| headers.iter().position(|header| header == name);
    position("decided_by")?;
    Some(vec![position("id")?, position("external_id")?])
}

/// A mapping as positions in one table, with the helpdesk columns that nobody needs to map.
#[derive(Default)]
pub(super) struct Columns {
    pub id: Option<usize>,
    pub subject: Option<usize>,
    pub body: Option<usize>,
    /// Where to look when `body` is empty.
    pub other_bodies: Vec<usize>,
    pub sender_name: Option<usize>,
    pub sender_address: Option<usize>,
    pub created_at: Option<usize>,
    pub category: Option<usize>,
    pub status: Option<usize>,
    pub comments: Option<usize>,
    pub requester_id: Option<usize>,
    pub jira_comments: Option<usize>,
    /// One for each of [`PERSON_KEYS`].
    pub reporter: [Option<usize>; 4],
    pub baton_ids: Vec<usize>,
    /// Those of the columns above that Baton 0.1.0 did not recognise.
    pub formerly_unknown: Vec<usize>,
    pub header_is_data: bool,
}
