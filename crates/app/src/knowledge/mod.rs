//! The knowledge base: adding and editing its articles.

pub(crate) mod drafter;
pub mod drafts;
pub mod enclosures;
pub(crate) mod index;
pub mod saved_replies;
pub mod search;
mod tool;

use std::ops::ControlFlow;
use std::path::PathBuf;

use baton_engine::fault::Lines;
use baton_formats::{Document, ReadReport, passages, read_documents};
use baton_runtime::fault_of_notice;
use baton_runtime::input::{ById, ByIds};
use baton_runtime::jobs::{self, Progress};
use baton_store::knowledge::{Article, Chunked};
use schemars::JsonSchema;
use serde::Deserialize;
use ts_rs::TS;

use crate::{Error, Fault, Result, Session};

pub(crate) use tool::answer_tool;

const PASSAGE_CHARS: usize = 240;
const PASSAGE_OVERLAP: usize = 40;

#[derive(Clone, Deserialize, TS, JsonSchema)]
pub struct KnowledgeFiles {
    pub paths: Vec<PathBuf>,
    pub category: Option<String>,
    /// Absent to keep what a file was before, and to make a new one public. A draft is internal whatever this says.
    pub internal: Option<bool>,
}

fn chunked(article: Article) -> Chunked {
    let passages = passages(&article.text, PASSAGE_CHARS, PASSAGE_OVERLAP);
    let category = article.category.as_deref().map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned);
    (Article { category, ..article }, passages)
}

pub(crate) async fn list(session: &Session, (): ()) -> Result<Vec<Article>> {
    Ok(session.store.articles().await?)
}

pub(crate) async fn get(session: &Session, ById { id }: ById) -> Result<Article> {
    Ok(session.store.article(id).await?)
}

pub(crate) async fn save(session: &Session, article: Article) -> Result<String> {
    if article.title.trim().is_empty() || article.text.trim().is_empty() {
        return Err(Error::bad_input(Fault::ArticleIncomplete));
    }
    Ok(session.store.save_article(chunked(Article { title: article.title.trim().to_owned(), ..article })).await?)
}

pub(crate) async fn delete(session: &Session, ByIds { ids }: ByIds) -> Result<()> {
    Ok(session.store.delete_articles(ids).await?)
}

pub(crate) async fn add(session: &Session, files: KnowledgeFiles) -> Result<ReadReport> {
    jobs::run(session, "knowledge", async move |session, progress| add_files(&session, files, &progress).await).await
}

/// A file that cannot be read is named in the report, and the rest go on. It is refused only if none can.
pub async fn add_files(session: &Session, files: KnowledgeFiles, progress: &Progress) -> Result<ReadReport> {
    let mut all = ReadReport::default();
    for path in &files.paths {
        let report = add_path(session, path.clone(), &files, progress).await?;
        all.read += report.read;
        all.skipped += report.skipped;
        all.problems.extend(report.problems);
        all.warnings.extend(report.warnings);
    }
    if let Some(first) = all.problems.first().filter(|_| all.read == 0) {
        let faults = Lines(all.problems.iter().map(fault_of_notice).collect());
        return Err(Error::from(first.clone()).saying(Fault::Several { faults }));
    }
    index::take_in(session, Some(progress)).await?;
    Ok(all)
}

/// Reads a file or a folder on a thread of its own, and stores each file's articles as they come.
async fn add_path(session: &Session, path: PathBuf, files: &KnowledgeFiles, progress: &Progress) -> Result<ReadReport> {
    let (sender, mut read) = tokio::sync::mpsc::channel::<Vec<Document>>(2);
    let pass_on = move |documents| match sender.blocking_send(documents) {
        Ok(()) => ControlFlow::Continue(()),
        Err(_) => ControlFlow::Break(()),
    };
    let reading = tokio::task::spawn_blocking(move || read_documents(&path, pass_on));
    while let Some(documents) = read.recv().await.filter(|_| !progress.cancel.is_cancelled()) {
        let Some(first) = documents.first() else { continue };
        let file = session.shown_path(&first.path.canonicalize().unwrap_or(first.path.clone()));
        let articles = documents.into_iter().map(|document| article_of(document, files.category.clone())).collect();
        session.store.replace_file(file.display().to_string(), articles, files.internal).await?;
        progress.advance(1);
    }
    drop(read);
    let unreadable = |notice| ReadReport { skipped: 1, problems: vec![notice], ..ReadReport::default() };
    Ok(reading.await?.unwrap_or_else(unreadable))
}

fn article_of(document: Document, category: Option<String>) -> Chunked {
    let Document { title, text, internal, .. } = document;
    chunked(Article { title, text, internal, category: category.or(document.category), ..Article::default() })
}
