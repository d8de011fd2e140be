//! Background programs that end with the test.

use std::net::{TcpListener, TcpStream};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

/// A program in a process group of its own. Dropping it kills the group.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let program = command.get_program().to_owned();
        let started = command.process_group(0).spawn();
        Self(started.unwrap_or_else(|error| panic!("{program:?} did not start (scripts/test installs it): {error}")))
    }

    /// Sends a signal, such as `TERM` or `KILL`, to the program and all that it started.
    pub fn signal(&self, name: &str) {
        let script = format!("kill -s {name} -- -{}", self.0.id());
        Command::new("sh").args(["-c", &script]).stderr(Stdio::null()).status().unwrap();
    }

    /// Its exit code, or `None` if a signal ended it.
    pub fn wait(&mut self) -> Option<i32> {
        super::wait_for("the process to end", || self.0.try_wait().unwrap()).code()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.signal("KILL");
        self.0.wait().ok();
    }
}

/// Below those that the system and `scripts/postgres` hand out, so that nothing takes it before its server listens.
pub fn free_port() -> u16 {
    static TAKEN: LazyLock<AtomicUsize> = LazyLock::new(|| fastrand::usize(..9_000).into());
    let next = || 11_000 + (TAKEN.fetch_add(1, Ordering::Relaxed) % 9_000) as u16;
    std::iter::repeat_with(next).find(|port| TcpListener::bind(("127.0.0.1", *port)).is_ok()).unwrap()
}

pub fn wait_for_port(port: u16) {
    super::wait_until("a server to listen", || TcpStream::connect(("127.0.0.1", port)).is_ok());
}
