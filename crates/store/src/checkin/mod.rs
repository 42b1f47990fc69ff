//! The daily check-in, its calendar, and the board of streaks.

use jiff::ToSpan;
use jiff::civil::Date;
use model::checkin::{CheckIn, Leader, Month, Streak};
use model::id::ShopperId;
use model::refusal::{FieldError, Refusal};

use crate::calendar::day_number;
use crate::script::{Script, script};
use crate::{Outcome, Store, StoreError, limit};

static CHECK_IN: Script = script!("check_in.lua");
static READ: Script = script!("read.lua");

const LEADERS_SHOWN: usize = 10;

impl Store {
    pub async fn check_in(&self, shopper: &ShopperId) -> Outcome<CheckIn> {
        let limits = self.limit_on(shopper, limit::REWARDS);
        let outcome = self
            .on_today(|today| {
                self.till_replicated(&CHECK_IN, (shopper.as_str(), today, &limits, self.network()))
            })
            .await?;
        if outcome.is_ok() {
            self.mark_active(std::slice::from_ref(shopper), self.zoned_now().date()).await?;
        }
        Ok(outcome)
    }

    /// With the calendar of a month such as `2026-12`, or else of this one.
    pub async fn streak(&self, shopper: &ShopperId, month: Option<&str>) -> Outcome<Streak> {
        let today = self.zoned_now().date();
        let first =
            month.map_or(Some(today.first_of_month()), |name| format!("{name}-01").parse().ok());
        let Some(first) = first.filter(|first: &Date| first.year() >= 2000 && *first <= today)
        else {
            return Ok(Err(Refusal::invalid("month", FieldError::NotAChoice)));
        };
        let (last, board) = (first.last_of_month(), self.keys.till.streaks(day_number(today)));
        let days = [today, first, last].map(day_number);
        let ((streak, is_done_today, days), rank, leaders) = tokio::try_join!(
            self.till(&READ, (shopper.as_str(), &days[..])).value(),
            self.rank_on(&board, shopper.as_str()),
            self.leaders(&board),
        )?;
        let name = |date: Date| date.strftime("%Y-%m").to_string();
        let month = Month {
            name: name(first),
            previous: name(first - 1.day()),
            next: (last < today).then(|| name(last + 1.day())),
            starts_after: first.weekday().to_monday_zero_offset() as usize,
            days,
            today: (today <= last).then(|| today.day() as usize),
        };
        Ok(Ok(Streak { streak, is_done_today, rank, leaders, month }))
    }

    async fn leaders(&self, board: &str) -> Result<Vec<Leader>, StoreError> {
        let range = (board, 0, LEADERS_SHOWN - 1, "REV", "WITHSCORES");
        let top: Vec<(String, i64)> = self.connection.send(redis::cmd("ZRANGE").arg(range)).await?;
        let ids: Vec<_> = top.iter().map(|(id, _)| ShopperId::trusted(id)).collect();
        let rank = |streak: i64| top.iter().filter(|(_, other)| *other > streak).count() as i64 + 1;
        let people = self.people(&ids).await?.into_iter().zip(&top);
        Ok(people
            .map(|(person, (_, streak))| Leader { person, rank: rank(*streak), streak: *streak })
            .collect())
    }

    /// Gives a made-up shopper a past: check-ins and visits on the days before today.
    pub async fn backdate(&self, shopper: &ShopperId, days: i64) -> Result<(), StoreError> {
        for ago in (1..=days).rev() {
            let date = self.zoned_now().date() - ago.days();
            let bit = (self.keys.till.checkins(shopper), day_number(date), 1);
            self.write::<()>(redis::cmd("SETBIT").arg(bit)).await?;
            self.mark_active(std::slice::from_ref(shopper), date).await?;
        }
        Ok(())
    }
}
