//! Which of a ticket's files a model is shown.

use baton_engine::model::Photo;
use baton_runtime::runs::Runner;

use crate::{Result, Session};

pub(crate) const MOST_PHOTOS: usize = 4;
/// A smaller picture is a signature's logo or a tracking pixel, if there is a larger one.
const LEAST_BYTES: i64 = 10_000;

/// The newest photos of a ticket, or of one of its messages.
pub(crate) async fn of_ticket(session: &Session, ticket_id: &str, message_id: Option<&str>) -> Result<Vec<Photo>> {
    let mut files = session.store.attachments(ticket_id.to_owned()).await?;
    files.retain(|file| baton_formats::is_photo_name(&file.name));
    files.retain(|file| message_id.is_none_or(|id| file.message_id.as_deref() == Some(id)));
    if files.iter().any(|file| file.size >= LEAST_BYTES) {
        files.retain(|file| file.size >= LEAST_BYTES);
    }
    let newest = files.drain(files.len().saturating_sub(MOST_PHOTOS)..);
    Ok(newest.map(|file| Photo { id: file.id, name: file.name, url: None }).collect())
}

/// None without a runner, or where the workspace sends none.
pub(crate) async fn allowed(runner: Option<&Runner>, ticket_id: &str, message_id: Option<&str>) -> Result<Vec<Photo>> {
    match runner.filter(|runner| runner.models.policy().photos) {
        Some(runner) => of_ticket(&runner.session, ticket_id, message_id).await,
        None => Ok(Vec::new()),
    }
}
