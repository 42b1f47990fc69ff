//! Unpaid orders as the merchant sees them. `lua/unpaid.lua` counts and limits them.

use model::Millis;
use model::id::OrderId;
use model::lifecycle::State;
use model::order::Order;
use model::unpaid::{Lapsing, UnpaidNetwork};

use crate::{Store, StoreError};

const SHOWN: usize = 10;
/// Holds wait in the same sorted set, and are passed over.
const LOOKED_AT: usize = 200;
const SOON_MS: Millis = 48 * 3_600_000;

impl Store {
    pub async fn unpaid_networks(&self) -> Result<Vec<UnpaidNetwork>, StoreError> {
        let (till, mut networks) = (&self.keys.till, Vec::new());
        let top = redis::cmd("ZRANGE")
            .arg((till.unpaid_units(), 0, SHOWN - 1, "REV", "WITHSCORES"))
            .clone();
        for (id, units) in self.connection.send::<Vec<(String, i64)>>(&top).await? {
            let orders =
                self.connection.send(redis::cmd("SCARD").arg(till.unpaid_from(&id))).await?;
            networks.push(UnpaidNetwork { id, orders, units });
        }
        Ok(networks)
    }

    pub async fn unpaid_from(&self, network: &str) -> Result<Vec<OrderId>, StoreError> {
        let set = self.keys.till.unpaid_from(network);
        let ids: Vec<String> = self.connection.send(redis::cmd("SMEMBERS").arg(set)).await?;
        Ok(ids.into_iter().map(OrderId::trusted).collect())
    }

    /// Placed orders that will be cancelled within two days.
    pub async fn lapsing_orders(&self) -> Result<Vec<Lapsing>, StoreError> {
        let soon = (
            self.keys.till.unpaid(),
            "-inf",
            self.now() + SOON_MS,
            "BYSCORE",
            "LIMIT",
            0,
            LOOKED_AT,
        );
        let ids: Vec<String> = self.connection.send(redis::cmd("ZRANGE").arg(soon)).await?;
        let orders =
            self.any_orders(&Vec::from_iter(ids.into_iter().map(OrderId::trusted))).await?;
        let lapsing = |Order { id, number, pay_by, state, .. }| {
            Some(Lapsing { id, number, pay_by: pay_by.filter(|_| state == State::Placed)? })
        };
        Ok(orders.into_iter().filter_map(lapsing).take(SHOWN).collect())
    }
}
