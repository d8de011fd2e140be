//! Queues that assign their tickets in turn, among those who are present.

use baton_store::audit::Action;
use baton_store::tickets::Rota;
use serde_json::json;

use super::presence;
use crate::{Error, Fault, Result, Session};

const KEY: &str = "rotas";
const MOST_OPEN: u32 = 1_000;

pub(crate) async fn list(session: &Session, (): ()) -> Result<Vec<Rota>> {
    Ok(session.store.setting(KEY).await?)
}

/// A rota of nobody is removed. The other queues' stay as they are by then.
pub(crate) async fn set(session: &Session, mut rota: Rota) -> Result<()> {
    if !(1..=MOST_OPEN).contains(&rota.most_open) {
        return Err(Error::bad_input(Fault::RotaRange { most: MOST_OPEN }));
    }
    let members = session.store.members().await?;
    rota.user_ids.retain(|id| members.iter().any(|member| member.id == *id));
    let details = json!({"name": rota.queue, "count": rota.user_ids.len()});
    let change = move |rotas: &mut Vec<Rota>| {
        rotas.retain(|other| other.queue != rota.queue);
        rotas.extend(Some(rota).filter(|rota| !rota.user_ids.is_empty()));
        Ok(())
    };
    session.store.change_setting(&[KEY], KEY, change).await?;
    session.audit(Action::SettingChanged, "rota", details).await
}

pub(crate) async fn assign(session: &Session) -> Result<()> {
    let present = presence::user_ids(session);
    if present.is_empty() {
        return Ok(());
    }
    for mut rota in list(session, ()).await? {
        rota.user_ids.retain(|id| present.contains(id));
        session.store.assign_in_turn(rota).await?;
    }
    Ok(())
}
