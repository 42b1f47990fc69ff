//! Dates and times as exports and spreadsheets spell them.

use jiff::civil::{Date, DateTime, Time, date};
use jiff::fmt::strtime::BrokenDownTime;
use jiff::tz::{Offset, TimeZone};
use jiff::{Timestamp, ToSpan};
use model::import::{Cause, DateOrder};

const PLAIN_DATES: [&str; 14] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%Y年%m月%d日",
    "%d.%m.%Y",
    "%d.%m.%y",
    "%d %b %Y",
    "%d %B %Y",
    "%d-%b-%Y",
    "%d-%b-%y",
    "%b %d, %Y",
    "%B %d, %Y",
    "%b %d %Y",
    "%Y%m%d",
];
const DAY_FIRST: [&str; 4] = ["%d/%m/%Y", "%d/%m/%y", "%d-%m-%Y", "%d-%m-%y"];
const MONTH_FIRST: [&str; 4] = ["%m/%d/%Y", "%m/%d/%y", "%m-%d-%Y", "%m-%d-%y"];
const TIMES: [&str; 4] = ["%I:%M:%S %p", "%I:%M %p", "%H:%M:%S%.f", "%H:%M"];

/// As it was written: with its offset from UTC, or else on the shop's own clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Written {
    pub wall: DateTime,
    offset: Option<Offset>,
}

impl Written {
    pub fn parse(text: &str, order: Option<DateOrder>) -> Result<Self, Cause> {
        if let Some(written) = spelled(text, &PLAIN_DATES).or_else(|| counted(text)) {
            return Ok(written);
        }
        match (spelled(text, &DAY_FIRST), spelled(text, &MONTH_FIRST), order) {
            (written, _, Some(DateOrder::DayFirst)) | (_, written, Some(DateOrder::MonthFirst)) => {
                written
            }
            (Some(one), Some(other), None) if one != other => return Err(Cause::AmbiguousDate),
            (one, other, None) => one.or(other),
        }
        .ok_or(Cause::NotADate)
    }

    pub fn day_in(self, zone: &TimeZone) -> Date {
        let moment = self.offset.and_then(|offset| offset.to_timestamp(self.wall).ok());
        moment.map_or(self.wall, |moment| zone.to_datetime(moment)).date()
    }
}

/// Which comes first, if this date can be read only one way, as 25/12/2026 can.
pub fn implied_order(text: &str) -> Option<DateOrder> {
    match (spelled(text, &DAY_FIRST), spelled(text, &MONTH_FIRST)) {
        (Some(_), None) => Some(DateOrder::DayFirst),
        (None, Some(_)) => Some(DateOrder::MonthFirst),
        _ => None,
    }
}

fn spelled(text: &str, formats: &[&str]) -> Option<Written> {
    let prefix = |format: &str, text: &str| BrokenDownTime::parse_prefix(format, text).ok();
    formats.iter().find_map(|format| {
        let (date, length) = prefix(format, text)?;
        let date = date.to_date().ok().filter(|date| date.year() >= 1970)?;
        let rest =
            text.get(length..).filter(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))?;
        let rest = rest.trim_start_matches(['T', ',', ' ']);
        let (time, rest) = match TIMES.iter().find_map(|format| prefix(format, rest)) {
            Some((time, length)) => (time.to_time().ok()?, rest.get(length..)?.trim()),
            None => (Time::midnight(), rest),
        };
        let offset = match rest {
            "" => None,
            "Z" | "UTC" | "GMT" => Some(Offset::UTC),
            _ => ["%z", "%:z", "%:::z"]
                .iter()
                .find_map(|format| BrokenDownTime::parse(format, rest).ok())?
                .offset(),
        };
        Some(Written { wall: date.to_datetime(time), offset })
    })
}

/// Unix seconds or milliseconds, or a spreadsheet's count of days.
fn counted(text: &str) -> Option<Written> {
    let number: f64 = text.replace(',', ".").parse().ok()?;
    let ms = match number {
        25_569.0..100_000.0 => {
            let seconds = (number * 86_400.0).round() as i64;
            let wall = date(1899, 12, 30).at(0, 0, 0, 0).checked_add(seconds.seconds()).ok()?;
            return Some(Written { wall, offset: None });
        }
        1e9..1e10 => number * 1000.0,
        1e12..1e13 => number,
        _ => return None,
    };
    let wall = Offset::UTC.to_datetime(Timestamp::from_millisecond(ms as i64).ok()?);
    Some(Written { wall, offset: Some(Offset::UTC) })
}
