//! When a reply is due: a time for each priority, counted in business hours.

use baton_engine::team::Priority;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const MINUTE_MS: i64 = 60_000;
/// No reply is due later than this, which also ends the search in a week that is never open.
const MOST_DAYS: i64 = 800;

/// In minutes after midnight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
pub struct OpenHours {
    pub from: u16,
    pub to: u16,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(default)]
pub struct ReplyTargets {
    /// In minutes. A priority without one is never overdue.
    pub high: Option<u32>,
    pub medium: Option<u32>,
    pub low: Option<u32>,
    /// Monday first. Without it the clock always runs.
    pub week: Option<[Option<OpenHours>; 7]>,
    /// Closed days, as `2026-12-25`.
    pub holidays: Vec<String>,
}

impl ReplyTargets {
    pub fn minutes_for(&self, priority: Priority) -> Option<u32> {
        match priority {
            Priority::High => self.high,
            Priority::Medium => self.medium,
            Priority::Low => self.low,
        }
    }

    /// For a customer who has waited since then.
    pub fn due_at(&self, zone: &TimeZone, priority: Priority, since: i64) -> Option<i64> {
        let mut left = i64::from(self.minutes_for(priority)?) * MINUTE_MS;
        if self.week.is_none() && self.holidays.is_empty() {
            return Some(since + left);
        }
        let first_day = zone.to_datetime(Timestamp::from_millisecond(since).ok()?).date();
        for day in first_day.series(jiff::Span::new().days(1)).take(MOST_DAYS as usize) {
            let Some((opens, closes)) = self.open_on(zone, day) else { continue };
            let from = opens.max(since);
            if from + left <= closes {
                return Some(from + left);
            }
            left -= (closes - from).max(0);
        }
        None
    }

    /// Whoever has waited since before this is overdue `now`.
    pub fn late_before(&self, zone: &TimeZone, priority: Priority, now: i64) -> Option<i64> {
        self.minutes_for(priority)?;
        let (mut late, mut in_time) = (now - MOST_DAYS * 24 * 60 * MINUTE_MS, now);
        while in_time - late > 1 {
            let middle = late.midpoint(in_time);
            if self.due_at(zone, priority, middle).is_some_and(|due| due < now) {
                late = middle;
            } else {
                in_time = middle;
            }
        }
        Some(in_time)
    }

    fn open_on(&self, zone: &TimeZone, day: Date) -> Option<(i64, i64)> {
        const ALL_DAY: OpenHours = OpenHours { from: 0, to: 24 * 60 };
        let weekday = day.weekday().to_monday_zero_offset().unsigned_abs();
        let hours = self.week.map_or(Some(ALL_DAY), |week| week[usize::from(weekday)])?;
        if self.holidays.contains(&day.to_string()) {
            return None;
        }
        let at = |minutes: u16| {
            let on_the_clock = day.at(0, 0, 0, 0).checked_add(jiff::Span::new().minutes(minutes)).ok()?;
            Some(zone.to_timestamp(on_the_clock).ok()?.as_millisecond())
        };
        at(hours.from).zip(at(hours.to))
    }
}
