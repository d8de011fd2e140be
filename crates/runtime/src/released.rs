//! What released versions offered in another way. Baton itself uses none of it.

use std::fs::File;

use crate::locks::POLL;
use crate::{Error, Fault, Result, Session};

#[deprecated = "use `try_turn`, which also holds among computers"]
pub fn take_turn(session: &Session, id: &str, job: &str) -> Result<Option<File>> {
    let folder = session.config().home.join("turns");
    std::fs::create_dir_all(&folder).map_err(baton_store::Error::from)?;
    let file = File::create(folder.join(format!("{id}-{job}"))).map_err(baton_store::Error::from)?;
    Ok(file.try_lock().is_ok().then_some(file))
}

#[deprecated = "use `next_turn`, which also holds among computers"]
#[allow(deprecated)]
pub async fn wait_for_turn(session: &Session, id: &str, job: &str) -> Result<File> {
    loop {
        match take_turn(session, id, job)? {
            Some(turn) => return Ok(turn),
            None => tokio::time::sleep(POLL).await,
        }
    }
}

impl Error {
    #[deprecated = "use `new`"]
    pub fn refused(kind: &'static str, message: impl Into<String>) -> Self {
        Self { kind, ..Self::bad_input(Fault::verbatim(message.into())) }
    }

    #[deprecated = "use `new`"]
    pub fn failed(kind: &'static str, message: impl Into<String>) -> Self {
        Self { kind, ..Self::internal(message.into()) }
    }

    #[deprecated = "use `bad_input`"]
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::bad_input(Fault::verbatim(message.into()))
    }
}
