//! Working beside others: who is where, whose turn it is, and what one is told of.

pub mod presence;
pub(crate) mod rotas;

use baton_runtime::input::ByIds;
use baton_store::tickets::Notification;

use crate::{Result, Session};

pub(crate) async fn notifications(session: &Session, (): ()) -> Result<Vec<Notification>> {
    Ok(session.store.notifications().await?)
}

/// `ids` are tickets'.
pub(crate) async fn mark_read(session: &Session, ByIds { ids }: ByIds) -> Result<()> {
    Ok(session.store.read_notifications(ids).await?)
}
