//! Long work with a bar on the terminal, stopped cleanly by a signal.

use baton_app::runtime::jobs::{self, Progress};
use baton_app::runtime::notices::Notice;
use baton_app::{Error, ErrorKind, Fault, Result, Session};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{output, signal, terminal};

pub async fn with_progress<T>(
    session: &Session,
    kind: &'static str,
    work: impl AsyncFnOnce(&Progress) -> Result<T>,
) -> Result<T> {
    let counts = if kind == "download" { "{bytes}/{total_bytes}" } else { "{human_pos}/{human_len}" };
    let style = ProgressStyle::with_template(&format!("{kind} {{wide_bar}} {counts}, {{eta}} left"));
    let bar = if terminal::is_remote() { ProgressBar::hidden() } else { ProgressBar::new(0) };
    let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let show = |notice| match notice {
        Notice::Job { job } => {
            bar.set_length(job.total.max(job.done));
            bar.set_position(job.done);
        }
        Notice::PromptCut { .. } => bar.suspend(|| output::warn_of(&notice)),
        _ => {}
    };
    let progress = jobs::track(session, kind, signal::stop_token());
    let result = session.listening(work(&progress), show).await;
    bar.finish_and_clear();
    if progress.cancel.is_cancelled() {
        return Err(Error::new(ErrorKind::Cancelled, Fault::Stopped));
    }
    result
}
