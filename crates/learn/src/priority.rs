//! In a window or on a server, the long sums give way to those who wait for an answer.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

static GIVES_WAY: AtomicBool = AtomicBool::new(false);

/// For the rest of this process's life. It must come before the first sum.
pub fn give_way() {
    GIVES_WAY.store(true, Ordering::Relaxed);
    rayon::ThreadPoolBuilder::new().start_handler(|_| begin_sums()).build_global().ok();
}

/// For a thread that does nothing else from now on. Only Linux has a priority for each thread.
pub fn begin_sums() {
    if GIVES_WAY.load(Ordering::Relaxed) {
        #[cfg(target_os = "linux")]
        rustix::process::nice(5).ok();
    }
}

/// Does a short sum on threads of its own, so that it never queues behind a long one.
pub fn promptly<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOL: LazyLock<Option<rayon::ThreadPool>> = LazyLock::new(|| rayon::ThreadPoolBuilder::new().build().ok());
    match POOL.as_ref() {
        Some(pool) => pool.install(work),
        None => work(),
    }
}
