//! `baton categories` and `baton topics`.

use std::path::PathBuf;

use baton_app::learning::adoption::{AcceptedCategory, Adoption, adopt_now};
use baton_app::learning::proposals::{CategorySearch, ProposedCategory, TicketSample, find};
use baton_app::runtime::teams;
use baton_app::triage::{Batch, BatchOptions};
use baton_app::{Result, Session, api};
use clap::Args;
use serde_json::json;

use crate::output;
use crate::progress::with_progress;

#[derive(Args)]
pub struct Categories {
    /// An export of tickets, which is read and not imported [default: the inbox]
    file: Option<PathBuf>,
    /// How many to propose [default: more for more tickets]
    #[arg(long, value_name = "N")]
    count: Option<usize>,
    /// Name them by their words, and call no provider
    #[arg(long)]
    offline: bool,
    /// Publish them all, and learn their tickets as first examples
    #[arg(long)]
    accept: bool,
    /// Remove the categories that came with Baton, but for Other
    #[arg(long, requires = "accept")]
    replace_starters: bool,
    /// One line of JSON a category
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct Topics {
    /// One line of JSON a topic
    #[arg(long)]
    json: bool,
}

fn print_examples(examples: &[String]) {
    examples.iter().take(3).for_each(|example| output::line(format!("      {}", output::plain(example, 100))));
}

pub async fn categories(session: &Session, args: Categories) -> Result<()> {
    let in_file = |path| TicketSample::Path { path, options: Default::default() };
    let source = args.file.map_or(TicketSample::Inbox, in_file);
    let search = CategorySearch { source: source.clone(), count: args.count, offline: args.offline };
    let found = with_progress(session, "categories", async |progress| find(session, search, progress).await).await?;
    output::read_report(&found.report);
    if let Some(fault) = &found.naming_fault {
        output::note(format!("warning: some are named by their words, since the model failed: {fault}"));
    }
    if !found.by_meaning {
        output::note("warning: grouped by words alone; `baton model download` lets Baton group by meaning");
    }
    for category in &found.categories {
        if args.json {
            output::line(json!(category));
        } else {
            output::line(format!("{:>5} {}", category.size, output::plain(&category.name, 80)));
            print_examples(&category.examples);
        }
    }
    if !args.accept {
        return Ok(());
    }
    let accepted = |ProposedCategory { name, definition, members, .. }| AcceptedCategory { name, definition, members };
    let categories = found.categories.into_iter().map(accepted).collect();
    let adoption = Adoption { source, categories, replace_starters: args.replace_starters, triage_review: true };
    let adopted =
        with_progress(session, "learn", async |progress| adopt_now(session, adoption, progress).await).await?;
    let options = BatchOptions { offline: args.offline, ..BatchOptions::at_a_time(session, None).await? };
    let batch = Batch::prepare(session, teams::published(session).await?, options).await?;
    session.store.requeue_tickets(adopted.affected.clone(), true).await?;
    with_progress(session, "triage", async |progress| batch.run(&adopted.affected, progress).await).await?;
    output::note(format!(
        "added {}, with {}",
        output::counted(adopted.new_categories.len(), "category"),
        output::counted(adopted.examples, "example")
    ));
    Ok(())
}

pub async fn topics(session: &Session, args: Topics) -> Result<()> {
    let found = api::insights::topics(session, ()).await?;
    for topic in &found.topics {
        if args.json {
            output::line(json!(topic));
        } else {
            let before = topic.before.map(|count| format!(" ({count} before)")).unwrap_or_default();
            output::line(format!("{:>5} {}{before}", topic.ids.len(), output::plain(&topic.name, 80)));
            print_examples(&topic.examples);
        }
    }
    let past = match found.past {
        0 => "the classifier's examples, for want of past tickets".to_owned(),
        past => format!("{past} of the {} days before", found.past_days),
    };
    output::note(format!("Tickets of the last 24 hours: {}, held against {past}", found.today));
    Ok(())
}
