//! `baton kb`.

use std::io::BufRead;
use std::path::PathBuf;

use baton_app::knowledge::search::{DEFAULT_HITS, KnowledgeQuery};
use baton_app::knowledge::{KnowledgeFiles, add_files};
use baton_app::{Error, Fault, Result, Session, api};
use clap::{Args, Subcommand};
use serde_json::json;

use crate::progress::with_progress;
use crate::{output, terminal};

#[derive(Subcommand)]
pub enum Knowledge {
    /// Add files or folders. A file that was added before is replaced
    Add {
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        #[arg(long, value_name = "NAME")]
        category: Option<String>,
        /// Keep these out of replies to customers
        #[arg(long)]
        internal: bool,
    },
    /// Find the passages that answer a query
    Search(Search),
}

#[derive(Args)]
pub struct Search {
    /// `-` reads one query a line from stdin
    query: String,
    #[arg(long, value_name = "N", default_value_t = DEFAULT_HITS as u16, value_parser = clap::value_parser!(u16).range(1..))]
    top_k: u16,
    #[arg(long, value_name = "NAME")]
    category: Option<String>,
    /// One line of JSON a query
    #[arg(long)]
    json: bool,
}

impl Search {
    pub fn reads_stdin(&self) -> bool {
        self.query == "-"
    }
}

pub async fn knowledge(session: &Session, command: Knowledge) -> Result<()> {
    match command {
        Knowledge::Add { paths, category, internal } => {
            let files = KnowledgeFiles { paths, category, internal: internal.then_some(true) };
            let report =
                with_progress(session, "knowledge", async |progress| add_files(session, files, progress).await).await?;
            output::read_report(&report);
            output::line(format!("{} added or updated", output::counted(report.read, "article")));
        }
        Knowledge::Search(args) if args.reads_stdin() => {
            for line in terminal::stdin().lines() {
                let query =
                    line.map_err(|error| Error::bad_input(Fault::StdinUnreadable { cause: error.to_string() }))?;
                if !query.trim().is_empty() {
                    search(session, &query, &args).await?;
                }
            }
        }
        Knowledge::Search(args) => search(session, &args.query, &args).await?,
    }
    Ok(())
}

async fn search(session: &Session, query: &str, args: &Search) -> Result<()> {
    let asked = KnowledgeQuery {
        query: query.to_owned(),
        top_k: args.top_k.into(),
        category: args.category.clone(),
        internal: true,
    };
    let hits = api::knowledge::search(session, asked).await?;
    if args.json {
        output::line(json!({"query": query, "hits": hits}));
    } else if hits.is_empty() {
        output::note("nothing found");
    } else {
        for hit in hits {
            output::line(format!(
                "{:5.1}  {}\n       {}",
                hit.score,
                output::plain(&hit.title, 100),
                output::plain(&hit.snippet, 300)
            ));
        }
    }
    Ok(())
}
