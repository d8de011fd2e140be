//! A history proves a precision on past tickets. Spot checks show whether it holds on those that come now.

use std::collections::{BTreeMap, BTreeSet};

use crate::stats::wilson;

/// Corrections alone are a biased sample, so this share of what is decided alone is always shown to a person.
const LEAST_SHARE: f64 = 0.03;
/// Every ticket is checked until the credit is this high, then half at twice that, and so on.
const FULL_UNTIL: f64 = 20.0;
/// An error takes away this share of the passes that the target allows for one.
const ERROR_WEIGHT: f64 = 0.5;
/// A category's tickets are all checked until this many in a row have passed.
const CLEAN_RUN: usize = 3;
/// A category is judged by its newest checks, so that it can recover.
const JUDGED_BY: usize = 60;
const ERRORS_TO_STOP: usize = 2;

/// How a category's newest spot checks went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    pub checked: usize,
    pub right: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Probation {
    is_over: bool,
    credit: f64,
    with_clean_run: BTreeSet<String>,
    stopped: BTreeMap<String, Record>,
}

impl Probation {
    /// `checks` are the answered ones, oldest first: the category that the classifier was sure of, and whether rightly.
    pub fn of(checks: &[(String, bool)], precision: f64, is_proved_in_inbox: bool) -> Self {
        let mut probation = Self { is_over: is_proved_in_inbox, ..Self::default() };
        let mut newest_first = BTreeMap::<&String, Vec<bool>>::new();
        for (category, right) in checks.iter().rev() {
            newest_first.entry(category).or_default().push(*right);
        }
        for (category, mut answers) in newest_first {
            answers.truncate(JUDGED_BY);
            let (checked, right) = (answers.len(), answers.iter().filter(|&&right| right).count());
            if checked - right >= ERRORS_TO_STOP && wilson(right, checked).1 < precision {
                probation.stopped.insert(category.clone(), Record { checked, right });
            } else if answers.get(..CLEAN_RUN).is_some_and(|run| !run.contains(&false)) {
                probation.with_clean_run.insert(category.clone());
            }
        }
        for (_, right) in checks.iter().filter(|(category, _)| !probation.stopped.contains_key(category)) {
            let change = if *right { 1.0 } else { -ERROR_WEIGHT / (1.0 - precision) };
            probation.credit = (probation.credit + change).max(0.0);
        }
        probation
    }

    /// The categories whose checks disprove the target. They decide nothing alone.
    pub fn stopped(&self) -> &BTreeMap<String, Record> {
        &self.stopped
    }

    /// The share that is checked in a category that has shown no fault.
    pub fn usual_share(&self) -> f64 {
        if self.is_over { LEAST_SHARE } else { (FULL_UNTIL / self.credit).clamp(LEAST_SHARE, 1.0) }
    }

    pub fn is_under_way(&self) -> bool {
        self.usual_share() > LEAST_SHARE
    }

    /// The least sure are checked longest, since strange tickets are mostly among them, and the rest at random.
    ///
    /// `rank` runs from 0 for the least sure to 1, and `draw` is a random number in that range.
    pub fn wants_check(&self, category: &str, is_behind: bool, rank: f64, draw: f64) -> bool {
        let share = self.share(category, is_behind);
        draw < LEAST_SHARE || share > LEAST_SHARE && rank <= share
    }

    /// The share of this category's sure predictions that a person should check. While `is_behind`, it is the least.
    pub fn share(&self, category: &str, is_behind: bool) -> f64 {
        let is_unknown = !self.is_over && !self.with_clean_run.contains(category);
        match is_behind {
            true => LEAST_SHARE,
            false if is_unknown || self.stopped.contains_key(category) => 1.0,
            false => self.usual_share(),
        }
    }
}
