//! The texts that a team keeps ready to insert into a reply.

use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use super::drafts::TitledText;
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
    let change = move |replies: &mut Vec<TitledText>| {
        let place = match &before {
            Some(seen) => {
                replies.iter().position(|reply| reply == seen).ok_or(baton_store::Error::Stale("saved reply"))?
            }
            None => replies.len(),
        };
        if before.is_some() {
            replies.remove(place);
        }
        if let Some(reply) = after.filter(|reply| !replies.contains(reply)) {
            replies.insert(place, reply);
        }
        Ok(())
    };
    Ok(session.store.change_setting(TOPICS, KEY, change).await?)
}

pub(crate) async fn set_all(session: &Session, replies: Vec<TitledText>) -> Result<()> {
    check(&replies)?;
    Ok(session.store.set_setting(TOPICS, KEY, replies).await?)
}
