//! Long work with progress and Cancel: a batch, a download, an eval.

mod elsewhere;

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use baton_engine::now_ms;
use baton_store::new_id;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use crate::input::ById;
use crate::notices::Notice;
use crate::{Error, Result, Runtime, Session, locked};

pub use crate::notices::{Job, JobState};

const NOTICE_GAP: Duration = Duration::from_millis(100);

#[derive(Default)]
struct Running(Mutex<Vec<Progress>>);

/// What the work reports to, and learns from that it is cancelled.
#[derive(Clone)]
pub struct Progress {
    session: Session,
    /// With when the window was last told of it.
    job: Arc<Mutex<(Job, Instant)>>,
    pub cancel: CancellationToken,
    reports: bool,
    /// Only then do other processes hear of it.
    is_listed: bool,
}

impl Progress {
    pub fn job(&self) -> Job {
        locked(&self.job).0.clone()
    }

    /// For a part of some work that counts its progress in another way.
    pub fn silent(self) -> Self {
        Self { reports: false, ..self }
    }

    pub fn set_total(&self, total: u64) {
        self.change(true, |job| job.total = total);
    }

    pub fn advance(&self, by: u64) {
        self.change(false, |job| job.done += by);
    }

    /// For work that finds more to do as it goes.
    pub fn expect_more(&self, count: usize) {
        self.change(true, |job| job.total = job.done + count as u64);
    }

    fn end(&self, error: Option<&Error>) {
        locked(&self.session.shared::<Running>().0).retain(|other| !Arc::ptr_eq(&other.job, &self.job));
        self.change(true, |job| match error {
            _ if self.cancel.is_cancelled() => job.state = JobState::Cancelled,
            None => job.state = JobState::Done,
            Some(error) => {
                tracing::warn!(kind = job.kind, %error, "job failed");
                job.state = JobState::Failed;
                job.error = Some(error.clone());
            }
        });
    }

    fn change(&self, urgent: bool, change: impl FnOnce(&mut Job)) {
        let (job, told) = &mut *locked(&self.job);
        change(job);
        if self.reports && (urgent || told.elapsed() >= NOTICE_GAP) {
            *told = Instant::now();
            self.session.notify(Notice::Job { job: job.clone() });
            if self.is_listed {
                elsewhere::announce(&self.session, job);
            }
        }
    }
}

/// For work that its caller awaits itself.
pub fn track(session: &Session, kind: &'static str, cancel: CancellationToken) -> Progress {
    let job =
        Job { id: new_id(), kind, done: 0, total: 0, started_at: now_ms(), state: JobState::Running, error: None };
    let job = Arc::new(Mutex::new((job, Instant::now())));
    Progress { session: session.clone(), job, cancel, reports: true, is_listed: false }
}

/// Starts work in the background. The window lists the job and follows its notices.
pub fn start<T, Work>(session: &Session, kind: &'static str, work: impl FnOnce(Session, Progress) -> Work) -> Job
where
    T: Send + 'static,
    Work: Future<Output = Result<T>> + Send + 'static,
{
    let (progress, _) = spawn(session, kind, |progress| work(session.clone(), progress));
    progress.job()
}

/// As [`start`], and waits for the result. The job goes on if its caller gives up.
pub async fn run<T, Work>(
    session: &Session,
    kind: &'static str,
    work: impl FnOnce(Session, Progress) -> Work,
) -> Result<T>
where
    T: Send + 'static,
    Work: Future<Output = Result<T>> + Send + 'static,
{
    let (_, task) = spawn(session, kind, |progress| work(session.clone(), progress));
    task.await?
}

/// As [`start`], for a caller that both follows the job and waits for it.
pub fn spawn<T, Work>(
    session: &Session,
    kind: &'static str,
    work: impl FnOnce(Progress) -> Work,
) -> (Progress, JoinHandle<Result<T>>)
where
    T: Send + 'static,
    Work: Future<Output = Result<T>> + Send + 'static,
{
    let progress = Progress { is_listed: true, ..track(session, kind, CancellationToken::new()) };
    locked(&session.shared::<Running>().0).push(progress.clone());
    progress.set_total(0);
    // A task of its own, so that even a panic ends the job.
    let working = tokio::spawn(work(progress.clone()));
    let reporter = progress.clone();
    let task = tokio::spawn(async move {
        let result = working.await.unwrap_or_else(|panic| Err(panic.into()));
        reporter.end(result.as_ref().err());
        result
    });
    (progress, task)
}

fn own_jobs(session: &Session) -> Vec<Progress> {
    let mut jobs = locked(&session.shared::<Running>().0).clone();
    jobs.retain(|progress| session.follows(progress.session.scope()));
    jobs
}

pub async fn list(session: &Session, (): ()) -> Result<Vec<Job>> {
    let mut jobs: Vec<Job> = own_jobs(session).iter().map(Progress::job).chain(elsewhere::list(session)).collect();
    jobs.sort_by_key(|job| job.started_at);
    Ok(jobs)
}

pub async fn cancel(session: &Session, ById { id }: ById) -> Result<()> {
    match own_jobs(session).into_iter().find(|progress| progress.job().id == id) {
        Some(progress) => progress.cancel.cancel(),
        None => elsewhere::cancel(session, id).then_some(()).ok_or(baton_store::Error::NotFound("job"))?,
    }
    Ok(())
}

pub(crate) fn hear_peers(runtime: &Runtime) {
    elsewhere::hear_peers(runtime);
    let running = runtime.shared::<Running>();
    runtime.database.hear_peers(move |elsewhere::Cancel(id)| {
        locked(&running.0).iter().filter(|progress| progress.job().id == id).for_each(|found| found.cancel.cancel());
    });
    let running = runtime.shared::<Running>();
    runtime.database.on_heartbeat(move || {
        // Under the job's lock, so that this never overtakes later news of it.
        locked(&running.0).iter().for_each(|progress| elsewhere::announce(&progress.session, &locked(&progress.job).0));
    });
}
