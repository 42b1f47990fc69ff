//! What does not come from the till's events: imported sales, and views.

use model::id::Handle;
use model::money::Money;
use sqlx::{QueryBuilder, Row};

use crate::{Ledger, ROWS_AT_ONCE, Result};

pub struct PastSale<'a> {
    pub fingerprint: i64,
    pub order: &'a str,
    pub day: String,
    pub handle: &'a Handle,
    /// Negative for a return.
    pub units: i64,
    pub revenue: Money,
}

impl Ledger {
    /// Returns how many of them were new.
    pub async fn add_history(&self, sales: &[PastSale<'_>]) -> Result<usize> {
        let (mut writing, mut added) = (self.write().await?, 0);
        for some in sales.chunks(ROWS_AT_ONCE) {
            let mut insert = QueryBuilder::new(
                "INSERT INTO history (fingerprint, order_name, day, handle, units, revenue) ",
            );
            insert.push_values(some, |mut row, sale| {
                row.push_bind(sale.fingerprint).push_bind(sale.order).push_bind(&sale.day);
                row.push_bind(sale.handle.as_str()).push_bind(sale.units).push_bind(sale.revenue);
            });
            let insert = self.database.finish(insert.push(" ON CONFLICT DO NOTHING"));
            added += insert
                .persistent(some.len() == ROWS_AT_ONCE)
                .execute(&mut *writing)
                .await?
                .rows_affected();
        }
        writing.commit().await?;
        Ok(added as usize)
    }

    /// How many of these it has already.
    pub async fn count_known(&self, sales: &[PastSale<'_>]) -> Result<usize> {
        let mut known = 0;
        for some in sales.chunks(ROWS_AT_ONCE) {
            let mut count =
                QueryBuilder::new("SELECT count(*) FROM history WHERE fingerprint IN (");
            let mut list = count.separated(", ");
            some.iter().for_each(|sale| _ = list.push_bind(sale.fingerprint));
            known += self
                .database
                .finish(count.push(")"))
                .fetch_one(&self.pool)
                .await?
                .try_get::<i64, _>(0)?;
        }
        Ok(known as usize)
    }

    /// Takes a day's counts so far, not what was added since last time, so a repeat doubles nothing.
    pub async fn record_views(&self, day: &str, views: &[(Handle, i64)]) -> Result<()> {
        for some in views.chunks(ROWS_AT_ONCE) {
            let mut insert = QueryBuilder::new("INSERT INTO views (day, handle, views) ");
            insert.push_values(some, |mut row, (handle, count)| {
                row.push_bind(day).push_bind(handle.as_str()).push_bind(count);
            });
            insert.push(" ON CONFLICT (day, handle) DO UPDATE SET views = excluded.views WHERE excluded.views > views.views");
            let mut writing = self.write().await?;
            if self.database.finish(&mut insert).execute(&mut *writing).await?.rows_affected() > 0 {
                writing.commit().await?;
            }
        }
        Ok(())
    }
}
