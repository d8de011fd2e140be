//! A mailbox as a source: each conversation with one customer is a ticket.

use std::collections::BTreeSet;

use baton_adapters::mail::imap::Folder;
use baton_adapters::mail::smtp::{self, Sender};
use baton_adapters::mail::{Login, LoginError, MailServer, Proof};
use baton_store::sources::Source;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio_util::sync::CancellationToken;
use ts_rs::TS;

use super::access::Access;
use super::{MailOAuth, SourceConfig, failed};
use crate::{Error, Fault, Result, Session};

const AT_A_TIME: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct MailConfig {
    pub imap: MailServer,
    /// Absent if replies are not sent from Baton.
    pub smtp: Option<MailServer>,
    pub login: String,
    /// Replies come from it. The login, when absent.
    pub address: Option<String>,
    pub folder: String,
    /// Absent for a password.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub oauth: Option<MailOAuth>,
}

#[derive(Default, Serialize, Deserialize)]
struct Cursor {
    uid_validity: u32,
    last_uid: u32,
    /// Mails up to `last_uid` that the server has not handed over. They are asked for again at each fetch.
    #[serde(default)]
    owed: BTreeSet<u32>,
}

/// The mails that came of those asked for, and why each of the others did not.
struct Handed {
    mails: Vec<Vec<u8>>,
    withheld: Vec<(u32, Fault)>,
}

/// One mail that the server cannot give must not hold up those beside it.
async fn fetch_batch(folder: &mut Folder, uids: &[u32]) -> Result<Handed> {
    if let Ok(mails) = folder.fetch_mails(uids).await {
        return Ok(Handed { mails, withheld: Vec::new() });
    }
    folder.check_connection().await.map_err(failed)?;
    let mut handed = Handed { mails: Vec::new(), withheld: Vec::new() };
    for &uid in uids {
        match folder.fetch_mails(&[uid]).await {
            Ok(mails) => handed.mails.extend(mails),
            Err(cause) => handed.withheld.push((uid, cause)),
        }
    }
    Ok(handed)
}

impl MailConfig {
    pub(super) fn own_address(&self) -> &str {
        self.address.as_deref().filter(|address| !address.is_empty()).unwrap_or(&self.login)
    }

    pub(super) fn check(&self) -> Result<()> {
        self.imap.validate().map_err(Error::bad_input)?;
        if self.login.is_empty() || self.folder.is_empty() {
            return Err(Error::bad_input(Fault::MailboxIncomplete));
        }
        if let Some(server) = &self.smtp {
            server.validate().map_err(Error::bad_input)?;
            smtp::parse_address(self.own_address()).map_err(Error::bad_input)?;
        }
        Ok(())
    }

    /// Tries once more with a new token if the server turns one down before its time.
    async fn log_in<T, Connecting>(&self, access: &Access, connect: impl Fn(Login) -> Connecting) -> Result<T>
    where
        Connecting: Future<Output = std::result::Result<T, LoginError>>,
    {
        let proof = if self.oauth.is_some() { Proof::Token } else { Proof::Password };
        let login = |secret| Login { name: self.login.clone(), secret, proof };
        let secret = access.secret().await?;
        let refusal = match connect(login(secret.clone())).await {
            Err(error) if error.refused && proof == Proof::Token => error,
            outcome => return outcome.map_err(failed),
        };
        match access.instead_of(&secret).await? {
            Some(renewed) => connect(login(renewed)).await.map_err(failed),
            None => Err(failed(refusal)),
        }
    }

    pub(super) async fn open_folder(&self, access: &Access) -> Result<Folder> {
        self.log_in(access, |login| async move { Folder::open_as(&self.imap, &login, &self.folder).await }).await
    }

    pub(super) async fn open_sender(&self, server: &MailServer, access: &Access) -> Result<Sender> {
        self.log_in(access, |login| async move { Sender::connect_as(server, &login).await }).await
    }

    pub(super) async fn test(&self, access: &Access) -> Result<usize> {
        let folder = self.open_folder(access).await?;
        let mails = folder.mails as usize;
        folder.close().await;
        if let Some(server) = &self.smtp {
            self.open_sender(server, access).await?.close().await;
        }
        Ok(mails)
    }

    /// Adds to `new` each message that was.
    pub(super) async fn fetch(
        &self,
        session: &Session,
        source: &Source<SourceConfig>,
        cancel: &CancellationToken,
        new: &mut usize,
    ) -> Result<()> {
        let mut folder = self.open_folder(&Access::saved(session, &source.id, &source.config)).await?;
        let mut cursor: Cursor = serde_json::from_value(source.cursor.clone()).unwrap_or_default();
        // After a new UIDVALIDITY all is read again, and what has come before is known by its content.
        if cursor.uid_validity != folder.uid_validity {
            cursor = Cursor { uid_validity: folder.uid_validity, ..Cursor::default() };
        }
        let known_to = cursor.owed.first().map_or(cursor.last_uid, |uid| uid.saturating_sub(1));
        let mut wanted = folder.uids_above(known_to).await.map_err(failed)?;
        wanted.retain(|uid| *uid > cursor.last_uid || cursor.owed.contains(uid));
        cursor.owed.retain(|uid| wanted.contains(uid));

        let mut first_cause = None;
        for uids in wanted.chunks(AT_A_TIME) {
            if cancel.is_cancelled() {
                break;
            }
            let Handed { mails, withheld } = fetch_batch(&mut folder, uids).await?;
            cursor.last_uid = uids.iter().copied().fold(cursor.last_uid, u32::max);
            cursor.owed.retain(|uid| !uids.contains(uid));
            for (uid, cause) in withheld {
                cursor.owed.insert(uid);
                first_cause.get_or_insert(cause);
            }
            let config = self.clone();
            let from = source.clone();
            let read = move || mails.into_iter().map(|raw| config.arrival(&from, raw)).collect();
            let arrivals = tokio::task::spawn_blocking(read).await?;
            *new += session.store.receive(source.id.clone(), arrivals, Vec::new(), json!(cursor)).await?;
        }
        folder.close().await;
        let Some(cause) = first_cause else { return Ok(()) };
        Err(failed(Fault::MailsWithheld { mails: cursor.owed.len(), cause: cause.into() }))
    }
}
