//! Searches that the whole team keeps in its sidebar.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Replacement;
use crate::{Error, Fault, Result, Session};

const KEY: &str = "saved_views";

#[derive(Clone, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct SavedView {
    pub name: String,
    /// As it is typed into the search. `me` is whoever looks.
    pub query: String,
}

pub(crate) async fn list(session: &Session, (): ()) -> Result<Vec<SavedView>> {
    Ok(session.store.setting(KEY).await?)
}

pub(crate) async fn change(session: &Session, change: Replacement<SavedView>) -> Result<()> {
    if change.after.as_ref().is_some_and(|view| view.name.trim().is_empty() || view.query.trim().is_empty()) {
        return Err(Error::bad_input(Fault::ViewIncomplete));
    }
    let name = change.after.as_ref().map(|view| view.name.clone());
    let change = move |views: &mut Vec<SavedView>| {
        change.make_in(views, "view")?;
        let namesakes = views.iter().filter(|view| Some(&view.name) == name.as_ref()).count();
        if namesakes > 1 { Err(baton_store::Error::Taken("view")) } else { Ok(()) }
    };
    Ok(session.store.change_setting(&["desk"], KEY, change).await?)
}
