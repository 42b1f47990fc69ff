//! Days on the shop's calendar. They turn at midnight in its time zone, and are not all 24 hours.

use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan, Zoned};
use model::Millis;
use model::board::DayChoice;
use model::refusal::FieldError;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::script::{Call, json};
use crate::{Outcome, Store};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Day {
    pub date: String,
    /// The first date of the seven days that end with this one.
    pub week_from: String,
    /// Days since 2020-01-01, which is its place in a bitmap.
    pub number: i32,
    pub starts_at: Millis,
    pub ends_at: Millis,
}

impl Day {
    pub fn at(moment: Millis, zone: &TimeZone) -> Self {
        let date = local(moment, zone).date();
        let start_of = |date: Date| {
            let start = date.to_zoned(zone.clone()).expect("the shop's dates are in range");
            start.timestamp().as_millisecond()
        };
        Self {
            date: date.to_string(),
            week_from: (date - 6.days()).to_string(),
            number: day_number(date),
            starts_at: start_of(date),
            ends_at: start_of(date + 1.day()),
        }
    }

    /// The dates of the seven days that end with this one.
    pub fn week(&self) -> impl Iterator<Item = String> {
        let first: Date = self.week_from.parse().expect("written from a date");
        first.series(1.day()).take(7).map(|date| date.to_string())
    }
}

/// Counted in dates, not in hours, so a change of the clocks cannot skip or repeat one.
pub(crate) fn day_number(date: Date) -> i32 {
    (date - Date::constant(2020, 1, 1)).get_days()
}

fn local(moment: Millis, zone: &TimeZone) -> Zoned {
    Timestamp::from_millisecond(moment).unwrap_or_default().to_zoned(zone.clone())
}

impl Store {
    pub fn today(&self) -> Day {
        Day::at(self.now(), &self.settings().zone)
    }

    pub fn zoned_now(&self) -> Zoned {
        local(self.now(), &self.settings().zone)
    }

    /// A moment as the shop's wall clock showed it, such as `2026-12-25 18:30`.
    pub fn wall_time(&self, moment: Millis) -> String {
        local(moment, &self.settings().zone).strftime("%F %R").to_string()
    }

    /// The same for people to read, as the shop's country writes it.
    pub fn shown_time(&self, moment: Millis) -> String {
        self.settings().region.dates.format(&self.wall_time(moment))
    }

    /// Such as `Europe/Berlin`.
    pub fn zone_name(&self) -> String {
        self.settings().zone.iana_name().unwrap_or("UTC").to_owned()
    }

    /// A date with its neighbours, for stepping through past days. `None` is today.
    pub fn day_choice(&self, date: Option<&str>) -> Result<DayChoice, FieldError> {
        let today = self.zoned_now().date();
        let date = date.map_or(Ok(today), str::parse).map_err(|_| FieldError::Malformed)?;
        let before = date.yesterday().map_err(|_| FieldError::Malformed)?;
        let after = date.tomorrow().ok().filter(|after| *after <= today);
        Ok(DayChoice {
            date: date.to_string(),
            before: before.to_string(),
            after: after.map(|after| after.to_string()),
        })
    }

    /// The moment that the shop's wall clock shows as `2026-12-25T18:30`. There is none in the hour
    /// that is skipped in spring, and there are two in the one that is repeated in autumn.
    pub fn moment_of(&self, wall_time: &str) -> Result<Millis, FieldError> {
        let civil: DateTime = wall_time.parse().map_err(|_| FieldError::Malformed)?;
        let moment = self.settings().zone.to_ambiguous_timestamp(civil).unambiguous();
        Ok(moment.map_err(|_| FieldError::ClockChange)?.as_millisecond())
    }

    /// Runs a script that needs today's date, again if midnight passed on the way to Redis.
    pub(crate) async fn on_today<'a, T: DeserializeOwned>(
        &'a self,
        call: impl Fn(String) -> Call<'a>,
    ) -> Outcome<T> {
        self.with_retries(|| Ok(call(json(&self.today())))).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn day(moment: &str, zone: &str) -> Day {
        let moment = moment.parse::<Timestamp>().unwrap().as_millisecond();
        Day::at(moment, &TimeZone::get(zone).unwrap())
    }

    #[test]
    fn days_are_as_long_as_the_zone_makes_them() {
        let hours = |day: Day| (day.ends_at - day.starts_at) / 3_600_000;
        assert_eq!(hours(day("2030-11-03T12:00Z", "America/New_York")), 25);
        assert_eq!(hours(day("2030-03-10T12:00Z", "America/New_York")), 23);
        // Havana skips midnight itself.
        assert_eq!(hours(day("2024-03-10T12:00Z", "America/Havana")), 23);
    }

    #[test]
    fn the_date_is_the_shops_not_the_servers() {
        let day = day("2030-12-31T16:00Z", "Asia/Shanghai");
        assert_eq!((&*day.date, &*day.week_from), ("2031-01-01", "2030-12-26"));
        assert_eq!(day.week().last(), Some(day.date.clone()));
    }
}
