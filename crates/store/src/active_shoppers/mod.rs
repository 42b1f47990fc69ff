//! Who was here on which day: a bitmap a day, with a bit for each shopper.

use futures::future::try_join_all;
use jiff::ToSpan;
use jiff::civil::Date;
use model::checkin::{ActiveShoppers, Retention};
use model::id::ShopperId;

use crate::script::{Script, script};
use crate::{Store, StoreError};

static MARK: Script = script!("mark.lua");
static UNMARK: Script = script!("unmark.lua");
static COUNT: Script = script!("count.lua");

/// Retention is of those who first came this many days ago, or since.
const COHORT_DAYS: i64 = 14;

impl Store {
    pub async fn mark_active(&self, shoppers: &[ShopperId], date: Date) -> Result<(), StoreError> {
        let numbers =
            try_join_all(shoppers.iter().map(|shopper| self.shopper_number(shopper))).await?;
        let keys =
            (self.keys.activity("ever"), self.bitmap("active", date), self.bitmap("new", date));
        self.call(&MARK, keys, numbers).value().await
    }

    /// For a guest who has turned out to be someone who already has a number.
    pub(crate) async fn unmark_today(&self, number: i64) -> Result<(), StoreError> {
        let today = self.zoned_now().date();
        self.call(&UNMARK, (self.bitmap("active", today), self.bitmap("new", today)), number)
            .value()
            .await
    }

    pub async fn active_shoppers(&self) -> Result<ActiveShoppers, StoreError> {
        let today = self.zoned_now().date();
        let week: Vec<_> = (0..7).map(|ago| self.bitmap("active", today - ago.days())).collect();
        let (today, any_day, every_day, retention) = tokio::try_join!(
            self.count_bits("OR", &week[..1]),
            self.count_bits("OR", &week),
            self.count_bits("AND", &week),
            try_join_all((1..=7).map(|after| self.retention(today, after))),
        )?;
        Ok(ActiveShoppers { today, any_day, every_day, retention })
    }

    /// How many came again `after` days after their first. Today is not over, and is left out.
    async fn retention(&self, today: Date, after: i64) -> Result<Retention, StoreError> {
        let mut sum = Retention { newcomers: 0, returned: 0 };
        for first in (after + 1..=COHORT_DAYS).map(|ago| today - ago.days()) {
            let both = [self.bitmap("new", first), self.bitmap("active", first + after.days())];
            sum.newcomers +=
                self.connection.send::<i64>(redis::cmd("BITCOUNT").arg(&both[0])).await?;
            sum.returned += self.count_bits("AND", &both).await?;
        }
        Ok(sum)
    }

    fn bitmap(&self, kind: &str, date: Date) -> String {
        self.keys.activity(format_args!("{kind}:{date}"))
    }

    async fn count_bits(&self, operation: &str, bitmaps: &[String]) -> Result<i64, StoreError> {
        self.call(&COUNT, (self.keys.activity("scratch"), bitmaps), operation).value().await
    }
}
