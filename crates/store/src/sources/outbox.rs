//! Everything that goes out. An entry is marked as sending before it leaves, so one that is found so after a crash may
//! have gone, and a mail is then never sent again without a person.

use baton_engine::fault::Fault;
use baton_engine::now_ms;
use baton_engine::team::Priority;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use super::files::ReplyFile;
use super::messages::{MessageBody, add_message};
use super::own_source;
use super::sent_copies::want_copy;
use super::webhooks::{IS_WEBHOOK, drop_old_deliveries};
use crate::audit::{Action, record};
use crate::column::{Json, Word};
use crate::error::Found;
use crate::query::{Connection, FromRow, Row, named_params, params};
use crate::tickets::{Ticket, index_again, own_ticket, reopen_unanswered, wait_if_answered, wind_clock};
use crate::{Error, Result, Scope, Store, is_default, new_id};

pub(super) const TOPICS: &[&str] = &["outbox", "tickets", "drafts"];
const SELECT: &str = "SELECT o.id, ticket_id, t.number AS ticket_number, o.source_id, rtrim(u.name) AS user_name,
        item, item -> 'extras' AS extras, state, due_at, tries, fault,
        (SELECT c.fault FROM sent_copies c WHERE outbox_id = o.id) AS copy_fault
    FROM outbox o CROSS JOIN tickets t ON t.id = ticket_id JOIN users u ON u.id = user_id WHERE t.workspace_id = ?1";

#[derive(Clone, Debug, Serialize, Deserialize, TS, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum OutboxItem {
    Mail {
        to: String,
        subject: String,
        text: String,
        thread: Vec<String>,
    },
    /// A private note in the helpdesk.
    Note {
        text: String,
    },
    Triage {
        category: String,
        queue: Option<String>,
        priority: Priority,
        note: Option<String>,
    },
    /// Word to a webhook that the ticket was triaged.
    Webhook,
}

impl OutboxItem {
    /// By a person.
    fn is_written(&self) -> bool {
        matches!(self, Self::Mail { .. } | Self::Note { .. })
    }
}

/// What a mail carries beside its text. It is stored inside its item.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct MailExtras {
    #[serde(default, skip_serializing_if = "is_default")]
    pub cc: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub files: Vec<ReplyFile>,
    /// Shown beside the desk's address.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub signature: String,
    /// What is forwarded, which follows the signature.
    #[serde(default, skip_serializing_if = "is_default")]
    pub quoted: String,
    /// It goes to a third party, and is no answer to the customer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub side: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum OutboxState {
    Waiting,
    Sending,
    Sent,
    Failed,
    /// It may or may not have arrived.
    Uncertain,
    Clash,
}

#[derive(Clone, Debug, Serialize, TS, JsonSchema)]
pub struct OutboxEntry {
    pub id: String,
    pub ticket_id: String,
    pub ticket_number: i64,
    pub source_id: String,
    pub user_name: String,
    pub item: OutboxItem,
    pub extras: MailExtras,
    pub state: OutboxState,
    pub due_at: i64,
    pub tries: u32,
    /// `fault` in English.
    pub error: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub fault: Option<Fault>,
    /// `copy_fault` in English.
    pub copy_error: Option<String>,
    /// Why a reply that was sent has no copy in the sent folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub copy_fault: Option<Fault>,
}

impl FromRow for OutboxEntry {
    fn from_row(row: &Row) -> Result<Self> {
        let fault: Option<Fault> = row.optional_json("fault")?;
        let copy_fault: Option<Fault> = row.optional_json("copy_fault")?;
        Ok(Self {
            id: row.get("id")?,
            ticket_id: row.get("ticket_id")?,
            ticket_number: row.get("ticket_number")?,
            source_id: row.get("source_id")?,
            user_name: row.get("user_name")?,
            item: row.json("item")?,
            extras: row.optional_json("extras")?.unwrap_or_default(),
            state: row.word("state")?,
            due_at: row.get("due_at")?,
            tries: row.get("tries")?,
            error: fault.as_ref().map(Fault::to_string),
            fault,
            copy_error: copy_fault.as_ref().map(Fault::to_string),
            copy_fault,
        })
    }
}

impl Store {
    /// Returns its id. A person's reply goes by [`Store::enqueue_reply`].
    pub async fn enqueue_outgoing(&self, ticket_id: String, item: OutboxItem, due_at: i64) -> Result<String> {
        self.write(TOPICS, move |tx, scope| {
            let ticket = own_ticket(tx, scope, &ticket_id)?;
            if let OutboxItem::Triage { .. } = item {
                tx.run("UPDATE remote_tickets SET unwritten = FALSE WHERE ticket_id = ?1", [&ticket_id])?;
            }
            insert_entry(tx, scope, &ticket, &item, &MailExtras::default(), due_at)
        })
        .await
    }

    /// All that is not sent, and then the newest that is. What a person wrote comes before any webhook's.
    pub async fn outbox(&self, ticket_id: Option<String>) -> Result<Vec<OutboxEntry>> {
        let which =
            if ticket_id.is_some() { format!("ticket_id = ?2 AND NOT {IS_WEBHOOK}") } else { "?2 IS NULL".into() };
        let sql = format!("{SELECT} AND {which} ORDER BY state = 'sent', {IS_WEBHOOK}, o.id DESC LIMIT 300");
        self.read(move |db, scope| db.all(&sql, params![scope.workspace_id, ticket_id])).await
    }

