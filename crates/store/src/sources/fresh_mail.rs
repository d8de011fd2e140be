//! Mail that answers nothing: a new one to a customer, and a ticket forwarded to someone else.

use super::outbox::{MailExtras, OutboxItem, TOPICS, insert_entry, own_mail_id};
use super::replies::{AfterSending, move_on};
use crate::knowledge::{ReplyDraft, internal_sources};
use crate::query::{Connection, params};
use crate::tickets::{NewTicket, insert_ticket, own_ticket};
use crate::{Error, Result, Scope, Store, hash, id_a_moment_ago, new_id};

pub struct FreshMail {
    pub to: String,
    pub subject: String,
    pub text: String,
    pub extras: MailExtras,
    /// The person knows that it rests on an internal article.
    pub despite_internal: bool,
    pub due_at: i64,
}

/// Where a mail waits.
pub struct Queued {
    pub ticket_id: String,
    pub entry_id: String,
}

impl FreshMail {
    /// The same mail a moment ago was the first click of two.
    fn sent_a_moment_ago(&self, db: &Connection, scope: &Scope) -> Result<Option<Queued>> {
        let sql = "SELECT o.id FROM outbox o CROSS JOIN tickets t ON t.id = ticket_id
            WHERE o.id > ?1 AND user_id = ?2 AND workspace_id = ?3
            AND item ->> 'to' = ?4 AND item ->> 'subject' = ?5 AND item ->> 'text' = ?6";
        let values = params![id_a_moment_ago(), scope.user_id, scope.workspace_id, self.to, self.subject, self.text];
        let Some(entry_id) = db.find_value::<String>(sql, values)? else { return Ok(None) };
        Ok(Some(Queued { ticket_id: db.value("SELECT ticket_id FROM outbox WHERE id = ?1", [&entry_id])?, entry_id }))
    }

    fn enqueue(self, tx: &Connection, scope: &Scope, ticket_id: String) -> Result<Queued> {
        let Self { to, subject, text, extras, despite_internal, due_at } = self;
        let titles = internal_sources(tx, scope, &ReplyDraft::default(), &text)?;
        if !despite_internal && !titles.is_empty() {
            return Err(Error::InternalSource(titles));
        }
        let item = OutboxItem::Mail { to, subject, text, thread: vec![own_mail_id()] };
        let entry_id = insert_entry(tx, scope, &own_ticket(tx, scope, &ticket_id)?, &item, &extras, due_at)?;
        Ok(Queued { ticket_id, entry_id })
    }
}

impl Store {
    /// Makes a ticket that is its writer's and waits for the customer. It is triaged when they answer.
    pub async fn enqueue_new_mail(&self, source_id: String, mail: FreshMail) -> Result<Queued> {
        self.write(TOPICS, move |tx, scope| {
            if let Some(first) = mail.sent_a_moment_ago(tx, scope)? {
                return Ok(first);
            }
            let fingerprint = hash(&[new_id().as_bytes()]);
            let new = NewTicket {
                fingerprint,
                text_key: fingerprint,
                origin: super::own_source(tx, scope, &source_id)?.name,
                source_id: Some(source_id),
                subject: mail.subject.clone(),
                body: mail.text.clone(),
                sender_address: Some(mail.to.clone()),
                ..NewTicket::default()
            };
            let id = insert_ticket(tx, scope, &new)?.id;
            let sql =
                "UPDATE tickets SET status = 'needs_review', outbound = TRUE, awaiting_since = NULL, assignee_id = ?2
                WHERE id = ?1";
            tx.run(sql, [&id, &scope.user_id])?;
            let queued = mail.enqueue(tx, scope, id)?;
            move_on(tx, scope, &queued.ticket_id, &queued.entry_id, AfterSending::Waiting)?;
            Ok(queued)
        })
        .await
    }

    /// It is no answer to the customer, so the ticket stays as it is.
    pub async fn enqueue_forward(&self, ticket_id: String, mut mail: FreshMail) -> Result<Queued> {
        mail.extras.side = true;
        self.write(TOPICS, move |tx, scope| match mail.sent_a_moment_ago(tx, scope)? {
            Some(first) => Ok(first),
            None => mail.enqueue(tx, scope, ticket_id),
        })
        .await
    }
}
