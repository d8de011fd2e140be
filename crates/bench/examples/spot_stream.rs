//! Triages a file's tickets one at a time in a data folder, and answers each spot check with the label given on stdin.
//! Prints what became of each ticket.

use baton_app::imports::{self, ImportRequest, ImportSource};
use baton_app::runtime::{jobs, teams};
use baton_app::store::tickets::TicketStatus;
use baton_app::triage::{Batch, BatchOptions};
use baton_app::{Baton, Config, api, tickets};
use serde_json::json;

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [home, path] = [1, 2].map(|at| std::env::args_os().nth(at).ok_or("give a data folder and a file of tickets"));
    let config = Config { models: Config::from_env().models, ..Config::at(home?.into()) };
    let session = Baton::open(config)?.enter(Default::default()).await?;
    let labels: Vec<String> = serde_json::from_reader(std::io::stdin())?;
    let progress = jobs::track(&session, "triage", Default::default());
    let request = ImportRequest { source: ImportSource::Path { path: path?.into() }, options: Default::default() };
    let numbers = imports::store(&session, request, &progress).await?.numbers;
    let options = BatchOptions { offline: true, ..BatchOptions::default() };
    let batch = Batch::prepare(&session, teams::published(&session).await?, options).await?;
    for (number, label) in numbers.into_iter().zip(labels) {
        batch.run(&[number], &progress).await?;
        let ticket = tickets::numbered(&session, &[number]).await?.remove(0);
        if ticket.spot_check {
            let answer = json!({"ids": [ticket.id], "change": {"type": "category", "category": label}});
            api::dispatch(&session, "tickets.edit", answer).await?;
        }
        let routed = ticket.handling.status == TicketStatus::Routed;
        println!(
            "{}",
            json!({"routed": routed, "checked": ticket.spot_check, "right": ticket.predicted == Some(label)})
        );
    }
    Ok(())
}
