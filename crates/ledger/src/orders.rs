//! The shop's own orders.

use model::lifecycle::State;
use model::order::StoredOrder;
use sqlx::QueryBuilder;

use crate::search::words_of;
use crate::{Ledger, ROWS_AT_ONCE, Result};

/// One line of an order: its id, number, day, state, whether it is paid, its words, and the line's
/// handle, units and revenue.
pub type OrderRow = (String, i64, String, String, i64, String, String, i64, i64);

impl Ledger {
    /// The lines of a page of orders, by id, from after the one named.
    pub async fn order_rows(&self, after: &str) -> Result<Vec<OrderRow>> {
        let select = "SELECT id, number, day, state, CAST(CASE WHEN is_paid THEN 1 ELSE 0 END AS BIGINT), words,
                COALESCE(handle, ''), COALESCE(units, 0), COALESCE(revenue, 0)
            FROM (SELECT * FROM orders WHERE id > $1 ORDER BY id LIMIT 2000) AS page
            LEFT JOIN order_lines ON order_id = id ORDER BY id";
        Ok(sqlx::query_as(select).bind(after).fetch_all(&self.pool).await?)
    }

    pub async fn order_count(&self) -> Result<i64> {
        Ok(sqlx::query_scalar("SELECT COUNT(*) FROM orders").fetch_one(&self.pool).await?)
    }

    pub async fn unpaid_units(&self) -> Result<i64> {
        let sum = "SELECT CAST(COALESCE(SUM(units), 0) AS BIGINT) FROM orders
            JOIN order_lines ON order_id = id WHERE state = 'placed' AND NOT is_paid";
        Ok(sqlx::query_scalar(sum).fetch_one(&self.pool).await?)
    }

    /// Writes orders as they now stand, in one transaction. An order that was never placed is left
    /// out, and so is a revision that is not newer, which is what makes a repeat harmless.
    pub async fn record(&self, orders: &[StoredOrder]) -> Result<()> {
        let placed: Vec<_> = orders.iter().filter(|stored| stored.day.is_some()).collect();
        let mut writing = self.write().await?;
        for some in placed.chunks(ROWS_AT_ONCE) {
            let mut insert = QueryBuilder::new(
                "INSERT INTO orders (id, revision, number, state, is_paid, day, placed_seq, cancelled_seq, words) ",
            );
            insert.push_values(
                some,
                |mut row, StoredOrder { order, revision, stamps, day, .. }| {
                    row.push_bind(order.id.as_str()).push_bind(revision).push_bind(order.number);
                    row.push_bind(order.state.as_str())
                        .push_bind(order.paid_at.is_some())
                        .push_bind(day);
                    row.push_bind(stamps.get(&State::Placed))
                        .push_bind(stamps.get(&State::Cancelled));
                    row.push_bind(words_of(order));
                },
            );
            insert.push(
                " ON CONFLICT (id) DO UPDATE SET revision = excluded.revision, state = excluded.state,
                  is_paid = excluded.is_paid, cancelled_seq = excluded.cancelled_seq, words = excluded.words
                  WHERE excluded.revision > orders.revision",
            );
            self.database.finish(&mut insert).execute(&mut *writing).await?;
        }
        let lines = placed
            .iter()
            .filter(|stored| !stored.order.is_prize)
            .flat_map(|stored| stored.order.lines.iter().map(|line| (&stored.order, line)));
        for some in lines.collect::<Vec<_>>().chunks(ROWS_AT_ONCE) {
            let mut insert = QueryBuilder::new(
                "INSERT INTO order_lines (order_id, order_number, variant, handle, units, revenue) ",
            );
            insert.push_values(some, |mut row, (order, line)| {
                row.push_bind(order.id.as_str())
                    .push_bind(order.number)
                    .push_bind(line.variant.as_str());
                row.push_bind(line.label.handle.as_str());
                row.push_bind(line.quantity).push_bind(line.price * line.quantity);
            });
            insert.push(" ON CONFLICT DO NOTHING");
            self.database.finish(&mut insert).execute(&mut *writing).await?;
        }
        self.record_money(&mut writing, &placed).await?;
        Ok(writing.commit().await?)
    }

    /// False until it has been given a copy of the orders from before it began to follow events.
    pub async fn has_all_orders(&self) -> Result<bool> {
        let find = sqlx::query("SELECT 1 FROM ledger WHERE has_all_orders");
        Ok(find.fetch_optional(&self.pool).await?.is_some())
    }

    pub async fn mark_all_orders_in(&self) -> Result<()> {
        sqlx::query("UPDATE ledger SET has_all_orders = TRUE").execute(&self.pool).await?;
        Ok(())
    }

    pub async fn forget_orders(&self) -> Result<()> {
        let mut writing = self.write().await?;
        sqlx::query("DELETE FROM orders").execute(&mut *writing).await?;
        sqlx::query("UPDATE ledger SET has_all_orders = FALSE").execute(&mut *writing).await?;
        Ok(writing.commit().await?)
    }
}
