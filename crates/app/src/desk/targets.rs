//! Reply targets and business hours.

use baton_store::audit::Action;
use baton_store::tickets::{OpenHours, ReplyTargets, TARGETS};
use jiff::civil::Date;
use serde_json::json;

use super::Replacement;
use crate::{Error, Fault, Result, Session};

const MOST_HOURS: u32 = 500;
const DAY_MINUTES: u16 = 24 * 60;

/// As `2026-12-25`, however its numbers are parted. The year comes first, since other orders are ambiguous.
fn holiday(typed: &str) -> Result<String> {
    let numbers: Vec<&str> = typed.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()).collect();
    let date = match numbers[..] {
        [year, _, _] if year.len() == 4 => Date::strptime("%Y-%m-%d", numbers.join("-")).ok(),
        _ => None,
    };
    date.map(|date| date.to_string()).ok_or_else(|| Error::bad_input(Fault::NotADate { text: typed.into() }))
}

fn checked(mut targets: ReplyTargets) -> Result<ReplyTargets> {
    let minutes = [targets.high, targets.medium, targets.low];
    if minutes.into_iter().flatten().any(|minutes| !(1..=MOST_HOURS * 60).contains(&minutes)) {
        return Err(Error::bad_input(Fault::TargetRange { hours: MOST_HOURS }));
    }
    if let Some(week) = targets.week {
        let is_usable = |hours: &OpenHours| hours.from < hours.to && hours.to <= DAY_MINUTES;
        if week.iter().all(Option::is_none) || !week.iter().flatten().all(is_usable) {
            return Err(Error::bad_input(Fault::BusinessHours));
        }
    }
    targets.holidays = targets.holidays.iter().map(|day| holiday(day)).collect::<Result<_>>()?;
    targets.holidays.sort();
    targets.holidays.dedup();
    Ok(targets)
}

pub(crate) async fn get(session: &Session, (): ()) -> Result<ReplyTargets> {
    Ok(session.store.setting(TARGETS).await?)
}

pub(crate) async fn set(session: &Session, Replacement { before, after }: Replacement<ReplyTargets>) -> Result<()> {
    let after = checked(after.unwrap_or_default())?;
    Replacement { before, after: Some(after) }.save(session, &["desk", "tickets"], TARGETS).await?;
    session.audit(Action::SettingChanged, "targets", json!({})).await
}
