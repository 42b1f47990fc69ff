//! The shop's own orders.

use model::lifecycle::State;
use model::order::StoredOrder;
use sqlx::QueryBuilder;

use crate::search::words_of;
use crate::{Ledger, ROWS_AT_ONCE, Result};

impl Ledger {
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
