//! From what a person chose for a mail to the mail as it is sent.

use baton_adapters::mail::smtp::Letter;
use baton_store::sources::{MailExtras, OutboxItem};

use super::MailConfig;
use crate::desk::letterheads::{self, Letterhead};
use crate::knowledge::enclosures;
use crate::{Result, Session};

/// With this user's name and signature at that mailbox.
pub(super) async fn extras(
    session: &Session,
    source_id: &str,
    cc: Vec<String>,
    file_ids: Vec<String>,
) -> Result<MailExtras> {
    let Letterhead { from_name, signature } = letterheads::filled_in(session, source_id).await?;
    let (cc, files) = (enclosures::addresses(cc)?, enclosures::files(session, file_ids).await?);
    Ok(MailExtras { cc, files, from_name, signature, ..MailExtras::default() })
}

impl MailConfig {
    /// `None` for what is no mail.
    pub(super) async fn letter(
        &self,
        session: &Session,
        item: &OutboxItem,
        extras: &MailExtras,
    ) -> Result<Option<Letter>> {
        let OutboxItem::Mail { to, subject, text, thread } = item.clone() else { return Ok(None) };
        let mut files = Vec::new();
        for file in &extras.files {
            files.push((file.name.clone(), session.store.attachment_bytes(file.id.clone()).await?));
        }
        let parts = [&text, &extras.signature, &extras.quoted].into_iter().filter(|part| !part.is_empty());
        Ok(Some(Letter {
            from: self.own_address().into(),
            from_name: extras.from_name.clone(),
            to: vec![to],
            // The address of someone who has been forgotten since is masked.
            cc: extras.cc.iter().filter(|address| address.contains('@')).cloned().collect(),
            subject,
            text: Vec::from_iter(parts.map(String::as_str)).join("\n\n"),
            thread,
            files,
            automatic: false,
        }))
    }
}

/// Sends a mail of Baton's own at once, past the outbox.
pub(crate) async fn send_notice(
    session: &Session,
    source_id: &str,
    to: Vec<String>,
    subject: String,
    text: String,
) -> Result<()> {
    let (source, mailbox) = super::sending_mailbox(session, source_id).await?;
    let Some(server) = &mailbox.smtp else { return Ok(()) };
    let sender = mailbox.open_sender(server, &super::Access::saved(session, &source.id, &source.config)).await?;
    let (from, from_name) = (mailbox.own_address().into(), "Baton".into());
    let thread = vec![format!("{}@baton.invalid", baton_store::new_id())];
    let sent =
        sender.post(Letter { from, from_name, to, subject, text, thread, automatic: true, ..Letter::default() }).await;
    sender.close().await;
    sent.map_err(|unsent| super::failed(unsent.cause()))
}
