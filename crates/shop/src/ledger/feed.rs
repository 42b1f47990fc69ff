//! Writes the till's events into the ledger, and then acknowledges them. Dying in between means
//! writing some again, which changes nothing. So each has its effect exactly once.

use std::collections::BTreeSet;
use std::time::Duration;

use jiff::ToSpan;
use ledger::Ledger;
use model::board::Measure;
use model::id::OrderId;
use tokio::time::timeout;

use crate::{Error, Shop};

/// Ids are random, so each transaction rewrites most of an index, however few orders it has.
const ORDERS_AT_ONCE: usize = 10_000;
const PATIENCE: Duration = Duration::from_secs(20);

/// A database that has gone silent closes no connection, and so fails no call.
async fn answered<T, E: Into<Error>>(call: impl Future<Output = Result<T, E>>) -> Result<T, Error> {
    timeout(PATIENCE, call).await.map_err(|_| ledger::Error::Away)?.map_err(Into::into)
}

impl Shop {
    /// Takes in the events that there are now.
    pub async fn feed_ledger(&self) -> Result<(), Error> {
        let _turn = self.ledger_feed.feeding.lock().await;
        let fed = self.feed().await;
        *self.ledger_feed.status.lock() = fed.as_ref().err().map(Error::ledger_status);
        fed
    }

    async fn feed(&self) -> Result<(), Error> {
        let ledger = answered(self.ledger()).await?;
        if !answered(ledger.has_all_orders()).await? {
            self.copy_all_orders(ledger).await?;
        }
        let mut left = self.store.ledger_position().await?.behind;
        while left > 0 {
            let deliveries = self.store.deliveries().await?;
            let orders = deliveries.iter().filter_map(|delivery| delivery.order.clone()).collect();
            let failed = self.record_or_park(ledger, orders).await?;
            let is_done = |order: &Option<OrderId>| {
                order.as_ref().is_none_or(|order| !failed.contains(order))
            };
            let done: Vec<_> =
                deliveries.iter().filter(|delivery| is_done(&delivery.order)).collect();
            self.store.acknowledge(&done).await?;
            if deliveries.is_empty() || !failed.is_empty() {
                break;
            }
            left -= done.len() as i64;
        }
        Ok(())
    }

    async fn copy_all_orders(&self, ledger: &Ledger) -> Result<(), Error> {
        for skip in (0..self.store.order_count().await?).step_by(ORDERS_AT_ONCE) {
            let mut orders = BTreeSet::from_iter(self.store.order_ids(skip, ORDERS_AT_ONCE).await?);
            while !orders.is_empty() {
                orders = self.record_or_park(ledger, orders).await?;
            }
        }
        answered(ledger.mark_all_orders_in()).await
    }

    /// Returns the orders that failed, and are to be tried again.
    async fn record_or_park(
        &self,
        ledger: &Ledger,
        orders: BTreeSet<OrderId>,
    ) -> Result<BTreeSet<OrderId>, Error> {
        let (orders, mut failed) = (Vec::from_iter(orders), BTreeSet::new());
        if orders.is_empty() || self.record(ledger, &orders).await.is_ok() {
            return Ok(failed);
        }
        for order in orders {
            // If it cannot even write nothing, the ledger is down, and no order is to blame.
            answered(ledger.record(&[])).await?;
            if let Err(error) = self.record(ledger, std::slice::from_ref(&order)).await {
                // Nor is one when Redis or its replicas are away.
                if matches!(&error, Error::Store(error) if error.is_outage()) {
                    return Err(error);
                }
                match self.store.note_failure(&order, &error.to_string()).await? {
                    true => tracing::error!("order {order} was parked: {error}"),
                    false => _ = failed.insert(order),
                }
            }
        }
        Ok(failed)
    }

    async fn record(&self, ledger: &Ledger, orders: &[OrderId]) -> Result<(), Error> {
        let mut orders = self.store.replicated_orders(orders).await?;
        self.store.add_skus(orders.iter_mut().map(|stored| &mut stored.order).collect()).await?;
        answered(ledger.record(&orders)).await
    }

    /// Tries each parked order once more, and rebuilds the boards from what the ledger then has.
    pub async fn retry_parked(&self) -> Result<(), Error> {
        let (ledger, mut is_whole) = (self.ledger().await?, true);
        for parked in self.store.parked().await? {
            match self.record(ledger, &[OrderId::trusted(&parked.order)]).await {
                Ok(()) => self.store.unpark(&parked.order).await?,
                Err(_) => is_whole = false,
            }
        }
        // Otherwise the boards are nearer the truth than the ledger is.
        if is_whole { self.rebuild_boards(&BTreeSet::new()).await } else { Ok(()) }
    }

    /// Copies the last few days' views into the ledger.
    pub(crate) async fn record_views(&self, days: usize) -> Result<(), Error> {
        let ledger = self.ledger().await?;
        for day in
            self.store.zoned_now().date().series(-1.day()).take(days).map(|day| day.to_string())
        {
            if self.store.has_board(Measure::Views, &day).await? {
                answered(ledger.record_views(&day, &self.store.views_on(&day).await?)).await?;
            }
        }
        Ok(())
    }
}
