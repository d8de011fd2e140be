//! The texts that a team keeps ready to insert into a reply.

use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use super::drafts::{DraftText, TitledText, filled};
use crate::desk::Replacement;
use crate::{Error, Fault, Result, Session};

const KEY: &str = "saved_replies";
const TOPICS: &[&str] = &["drafts"];

#[derive(Deserialize, TS, JsonSchema)]
pub struct SavedReplyChange {
    /// The one that is changed, as it was seen. Absent to add one.
    pub before: Option<TitledText>,
    /// Absent to remove it.
    pub after: Option<TitledText>,
}

fn check<'a>(replies: impl IntoIterator<Item = &'a TitledText>) -> Result<()> {
    match replies.into_iter().any(|reply| reply.title.trim().is_empty() || reply.text.trim().is_empty()) {
        true => Err(Error::bad_input(Fault::SavedReplyIncomplete)),
        false => Ok(()),
    }
}

pub(crate) async fn list(session: &Session, (): ()) -> Result<Vec<TitledText>> {
    Ok(session.store.setting(KEY).await?)
}

/// Leaves all the others as they are by then.
pub(crate) async fn change(session: &Session, SavedReplyChange { before, after }: SavedReplyChange) -> Result<()> {
    check(&after)?;
    let change = move |replies: &mut _| Replacement { before, after }.make_in(replies, "saved reply");
    Ok(session.store.change_setting(TOPICS, KEY, change).await?)
}

/// The text as it is for that ticket's customer.
pub(crate) async fn fill(session: &Session, DraftText { id, text, to, .. }: DraftText) -> Result<String> {
    filled(session, &id, to, &text).await
}

pub(crate) async fn set_all(session: &Session, replies: Vec<TitledText>) -> Result<()> {
    check(&replies)?;
    Ok(session.store.set_setting(TOPICS, KEY, replies).await?)
}
