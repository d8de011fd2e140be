//! A measured share.

use baton_learn::stats::wilson;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// A measured share with its 95% interval.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, TS, JsonSchema)]
pub struct Rate {
    pub count: usize,
    pub of: usize,
    pub low: f64,
    pub high: f64,
}

impl Rate {
    pub fn new(count: usize, of: usize) -> Self {
        let (low, high) = wilson(count, of);
        Self { count, of, low, high }
    }

    pub fn share(self) -> f64 {
        self.count as f64 / self.of.max(1) as f64
    }
}
