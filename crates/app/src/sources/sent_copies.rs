//! Files each sent reply in the mailbox's sent folder. It is a step of its own, so its failure never touches the reply.

use std::time::{Duration, UNIX_EPOCH};

use baton_adapters::mail::MailServer;
use baton_engine::now_ms;
use baton_runtime::locks;
use baton_store::sources::{SentCopy, Source};
use tokio_util::sync::CancellationToken;

use super::access::Access;
use super::delivery::next_try_at;
use super::{MailConfig, SourceConfig, failed};
use crate::{Result, Session};

/// These file what they send, sometimes late, so that looking for their copy would prove nothing.
const FILING_SERVERS: [&str; 6] = [
    "smtp.gmail.com",
    "smtp.googlemail.com",
    "smtp.office365.com",
    "smtp-mail.outlook.com",
    "smtp.office365.us",
    "smtp.partner.outlook.cn",
];
/// Any other server has this long to file its own copy.
const HEAD_START_MS: i64 = 4_000;

fn files_itself(server: &MailServer) -> bool {
    FILING_SERVERS.iter().any(|host| server.host.eq_ignore_ascii_case(host))
}

pub(crate) async fn file_all(session: &Session, cancel: &CancellationToken) -> Result<()> {
    for source in super::list(session, ()).await? {
        // Cut short, a copy is looked for before it is filed again.
        cancel.run_until_cancelled(file_due(session, &source)).await.transpose()?;
    }
    Ok(())
}

async fn file_due(session: &Session, source: &Source<SourceConfig>) -> Result<()> {
    let store = &session.store;
    let SourceConfig::Imap(mail) = &source.config else { return Ok(()) };
    if store.copies_due(source.id.clone()).await?.is_empty() {
        return Ok(());
    }
    let Some(_turn) = locks::try_turn(session, &source.id, "copies").await? else { return Ok(()) };
    let access = Access::saved(session, &source.id, &source.config);
    for copy in store.copies_due(source.id.clone()).await? {
        match file(session, mail, &access, &copy).await {
            Ok(()) => store.note_copy_filed(copy.outbox_id).await?,
            Err(error) => store.note_copy_fault(copy.outbox_id, error.into(), next_try_at(copy.tries)).await?,
        }
    }
    Ok(())
}

async fn file(session: &Session, mail: &MailConfig, access: &Access, copy: &SentCopy) -> Result<()> {
    let Some(letter) = mail.letter(session, &copy.item, &copy.extras).await? else { return Ok(()) };
    let Some(message_id) = letter.thread.last().cloned() else { return Ok(()) };
    if mail.smtp.as_ref().is_some_and(files_itself) {
        return Ok(());
    }
    let wait_ms = (copy.sent_at + HEAD_START_MS - now_ms()).clamp(0, HEAD_START_MS);
    tokio::time::sleep(Duration::from_millis(wait_ms.unsigned_abs())).await;

    let sent_at = UNIX_EPOCH + Duration::from_millis(copy.sent_at.unsigned_abs());
    let bytes = letter.bytes(sent_at).map_err(failed)?;
    mail.open_folder(access).await?.file_as_sent(&message_id, &bytes).await.map_err(failed)
}
