//! Stopping cleanly when the user or the system asks.

use tokio_util::sync::CancellationToken;

/// Cancelled by the first Ctrl+C or SIGTERM. The second ends the process at once.
pub fn stop_token() -> CancellationToken {
    if let Some(of_caller) = crate::terminal::callers_stop() {
        return of_caller;
    }
    let token = CancellationToken::new();
    let stop = token.clone();
    tokio::spawn(async move {
        asked_to_stop().await;
        stop.cancel();
        asked_to_stop().await;
        std::process::exit(130);
    });
    token
}

async fn asked_to_stop() {
    #[cfg(unix)]
    if let Ok(mut terminate) = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate()) {
        tokio::select! {
            Ok(()) = tokio::signal::ctrl_c() => {}
            _ = terminate.recv() => {}
        }
        return;
    }
    if tokio::signal::ctrl_c().await.is_err() {
        std::future::pending().await
    }
}
