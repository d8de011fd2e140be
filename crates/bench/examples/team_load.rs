//! A team at a server. Each person acts once a second and asks again after each notice, as the inbox does, while tickets
//! arrive. Reads a `Plan` from stdin, and prints each call's times and how long changes took to reach the others.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use baton_app::runtime::locked;
use futures::StreamExt;
use futures::future::{join_all, try_join_all};
use reqwest_websocket::{Message, Upgrade};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::Notify;
use tokio::time::{interval, sleep};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// As in `ui/src/api/notices.ts`.
const REFETCH_PAUSE: Duration = Duration::from_millis(250);
const SECOND: Duration = Duration::from_secs(1);

#[derive(Deserialize)]
struct Plan {
    address: String,
    tokens: Vec<String>,
    seconds: u64,
    tickets_a_second: u32,
    texts: Vec<String>,
}

#[derive(Default)]
struct Figures {
    call_ms: BTreeMap<String, Vec<f64>>,
    /// When each click on Done was made, in the order in which they were stored.
    done_at: Vec<Instant>,
    /// For each person, when their count of done tickets had grown to each number.
    seen_at: BTreeMap<usize, Vec<Instant>>,
}

struct Person {
    number: usize,
    plan: Arc<Plan>,
    client: reqwest::Client,
    figures: Arc<Mutex<Figures>>,
    open_ticket: Mutex<Value>,
    stale: Mutex<BTreeSet<String>>,
    noticed: Notify,
}

impl Person {
    async fn post(&self, name: &str, route: &str, input: Value) -> Result<Vec<u8>> {
        let started = Instant::now();
        let request =
            self.client.post(format!("{}{route}", self.plan.address)).bearer_auth(&self.plan.tokens[self.number]);
        let answer = request.json(&input).send().await?.error_for_status()?.bytes().await?;
        locked(&self.figures).call_ms.entry(name.into()).or_default().push(started.elapsed().as_secs_f64() * 1000.0);
        Ok(answer.into())
    }

    async fn call(&self, name: &str, input: Value) -> Result<Vec<u8>> {
        self.post(name, &format!("/api/call/{name}"), input).await
    }

    async fn listen(&self) -> Result<()> {
        let request =
            self.client.get(format!("{}/api/socket", self.plan.address)).bearer_auth(&self.plan.tokens[self.number]);
        let mut socket = request.upgrade().send().await?.into_websocket().await?;
        while let Some(message) = socket.next().await {
            let Message::Text(text) = message? else { continue };
            let notice: Value = serde_json::from_str(&text)?;
            let topics = notice["topics"].as_array().into_iter().flatten().filter_map(Value::as_str);
            locked(&self.stale).extend(topics.map(str::to_owned));
            self.noticed.notify_one();
        }
        Err("a socket was closed".into())
    }

    /// The calls that an inbox with an open ticket holds, by topic.
    async fn ask_again(&self, topic: &str) -> Result<()> {
        let ticket = json!({"id": *locked(&self.open_ticket)});
        match topic {
            "tickets" => {
                let list = self.call("tickets.list", json!({"view": {"name": "review"}, "limit": 200}));
                let (_, _, counts) =
                    tokio::try_join!(list, self.call("tickets.get", ticket), self.call("tickets.counts", Value::Null))?;
                let done = serde_json::from_slice::<Value>(&counts)?["done"].as_u64().unwrap_or_default();
                locked(&self.figures).seen_at.entry(self.number).or_default().resize(done as usize, Instant::now());
            }
            "drafts" => drop(self.call("drafts.get", ticket).await?),
            "presence" | "notifications" | "outbox" | "sources" => {
                drop(self.call(&format!("{topic}.list"), Value::Null).await?)
            }
            "runs" => drop(self.call("runs.list", json!({"status": "needs_approval", "limit": 99})).await?),
            _ => {}
        }
        Ok(())
    }

    async fn stay_current(&self) -> Result<()> {
        loop {
            self.noticed.notified().await;
            let topics = std::mem::take(&mut *locked(&self.stale));
            let pause = sleep(REFETCH_PAUSE);
            try_join_all(topics.iter().map(|topic| self.ask_again(topic))).await?;
            pause.await;
        }
    }

