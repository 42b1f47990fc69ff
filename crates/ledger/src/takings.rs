//! What was paid, refunded and taxed.

use model::order::StoredOrder;
use model::report::{Takings, TaxTotal};
use sqlx::{Any, QueryBuilder, Transaction};

use crate::{Ledger, ROWS_AT_ONCE, Result};

impl Ledger {
    pub(crate) async fn record_money(
        &self,
        writing: &mut Transaction<'static, Any>,
        orders: &[&StoredOrder],
    ) -> Result<()> {
        let takings: Vec<_> =
            orders.iter().map(|stored| (stored, stored.order.takings())).collect();
        for some in takings.chunks(ROWS_AT_ONCE) {
            let mut insert = QueryBuilder::new(
                "INSERT INTO order_money (order_id, revision, paid, refunded, unpaid, credit, delivery) ",
            );
            insert.push_values(some, |mut row, (stored, money)| {
                row.push_bind(stored.order.id.as_str()).push_bind(stored.revision);
                row.push_bind(money.paid).push_bind(money.refunded).push_bind(money.unpaid);
                row.push_bind(money.credit).push_bind(money.delivery);
            });
            insert.push(
                " ON CONFLICT (order_id) DO UPDATE SET revision = excluded.revision, paid = excluded.paid,
                    refunded = excluded.refunded, unpaid = excluded.unpaid, credit = excluded.credit,
                    delivery = excluded.delivery
                  WHERE excluded.revision > order_money.revision",
            );
            self.database.finish(&mut insert).execute(&mut **writing).await?;
        }

        let taxes = takings
            .iter()
            .flat_map(|(stored, money)| money.taxes.iter().map(move |tax| (stored, tax)));
        for some in taxes.collect::<Vec<_>>().chunks(ROWS_AT_ONCE) {
            let mut insert = QueryBuilder::new(
                "INSERT INTO order_taxes (order_id, rate, revision, country, net, tax) ",
            );
            insert.push_values(some, |mut row, (stored, total)| {
                row.push_bind(stored.order.id.as_str()).push_bind(&total.rate);
                row.push_bind(stored.revision).push_bind(&total.country);
                row.push_bind(total.net).push_bind(total.tax);
            });
            insert.push(
                " ON CONFLICT (order_id, rate) DO UPDATE
                  SET revision = excluded.revision, net = excluded.net, tax = excluded.tax
                  WHERE excluded.revision > order_taxes.revision",
            );
            self.database.finish(&mut insert).execute(&mut **writing).await?;
        }
        Ok(())
    }

    /// Of the orders that were placed between two dates, both included.
    pub async fn takings(&self, from: &str, to: &str) -> Result<Takings> {
        let sql = "SELECT CAST(coalesce(sum(paid), 0) AS BIGINT), CAST(coalesce(sum(refunded), 0) AS BIGINT),
                CAST(coalesce(sum(unpaid), 0) AS BIGINT), CAST(coalesce(sum(credit), 0) AS BIGINT),
                CAST(coalesce(sum(delivery), 0) AS BIGINT)
            FROM order_money JOIN orders ON id = order_id WHERE day BETWEEN $1 AND $2";
        let (paid, refunded, unpaid, credit, delivery) =
            sqlx::query_as(sql).bind(from).bind(to).fetch_one(&self.pool).await?;

        let sql = "SELECT country, rate, CAST(sum(net) AS BIGINT), CAST(sum(tax) AS BIGINT)
            FROM order_taxes JOIN orders ON id = order_id WHERE day BETWEEN $1 AND $2 AND net + tax > 0
            GROUP BY country, rate ORDER BY country, CAST(rate AS REAL) DESC";
        let rows = sqlx::query_as(sql).bind(from).bind(to).fetch_all(&self.pool).await?;
        let taxes =
            rows.into_iter().map(|(country, rate, net, tax)| TaxTotal { country, rate, net, tax });
        Ok(Takings { paid, refunded, unpaid, credit, delivery, taxes: taxes.collect() })
    }
}
