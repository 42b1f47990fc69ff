//! Totals between two dates, both included. They are cast, since PostgreSQL sums into decimals.

use model::id::Handle;
use model::report::{Bar, ProductTotals};

use crate::{Ledger, Result};

impl Ledger {
    /// Units by product, as they stood after the till's change number `seq`.
    pub async fn units_at(&self, from: &str, to: &str, seq: i64) -> Result<Vec<(Handle, i64)>> {
        let sql = "SELECT handle, CAST(sum(units) AS BIGINT) FROM sales
                   WHERE day BETWEEN $1 AND $2 AND placed_seq <= $3
                     AND (cancelled_seq IS NULL OR cancelled_seq > $3)
                   GROUP BY handle";
        Ok(by_handle(
            sqlx::query_as(sql).bind(from).bind(to).bind(seq).fetch_all(&self.pool).await?,
        ))
    }

    pub async fn views(&self, from: &str, to: &str) -> Result<Vec<(Handle, i64)>> {
        let sql = "SELECT handle, CAST(sum(views) AS BIGINT) FROM views WHERE day BETWEEN $1 AND $2 GROUP BY handle";
        Ok(by_handle(sqlx::query_as(sql).bind(from).bind(to).fetch_all(&self.pool).await?))
    }

    pub async fn has_sales_on(&self, day: &str) -> Result<bool> {
        let sql = "SELECT 1 FROM sales WHERE day = $1 AND cancelled_seq IS NULL LIMIT 1";
        Ok(sqlx::query(sql).bind(day).fetch_optional(&self.pool).await?.is_some())
    }

    /// The first and the last that had a sale.
    pub async fn days(&self) -> Result<Option<(String, String)>> {
        let sql = "SELECT min(day), max(day) FROM (
            SELECT min(day) AS day FROM orders UNION SELECT max(day) FROM orders
            UNION SELECT min(day) FROM history UNION SELECT max(day) FROM history) AS ends";
        let (first, last): (Option<String>, _) = sqlx::query_as(sql).fetch_one(&self.pool).await?;
        Ok(first.zip(last))
    }

    /// Only the days that had sales.
    pub async fn by_day(&self, from: &str, to: &str) -> Result<Vec<Bar>> {
        let sql = "SELECT day, CAST(sum(revenue) AS BIGINT), CAST(sum(units) AS BIGINT) FROM sales
                   WHERE day BETWEEN $1 AND $2 AND cancelled_seq IS NULL GROUP BY day ORDER BY day";
        let rows = sqlx::query_as(sql).bind(from).bind(to).fetch_all(&self.pool).await?;
        Ok(rows.into_iter().map(|(span, revenue, units)| Bar { span, revenue, units }).collect())
    }

    /// Every product that was sold or viewed. The catalog has their titles.
    pub async fn by_product(&self, from: &str, to: &str) -> Result<Vec<ProductTotals>> {
        let sql = "SELECT handle, CAST(sum(revenue) AS BIGINT), CAST(sum(units) AS BIGINT),
                     CAST(sum(views) AS BIGINT) FROM (
                     SELECT day, handle, revenue, units, 0 AS views FROM sales WHERE cancelled_seq IS NULL
                     UNION ALL SELECT day, handle, 0, 0, views FROM views
                   ) AS facts WHERE day BETWEEN $1 AND $2 GROUP BY handle ORDER BY handle";
        let rows = sqlx::query_as(sql).bind(from).bind(to).fetch_all(&self.pool).await?;
        let totals = |(handle, revenue, units, views): (String, _, _, _)| ProductTotals {
            title: handle.clone(),
            title_zh: String::new(),
            handle: Handle::trusted(handle),
            revenue,
            units,
            views,
        };
        Ok(rows.into_iter().map(totals).collect())
    }
}

fn by_handle(rows: Vec<(String, i64)>) -> Vec<(Handle, i64)> {
    rows.into_iter().map(|(handle, total)| (Handle::trusted(handle), total)).collect()
}
