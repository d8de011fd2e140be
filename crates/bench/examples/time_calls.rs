//! Makes the API calls given on stdin as `[[name, input], ...]` in a data folder, and prints each one's milliseconds.
//! With `BATON_DATABASE_URL`, the desk is that database's.

use std::time::Instant;

use baton_app::runtime::config::SharedDatabase;
use baton_app::{Baton, Config, api};
use serde_json::{Value, json};

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let home = std::env::args_os().nth(1).ok_or("give a data folder")?;
    let baton = Baton::open_on(Config::at(home.into()), SharedDatabase::from_env()?)?;
    let session = baton.enter(Default::default()).await?;
    let mut times = Vec::new();
    for (name, input) in serde_json::from_reader::<_, Vec<(String, Value)>>(std::io::stdin())? {
        let started = Instant::now();
        api::dispatch(&session, &name, input).await?;
        times.push(started.elapsed().as_secs_f64() * 1e3);
    }
    println!("{}", json!(times));
    Ok(())
}
