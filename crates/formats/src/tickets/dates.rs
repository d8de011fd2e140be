//! Dates as people and helpdesks write them, with every reading of one like 01/02/2026.

use jiff::civil::{Date, Time};
use jiff::tz::{Offset, TimeZone};
use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use unicode_normalization::UnicodeNormalization;

use crate::pattern::Pattern;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
    YearFirst,
}

impl DateOrder {
    pub(super) const ALL: [Self; 3] = [Self::DayFirst, Self::MonthFirst, Self::YearFirst];

    fn date(self, [first, second, third]: [&str; 3]) -> Option<Date> {
        let (year, month, day) = match self {
            Self::DayFirst => (third, second, first),
            Self::MonthFirst => (third, first, second),
            Self::YearFirst => (first, second, third),
        };
        let year = match (year.len(), year.parse::<i16>().ok()?) {
            (4, year) => year,
            (2, year @ 70..) => 1900 + year,
            (2, year) => 2000 + year,
            _ => return None,
        };
        Date::new(year, month.parse().ok()?, day.parse().ok()?).ok()
    }
}

/// Moments are milliseconds since 1970.
pub(super) enum Reading {
    Unreadable,
    Certain(i64),
    /// The orders in which the numbers make a date.
    ByOrder(Vec<(DateOrder, i64)>),
}

impl Reading {
    pub fn is_ambiguous(&self) -> bool {
        let Self::ByOrder(all) = self else { return false };
        all.windows(2).any(|pair| pair[0].1 != pair[1].1)
    }

    pub fn allows(&self, order: DateOrder) -> bool {
        let Self::ByOrder(all) = self else { return true };
        all.iter().any(|(possible, _)| *possible == order)
    }

    pub fn in_order(&self, order: Option<DateOrder>) -> Option<i64> {
        match self {
            Self::Unreadable => None,
            Self::Certain(moment) => Some(*moment),
            Self::ByOrder(all) => {
                let is_ambiguous = self.is_ambiguous();
                all.iter().find(|(possible, _)| !is_ambiguous || Some(*possible) == order).map(|(_, moment)| *moment)
            }
        }
    }
}

static CLOCK: Pattern = Pattern::new(
    r"(?x) (?<before>[上下中]午|早上|晚上|凌晨)? \s* (?<hour>[0-9]{1,2}) [:时時点點] (?<minute>[0-9]{2}) 分?
    (?: :? (?<second>[0-9]{2}) (?: [.,] (?<fraction>[0-9]+) )? 秒? )? \s* (?<after>[ap]\.?m\.?)? \s*
    (?: (?:utc|gmt)? (?<sign>[+-]) (?<hours>[0-9]{1,2}) :? (?<minutes>[0-9]{2})? (?: \s* (?: \(.*\) | \[.*\] | [a-z]{3,4}$ ) )?
      | \(? (?<zone>z|utc|gmt|[ep][sd]t|ces?t|hkt|sgt|jst) \)? )?",
);
static TOKEN: Pattern = Pattern::new(r"[0-9]+|[a-z]+");

const MONTHS: &str = "january february march april may june july august september october november december";
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
const FILLERS: [&str; 7] = ["t", "at", "of", "st", "nd", "rd", "th"];

pub(super) fn read(value: &str, zone: &TimeZone) -> Reading {
    if let Ok(moment) = value.parse::<Timestamp>() {
        return Reading::Certain(moment.as_millisecond());
    }
    let value: String = value.chars().take(100).nfkc().flat_map(char::to_lowercase).collect();
    let reading = from_number(&value, zone).map(Reading::Certain).or_else(|| from_words(&value, zone));
    reading.unwrap_or(Reading::Unreadable)
}

/// A spreadsheet's day count, `20261201`, `20261201090000`, or seconds or milliseconds since 1970.
fn from_number(value: &str, zone: &TimeZone) -> Option<i64> {
    let number: f64 = value.replace(',', ".").parse().ok()?;
    let local = match value.split(['.', ',']).next()?.len() {
        5 if (20_000.0..80_000.0).contains(&number) => {
            let since = SignedDuration::from_secs((number * 86_400.0).round() as i64);
            Date::new(1899, 12, 30).ok()?.to_datetime(Time::MIN).checked_add(since).ok()?
        }
        8 => Date::strptime("%Y%m%d", value).ok()?.to_datetime(Time::MIN),
        14 => jiff::civil::DateTime::strptime("%Y%m%d%H%M%S", value).ok()?,
        10 if (1e9..4e9).contains(&number) => return Some((number * 1000.0) as i64),
        13 if (1e12..4e12).contains(&number) => return Some(number as i64),
        _ => return None,
    };
    Some(zone.to_timestamp(local).ok()?.as_millisecond())
}

