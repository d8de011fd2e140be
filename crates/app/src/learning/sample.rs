//! The tickets in which categories are looked for: the inbox's newest, or a fair draw from a file.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Mutex;

use baton_formats::{ReadOptions, ReadReport};
use baton_learn::{Example, MAX_GROUPED};
use baton_runtime::jobs::Progress;
use baton_runtime::locked;
use baton_runtime::teams::digest;
use baton_store::learning::NewExample;
use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use crate::classifier::unlabelled::{EMBED_CHUNK, as_example, embed_chunk, embed_tickets};
use crate::embeddings::usable_embedder;
use crate::imports::{ImportRequest, ImportSource};
use crate::text::ticket_text;
use crate::{Result, Session};

#[derive(Clone, Deserialize, TS, JsonSchema)]
#[serde(tag = "from", rename_all = "snake_case")]
pub enum TicketSample {
    Inbox,
    /// It is read, not imported.
    Path {
        path: PathBuf,
        options: Box<ReadOptions>,
    },
}

/// By workspace, the embeddings of the last file's rows by their keys, so that another try embeds nothing.
#[derive(Default)]
struct LastFile(Mutex<HashMap<String, HashMap<String, Vec<f32>>>>);

/// By key. The keys are hashes, so the lowest are a fair draw, and the same one each time.
pub(super) async fn rows(path: PathBuf, options: ReadOptions) -> Result<(BTreeMap<String, NewExample>, ReadReport)> {
    let (mut chunks, reading) = ImportRequest { source: ImportSource::Path { path }, options }.read();
    let mut rows = BTreeMap::new();
    while let Some(chunk) = chunks.recv().await {
        for ticket in chunk.into_iter().filter(|ticket| ticket.automatic.is_none()) {
            let id = digest(&format!("{}\n{}", ticket.subject, ticket.body));
            let (sender_address, subject, body) = (ticket.sender_address, ticket.subject, ticket.body);
            rows.insert(id.clone(), NewExample { id, sender_address, subject, body, ..NewExample::default() });
            if rows.len() > MAX_GROUPED {
                rows.pop_last();
            }
        }
    }
    Ok((rows, reading.await??))
}

pub(super) fn take_file_vectors(session: &Session) -> HashMap<String, Vec<f32>> {
    locked(&session.shared::<LastFile>().0).remove(&session.scope().workspace_id).unwrap_or_default()
}

impl TicketSample {
    /// Embedded, if the model is there.
    pub(super) async fn texts(self, session: &Session, progress: &Progress) -> Result<(Vec<Example>, ReadReport)> {
        let Self::Path { path, options } = self else {
            let mut tickets = session.store.ticket_words(i64::MIN..i64::MAX, MAX_GROUPED).await?;
            embed_tickets(session, &mut tickets, Some(progress)).await?;
            return Ok((tickets.iter().map(as_example).collect(), ReadReport::default()));
        };
        let (rows, report) = rows(path, *options).await?;
        let mut known = take_file_vectors(session);
        let text = |(id, row): (String, NewExample)| Example {
            vector: known.remove(&id),
            text: ticket_text(&row.subject, &row.body),
            id,
            ..Example::default()
        };
        let mut texts: Vec<Example> = rows.into_iter().map(text).collect();
        if let Some(embeddings) = usable_embedder(session).await {
            let mut missing: Vec<&mut Example> = texts.iter_mut().filter(|text| text.vector.is_none()).collect();
            progress.expect_more(missing.len());
            for chunk in missing.chunks_mut(EMBED_CHUNK) {
                let words = chunk.iter().map(|example| example.text.clone()).collect();
                let vectors = embed_chunk(&embeddings, words, Some(progress)).await?;
                chunk.iter_mut().zip(vectors).for_each(|(example, vector)| example.vector = Some(vector));
            }
        }
        let vectors = texts.iter().filter_map(|text| Some((text.id.clone(), text.vector.clone()?))).collect();
        locked(&session.shared::<LastFile>().0).insert(session.scope().workspace_id.clone(), vectors);
        Ok((texts, report))
    }
}