    /// The oldest thousand of what is due or was cut off.
    pub async fn outbox_due(&self, source_id: String) -> Result<Vec<OutboxEntry>> {
        let sql = format!(
            "{SELECT} AND o.source_id = ?2 AND state != 'sent'
                AND (state = 'sending' OR state = 'waiting' AND due_at <= ?3) ORDER BY o.id LIMIT 1000"
        );
        self.read(move |db, scope| db.all(&sql, params![scope.workspace_id, source_id, now_ms()])).await
    }

    /// Whether it was still there to send.
    pub async fn begin_sending(&self, id: String) -> Result<bool> {
        let sql = "UPDATE outbox SET state = 'sending' WHERE id = ?1 AND state IN ('waiting', 'sending')";
        self.write(&["outbox"], move |tx, _| Ok(tx.run_counted(sql, [id])? > 0)).await
    }

    /// `Waiting` tries again at `due_at`.
    pub async fn settle_delivery(
        &self,
        id: String,
        state: OutboxState,
        fault: Option<Fault>,
        due_at: i64,
    ) -> Result<()> {
        self.write(TOPICS, move |tx, scope| {
            let sql = "UPDATE outbox SET state = ?2, fault = ?3, due_at = ?4, tries = tries + 1
                WHERE id = ?1 AND state IN ('waiting', 'sending')";
            let settled = tx.run_counted(sql, params![id, Word(state), fault.map(Json), due_at])? > 0;
            if !settled {
                return Ok(());
            }
            follow_outcome(tx, scope, &id, state)
        })
        .await
    }

    /// A person's word on an entry that failed or is uncertain: send it again, or it did arrive.
    pub async fn decide_outgoing(&self, id: String, again: bool) -> Result<()> {
        self.write(TOPICS, move |tx, scope| {
            let entry = own_entry(tx, scope, &id)?;
            let sql = "UPDATE outbox SET state = iif(?2, 'waiting', 'sent'), due_at = ?3, fault = NULL
                WHERE id = ?1 AND (state IN ('failed', 'uncertain') OR state = 'waiting' AND ?2)";
            if tx.run_counted(sql, params![id, again, now_ms()])? == 0 {
                return Err(Error::Stale("message"));
            }
            if entry.state != OutboxState::Waiting
                && matches!(entry.item, OutboxItem::Mail { .. })
                && !entry.extras.side
            {
                wait_if_answered(tx, scope, &entry.ticket_id)?;
            }
            if again { Ok(()) } else { note_sent(tx, scope, entry) }
        })
        .await
    }
}

/// For an entry that has just come into this state.
pub(super) fn follow_outcome(tx: &Connection, scope: &Scope, id: &str, state: OutboxState) -> Result<()> {
    let entry = own_entry(tx, scope, id)?;
    match state {
        OutboxState::Sent => note_sent(tx, scope, entry),
        OutboxState::Failed | OutboxState::Uncertain if entry.item.is_written() => {
            reopen_unanswered(tx, scope, &entry.ticket_id)
        }
        _ => Ok(()),
    }
}

/// A Message-ID for a mail of the team's.
pub(super) fn own_mail_id() -> String {
    format!("{}@baton.invalid", new_id())
}

pub(super) fn insert_entry(
    tx: &Connection,
    scope: &Scope,
    ticket: &Ticket,
    item: &OutboxItem,
    extras: &MailExtras,
    due_at: i64,
) -> Result<String> {
    let source = own_source(tx, scope, ticket.source_id.as_deref().unwrap_or_default())?;
    let sql = "INSERT INTO outbox (id, ticket_id, source_id, user_id, item, state, due_at)
        VALUES (:id, :ticket, :source, :user, :item, 'waiting', :due_at)";
    let id = new_id();
    let mut item = json!(item);
    if !is_default(extras) {
        item["extras"] = json!(extras);
    }
    let values = named_params! {
        ":id": id,
        ":ticket": ticket.id,
        ":source": source.id,
        ":user": scope.user_id,
        ":item": Json(item),
        ":due_at": due_at,
    };
    tx.run(sql, values)?;
    Ok(id)
}

fn note_sent(tx: &Connection, scope: &Scope, entry: OutboxEntry) -> Result<()> {
    if let OutboxItem::Webhook = entry.item {
        return drop_old_deliveries(tx, &entry.source_id);
    }
    let details = json!({
        "number": format!("#{}", entry.ticket_number),
        "kind": json!(entry.item)["type"],
        "by": entry.user_name,
        "outbox": entry.id,
        "ticket": entry.ticket_id,
    });
    // The sender is whoever pressed Send, and not whoever delivered it.
    let user_id = tx.value("SELECT user_id FROM outbox WHERE id = ?1", [&entry.id])?;
    let sender = Scope { user_id, user_name: entry.user_name.clone(), ..scope.clone() };
    if let OutboxItem::Mail { to, subject, text, thread } = entry.item {
        let body = MessageBody {
            outgoing: true,
            name: Some(entry.user_name),
            subject,
            text,
            thread,
            // A forward's recipient is not the customer, whom the ticket names.
            copied: entry.extras.side.then(|| to.clone()).into_iter().chain(entry.extras.cc).collect(),
            files: entry.extras.files,
            side: entry.extras.side,
            ..MessageBody::default()
        };
        add_message(tx, &entry.source_id, &entry.ticket_id, now_ms(), &body, &to)?;
        want_copy(tx, &entry.id)?;
        wind_clock(tx, scope, &entry.ticket_id)?;
        index_again(tx, &entry.ticket_id)?;
    }
    record(tx, &sender, Action::Sent, "ticket", details)
}

pub(super) fn own_entry(db: &Connection, scope: &Scope, id: &str) -> Result<OutboxEntry> {
    db.find(&format!("{SELECT} AND o.id = ?2"), [&scope.workspace_id, id]).found("message")
}
