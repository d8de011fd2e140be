//! From files or pasted text to stored tickets that wait for triage.

mod identity;

use std::ops::ControlFlow;
use std::path::PathBuf;

use baton_formats::{ImportedTicket, ReadOptions, ReadReport, SourcePreview, TicketSource, read_tickets};
use baton_runtime::jobs::{self, Progress};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc;
use ts_rs::TS;

use self::identity::Identity;
use crate::{Result, Session, triage};

const CHUNK: usize = 500;
/// Model-written and model-labelled.
const SAMPLES: &str = include_str!("../../assets/samples.csv");

#[derive(Clone, Deserialize, TS, JsonSchema)]
#[serde(tag = "from", rename_all = "snake_case")]
pub enum ImportSource {
    Path { path: PathBuf },
    Text { text: String },
    Samples,
}

#[derive(Clone, Deserialize, TS, JsonSchema)]
pub struct ImportRequest {
    pub source: ImportSource,
    pub options: ReadOptions,
}

#[derive(Default, Serialize, TS, JsonSchema)]
pub struct Imported {
    pub report: ReadReport,
    pub added: usize,
    /// The rows that were left out because their customer has been forgotten.
    pub forgotten: usize,
    /// One for each row, in the order of the source.
    #[serde(skip)]
    pub numbers: Vec<i64>,
    /// Those of them that were there before.
    #[serde(skip)]
    pub known: Vec<i64>,
}

impl ImportRequest {
    fn source(&self) -> TicketSource {
        match &self.source {
            ImportSource::Path { path } => TicketSource::Path(path.clone()),
            ImportSource::Text { text } => TicketSource::Pasted(text.clone()),
            ImportSource::Samples => TicketSource::Pasted(SAMPLES.into()),
        }
    }

    /// Times that name no zone are the workspace's, unless the options say otherwise.
    fn in_zone_of(mut self, session: &Session) -> Self {
        self.options.time_zone = self.options.time_zone.or_else(|| session.scope().time_zone.clone());
        self
    }

    /// Refuses a source that holds no ticket, without storing anything.
    pub async fn check(self) -> Result<()> {
        tokio::task::spawn_blocking(move || read_tickets(&self.source(), &self.options, |_| ControlFlow::Break(())))
            .await??;
        Ok(())
    }

    /// Reads on a thread of its own, a little ahead of whoever takes the chunks.
    pub(crate) fn read(self) -> (mpsc::Receiver<Vec<ImportedTicket>>, tokio::task::JoinHandle<Result<ReadReport>>) {
        let (sender, chunks) = mpsc::channel(2);
        let reading = tokio::task::spawn_blocking(move || {
            let mut chunk = Vec::new();
            let report = read_tickets(&self.source(), &self.options, |ticket| {
                chunk.push(ticket);
                let abandoned = chunk.len() == CHUNK && sender.blocking_send(std::mem::take(&mut chunk)).is_err();
                if abandoned { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
            sender.blocking_send(chunk).ok();
            Ok(report)
        });
        (chunks, reading)
    }
}

pub(crate) async fn preview(session: &Session, request: ImportRequest) -> Result<SourcePreview> {
    let request = request.in_zone_of(session);
    Ok(tokio::task::spawn_blocking(move || baton_formats::preview(&request.source(), &request.options)).await??)
}

/// Returns when the tickets are stored. Their triage goes on in the background.
pub(crate) async fn import(session: &Session, request: ImportRequest) -> Result<Imported> {
    request.clone().check().await?;
    let imported =
        jobs::run(session, "import", async move |session, progress| store(&session, request, &progress).await).await?;
    triage::start_waiting(session).await?;
    Ok(imported)
}

pub async fn store(session: &Session, request: ImportRequest, progress: &Progress) -> Result<Imported> {
    let (mut chunks, reading) = request.in_zone_of(session).read();
    let mut imported = Imported::default();
    let mut identity = Identity::default();
    while let Some(chunk) = chunks.recv().await.filter(|_| !progress.cancel.is_cancelled()) {
        let tickets: Vec<_> = chunk.into_iter().map(|ticket| identity.of(ticket)).collect();
        progress.advance(tickets.len() as u64);
        let offered = tickets.len();
        let taken = session.store.add_candidates(tickets).await?;
        imported.forgotten += offered - taken.len();
        for (number, added) in taken {
            imported.numbers.push(number);
            imported.added += usize::from(added);
            imported.known.extend((!added).then_some(number));
        }
    }
    drop(chunks);
    imported.report = reading.await??;
    tracing::info!(added = imported.added, skipped = imported.report.skipped, "imported tickets");
    Ok(imported)
}