fn from_words(value: &str, zone: &TimeZone) -> Option<Reading> {
    let (day_part, time, offset) = match CLOCK.captures(value) {
        Some(clock) => (value.replacen(&clock[0], " ", 1), time_of(&clock)?, offset_of(&clock)),
        None => (value.to_owned(), Time::MIN, None),
    };
    let zone = offset.map_or_else(|| zone.clone(), TimeZone::fixed);
    let moment = |order: DateOrder, parts: [&str; 3]| {
        let local = order.date(parts)?.to_datetime(time);
        Some(zone.to_timestamp(local).ok()?.as_millisecond())
    };
    let (numbers, month) = tokens(&day_part)?;
    let (order, parts) = match (numbers.as_slice(), month.as_deref()) {
        (&[year, day], Some(month)) if year.len() == 4 => (DateOrder::YearFirst, [year, month, day]),
        (&[day, year], Some(month)) => (DateOrder::DayFirst, [day, month, year]),
        (&[a, b, c], None) if a.len() == 4 || day_part.contains('年') => (DateOrder::YearFirst, [a, b, c]),
        // Nobody writes the month first with points.
        (&[a, b, c], None) if c.len() == 4 && day_part.contains('.') => (DateOrder::DayFirst, [a, b, c]),
        (&[a, b, c], None) => {
            let all: Vec<_> = DateOrder::ALL.iter().filter_map(|&by| Some((by, moment(by, [a, b, c])?))).collect();
            return (!all.is_empty()).then_some(Reading::ByOrder(all));
        }
        _ => return None,
    };
    moment(order, parts).map(Reading::Certain)
}

/// The numbers, and the number of the month if it is named. An unknown word, which may be a time zone, spoils the date.
fn tokens(text: &str) -> Option<(Vec<&str>, Option<String>)> {
    let mut numbers = Vec::new();
    let mut month = None;
    for token in TOKEN.find_all(text) {
        let among = |names: &str| names.split(' ').position(|name| token.len() >= 3 && name.starts_with(token));
        if token.starts_with(|c: char| c.is_ascii_digit()) {
            numbers.push(token);
        } else if let Some(index) = among(MONTHS) {
            month = Some((index + 1).to_string());
        } else if among(WEEKDAYS).is_none() && !FILLERS.contains(&token) {
            return None;
        }
    }
    Some((numbers, month))
}

fn time_of(clock: &regex::Captures) -> Option<Time> {
    let text = |name: &str| clock.name(name).map_or("", |found| found.as_str());
    let hour: i8 = text("hour").parse().ok()?;
    let hour = match (text("before"), text("after").chars().next()) {
        ("中午", _) if hour >= 11 => hour,
        ("下午" | "晚上" | "中午", _) | (_, Some('p')) if hour < 12 => hour + 12,
        ("上午" | "凌晨", _) | (_, Some('a')) if hour == 12 => 0,
        _ => hour,
    };
    let milliseconds: i32 = format!("{:0<3.3}", text("fraction")).parse().ok()?;
    let minute = text("minute").parse().ok()?;
    let second = text("second").parse().unwrap_or(0);
    Time::new(hour, minute, second, milliseconds * 1_000_000).ok()
}

fn offset_of(clock: &regex::Captures) -> Option<Offset> {
    let number = |name: &str| clock.name(name).and_then(|found| found.as_str().parse::<i32>().ok()).unwrap_or(0);
    let minutes = match clock.name("sign").or(clock.name("zone"))?.as_str() {
        "+" => number("hours") * 60 + number("minutes"),
        "-" => -(number("hours") * 60 + number("minutes")),
        "pst" => -8 * 60,
        "pdt" => -7 * 60,
        "est" => -5 * 60,
        "edt" => -4 * 60,
        "cet" => 60,
        "cest" => 2 * 60,
        "hkt" | "sgt" => 8 * 60,
        "jst" => 9 * 60,
        _ => 0,
    };
    Offset::from_seconds(minutes * 60).ok()
}
