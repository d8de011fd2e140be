//! A command's surroundings: this process's own, or on a server those of the caller that it runs for.

use std::cell::RefCell;
use std::io::{BufRead, Cursor, IsTerminal, Write};

use baton_app::adapters::Secret;
use baton_app::api::remote::CommandOutput;
use baton_server::Invocation;
use tokio_util::sync::CancellationToken;

thread_local! {
    static CALLER: RefCell<Option<Invocation>> = const { RefCell::new(None) };
}

/// Does `work` on this thread with the caller's stdin, output and Ctrl+C.
pub fn lend<T>(invocation: Invocation, work: impl FnOnce() -> T) -> T {
    /// Also after a panic, since the thread serves others afterwards.
    struct Return;
    impl Drop for Return {
        fn drop(&mut self) {
            CALLER.set(None);
        }
    }
    CALLER.set(Some(invocation));
    let _return = Return;
    work()
}

/// What stops a command that runs for a remote caller. `None` for one that runs in its own process.
pub fn callers_stop() -> Option<CancellationToken> {
    CALLER.with_borrow(|caller| caller.as_ref().map(|caller| caller.stop.clone()))
}

pub fn is_remote() -> bool {
    CALLER.with_borrow(Option::is_some)
}

/// A reader that has gone, such as `head`, is no failure, and the work goes on.
pub fn write(output: CommandOutput) {
    CALLER.with_borrow(|caller| match (caller, output) {
        (Some(caller), output) => (caller.say)(output),
        (None, CommandOutput::Stdout(text)) => {
            let mut stdout = std::io::stdout().lock();
            stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).ok();
        }
        (None, CommandOutput::Stderr(text)) => drop(std::io::stderr().write_all(text.as_bytes())),
        (None, _) => {}
    });
}

pub fn stdin() -> Box<dyn BufRead> {
    CALLER.with_borrow_mut(|caller| match caller {
        Some(caller) => Box::new(Cursor::new(std::mem::take(&mut caller.stdin))) as Box<dyn BufRead>,
        None => Box::new(std::io::stdin().lock()),
    })
}

/// Typed unseen at a terminal, or else the first line of stdin.
pub fn read_secret(what: &str) -> Option<Secret> {
    let typed = match !is_remote() && std::io::stdin().is_terminal() {
        true => rpassword::prompt_password(format!("Enter the {what}: ")).ok(),
        false => stdin().lines().next().and_then(Result::ok),
    };
    typed.filter(|typed| !typed.is_empty()).map(Secret::new)
}
