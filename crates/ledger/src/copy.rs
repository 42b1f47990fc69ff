//! Copies what only a ledger has: pictures, imported sales and views. Orders come from the till.

use std::collections::HashSet;
use std::path::Path;

use model::id::Handle;

use crate::{Ledger, PastSale, Result};

pub struct Copied {
    pub pictures: usize,
    pub past_sales: usize,
}

impl Ledger {
    /// Into a new SQLite file, for a backup. Its orders come from the backup's Redis when it is
    /// restored, so the two cannot disagree. A copy of PostgreSQL is another ledger, with `fresh_id`.
    pub async fn copy_without_orders(&self, file: &Path, fresh_id: &str) -> Result<()> {
        let copy = Self::at(file);
        if self.is_a_file() {
            sqlx::query("VACUUM INTO $1")
                .bind(&*file.to_string_lossy())
                .execute(&self.pool)
                .await?;
            copy.forget_orders().await?;
            sqlx::query("VACUUM").execute(&copy.pool).await?;
        } else {
            copy.prepare(fresh_id).await?;
            copy.copy_from(self).await?;
        }
        copy.close().await;
        Ok(())
    }

    /// Can be repeated, if it stops half way.
    pub async fn copy_from(&self, other: &Self) -> Result<Copied> {
        let names = other.picture_names().await?;
        for name in &names {
            if let Some(bytes) = other.picture(name, None).await? {
                self.save_picture(name, None, &bytes).await?;
            }
        }
        let mut past_sales = 0;
        let days = sqlx::query_scalar("SELECT day FROM history UNION SELECT day FROM views");
        let days: Vec<String> = days.fetch_all(&other.pool).await?;
        for day in &days {
            past_sales += self.copy_history_on(day, other).await?;
            self.copy_views_on(day, other).await?;
        }
        Ok(Copied { pictures: names.len(), past_sales })
    }

    /// They replace this ledger's own for the day, or a row and its correction would both count.
    async fn copy_history_on(&self, day: &str, other: &Self) -> Result<usize> {
        let select =
            "SELECT fingerprint, order_name, handle, units, revenue FROM history WHERE day = $1";
        let rows: Vec<(i64, String, String, i64, i64)> =
            sqlx::query_as(select).bind(day).fetch_all(&other.pool).await?;
        if rows.is_empty() {
            return Ok(0);
        }
        let handles: Vec<_> = rows.iter().map(|row| Handle::trusted(&row.2)).collect();
        let sales: Vec<_> = (rows.iter().zip(&handles))
            .map(|(&(fingerprint, ref order, _, units, revenue), handle)| PastSale {
                fingerprint,
                order,
                day: day.to_owned(),
                handle,
                units,
                revenue,
            })
            .collect();
        self.add_history(&sales).await?;
        let copied: HashSet<_> = sales.iter().map(|sale| sale.fingerprint).collect();
        let all = self.history_on(day).await?.into_iter().map(|(fingerprint, ..)| fingerprint);
        self.remove_history(&Vec::from_iter(all.filter(|own| !copied.contains(own)))).await?;
        Ok(sales.len())
    }

    async fn copy_views_on(&self, day: &str, other: &Self) -> Result<()> {
        let select = sqlx::query_as("SELECT handle, views FROM views WHERE day = $1");
        let rows: Vec<(String, i64)> = select.bind(day).fetch_all(&other.pool).await?;
        let views = rows.into_iter().map(|(handle, count)| (Handle::trusted(handle), count));
        self.record_views(day, &Vec::from_iter(views)).await
    }

    /// In bytes.
    pub async fn size(&self) -> Result<u64> {
        let size: i64 = sqlx::query_scalar(self.database.size()).fetch_one(&self.pool).await?;
        Ok(size as u64)
    }
}
