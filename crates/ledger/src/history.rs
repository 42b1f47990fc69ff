//! What does not come from the till's events: imported sales, and views.

use model::id::Handle;
use model::money::Money;
use sqlx::QueryBuilder;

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

    /// Each imported row's fingerprint, order and product.
    pub async fn history_on(&self, day: &str) -> Result<Vec<(i64, String, String)>> {
        let select =
            sqlx::query_as("SELECT fingerprint, order_name, handle FROM history WHERE day = $1");
        Ok(select.bind(day).fetch_all(&self.pool).await?)
    }

    pub async fn remove_history(&self, fingerprints: &[i64]) -> Result<()> {
        for some in fingerprints.chunks(ROWS_AT_ONCE) {
            let mut delete = QueryBuilder::new("DELETE FROM history WHERE fingerprint IN (");
            let mut list = delete.separated(", ");
            some.iter().for_each(|fingerprint| _ = list.push_bind(fingerprint));
            let mut writing = self.write().await?;
            self.database.finish(delete.push(")")).execute(&mut *writing).await?;
            writing.commit().await?;
        }
        Ok(())
    }

    /// The numbers of the shop's own orders between two dates.
    pub async fn order_numbers(&self, from: &str, to: &str) -> Result<Vec<i64>> {
        let select = sqlx::query_scalar("SELECT number FROM orders WHERE day BETWEEN $1 AND $2");
        Ok(select.bind(from).bind(to).fetch_all(&self.pool).await?)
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