    /// Five seconds a ticket: open it, correct or accept it, note, write, finish.
    async fn work(&self, tickets: &[Value]) -> Result<()> {
        sleep(SECOND.mul_f64(self.number as f64 / self.plan.tokens.len() as f64)).await;
        let mut seconds = interval(SECOND);
        for step in self.number % 5.. {
            seconds.tick().await;
            let id = tickets.get(step / 5).ok_or("no ticket is left")?;
            *locked(&self.open_ticket) = id.clone();
            let edit = |change| self.call("tickets.edit", json!({"ids": [id], "change": change}));
            let report =
                |typing| self.call("presence.report", json!({"window": "w", "ticket_id": id, "typing": typing}));
            match step % 5 {
                0 => {
                    let about = ["tickets.get", "drafts.get", "insights.similar"]
                        .map(|name| self.call(name, json!({"id": id})));
                    tokio::try_join!(try_join_all(about), report(false), self.call("insights.surges", Value::Null))?;
                }
                1 if step % 2 == 0 => drop(edit(json!({"type": "accept"})).await?),
                1 => drop(edit(json!({"type": "category", "category": "logistics"})).await?),
                2 => drop(
                    self.call("tickets.note", json!({"id": id, "text": format!("Please look, @person{}", step % 50)}))
                        .await?,
                ),
                3 => drop(tokio::try_join!(
                    self.call("drafts.save", json!({"id": id, "text": "We are on it."})),
                    report(true)
                )?),
                _ => {
                    let clicked_at = Instant::now();
                    edit(json!({"type": "done", "done": true})).await?;
                    locked(&self.figures).done_at.push(clicked_at);
                }
            }
        }
        Ok(())
    }

    /// At a steady pace, however slowly they are answered.
    async fn hand_tickets_in(&self) -> Result<()> {
        let pause = SECOND / self.plan.tickets_a_second;
        let hand_in = async |(number, text): (usize, &String)| {
            sleep(pause * number as u32).await;
            self.post("POST /api/tickets", "/api/tickets", json!({"body": text, "external_id": number.to_string()}))
                .await
        };
        try_join_all(self.plan.texts.iter().enumerate().map(hand_in)).await.map(drop)
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let plan: Arc<Plan> = Arc::new(serde_json::from_reader(std::io::stdin())?);
    let figures = Arc::new(Mutex::new(Figures::default()));
    let client = baton_app::adapters::http::builder(&plan.address.parse()?).build()?;
    let person = |number| {
        let (plan, client, figures) = (plan.clone(), client.clone(), figures.clone());
        Arc::new(Person {
            number,
            plan,
            client,
            figures,
            open_ticket: Mutex::default(),
            stale: Mutex::default(),
            noticed: Notify::new(),
        })
    };
    let shop = person(0);
    let each = plan.seconds as usize / 5 + 3;
    let rows = shop.call("tickets.list", json!({"view": {"name": "all"}, "limit": each * plan.tokens.len()})).await?;
    let ids: Vec<Value> = serde_json::from_slice::<Vec<Value>>(&rows)?.iter().map(|row| row["id"].clone()).collect();
    locked(&figures).call_ms.clear();

    let at_work = |(number, own): (usize, &[Value])| {
        let (person, own) = (person(number), own.to_vec());
        *locked(&person.open_ticket) = own[0].clone();
        tokio::spawn(
            async move { tokio::try_join!(person.listen(), person.stay_current(), person.work(&own)).map(drop) },
        )
    };
    let mut tasks: Vec<_> = ids.chunks(each).enumerate().map(at_work).collect();
    tasks.push(tokio::spawn(async move { shop.hand_tickets_in().await }));
    sleep(Duration::from_secs(plan.seconds)).await;
    let ended_at = Instant::now();
    tasks.iter().for_each(|task| task.abort());
    join_all(tasks).await.into_iter().flatten().collect::<Result<()>>()?;

    let Figures { call_ms, done_at, seen_at } = &*locked(&figures);
    // A change that had not been seen by the end counts with the time that it had waited.
    let waits = |seen: &Vec<Instant>| {
        let wait = |(number, at): (usize, &Instant)| {
            seen.get(number).unwrap_or(&ended_at).duration_since(*at).as_secs_f64() * 1000.0
        };
        done_at.iter().enumerate().map(wait).collect::<Vec<f64>>()
    };
    println!("{}", json!({"call_ms": call_ms, "reach_ms": seen_at.values().flat_map(waits).collect::<Vec<_>>()}));
    Ok(())
}
