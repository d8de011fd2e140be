//! The page's two ways to the backend: `call` for the API table, `subscribe` for notices.

use baton_app::Config;
use baton_app::api::JsonText;
use baton_client::{Desk, Refusal};
use serde_json::Value;
use tauri::State;
use tauri::async_runtime::{JoinHandle, Mutex, spawn};
use tauri::ipc::Channel;

pub struct Backend {
    desk: Desk,
    feed: Mutex<Option<JoinHandle<()>>>,
}

impl Backend {
    pub async fn open() -> baton_app::Result<Self> {
        let config = Config::from_env();
        baton_app::logging::start(&config.home);
        Ok(Self { desk: Desk::open(config).await?, feed: Mutex::default() })
    }
}

#[tauri::command]
pub async fn call(backend: State<'_, Backend>, name: String, input: Value) -> Result<JsonText, Refusal> {
    backend.desk.call(&name, input).await
}

/// A reloaded page subscribes again, which ends the feed to the page before it.
#[tauri::command]
pub async fn subscribe(backend: State<'_, Backend>, channel: Channel<Value>) -> Result<(), Refusal> {
    let feed = spawn(backend.desk.watch(move |notice| drop(channel.send(notice))));
    if let Some(earlier) = backend.feed.lock().await.replace(feed) {
        earlier.abort();
    }
    Ok(())
}
