//! What goes with a mail beside its text: copies and files.

use std::path::PathBuf;

use baton_adapters::mail::smtp::parse_address;
use baton_store::knowledge::ReplyDraft;
use baton_store::sources::ReplyFile;
use baton_store::tickets::NewAttachment;
use indexmap::IndexSet;
use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use crate::{Error, ErrorKind, Fault, Result, Session};

/// Encoding adds a third, and the large providers take 25 MB.
const MOST_BYTES: u64 = 18_000_000;
const MOST_COPIES: usize = 50;

#[derive(Deserialize, TS, JsonSchema)]
pub struct FilesToAttach {
    pub paths: Vec<PathBuf>,
}

/// What is absent stays as it is.
#[derive(Deserialize, TS, JsonSchema)]
#[ts(optional_fields)]
pub struct EnclosureChange {
    /// The ticket's.
    pub id: String,
    /// The customer whom the draft is for. Choosing another removes its copies.
    pub to: Option<String>,
    pub cc: Option<Vec<String>>,
    /// The ids of files.
    pub attach: Option<Vec<String>>,
    pub detach: Option<Vec<String>>,
}

/// Each once and in lower case. `Name <address>` is its address.
pub(crate) fn addresses(typed: impl IntoIterator<Item = String>) -> Result<Vec<String>> {
    let mut found = IndexSet::new();
    for one in typed.into_iter().map(|one| one.trim().to_owned()).filter(|one| !one.is_empty()) {
        let address = baton_formats::split_sender(one.clone()).1.unwrap_or(one).to_lowercase();
        // A server would take `boss@shop`, and bounce it later.
        if !parse_address(&address).map_err(Error::bad_input)?.domain().contains('.') {
            return Err(Error::bad_input(Fault::NotAMailAddress { address }));
        }
        found.insert(address);
    }
    if found.len() > MOST_COPIES {
        return Err(Error::bad_input(Fault::TooManyCopies { most: MOST_COPIES }));
    }
    Ok(found.into_iter().collect())
}

fn check_size(sizes: impl Iterator<Item = u64>) -> Result<()> {
    let too_large = || Error::new(ErrorKind::TooLarge, Fault::FilesTooLarge { megabytes: MOST_BYTES / 1_000_000 });
    if sizes.sum::<u64>() > MOST_BYTES { Err(too_large()) } else { Ok(()) }
}

/// The files of these ids, if one mail can carry them.
pub(crate) async fn files(session: &Session, ids: impl IntoIterator<Item = String>) -> Result<Vec<ReplyFile>> {
    let files = session.store.reply_files(IndexSet::<String>::from_iter(ids).into_iter().collect()).await?;
    check_size(files.iter().map(|file| file.size.unsigned_abs()))?;
    Ok(files)
}

/// Takes the files in, so that a mail can name them.
pub(crate) async fn upload(session: &Session, FilesToAttach { paths }: FilesToAttach) -> Result<Vec<ReplyFile>> {
    let mut files: Vec<NewAttachment> = Vec::new();
    for path in paths {
        let unreadable = |error| Error::io(&path, &error);
        let about = tokio::fs::metadata(&path).await.map_err(unreadable)?;
        if !about.is_file() {
            return Err(Error::in_file(&path, Fault::NotAFileToAttach));
        }
        check_size(files.iter().map(|file| file.bytes.len() as u64).chain([about.len()]))?;
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        files.push(NewAttachment { name, bytes: tokio::fs::read(&path).await.map_err(unreadable)? });
    }
    Ok(session.store.add_reply_files(files).await?)
}

pub(crate) async fn change(session: &Session, change: EnclosureChange) -> Result<ReplyDraft> {
    let EnclosureChange { id, to, cc, attach, detach } = change;
    let to = session.store.recipients(id.clone()).await?.choose(to)?;
    let cc = cc.map(addresses).transpose()?;
    let present = session.store.reply_draft(id.clone()).await?.files;
    let (attach, detach) = (attach.unwrap_or_default(), detach.unwrap_or_default());
    let staying = present.into_iter().map(|file| file.id).filter(|id| !detach.contains(id));
    let mut added = files(session, staying.chain(attach.clone())).await?;
    let change = move |draft: &mut ReplyDraft| {
        draft.address_to(to);
        draft.files.retain(|file| !detach.contains(&file.id));
        added.retain(|file| attach.contains(&file.id) && !draft.files.contains(file));
        draft.files.extend(added);
        draft.cc = cc.unwrap_or(std::mem::take(&mut draft.cc));
    };
    Ok(session.store.change_reply_draft(id, change).await?)
}
