//! How guessing a password is slowed.

use std::collections::HashMap;

use crate::{Error, Result};

const FREE_GUESSES: i64 = 3;
const FIRST_WAIT_S: i64 = 5;
const LONGEST_WAIT_S: i64 = 300;

/// A user's wrong passwords since their last right one.
#[derive(Default)]
pub(crate) struct Guesses {
    pub failed: i64,
    pub next_allowed_at: i64,
}

impl Guesses {
    /// Counts a guess as failed before it is checked, so that guessing side by side is slowed too.
    pub fn with_one_more(&self, now: i64) -> Result<Self> {
        if self.next_allowed_at > now {
            return Err(Error::Wait { seconds: (self.next_allowed_at - now) / 1000 + 1 });
        }
        let failed = self.failed + 1;
        Ok(Self { failed, next_allowed_at: now + wait_s(failed) * 1000 })
    }
}

/// Guesses at names that nobody has. They are slowed alike, or the wait would tell which names there are.
#[derive(Default)]
pub(crate) struct GuessesAtNobody(HashMap<String, Guesses>);

impl GuessesAtNobody {
    pub fn count(&mut self, name: &str, now: i64) -> Result<()> {
        const MOST_NAMES: usize = 10_000;
        if self.0.len() >= MOST_NAMES {
            self.0.clear();
        }
        let guesses = self.0.entry(name.to_ascii_lowercase()).or_default();
        *guesses = guesses.with_one_more(now)?;
        Ok(())
    }
}

fn wait_s(failed: i64) -> i64 {
    if failed < FREE_GUESSES {
        return 0;
    }
    let doublings = (failed - FREE_GUESSES).min(10);
    (FIRST_WAIT_S << doublings).min(LONGEST_WAIT_S)
}
