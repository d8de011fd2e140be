//! Makes the API calls given on stdin as `[[name, input], ...]` in a data folder, and prints each one's milliseconds.
//! With `BATON_DATABASE_URL`, the desk is that database's. A second argument is a long call: after one round, the
//! others are then repeated for as long as it runs, and only those rounds are printed.

use std::time::{Duration, Instant};

use baton_app::runtime::config::SharedDatabase;
use baton_app::{Baton, Config, Session, api};
use serde_json::{Value, json};

type Call = (String, Value);
type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const BETWEEN_ROUNDS: Duration = Duration::from_millis(100);

#[tokio::main]
async fn main() -> Outcome<()> {
    // As the window does.
    baton_learn::priority::give_way();
    let home = std::env::args_os().nth(1).ok_or("give a data folder")?;
    let baton = Baton::open_on(Config::at(home.into()), SharedDatabase::from_env()?)?;
    let session = baton.enter(Default::default()).await?;
    let calls: Vec<Call> = serde_json::from_reader(std::io::stdin())?;
    let mut times = round(&session, &calls).await?;
    if let Some(long) = std::env::args().nth(2) {
        let ((name, input), own): (Call, _) = (serde_json::from_str(&long)?, session.clone());
        let long = tokio::spawn(async move { api::dispatch(&own, &name, input).await });
        times.clear();
        while !long.is_finished() {
            times.extend(round(&session, &calls).await?);
            tokio::time::sleep(BETWEEN_ROUNDS).await;
        }
        long.await??;
    }
    println!("{}", json!(times));
    Ok(())
}

async fn round(session: &Session, calls: &[Call]) -> Outcome<Vec<f64>> {
    let mut times = Vec::new();
    for (name, input) in calls {
        let started = Instant::now();
        api::dispatch(session, name, input.clone()).await?;
        times.push(started.elapsed().as_secs_f64() * 1e3);
    }
    Ok(times)
}
