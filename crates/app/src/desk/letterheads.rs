//! The name that a mailbox's mail comes from, and the signature under it.

use std::collections::BTreeMap;

use baton_store::audit::Action;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use crate::placeholders::Placeholders;
use crate::{Result, Session};

const KEY: &str = "letterheads";

/// In both, `{{me}}` is whoever sends.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct Letterhead {
    pub from_name: String,
    pub signature: String,
}

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    by_source: BTreeMap<String, Letterhead>,
    signature_by_user: BTreeMap<String, String>,
}

#[derive(Serialize, TS, JsonSchema)]
pub struct Letterheads {
    /// By the id of each mailbox that has one.
    pub mailboxes: BTreeMap<String, Letterhead>,
    /// It takes the place of a mailbox's, unless it is empty.
    pub own_signature: String,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct LetterheadChange {
    /// The mailbox's.
    pub id: String,
    /// What is absent stays as it is.
    #[ts(optional)]
    pub from_name: Option<String>,
    #[ts(optional)]
    pub signature: Option<String>,
}

#[derive(Deserialize, TS, JsonSchema)]
pub struct Signature {
    pub text: String,
}

pub(crate) async fn get(session: &Session, (): ()) -> Result<Letterheads> {
    let Stored { by_source, mut signature_by_user } = session.store.setting(KEY).await?;
    let own_signature = signature_by_user.remove(&session.scope().user_id).unwrap_or_default();
    Ok(Letterheads { mailboxes: by_source, own_signature })
}

/// As this user's mail from that mailbox has it.
pub(crate) async fn filled_in(session: &Session, source_id: &str) -> Result<Letterhead> {
    let Letterheads { mut mailboxes, own_signature } = get(session, ()).await?;
    let Letterhead { from_name, signature } = mailboxes.remove(source_id).unwrap_or_default();
    let signature = if own_signature.is_empty() { signature } else { own_signature };
    let values = Placeholders::of_sender(session.scope());
    Ok(Letterhead { from_name: values.fill(&from_name), signature: values.fill(&signature) })
}

pub(crate) async fn set(
    session: &Session,
    LetterheadChange { id, from_name, signature }: LetterheadChange,
) -> Result<()> {
    let sources = session.store.sources::<serde_json::Value>().await?;
    let source = sources.into_iter().find(|source| source.id == id).ok_or(baton_store::Error::NotFound("source"))?;
    let values = Placeholders::of_sender(session.scope());
    from_name.iter().chain(&signature).try_for_each(|text| values.check_all_known(text))?;
    let change = move |stored: &mut Stored| {
        let letterhead = stored.by_source.entry(id).or_default();
        for (part, new) in [(&mut letterhead.from_name, from_name), (&mut letterhead.signature, signature)] {
            *part = new.as_ref().unwrap_or(part).trim().to_owned();
        }
        Ok(())
    };
    session.store.change_setting(&["desk", "tickets"], KEY, change).await?;
    session.audit(Action::SettingChanged, "letterhead", json!({"name": source.name})).await
}

pub(crate) async fn set_signature(session: &Session, Signature { text }: Signature) -> Result<()> {
    Placeholders::of_sender(session.scope()).check_all_known(&text)?;
    let user_id = session.scope().user_id.clone();
    let change = move |stored: &mut Stored| {
        stored.signature_by_user.insert(user_id, text.trim().to_owned());
        Ok(())
    };
    Ok(session.store.change_setting(&["desk", "tickets"], KEY, change).await?)
}
